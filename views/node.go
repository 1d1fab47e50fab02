package views

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/source"
	"bttui/views/text"
)

// sheet is the lines of a pane of labelled values and prose.
type sheet struct {
	theme *theme
	cells int
	lines []text.Line
	pairs [][2]text.Line // not yet laid out, since they share a column
}

// mostLines bounds what one value or paragraph may take.
const mostLines = 12

func (s *sheet) pair(name string, value text.Line) {
	s.pairs = append(s.pairs, [2]text.Line{text.New(s.theme.dim, name), value})
}

func (s *sheet) add(line text.Line, indent int) {
	s.lines = append(s.lines, line.Cut(mostLines*s.cells).Wrap(s.cells, indent)...)
}

func (s *sheet) flush() {
	column := 0
	for _, pair := range s.pairs {
		column = max(column, min(pair[0].Width(), s.cells/2))
	}
	for _, pair := range s.pairs {
		name := pair[0].Fit(max(column, pair[0].Width())).Pad(1)
		if indent := name.Width(); s.cells-indent >= 20 {
			s.add(name.Join(pair[1]), indent)
		} else {
			s.add(name.Join(pair[1]), 2)
		}
	}
	s.pairs = nil
}

// squeeze takes the pairs away, and returns them run together in a few lines.
func (s *sheet) squeeze() (lines []text.Line) {
	const most = 3
	for _, pair := range s.pairs {
		item := pair[0].Pad(1).Join(pair[1])
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+2+item.Width() <= s.cells {
			lines[last] = lines[last].Pad(2).Join(item)
		} else {
			lines = append(lines, item)
		}
	}
	s.pairs = nil
	return lines[max(0, len(lines)-most):] // the memory comes last, and matters most
}

// paragraph adds prose, apart from what is above it if the pane is wide enough to spare the row.
func (s *sheet) paragraph(style text.Style, prose string) {
	if s.flush(); prose == "" {
		return
	}
	s.gap()
	s.add(text.New(style, prose), 0)
}

func (s *sheet) gap() {
	if len(s.lines) > 0 && s.cells >= 40 {
		s.lines = append(s.lines, nil)
	}
}

func (m *model) nodeContent(place placement) content {
	t, s, cells := m.theme, m.session, place.cells()
	spec, machine := s.Tree().Spec(m.outline.cursor), s.Machine()
	page, studied := &sheet{theme: t, cells: cells}, m.studied()
	if spec.Fault != "" {
		page.paragraph(t.failure, "It cannot run: "+spec.Fault+".")
	} else if finding := m.findings.byNode[spec.ID]; finding != nil && studied == nil {
		page.paragraph(m.findingStyle(finding), withRule("▲ "+sentence(finding.Message), finding.Rule))
		page.gap()
	}
	home, title := 0, spec.Label()
	var head []text.Line
	if studied != nil {
		title = "Inside " + studied.Label()
		litEnd := m.addAlgorithm(page, studied)
		m.addVariables(page, studied)
		if len(page.lines)+len(page.pairs) > place.rows() && place.rows() > 5 { // keep them in view while the lines scroll
			head = page.squeeze()
		}
		home = max(litEnd+len(head)-place.rows(), 0)
		if page.flush(); studied != spec {
			page.lines = append(page.lines, nil, text.New(t.bold, spec.Label()))
		}
	}
	if spec.Label() != spec.Type {
		page.pair("type", text.New(text.Plain, spec.Type))
	}
	if spec.Kind.Name != spec.Type && spec.Kind.Category != engine.SubTree {
		page.pair("runs as", text.New(text.Plain, spec.Kind.Name))
	}
	if studied != spec {
		m.addPorts(page, spec)
	}
	if spec.ScriptAttributes != nil {
		for condition, code := range spec.ScriptAttributes {
			if code != nil {
				page.pair(engine.ScriptAttributeNames[condition], text.New(text.Plain, code.Text))
			}
		}
	}
	if mock := machine.Mock(spec.ID); mock != nil && mock.Rank != engine.Usual {
		page.pair("mock", text.New(text.Plain, mock.String()))
	}
	for _, field := range machine.Describe(spec.ID).Fields {
		if studied != spec {
			page.pair(field.Name, text.New(t.data, field.Value))
		}
	}
	if last := s.LastOutcome(spec.ID); last != "" {
		page.paragraph(text.Plain, fmt.Sprintf("Tick %d: %s.", min(machine.LastActive(spec.ID), machine.Ticks()), last))
	}
	if spec.Kind.Origin != engine.StandIn || s.IsStandIn(spec.ID) {
		page.paragraph(t.dim, spec.Kind.Help)
	}
	page.flush()
	page.gap()
	page.add(text.New(t.faint, fmt.Sprint(spec.Pos.Line())+" ").Add(t.dim, startTag(spec.Pos)), 2)

	if studied == nil && spec.Kind.Algorithm != nil {
		page.gap()
		m.addAlgorithm(page, spec)
	}

	spec = cmp.Or(studied, spec)
	note := text.New(t.dim, fmt.Sprintf("%s:%d", filepath.Base(spec.Pos.File.Path), spec.Pos.Line()))
	if cells >= 40 {
		note = text.New(t.dim, fmt.Sprintf("uid %d · ", spec.ID)).Join(note)
	}
	return content{title: title, note: note, head: head, home: home, count: len(page.lines), row: func(i int) text.Line { return page.lines[i] }}
}

func (m *model) addPorts(page *sheet, spec *engine.Spec) {
	const most = 200
	for i := range spec.Ports[:min(len(spec.Ports), most)] {
		if binding := &spec.Ports[i]; binding.Text != "" || binding.Key != "" || binding.Port.Required {
			page.pair(binding.Port.Name, m.portValue(spec, binding))
		}
	}
}

// startTag returns the line of XML from a node's tag on.
func startTag(pos source.Pos) string {
	const longest = 1000
	line, _, _ := strings.Cut(pos.File.Text[pos.Offset:min(pos.Offset+longest, len(pos.File.Text))], "\n")
	return line
}

// portValue shows what the file gives a port and, for a key, where that leads and what it holds.
func (m *model) portValue(spec *engine.Spec, binding *engine.Binding) text.Line {
	t, machine := m.theme, m.session.Machine()
	if binding.Key == "" {
		line := text.New(text.Plain, cmp.Or(binding.Text, "missing"))
		if !binding.Given && binding.Text != "" {
			line = line.Add(t.dim, " (default)")
		}
		return line
	}
	board := machine.Peek()
	line := text.New(text.Plain, "{"+binding.Key+"}")
	if home := board.Key(binding.Ref.Slot); home != (blackboard.Key{Scope: spec.Scope, Name: binding.Key}) && !binding.Port.World {
		line = line.Add(t.dim, " → "+qualified(board.Layout(), home))
	}
	held := board.Entry(binding.Ref.Slot).Value
	if held.Empty() {
		return line.Add(t.dim, " not set")
	}
	if line = line.Add(t.dim, " = ").Add(t.data, held.String()); spec.Kind.Origin < engine.StandIn {
		if _, err := machine.Read(binding); err != nil {
			line = line.Add(t.failure, " is not "+binding.Port.Type.Describe())
		}
	}
	return line
}

// qualified names a key so that the root's can be told from a subtree's of the same name.
func qualified(layout *blackboard.Layout, key blackboard.Key) string {
	if key.Scope == blackboard.Root {
		return "@" + key.Name
	}
	return layout.Qualified(key)
}
