package diagram

import (
	"maps"
	"slices"

	"bttui/engine"
)

const (
	// boxedFrom is the height from which a folded tree is drawn in frames.
	boxedFrom = 34
	// smallFamily is how many children appear together when their parent is opened.
	smallFamily = 4
	// mostTrials and mostMisfits bound the layouts that are tried for one plan.
	mostTrials, mostMisfits = 70, 24
)

// Around returns a plan of the way down to a node, with as much of what lies near it as fits. No fold may hide the node.
func Around(request Request, focus engine.NodeID) *Plan {
	s := scaleAround(request)
	u := unfolder{planner: newPlanner(request, s, map[engine.NodeID]family{}), top: focus}
	levels := (request.Rows + 1) / s.levelRows()
	if request.Tree.Spec(focus).Last > focus {
		levels-- // This is for its children.
	}
	var way []engine.NodeID
	for spec := request.Tree.Spec(focus); spec.Parent != 0 && len(way) < max(levels-1, 1); spec = request.Tree.Spec(u.top) {
		u.families[spec.Parent] = family{first: spec.ID, end: spec.Last + 1}
		u.top = spec.Parent
		way = append(way, u.top)
	}
	u.best = u.plan(u.top)
	u.queue = append([]engine.NodeID{focus}, way...)
	if request.Landmark != 0 {
		u.reveal(request.Landmark)
	}
	u.grow()
	u.best.focus = focus
	return u.best
}

func scaleAround(request Request) *scale {
	if request.Rows >= boxedFrom {
		return &narrowBoxes
	}
	return &brackets
}

// RowsAround returns how many of the rows of a request Around could fill, for a tree of so many levels.
func RowsAround(request Request, levels int) int {
	s := scaleAround(request)
	if s.boxed {
		return request.Rows
	}
	rows := levels * s.levelRows()
	if request.CaptionCells > 0 {
		rows += levels
	}
	return min(rows, request.Rows)
}

// unfolder shows more and more of a tree, the nearest nodes first.
type unfolder struct {
	*planner
	top  engine.NodeID
	best *Plan
	// queue holds the nodes that may have more children to show.
	queue           []engine.NodeID
	trials, misfits int
}

// reveal adds the way to a second node, or to the fold that hides it, if the plan then still fits.
func (u *unfolder) reveal(id engine.NodeID) {
	families, top := maps.Clone(u.families), u.top
	for !u.Tree.Spec(u.top).Contains(id) {
		u.includeInFamily(u.top)
		u.top = u.Tree.Spec(u.top).Parent
	}
	var way []engine.NodeID
	for child := id; child != u.top; child = u.Tree.Spec(child).Parent {
		parent := u.Tree.Spec(child).Parent
		if !u.IsFolded(parent) {
			u.includeInFamily(child)
		}
		way = append(way, parent)
	}
	if u.countShown() <= mostWhole {
		if plan := u.plan(u.top); u.holds(plan) {
			u.best = plan
			u.queue = append(u.queue, way...)
			return
		}
	}
	u.families = families
	u.top = top
}

// includeInFamily shows a node below its parent, with the siblings between it and those that are shown.
func (u *unfolder) includeInFamily(id engine.NodeID) {
	spec := u.Tree.Spec(id)
	wanted := family{first: id, end: spec.Last + 1}
	if shown, isOpen := u.families[spec.Parent]; isOpen {
		wanted = family{first: min(shown.first, wanted.first), end: max(shown.end, wanted.end)}
	}
	u.families[spec.Parent] = wanted
}

// countShown counts the nodes in the families, and gives up once they are more than a screen holds.
func (u *unfolder) countShown() (count int) {
	for _, shown := range u.families {
		for child := shown.first; child < shown.end && count <= mostWhole; child = u.Tree.Spec(child).Last + 1 {
			count++
		}
	}
	return count
}

// grow gives each node in the queue its turn, so that the plan spreads evenly from the way to the focus.
func (u *unfolder) grow() {
	for len(u.queue) > 0 && u.trials < mostTrials && u.misfits < mostMisfits {
		id := u.queue[0]
		u.queue = u.queue[1:]
		if _, isOpen := u.families[id]; isOpen {
			u.widen(id)
		} else {
			u.open(id)
		}
	}
}

// open shows the first few children of a node or, if they do not fit, only the first.
func (u *unfolder) open(id engine.NodeID) {
	last := u.Tree.Spec(id).Last
	if last == id || u.IsFolded(id) {
		return
	}
	var children []engine.NodeID
	for child := id + 1; child <= last && len(children) < smallFamily; child = u.Tree.Spec(child).Last + 1 {
		children = append(children, child)
	}
	for _, count := range slices.Compact([]int{len(children), 1}) {
		if u.try(id, family{first: id + 1, end: u.Tree.Spec(children[count-1]).Last + 1}) {
			u.queue = append(append(u.queue, children[:count]...), id)
			return
		}
	}
}

// widen shows one more child of a node on each side, and comes back to it later if that worked.
func (u *unfolder) widen(id engine.NodeID) {
	widened := false
	if shown := u.families[id]; shown.end <= u.Tree.Spec(id).Last {
		if u.try(id, family{first: shown.first, end: u.Tree.Spec(shown.end).Last + 1}) {
			u.queue = append(u.queue, shown.end)
			widened = true
		}
	}
	shown := u.families[id]
	if before := siblingBefore(u.Tree, shown.first); before != 0 && u.try(id, family{first: before, end: shown.end}) {
		u.queue = append(u.queue, before)
		widened = true
	}
	if widened {
		u.queue = append(u.queue, id)
	}
}

// try changes which children of a node are shown, and takes that back if the plan then outgrows its room.
func (u *unfolder) try(id engine.NodeID, shown family) bool {
	before, wasOpen := u.families[id]
	u.families[id] = shown
	u.trials++
	plan := u.plan(u.top)
	if plan.Width <= max(u.Cells, u.best.Width) && plan.Height <= max(u.Rows, u.best.Height) {
		u.best = plan
		return true
	}
	u.misfits++
	if wasOpen {
		u.families[id] = before
	} else {
		delete(u.families, id)
	}
	return false
}
