package wording

import (
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/replay"
)

func because(clause, reason string) string {
	if reason == "" {
		return clause
	}
	return clause + ": " + reason
}

// Event tells of an event of the machine, other than a write.
func Event(tree *engine.Tree, event *engine.Event) string {
	who := tree.Called(event.Node)
	switch event.Kind {
	case engine.Entered:
		if event.Status == engine.Running {
			return who + " is about to be ticked again; it was left RUNNING"
		}
		return who + " is about to be ticked; it is " + event.Status.String()
	case engine.Returned:
		if event.Status == engine.Running && event.From != engine.Running && tree.Spec(event.Node).IsLeaf() {
			return because(who+" started", tree.Explain(event.Cause))
		}
		return returned(tree, event.Node, event.Status, event.Cause)
	case engine.WasHalted:
		return halted(tree, event.Node, event.Cause)
	case engine.Reached:
		statement := tree.Spec(event.Node).Kind.Algorithm.Statements[event.Statement-1]
		return who + " is about to do: " + strings.TrimSpace(statement)
	case engine.Asked:
		return who + " asks what it should return"
	case engine.WokeUp:
		return because(who+" wants a tick at once", tree.Explain(event.Cause))
	case engine.TimerSet:
		return fmt.Sprintf("%s counts %s, until %s", who, engine.Span(event.Due.Sub(event.Time)), event.Due)
	case engine.TimerFired:
		return who + " is due, and waits for a tick"
	default:
		return fmt.Sprintf("%s went from %s to %s", who, event.From, event.Status)
	}
}

func returned(tree *engine.Tree, node engine.NodeID, status engine.Status, cause engine.Cause) string {
	did := Did(engine.Did(status))
	if status == engine.Running {
		did = "is running"
	}
	return because(tree.Called(node)+" "+did, tree.Explain(cause))
}

func halted(tree *engine.Tree, node engine.NodeID, cause engine.Cause) string {
	who := tree.Called(node)
	switch {
	case cause.By == 0:
		return "You halted " + who
	case cause.By == node:
		return because(who+" halted itself", tree.Explain(cause))
	case cause.Reason == engine.ParentHalted:
		return tree.Called(cause.By) + " passed the halt on to " + who
	}
	return because(tree.Called(cause.By)+" halted "+who, tree.Explain(cause))
}

func wrote(tree *engine.Tree, entry *replay.LogEntry) string {
	who := "You"
	if entry.Node != 0 {
		who = tree.Called(entry.Node)
	}
	key := tree.Board.Layout().Qualified(entry.Key)
	if entry.Value.Empty() {
		return who + " removed " + key
	}
	code := tree.CodeName(entry.Slot, entry.Value, entry.Node)
	return fmt.Sprintf("%s set %s to %s", who, key, Value(entry.Value, code))
}

// LastOutcome says what a node last did, and why. It is empty for one that has done nothing, or is in its tick.
func LastOutcome(run *replay.Run, id engine.NodeID) string {
	machine := run.Machine()
	cause := machine.Cause(id)
	switch outcome := machine.OutcomeIn(id, machine.LastActive(id)); {
	case outcome == engine.Unticked || run.IsEntered(id):
		return ""
	case outcome == engine.Did(engine.Running) && cameAfterTick(run, cause):
		return run.Tree().Called(id) + " returned RUNNING. Since then, " + run.Tree().Explain(cause)
	case outcome != engine.Halted:
		return returned(run.Tree(), id, engine.Status(outcome), cause)
	case cause.Reason != 0:
		return halted(run.Tree(), id, cause)
	}
	return run.Tree().Called(id) + " " + Did(engine.Halted)
}

// cameAfterTick reports whether a node's cause is that of its timer, which has fired since the latest tick.
func cameAfterTick(run *replay.Run, cause engine.Cause) bool {
	log := run.Log()
	for i := log.Len() - 1; i >= 0 && log.At(i).Time > run.LastTick().Time; i-- {
		if cause.Reason != 0 && log.At(i).Cause == cause {
			return true
		}
	}
	return false
}
