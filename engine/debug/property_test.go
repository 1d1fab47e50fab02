package debug_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/treetest"
)

// seeded names the seed and the story in a failure.
type seeded struct {
	*testing.T
	story []string
}

func (s *seeded) Fatalf(format string, args ...any) {
	s.Helper()
	s.T.Fatalf("%s\n\n%s", fmt.Sprintf(format, args...), strings.Join(s.story, "\n"))
}

// randomRun is a random tree, set up and ready for random commands.
type randomRun struct {
	*rig
	seeded *seeded
	random *rand.Rand
	xml    string
}

func forRandomRuns(t *testing.T, check func(r *randomRun)) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		xml := treetest.Random(random)
		s := &seeded{T: t, story: []string{fmt.Sprint("seed ", seed), xml}}
		r := &randomRun{open(s, xml), s, random, xml}
		for _, command := range treetest.RandomSetUp(random, xml) {
			r.tell(command)
		}
		check(r)
		r.Close()
	}
}

func (r *randomRun) tell(command string) {
	r.seeded.story = append(r.seeded.story, command)
	r.do(command)
}

func (r *randomRun) wander(commands int) {
	for range commands {
		r.tell(treetest.RandomCommand(r.random, r.Tree().Len()))
	}
}

func (r *randomRun) same(what, got, want string) {
	r.t.Helper()
	if got != want {
		r.t.Fatalf("%s:\n%s\nwant:\n%s", what, got, want)
	}
}

func (r *randomRun) sameEvents(what string, got, want []engine.Event) {
	r.t.Helper()
	for _, events := range [][]engine.Event{got, want} {
		for i := range events { // a cause's particulars are left over from earlier where its reason does not use them
			events[i].Cause = engine.Cause{Reason: events[i].Cause.Reason}
			if events[i].Kind == engine.Wrote { // the journal's inputs are numbered by their tick alone
				events[i].Point, events[i].Slot = 0, 0
			}
		}
	}
	if !slices.Equal(got, want) {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		r.t.Fatalf("%s: event %d of %d and %d differs:\n%+v\nwant:\n%+v", what, at, len(got), len(want), got[at:min(at+1, len(got))], want[at:min(at+1, len(want))])
	}
}

func TestReloadingAnUnchangedFileChangesNothing(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		for range 3 {
			r.wander(8)
			want := r.picture()
			r.edit(r.xml)
			r.same("after a reload", r.picture(), want)
		}
	})
}

func TestSavedScenarioReproducesTheRun(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		setUp := r.Scenario(false)
		want := r.trace()
		r.wander(20)
		saved := r.Scenario(true)
		r.seeded.story = append(r.seeded.story, "\nsaved as:", saved)
		other := open(r.t, r.xml).do(setUp)
		got := other.trace()
		other.do(strings.TrimPrefix(saved, setUp))
		r.same("the saved run", other.picture(), r.picture())
		r.sameEvents("the saved run", *got, *want)
	})
}

func TestSteppingThroughATickEqualsTicking(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		other := open(r.t, r.xml).do(r.Scenario(false))
		got, want := r.trace(), other.trace()
		for range 6 {
			other.do("tick; advance 90ms")
			for r.tell("step"); ; r.tell([]string{"step", "next", "finish"}[r.random.IntN(3)]) {
				if _, paused := r.Paused(); !paused {
					break
				}
			}
			r.tell("advance 90ms")
		}
		r.same("stepped", r.picture(), other.picture())
		r.sameEvents("stepped", *got, *want)
	})
}
