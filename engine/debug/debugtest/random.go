package debugtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/treetest"
)

// Story is a Failer that says, in a failure, what led to it.
type Story struct {
	*testing.T
	Lines []string
}

// Fatalf implements Failer.
func (s *Story) Fatalf(format string, args ...any) {
	s.Helper()
	s.T.Fatalf("%s\n\n%s", fmt.Sprintf(format, args...), strings.Join(s.Lines, "\n"))
}

// RandomRun is a random tree, set up and ready for random commands.
type RandomRun struct {
	*Rig
	Story  *Story
	Random *rand.Rand
	XML    string
}

// ForRandomRuns checks a property on the same 300 runs each time.
func ForRandomRuns(t *testing.T, check func(r *RandomRun)) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		xml := treetest.Random(random)
		story := &Story{T: t, Lines: []string{fmt.Sprint("seed ", seed), xml}}
		r := &RandomRun{Rig: Open(story, xml), Story: story, Random: random, XML: xml}
		for _, command := range treetest.RandomSetUp(random, xml) {
			r.Tell(command)
		}
		check(r)
		r.Session.Close()
	}
}

// Twin returns a new session on the same tree, without the set-up.
func (r *RandomRun) Twin() *Rig { return Open(r.Story, r.XML) }

// Tell does a command, and adds it to the story.
func (r *RandomRun) Tell(command string) {
	r.Story.Lines = append(r.Story.Lines, command)
	r.Do(command)
}

// Wander does so many random commands.
func (r *RandomRun) Wander(commands int) {
	for range commands {
		r.Tell(treetest.RandomCommand(r.Random, r.Tree().Len()))
	}
}

// SnapshotOften makes the run take so many snapshots that a short test crosses many.
func (r *RandomRun) SnapshotOften() { r.Run().History().Snapshots().SetSpacing(60) }

// Same checks that two texts are equal, and shows the first lines that are not.
func (r *RandomRun) Same(what, got, want string) {
	r.t.Helper()
	if got == want {
		return
	}
	gotLines := strings.Split(got+"\n", "\n")
	wantLines := strings.Split(want+"\n", "\n")
	at := 0
	for gotLines[at] == wantLines[at] {
		at++
	}
	r.t.Fatalf("%s:\n%s\nwant:\n%s", what, gotLines[at], wantLines[at])
}

// SameEvents checks that two traces are equal in all that a user could see. It changes them.
func (r *RandomRun) SameEvents(what string, got, want []engine.Event) {
	r.t.Helper()
	normalise(got)
	normalise(want)
	if slices.Equal(got, want) {
		return
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	r.t.Fatalf("%s: event %d of %d and %d differs:\n%+v\nwant:\n%+v", what, at, len(got), len(want), got[at:min(at+1, len(got))], want[at:min(at+1, len(want))])
}

func normalise(events []engine.Event) {
	for i := range events {
		event := &events[i]
		if event.Cause.Reason == 0 {
			event.Cause = engine.Cause{}
		}
		// A key that was only looked at has a slot too, so two runs may number theirs differently.
		if event.Kind == engine.Wrote {
			event.Point = 0
			event.Slot = 0
		}
	}
}
