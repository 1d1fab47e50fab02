package views

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/views/text"
)

func (m *model) helpPage() *page {
	return &page{title: "Help", lay: func(cells int) []item {
		var items []item
		lines := m.keyHelp(cells)
		if m.session != nil {
			lines = append(lines, m.commandHelp(cells)...)
		}
		for _, line := range lines {
			items = append(items, item{line: line})
		}
		return items
	}}
}

// keyHelp lays the sections out in as many columns as fit.
func (m *model) keyHelp(cells int) []text.Line {
	const columnCells, keyCells = 52, 16
	t := m.theme
	blocks := [][]text.Line{}
	total := 0
	for _, section := range m.bindings.Sections() {
		block := []text.Line{text.New(t.bold, section.Title)}
		for _, binding := range section.Bindings {
			if len(binding.Keys) == 0 || m.session == nil && binding.Scope.Simulated() || m.session != nil && binding.Scope.OnRobot() {
				continue
			}
			keys := strings.Join(binding.Keys, " ")
			if len(keys) >= keyCells && len(binding.Keys) > 1 {
				keys = strings.Join(binding.Keys[:len(binding.Keys)-1], " ")
			}
			block = append(block, text.New(t.key, "  "+keys).Fit(keyCells+2).Add(text.Plain, binding.Help))
		}
		if len(block) > 1 {
			blocks, total = append(blocks, append(block, nil)), total+len(block)+1
		}
	}
	if legend := m.legend(keyCells); m.session != nil {
		blocks, total = slices.Insert(blocks, 5, legend), total+len(legend)
	}

	count := max(1, cells/columnCells)
	var lines []text.Line
	column, row := 0, 0
	for _, block := range blocks {
		if row > 0 && row+len(block)/2 > total/count && column < count-1 {
			column, row = column+1, 0
		}
		for _, line := range block {
			if row == len(lines) {
				lines = append(lines, nil)
			}
			lines[row] = lines[row].Fit(column * (cells / count)).Join(line.Cut(cells/count - 1))
			row++
		}
	}
	return lines
}

func (m *model) legend(keyCells int) []text.Line {
	t := m.theme
	lines := []text.Line{text.New(t.bold, "In the tree")}
	add := func(sign text.Line, meaning string) {
		lines = append(lines, text.Line(nil).Pad(2).Join(sign).Fit(keyCells+2).Add(text.Plain, meaning))
	}
	add(t.outcome(engine.Did(engine.Running)), "what it returned in this tick")
	add(t.outcome(engine.Halted), "it was running, and was stopped")
	add(text.New(t.dim, "✓ earlier"), "finished in an earlier tick")
	add(text.New(t.faint, "·"), "this tick did not reach it")
	add(text.New(t.key, "▶ ").Add(t.accent, "◆ in tick"), "entered, and has not returned")
	add(text.New(t.faint, "··").Add(t.outcomes[engine.Running], "━━━━").Add(t.outcomes[engine.Success], "✓"), "the last seven ticks")
	add(text.New(t.badge+t.notice, "stand-in"), "a leaf that you have not mocked")
	add(text.New(t.badge+t.notice, "guess"), "an unknown control or decorator")
	add(text.New(t.badge, "model"), "reads the blackboard, not a robot")
	add(text.New(t.failure, "◉ ").Add(t.bold+t.outcomes[engine.Success], "+ ").Add(t.bold+t.notice, "~"), "breakpoint; added; edited")
	add(text.New(t.bold+t.notice, "▲"), "a finding of bttui check")
	add(text.New(t.data, "◆╍╍"), "timeline: due, and not yet ticked")
	return append(lines, nil)
}

func (m *model) commandHelp(cells int) []text.Line {
	t := m.theme
	var lines []text.Line
	var group scenario.Group
	for _, verb := range scenario.Verbs() {
		if verb.Group != group {
			if group != "" {
				lines = append(lines, nil)
			}
			group = verb.Group
			lines = append(lines, text.New(t.bold, "Commands: "+strings.ToLower(string(group))))
		}
		for _, form := range verb.Forms {
			lines = append(lines, text.New(t.key, "  :"+verb.Name).Add(t.data, " "+form.Syntax).Wrap(cells, 4)...)
			lines = append(lines, text.Line(nil).Pad(6).Add(text.Plain, form.Help).Wrap(cells, 6)...)
		}
	}
	return lines
}
