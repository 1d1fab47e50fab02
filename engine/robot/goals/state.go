package goals

import (
	"slices"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/robot/topic"
)

// The costs of taking a change to be about a node. They say how hard that is to believe.
const (
	// unsupported is for what nothing speaks for, and nothing against.
	unsupported = 1
	// odd is for a node that acts out of its turn, as far as the traits of its parent tell.
	odd = 4
	// impossible is for a node that has not the change's old status. Only a lost message explains it.
	impossible = 24
)

// state is what a goal's changes so far say of each node, under one way to read them.
type state struct {
	nodes []nodeState // by NodeID
	place
}

// place is where in the tree and in the goal the last change was.
type place struct {
	// last is the node of the last change, and inTick is set if that was in the same message.
	last   engine.NodeID
	inTick bool
	// stopped is set if the last change was from RUNNING to IDLE.
	stopped bool
	// hasUnannounced is set if a branch may be open and not RUNNING.
	hasUnannounced bool
	// rootStarts counts the starts of the root, and isOver is set once it has had its result or been halted.
	rootStarts int
	isOver     bool
	// topIsHalted is set if nothing but resets has followed the halt of one of the root's children.
	topIsHalted bool
}

type nodeState struct {
	// child is the one that a branch ticked last: 0 for none in this run, or unknownChild. result is what that returned.
	child  engine.NodeID
	result engine.Status
	// status is only a presumption unless isKnown is set.
	status  engine.Status
	isKnown bool
	// isOpen is set while a run of the node is under way, even if it has yet to say so.
	isOpen bool
}

const unknownChild engine.NodeID = -1

// rules judges changes against one tree.
type rules struct {
	*layout
	// logsResets is false for a robot that publishes no changes to IDLE.
	logsResets bool
}

// unknownState is that of a tree which may be anywhere in a goal.
func (r rules) unknownState() state {
	s := state{nodes: make([]nodeState, r.Len()+1)}
	s.forget()
	return s
}

// idleState is that of a tree which is about to begin a goal.
func (r rules) idleState() state {
	s := r.unknownState()
	r.presumeIdle(&s)
	return s
}

// stateAfter returns the state in which the next goal begins. Version 4's host halts every node between two goals.
func (r rules) stateAfter(end state) state {
	next := state{nodes: slices.Clone(end.nodes)}
	if r.Dialect.Format == dialect.Format4 {
		for i := range next.nodes {
			next.nodes[i].child = 0
		}
	}
	return next
}

func (s *state) clone() state { return state{nodes: slices.Clone(s.nodes), place: s.place} }

func (s *state) equals(other *state) bool {
	return s.place == other.place && slices.Equal(s.nodes, other.nodes)
}

// forget is for after a gap.
func (s *state) forget() {
	for i := range s.nodes {
		s.nodes[i].isKnown = false
		s.nodes[i].child = unknownChild
	}
}

// endTick closes the branches that were ticked and did not change their status. One that was IDLE would have.
func (r rules) endTick(s *state) (cost int) {
	s.inTick = false
	if !s.hasUnannounced {
		return 0
	}
	s.hasUnannounced = false
	for i := range s.nodes {
		node := &s.nodes[i]
		switch {
		case !node.isOpen || node.status == engine.Running:
		case !node.isKnown:
			node.status = engine.Running
		default:
			if node.status == engine.Idle {
				cost += odd
			}
			node.isOpen = false
			node.child = 0
		}
	}
	return cost
}

// take applies a change to a node, and returns its cost.
func (r rules) take(s *state, change topic.Change, id engine.NodeID) (cost int) {
	if !r.isFlat() {
		cost = r.statusCost(s.nodes[id], change)
		if cost == impossible {
			s.forget()
		}
		if r.leavesControlAtOnce(s, id) {
			cost += odd
		}
		cost += r.follow(s, change, r.Spec(id))
	}
	s.nodes[id].status = change.To
	s.nodes[id].isKnown = true
	s.last = id
	s.inTick = true
	s.stopped = change.From == engine.Running && change.To == engine.Idle
	isTop := !r.isRoot[id] && r.Spec(id).Parent == engine.Root
	s.topIsHalted = s.stopped && isTop || s.topIsHalted && change.To == engine.Idle
	switch {
	case !r.isRoot[id]:
		s.isOver = s.isOver && change.To == engine.Idle
	case change.To == engine.Running:
		s.rootStarts++
		s.isOver = false
		r.presumeIdle(s)
	case change.To.Done() || s.stopped:
		s.isOver = true
	}
	return cost
}

