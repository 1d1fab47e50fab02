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
	// Guide is set while there is no run to show, so that the room can explain the screen.
	Guide bool
	// Beside is nil unless there are two trees.
	Beside *Beside
}

// Share is a pane's claim on the height of a column.
type Share struct {
	Pane   ID
	Weight int
}

// Sizes at which the layout changes.
const (
	algorithmCells = 40
	// The heights are those of the body, between the header and the status.
	lessonHeight     = 6
	twoPanesHeight   = 9
	sideBySideHeight = 14
	roomyHeight      = 26
	// leastBand is the height, with its borders, of the lowest panes that are worth having below a tree.
	leastBand = 5
)

// body is what decides the layout.
type body struct {
	Layout
	width, height int
	focus         ID
	zoomed        bool
	// trees are the panes that draw a tree, from left to right.
	trees     []ID
	isDiagram bool
	// treeCells is the width that the outline has a use for.
	treeCells int
	// treeFit says how the tallest of the trees fits in some room.
	treeFit func(room size) fit
	// needs returns how many rows a list could fill at some width.
	needs func(id ID, cells int) int
}

// fit is how a whole tree fits in some room. rows is 0 for a diagram that does not.
type fit struct {
	rows    int
	isBoxed bool
	// partRows is how many rows such a diagram could fill with a part of the tree.
	partRows int
}

// withGuide is columns, with the guide in place of the log or, if that has too few rows, of the lists of the run.
func (b body) withGuide() [][]placement {
	columns := b.columns()
	if !b.Guide || b.focus != Tree {
		return columns
	}
	for _, column := range columns {
		if last := &column[len(column)-1]; last.pane == Log && last.height > b.needs(Guide, last.width-2*sideCells) {
			last.pane = Guide
			return columns
		}
	}
	b.Side = []Share{{Node, 3}, {Blackboard, 1}, {Guide, 20}}
	return b.columns()
}

// columns divides the body among the panes. Panes above one another in a column share a border.
func (b body) columns() [][]placement {
	sideBySide := b.width >= ui.SideBySideWidth
	tooLow := b.height < twoPanesHeight || b.height < sideBySideHeight && b.focus == Tree
	switch {
	case len(b.trees) > 1 && !b.zoomed && b.focus == Tree:
		return b.bands()
	case b.Lesson && !b.zoomed && b.focus == Tree && sideBySide && b.height >= lessonHeight:
		return b.lessonColumns()
	case b.zoomed || b.focus == Timeline || !sideBySide || tooLow:
		return b.oneColumn(Share{b.focus, 1})
	case b.focus == Why:
		rows := min(b.needs(Why, b.width-2*sideCells), (b.height-3)*3/5)
		return b.oneColumn(Share{Tree, b.height - 4 - rows}, Share{Why, rows - 1})
	case b.focus != Tree && (b.width < ui.RoomyWidth || b.height < sideBySideHeight):
		// A pane that is being read needs the full width.
		return b.oneColumn(Share{Tree, 1}, Share{b.focus, 1})
	}
	sideWidth := b.sideWidth()
	if b.focus == Tree && b.needsFullWidth(sideWidth) {
		return b.bands()
	}
	return b.twoColumns(b.leftShares(b.width-sideWidth), b.sideShares(sideWidth), sideWidth)
}

// sideWidth also gives the side what an outline has no use for, up to nearly half of the screen.
func (b body) sideWidth() int {
	width := min(max(b.width*36/100, 30), 60)
	if b.ShowsAlgorithm {
		width = max(width, algorithmCells-2)
	}
	if !b.isDiagram {
		width = max(width, min(b.width-b.treeCells-2*sideCells, b.width*45/100))
	}
	return width
}

// fitIn says how the tree fits in a pane of some width that has the whole height.
func (b body) fitIn(width int) fit {
	return b.treeFit(size{cells: width - 2*sideCells, rows: b.height - borderRows})
}

// treeRows returns how many rows the tree could fill in a pane of some width.
func (b body) treeRows(width int) int {
	if rows := b.fitIn(width).rows; rows > 0 {
		return rows
	}
	return b.height
}

// needsFullWidth reports whether a diagram would be worse off with panes beside it.
func (b body) needsFullWidth(sideWidth int) bool {
	const wideEnough = 130
	if !b.isDiagram {
		return false
	}
	narrow, wide := b.fitIn(b.width-sideWidth), b.fitIn(b.width)
	if wide.rows == 0 {
		return b.width-sideWidth < wideEnough && !b.Lesson
	}
	return narrow.rows == 0 || wide.isBoxed && !narrow.isBoxed && !b.Lesson
}

