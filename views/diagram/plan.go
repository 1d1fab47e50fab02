// Package diagram draws a tree from the top down, in the notation of the textbooks, on a grid of characters.
//
// A Plan is which nodes are shown, how large, and where. It depends only on the tree, the folds and the room, so it
// holds still while the tree runs. A tree that is too large for the room is folded around one node, and neither
// planning nor drawing then looks at more nodes than the room could hold.
package diagram

import (
	"slices"

	"bttui/engine"
	"bttui/views/diagram/tidy"
)

// Request is what a plan is made for.
type Request struct {
	Tree *engine.Tree
	// IsFolded reports whether the user has folded a node.
	IsFolded    func(engine.NodeID) bool
	Cells, Rows int
	// CaptionCells is the room that every node needs for a caption, or 0.
	CaptionCells int
	// Landmark is a marked node that is shown if there is room, or 0. Whatever hides it bears its mark.
	Landmark engine.NodeID
}

// Plan is a tree that has been laid out.
type Plan struct {
	Width, Height int

	tree  *engine.Tree
	scale *scale
	focus engine.NodeID
	// landmark is that of the request.
	landmark engine.NodeID
	// items and boxes go together, depth first.
	items []item
	boxes []tidy.Box
}

// item is a node, or a stub that stands for some siblings which there is no room for.
type item struct {
	// node is a stub's sibling that is nearest to those in view.
	node   engine.NodeID
	isStub bool
	// hidden counts the nodes that are folded away below a node, or that a stub stands for.
	hidden int
	// firstHidden is the lowest of their uids, which follow one another.
	firstHidden engine.NodeID
	face
}

func (it *item) hides(id engine.NodeID) bool {
	return it.firstHidden <= id && int(id-it.firstHidden) < it.hidden
}

// mostWhole is more nodes than any screen can show at once.
const mostWhole = 250

// Whole returns the largest plan that fits and shows every node that the user has not folded, or nil if none does.
func Whole(request Request) *Plan {
	families := map[engine.NodeID]family{}
	count := 0
	for id := engine.Root; int(id) <= request.Tree.Len(); id++ {
		spec := request.Tree.Spec(id)
		if count++; count > mostWhole {
			return nil
		}
		if request.IsFolded(id) {
			id = spec.Last
		} else if spec.Last > id {
			families[id] = family{first: id + 1, end: spec.Last + 1}
		}
	}
	for i := range scales {
		if plan := newPlanner(request, &scales[i], families).plan(engine.Root); request.holds(plan) {
			return plan
		}
	}
	return nil
}

func (r Request) holds(plan *Plan) bool { return plan.Width <= r.Cells && plan.Height <= r.Rows }

// family is the children of a node that are shown: those with uids from first up to just before end.
type family struct{ first, end engine.NodeID }

// planner lays out one tree at one scale, as often as its families change.
type planner struct {
	Request
	scale *scale
	// families has no entry for a node whose children are all hidden.
	families map[engine.NodeID]family
	faces    map[faceKey]face
}

type faceKey struct {
	node   engine.NodeID
	hidden int
}

func newPlanner(request Request, s *scale, families map[engine.NodeID]family) *planner {
	return &planner{Request: request, scale: s, families: families, faces: map[faceKey]face{}}
}

func (p *planner) plan(top engine.NodeID) *Plan {
	plan := &Plan{tree: p.Tree, scale: p.scale, landmark: p.Landmark}
	p.addNode(plan, top, 0)
	plan.Width, plan.Height = tidy.Arrange(plan.boxes, p.scale.spacing)
	return plan
}

func (p *planner) addNode(plan *Plan, id engine.NodeID, parent int) {
	spec := p.Tree.Spec(id)
	shown, isOpen := p.families[id]
	key := faceKey{node: id}
	if !isOpen {
		key.hidden = int(spec.Last - id)
	}
	if _, known := p.faces[key]; !known {
		p.faces[key] = p.scale.faceOf(p.Tree, spec, key.hidden).withCaption(p.scale, p.CaptionCells)
	}
	index := len(plan.items)
	plan.add(item{node: id, hidden: key.hidden, firstHidden: id + 1, face: p.faces[key]}, parent)
	if !isOpen {
		return
	}
	if shown.first > id+1 {
		plan.addStub(siblingBefore(p.Tree, shown.first), family{first: id + 1, end: shown.first}, index)
	}
	for child := shown.first; child < shown.end; child = p.Tree.Spec(child).Last + 1 {
		p.addNode(plan, child, index)
	}
	if shown.end <= spec.Last {
		plan.addStub(shown.end, family{first: shown.end, end: spec.Last + 1}, index)
	}
}