// presumeIdle is for the start of the root, which leaves no doubt about the nodes that have not been heard of.
func (r rules) presumeIdle(s *state) {
	for spec := range r.All() {
		node := &s.nodes[spec.ID]
		if node.isKnown || node.isOpen {
			continue
		}
		*node = nodeState{isKnown: true}
		if spec.Kind.Traits.Flow.TakesTurns && r.Dialect.Format == dialect.Format3 {
			node.child = unknownChild
		}
	}
}

func (r rules) statusCost(node nodeState, change topic.Change) int {
	switch {
	case node.status == change.From:
		return 0
	case !node.isKnown:
		return unsupported
	case r.logsResets || change.From == engine.Running:
		return impossible
	case change.From == engine.Idle && (node.status.Done() || change.To.Done()):
		return 0
	}
	return 2 * odd
}

// leavesControlAtOnce reports whether a node lies outside a control that has just started, and has ticked no child yet.
func (r rules) leavesControlAtOnce(s *state, id engine.NodeID) bool {
	if !s.inTick {
		return false
	}
	last, node := r.Spec(s.last), s.nodes[s.last]
	return last.Kind.Category == engine.Control && node.status == engine.Running && !last.Contains(id) && !r.hasChildIn(s, last, engine.Runs|engine.Finishes)
}

// follow moves the tick to where a change is.
func (r rules) follow(s *state, change topic.Change, spec *engine.Spec) (cost int) {
	node := &s.nodes[spec.ID]
	isBranch := spec.Last > spec.ID
	finishes := isBranch && s.stopped && s.last == spec.ID && s.inTick
	switch {
	case change.To == engine.Idle:
		cost = r.resetCost(s, change, spec)
	case finishes:
	case !node.isOpen || !isBranch && change.From != engine.Running:
		node.isOpen = false
		cost = r.enter(s, spec, change.From != engine.Running)
		if isBranch && change.To == engine.Running && announcesLate(spec) {
			cost += odd
		}
	case change.To == engine.Running && !node.isKnown && !r.mayAnnounceLate(spec):
		cost = odd
	}
	if change.To == engine.Running {
		return cost
	}
	if isBranch && change.To.Done() {
		cost += r.resultCost(s, spec)
	}
	if change.To.Done() || change.From == engine.Running {
		r.close(s, spec, change.To)
	}
	return cost
}

// enter opens a node and the branches above it. isStart is false if it has been running all along, unheard of.
func (r rules) enter(s *state, spec *engine.Spec, isStart bool) (cost int) {
	for child := spec; !s.nodes[child.ID].isOpen; child = r.Spec(child.Parent) {
		s.nodes[child.ID].isOpen = true
		if child.Parent == 0 {
			break
		}
		parent, above := r.Spec(child.Parent), &s.nodes[child.Parent]
		if isStart && !r.isItsTurn(s, parent, child) {
			cost += odd
		}
		above.child = child.ID
		above.result = engine.Running
		if above.isOpen {
			break
		}
		s.hasUnannounced = true
		switch {
		case !above.isKnown:
			isStart = false
		case !r.mayAnnounceLate(parent):
			cost += odd
		}
	}
	return cost
}

