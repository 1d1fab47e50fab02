package timing

import (
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// WorstCase is a run in which a node takes its longest, or else the longest that is known.
type WorstCase struct {
	// Times is the answer that it belongs to.
	Times *Times
	Node  engine.NodeID
	Bound bounds.Bound
	// Lines follow the opening, and end where the node's run does. There are none if no run is known in which it starts.
	Lines []scenario.Line
	// Outcome is how its run ends, or RUNNING if that can go on for ever. It starts at a time, and takes another.
	Outcome engine.Outcome
	Starts  engine.Time
	Takes   time.Duration
	// Attains is set if the run attains the bound.
	Attains bool
}

const (
	// lingering is for how long a worst case goes on with a node that never ends, unless that takes more than lingeringTicks.
	lingering      = time.Minute
	lingeringTicks = 10_000
	// These bound the run of one worst case, to some seconds if its plan is sure to work, and otherwise to about one.
	sureWitnessWork  = 100_000_000
	otherWitnessWork = 10_000_000
)

// WorstCase returns that of a node. The opening must be the one that was measured, or another like it.
func (t *Times) WorstCase(meter *task.Meter, opening *replay.Run, node engine.NodeID) *WorstCase {
	worst := &WorstCase{Times: t, Node: node, Bound: t.nodes[node]}
	if worst.Bound.Fate == bounds.NeverStarts {
		return worst
	}
	p := newPlayer(opening, make([]sighting, len(t.seen)))
	plan := planned{composed: t.informed, target: node, aim: bounds.Slowest, seen: t.seen}
	work := otherWitnessWork
	isSure := t.informed.Of(node).Attained
	if isSure {
		work = sureWitnessWork
	}
	if isSure && t.HangsRoot(node) {
		plan.patience = 10 * lingering
	}
	p.follow(plan, newBudget(meter, work))
	own := &p.seen[node]
	if isSure && worst.Bound.Latest == Forever && p.runs[node].isOpen { // It takes no loop to show that it goes on.
		own.endless = own.endless.or(plan.example(p.Machine().Ticks()))
	}
	if run, outcome := worst.choose(own, &t.seen[node]); run != nil && !meter.Cancelled() {
		worst.write(p, opening, run, outcome)
	}
	return worst
}

// choose returns the example that comes nearest to the bound, and how the node's run ends in it. That is Unticked for any result.
func (w *WorstCase) choose(own, other *sighting) (example, engine.Outcome) {
	endless, halted, skipped := own.endless.or(other.endless), own.halted.or(other.halted), own.skipped.or(other.skipped)
	slower := own
	if own.slowest == nil || other.slowest != nil && other.longest > own.longest {
		slower = other
	}
	w.Attains = w.Bound.Latest == Forever
	switch {
	case w.Attains && endless != nil:
		return endless, engine.Did(engine.Running)
	case halted != nil && (w.Bound.Hangs || w.Bound.Fate != bounds.MayFinish):
		return halted, engine.Halted
	case skipped != nil && w.Bound.Fate != bounds.MayFinish:
		return skipped, engine.Did(engine.Skipped)
	}
	w.Attains = slower.slowest != nil && slower.longest == w.Bound.Latest
	return slower.slowest, engine.Unticked
}

// or returns another example in place of none.
func (e example) or(other example) example {
	if e == nil {
		return other
	}
	return e
}

// timed is a steering that also keeps the longest run of the worst case's node that ends as is wanted.
type timed struct {
	steering
	player *player
	worst  *WorstCase
	wanted engine.Outcome
}

func (t timed) ended(node engine.NodeID, outcome engine.Outcome, now engine.Time) {
	t.steering.ended(node, outcome, now)
	w, since := t.worst, t.player.runs[node].since
	isWanted := outcome == t.wanted || t.wanted == engine.Unticked && engine.Finishes.Has(outcome)
	if node == w.Node && isWanted && now.Sub(since) >= w.Takes {
		w.Outcome, w.Starts, w.Takes = outcome, since, now.Sub(since)
	}
}

// write plays an example again, and writes down its choices.
func (w *WorstCase) write(p *player, opening *replay.Run, run example, outcome engine.Outcome) {
	steering, ticks := run()
	p.begin(timed{steering: steering, player: p, worst: w, wanted: outcome}, func() example { return run })
	p.Error = nil
	p.Record()
	for goesOn := true; goesOn && p.Machine().Ticks() < ticks; {
		_, goesOn = p.step()
	}
	w.Lines = w.linesOf(p, opening, outcome)
	if outcome == engine.Did(engine.Running) && p.Error == nil {
		w.linger(p, opening)
	}
}

// linger lets a run that has come to a loop go round for a while, so that nobody takes it for one that is only slow.
func (w *WorstCase) linger(p *player, opening *replay.Run) {
	run := p.runs[w.Node]
	end := run.since.Add(w.Takes.Truncate(lingering) + lingering)
	lastTick := p.Machine().Ticks() + lingeringTicks
	for goesOn := true; goesOn && p.Machine().Ticks() < lastTick && p.Machine().Now() < end; {
		_, goesOn = p.step()
	}
	if p.runs[w.Node] == run && p.Error == nil { // A steering need not keep to its loop.
		w.Lines = w.linesOf(p, opening, engine.Did(engine.Running))
	}
}

// linesOf returns the run up to where the player stands, with a check of the node's outcome if the latest tick shows that.
func (w *WorstCase) linesOf(p *player, opening *replay.Run, outcome engine.Outcome) []scenario.Line {
	if outcome == engine.Did(engine.Running) {
		w.Outcome = outcome
		w.Starts = p.runs[w.Node].since
		w.Takes = p.Machine().Now().Sub(w.Starts)
	}
	lines, finder := linesSoFar(opening, p), opening.History().Finder()
	switch {
	case p.Error != nil:
		return append(lines, scenario.Line{Command: scenario.ExpectError{}, Node: scenario.Word{Text: finder.Name(p.Error.Node.ID)}})
	case p.Machine().Outcome(w.Node) == w.Outcome:
		return append(lines, scenario.Line{Command: scenario.Expect{Outcome: w.Outcome}, Node: scenario.Word{Text: finder.Name(w.Node)}})
	}
	return lines
}

// linesSoFar returns the script up to where a player stands. Its play has a duration, since one without stops at a limit on ticks.
func linesSoFar(opening *replay.Run, p *player) []scenario.Line {
	script := world.NewScript(opening, p.Recorder.WithoutCutOffRepeats(opening.Machine()))
	if p.Host().Active() || p.Error != nil {
		return script.PlayTo(p.Player)
	}
	return script.PlayUntil(p.Machine().Now(), scenario.AllTicks)
}