func (p *Plan) add(added item, parent int) {
	p.items = append(p.items, added)
	p.boxes = append(p.boxes, tidy.Box{Parent: parent, Width: added.width, Height: added.height})
}

func (p *Plan) addStub(nearest engine.NodeID, siblings family, parent int) {
	const dotsCells = 1
	stub := item{node: nearest, isStub: true, hidden: int(siblings.end - siblings.first), firstHidden: siblings.first}
	stub.face = face{width: dotsCells + len(foldNote(stub.hidden)), height: 1}
	p.add(stub, parent)
}

// siblingBefore returns 0 for a first child.
func siblingBefore(tree *engine.Tree, id engine.NodeID) engine.NodeID {
	parent := tree.Spec(id).Parent
	if id == parent+1 {
		return 0
	}
	before := id - 1
	for tree.Spec(before).Parent != parent {
		before = tree.Spec(before).Parent
	}
	return before
}

// siblingAfter returns 0 for a last child.
func siblingAfter(tree *engine.Tree, id engine.NodeID) engine.NodeID {
	spec := tree.Spec(id)
	if spec.Parent == 0 || spec.Last == tree.Spec(spec.Parent).Last {
		return 0
	}
	return spec.Last + 1
}

// IsBoxed reports whether the nodes have frames.
func (p *Plan) IsBoxed() bool { return p.scale.boxed }

// Top returns the highest node, which is the root unless the way from that is too long.
func (p *Plan) Top() engine.NodeID { return p.items[0].node }

// Focus returns the node that the plan was folded around, or 0 if it is whole.
func (p *Plan) Focus() engine.NodeID { return p.focus }

// Shows reports whether a node has a place of its own.
func (p *Plan) Shows(id engine.NodeID) bool { return p.indexOf(id) >= 0 }

// Hides reports whether a node is shown without its children.
func (p *Plan) Hides(id engine.NodeID) bool {
	index := p.indexOf(id)
	return index >= 0 && p.items[index].hidden > 0
}

func (p *Plan) indexOf(id engine.NodeID) int {
	return slices.IndexFunc(p.items, func(it item) bool { return it.node == id && !it.isStub })
}

// At returns the node in a cell, or 0. A stub gives the nearest of its nodes.
func (p *Plan) At(x, y int) engine.NodeID {
	for i, box := range p.boxes {
		if box.X <= x && x < box.X+box.Width && box.Y <= y && y < box.Bottom() {
			return p.items[i].node
		}
	}
	return 0
}

// Beside returns the node to the right of another if direction is 1, or to its left if it is -1: a sibling, or else
// the next node in view at the same depth. It returns 0 if there is none.
func (p *Plan) Beside(id engine.NodeID, direction int) engine.NodeID {
	sibling := siblingAfter(p.tree, id)
	if direction < 0 {
		sibling = siblingBefore(p.tree, id)
	}
	from := p.indexOf(id)
	if sibling != 0 || from < 0 {
		return sibling
	}
	for i := from + direction; 0 <= i && i < len(p.items); i += direction {
		if other := p.items[i].node; p.tree.Spec(other).Depth == p.tree.Spec(id).Depth {
			return other
		}
	}
	return 0
}

// Window is a rectangle of a plan's cells.
type Window struct{ X, Y, Cells, Rows int }

// Pan centres a window on a plan that is narrower, and otherwise moves it as little as brings a node into view.
func (p *Plan) Pan(window Window, to engine.NodeID) Window {
	box := p.boxes[max(p.indexOf(to), 0)]
	window.X = pan(window.X, window.Cells, box.X, box.Width, p.Width)
	window.Y = pan(window.Y, window.Rows, box.Y, box.Height, p.Height)
	if p.Width < window.Cells {
		window.X = (p.Width - window.Cells) / 2
	}
	return window
}

// pan is Pan in one direction. It keeps a little room around the box, so that its edges show.
func pan(from, room, boxStart, boxSize, whole int) int {
	margin := max(min(2, (room-boxSize)/2), 0)
	from = min(max(from, boxStart+boxSize+margin-room), boxStart-margin)
	return max(min(from, whole-room), 0)
}
