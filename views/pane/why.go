package pane

import (
	"bttui/engine"
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/ui"
)

// Reason is one link of an explanation, in words.
type Reason struct {
	Text string
	// Node is selected with it, unless it is 0.
	Node engine.NodeID
	// Visit takes the run to its moment.
	Visit func() ui.Reply
}

// whyPane holds the last explanation. It stays while the user visits its links.
type whyPane struct {
	List
	outline *Outline
	title   string
	reasons []Reason
}

func newWhyPane(ctx *ui.Context, outline *Outline, search *search) *whyPane {
	p := &whyPane{outline: outline}
	p.List = List{ctx: ctx, id: Why, source: p.wrapped, search: search}
	return p
}

func (p *whyPane) wrapped(request Request) Content {
	var rows []text.Row
	var reasonOf []int
	for i, reason := range p.reasons {
		lead := "↳ "
		if i == 0 {
			lead = "  "
		}
		for _, row := range text.New(p.ctx.Theme.Accent, lead).Add(text.Plain, reason.Text).Wrap(request.Cells, 2) {
			rows = append(rows, row)
			reasonOf = append(reasonOf, i)
		}
	}
	return Content{
		Title: p.title,
		Count: len(rows),
		Row:   func(i int) text.Row { return rows[i] },
		Group: func(i int) int { return reasonOf[i] },
		Node:  func(i int) engine.NodeID { return p.reasons[reasonOf[i]].Node },
	}
}

// Move also selects the node of the link that it gets to.
func (p *whyPane) Move(action keymap.Action, view Viewport) {
	p.List.Move(action, view)
	if node := p.selectedNode(view); node != 0 {
		p.outline.Select(node)
	}
}

// visit takes the run to the moment of the selected link.
func (p *whyPane) visit(view Viewport) ui.Reply {
	content := p.fetch(view)
	if p.scroll.Cursor >= content.Count {
		return ui.Reply{}
	}
	reason := p.reasons[content.Group(p.scroll.Cursor)]
	if reason.Node != 0 {
		p.outline.Pin(reason.Node)
	}
	return reason.Visit()
}
