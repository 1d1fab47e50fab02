package tidy

// step is one upright stretch of an outline. It reaches from the floor of the step above it down to its own.
type step struct{ floor, x int }

// outline is one side of some boxes. The lowest step comes first, so that a parent is added by appending.
type outline struct {
	steps []step
	// shift is added to each x, which moves the outline without visiting it.
	shift int
}

// fromTop returns a step, counted from the highest.
func (o *outline) fromTop(index int) step {
	found := o.steps[len(o.steps)-1-index]
	found.x += o.shift
	return found
}

func (o *outline) push(top step) {
	top.x -= o.shift
	o.steps = append(o.steps, top)
}

func (o *outline) floor() int { return o.steps[0].floor }

// over returns what is seen of an outline that stands in front of another. It costs only as much as the shorter one.
func (o *outline) over(behind outline) outline {
	if o.floor() >= behind.floor() {
		return *o
	}
	for behind.fromTop(0).floor <= o.floor() {
		behind.steps = behind.steps[:len(behind.steps)-1]
	}
	for index := len(o.steps) - 1; index >= 0; index-- {
		behind.push(o.fromTop(index))
	}
	return behind
}

// subtree is the two sides of a box with all that is below it, measured from the box's centre.
type subtree struct {
	root        int
	left, right outline
}

// family puts the children of one box side by side.
type family struct {
	gap      int
	children []child
	// left and right are the sides of all the children so far, measured from the centre of the first.
	left, right outline
	// exposed lists the children that can be seen from the right, the lowest first.
	exposed []int
}

type child struct{ root, centre, floor int }

// add puts a subtree to the right of the others.
func (f *family) add(next subtree) {
	added := child{root: next.root, floor: next.left.floor()}
	if len(f.children) == 0 {
		f.left = next.left
		f.right = next.right
	} else {
		added.centre = f.clear(&next.left)
		next.left.shift += added.centre
		next.right.shift += added.centre
		f.left = f.left.over(next.left)
		f.right = next.right.over(f.right)
	}
	for len(f.exposed) > 0 && f.children[f.exposed[len(f.exposed)-1]].floor <= added.floor {
		f.exposed = f.exposed[:len(f.exposed)-1]
	}
	f.exposed = append(f.exposed, len(f.children))
	f.children = append(f.children, added)
}

// clear returns the leftmost centre at which a subtree keeps clear of the children so far.
func (f *family) clear(side *outline) (centre int) {
	facing := len(f.exposed) - 1
	for mine, theirs := 0, 0; mine < len(f.right.steps) && theirs < len(side.steps); {
		near, far := f.right.fromTop(mine), side.fromTop(theirs)
		for f.children[f.exposed[facing]].floor < near.floor {
			facing--
		}
		if push := near.x + f.gap - far.x - centre; push > 0 {
			centre += push
			f.spread(f.exposed[facing], push)
		}
		if near.floor <= far.floor {
			mine++
		}
		if far.floor <= near.floor {
			theirs++
		}
	}
	return centre
}

// spread shares out the room that has opened between one child and the next to be added, among those in between.
func (f *family) spread(from, room int) {
	for between := from + 1; between < len(f.children); between++ {
		f.children[between].centre += room * (between - from) / (len(f.children) - from)
	}
}

// centred notes how far each child is from the middle of the family, and returns the sides measured from there.
func (f *family) centred(offsets []int) subtree {
	if len(f.children) == 0 {
		return subtree{}
	}
	middle := f.children[len(f.children)-1].centre / 2
	for _, placed := range f.children {
		offsets[placed.root] = placed.centre - middle
	}
	f.left.shift -= middle
	f.right.shift -= middle
	return subtree{left: f.left, right: f.right}
}
