package views

import (
	"cmp"
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/views/text"
)

// reach is how many rows of a list are needed: those in view, and a page more if it has the focus.
func (m *model) reach(place placement) int {
	if place.pane != m.focus {
		return place.rows() + 1
	}
	return m.scrolls[place.pane].cursor + 2*place.rows() + 1
}

// deadline is a pending timer, or an `at` if it has no node.
type deadline struct {
	due  engine.Time
	node engine.NodeID
	what string
}

func (m *model) deadlinesContent(place placement) content {
	t, s, machine := m.theme, m.session, m.session.Machine()
	var list []deadline
	for timer := range machine.Timers() {
		if list = append(list, deadline{due: timer.Due, node: timer.Node}); len(list) >= m.reach(place) {
			break
		}
	}
	timers := len(list)
	for due, command := range s.Agenda() {
		if list = append(list, deadline{due: due, what: command}); len(list) >= timers+m.reach(place) {
			break
		}
	}
	slices.SortStableFunc(list, func(a, b deadline) int { return cmp.Compare(a.due, b.due) })
	return content{
		title: "Deadlines", note: m.counted(machine.TimerCount()+len(list)-timers, place.rows()), empty: "None pending", count: len(list),
		node: func(i int) engine.NodeID { return list[i].node },
		row: func(i int) text.Line {
			d := list[i]
			line := text.New(t.data, fmt.Sprintf("%7s", "+"+engine.Span(d.due.Sub(machine.Now()).Round(1e6)))).Pad(1)
			if d.node == 0 {
				line = line.Add(text.Plain, d.what)
			} else {
				line = line.Add(text.Plain, s.Tree().Spec(d.node).Label()).Add(t.dim, " "+machine.Describe(d.node).Waits)
			}
			if at := text.New(t.dim, d.due.String()); line.Width()+at.Width() < place.cells() {
				return text.Spread(line, at, place.cells())
			}
			return line
		},
	}
}

func (m *model) runningContent(place placement, list []engine.NodeID) content {
	tree := m.outline.tree
	return content{
		title: "Running", empty: "Nothing", count: len(list),
		node: func(i int) engine.NodeID { return list[i] },
		row: func(i int) text.Line {
			spec := tree.Spec(list[i])
			line := text.New(m.theme.outcomes[engine.Running], text.Sign(engine.Did(engine.Running))+" ").Add(text.Plain, spec.Label())
			for above := spec; above.Parent != 0 && line.Width() < place.cells(); {
				above = tree.Spec(above.Parent)
				line = line.Add(m.theme.dim, " ‹ "+above.Label())
			}
			return line
		},
	}
}

func (m *model) logContent(cells int) content {
	t, log := m.theme, m.session.Log()
	return content{
		title: "Log", empty: "Nothing has happened yet", count: log.Len(), home: max(log.Len()-1, 0),
		node: func(i int) engine.NodeID { return log.At(i).Node },
		row: func(i int) text.Line {
			entry := log.At(i)
			stamp := fmt.Sprintf("%8s", entry.Time)
			if cells >= 60 {
				stamp += fmt.Sprintf("  tick %-3d", entry.Tick)
			}
			line := text.New(t.dim, stamp)
			if i > m.scrolls[logPane].top && log.At(i-1).Time == entry.Time && log.At(i-1).Tick == entry.Tick {
				line = text.Line(nil).Pad(line.Width())
			}
			return line.Pad(1).Join(m.entryLine(entry))
		},
	}
}

// entryLine is an entry's glyph and words.
func (m *model) entryLine(entry *debug.Entry) text.Line {
	t := m.theme
	sign, words := t.outcomes[text.Outcome(entry)], text.Plain
	switch {
	case entry.What == debug.Notice:
		sign, words = t.notice, t.notice
	case entry.What == debug.Raised || entry.What == debug.Refused || entry.What == debug.Unmet:
		words = t.failure
	case entry.What == debug.Input || entry.What == debug.Said:
		sign, words = t.accent, t.accent
	case entry.What == debug.Stopped:
		sign = t.failure
	case entry.What == debug.Result:
		words = t.bold
	case text.EntrySign(entry) == "=":
		sign = t.data
	case text.Outcome(entry) == engine.Unticked:
		words = t.dim
	}
	return text.New(sign, text.EntrySign(entry)+" ").Add(words, debug.Tell(m.session.Tree(), entry))
}
