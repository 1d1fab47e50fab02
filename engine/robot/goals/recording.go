package goals

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/robot"
	"bttui/engine/robot/topic"
)

// recorder makes the recording of a goal. It puts in what the log only implies, so that no node seems to run for ever.
type recorder struct {
	*goal
	recording *robot.Recording
	// offset is that of the change in hand. inTick is set once its message has had a transition.
	offset int64
	inTick bool
}

// record returns the goal's recording. A change that is years from the start leaves a gap.
func (g *goal) record() *robot.Recording {
	r := recorder{goal: g, recording: robot.NewRecording(g.Tree, g.changes[0].Stamp)}
	r.recording.Period = g.period()
	r.recording.BeganEarlier = g.beganEarlier()
	r.recording.Reserve(len(g.changes))
	r.presumeStarts()
	gaps := g.findGaps()
	for i, change := range g.changes {
		if len(gaps) > 0 && gaps[0].Before == i {
			r.recording.AddGap(gaps[0].Cause, gaps[0].Err)
			gaps = gaps[1:]
		}
		r.offset = change.Stamp - r.recording.Start
		r.inTick = r.inTick && !change.OpensMessage
		r.add(i)
	}
	for _, gap := range gaps {
		r.recording.AddGap(gap.Cause, gap.Err)
	}
	for id, isRoot := range g.isRoot {
		if isRoot && r.recording.Totals()[id].Status == engine.Running && g.isCancelled(&g.end) {
			r.append(robot.Transition{Node: engine.NodeID(id), From: engine.Running, To: engine.Idle, Reading: robot.Presumed})
		}
	}
	return r.recording
}

// presumeStarts starts the nodes that were running before the goal's first change.
func (r *recorder) presumeStarts() {
	wasRunning, isHeardOf := make([]bool, r.Len()+1), make([]bool, r.Len()+1)
	for i, id := range r.nodes {
		if !isHeardOf[id] {
			wasRunning[id] = r.changes[i].From == engine.Running && (r.isRoot[id] || r.beganEarlier())
		}
		isHeardOf[id] = true
	}
	for id := engine.NodeID(r.Len()); id > engine.Root && !r.isFlat(); id-- {
		parent := r.Spec(id).Parent
		if (isHeardOf[id] || wasRunning[id]) && !isHeardOf[parent] && (parent == engine.Root || r.beganEarlier()) {
			wasRunning[parent] = true
		}
	}
	for id, presumed := range wasRunning {
		if presumed {
			r.append(robot.Transition{Node: engine.NodeID(id), To: engine.Running, Reading: robot.Presumed})
		}
	}
}

// append adds a transition, with the other nodes that it may be about.
func (r *recorder) append(t robot.Transition, doubts ...engine.NodeID) {
	err := r.recording.Append(r.offset, t)
	if err != nil {
		_ = r.recording.PassOver(err) // However many gaps there are, the other changes are as good as ever.
		return
	}
	if len(doubts) > 0 {
		r.recording.AddDoubt(doubts)
	}
	if r.inTick {
		r.recording.JoinTick()
	}
	r.inTick = true
	// The top of the lanes stands for the goal.
	if r.isFlat() && r.isRoot[t.Node] && t.Reading != robot.Finishing {
		r.append(robot.Transition{Node: engine.Root, From: r.recording.Totals()[engine.Root].Status, To: t.To, Reading: robot.Presumed})
	}
}

func (r *recorder) add(index int) {
	change, spec := r.changes[index], r.Spec(r.nodes[index])
	t := robot.Transition{Node: spec.ID, From: change.From, To: change.To}
	if next := index + 1; next < len(r.changes) && r.nodes[next] == spec.ID && !r.changes[next].OpensMessage {
		t.Reading = r.ReadingBefore(t, r.changes[next].To)
	}
	if change.To.Done() || change.From == engine.Running {
		r.endBetween(spec.ID+1, spec.Last)
	}
	if r.isRoot[spec.ID] && r.isFlat() && change.To != engine.Running {
		r.endBetween(engine.Root+1, spec.ID-1)
		r.endBetween(spec.ID+1, engine.NodeID(r.Len()))
	}
	r.append(t, r.doubts[index]...)
	if spec.Parent != 0 && change.To == engine.Running && !r.logsResets {
		if parent := r.Spec(spec.Parent); parent.Kind.Traits.Flow.Reactive {
			r.endBetween(spec.Last+1, parent.Last)
		}
	}
}

// endBetween ends the runs of some nodes, from the bottom up, if the log may have left that out.
func (r *recorder) endBetween(first, last engine.NodeID) {
	reading := robot.Presumed
	switch {
	case len(r.recording.Gaps) > 0:
		reading = robot.EndLost
	case r.logsResets:
		return
	}
	for id := first; id <= last; id = r.Spec(id).Last + 1 {
		r.endBetween(id+1, r.Spec(id).Last)
		if r.recording.Totals()[id].Status == engine.Running {
			r.append(robot.Transition{Node: id, From: engine.Running, To: engine.Idle, Reading: reading})
		}
	}
}

// period guesses the time between ticks. It is Nav2's default, unless the pauses between messages are multiples of another.
func (g *goal) period() time.Duration {
	const usual, longest, fewest = dialect.Nav2Period, time.Second, 6
	var pauses []time.Duration
	last := g.changes[0].Stamp
	for _, change := range g.changes[1:] {
		if change.OpensMessage {
			pauses = append(pauses, time.Duration(change.Stamp-last)*time.Microsecond)
			last = change.Stamp
		}
	}
	if len(pauses) < fewest {
		return usual
	}
	slices.Sort(pauses)
	short := pauses[len(pauses)/10].Round(time.Millisecond)
	if short < time.Millisecond || short > longest || (short-usual).Abs() < usual/4 {
		return usual
	}
	isOffBeat := func(pause time.Duration) bool { return (pause - pause.Round(short)).Abs() > short/5 }
	if onBeat := len(slices.DeleteFunc(slices.Clone(pauses), isOffBeat)); onBeat < len(pauses)*9/10 {
		return usual
	}
	return short
}

// summary describes the goal, given its recording.
func (g *goal) summary(number int, r *robot.Recording) robot.RunSummary {
	told := &robot.Goal{Start: r.Start, Result: engine.Did(engine.Running), BeganEarlier: g.beganEarlier(), Gaps: len(r.Gaps), Origin: g.Origin}
	for i := range r.Len() {
		t := r.At(i)
		outcome := t.Outcome()
		if g.isRoot[t.Node] && outcome != engine.Unticked {
			told.Result = outcome
		}
		if spec := g.Spec(t.Node); t.BeginsRun() && g.isRecovery(spec) {
			told.Recoveries = robot.Tally(told.Recoveries, spec.Label())
		}
	}
	return robot.RunSummary{
		Number:      number,
		Date:        time.UnixMicro(r.Start).Format(time.DateTime),
		Tree:        g.ID,
		Transitions: r.Len(),
		Duration:    time.Duration(r.End()),
		Goal:        told,
	}
}

// resetTally counts the starts and the resets among the first so many changes of a stream.
type resetTally struct{ changes, starts, resets int }

// logsResets reports whether a stream has the changes to IDLE. Some robots leave them out, or all but the root's.
func (t *resetTally) logsResets(stream *topic.Stream) bool {
	for _, change := range stream.Changes[t.changes:] {
		if change.From == engine.Idle {
			t.starts++
		}
		if change.To == engine.Idle {
			t.resets++
		}
	}
	t.changes = len(stream.Changes)
	// Each node may be left in its last run.
	return t.resets > 0 && 2*t.resets >= t.starts-len(stream.Labels)
}
