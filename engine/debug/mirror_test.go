package debug_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/task"
	"bttui/engine/wording"
)

func synced(leader, follower *debugtest.Rig, mirror *debug.Mirror, commands string) {
	for command := range strings.SplitSeq(commands, ";") {
		leader.Do(command)
		result, _, err := mirror.Sync(task.Unlimited())
		follower.Must(result, err)
	}
}

// standing gives the tick, the time and each node's status.
func standing(r *debugtest.Rig) string {
	out := fmt.Sprintln(r.Machine().Ticks(), r.Machine().Now())
	for spec := range r.Tree().All() {
		out += fmt.Sprintln(spec.ID, r.Machine().Status(spec.ID), r.Machine().Outcome(spec.ID))
	}
	return out
}

func TestACopyOfATreeKeepsInStepWithIt(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		twin := r.Twin()
		defer twin.Session.Close()
		mirror := debug.NewMirror(r.Session, twin.Session)
		for range 12 {
			switch r.Random.IntN(6) {
			case 0:
				r.Story.Lines = append(r.Story.Lines, "# three slices of play")
				for range 3 {
					if result, err := r.Session.Pace(task.Unlimited(), 70*time.Millisecond); err == nil {
						r.Must(result, nil)
						_, _, _ = mirror.Sync(task.Unlimited())
					}
				}
			case 1:
				r.Tell(fmt.Sprint("goto ", r.Random.IntN(int(r.Run().History().End().Tick)+1)))
			default:
				r.Wander(1)
			}
			result, _, err := mirror.Sync(task.Unlimited())
			twin.Must(result, err)
			r.Same("the time", twin.Machine().Now().String(), r.Machine().Now().String())
			if !r.Run().InPast() && !r.Run().Moment().InTick() {
				r.Same("the copy", standing(twin), standing(r.Rig))
			}
		}
		if found := debug.FirstDifference(r.Session, twin.Session)(); found != nil {
			r.Story.Fatalf("they differ %s", wording.FirstDifference(found, [2]string{"the leader", "its twin"}))
		}
	})
}

func TestAFollowerGoesByTheLeadersTimeAndByNames(t *testing.T) {
	leader := debugtest.Open(t, debugtest.Limited)
	follower := debugtest.Open(t, `<Timeout msec="3000"><Sequence><Grasp/><A/></Sequence></Timeout>`)
	mirror := debug.NewMirror(leader.Session, follower.Session)
	synced(leader, follower, mirror, "mock 4 success after 2s; play change; play change")
	follower.At(10, "1.000 s").Do("expect Grasp running")
	found := debug.FirstDifference(leader.Session, follower.Session)()
	leader.Has("the difference", wording.FirstDifference(found, [2]string{"the leader", "the follower"}), "at 0.000 s: the leader starts A, and the follower starts Grasp")
	synced(leader, follower, mirror, "goto 3")
	follower.At(3, "0.200 s")
}

func TestAFollowerThatFinishesFirstWaitsForTheLeader(t *testing.T) {
	leader := debugtest.Open(t, `<Sleep msec="900"/>`)
	follower := debugtest.Open(t, `<Sleep msec="300"/>`)
	mirror := debug.NewMirror(leader.Session, follower.Session)
	synced(leader, follower, mirror, "play 200ms; play 200ms; play 200ms; play")
	follower.At(4, "0.300 s").Do("expect root success")
	synced(leader, follower, mirror, "tick")
	follower.At(5, "0.900 s")
}
