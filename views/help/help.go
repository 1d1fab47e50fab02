// Package help makes the page that lists the keys, the signs and the commands, from the tables that declare them.
package help

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

// The widths of a column of keys, and of the keys in it.
const (
	columnCells = 52
	keyCells    = 16
)

// blocksBeforeLegend puts the signs after the keys that drive a run.
const blocksBeforeLegend = 5

// block is a heading with its rows, and a blank row after them.
type block []text.Row

// Page returns the help for a subject of some nature.
func Page(ctx *ui.Context, nature ui.Nature) *overlay.Page {
	return overlay.NewDocument(ctx, "Help", func(cells int) []overlay.Item {
		blocks := keyBlocks(ctx, nature)
		if nature != ui.Simulated {
			return overlay.Items(inColumns(blocks, cells)...)
		}
		blocks = slices.Insert(blocks, min(blocksBeforeLegend, len(blocks)), legend(ctx.Theme), symbols(ctx.Theme))
		return overlay.Items(append(inColumns(blocks, cells), commands(ctx.Theme, cells)...)...)
	})
}

func keyBlocks(ctx *ui.Context, nature ui.Nature) (blocks []block) {
	applies := func(scope keymap.Scope) bool {
		if nature == ui.Simulated {
			return !scope.OnRobot()
		}
		return !scope.Simulated()
	}
	for _, section := range ctx.Keys.Sections() {
		rows := block{text.New(ctx.Theme.Bold, section.Title)}
		for _, binding := range section.Bindings {
			if len(binding.Keys) > 0 && applies(binding.Scope) {
				rows = append(rows, entry(text.New(ctx.Theme.Key, "  "+strings.Join(binding.Keys, " ")), binding.Help))
			}
		}
		if len(rows) > 1 {
			blocks = append(blocks, append(rows, nil))
		}
	}
	return blocks
}

// entry lets long keys push their meaning aside.
func entry(left text.Row, meaning string) text.Row {
	return left.Fit(max(keyCells+2, left.Width()+1)).Add(text.Plain, meaning)
}

// inColumns lays blocks out in as many columns as fit, of about the same height.
func inColumns(blocks []block, cells int) (rows []text.Row) {
	columns := max(1, cells/columnCells)
	width := cells / columns
	total := 0
	for i, b := range blocks {
		blocks[i] = nil
		for _, row := range b {
			blocks[i] = append(blocks[i], row.Wrap(width-1, keyCells+2)...)
		}
		total += len(blocks[i])
	}
	var column, row int
	for _, b := range blocks {
		if row > 0 && row+len(b)/2 > total/columns && column < columns-1 {
			column++
			row = 0
		}
		for _, part := range b {
			if row == len(rows) {
				rows = append(rows, nil)
			}
			rows[row] = rows[row].Fit(column * width).Join(part.Cut(width - 1))
			row++
		}
	}
	return rows
}

func legend(t *theme.Theme) block {
	sign := func(sign text.Row, meaning string) text.Row { return entry(text.Spaces(2).Join(sign), meaning) }
	running, success := t.Outcomes[engine.Running], t.Outcomes[engine.Success]
	return block{
		text.New(t.Bold, "In the tree"),
		sign(t.Outcome(engine.Did(engine.Running)), "what it returned in this tick"),
		sign(t.Outcome(engine.Halted), "it was running, and was stopped"),
		sign(text.New(t.Dim, "✓ earlier"), "finished in an earlier tick"),
		sign(text.New(t.Faint, "·"), "this tick did not reach it"),
		sign(text.New(t.Key, "▶ ").Add(t.Accent, "◆ in tick"), "entered, and has not returned"),
		sign(text.New(t.Faint, "··").Add(running, "━━━━").Add(success, "✓"), "the last seven ticks"),
		sign(text.New(t.Badge, "mock"), "its results have been given to it"),
		sign(text.New(t.Badge+t.Notice, "stand-in"), "a leaf that you have not mocked"),
		sign(text.New(t.Badge+t.Notice, "guess"), "an unknown control or decorator"),
		sign(text.New(t.Badge, "model"), "reads the blackboard, not a robot"),
		sign(text.New(t.Failure, "◉ ").Add(t.Key, "+ ~ ").Add(t.Dim, "∅"), "breakpoint; added; edited; muted"),
		sign(text.New(t.Bold+t.Notice, "≠"), "where two trees first differ"),
		sign(text.New(t.Bold+t.Notice, "▲"), "a finding of bttui check"),
		sign(text.New(t.Data, "◆╍╍"), "timeline: due, and not yet ticked"),
		nil,
	}
}

func symbols(t *theme.Theme) block {
	rows := block{text.New(t.Bold, "Sorts of node")}
	shapes := [...]string{scene.Square: "", scene.Rounded: ", drawn round", scene.Diamond: ", drawn pointed", scene.Doubled: ", drawn double"}
	for symbol := range scene.ControlSymbol + 1 {
		rows = append(rows, entry(text.New(t.Data, "  "+symbol.Sign()), symbol.String()+shapes[symbol.Shape()]))
	}
	return append(rows, nil)
}

func commands(t *theme.Theme, cells int) (rows []text.Row) {
	var group scenario.Group
	for _, verb := range scenario.Verbs() {
		if verb.Group != group {
			if group != "" {
				rows = append(rows, nil)
			}
			group = verb.Group
			rows = append(rows, text.New(t.Bold, "Commands: "+strings.ToLower(string(group))))
		}
		for _, form := range verb.Forms {
			rows = append(rows, text.New(t.Key, "  :"+verb.Name).Add(t.Data, " "+form.Syntax).Wrap(cells, 4)...)
			rows = append(rows, text.Spaces(6).Add(text.Plain, form.Help).Wrap(cells, 6)...)
		}
	}
	return rows
}
