package wording_test

import (
	"errors"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/robottest"
	"bttui/engine/wording"
)

func TestInferencesAreWordedAsSuch(t *testing.T) {
	for _, c := range []struct {
		file string
		node engine.NodeID
		halt int // which of the node's, from 1
		want string
	}{
		{file: "delivery", node: 15, halt: 1, want: "push door was probably halted by Timeout: that had run for 70.044 ms, and allows 70 ms."},
		{file: "patrol", node: 8, halt: 1, want: "step#8 was probably halted by move & look, because step#7 succeeded just before."},
		{file: "patrol", node: 8, halt: 3, want: "step#8 was probably halted, along with Repeat, by guarded, because battery ok failed just before."},
		{file: "patrol", node: 10, halt: 1, want: "optional was probably not halted but skipped"},
	} {
		r := robottest.Recording(t, robottest.Read(t, c.file+".btlog"))
		index := -1
		for range c.halt {
			index = r.Find(robot.Filter{c.node: engine.OutcomesOf(engine.Halted)}, index+1, +1)
		}
		if got := wording.Inference(r, r.Infer(index)[0]); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAHaltWithNoEvidenceNamesItsLikelySource(t *testing.T) {
	tree, err := robot.ParseTree(`<root><BehaviorTree ID="M">
		<Sequence _uid="1"><A _uid="2" _while="ok"/><B _uid="3"/></Sequence></BehaviorTree></root>`)
	if err != nil {
		t.Fatal(err)
	}
	for want, halted := range map[string][]uint16{
		"A was probably halted because the _while of A turned false.":                                 {2},
		"B was probably halted by Sequence.":                                                          {3},
		"B was probably halted, along with Sequence, by the robot's program, since the root stopped.": {3, 1},
	} {
		r := robot.NewRecording(tree, 0)
		err := errors.Join(r.Add(0, 1, engine.Running), r.Add(0, halted[0], engine.Running))
		for _, uid := range halted {
			err = errors.Join(err, r.Add(5000, uid, engine.Idle))
		}
		if got := wording.Inference(r, r.Infer(2)[0]); err != nil || got != want {
			t.Errorf("got %q, want %q; %v", got, want, err)
		}
	}
}

func TestATransitionSaysOnlyWhatWasRecorded(t *testing.T) {
	r := robot.Placeholder()
	for i, c := range []struct {
		to   engine.Status
		want string
	}{
		{to: engine.Running, want: "started"},
		{to: engine.Running, want: "is still RUNNING"},
		{to: engine.Idle, want: "went from RUNNING to IDLE"},
		{to: engine.Failure, want: "failed"},
		{to: engine.Idle, want: "was reset"},
	} {
		if err := r.Add(0, 1, c.to); err != nil {
			t.Fatal(err)
		}
		if got := wording.Transition(r, i); got != "no tree yet "+c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestACutOffLogCountsItsBytes(t *testing.T) {
	if wording.CutOffLog(0) != "" || !strings.Contains(wording.CutOffLog(1), "last byte is") || !strings.Contains(wording.CutOffLog(5), "last 5 bytes are") {
		t.Error(wording.CutOffLog(0), wording.CutOffLog(1), wording.CutOffLog(5))
	}
}
