package simulation

import (
	"strings"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/theme"
)

// nodeToStudy returns the node whose algorithm belongs at the top of the node pane, or nil. A step leads to a leaf,
// but what there is to see is in the decorator above it.
func nodeToStudy(machine *engine.Machine, selected *engine.Spec) *engine.Spec {
	runsAlgorithm := func(spec *engine.Spec) bool { return spec.Kind.Algorithm != nil && machine.Mock(spec.ID) == nil }
	if runsAlgorithm(selected) {
		return selected
	}
	if selected.IsLeaf() && selected.Parent != 0 {
		if parent := machine.Tree().Spec(selected.Parent); runsAlgorithm(parent) {
			return parent
		}
	}
	return nil
}

// litStatement returns the statement of a node's algorithm that the run is at, or that it left by in this tick, or 0.
func litStatement(run *replay.Run, spec *engine.Spec) engine.Statement {
	algorithm := spec.Kind.Algorithm
	place := run.Machine().Place(spec.ID)
	at, paused := run.Paused()
	haltIsBelow := paused && at.Kind == engine.WasHalted && spec.Contains(at.Node) && at.Node != spec.ID
	switch {
	case paused && at.Node == spec.ID && at.Kind == engine.Entered:
		return 1
	case haltIsBelow && place != 0 && place == algorithm.Halt:
		// A halt's last act is to halt the child.
		return engine.Statement(len(algorithm.Statements))
	case run.IsEntered(spec.ID) || run.Machine().Outcome(spec.ID) != engine.Unticked:
		return place
	}
	return 0
}

// addAlgorithm draws the statements, and returns how many rows of the sheet it takes to show all of the lit one.
func addAlgorithm(sheet *pane.Sheet, t *theme.Theme, run *replay.Run, spec *engine.Spec) (litEnd int) {
	lit := litStatement(run, spec)
	for i, code := range spec.Kind.Algorithm.Statements {
		indent := len(code) - len(strings.TrimLeft(code, " "))
		isHeading := indent == 0 && strings.HasSuffix(code, ":") && len(code) <= len("before:")
		isLit := engine.Statement(i+1) == lit
		row := text.Spaces(2).Add(text.Plain, code)
		switch {
		case isLit:
			row = text.New(t.Key, "▶ "+code)
		case isHeading:
			row = text.Spaces(2).Add(t.Dim, code)
		}
		sheet.Add(row, 4+indent)
		if isLit {
			litEnd = sheet.Len()
		}
	}
	return litEnd
}

// addVariables gives what the algorithm speaks of, as it is now.
func addVariables(sheet *pane.Sheet, t *theme.Theme, run *replay.Run, spec *engine.Spec) {
	machine := run.Machine()
	addPorts(sheet, t, machine, spec)
	addMemory(sheet, t, machine, spec)
	child := spec.ID + 1
	if !spec.Contains(child) || spec.Kind.Category == engine.Control || run.IsEntered(child) {
		return
	}
	if outcome := machine.Outcome(child); outcome != engine.Unticked && outcome != engine.Halted {
		// A definition in a scenario has its own name for the child's result.
		name := "status"
		if len(spec.Kind.Locals) > 0 {
			name = "child"
		}
		sheet.Pair(name, text.New(t.Outcomes[outcome], engine.Status(outcome).String()))
	}
}
