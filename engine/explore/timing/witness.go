package timing

import (
	"slices"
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

// lingering is for how long a worst case goes on with a node that never ends.
const lingering = time.Minute

// witnessWork bounds the run of one worst case, to some ten seconds.
const witnessWork = 100_000_000

// WorstCase returns that of a node. The opening must be the one that was measured, or another like it.
func (t *Times) WorstCase(meter *task.Meter, opening *replay.Run, node engine.NodeID) *WorstCase {
	worst := &WorstCase{Times: t, Node: node, Bound: t.nodes[node]}
	if worst.Bound.Fate == bounds.NeverStarts {
		return worst
	}
	p := newPlayer(opening, make([]sighting, len(t.seen)))
	work := planWork(t.Tree)
	if t.composed.Of(node).Attained {
		work = witnessWork
	}
	plan := planned{composed: t.composed, target: node, aim: bounds.Slowest}
	p.follow(plan, newBudget(meter, work))
	run, outcome := worst.choose(&p.seen[node], &t.seen[node])
	if run == nil && p.runs[node].isOpen && p.Error == nil { // The budget ran out first.
		run = plan.example(p.Machine().Ticks())
		outcome = engine.Did(engine.Running)
		worst.Attains = t.composed.Of(node).Attained && worst.Bound.Hangs
	}
	if run != nil && !meter.Cancelled() {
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
	if outcome == engine.Did(engine.Running) {
		w.linger(p, opening)
	} else {
		w.Lines = linesSoFar(opening, p)
	}
	name := scenario.Word{Text: opening.History().Finder().Name(w.Node)}
	switch {
	case p.Error != nil:
		w.Lines = append(w.Lines, scenario.Line{Command: scenario.ExpectError{}, Node: scenario.Word{Text: opening.History().Finder().Name(p.Error.Node.ID)}})
	case w.Outcome == engine.Did(engine.Running) || p.Machine().Outcome(w.Node) == w.Outcome:
		w.Lines = append(w.Lines, scenario.Line{Command: scenario.Expect{Outcome: w.Outcome}, Node: name})
	}
}

// linger writes a run that has come to a loop. The last play of each mock repeats, which mostly keeps the loop going. Where
// it does not, the loop's own choices are written out.
func (w *WorstCase) linger(p *player, opening *replay.Run) {
	run := p.runs[w.Node]
	now := p.Machine().Now()
	end := run.since.Add(now.Sub(run.since).Truncate(lingering) + lingering)
	if ticks := time.Duration(p.Machine().Ticks()); ticks > replay.MaxBurst && time.Duration(now)/ticks < p.Host().Period/10 {
		end = now.Add(p.Host().Period) // The host spins, and makes a thousand ticks in each period.
	}
	w.Outcome, w.Starts, w.Takes = engine.Did(engine.Running), run.since, end.Sub(run.since)
	w.Lines = scriptOf(opening, p).PlayUntil(end, scenario.AllTicks)
	if staysRunning(opening, w.Lines, w.Node, p.Machine().Ticks()) {
		return
	}
	w.Lines = linesSoFar(opening, p)
	w.Takes = p.Machine().Now().Sub(run.since)
	const mostTicks = 2_000
	for left, goesOn := mostTicks, true; goesOn && left > 0 && p.Machine().Now() < end; left-- {
		_, goesOn = p.step()
	}
	if p.runs[w.Node] == run && p.Error == nil {
		w.Lines = linesSoFar(opening, p)
		w.Takes = p.Machine().Now().Sub(run.since)
	}
	p.Error = nil
}

// staysRunning plays some lines in an ordinary run, and reports whether a node's run does not end after a tick.
func staysRunning(opening *replay.Run, lines []scenario.Line, node engine.NodeID, afterTick uint32) bool {
	run, err := opening.WithLines(lines)
	if err != nil {
		return false
	}
	defer run.Close()
	stays := true
	run.Listen(replay.Listener{Hear: func(entry *replay.LogEntry) {
		ends := entry.Kind == engine.WasHalted || entry.Kind == engine.Returned && entry.Status != engine.Running
		stays = stays && !(entry.Message == nil && entry.Node == node && entry.Tick > afterTick && ends)
	}})
	run.Play(task.Unlimited(), replay.To(replay.Never))
	return stays && run.Raised() == nil && run.Machine().Status(node) == engine.Running
}

// linesSoFar returns the script up to where a player stands. Its play has a duration, since one without stops at a limit on ticks.
func linesSoFar(opening *replay.Run, p *player) []scenario.Line {
	script := scriptOf(opening, p)
	if p.Host().Active() || p.Error != nil {
		return script.PlayTo(p.Player)
	}
	return script.PlayUntil(p.Machine().Now(), scenario.AllTicks)
}

// scriptOf returns the choices that a player has recorded. A leaf that ended at the first tick after the end of its range
// gets that end as its time, which comes to the same and is what the user wrote.
func scriptOf(opening *replay.Run, p *player) *world.Script {
	recorded := world.Recorder{Changes: p.Recorder.Changes}
	for _, part := range p.Recorder.Parts {
		part.Attempts = slices.Clone(part.Attempts)
		if mock := opening.Machine().Mock(part.Node); mock != nil && mock.Rank != engine.Usual && part.Since == nil {
			for i := range part.Attempts {
				keepInRange(&part.Attempts[i], mock)
			}
		}
		recorded.Parts = append(recorded.Parts, part)
	}
	return world.NewScript(opening, &recorded)
}

func keepInRange(attempt *world.Attempt, mock *engine.Mock) {
	for _, play := range mock.Plays {
		longest := play.Longest()
		end := attempt.From.Add(longest.Time)
		if longest.Factor == nil && attempt.Play.Ticks > 0 && attempt.LastRunning < end && end < attempt.Until {
			attempt.Until = end
		}
	}
}
