package replay

import (
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/match"
	"bttui/engine/scenario"
)

// Append adds an input to the journal, at whose end the run must stand. More of the same lengthens the last input
// instead, so that a long run has a short journal.
func (r *Run) Append(in Input) {
	r.appended = true
	if is[scenario.Play](&in) {
		in.Resumes = r.state.host.Active()
	}
	last := lastInput(r)
	if last != nil && !r.ticker.open && r.state.raised == nil && r.history.HadEffect(r.state.previous.index) && !last.limited {
		if joined := join(r, last.Command, in.Command); joined != nil {
			last.become(joined)
			r.state.current = r.state.previous
			r.state.previous = unknownInput
			return
		}
	}
	r.history.journal = append(r.history.journal, in)
}

// lastInput returns the journal's last input if the run has just played it and knows how it began, or else nil.
func lastInput(r *Run) *Input {
	last := len(r.history.journal) - 1
	if last < 0 || r.state.previous.index != last {
		return nil
	}
	return &r.history.journal[last]
}

// join returns one command that does what the last and the next do, or nil.
func join(r *Run, last, next scenario.Command) scenario.Command {
	if ticks, joins := sumOfTicks(last, next); joins {
		return ticks
	}
	first, _ := last.(scenario.Play)
	second, _ := next.(scenario.Play)
	if first.End != scenario.AtTime || second.End != scenario.AtTime || !r.state.host.Active() {
		return nil
	}
	began := r.state.previous.time
	second.For = began.Add(first.For).Add(second.For).Sub(began)
	return second
}

// UntimeLastPlay turns a timed play that has just ended with the root's result into one with no duration. Someone
// who watched it in real time meant "until it finishes", so that is what a reload should play.
func (r *Run) UntimeLastPlay() {
	last := lastInput(r)
	if last == nil || !is[scenario.Play](last) {
		return
	}
	host := r.state.host
	rootFinished := !host.Active() && host.Result != engine.Running && r.state.raised == nil && r.state.lastTick.Time == r.machine.Now()
	if rootFinished && r.TicksDone()-r.state.previous.ticks < r.history.options.MaxTicks {
		last.become(scenario.Play{})
	}
}

// TicksNext reports whether the journal's next unit is a tick, or part of one. The run must be in the past.
func (r *Run) TicksNext() bool {
	if r.ticker.open {
		return true
	}
	switch command := r.history.journal[r.state.current.index].Command.(type) {
	case scenario.Tick, scenario.Until:
		return true
	case scenario.Play:
		return r.state.host.phase != sleeping && (command.End != scenario.AtTime || command.Ticks == scenario.AllTicks)
	}
	return false
}

// Split returns copies of the journal before and after the run's moment. Playing the first leads to that moment.
// The rest of an input that was appended, and has never been played, is no part of the future.
func (r *Run) Split() (past, future []Input) { return r.splitFrom(0) }

// splitFrom is Split without the first few inputs of the past.
func (r *Run) splitFrom(first int) (past, future []Input) {
	done, rest := divide(r)
	journal := r.history.journal
	index := r.state.current.index
	past = slices.Concat(journal[first:index], done)
	if r.appended {
		return past, nil
	}
	return past, slices.Concat(rest, journal[min(index+1, len(journal)):])
}

// Truncate makes the run's moment the end of the journal, and returns the rest of the input that was under way.
func (r *Run) Truncate() (rest []Input) {
	done, rest := divide(r)
	h := r.history
	index := r.state.current.index
	h.journal = append(h.journal[:index], done...)
	maps.DeleteFunc(h.ineffective, func(i int, _ bool) bool { return i >= index })
	for _, scheduled := range r.state.agenda {
		delete(h.ineffective, scheduled.journalIndex)
	}
	h.keeping.unchanged = min(h.keeping.unchanged, max(index-1, 0))
	if index < h.opening.inputs() {
		h.opening = openingMark{}
	}
	h.survivors.forgetFrom(index)
	h.truncations++
	h.snapshots.isWantedSoon = true
	h.snapshots.dropFrom(r.TicksDone())
	h.end = r.Moment()
	h.endWork = r.state.work

	switch {
	case len(done) == 1:
		r.state.previous = r.state.current
	case len(done) > 1:
		r.state.previous = unknownInput
	}
	r.state.current = r.startOf(len(h.journal))
	if r.ticker.open {
		r.state.anchoredAt = r.ticker.at.Point
	}
	r.appended = false
	return rest
}

// divide cuts the input under way at the run's moment. Playing done and then rest does what playing that input
// does, and after done the run stands where it stands now.
func divide(r *Run) (done, rest []Input) {
	if r.InPast() {
		done, rest = divideInput(r, r.history.journal[r.state.current.index])
	}
	if at := r.ticker.at; r.ticker.open && at.Point != r.state.anchoredAt {
		until := InputOf(scenario.Until{Point: at.Kind, Visit: at.Visit, Statement: at.Statement})
		until.Nodes = []match.Ref{{Tree: r.Tree(), ID: at.Node}}
		done = append(done, until)
	}
	return done, rest
}

// divideInput leaves an open tick to the rest.
func divideInput(r *Run, in Input) (done, rest []Input) {
	ticks := int(r.ticksInInput())
	elapsed := r.machine.Now().Sub(r.state.current.time)
	var passedTime scenario.Command
	remainder := in
	switch command := in.Command.(type) {
	case scenario.Tick:
		remainder.become(scenario.Tick{Count: command.Count - ticks})
	case scenario.Play:
		if ticks > 0 || elapsed > 0 {
			passedTime = playedSoFar(r)
			ticks = 0 // The play makes them.
			command.For = max(command.For-elapsed, 0)
			remainder.become(command)
			remainder.Resumes = true
		}
	case scenario.AdvanceNext:
		if elapsed > 0 {
			passedTime = scenario.Advance{By: elapsed}
		}
	case scenario.Advance:
		if elapsed > 0 {
			passedTime = scenario.Advance{By: elapsed}
			remainder.become(scenario.Advance{By: command.By - elapsed})
		}
	}
	if ticks > 0 {
		done = append(done, Input{Line: scenario.Line{Command: scenario.Tick{Count: ticks}}, Origin: in.Origin})
	}
	if passedTime != nil {
		done = append(done, Input{Line: scenario.Line{Command: passedTime}, Origin: in.Origin, Resumes: in.Resumes})
	}
	return done, []Input{remainder}
}
