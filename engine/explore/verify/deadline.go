package verify

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/outlook"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// proveByTiming settles an `eventually root finished within …` by the bounds on time, which compose up the tree. A search
// would have to count every tick of the deadline.
func (v *verifier) proveByTiming(f *Finding) bool {
	promise := f.rule.Promise
	if promise == nil || promise.Trigger != nil || !promise.Deadline.Set {
		return false
	}
	awaitsEnd := promise.Response.Happening == scenario.Finished && slices.Contains(promise.Response.Nodes, engine.Root)
	// The bounds leave out the runs in which the root is halted or skipped, and those that end in an error.
	mayBeCutShort := v.report.MayRaise || replay.NewProbe(v.run).Scheduled() > 0 || outlook.Possible(v.run.Tree()).Can(engine.Root, engine.Skipped)
	if !awaitsEnd || mayBeCutShort || len(v.prover.Premises.Guesses) > 0 || v.run.Machine().ForcedResult(engine.Root) != engine.Idle {
		return false
	}
	bound := bounds.Of(v.run).Of(engine.Root)
	if bound.Fate != bounds.MayFinish || bound.Hangs || bound.Latest > promise.Deadline.Within {
		return false
	}
	f.Verdict = Proved
	f.WasTested = true
	f.Latest = &bound.Latest
	return true
}
