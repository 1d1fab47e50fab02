package scene

import (
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/robot"
)

// OfFile describes a node as its file gives it, before any run.
func OfFile(tree *engine.Tree, id engine.NodeID) Node {
	spec := tree.Spec(id)
	return Node{
		ID:          id,
		Label:       spec.Label(),
		Type:        spec.Type,
		Category:    spec.Kind.Category,
		Symbol:      SymbolOf(spec.Kind),
		HasNamesake: tree.HasNamesake(id),
		Attributes:  Attributes(spec),
		Fault:       spec.Fault,
		Badge:       ownBadge(spec),
	}
}

func ownBadge(spec *engine.Spec) Badge {
	switch {
	case spec.Fault != "":
		return Broken
	case spec.Kind.Origin == engine.StandIn:
		return StandIn
	case spec.Kind.Origin == engine.Guess:
		return Guess
	case spec.Kind.Origin == engine.Model:
		return Model
	}
	return NoBadge
}

// Attributes returns the ports and the scripts that the file gives a node, as name=value.
func Attributes(spec *engine.Spec) string {
	var parts []string
	for _, binding := range spec.Ports {
		if binding.Given {
			parts = append(parts, binding.Port.Name+"="+quoteIfSpaced(binding.Text))
		}
	}
	if spec.ScriptAttributes != nil {
		for attribute, code := range spec.ScriptAttributes {
			if code != nil {
				parts = append(parts, engine.ScriptAttributeNames[attribute]+"="+quoteIfSpaced(code.Text))
			}
		}
	}
	return strings.Join(parts, " ")
}

func quoteIfSpaced(text string) string {
	if words := strings.Fields(text); len(words) != 1 {
		return `"` + strings.Join(words, " ") + `"`
	}
	return text
}

// RecentTicks is the most that Node.Recent holds. A timer's halt takes one more place in the machine's memory.
const RecentTicks = engine.HistoryLength - 1

// OfRun describes a node at the moment of a simulated run.
func OfRun(run *replay.Run, id engine.NodeID) Node {
	machine := run.Machine()
	node := OfFile(run.Tree(), id)
	node.State, node.Outcome = stateIn(run, id)
	node.Running = machine.Status(id) == engine.Running
	node.Progress = progressOf(machine.Describe(id), machine.Now())
	node.Forced = machine.ForcedResult(id)
	switch mock := machine.Mock(id); {
	case node.Forced != engine.Idle:
		node.Badge = Forced
	case mock != nil && mock.Asks():
		node.Badge = Asks
	case mock != nil && mock.Rank != engine.Usual:
		node.Badge = Mocked
	}
	ticks := machine.Ticks()
	node.Recent = make([]engine.Outcome, min(ticks, RecentTicks))
	for i := range node.Recent {
		node.Recent[i] = machine.Landmark(id, ticks-uint32(len(node.Recent)-1-i))
	}
	return node
}

func stateIn(run *replay.Run, id engine.NodeID) (State, engine.Outcome) {
	machine := run.Machine()
	at, _ := run.Paused()
	isBeingHalted := at.Node == id && at.Kind == engine.WasHalted
	switch {
	case run.Raised() != nil && run.Raised().Node.ID == id:
		return Raised, engine.Unticked
	case run.Question() == id:
		return Asking, engine.Unticked
	case run.IsEntered(id) && !isBeingHalted:
		return InTick, engine.Unticked
	case machine.Outcome(id) != engine.Unticked:
		return Fresh, machine.Outcome(id)
	case machine.Status(id) == engine.Running:
		return StillRunning, engine.Unticked
	}
	last := machine.LastActive(id)
	if outcome := machine.OutcomeIn(id, last); outcome != engine.Unticked && last >= run.LastTick().RootStarted {
		return Earlier, outcome
	}
	return Unreached, engine.Unticked
}

func progressOf(insight engine.Insight, now engine.Time) Progress {
	progress := Progress{Counter: insight.Counter, Summary: insight.Summary}
	if insight.From < insight.Until && insight.Until <= engine.MaxTime {
		progress.Span = insight.Until.Sub(insight.From)
		progress.Passed = min(now.Sub(insight.From), progress.Span)
	}
	return progress
}

// OfRecording describes a node at a moment of what a robot did.
func OfRecording(at *robot.Cursor, id engine.NodeID) Node {
	state := &at.Nodes[id]
	node := OfFile(at.Recording.Tree.Tree, id)
	// The robot has the code that bttui lacks.
	node.Badge = NoBadge
	node.Outcome = state.Last
	node.Running = state.Status == engine.Running
	node.Counts = state.Counts[:]
	since := at.Now.Sub(state.Since)
	switch {
	case state.Last == engine.Unticked:
	case state.Status != engine.Idle || since < time.Millisecond:
		node.State = Fresh
	default:
		node.State = Earlier
	}
	if node.Running {
		node.Progress = Progress{RunningFor: since, Timed: true}
	}
	return node
}

// Wrapped returns the first node below a decorator that is no decorator, or nil. A folded decorator is known by it.
func Wrapped(tree *engine.Tree, spec *engine.Spec) *engine.Spec {
	below := spec
	for below.Kind.Category == engine.Decorator && below.Last > below.ID {
		below = tree.Spec(below.ID + 1)
	}
	if below == spec {
		return nil
	}
	return below
}
