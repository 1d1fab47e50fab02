package debug_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/save"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/engine/treetest"
)

func setsOf(keys int) string {
	var lines strings.Builder
	for key := range keys {
		fmt.Fprintf(&lines, "set key%d %[1]d\n", key)
	}
	return lines.String()
}

// The twin is reloaded before each restart and each undo, which leaves it nothing to start from but its journal.
func TestRestartAndUndoComeToWhatAReplayDoes(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		twin := r.Twin().Do(strings.Join(r.Story.Lines[2:], "\n"))
		tell := func(command string) {
			r.Story.Lines = append(r.Story.Lines, command)
			r.Same("the answer to "+command, fmt.Sprint(r.Try(command)), fmt.Sprint(twin.Try(command)))
			r.Same("after "+command, r.Picture(), twin.Picture())
		}
		r.Do(setsOf(40))
		twin.Do(setsOf(40))
		for range 6 {
			for range r.Random.IntN(4) {
				tell(treetest.RandomCommand(r.Random, r.Tree().Len()))
			}
			others := []string{"back", "goto 0", "set a a + 1", "break 2", "delete", "never root halted", "expect root started at least 0 times"}
			tell(others[r.Random.IntN(len(others))])
			twin.Edit(r.XML)
			tell([]string{"restart", "restart", "undo", "redo"}[r.Random.IntN(4)])
		}
		twin.Session.Close()
	})
}

func TestARunThatStartsFromAMarkIsSavedWholeAndAnswersItsOwnChecks(t *testing.T) {
	const round = "tick\nexpect A started 1 time\nrestart\ntick 2\nexpect Grasp started 2 times\nrestart\nundo\nexpect Timeout started 2 times\nrestart\n"
	r := debugtest.Open(t, debugtest.Limited, "tree.bts", setsOf(40)+strings.Repeat(round, 3))
	met := 0
	r.Session.Listen(replay.Listener{Hear: func(entry *replay.LogEntry) {
		if entry.Class() == replay.ClassMet {
			met++
		}
	}})
	r.Session.FollowAll(task.Unlimited())
	if met != 9 {
		t.Errorf("%d of 9 checks held", met)
	}
	r.Has("the scenario", r.Scenario(save.AsGiven), setsOf(40))
}

func TestARestartDoesNotPlayALongSetUpAgain(t *testing.T) {
	allocations := func(keys int) float64 {
		r := debugtest.Open(t, debugtest.Limited).Do(setsOf(keys) + "restart")
		return testing.AllocsPerRun(10, func() { r.Do("set key0 key0 + 1; tick; restart") })
	}
	if short, long := allocations(100), allocations(1_000); long > 2*short {
		t.Errorf("it made %v allocations, and %v with ten times the set-up", short, long)
	}
}

func TestUndoingARestartDoesNotPlayTheRunAgain(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("tick 1000")
	machine, visits := r.Machine(), r.Machine().Steps()
	r.Do("restart; undo; redo; undo").At(1000, "0.000 s")
	if r.Machine() != machine || machine.Steps() != visits {
		t.Error("the run was played again")
	}
}

// The twin is reloaded before its undo, which leaves it nothing to start from but its journal.
func TestUndoingANewFutureComesToWhatAReplayDoes(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		r.SnapshotOften()
		twin := r.Twin().Do(strings.Join(r.Story.Lines[2:], "\n"))
		tell := func(command string) {
			r.Story.Lines = append(r.Story.Lines, command)
			r.Same("the answer to "+command, fmt.Sprint(r.Try(command)), fmt.Sprint(twin.Try(command)))
			r.Same("after "+command, r.Picture(), twin.Picture())
		}
		tellOneOf := func(commands ...string) { tell(commands[r.Random.IntN(len(commands))]) }
		tellRandom := func(count int) {
			for range count {
				tell(treetest.RandomCommand(r.Random, r.Tree().Len()))
			}
		}
		tell("break 2 hit 3")
		for range 6 {
			tellRandom(2 + r.Random.IntN(3))
			tellOneOf("back", "back 2", "reverse-step", "goto 0", "goto 1")
			tellOneOf("set a a + 1", "tick 2", "advance 0s", "play 150ms", "halt")
			tellRandom(r.Random.IntN(3))
			twin.Edit(r.XML)
			tell("undo")
			r.Same("the end", fmt.Sprint(r.Run().History().End()), fmt.Sprint(twin.Run().History().End()))
			r.Same("the scenario", r.Scenario(save.AsGiven), twin.Scenario(save.AsGiven))
			tellOneOf("goto end", "continue", "redo", "undo", "restart")
		}
		twin.Session.Close()
	})
}

func TestUndoingANewFuturePlaysOnlyTheEndOfTheRunAgain(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("set x 0; tick 200000; back 2; set x 1; tick 5")
	machine, visits := r.Machine(), r.Machine().Steps()
	r.Do("undo; expect that x == 0").At(199_998, "0.000 s").Do("goto end").At(200_000, "0.000 s")
	if r.Machine() != machine || machine.Steps() > visits+visits/4 {
		t.Errorf("it made %d visits, after %d for the whole run", r.Machine().Steps()-visits, visits)
	}
}
