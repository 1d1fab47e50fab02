package debug_test

import (
	"slices"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

func TestEditInsideATick(t *testing.T) {
	debugtest.Open(t, `<Sequence><A/><ScriptCondition code="go"/></Sequence>`).Do("set go false; until A return; set go true; tick; expect root success")
}

func TestAsk(t *testing.T) {
	r := debugtest.Open(t, `<Sequence><A/><B/></Sequence>`).Do("mock * ask; play").Says("A asks")
	r.Refuses("tick", "A is waiting for an answer: force A success")
	r.Do("set x 1; force A running").At(2, "0.100 s").Says("A asks")
	r.Do("force A success").Says("B asks").Do("mock B failure after 1s").At(12, "1.100 s").Do("expect root failure")
	want := r.Picture()
	r.Edit(`<Sequence><A/><B/></Sequence>`)
	if r.Picture() != want {
		t.Error("the answers did not survive a reload")
	}
}

func TestErrorPausesAtItsNode(t *testing.T) {
	r := debugtest.Open(t, `<Sequence><A/><Sleep msec="{wait}"/></Sequence>`).Do("tick 5").At(1, "0.000 s")
	if raised := r.Run().Raised(); raised == nil || raised.Node.ID != 3 || r.Last.Ending.Stop != replay.AtError {
		t.Fatalf("raised %v", raised)
	}
	r.Do("set wait 10; play; expect root success")
	if r.Run().Raised() != nil {
		t.Fatal("the error outlived its fix")
	}
}

func TestCompletion(t *testing.T) {
	r := debugtest.Open(t, `<Sequence name="my job"><Grasp _skipIf="battery == EMPTY"/></Sequence>`).Do("set speed 1")
	for typed, want := range map[string]string{
		"adv": "advance", "advance n": "next", "mock g": "Grasp", `halt "my`: `"my job"`, "mock Grasp success af": "after",
		"mock Grasp success, f": "failure", "mock X like Inv": "Inverter", "at 1s set s": "speed", "expect that sp": "speed",
		"set b": "battery", "vary b": "battery",
	} {
		if _, words := scenario.Complete(typed, r.Session.Vocabulary()); !slices.Equal(words, []string{want}) {
			t.Errorf("%s: got %q, want %s", typed, words, want)
		}
	}
}
