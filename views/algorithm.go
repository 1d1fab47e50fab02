package views

import (
	"strings"

	"bttui/engine"
	"bttui/views/text"
)

// studied returns the node whose algorithm belongs at the top of the node pane, or nil. A step leads to
// a leaf, but what there is to see is in the decorator above it.
func (m *model) studied() *engine.Spec {
	tree := m.session.Tree()
	_, paused := m.session.Paused()
	if _, teaching := m.lessonPage(); !paused && !teaching {
		return nil
	}
	for id := m.outline.cursor; id != 0; id = tree.Spec(id).Parent {
		if spec := tree.Spec(id); spec.Kind.Algorithm != nil && m.session.Machine().Mock(id) == nil {
			return spec
		} else if !spec.IsLeaf() {
			break
		}
	}
	return nil
}

// litLine returns the line of a node's algorithm that the run is at, or that it left by in this tick.
func (m *model) litLine(spec *engine.Spec) engine.Statement {
	s := m.session
	at, paused := s.Paused()
	switch line := s.Machine().Place(spec.ID); {
	case paused && at.Node == spec.ID && at.Kind == engine.Entered:
		return 1
	case line == spec.Kind.Algorithm.Halt && line != 0 && paused && at.Kind == engine.WasHalted && spec.Contains(at.Node) && at.Node != spec.ID:
		return engine.Statement(len(spec.Kind.Algorithm.Statements)) // a halt's last act is to halt the child
	case s.IsEntered(spec.ID) || s.Machine().Outcome(spec.ID) != engine.Unticked:
		return line
	}
	return 0
}

// addAlgorithm draws the lines, and returns how many rows it takes to show all of the lit one.
func (m *model) addAlgorithm(page *sheet, spec *engine.Spec) (litEnd int) {
	t, lit := m.theme, m.litLine(spec)
	page.flush()
	for i, code := range spec.Kind.Algorithm.Statements {
		line := text.Line(nil).Pad(2).Add(text.Plain, code)
		switch {
		case engine.Statement(i+1) == lit:
			line = text.New(t.key, "▶ "+code)
		case code[len(code)-1] == ':' && code[0] != ' ' && len(code) <= len("before:"):
			line = text.Line(nil).Pad(2).Add(t.dim, code)
		}
		if page.add(line, 4+len(code)-len(strings.TrimLeft(code, " "))); engine.Statement(i+1) == lit {
			litEnd = len(page.lines)
		}
	}
	return litEnd
}

// addVariables gives what the algorithm's lines speak of, as it is now.
func (m *model) addVariables(page *sheet, spec *engine.Spec) {
	machine := m.session.Machine()
	m.addPorts(page, spec)
	for _, field := range machine.Describe(spec.ID).Fields {
		page.pair(field.Name, text.New(m.theme.data, field.Value))
	}
	if child := spec.ID + 1; spec.Contains(child) && !m.session.IsEntered(child) && machine.Outcome(child) != engine.Unticked && machine.Outcome(child) != engine.Halted {
		name := "status"
		if len(spec.Kind.Locals) > 0 {
			name = "child"
		}
		page.pair(name, text.New(m.theme.outcomes[machine.Outcome(child)], engine.Status(machine.Outcome(child)).String()))
	}
}
