package fork

import (
	"cmp"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
)

// incident is a stretch of a recording. Its times count from its first transition, and all the transitions of
// a burst have the same one, except in a goal.
type incident struct {
	story *story
	// endingsOf has every ending of each node, also those that the story leaves out. A node that was still
	// running at the end has a last one whose outcome is RUNNING.
	endingsOf map[engine.NodeID][]ending
	ticks     []engine.Time // at which something shows that there was one
	period    time.Duration // a guess at the time between ticks, or 0
	end       engine.Time

	began     engine.Time // on the recording's clock
	isExcerpt bool        // The recording has more transitions than these.
	hasGaps   bool
	// isNav2s is set for a goal, and beganEarlier if the log lacks its start.
	isNav2s, beganEarlier bool
}

func readIncident(r *robot.Recording, from, to int) *incident {
	in := &incident{
		story:        newStory(r.Tree.Tree, r.Period/2),
		isNav2s:      r.Period != 0,
		beganEarlier: r.BeganEarlier,
		endingsOf:    map[engine.NodeID][]ending{},
		began:        r.At(from).Time,
		isExcerpt:    to-from < r.Len(),
		hasGaps:      slices.ContainsFunc(r.Gaps, func(gap robot.Gap) bool { return from <= gap.Before && gap.Before < to }),
	}
	for start := from; start < to; {
		_, next := r.Burst(start)
		in.readBurst(r, start, min(next, to))
		start = next
	}
	for _, e := range in.story.cutOff(in.end) {
		in.endingsOf[e.node] = append(in.endingsOf[e.node], e)
	}
	in.period = cmp.Or(r.Period, periodOf(in.ticks))
	return in
}

func (in *incident) readBurst(r *robot.Recording, from, to int) {
	start := r.At(from).Time - in.began
	now := start
	isTick := false
	for i := from; i < to; i++ {
		t := r.At(i)
		if in.isNav2s { // Its ticks can be long, since a node may wait in one for a server.
			now = t.Time - in.began
		}
		t.Time = now
		if t.To != engine.Idle { // A burst of nothing but halts comes from a timer, and not from a tick.
			isTick = true
		}
		if e, ended := in.story.hear(t); ended {
			in.endingsOf[t.Node] = append(in.endingsOf[t.Node], e)
		}
	}
	if isTick {
		in.ticks = append(in.ticks, start)
	}
	in.end = now
}

// periodOf takes a short pause between ticks for the host's period, or 0. Ticks in which nothing changed are
// not recorded, so the longer pauses are multiples of it.
func periodOf(ticks []engine.Time) time.Duration {
	const longest = 100 * time.Millisecond
	var pauses []time.Duration
	for i := 1; i < len(ticks); i++ {
		pauses = append(pauses, ticks[i].Sub(ticks[i-1]))
	}
	if len(pauses) == 0 {
		return 0
	}
	slices.Sort(pauses)
	lowerQuartile := pauses[len(pauses)/4]
	return max(min(lowerQuartile, longest).Round(time.Millisecond), time.Millisecond)
}

// runs returns those of the root.
func (in *incident) runs() []ending {
	if runs := in.endingsOf[engine.Root]; len(runs) > 0 {
		return runs
	}
	// The root was running before the recording began, and never changed.
	return []ending{{node: engine.Root, outcome: running, time: in.end}}
}

// isUnfinished reports whether the log stops while the root runs, and so does not say what came next.
func (in *incident) isUnfinished() bool {
	runs := in.runs()
	return runs[len(runs)-1].outcome == running
}
