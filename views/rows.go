package views

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"bttui/engine"
	"bttui/views/text"
)

func (m simulation) isRunning(id engine.NodeID) bool {
	return m.session.Machine().Status(id) == engine.Running
}

func (m simulation) rowEnd(spec *engine.Spec, cells int) text.Line {
	right := m.statusCell(spec.ID).Fit(statusWidth)
	if cells >= stripFrom {
		right = right.Pad(2).Join(m.strip(spec.ID))
	}
	if badge := m.badge(spec); len(badge) > 0 {
		return badge.Pad(1).Join(right)
	}
	return right
}

// gutter marks a breakpoint or what a reload changed, and then where the run is paused.
func (m simulation) gutter(id engine.NodeID) text.Line {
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

// memory shows as much of a node's memory as fits: its words, and a bar of the time it measures.
func (m simulation) memory(id engine.NodeID, room int) text.Line {
	insight := m.session.Machine().Describe(id)
	words := text.New(m.theme.data, insight.Text())
	if insight.Until > insight.From && insight.Until <= engine.MaxTime {
		span := insight.Until.Sub(insight.From)
		passed := min(m.session.Machine().Now().Sub(insight.From), span)
		const shortest, longest = 5, 10
		for _, words := range [...]string{cmp.Or(insight.Text(), timeLeft(span-passed)+" left"), cmp.Or(insight.Text(), timeLeft(span-passed)), ""} {
			if length := min(room-len(words)-1, longest); length >= shortest {
				return m.bar(float64(passed)/float64(span), length).Add(m.theme.data, strings.TrimRight(" "+words, " "))
			}
		}
	}
	if words.Width() > room && insight.Counter.Of != 0 {
		words = text.New(m.theme.data, insight.Counter.Join("/"))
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
