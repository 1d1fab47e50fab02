package pane

import (
	"maps"
	"slices"

	"bttui/engine"
	"bttui/keymap"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// fullGuideCells is the width from which the guide says more than a few words of each sign.
const fullGuideCells = 48

// guide is the source of the pane that explains the screen until there is a run to show.
func guide(ctx *ui.Context, tree func() *engine.Tree) Source {
	return func(request Request) Content {
		t := ctx.Theme
		sheet := NewSheet(t, request.Cells)
		sheet.Add(text.New(text.Plain, "New to behavior trees? Run ").Add(t.Key, "bttui learn").Add(text.Plain, "."), 0)
		strip := text.New(t.Faint, "··").Add(t.Outcomes[engine.Running], "━━━━").Add(t.Outcomes[engine.Success], "✓")
		explain := func(sign text.Row, briefly, meaning string) {
			if request.Cells < fullGuideCells {
				meaning = briefly
			}
			sheet.Labelled(sign, text.New(t.Dim, meaning))
		}
		explain(text.New(t.Badge, "mock"), "scripted results", "the scenario gives its results")
		explain(text.New(t.Badge+t.Notice, "stand-in"), "not yet mocked", "a leaf of yours that has no mock yet")
		explain(text.New(t.Dim, "✓ earlier"), "in an older tick", "its result is of an earlier tick")
		explain(strip, "its last 7 ticks", "what it did in the last seven ticks")
		explain(text.New(t.Accent, "▌"), "follows the run", "the cursor follows the run until moved")
		explain(ctx.KeyRow(keymap.ToggleView), "diagram or list", "switches between diagram and outline")
		addSymbols(sheet, tree())
		return sheet.Content("The signs", ctx.KeyRow(keymap.Help).Add(t.Dim, " more"))
	}
}

// addSymbols names the signs of a tree's first nodes.
func addSymbols(sheet *Sheet, tree *engine.Tree) {
	const sample = 100
	used := map[scene.Symbol]bool{}
	for i := range min(tree.Len(), sample) {
		used[scene.SymbolOf(tree.Specs[i].Kind)] = true
	}
	var row text.Row
	for _, symbol := range slices.Sorted(maps.Keys(used)) {
		item := text.New(text.Plain, symbol.Sign()).Add(sheet.theme.Dim, " "+symbol.String()).Pad(2)
		if len(row) > 0 && row.Width()+item.Width() > sheet.cells {
			sheet.Add(row, 0)
			row = nil
		}
		row = row.Join(item)
	}
	sheet.Add(row, 0)
}
