package pane

import (
	"slices"

	"bttui/views/ui"
)

// Layout is a subject's say in how the panes share the screen.
type Layout struct {
	// Side is the column beside the tree.
	Side []Share
	// ShowsAlgorithm is set if the node pane needs the width of an algorithm.
	ShowsAlgorithm bool
	// Lesson gives the node pane a column of its own, and LessonHasValues asks for the blackboard too.
	Lesson, LessonHasValues bool
}

// Share is a pane's claim on the height of a column.
type Share struct {
	Pane   ID
	Weight int
}

// placement is where a pane is drawn. Its title takes the first row, and a border and a margin two cells on each side.
type placement struct {
	pane                ID
	x, y, width, height int
}

const sideCells = 2

func (p placement) contains(x, y int) bool {
	return p.x <= x && x < p.x+p.width && p.y <= y && y < p.y+p.height
}

// Sizes at which the layout changes.
const (
	algorithmCells = 40
	// The heights are those of the body, between the header and the status.
	lessonHeight     = 6
	twoPanesHeight   = 9
	sideBySideHeight = 14
	roomyHeight      = 26
)

// body is what decides the layout.
type body struct {
	Layout
	width, height int
	focus         ID
	zoomed        bool
	// treeRows and whyRows are how many rows those panes could fill.
	treeRows, whyRows int
}

// columns divides the body among the panes. Panes above one another share a border.
func (b body) columns() [][]placement {
	sideBySide := b.width >= ui.SideBySideWidth
	tooLow := b.height < twoPanesHeight || b.height < sideBySideHeight && b.focus == Tree
	switch {
	case b.Lesson && !b.zoomed && b.focus == Tree && sideBySide && b.height >= lessonHeight:
		return b.lessonColumns()
	case b.zoomed || b.focus == Timeline || !sideBySide || tooLow:
		return b.oneColumn(Share{b.focus, 1})
	case b.focus == Why:
		rows := min(b.whyRows, (b.height-3)*3/5)
		return b.oneColumn(Share{Tree, b.height - 4 - rows}, Share{Why, rows - 1})
	case b.focus != Tree && (b.width < ui.RoomyWidth || b.height < sideBySideHeight):
		// A pane that is being read needs the full width.
		return b.oneColumn(Share{Tree, 1}, Share{b.focus, 1})
	}
	sideWidth := min(max(b.width*36/100, 30), 60)
	if b.ShowsAlgorithm {
		sideWidth = max(sideWidth, algorithmCells-2)
	}
	return b.twoColumns(b.leftShares(), b.sideShares(), sideWidth)
}

// leftShares puts the log below the tree, if there is room or it is being read.
func (b body) leftShares() []Share {
	switch spare := b.height - 3 - b.treeRows; {
	case b.focus == Log:
		return []Share{{Tree, 1}, {Log, 1}}
	case spare >= 4:
		return []Share{{Tree, b.treeRows - 1}, {Log, spare - 1}}
	case b.height >= roomyHeight:
		return []Share{{Tree, 7}, {Log, 3}}
	}
	return []Share{{Tree, 1}}
}

func (b body) sideShares() []Share {
	const focusWeight = 8
	shares := slices.Clone(b.Side)
	for i := range shares {
		if shares[i].Pane == b.focus {
			shares[i].Weight += focusWeight
		}
	}
	return shares
}

// lessonColumns gives the inside of the node a column of its own.
func (b body) lessonColumns() [][]placement {
	left := []Share{{Tree, b.treeRows - 1}}
	spare := b.height - 2 - b.treeRows
	if b.LessonHasValues && spare >= 2 {
		extra := min(spare-2, 2)
		left = append(left, Share{Blackboard, extra})
		spare -= 2 + extra
	}
	if spare >= 4 && b.width >= ui.RoomyWidth {
		left = append(left, Share{Log, spare - 2})
	} else {
		left[0].Weight += max(spare, 0)
	}
	sideWidth := max(min(algorithmCells, b.width/2), b.width*42/100)
	return b.twoColumns(left, []Share{{Node, 1}}, sideWidth)
}

func (b body) oneColumn(shares ...Share) [][]placement {
	return [][]placement{b.stack(0, b.width, shares)}
}

func (b body) twoColumns(left, right []Share, rightWidth int) [][]placement {
	return [][]placement{b.stack(0, b.width-rightWidth, left), b.stack(b.width-rightWidth, rightWidth, right)}
}

// stack gives each pane of a column its title and one row, and shares out the rest by weight.
func (b body) stack(x, width int, shares []Share) (column []placement) {
	const bottomBorder, leastEach = 1, 2
	totalWeight := 0
	for _, share := range shares {
		totalWeight += share.Weight
	}
	spare := b.height - bottomBorder - leastEach*len(shares)
	y := headerRows
	for _, share := range shares {
		extra := (spare*share.Weight + totalWeight/2) / max(totalWeight, 1)
		spare -= extra
		totalWeight -= share.Weight
		column = append(column, placement{pane: share.Pane, x: x, y: y, width: width, height: leastEach + extra})
		y += leastEach + extra
	}
	return column
}

// headerRows is how many rows of the screen are above the body.
const headerRows = 1
