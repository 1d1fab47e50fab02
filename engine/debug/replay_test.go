package debug_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/save"
	"bttui/engine/task"
)

func TestReloadKeepsTheUsersPlace(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock 4 success after 1500ms; set n 1; tick; advance next; tick; expect root failure")
	r.Edit(`<Sequence><New/><A/><Inverter><Inverter><Timeout msec="2000"><Grasp name="renamed"/></Timeout></Inverter></Inverter></Sequence>`)
	r.At(2, "1.500 s").Do("expect root success; expect that n == 1")
}

func TestReloadInsideATick(t *testing.T) {
	r := debugtest.Open(t, `<Sequence><A/><ScriptCondition code="n == 2"/></Sequence>`).Do("set n 1; tick; until A return; set n 2; step")
	r.Edit(`<Sequence><Script code="n = 5"/><A/><ScriptCondition code="n == 2"/></Sequence>`).Says("ScriptCondition is about to").Do("tick; expect root success").At(2, "0.000 s")
}

func TestRealTimePlayIsReplayedToItsResult(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp success after 1500ms")
	for first := true; first || r.Run().Host().Active(); first = false {
		r.Must(r.Session.Pace(task.Unlimited(), 33*time.Millisecond))
	}
	r.At(11, "1.000 s").Has("the scenario", r.Scenario(save.AsGiven), "1.5s\nplay\n")
	r.Edit(strings.Replace(debugtest.Limited, "1000", "2000", 1)).At(16, "1.500 s").Do("expect root success")
}

func TestInputsOutliveTheirNode(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock 4 failure; tick")
	r.Edit(`<Sequence><A/></Sequence>`).Do("expect root success").Has("the warnings", r.Session.Warnings().Error(), "“mock Grasp failure” does nothing for now, and is kept")
	r.Edit(debugtest.Limited).Do("expect root failure")
	if len(r.Session.Warnings()) > 0 {
		t.Error(r.Session.Warnings())
	}
}

func TestTwinsKeepTheirMocks(t *testing.T) {
	r := debugtest.Open(t, `<Parallel><A/><Beep/><B/><Beep/></Parallel>`).Do("mock 3 running; mock 5 failure; tick")
	r.Edit(`<Parallel><Beep/><A/><Beep/><B/><Beep/></Parallel>`).Do("expect 2 success; expect 4 halted; expect 6 failure")
}

func TestBrokenSaveChangesNothing(t *testing.T) {
	r := debugtest.Open(t, `<SubTree ID="S"/>`, "s.xml", `<BehaviorTree ID="S"><A/></BehaviorTree>`).Do("mock A running; tick")
	want := r.Picture()
	r.Has("the error", fmt.Sprint(r.Save("s.xml", `<BehaviorTree ID="S"><A>`)), "s.xml:1:22")
	r.Has("the error", fmt.Sprint(r.Save("tree.xml", `<BehaviorTree>`)), "tree.xml:1:1")
	if r.Picture() != want {
		t.Error("the run changed")
	}
}

func TestScenarioBesideTheTree(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited, "tree.bts", "mock Grasp failure\nmock Nobody running\ntick\nadvance 1s")
	r.At(0, "0.000 s").Has("the warnings", r.Session.Warnings().Error(), `tree.bts:2:1: “mock Nobody running” does nothing for now`)
	r.Must(r.Session.Follow(task.Unlimited())).Do("expect root failure")
	if err := r.Save("tree.bts", "mock Grasp running\ntick\nadvance 1s"); err != nil {
		t.Fatal(err)
	}
	line, _ := r.Do("expect root running").Session.Upcoming()
	r.Has("the next line", line.Text, "advance 1s")
}

func TestRestartKeepsMocksAndCanBeUndone(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("set n 1; tick; mock Grasp running; set n 2; play 300ms; restart").At(0, "0.000 s")
	r.Do("expect that n == 1; tick; expect Grasp running; undo").At(5, "0.300 s").Do("expect that n == 2; redo").At(1, "0.000 s")
}

func TestReloadingAnUnchangedFileChangesNothing(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		for range 3 {
			r.Wander(8)
			want := r.Picture()
			r.Edit(r.XML)
			r.Same("after a reload", r.Picture(), want)
		}
	})
}

func TestANewFutureCanBeUndoneAndReloaded(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		r.SnapshotOften()
		r.Tell("tick")
		r.Wander(12)
		end := r.Picture()
		r.Tell(fmt.Sprint("back ", 1+r.Random.IntN(8)))
		for range r.Random.IntN(5) {
			r.Tell("step")
		}
		if !r.Run().InPast() {
			return
		}
		here := r.Picture()
		r.Same("a reload in the past", r.Edit(r.XML).Picture(), here)
		r.Tell("goto end")
		r.Same("the future, after a reload in the past", r.Picture(), end)
		r.Tell(fmt.Sprint("back ", 1+r.Random.IntN(8)))
		here = r.Picture()
		r.Tell("set b 2")
		r.Wander(6)
		forked := r.Picture()
		r.Edit(r.XML)
		r.Same("the new future, replayed", r.Picture(), forked)
		r.Tell("undo")
		r.Same("undone", r.Picture(), here)
		r.Tell("goto end")
		r.Same("the old future", r.Picture(), end)
	})
}

func TestRestartingWithOneValueAfterAnotherKeepsTheirEffectInAShortJournal(t *testing.T) {
	const leaves = `<Sequence><A/><B/></Sequence>`
	constants := []string{
		"set n 1", "set n 2.0", "set n 3", "set m 'a'", "set m 4", "vary n 5, 6", "vary m 7, 8", "period 10ms", "period 30ms",
		"mock A failure", "mock A success after 50ms", "mock B running", "mock * success after 20ms", "mock * failure",
		"force A failure", "force A success", "force A off",
	}
	readers := []string{"set n n + 1", "set m n", "unset n"}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		commands := constants
		if seed%2 == 1 {
			commands = slices.Concat(constants, readers)
		}
		restarted, straight := debugtest.Open(t, leaves), debugtest.Open(t, leaves)
		for range 80 {
			if command := commands[random.IntN(len(commands))]; straight.Try(command) == nil {
				restarted.Do(command + "; tick; restart")
			}
		}
		const settings = 9
		if length := len(restarted.Run().History().Journal()); seed%2 == 0 && length > 2*settings {
			t.Fatalf("seed %d: the journal has %d inputs", seed, length)
		}
		describe := func(r *debugtest.Rig) string { return fmt.Sprint(r.Do("play 200ms").Picture(), len(r.Run().Varied())) }
		if got, want := describe(restarted), describe(straight); got != want {
			t.Fatalf("seed %d: with restarts:\n%s\nwithout:\n%s", seed, got, want)
		}
	}
}

func TestUndoKeepsTheLatestRunsWhenAllAreTooLongToKeep(t *testing.T) {
	const restarts = 60
	r := debugtest.Open(t, `<A/>`)
	for key := range 2_500 {
		r.Do(fmt.Sprintf("set key%d 1", key))
	}
	for range restarts {
		r.Edit(`<A/>`).Do("tick; restart") // After a reload, a run shares nothing with the one before.
	}
	undone := 0
	for r.Try("undo") == nil {
		undone++
	}
	if undone < 20 || undone >= restarts {
		t.Errorf("%d of %d restarts could be undone", undone, restarts)
	}
}
