package views

import (
	tea "charm.land/bubbletea/v2"

	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/views/text"
)

// planPage shows what a search came to, and offers to play the way that it found.
func (m *model) planPage(plan *debug.Plan) *page {
	return &page{title: "Reach", selects: plan.Lines != nil, lay: func(cells int) (items []item) {
		t := m.theme
		add := func(line text.Line) {
			for _, row := range line.Wrap(min(cells, 110), 0) {
				items = append(items, item{line: row})
			}
		}
		add(text.New(t.bold, sentence(plan.Text)))
		for _, note := range plan.Notes {
			add(text.New(t.notice, note))
		}
		if plan.Lines == nil {
			return items
		}
		offer := text.New(t.key, "Play it").Add(t.dim, "  "+m.bindings.KeyFor("undo")+" then takes it back, mocks and all")
		items = append(items, item{}, item{line: offer, open: func() (tea.Cmd, error) {
			m.page, m.outline.follow = nil, true
			return m.start(scenario.Tick{}, m.session.FollowPlan)
		}}, item{})
		for _, line := range plan.Lines {
			add(text.New(t.data, "  "+line.String()))
		}
		return items
	}}
}
