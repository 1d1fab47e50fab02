// Package tidy lays a tree out from the top down. It takes the sizes of boxes and gives their positions, in any unit,
// so the screen and the exported pictures share it.
//
// No two boxes overlap, a parent stands midway over its first and last child, and each subtree moves as close to its
// neighbours as their outlines allow. Small subtrees that lie between large ones are spread evenly. The cost is in
// proportion to the number of boxes.
package tidy

// Box is one node. The caller gives its parent and its size, and Arrange sets its top left corner.
type Box struct {
	// Parent is an index into the same list. That of the root is not read.
	Parent        int
	Width, Height int
	X, Y          int
}

// Centre returns where edges meet the box.
func (b Box) Centre() int { return b.X + b.Width/2 }

// Bottom returns the first position below the box.
func (b Box) Bottom() int { return b.Y + b.Height }

// Spacing is the room between boxes.
type Spacing struct {
	// Across is the least room between two boxes that are side by side.
	Across int
	// Down is the room above each box for the edge that leads to it. No other subtree enters that room.
	Down int
	// Levelled puts all boxes of one depth at the same height. Without it, children begin just below their parent.
	Levelled bool
}

// Arrange places boxes that are listed depth first, as uids are, and returns the size of the whole.
func Arrange(boxes []Box, spacing Spacing) (width, height int) {
	if len(boxes) == 0 {
		return 0, 0
	}
	floors := placeDown(boxes, spacing)
	placeAcross(boxes, floors, spacing.Across)
	left := 0
	for _, box := range boxes {
		left = min(left, box.X)
	}
	for i := range boxes {
		box := &boxes[i]
		box.X -= left
		width = max(width, box.X+box.Width)
		height = max(height, box.Bottom())
	}
	return width, height
}

// placeDown sets each Y, and returns where the room of each box ends and that of its children begins.
func placeDown(boxes []Box, spacing Spacing) (floors []int) {
	floors = make([]int, len(boxes))
	depths := make([]int, len(boxes))
	var tallest []int
	for i, box := range boxes {
		if i > 0 {
			depths[i] = depths[box.Parent] + 1
		}
		if depths[i] == len(tallest) {
			tallest = append(tallest, 0)
		}
		tallest[depths[i]] = max(tallest[depths[i]], box.Height)
	}
	for i := range boxes {
		box := &boxes[i]
		box.Y = 0
		if i > 0 {
			box.Y = floors[box.Parent] + spacing.Down
		}
		floors[i] = box.Bottom()
		if spacing.Levelled {
			floors[i] = box.Y + tallest[depths[i]]
		}
	}
	return floors
}

// placeAcross sets each X, with the centre of the root at 0.
func placeAcross(boxes []Box, floors []int, gap int) {
	// Going backwards meets every subtree before its parent. Those that wait for it lie on a stack, first child on top.
	var waiting []subtree
	offsets := make([]int, len(boxes))
	for i := len(boxes) - 1; i >= 0; i-- {
		children := family{gap: gap}
		for len(waiting) > 0 && boxes[waiting[len(waiting)-1].root].Parent == i {
			children.add(waiting[len(waiting)-1])
			waiting = waiting[:len(waiting)-1]
		}
		whole := children.centred(offsets)
		whole.root = i
		half := boxes[i].Width / 2
		whole.left.push(step{floor: floors[i], x: -half})
		whole.right.push(step{floor: floors[i], x: boxes[i].Width - half})
		waiting = append(waiting, whole)
	}
	for i := range boxes {
		centre := 0
		if i > 0 {
			centre = boxes[boxes[i].Parent].Centre() + offsets[i]
		}
		boxes[i].X = centre - boxes[i].Width/2
	}
}