// isItsTurn reports whether a branch could tick a child that is not running.
func (r rules) isItsTurn(s *state, parent, child *engine.Spec) bool {
	flow, above, before := parent.Kind.Traits.Flow, s.nodes[parent.ID], r.previous[child.ID]
	switch {
	case parent.Kind.Category != engine.Control:
		return true
	case flow.GoesOnAfter != engine.Idle:
		return r.isNextInOrder(s, parent, child)
	case above.child == unknownChild:
		return true
	case flow.Recoveries.IsSet() && before == 0:
		return above.child == 0 || above.child != child.ID && above.result == engine.Success
	case flow.Recoveries.IsSet():
		return above.child == before && above.result == engine.Failure
	case flow.TakesTurns:
		wraps := before == 0 && above.child != 0 && r.Spec(above.child).Last == parent.Last
		isFree := above.child == 0 || !above.isOpen || above.result == engine.Failure || s.last == parent.ID
		return isFree && (above.child == before || wraps) || r.maySkip[before]
	case flow.Beside == engine.AllSiblings:
		return above.child >= before || r.maySkip[before]
	}
	return true
}

// isNextInOrder is isItsTurn for a sequence or a fallback.
func (r rules) isNextInOrder(s *state, parent, child *engine.Spec) bool {
	flow, above := parent.Kind.Traits.Flow, s.nodes[parent.ID]
	startsOver := flow.Polls || flow.Reactive
	if !startsOver && above.child >= child.ID {
		return false
	}
	before := r.previous[child.ID]
	for r.maySkip[before] && s.nodes[before].status == engine.Idle {
		before = r.previous[before]
	}
	earlier := s.nodes[before]
	return before == 0 || !earlier.isKnown || earlier.status == flow.GoesOnAfter || flow.Polls && earlier.status == engine.Running
}

// resultCost is for a branch that finishes. As a rule, it does so straight after a node below it, and leaves none running.
func (r rules) resultCost(s *state, spec *engine.Spec) (cost int) {
	if !s.inTick || !spec.Contains(s.last) {
		cost += odd
	}
	if r.logsResets && r.hasChildIn(s, spec, engine.Runs) {
		cost += odd
	}
	return cost
}

// resetCost is for a change to IDLE. The library halts and resets from the bottom up, and from the first child on.
func (r rules) resetCost(s *state, change topic.Change, spec *engine.Spec) (cost int) {
	if r.hasChildIn(s, spec, engine.Runs) {
		cost += 2 * odd
	}
	if spec.Parent == 0 {
		return cost
	}
	parent := r.Spec(spec.Parent)
	if s.inTick && !parent.Contains(s.last) {
		cost += odd
	}
	if parent.Kind.Traits.Flow.Reactive && s.nodes[parent.ID].child == spec.ID && change.From == engine.Running && s.last == spec.ID {
		return cost + odd // It has just started, and it is the later ones that give way.
	}
	for before := r.previous[spec.ID]; before != 0; before = r.previous[before] {
		earlier := s.nodes[before]
		isSpared := parent.Kind.Traits.Flow.Reactive && earlier.status == engine.Running && s.nodes[parent.ID].child == before
		if earlier.isKnown && earlier.status != engine.Idle && !isSpared {
			return cost + odd
		}
		if before == s.last {
			break
		}
	}
	return cost
}

func (r rules) hasChildIn(s *state, spec *engine.Spec, statuses engine.Outcomes) bool {
	for child := range r.Children(spec.ID) {
		if node := s.nodes[child.ID]; node.isKnown && statuses.Has(engine.Did(node.status)) {
			return true
		}
	}
	return false
}

// close ends a node's run, with a result or else with IDLE.
func (r rules) close(s *state, spec *engine.Spec, result engine.Status) {
	node := &s.nodes[spec.ID]
	node.isOpen = false
	if !spec.Kind.Traits.Flow.TakesTurns || result != engine.Success {
		node.child = 0
	}
	if !result.Done() {
		return
	}
	if spec.Parent != 0 {
		s.nodes[spec.Parent].child = spec.ID
		s.nodes[spec.Parent].result = result
	}
	for id := spec.ID + 1; id <= spec.Last && !r.logsResets; id++ {
		below := &s.nodes[id]
		if below.isOpen {
			below.child = 0
		}
		below.status = engine.Idle
		below.isOpen = false
	}
}
