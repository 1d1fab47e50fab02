package pane

const (
	// headerRows is how many rows of the screen are above the body.
	headerRows = 1
	// sideCells is what a border and a margin take on each side of a pane.
	sideCells = 2
	// borderRows is what the borders of a pane take when it has a column to itself.
	borderRows = 2
	// leastEach is a pane's title and one row.
	leastEach = 2
)

// area is a rectangle of the screen.
type area struct{ x, y, width, height int }

// placement is where a pane is drawn. Its title takes the first row.
type placement struct {
	pane ID
	area
}

func (a area) contains(x, y int) bool {
	return a.x <= x && x < a.x+a.width && a.y <= y && y < a.y+a.height
}

func (a area) split(rightWidth int) (left, right area) {
	left, right = a, a
	left.width -= rightWidth
	right.x += left.width
	right.width = rightWidth
	return left, right
}

// spareRows returns what is left of a column's height when each of its panes has the least.
func spareRows(height, panes int) int {
	const bottomBorder = 1
	return height - bottomBorder - leastEach*panes
}

// stack makes a column, in which each pane has the least, and shares out the rest by weight.
func (a area) stack(shares ...Share) (column []placement) {
	totalWeight := 0
	for _, share := range shares {
		totalWeight += share.Weight
	}
	spare := spareRows(a.height, len(shares))
	y := a.y
	for _, share := range shares {
		extra := (spare*share.Weight + totalWeight/2) / max(totalWeight, 1)
		spare -= extra
		totalWeight -= share.Weight
		column = append(column, placement{pane: share.Pane, area: area{x: a.x, y: y, width: a.width, height: leastEach + extra}})
		y += leastEach + extra
	}
	return column
}
