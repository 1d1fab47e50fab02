package nodes

import "bttui/engine"

// Outlook is what each node of a tree could do, judged from its shape alone.
type Outlook struct {
	tree    *engine.Tree
	returns []engine.Outcomes
	reached []bool // by its parent, if that is ticked
}

var (
	succeeds = engine.OutcomesOf(success)
	fails    = engine.OutcomesOf(failure)
	runs     = engine.OutcomesOf(running)
	skips    = engine.OutcomesOf(skipped)
	finishes = succeeds | fails
)

// Possible returns all that the nodes might do: one whose code is not known may do anything.
func Possible(tree *engine.Tree) *Outlook {
	return newOutlook(tree, func(spec *engine.Spec) engine.Outcomes {
		switch {
		case !spec.Kind.MayRun():
			return finishes
		case spec.Kind.Category == engine.Action:
			return finishes | runs
		default:
			return finishes | runs | skips
		}
	})
}

// Evident is like Possible, but a node runs only if bttui knows that it takes time.
func Evident(tree *engine.Tree) *Outlook {
	return newOutlook(tree, func(spec *engine.Spec) engine.Outcomes {
		if usual := spec.Kind.Usual; usual != nil && usual(spec).Plays[0].After > 0 {
			return finishes | runs
		}
		return finishes
	})
}

// Can reports whether a node could return a status.
func (o *Outlook) Can(id engine.NodeID, status engine.Status) bool {
	return o.returns[id].Has(engine.Did(status))
}

// PassedOver reports whether a node's parent can never tick it.
func (o *Outlook) PassedOver(id engine.NodeID) bool { return !o.reached[id] }

func newOutlook(tree *engine.Tree, unknown func(*engine.Spec) engine.Outcomes) *Outlook {
	o := &Outlook{tree, make([]engine.Outcomes, tree.Len()+1), make([]bool, tree.Len()+1)}
	for id := engine.NodeID(tree.Len()); id >= engine.Root; id-- {
		spec := tree.Spec(id)
		var below engine.Outcomes
		for child := range tree.Children(id) {
			below |= o.returns[child.ID]
		}
		switch o.reached[id] = true; {
		case spec.Fault != "":
			o.returns[id] = finishes | runs
		case spec.Kind.Origin >= engine.Custom && (spec.Kind.Origin != engine.Model || spec.IsLeaf()):
			o.returns[id] = unknown(spec) | below&(runs|skips)
		case spec.IsLeaf():
			o.returns[id] = leafOutcomes(spec)
		case spec.Kind.Category == engine.Control:
			o.returns[id] = o.controlOutcomes(spec, below)
		default:
			o.returns[id] = decoratorOutcomes(spec, below)
		}
		for condition, adds := range [...]engine.Outcomes{engine.FailureIf: fails, engine.SuccessIf: succeeds, engine.SkipIf: skips, engine.While: skips} {
			if spec.ScriptAttributes != nil && spec.ScriptAttributes[condition] != nil {
				o.returns[id] |= adds
			}
		}
	}
	return o
}

// Constant returns the whole number that the file gives a port, if it is not a key.
func Constant(spec *engine.Spec, port string) (int64, bool) {
	binding := spec.Binding(port)
	if binding == nil || !binding.Literal.Type().IsInteger() {
		return 0, false
	}
	return binding.Literal.Int(), true
}

func leafOutcomes(spec *engine.Spec) engine.Outcomes {
	switch spec.Kind.Name {
	case "AlwaysSuccess", "Script", "UnsetBlackboard":
		return succeeds
	case "AlwaysFailure":
		return fails
	case "Sleep":
		if msec, fixed := Constant(spec, "msec"); fixed && msec == 0 {
			return succeeds
		}
		return succeeds | runs
	case "SetBlackboard":
		if spec.Binding("value").Key == "" {
			return succeeds
		}
	}
	return finishes
}

// when returns a set if another has any of some outcomes.
func when(set, wanted, then engine.Outcomes) engine.Outcomes {
	if set&wanted != 0 {
		return then
	}
	return 0
}

