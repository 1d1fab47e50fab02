package fork

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
)

// incident is a stretch of a recording. Its times count from its first transition, and all the transitions of
// a burst have the same one.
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
}

func readIncident(r *robot.Recording, from, to int) *incident {
	in := &incident{
		story:     newStory(r.Tree.Tree),
		endingsOf: map[engine.NodeID][]ending{},
		began:     r.At(from).Time,
		isExcerpt: to-from < r.Len(),
		hasGaps:   slices.ContainsFunc(r.Gaps, func(gap robot.Gap) bool { return from <= gap.Before && gap.Before < to }),
	}
	for start := from; start < to; {
		_, next := r.Burst(start)
		in.readBurst(r, start, min(next, to))
		start = next
	}
	for node, since := range in.story.runningSince {
		cutOff := ending{node: node, outcome: engine.Did(engine.Running), started: since, time: in.end, ran: true}
		in.endingsOf[node] = append(in.endingsOf[node], cutOff)
	}
	in.period = periodOf(in.ticks)
	return in
}

func (in *incident) readBurst(r *robot.Recording, from, to int) {
	now := r.At(from).Time - in.began
	isTick := false
	for i := from; i < to; i++ {
		t := r.At(i)
		t.Time = now
		if t.To != engine.Idle { // A burst of nothing but halts comes from a timer, and not from a tick.
			isTick = true
		}
		if e, ended := in.story.hear(t); ended {
			in.endingsOf[t.Node] = append(in.endingsOf[t.Node], e)
		}
	}
	if isTick {
		in.ticks = append(in.ticks, now)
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

// isUnfinished reports whether the log stops while the root runs, and so does not say what came next.
func (in *incident) isUnfinished() bool {
	root := in.endingsOf[engine.Root]
	return len(root) == 0 || root[len(root)-1].outcome == engine.Did(engine.Running)
}
