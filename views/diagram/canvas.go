package diagram

import (
	"strings"

	"bttui/views/text"
)

// canvas is the part of a diagram that is in view. It takes the diagram's own coordinates, and drops what is outside.
type canvas struct {
	Window
	cells []cell
}

// cell holds a character, or else the arms of a line.
type cell struct {
	text  string
	style text.Style
	// isCovered is set for the second half of a wide character.
	isCovered bool
	arms      [4]weight
}

// The arms of a cell.
const (
	upArm = iota
	downArm
	leftArm
	rightArm
)

// weight is how thick a line is.
type weight uint8

const (
	light weight = iota + 1
	heavy
)

// junctions has a character for each choice of arms, counted in threes with the upper arm as the highest digit.
var junctions = strings.Split(
	" ╶╺╴─╼╸╾━╷╭┍╮┬┮┑┭┯╻┎┏┒┰┲┓┱┳"+
		"╵╰┕╯┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈"+
		"╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋", "")

func newCanvas(window Window) *canvas {
	return &canvas{Window: window, cells: make([]cell, window.Cells*window.Rows)}
}

// at returns nil outside the window.
func (c *canvas) at(x, y int) *cell {
	x -= c.X
	y -= c.Y
	if x < 0 || x >= c.Cells || y < 0 || y >= c.Rows {
		return nil
	}
	return &c.cells[y*c.Cells+x]
}

// put sets a cell. If that was half of a wide character, the other half becomes a space.
func (c *canvas) put(x, y int, content cell) {
	target := c.at(x, y)
	if target == nil {
		return
	}
	if target.isCovered {
		c.at(x-1, y).text = " "
	}
	if next := c.at(x+1, y); next != nil && next.isCovered {
		*next = cell{text: " ", style: next.style}
	}
	*target = content
}

// write draws a row from a cell on.
func (c *canvas) write(x, y int, row text.Row) {
	for glyph := range row.Glyphs() {
		switch {
		case glyph.Cells == 1:
			c.put(x, y, cell{text: glyph.Text, style: glyph.Style})
		case glyph.Cells > 1 && c.at(x, y) != nil && c.at(x+1, y) != nil:
			c.put(x+1, y, cell{})
			c.put(x, y, cell{text: glyph.Text, style: glyph.Style})
			*c.at(x+1, y) = cell{style: glyph.Style, isCovered: true}
		}
		x += glyph.Cells
	}
}

// writeCentred draws a row with its middle at a cell.
func (c *canvas) writeCentred(centre, y int, row text.Row) { c.write(centre-row.Width()/2, y, row) }

// blankFrom counts the empty cells from one on, up to a limit.
func (c *canvas) blankFrom(x, y, most int) (count int) {
	for count < most {
		if next := c.at(x+count, y); next == nil || *next != (cell{}) {
			break
		}
		count++
	}
	return count
}

// pen draws lines. Where they meet they join, and the last one gives the colour.
type pen struct {
	canvas *canvas
	style  text.Style
	weight weight
}

func (p pen) arm(x, y, arm int) {
	if target := p.canvas.at(x, y); target != nil {
		target.arms[arm] = max(target.arms[arm], p.weight)
		target.style = p.style
	}
}

// across draws from the middle of one cell to the middle of another.
func (p pen) across(from, to, y int) {
	for x := min(from, to); x < max(from, to); x++ {
		p.arm(x, y, rightArm)
		p.arm(x+1, y, leftArm)
	}
}

// down draws from the top of one cell to the top of a lower one.
func (p pen) down(x, from, to int) {
	for y := from; y < to; y++ {
		p.arm(x, y, upArm)
		p.arm(x, y, downArm)
	}
}

func (c *cell) String() string {
	if c.text != "" || c.isCovered {
		return c.text
	}
	index := 0
	for _, arm := range c.arms {
		index = 3*index + int(arm)
	}
	return junctions[index]
}

// rows returns the canvas as text, each row as wide as the window.
func (c *canvas) rows() []text.Row {
	rows := make([]text.Row, c.Rows)
	var run strings.Builder
	for y := range rows {
		line := c.cells[y*c.Cells : (y+1)*c.Cells]
		for x := range line {
			run.WriteString(line[x].String())
			if x == len(line)-1 || line[x+1].style != line[x].style {
				rows[y] = rows[y].Add(line[x].style, run.String())
				run.Reset()
			}
		}
		// Characters of two names can combine where they have come to touch.
		rows[y] = rows[y].Fit(c.Cells)
	}
	return rows
}
