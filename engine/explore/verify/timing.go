package verify

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/explore/world"
	"bttui/engine/monitor"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// A rule that awaits the end of a node can be settled by the bounds on time, which compose up the tree. A search would
// have to count every tick of the wait.

// TimeBound says that no run of a node takes longer than some time.
type TimeBound struct {
	Node   engine.NodeID
	Latest time.Duration
}

// awaitedNode returns the node within whose run a promise falls due, and whose result then keeps it. That is 0 if there is none.
func (v *verifier) awaitedNode(promise *monitor.Promise) engine.NodeID {
	if promise == nil || promise.Response.Happening != scenario.Finished {
		return 0
	}
	trigger, awaited := promise.Trigger, promise.Response.Nodes
	awaitsRoot := slices.Contains(awaited, engine.Root)
	switch {
	case trigger == nil && awaitsRoot:
		return engine.Root
	case trigger == nil || v.run.Host().Loops:
		return 0
	case awaitsRoot && !slices.Contains(trigger.Nodes, engine.Root):
		return engine.Root
	case trigger.Happening == scenario.Started && len(trigger.Nodes) == 1 && slices.Contains(awaited, trigger.Nodes[0]):
		return trigger.Nodes[0]
	}
	return 0
}

// proveByTiming reports whether a node always finishes in time for a rule.
func (v *verifier) proveByTiming(f *Finding) bool {
	promise := f.rule.Promise
	node := v.awaitedNode(promise)
	if node == 0 || len(v.prover.Premises.Guesses) > 0 {
		return false
	}
	bound := v.timeBounds().Of(node)
	isLate := promise.Deadline.Set && bound.Latest > promise.Deadline.Within
	if v.timeBounds().IsTooLarge() || bound.Latest == bounds.Forever || isLate || !v.isNeverCutShort(node) {
		return false
	}
	// If the trigger might never come, a search has to tell whether the rule says anything.
	if promise.Trigger != nil && !v.isEverTested(f.rule) {
		return false
	}
	v.noteDoubtsOfRandomRuns(f.rule)
	f.Verdict = Proved
	f.WasTested = true
	f.Timed = &TimeBound{Node: node, Latest: bound.Latest}
	return true
}

// noteDoubtsOfRandomRuns looks for the quirks on which a proof rests. The bounds tick no node, and so meet none. The
// runs are the same for every such rule, so they are played once.
func (v *verifier) noteDoubtsOfRandomRuns(rule proof.Rule) {
	if v.hasRandomDoubts {
		return
	}
	v.hasRandomDoubts = true
	w := v.worldFor(rule, nil)
	explore.Wander(v.meter, hosted{proof.NewJudge(rule, w)}, w.Tree.Len(), explore.Glance)
	v.prover.Premises.NoteDoubts(w)
}

// isNeverCutShort rules out the runs of a node that the bounds leave out: those in which it is skipped or halted, and
// those that an error or the result of the root ends.
func (v *verifier) isNeverCutShort(node engine.NodeID) bool {
	if v.mayBeStopped() || v.isInterferedWith() || v.prover.MaySkip(node) {
		return false
	}
	if node == engine.Root {
		return true
	}
	never := func(subject engine.NodeID, outcome engine.Outcome, during engine.NodeID) bool {
		invariant := &monitor.Invariant{Invariant: scenario.Invariant{Never: true, Outcome: outcome}, Node: subject, During: during}
		attempt := v.prover.Prove(v.meter, proof.Rule{Invariant: invariant}, explore.Look)
		return attempt.Proved && attempt.Guess == 0 && !attempt.MetError
	}
	return never(node, engine.Halted, 0) &&
		never(engine.Root, engine.Did(engine.Success), node) &&
		never(engine.Root, engine.Did(engine.Failure), node) &&
		never(engine.Root, engine.Did(engine.Skipped), node)
}

// isInterferedWith reports whether the set-up has scheduled an input or forced a result.
func isInterferedWith(run *replay.Run) bool {
	for spec := range run.Tree().All() {
		if run.Machine().ForcedResult(spec.ID) != engine.Idle {
			return true
		}
	}
	return replay.NewProbe(run).Scheduled() > 0
}

// refuteByTiming tries a rule with a deadline on the run in which the node that it awaits, or else the root, takes its longest.
func (v *verifier) refuteByTiming(f *Finding) {
	promise := f.rule.Promise
	if promise == nil || !promise.Deadline.Set {
		return
	}
	worst := v.times().WorstCase(v.meter, v.run, max(v.awaitedNode(promise), engine.Root))
	lines := slices.DeleteFunc(worst.Lines, scenario.Line.IsCheck)
	firstMove := slices.IndexFunc(lines, func(line scenario.Line) bool { return line.Is(scenario.Moves) })
	if firstMove < 0 {
		return
	}
	lines = slices.Insert(lines, firstMove, lineFor(v.run, f))
	// The lines may stop before the run does, so it is no breach that a response is still owed at their end.
	missesDeadline := func(lines []scenario.Line) bool {
		failure, _ := firstFailure(v.run, lines)
		_, isOverdue := failure.Message.(replay.Overdue)
		return isOverdue
	}
	if missesDeadline(lines) {
		lines = world.Shrink([]*replay.Run{v.run}, lines, missesDeadline)
		failure, _ := firstFailure(v.run, lines)
		v.accept(f, &Counterexample{Lines: lines, Failure: failure})
	}
}
