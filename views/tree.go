package views

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/source"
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
		note = note.Add(m.theme.notice, source.Count(len(m.findings.list), "warning")+" ").Add(m.theme.key, keymap.Key(keymap.Warnings)).Pad(2)
	}
	if o.follow {
		note = note.Add(m.theme.dim, "following")
	} else {
		note = note.Add(m.theme.key, keymap.Key(keymap.ToggleFollow)).Add(m.theme.dim, " follow")
	}
	return content{title: o.tree.ID, note: note, count: len(o.rows), row: func(i int) text.Line { return m.treeRow(o.tree.Spec(o.rows[i]), cells) }}
}

// branch is the start of a node's row: the gutter, the guides and the label.
func (m *model) branch(spec *engine.Spec) text.Line {
	t, o := m.theme, m.outline
	left := m.gutter(spec.ID)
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
	t, machine, left := m.theme, m.session.Machine(), m.branch(spec)
	right := m.statusCell(spec.ID).Fit(statusWidth)
	if cells >= stripFrom {
		right = right.Pad(2).Join(m.strip(spec.ID))
	}
	if badge := m.badge(spec); len(badge) > 0 {
		right = badge.Pad(1).Join(right)
	}
	// What is left goes first to the live memory, and then to what the file says.
	room := cells - left.Width() - right.Width() - 1
	if memory := m.memoryCell(machine.Describe(spec.ID), room-2); len(memory) > 0 {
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

// gutter marks a breakpoint or what a reload changed, and then where the run is paused.
func (m *model) gutter(id engine.NodeID) text.Line {
	t, s, o := m.theme, m.session, m.outline
	line := text.Line(nil).Pad(1)
	switch effect := s.Effect(); {
	case s.BreakpointAt(id) != 0:
		line = text.New(t.failure, "◉")
	case effect != nil && effect.Added[id]:
		line = text.New(t.bold+t.outcomes[engine.Success], "+")
	case effect != nil && effect.Changed[id]:
		line = text.New(t.bold+t.notice, "~")
	}
	if _, paused := s.Paused(); (paused || s.Raised() != nil) && o.rows[o.rowOf(m.active())] == id {
		return line.Add(t.key, "▶")
	}
	return line.Pad(1)
}

func (m *model) labelStyle(spec *engine.Spec) text.Style {
	switch {
	case m.query != "" && matches(spec, m.query):
		return m.theme.flash
	case spec.ID == m.outline.cursor:
		return m.theme.cursorLabel
	case spec.Fault != "":
		return m.theme.failure
	case m.session.Machine().Status(spec.ID) == engine.Running:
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

func (m *model) badge(spec *engine.Spec) text.Line {
	machine := m.session.Machine()
	if forced := machine.ForcedResult(spec.ID); forced != engine.Idle {
		return text.New(m.theme.outcomes[forced], "forced "+text.Sign(engine.Did(forced)))
	}
	badge, style := text.Badge(spec, machine.Mock(spec.ID)), m.theme.badge
	switch badge {
	case "broken":
		style = m.theme.failure
	case "guess", "stand-in":
		style += m.theme.notice
	}
	return text.New(style, badge)
}

// statusCell says what a node did in this tick or, dimly, how an earlier one left it.
func (m *model) statusCell(id engine.NodeID) text.Line {
	t, s := m.theme, m.session
	outcome, status := s.Machine().Outcome(id), s.Machine().Status(id)
	at, paused := s.Paused()
	switch {
	case s.Raised() != nil && s.Raised().Node.ID == id:
		return text.New(t.bold+t.failure, "! error")
	case s.Question() == id:
		return text.New(t.key, "? asks")
	case m.travel.at(id):
		return text.New(t.flash, text.Sign(engine.Halted)+" halted ")
	case s.IsEntered(id) && (!paused || at.Node != id || at.Kind != engine.WasHalted):
		return text.New(t.accent, "◆ in tick")
	case outcome != engine.Unticked:
		return t.outcome(outcome)
	case status == engine.Running:
		return text.New(t.dim, text.Sign(engine.Did(status))+" running")
	case s.Earlier(id) != engine.Unticked:
		return text.New(t.dim, text.Sign(s.Earlier(id))+" earlier")
	}
	return text.New(t.faint, "·")
}

// strip shows the last ticks, oldest first.
func (m *model) strip(id engine.NodeID) text.Line {
	machine := m.session.Machine()
	const length = engine.HistoryLength - 1 // a timer's halt takes one place ahead
	line := make(text.Line, 0, length)
	for back := length - 1; back >= 0; back-- {
		if uint32(back) >= machine.Ticks() {
			line = line.Pad(1)
			continue
		}
		outcome := machine.Landmark(id, machine.Ticks()-uint32(back))
		sign := text.Sign(outcome)
		if outcome == engine.Did(engine.Running) {
			sign = "━"
		}
		line = line.Add(m.theme.outcomes[outcome], sign)
	}
	return line
}

// memoryCell shows as much of a node's memory as fits: its words, and a bar of the time it measures.
func (m *model) memoryCell(insight engine.Insight, room int) text.Line {
	words := text.New(m.theme.data, insight.Summary)
	if insight.Until > insight.From && insight.Until <= engine.MaxTime {
		span := insight.Until.Sub(insight.From)
		passed := min(m.session.Machine().Now().Sub(insight.From), span)
		const shortest, longest = 5, 10
		for _, words := range [...]string{cmp.Or(insight.Summary, timeLeft(span-passed)+" left"), cmp.Or(insight.Summary, timeLeft(span-passed)), ""} {
			if length := min(room-len(words)-1, longest); length >= shortest {
				return m.bar(float64(passed)/float64(span), length).Add(m.theme.data, strings.TrimRight(" "+words, " "))
			}
		}
	}
	if words.Width() > room {
		words = text.New(m.theme.data, strings.Replace(insight.Summary, " of ", "/", 1))
	}
	if words.Width() > room {
		return nil
	}
	return words
}

func timeLeft(left time.Duration) string {
	if left < 95*time.Millisecond {
		return engine.Span(left.Round(time.Millisecond))
	}
	return fmt.Sprintf("%.1f s", left.Seconds())
}

// bar fills up as time passes. It is full only when all of it has.
func (m *model) bar(share float64, length int) text.Line {
	filled := int(share * float64(length))
	return text.New(m.theme.data, strings.Repeat("▰", filled)).Add(m.theme.faint, strings.Repeat("▱", length-filled))
}
