package debug_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug"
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
		gotLines, wantLines := strings.Split(got+"\n", "\n"), strings.Split(want+"\n", "\n")
		at := 0
		for gotLines[at] == wantLines[at] {
			at++
		}
		r.t.Fatalf("%s:\n%s\nwant:\n%s", what, gotLines[at], wantLines[at])
	}
}

func (r *randomRun) sameEvents(what string, got, want []engine.Event) {
	r.t.Helper()
	for _, events := range [][]engine.Event{got, want} {
		for i := range events {
			if events[i].Cause.Reason == 0 {
				events[i].Cause = engine.Cause{}
			}
			if events[i].Kind == engine.Wrote { // a key that was only looked at has a slot too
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

// visit is a moment that a run has been at, and what it showed.
type visit struct {
	at      debug.Moment
	picture string
}

func TestAnyMomentCanBeVisitedAgain(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		debug.SpaceSnapshots(r.Session, 60)
		var visits []visit
		for range 25 {
			r.wander(1)
			now := visit{r.Moment(), r.picture()}
			if last := len(visits) - 1; last >= 0 && visits[last].at == now.at {
				visits = visits[:last]
			}
			visits = append(visits, now)
		}
		if r.random.IntN(2) == 0 {
			debug.ThinSnapshots(r.Session)
		}
		for _, i := range r.random.Perm(len(visits)) {
			if err := r.Seek(visits[i].at); err != nil {
				r.t.Fatalf("%v", err)
			}
			r.Finish()
			r.same(fmt.Sprint("at ", visits[i].at), r.picture(), visits[i].picture)
		}
	})
}

func TestBackThenForwardGivesTheSameStateAndEvents(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		debug.SpaceSnapshots(r.Session, 60)
		r.tell("tick")
		r.wander(6)
		r.tell("tick")
		tick := r.Machine().Ticks()
		r.tell(fmt.Sprint("goto ", tick))
		events := r.trace()
		r.wander(10)
		r.tell("tick")
		want, picture := slices.Clone(*events), r.picture()
		r.tell(fmt.Sprint("goto ", tick))
		for *events = nil; r.InPast(); {
			r.tell("continue")
		}
		r.same("forward again", r.picture(), picture)
		r.sameEvents("forward again", *events, want)
	})
}

func TestEachStepCanBeReversed(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		r.wander(4)
		r.tell("tick")
		r.tell("advance 100ms")
		pictures := []string{r.picture()}
		for r.tell("step"); r.Raised() == nil && len(pictures) < 30; r.tell("step") {
			pictures = append(pictures, r.picture())
			if _, paused := r.Paused(); !paused {
				break
			}
		}
		if r.picture() == pictures[len(pictures)-1] {
			pictures = pictures[:len(pictures)-1]
		}
		for _, want := range slices.Backward(pictures) {
			r.tell("reverse-step")
			r.same("a step back", r.picture(), want)
		}
	})
}

func TestANewFutureCanBeUndoneAndReloaded(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		debug.SpaceSnapshots(r.Session, 60)
		r.tell("tick")
		r.wander(12)
		end := r.picture()
		r.tell(fmt.Sprint("back ", 1+r.random.IntN(8)))
		for range r.random.IntN(5) {
			r.tell("step")
		}
		if !r.InPast() {
			return
		}
		here := r.picture()
		r.same("a reload in the past", r.edit(r.xml).picture(), here)
		r.tell("goto end")
		r.same("the future, after a reload in the past", r.picture(), end)
		r.tell(fmt.Sprint("back ", 1+r.random.IntN(8)))
		here = r.picture()
		r.tell("set b 2")
		r.wander(6)
		forked := r.picture()
		r.edit(r.xml)
		r.same("the new future, replayed", r.picture(), forked)
		r.tell("undo")
		r.same("undone", r.picture(), here)
		r.tell("goto end")
		r.same("the old future", r.picture(), end)
	})
}

func TestBreakpointsStopAtTheSameMomentsBothWays(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		debug.SpaceSnapshots(r.Session, 60)
		r.tell("tick")
		r.tell("loop on")
		r.tell("play 2s")
		r.tell(fmt.Sprint("break ", 1+r.random.IntN(r.Tree().Len()), []string{"", " on failure", " on halt", " on success if a == 0"}[r.random.IntN(4)]))
		r.tell("watch a")
		var forward, backward []debug.Moment
		for r.tell("goto 0"); r.InPast(); {
			if r.tell("continue"); r.Stopped() == debug.AtBreakpoint && r.InPast() {
				forward = append(forward, r.Moment())
			}
		}
		for r.tell("reverse-continue"); r.Stopped() == debug.AtBreakpoint; r.tell("reverse-continue") {
			backward = append(backward, r.Moment())
		}
		slices.Reverse(backward)
		r.same("the stops", fmt.Sprint(backward), fmt.Sprint(forward))
	})
}

func TestABookmarkResumesTheSameRun(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		r.tell("tick")
		r.wander(12)
		end := r.picture()
		r.tell("back 2")
		other := open(r.t, r.xml)
		if err := other.Resume(r.Bookmark()); err != nil {
			r.t.Fatalf("%v", err)
		}
		other.Finish()
		r.same("resumed", other.picture(), r.picture())
		r.same("its future", other.do("goto end").picture(), end)
	})
}

func TestWhyAlwaysAnswersAndEachLinkCanBeVisited(t *testing.T) {
	forRandomRuns(t, func(r *randomRun) {
		r.wander(10)
		now, picture := r.Moment(), r.picture()
		for spec := range r.Tree().All() {
			links := r.do(fmt.Sprint("why ", spec.ID)).Links()
			if text := debug.JoinLinks(links); len(links) == 0 || strings.Contains(text, "%!") {
				r.t.Fatalf("why %d: %q", spec.ID, text)
			}
			for _, link := range links {
				if now.Before(link.At) && link.At.Tick != now.Tick {
					r.t.Fatalf("why %d: %v is in the future", spec.ID, link)
				}
			}
		}
		r.same("after asking", r.picture(), picture)
	})
}
