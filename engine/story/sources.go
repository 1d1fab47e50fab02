package story

import (
	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/robot"
	"bttui/engine/task"
)

// Listener hears a story. Notice may be nil, and its entry is good only until it returns.
type Listener struct {
	Stint  func(Stint)
	Notice func(*replay.LogEntry)
}

// OfHistory plays a simulated run again, from some time at or before from up to a goal. A stint that was under way by
// then seems to begin there.
func OfHistory(meter *task.Meter, history *replay.History, from engine.Time, to *replay.Goal, listener Listener) {
	var side replay.SideRun
	defer side.Close()
	if !side.Prepare(meter, history) {
		return
	}
	run := side.At(history, history.Snapshots().BeforeTime(from))
	r := &runTeller{teller: newTeller(run.Tree(), listener.Stint), machine: run.Machine(), notice: listener.Notice}
	// A node that is watched also tells of a return that only repeats the last.
	var all []engine.NodeID
	for spec := range run.Tree().All() {
		all = append(all, spec.ID)
		if run.Machine().Status(spec.ID) == engine.Running {
			r.begin(spec.ID, run.Machine().Now())
		}
	}
	run.SetTrap(replay.Trap{Nodes: all})
	run.Listen(replay.Listener{Hear: r.hear})
	meter.Report(func() task.Progress { return task.Progress{Stage: task.LookingBack, Tick: run.Machine().Ticks()} })
	run.Play(meter, to)
	r.finish(run.Machine().Now())
}

type runTeller struct {
	*teller
	machine *engine.Machine
	notice  func(*replay.LogEntry)
	// halt is the cause of the latest halt that was no parent's.
	halt engine.Cause
}

func (r *runTeller) hear(entry *replay.LogEntry) {
	switch {
	case entry.Class() == replay.ClassNotice && r.notice != nil:
		r.notice(entry)
	case entry.IsEvent(engine.WasHalted):
		if entry.Cause.Reason != engine.ParentHalted {
			r.halt = entry.Cause
		}
		stint := r.begin(entry.Node, entry.Time)
		stint.Halt = r.halt
		r.end(stint, entry.Time, engine.Halted)
	case entry.IsEvent(engine.Returned) && entry.Status != engine.Skipped:
		stint := r.begin(entry.Node, entry.Time)
		if entry.Status == engine.Failure && entry.Cause.Reason != engine.Forced {
			stint.Code = r.codeOf(entry.Node)
		}
		if entry.Status.Done() {
			r.end(stint, entry.Time, engine.Did(entry.Status))
		}
	}
}

// codeOf returns the name of the error code that a node has just reported, or "".
func (r *runTeller) codeOf(node engine.NodeID) string {
	tree := r.machine.Tree()
	for _, binding := range tree.Spec(node).Ports {
		if binding.Key == "" || binding.Port.Role != engine.ReportsError {
			continue
		}
		if code := tree.CodeName(binding.Ref.Slot, r.machine.Peek().Entry(binding.Ref.Slot).Value, node); code != engine.NoErrorCode {
			return code
		}
	}
	return ""
}

// OfRecording tells what a robot did from one time to another, by which so many transitions have happened. A stint that
// was under way at the first has its true start.
func OfRecording(recording *robot.Recording, from, to engine.Time, transitions int, tell func(Stint)) {
	start := robot.NewCursor(recording)
	start.Seek(recording.IndexAt(from - 1))
	t := newTeller(recording.Tree.Tree, tell)
	for id, state := range start.Nodes {
		if state.Status == engine.Running {
			t.begin(engine.NodeID(id), state.Since)
		}
	}
	for i := start.Index; i < transitions; i++ {
		transition := recording.At(i)
		switch outcome := transition.Outcome(); {
		case outcome == engine.Did(engine.Running):
			t.begin(transition.Node, transition.Time)
		case outcome == engine.Did(engine.Skipped):
		case outcome != engine.Unticked || transition.Reading == robot.EndLost:
			stint := t.begin(transition.Node, transition.Time)
			stint.Transition = i
			t.end(stint, transition.Time, outcome)
		}
	}
	t.finish(to)
}
