package simulation

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/breakpoint"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/ui"
)

// pages opens the pages about the session: its breakpoints and its warnings.
type pages struct {
	ctx       *ui.Context
	session   *debug.Session
	workspace *pane.Workspace
	do        func(scenario.Line) ui.Reply
	// live is the last page that was opened on something that can change, or nil.
	live *overlay.Page
}

// invalidate says that what the pages list has changed.
func (p *pages) invalidate() {
	if p.live != nil {
		p.live.Invalidate()
	}
}

func deleteLine(b *breakpoint.Breakpoint) scenario.Line {
	return scenario.Line{Command: scenario.Delete{Number: b.Number}}
}

func (p *pages) openBreakpoints() ui.Reply {
	p.live = overlay.NewChoice(p.ctx, "Breakpoints", func(int) (items []overlay.Item) {
		for _, b := range p.session.Breakpoints().All() {
			items = append(items, p.breakpointItem(b))
		}
		if len(items) > 0 {
			return items
		}
		hint := "None. " + p.ctx.Keys.Key(keymap.ChooseBreak) + " sets one on the selected node, or in the blackboard on the selected key."
		return overlay.Items(text.New(p.ctx.Theme.Dim, hint))
	})
	return ui.Open(p.live)
}

func (p *pages) breakpointItem(b *breakpoint.Breakpoint) overlay.Item {
	t := p.ctx.Theme
	tree := p.session.Built().Tree
	row := text.New(t.Failure, "◉ ").Add(t.Dim, fmt.Sprintf("#%d ", b.Number)).Add(text.Plain, b.Input.ForPeople().String())
	if b.Input.IsOrphanIn(tree) {
		row = row.Add(t.Notice, "  its node is gone")
	}
	return overlay.Item{
		Row:    row,
		Remove: func() ui.Reply { return p.do(deleteLine(b)) },
		Choose: func() ui.Reply {
			p.live.Close()
			if _, breaks := b.Input.Command.(scenario.Break); breaks && b.Input.NodeIn(tree) != 0 {
				p.workspace.Outline.Select(b.Input.NodeIn(tree))
			}
			return ui.Reply{}
		},
	}
}

// openWarnings lists some problems. Choosing one selects the node that is written there, or else edits the file there.
func (p *pages) openWarnings(warnings func() source.Problems, edit func(source.Pos) ui.Reply) ui.Reply {
	const most = 1000
	p.live = overlay.NewChoice(p.ctx, "Warnings", func(cells int) (items []overlay.Item) {
		all := warnings()
		for _, warning := range all[:min(len(all), most)] {
			rows := overlay.Items(text.New(text.Plain, withRule(wording.Problem(warning), warning.Rule)).Wrap(cells, 2)...)
			rows[0].Choose = func() ui.Reply {
				p.live.Close()
				if !warning.Pos.Known() || p.showNodeAt(warning.Pos) {
					return ui.Reply{}
				}
				return edit(warning.Pos)
			}
			items = append(items, rows...)
		}
		if len(items) == 0 {
			return overlay.Items(text.New(p.ctx.Theme.Dim, "None."))
		}
		return items
	})
	return ui.Open(p.live)
}

// showNodeAt selects the node in whose start tag a position lies, and reports whether there is one.
func (p *pages) showNodeAt(pos source.Pos) bool {
	tag := tagOf(pos)
	specs := p.session.Built().Specs
	index := slices.IndexFunc(specs, func(spec engine.Spec) bool { return spec.Pos == tag })
	if index >= 0 {
		p.workspace.ShowNode(specs[index].ID)
	}
	return index >= 0
}