// bands gives the trees the full width, and puts the node and the log below them if there is room.
func (b body) bands() (columns [][]placement) {
	each := b.width / len(b.trees)
	top := b.treeRows(each) + borderRows
	if top > b.height && b.height >= roomyHeight {
		top = b.height * 7 / 10
		part := b.treeFit(size{cells: each - 2*sideCells, rows: top - borderRows})
		if part.partRows > 0 {
			top = part.partRows + borderRows
		}
	}
	if b.height-top < leastBand {
		top = b.height
	}
	for i, tree := range b.trees {
		place := area{x: i * each, y: headerRows, width: each, height: top}
		if i == len(b.trees)-1 {
			place.width = b.width - place.x
		}
		columns = append(columns, place.stack(Share{tree, 1}))
	}
	below := area{y: headerRows + top, width: b.width, height: b.height - top}
	switch {
	case below.height == 0:
		return columns
	case b.width < ui.RoomyWidth && (b.ShowsAlgorithm || b.Lesson):
		return append(columns, below.stack(Share{Node, 1}))
	case b.width < ui.RoomyWidth:
		return append(columns, below.stack(Share{Log, 1}))
	}
	left, right := below.split(min(b.width*40/100, 80))
	return append(columns, left.stack(Share{Log, 1}), right.stack(Share{Node, 1}))
}

// leftShares puts the log below the tree, if there is room or it is being read.
func (b body) leftShares(width int) []Share {
	treeRows := b.treeRows(width)
	switch spare := b.height - 3 - treeRows; {
	case b.focus == Log && spare < treeRows:
		return []Share{{Tree, 1}, {Log, 1}}
	case spare >= 3:
		return []Share{{Tree, treeRows - 1}, {Log, spare - 1}}
	case b.height >= roomyHeight && !b.isDiagram:
		return []Share{{Tree, 7}, {Log, 3}}
	}
	return []Share{{Tree, 1}}
}

// sideShares gives each pane the rows that it needs. Where those are too many, the weights decide.
func (b body) sideShares(width int) []Share {
	const focusWeight = 8
	claims := slices.Clone(b.Side)
	wanted := make([]int, len(claims))
	for i := range claims {
		wanted[i] = b.needs(claims[i].Pane, width-2*sideCells) - 1
		if claims[i].Pane == b.focus {
			claims[i].Weight += focusWeight
		}
	}
	return shareByNeed(claims, wanted, spareRows(b.height, len(claims)))
}

// shareByNeed hands out rows one at a time, each to the pane that is furthest behind its weight: first among those
// that still want one, and then among all. The weights that it returns are rows.
func shareByNeed(claims []Share, wanted []int, rows int) []Share {
	given := make([]Share, len(claims))
	for i, claim := range claims {
		given[i].Pane = claim.Pane
	}
	wants := func(i int) bool { return given[i].Weight < wanted[i] }
	for range rows {
		next := 0
		for i, claim := range claims {
			isBehind := (given[i].Weight+1)*claims[next].Weight < (given[next].Weight+1)*claim.Weight
			if wants(i) && !wants(next) || wants(i) == wants(next) && isBehind {
				next = i
			}
		}
		given[next].Weight++
	}
	return given
}

// lessonColumns gives the inside of the node a column of its own.
func (b body) lessonColumns() [][]placement {
	sideWidth := max(min(algorithmCells, b.width/2), b.width*42/100)
	if b.needsFullWidth(sideWidth) {
		return b.bands()
	}
	treeRows := b.treeRows(b.width - sideWidth)
	left := []Share{{Tree, treeRows - 1}}
	spare := b.height - 2 - treeRows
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
	return b.twoColumns(left, []Share{{Node, 1}}, sideWidth)
}

func (b body) area() area { return area{y: headerRows, width: b.width, height: b.height} }

func (b body) oneColumn(shares ...Share) [][]placement {
	return [][]placement{b.area().stack(shares...)}
}

func (b body) twoColumns(leftShares, rightShares []Share, rightWidth int) [][]placement {
	left, right := b.area().split(rightWidth)
	return [][]placement{left.stack(leftShares...), right.stack(rightShares...)}
}
