package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Deed is one thing that a tree does and that a comparison sees.
type Deed struct {
	Sort DeedSort
	Time engine.Time
	// Call is the action that is started or halted, and Node its node.
	Call Call
	Node engine.NodeID
	// Result is the root's, and Err the error that ended the run.
	Result engine.Status
	Err    *engine.Error
}

// DeedSort is what a deed is.
type DeedSort uint8

// The sorts. The deeds of one instant are compared in this order.
const (
	Nothing DeedSort = iota
	Halts
	Starts
	Returns
	Raises
)

// Difference is the first thing that two runs do not both do. One of the deeds may be Nothing.
type Difference struct {
	Time     engine.Time
	Old, New Deed
}

// traceOf plays some lines after a cast's set-up on an ordinary run. It returns nil if they do not suit the tree.
func traceOf(c *cast, lines []scenario.Line) []Deed {
	run, err := c.run.WithLines(lines)
	if err != nil {
		return nil
	}
	defer run.Close()
	return deedsOf(task.Unlimited(), c, run, func(*replay.Run) {})
}

// These bound the run of a difference when it is played on, to say how it ends. A tree that spins would take minutes for the time alone.
const (
	playedOn     = 5 * time.Minute
	playedOnWork = 5_000_000
)

// endingOf plays on after some lines that suit the tree. If the run has not ended by then, the deed is Nothing, with the time
// that the run has come to.
func endingOf(c *cast, lines []scenario.Line) Deed {
	run, err := c.run.WithLines(append(slices.Clip(lines), scenario.Line{Command: scenario.PlayFor(playedOn)}))
	if err != nil {
		return Deed{}
	}
	defer run.Close()
	meter := task.Every(playedOnWork, func(task.Progress) bool { return false })
	deeds := deedsOf(meter, c, run, func(*replay.Run) {})
	if at := slices.IndexFunc(deeds, func(deed Deed) bool { return deed.Sort >= Returns }); at >= 0 {
		return deeds[at]
	}
	return Deed{Time: run.Machine().Now()}
}

// Recorded is a journal on one of two trees.
type Recorded struct {
	// Opening has played the set-up and nothing more, and Whole stands at the start of the whole journal.
	Opening, Whole *replay.Run
}

// FirstOfRuns plays two journals to their ends, and returns where they first differ, or nil.
func FirstOfRuns(runs [2]Recorded) *Difference {
	casts := castsOf([2]*replay.Run{runs[oldSide].Opening, runs[newSide].Opening})
	var played traces
	for side, run := range runs {
		played[side] = deedsOf(task.Unlimited(), casts[side], run.Whole, finishInstant)
	}
	return played.difference()
}

// finishInstant plays the rest of a tick that is paused, and the ticks that are due at once. Without those, a run that
// has merely been stopped would seem to differ.
func finishInstant(run *replay.Run) {
	play := func(command scenario.Command) {
		run.Append(replay.InputOf(command))
		run.Play(task.Unlimited(), replay.To(replay.Never))
	}
	if run.Moment().InTick() {
		play(scenario.Tick{Count: 1})
	}
	if run.Host().IsDue() {
		play(scenario.PlayFor(0))
	}
}

// deedsOf plays a run to the end of its journal, and then lets a function play on.
func deedsOf(meter *task.Meter, c *cast, run *replay.Run, playOn func(*replay.Run)) []Deed {
	deeds := []Deed{}
	m := run.Machine()
	started := map[engine.NodeID]Call{}
	m.OnStart = func(id engine.NodeID) {
		if c.roles[id].isAction {
			started[id] = c.callOf(m, id, nil)
			deeds = append(deeds, Deed{Sort: Starts, Time: m.Now(), Call: started[id], Node: id})
		}
	}
	run.SetTrap(replay.Trap{Nodes: c.actions})
	run.Listen(replay.Listener{Hear: func(entry *replay.LogEntry) {
		switch message := entry.Message.(type) {
		case replay.Raised:
			deeds = append(deeds, Deed{Sort: Raises, Time: entry.Time, Err: message.Err})
		case replay.TreeReturned:
			if entry.Status != engine.Running {
				deeds = append(deeds, Deed{Sort: Returns, Time: entry.Time, Result: entry.Status})
			}
		case nil:
			if entry.Kind == engine.WasHalted && c.roles[entry.Node].isAction {
				deeds = append(deeds, Deed{Sort: Halts, Time: entry.Time, Call: started[entry.Node], Node: entry.Node})
			}
		}
	}})
	run.Play(meter, replay.To(replay.Never))
	playOn(run)
	// The order of the halts in one instant does not count, nor where they fall among the starts.
	slices.SortStableFunc(deeds, func(a, b Deed) int {
		order := cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Sort, b.Sort))
		if order == 0 && a.Sort == Halts {
			return cmp.Or(strings.Compare(a.Call.Name, b.Call.Name), strings.Compare(fmt.Sprint(a.Call), fmt.Sprint(b.Call)))
		}
		return order
	})
	return deeds
}

func (d *Deed) equals(other *Deed) bool {
	return d.Sort == other.Sort && d.Time == other.Time && d.Call.equals(other.Call) && d.Result == other.Result
}

// firstDifference returns nil if two traces are the same.
func firstDifference(before, after []Deed) *Difference {
	for len(before) > 0 && len(after) > 0 && before[0].equals(&after[0]) {
		before, after = before[1:], after[1:]
	}
	if len(before)+len(after) == 0 {
		return nil
	}
	d := &Difference{Time: engine.MaxTime}
	for _, rest := range [][]Deed{before, after} {
		if len(rest) > 0 {
			d.Time = min(d.Time, rest[0].Time)
		}
	}
	if len(before) > 0 && before[0].Time == d.Time {
		d.Old = before[0]
	}
	if len(after) > 0 && after[0].Time == d.Time {
		d.New = after[0]
	}
	return d
}
