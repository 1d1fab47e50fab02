package bounds

import (
	"time"

	"bttui/engine"
)

// ends is how a stage can end if nothing halts it.
type ends struct {
	// after holds the times from its start to each result.
	after byResult[times]
	// atOnce is the results that can come in its first tick.
	atOnce engine.Outcomes
	// hangs is set if it can run for ever.
	hangs bool
}

func (e *ends) with(result engine.Status) times { return *e.after.of(result) }

func (e *ends) can(result engine.Status) bool { return len(e.with(result)) > 0 }

// latest returns for how long it can run, or -1 if it can do nothing at all.
func (e *ends) latest() time.Duration {
	if e.hangs {
		return Forever
	}
	return max(e.after[0].greatest(), e.after[1].greatest(), e.after[2].greatest())
}

func (e *ends) soonest() time.Duration {
	return min(e.after[0].least(), e.after[1].least(), e.after[2].least())
}

// view is one of two judgements of a graph. The possible one has all that any run does, and perhaps more. The certain
// one has only what some run does, and perhaps less. Where the two agree, they are exact.
type view struct {
	*graph
	grid
	ends []ends
	// entries says for each stage how it gets the most time.
	entries []entry
}

// entry is a way into a stage.
type entry struct {
	// room is the latest that the stage can end, from its start, before something halts it. It is negative if the stage
	// never starts.
	room time.Duration
	// from is the stage that it is a part of, and after is the result that it follows there, if any.
	from  engine.Stage
	after engine.Status
	// hurdles counts the things that must go a certain way for a run to get here from the root.
	hurdles int32
}

// laterRunHurdles are those of a way that is open only after an earlier run, which no plan provides for.
const laterRunHurdles = 100

func newView(g *graph, certain bool) *view {
	v := &view{graph: g, grid: grid{period: g.period, grain: g.grain, certain: certain}}
	v.ends = make([]ends, len(g.stages))
	v.entries = make([]entry, len(g.stages))
	for i := range v.entries {
		v.entries[i].room = -1
	}
	return v
}

// findEnds works from the leaves up.
func (v *view) findEnds() {
	for id := range v.stages {
		if at := &v.stages[id]; at.setting.starts > 0 {
			v.ends[id] = at.ends(v, at.setting)
		}
	}
}

// shareRoom works down from the stages that have been offered some.
func (v *view) shareRoom() {
	for id := engine.Stage(len(v.stages) - 1); id > 0; id-- {
		if room := v.entries[id].room; room >= 0 {
			v.stages[id].share(v, id, room)
		}
	}
}

// offer keeps a way into a stage if it has more room than any so far, or as much and fewer hurdles. The way is given only
// the hurdles of its last step.
func (v *view) offer(id engine.Stage, way entry) {
	way.hurdles += v.entries[way.from].hurdles
	if way.after != engine.Idle {
		way.hurdles++
	}
	best := &v.entries[id]
	isBetter := way.room > best.room || way.room == best.room && way.hurdles < best.hurdles
	if isBetter && v.stages[id].setting.starts > 0 {
		*best = way
	}
}

// less returns the room that is left after some time.
func less(room, spent time.Duration) time.Duration {
	if room == Forever {
		return Forever
	}
	return room - spent
}

func (v *view) add(e *ends, result engine.Status, after times) {
	*e.after.of(result) = v.union(e.with(result), after)
}

// addLater adds the ends of a stage that starts at some times.
func (v *view) addLater(e *ends, starts times, later *ends) {
	for _, result := range results {
		if later.can(result) {
			v.add(e, result, v.sum(starts, later.with(result)))
		}
	}
	e.hangs = e.hangs || later.hangs
}

// firstTickFrom returns when the first tick can come that is no earlier than a time, for a stage that sets no timer.
func (v *view) firstTickFrom(t time.Duration, s setting) span {
	switch {
	case t > time.Duration(engine.MaxTime):
		return span{from: time.Duration(engine.MaxTime), to: Forever}
	case t == 0:
		return span{}
	case !s.offBeat:
		t = roundUp(t, v.period)
		return span{from: t, to: t}
	}
	// The tick before it is at least a grain too early, and the host then sleeps for no more than its period.
	t = roundUp(t, v.grid.grain)
	return span{from: t, to: t - v.grid.grain + v.period, dense: true}
}

// ticksLater returns when the ticks from one count to another can come, after the one in which a stage starts.
func (v *view) ticksLater(fewest, most int, s setting) times {
	periods := func(count int) time.Duration {
		if time.Duration(count) > time.Duration(engine.MaxTime)/v.period {
			return Forever
		}
		return time.Duration(count) * v.period
	}
	switch {
	case most == 0:
		return instantly
	case v.certain && periods(most) == Forever:
		return nil
	case !s.irregular():
		return times{{from: min(periods(fewest), time.Duration(engine.MaxTime)), to: periods(most)}}
	case !v.certain:
		return times{{to: periods(most), dense: s.offBeat}}
	case fewest == 0:
		return instantly
	}
	return nil
}

// hanging returns those of some stages that hang.
func (v *view) hanging(stages ...engine.Stage) (found []engine.Stage) {
	for _, id := range stages {
		if v.ends[id].hangs {
			found = append(found, id)
		}
	}
	return found
}
