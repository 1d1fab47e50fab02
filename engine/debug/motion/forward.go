// Package motion moves a run through its history: forwards by steps, ticks and new inputs, and backwards to a step,
// a tick, a time, a breakpoint or a write.
package motion

import (
	"errors"
	"time"

	"bttui/engine"
	"bttui/engine/debug/breakpoint"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Mover moves one run during one operation.
type Mover struct {
	Meter       *task.Meter
	Run         *replay.Run
	Breakpoints *breakpoint.Set
	// Side is used to search the past.
	Side *replay.SideRun
}

// Arrival is how a motion ended.
type Arrival struct {
	replay.Ending
	// Logged is the position of the first log entry that tells of it.
	Logged replay.LogPosition
	// Interrupted is the rest of a new input that a leaf's question cut short.
	Interrupted []replay.Input
	// NoEarlierWrite is set if the run was to go back to a write, and there was none.
	NoEarlierWrite bool
}

// Enter plays a new input at the end of the journal. What it does not reach of the input is dropped.
func (m Mover) Enter(in replay.Input) Arrival {
	return m.drive(&replay.Goal{Limit: replay.Never}, &in)
}

// Forward goes to the end of the next tick. Where the recorded run ends, it goes on with an input that ticks.
func (m Mover) Forward(tick replay.Input) Arrival {
	return m.drive(replay.To(replay.EndOfTick(m.Run.TicksDone()+1)), &tick)
}

// Continue follows the recorded run if there is any left, and otherwise plays until the root finishes.
func (m Mover) Continue() Arrival {
	if m.Run.InPast() {
		return m.drive(replay.To(replay.Never), nil)
	}
	return m.Enter(replay.InputOf(scenario.Play{}))
}

// Pace plays for a slice of real-time play. It stops early when a timer halts a node, so that the screen can show
// that moment.
func (m Mover) Pace(slice time.Duration) Arrival {
	timerHalted := func() bool { return m.Run.Ending().TimerHalted }
	if m.Run.InPast() {
		goal := replay.ToTime(m.Run.Machine().Now().Add(slice))
		goal.AfterUnit = timerHalted
		return m.drive(goal, nil)
	}
	play := replay.InputOf(scenario.PlayFor(slice))
	arrival := m.drive(&replay.Goal{Limit: replay.Never, AfterUnit: timerHalted}, &play)
	m.Run.UntimeLastPlay()
	return arrival
}

// Step goes on to a later point of the tick under way, or to the first of the next tick.
func (m Mover) Step(stride scenario.Stride) (Arrival, error) {
	at, paused := m.Run.Paused()
	if !paused && stride == scenario.Finish {
		return Arrival{}, errors.New("no tick is under way; step begins one")
	}
	goal := &replay.Goal{Limit: replay.Never, AtPoint: func(*engine.Event) bool { return true }}
	if paused {
		// A step never runs on into the next tick.
		goal.Limit = replay.EndOfTick(at.Tick)
		goal.AtPoint = func(point *engine.Event) bool { return endsStride(m.Run.Tree(), stride, &at, point) }
	}
	tick := replay.InputOf(scenario.Tick{Count: 1})
	arrival := m.drive(goal, &tick)
	// Once the question is answered, the user takes the next step.
	arrival.Interrupted = nil
	return arrival, nil
}

// endsStride reports whether a stride that began at one point of a tick ends at a later one.
func endsStride(tree *engine.Tree, stride scenario.Stride, from, point *engine.Event) bool {
	start := tree.Spec(from.Node)
	switch {
	case stride == scenario.Finish:
		return point.Kind == engine.Returned && start.Parent != 0 && tree.Spec(point.Node).Contains(start.Parent)
	case stride == scenario.Step || from.Kind == engine.Returned:
		return true
	case from.Kind == engine.WasHalted || from.Kind == engine.Reached:
		// `next` goes over whatever happens below the node.
		return point.Node == from.Node || !start.Contains(point.Node)
	}
	return point.Kind == engine.Returned && point.Node == from.Node
}

// drive plays towards a goal: along the journal while there is any, and then through a new input, which may be nil.
func (m Mover) drive(goal *replay.Goal, next *replay.Input) Arrival {
	run := m.Run
	goal.Live = true
	m.reportProgress(task.Running, run, lastTickOf(run, next))
	arrival := Arrival{Logged: run.Log().Position()}
	if run.InPast() {
		arrival.Ending = run.Play(m.Meter, goal)
	}
	if next == nil || arrival.Stop != replay.NotStopped || m.Meter.Cancelled() || !run.Moment().Before(goal.Limit) {
		return arrival
	}
	run.Append(*next)
	arrival.Ending = run.Play(m.Meter, goal)
	if run.InPast() {
		rest := m.DropFuture()
		if arrival.Stop == replay.AtQuestion {
			arrival.Interrupted = rest
		}
	}
	return arrival
}

// DropFuture makes the run's moment the end of its journal, and returns the rest of the input that was under way.
func (m Mover) DropFuture() []replay.Input {
	m.Breakpoints.ForgetHitsAfter(m.Run.Moment())
	return m.Run.Truncate()
}

// lastTickOf returns the tick at which an input would end, or 0 if that is not known.
func lastTickOf(run *replay.Run, in *replay.Input) uint32 {
	if in == nil {
		return 0
	}
	if tick, ticks := in.Command.(scenario.Tick); ticks {
		return run.TicksDone() + uint32(tick.Count)
	}
	return 0
}

func (m Mover) reportProgress(stage task.Stage, run *replay.Run, lastTick uint32) {
	m.Meter.Report(func() task.Progress {
		return task.Progress{Stage: stage, Tick: run.Machine().Ticks(), LastTick: lastTick}
	})
}
