package views

import (
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/keymap"
	"bttui/views/text"
)

// Widths of the tree's columns.
const (
	statusWidth = 9
	labelRoom   = 22 // that indentation may not take
	stripFrom   = 64 // the pane's width from which it shows the last ticks
	labelSlack  = 5  // that a label may lose so that a shallow tree is drawn whole
)

// placeOutline scrolls a pane that shows the outline so that the cursor is in view, down and across,
// and returns its first row. It indents by more than levels only if each label then still ends within room.
func (m *model) placeOutline(pane paneID, rows, levels, room int) int {
	o, s := m.outline, &m.scrolls[pane]
	s.cursor = o.rowOf(o.cursor)
	s.clamp(len(o.rows), rows)
	shallowest, deepest, widest := o.tree.Spec(o.cursor).Depth, int32(0), 0
	for _, id := range o.rows[s.top:min(s.top+rows, len(o.rows))] {
		shallowest, deepest = min(shallowest, o.tree.Spec(id).Depth), max(deepest, o.tree.Spec(id).Depth)
		const gutter, arrow = 2, 2
		widest = max(widest, gutter+2*int(o.tree.Spec(id).Depth)+arrow+len(o.tree.Spec(id).Label()))
	}
	if widest <= room {
		levels = max(levels, int(deepest))
	}
	o.levels, o.shift = levels, max(0, min(int(shallowest), int(deepest)-levels))
	return s.top
}

func (m *model) treeContent(place placement) content {
	o, cells := m.outline, place.cells()
	m.placeOutline(treePane, place.rows(), max(1, min((cells-statusWidth-labelRoom)/2, cells/4)), cells-statusWidth+labelSlack)
	var note text.Line
	if len(m.findings.list) > 0 {
		note = note.Add(m.theme.notice, prose.Count(len(m.findings.list), "warning")+" ").Add(m.theme.key, m.bindings.Key(keymap.Warnings)).Pad(2)
	}
	if o.follow {
		note = note.Add(m.theme.dim, "following")
	} else {
		note = note.Add(m.theme.key, m.bindings.Key(keymap.ToggleFollow)).Add(m.theme.dim, " follow")
	}
	return content{title: o.tree.ID, note: note, count: len(o.rows), row: func(i int) text.Line { return m.treeRow(o.tree.Spec(o.rows[i]), cells) }}
}

// branch is the start of a node's row: the gutter, the guides and the label.
func (m *model) branch(spec *engine.Spec) text.Line {
	t, o := m.theme, m.outline
	left := m.subject.gutter(spec.ID)
	guides := text.Guides(o.tree, spec, o.indent(spec.ID))
	if int(spec.Depth)-o.shift > o.levels {
		guides = "⋯" + string([]rune(guides)[1:])
	}
	switch {
	case o.folded[spec.ID]:
		left = left.Add(t.faint, guides).Add(t.accent, "▸ ")
	case o.hasChildren(spec.ID):
		left = left.Add(t.faint, guides).Add(t.dim, "▾ ")
	case guides != "":
		left = left.Add(t.faint, strings.TrimSuffix(guides, " ")+"─ ")
	}
	left = left.Add(m.labelStyle(spec), spec.Label()).Add(t.faint, strings.TrimPrefix(o.tree.Called(spec.ID), spec.Label()))
	if finding := m.findings.byNode[spec.ID]; finding != nil {
		return left.Add(t.bold+m.findingStyle(finding), " ▲")
	}
	return left
}

func (m *model) treeRow(spec *engine.Spec, cells int) text.Line {
	t, left, right := m.theme, m.branch(spec), m.subject.rowEnd(spec, cells)
	// What is left goes first to the live memory, and then to what the file says.
	room := cells - left.Width() - right.Width() - 1
	if memory := m.subject.memory(spec.ID, room-2); len(memory) > 0 {
		left, room = left.Pad(2).Join(memory), room-2-memory.Width()
	}
	gap := 2
	for i, part := range m.about(spec) {
		const worthCutting = 16
		piece := text.New(t.dim, part)
		if piece.Width()+gap > room && (room < worthCutting || i == 0 && spec.Label() != spec.Type) {
			break
		}
		piece = piece.Cut(room - gap)
		left, room, gap = left.Pad(gap).Join(piece), room-gap-piece.Width(), 1
	}
	return text.Spread(left, right, cells)
}

func (m *model) labelStyle(spec *engine.Spec) text.Style {
	switch {
	case m.query != "" && matches(spec, m.query):
		return m.theme.flash
	case spec.ID == m.outline.cursor:
		return m.theme.cursorLabel
	case spec.Fault != "":
		return m.theme.failure
	case m.subject.isRunning(spec.ID):
		return m.theme.bold
	}
	return text.Plain
}

// about is what the row says of a node after its label: the size of a fold, the type and the ports.
func (m *model) about(spec *engine.Spec) []string {
	var parts []string
	if m.outline.folded[spec.ID] {
		parts = append(parts, "+"+strconv.Itoa(int(spec.Last-spec.ID)))
	}
	if spec.Kind.Category == engine.SubTree {
		parts = append(parts, "SubTree")
	}
	if spec.Label() != spec.Type {
		parts = append(parts, spec.Type)
	}
	if attributes := text.Attributes(spec); attributes != "" {
		parts = append(parts, attributes)
	}
	return parts
}
