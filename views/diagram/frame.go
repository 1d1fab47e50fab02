package diagram

import (
	"strings"

	"bttui/views/scene"
	"bttui/views/text"
)

// frame is the characters of a shape.
type frame struct {
	// top and bottom are the left end, the line and the right end.
	top, bottom [3]string
	side        string
	// inlet and outlet are where edges meet it, and heavyOutlet is for an edge that is in use.
	inlet, outlet, heavyOutlet string
}

var frames = [...]frame{
	scene.Square:  {top: [3]string{"┌", "─", "┐"}, bottom: [3]string{"└", "─", "┘"}, side: "│", inlet: "┴", outlet: "┬", heavyOutlet: "┰"},
	scene.Rounded: {top: [3]string{" ╭", "─", "╮ "}, bottom: [3]string{" ╰", "─", "╯ "}, side: "│", inlet: "┴", outlet: "┬", heavyOutlet: "┰"},
	scene.Diamond: {top: [3]string{" ", "▁", " "}, bottom: [3]string{" ", "▔", " "}, side: "│", inlet: "│", outlet: "│", heavyOutlet: "┃"},
	scene.Doubled: {top: [3]string{"╔", "═", "╗"}, bottom: [3]string{"╚", "═", "╝"}, side: "║", inlet: "╧", outlet: "╤", heavyOutlet: "╤"},
}

// sides returns what stands left and right of one of the rows inside a shape.
func sides(shape scene.Shape, row, rows int) (left, right string) {
	switch {
	case shape == scene.Diamond && row == 0:
		return "╱", "╲"
	case shape == scene.Diamond && row == rows-1:
		return "╲", "╱"
	case shape == scene.Rounded && rows == 1:
		return "(", ")"
	case shape == scene.Rounded && row == 0:
		return "⎛", "⎞"
	case shape == scene.Rounded && row == rows-1:
		return "⎝", "⎠"
	}
	return frames[shape].side, frames[shape].side
}

// drawBoxed draws a node in its frame. Its status sits where its edge comes in.
func (d *drawing) drawBoxed(index int) {
	t := d.Theme
	it, node, box := &d.items[index], &d.nodes[index], d.boxes[index]
	shape := it.symbol.Shape()
	edge := d.lineStyle(node)
	inside := box.Width - frameCells
	rule := func(parts [3]string) text.Row {
		line := parts[1]
		if node.Badge.IsGuess() && line == "─" {
			line = "╌"
		}
		return text.New(edge, parts[0]+strings.Repeat(line, box.Width-2*text.Width(parts[0]))+parts[2])
	}
	d.canvas.write(box.X, box.Y, rule(frames[shape].top))
	d.canvas.write(box.X, box.Bottom()-1, rule(frames[shape].bottom))
	rows := d.insideOf(index, inside)
	for i, row := range rows {
		left, right := sides(shape, i, len(rows))
		d.canvas.write(box.X, box.Y+1+i, text.New(edge, left).Join(row).Add(edge, right))
	}

	switch state := t.State(node); {
	case node.State != scene.Unreached:
		d.canvas.writeCentred(box.Centre(), box.Y, text.New(state.Style, " "+state.Sign+" "))
	case index > 0:
		d.canvas.write(box.Centre(), box.Y, text.New(edge, frames[shape].inlet))
	}
	d.canvas.write(box.X, box.Y, t.Mark(node))
	d.canvas.write(box.X+box.Width-1, box.Y, t.Finding(node))
	d.drawFoot(index, box.Width-2*text.Width(frames[shape].bottom[0]))
}

// insideOf returns the rows inside a node's frame.
func (d *drawing) insideOf(index, cells int) (rows []text.Row) {
	it, node := &d.items[index], &d.nodes[index]
	for _, name := range it.name {
		rows = append(rows, centred(text.New(text.Plain, name), cells).Over(d.nameStyle(node)))
	}
	if len(rows) == it.height-frameCells {
		return rows
	}
	detail := text.New(d.Theme.Dim, it.detail)
	if progress := d.Theme.Progress(node.Progress, cells); it.symbol == scene.DecoratorSymbol && len(progress) > 0 {
		detail = progress
	}
	return append(rows, centred(detail, cells))
}

func centred(row text.Row, cells int) text.Row {
	return text.Spaces((cells - row.Width() + 1) / 2).Join(row).Fit(cells)
}

// drawFoot writes in the bottom of a node's frame the size of its fold, or a caption, or else where its edges leave.
func (d *drawing) drawFoot(index, cells int) {
	it, box := &d.items[index], d.boxes[index]
	foot := d.caption(index, cells, it.symbol != scene.DecoratorSymbol)
	if badge := d.Theme.NodeBadge(&d.nodes[index]); len(foot) == 0 && badge.Width() <= cells {
		foot = badge
	}
	if it.hidden > 0 {
		foot = text.New(d.Theme.Accent, strings.TrimSpace(foldNote(it.hidden)))
	}
	switch {
	case len(foot) == 0:
		d.canvas.write(box.Centre(), box.Bottom()-1, d.outletOf(index))
		return
	case foot.Width()+2 <= cells:
		foot = text.Spaces(1).Join(foot).Pad(1)
	}
	d.canvas.write(box.X+(box.Width-foot.Width()+1)/2, box.Bottom()-1, foot)
}

// outletOf returns nothing for a node without children.
func (d *drawing) outletOf(index int) text.Row {
	it, box := &d.items[index], d.boxes[index]
	shape := frames[it.symbol.Shape()]
	outlet := shape.outlet
	if below := d.canvas.at(box.Centre(), box.Bottom()); below != nil && below.arms[upArm] == heavy {
		outlet = shape.heavyOutlet
	}
	if d.tree.Spec(it.node).Last == it.node {
		return nil
	}
	return text.New(d.lineStyle(&d.nodes[index]), outlet)
}