func decoratorOutcomes(spec *engine.Spec, child engine.Outcomes) engine.Outcomes {
	chosen := func(port string) engine.Outcomes {
		if status, fixed := Constant(spec, port); fixed {
			return engine.OutcomesOf(engine.Status(status))
		}
		return finishes | runs | skips
	}
	unfinished := child &^ finishes
	switch spec.Kind.Name {
	case "SubTree", "GoalUpdater":
		return child
	case "Inverter":
		return unfinished | when(child, succeeds, fails) | when(child, fails, succeeds)
	case "ForceSuccess":
		return unfinished | when(child, finishes, succeeds)
	case "ForceFailure":
		return unfinished | when(child, finishes, fails)
	case "KeepRunningUntilFailure":
		return child&fails | when(child, ^fails, runs)
	case "RetryUntilSuccessful":
		return rerunOutcomes(spec, child, fails)
	case "Repeat":
		return rerunOutcomes(spec, child, succeeds)
	case "Timeout":
		return child | when(child, runs, fails)
	case "Cooldown", "CooldownDecorator", "SingleTrigger":
		return child | fails
	case "RunOnce", "SkipUnlessUpdated":
		return child | skips
	case "Precondition":
		return child | chosen("else")
	case "PathLongerOnApproach":
		return child | succeeds
	case "Delay", "WaitValueUpdate", "RateController", "DistanceController", "SpeedController", "GoalUpdatedController":
		return child | runs
	case "LoopInt", "LoopDouble", "LoopBool", "LoopString":
		return child&fails | runs | chosen("if_empty")
	}
	return child | finishes
}

func rerunOutcomes(spec *engine.Spec, child, again engine.Outcomes) engine.Outcomes {
	switch limit, fixed := Constant(spec, spec.Kind.Ports[0].Name); {
	case fixed && limit == -1:
		return child&^again | when(child, again, runs)
	case fixed && limit < 1:
		return again
	case fixed && limit == 1:
		return child
	case !fixed:
		child |= again
	}
	return child | when(child, again, runs)
}

func (o *Outlook) controlOutcomes(spec *engine.Spec, below engine.Outcomes) engine.Outcomes {
	first := o.returns[spec.ID+1]
	switch spec.Kind.Name {
	case "Sequence", "ReactiveSequence", "SequenceStar", "PipelineSequence":
		return o.inOrder(spec, succeeds)
	case "SequenceWithMemory", "AsyncSequence":
		return o.inOrder(spec, succeeds) | runs
	case "Fallback", "ReactiveFallback":
		return o.inOrder(spec, fails)
	case "AsyncFallback":
		return o.inOrder(spec, fails) | runs
	case "IfThenElse", "WhileDoElse":
		set, needs := first&runs, []engine.Outcomes{first, succeeds, fails}
		for child := range o.tree.Children(spec.ID) {
			if o.reached[child.ID] = first&needs[0] != 0; child.ID != spec.ID+1 && o.reached[child.ID] {
				set |= o.returns[child.ID]
			}
			needs = needs[1:]
		}
		if len(needs) > 0 { // it has no else branch
			set |= first & fails
		}
		return set
	case "RecoveryNode":
		recovery := o.tree.Spec(spec.ID+1).Last + 1
		retries, fixed := Constant(spec, "number_of_retries")
		if o.reached[recovery] = first&fails != 0 && (!fixed || retries != 0); o.reached[recovery] {
			return first | below&runs
		}
		return first
	case "Switch2", "Switch3", "Switch4", "Switch5", "Switch6":
		return below
	case "PauseResumeController":
		return finishes | runs
	}
	return below | finishes | when(below, skips, runs)
}

// inOrder is for a control that goes on to its next child after one result.
func (o *Outlook) inOrder(spec *engine.Spec, goesOn engine.Outcomes) (set engine.Outcomes) {
	passes, allSkip := true, skips
	for child := range o.tree.Children(spec.ID) {
		if o.reached[child.ID] = passes; passes {
			set |= o.returns[child.ID] &^ (goesOn | skips)
			passes, allSkip = o.returns[child.ID]&(goesOn|skips) != 0, allSkip&o.returns[child.ID]
		}
	}
	if passes {
		set |= goesOn | allSkip
	}
	return set
}
