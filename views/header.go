package views

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/keymap"
	"bttui/views/text"
)

// header says what is being simulated, and where the run stands.
func (m simulation) header() text.Line {
	t := m.theme
	s, built := m.session, m.session.Built()
	roomy := m.width >= roomyWidth
	library, period, gap := built.Dialect.LibraryName(), engine.Span(s.Period()), 1
	if built.File.FormatGuessed {
		library += "?"
	}
	release := built.Dialect.Release.String()
	if roomy {
		release, period, gap = "ROS "+release, "period "+period, 3
	}
	settings := " · " + library + " · " + release + " · " + period
	if s.Loops() {
		settings += " · loop"
	}

	tick := fmt.Sprint(s.Machine().Ticks())
	if s.InPast() {
		tick += fmt.Sprintf("/%d", s.End().Tick)
	}
	right := text.New(t.dim, "tick ").Add(t.bold, tick).Pad(max(gap, 2)).Add(t.bold, s.Machine().Now().String()).Pad(gap)
	if result := s.Result(); result != engine.Idle {
		style := t.bold + t.outcomes[result]
		right = right.Add(style, text.Sign(engine.Did(result))+" "+result.String()).Pad(gap - 1)
	}
	right = right.Join(m.mode())

	var left text.Line
	if roomy {
		left = text.New(t.pill, " bttui ")
	}
	name := text.New(t.bold, filepath.Base(built.File.Path))
	room := func() int { return m.width - left.Width() - right.Width() - text.New(text.Plain, settings).Width() - 3 }
	if !built.Nav2 && name.Width() > room() { // the release makes no difference to this tree
		settings = strings.Replace(settings, " · "+release, "", 1)
	}
	return text.Spread(left.Pad(1).Join(name.Cut(max(room(), 6))).Add(t.dim, settings), right, m.width)
}

func (m *model) mode() text.Line {
	t, s := m.theme, m.session
	_, paused := s.Paused()
	switch {
	case s.Question() != 0:
		return text.New(t.pill, " asking ")
	case m.playing:
		return text.New(t.pill, " ▶ "+m.speedLabel()+" ")
	case s.Busy():
		return text.New(t.pill, " busy ")
	case s.Raised() != nil:
		return text.New(t.bold+t.failure, " error ")
	case paused:
		return text.New(t.key, " in tick ")
	}
	return text.New(t.dim, " paused ")
}

// footer is the line being typed, with the column of its cursor, or else the keys that matter most.
func (m *model) footer() (text.Line, int) {
	if m.field != nil {
		return m.field.draw(m.theme, m.width)
	}
	scopes := m.scopes()
	if scopes[0] == keymap.Question || scopes[0] == keymap.Prediction {
		scopes = scopes[:1]
	}
	bindings := slices.DeleteFunc(m.bindings.Footer(scopes...), func(binding keymap.Binding) bool {
		switch binding.Action {
		case keymap.Jump:
			return m.page != nil && !m.page.selects
		case keymap.DeleteBreak:
			return m.page != nil && !m.page.removes()
		default:
			return false
		}
	})
	for {
		line, worst := text.Line(nil).Pad(1), 0
		for i, binding := range bindings {
			line = line.Add(m.theme.key, binding.Keys[0]).Add(m.theme.dim, " "+m.labelOf(binding)).Pad(2)
			if binding.Rank >= bindings[worst].Rank {
				worst = i
			}
		}
		if line.Width()-2 <= m.width || len(bindings) <= 1 {
			return line[:len(line)-1], 0
		}
		bindings = slices.Delete(bindings, worst, worst+1)
	}
}

func (m *model) labelOf(binding keymap.Binding) string {
	switch {
	case binding.Action == keymap.AdvancePeriod:
		return "+" + m.session.Period().String()
	case binding.Action == keymap.PlayPause && m.robot != nil && m.robot.link != nil && m.robot.pinned:
		return "hold"
	case binding.Action == keymap.PlayPause && m.playing:
		return "pause"
	}
	return binding.Label
}
