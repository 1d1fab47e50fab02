// Package reach answers the question "how could the tree get there?" from a moment of a run. It sets up the search of
// package explore, and turns what that finds into the lines of a scenario, or into what the search had to assume.
package reach

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/explore"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/task"
)

// Plan is the answer to a `reach`.
type Plan struct {
	explore.Result
	Goal explore.Goal
	// Lines get to the goal from the moment of the search, and end in an expectation. There are none unless a way
	// was found.
	Lines []scenario.Line
	// Guesses are the types of the controls and decorators that bttui only guesses at.
	Guesses []string
	// Doubts are the quirks that the search met, and in which the robot may differ from what bttui has guessed.
	Doubts []replay.QuirkMet
	// UnwrittenOutput may show why the goal seems unreachable. It is nil if there is no such port.
	UnwrittenOutput *Output

	revision replay.Revision
	moment   replay.Moment
}

// Output is a port of a stand-in, whose key the tree reads and the search never wrote.
type Output struct {
	Leaf engine.NodeID
	// Selector names the leaf in a mock.
	Selector  string
	Port, Key string
}

// Class implements replay.Message.
func (*Plan) Class() replay.Class { return replay.ClassSearch }

// StartsAt reports whether a run is still as it was when the search began.
func (p *Plan) StartsAt(run *replay.Run) bool {
	return p.revision == run.History().Revision() && p.moment == run.Moment()
}

// RestartsTree reports whether the root finishes on the way, so that the plan takes a host that starts it again.
func (p *Plan) RestartsTree() bool {
	return slices.ContainsFunc(p.Moves, func(move explore.Move) bool { return move.Again && move.Ticks })
}

// Search looks for the fewest ticks in which a node does what a command asks. The run must be between two ticks, and
// stays where it is.
func Search(meter *task.Meter, run *replay.Run, finder *selector.Finder, node engine.NodeID, command scenario.Reach, bounds explore.Bounds) *Plan {
	goal := explore.Goal{Node: node, Outcome: command.Outcome}
	if ids := finder.Subjects(command.While.Text); len(ids) == 1 {
		goal.While = ids[0]
	}
	plan := &Plan{Goal: goal, Guesses: guesses(run), revision: run.History().Revision(), moment: run.Moment()}
	probe := replay.NewProbe(run)
	plan.Result = search(meter, probe, goal, bounds)
	plan.Doubts = doubts(probe.Machine())
	switch plan.End {
	case explore.Found:
		plan.Lines = linesOf(finder, goal, plan.Way)
	case explore.Exhausted:
		plan.UnwrittenOutput = unwrittenOutput(run, finder)
	default:
	}
	return plan
}

func search(meter *task.Meter, probe *replay.Probe, goal explore.Goal, bounds explore.Bounds) explore.Result {
	s := explore.New(probe, goal, bounds)
	complete(meter, probe.Machine(), s, func() bool { return true })
	return s.Result
}

// complete steps a search until it ends, or until the meter or goOn cancels it.
func complete(meter *task.Meter, machine *engine.Machine, s *explore.Search, goOn func() bool) {
	meter.Report(func() task.Progress {
		return task.Progress{Stage: task.Searching, Tick: uint32(s.Ticks), States: s.States}
	})
	// Each step also restores and hashes a whole state.
	stepCost := uint64(machine.Tree().Len())
	for {
		visited := machine.Steps()
		if !s.Step() {
			return
		}
		if !goOn() || !meter.Spend(machine.Steps()-visited+stepCost) {
			s.Cancel()
			return
		}
	}
}

func guesses(run *replay.Run) (types []string) {
	const most = 100
	for _, id := range run.History().Uncertain() {
		spec := run.Tree().Spec(id)
		if spec.Kind.Origin == engine.Guess && len(types) < most && !slices.Contains(types, spec.Type) {
			types = append(types, spec.Type)
		}
	}
	return types
}

func unwrittenOutput(run *replay.Run, finder *selector.Finder) *Output {
	read := readSlots(run.Tree())
	for _, id := range run.History().Uncertain() {
		spec := run.Tree().Spec(id)
		if !inspect.IsStandIn(run.Machine(), id) || spec.Kind.Finish != nil {
			continue
		}
		for _, binding := range spec.Ports {
			if binding.Key != "" && binding.Port.Direction != engine.In && read[binding.Ref.Slot] {
				return &Output{Leaf: id, Selector: finder.NameForMock(id), Port: binding.Port.Name, Key: binding.Key}
			}
		}
	}
	return nil
}

// readSlots returns the entries that code which bttui runs may read.
func readSlots(tree *engine.Tree) map[blackboard.Slot]bool {
	read := map[blackboard.Slot]bool{}
	for spec := range tree.All() {
		for code := range spec.AllScripts {
			for _, slot := range code.Slots {
				read[slot] = true
			}
		}
		if spec.Kind.Origin >= engine.StandIn || spec.Kind.Category == engine.SubTree {
			continue
		}
		for _, binding := range spec.Ports {
			if binding.Key != "" {
				read[binding.Ref.Slot] = true
			}
		}
	}
	return read
}

func doubts(machine *engine.Machine) (met []replay.QuirkMet) {
	tree := machine.Tree()
	for quirk := range dialect.Quirks() {
		if rivals := tree.Dialect.Rivals(quirk, tree.Guessed); rivals.Any() && machine.HasEverMet(quirk) {
			met = append(met, replay.QuirkMet{Quirk: quirk, Rivals: rivals})
		}
	}
	return met
}
