package goals

import (
	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/outlook"
	"bttui/engine/pattern"
	"bttui/engine/robot"
	"bttui/engine/robot/topic"
)

// layout is a tree, with the nodes that each label of a stream may stand for.
type layout struct {
	*robot.Tree
	// nodesOf is by the index of a label. It is empty for one that the tree lacks.
	nodesOf      [][]engine.NodeID
	rootHasTwins bool
	// These are by NodeID.
	previous []engine.NodeID // the sibling before, or 0
	maySkip  []bool
	isNamed  []bool // The stream has a label for it.
	isRoot   []bool // It is a node whose run is a goal.
}

func newLayout(tree *robot.Tree) *layout {
	size := tree.Len() + 1
	l := &layout{Tree: tree, previous: make([]engine.NodeID, size), maySkip: make([]bool, size), isNamed: make([]bool, size), isRoot: make([]bool, size)}
	l.isRoot[engine.Root] = !l.isFlat()
	outcomes := outlook.Possible(tree.Tree)
	for spec := range tree.All() {
		l.maySkip[spec.ID] = outcomes.Can(spec.ID, engine.Skipped)
		var before engine.NodeID
		for child := range tree.Children(spec.ID) {
			l.previous[child.ID] = before
			before = child.ID
		}
	}
	return l
}

// isFlat reports whether it only has a lane for each label.
func (l *layout) isFlat() bool { return l.Origin.Place == robot.Nowhere }

// learn takes in the labels that it does not know yet.
func (l *layout) learn(labels []topic.Label) {
	if len(labels) == len(l.nodesOf) {
		return
	}
	byName := map[string][]engine.NodeID{}
	for spec := range l.All() {
		name := l.loggedName(spec)
		byName[name] = append(byName[name], spec.ID)
	}
	for _, label := range labels[len(l.nodesOf):] {
		nodes := byName[label.Name]
		if label.UID != 0 {
			nodes = nil
			if id := l.Node(label.UID); id != 0 && l.loggedName(l.Spec(id)) == label.Name {
				nodes = []engine.NodeID{id}
			}
		}
		l.nodesOf = append(l.nodesOf, nodes)
		l.rootHasTwins = l.rootHasTwins || len(nodes) > 1 && nodes[0] == engine.Root
		for _, id := range nodes {
			l.isNamed[id] = true
		}
	}
}

// loggedName returns what the library calls a node. Version 3 calls a SubTree by its ID, whatever its name.
func (l *layout) loggedName(spec *engine.Spec) string {
	if spec.Kind.Category == engine.SubTree && l.Dialect.Format == dialect.Format3 {
		return spec.Type
	}
	return spec.Label()
}

// strangers counts the labels that it has no node for.
func (l *layout) strangers() (count int) {
	for _, nodes := range l.nodesOf {
		if len(nodes) == 0 {
			count++
		}
	}
	return count
}

// unnamed counts the nodes that the stream never names.
func (l *layout) unnamed() (count int) {
	for _, isNamed := range l.isNamed[engine.Root:] {
		if !isNamed {
			count++
		}
	}
	return count
}

// announcesLate reports whether a branch is known to change its status only when it returns, and so after its children.
// Most become RUNNING before they tick one.
func announcesLate(spec *engine.Spec) bool {
	traits := &spec.Kind.Traits
	return traits.Flow.Polls && spec.Kind.Category == engine.Control && traits.Loading.FromNav2
}

// mayAnnounceLate also holds where that is not known, or differs among the releases of version 3.
func (l *layout) mayAnnounceLate(spec *engine.Spec) bool {
	flow := spec.Kind.Traits.Flow
	ticksSeveral := flow.Reactive || flow.Beside != engine.NoSiblings
	return announcesLate(spec) || spec.Kind.Origin == engine.Guess || ticksSeveral && l.Dialect.Format == dialect.Format3
}

// absentee returns a node that would have been logged before one that was, and whose name the stream never has. It
// returns 0 if there is none.
func (l *layout) absentee(id engine.NodeID) engine.NodeID {
	parent := l.Spec(id).Parent
	if parent == 0 || l.isFlat() {
		return 0
	}
	if parent != engine.Root && !l.isNamed[parent] {
		return parent
	}
	flow := l.Spec(parent).Kind.Traits.Flow
	goesInOrder := flow.GoesOnAfter != engine.Idle || flow.Recoveries.IsSet()
	if before := l.previous[id]; goesInOrder && before != 0 && !l.isNamed[before] && !l.maySkip[before] {
		return before
	}
	return 0
}

// mayBeRoot reports whether a label can stand for a node whose run is a goal.
func (l *layout) mayBeRoot(label uint16) bool {
	nodes := l.nodesOf[label]
	return len(nodes) > 0 && l.isRoot[nodes[0]]
}

// isRecovery reports whether a node is an action that runs to get over a failure. With no tree, that goes by its name.
func (l *layout) isRecovery(spec *engine.Spec) bool {
	if l.isFlat() {
		return usualRecovery().MatchString(spec.Label())
	}
	return robot.IsAction(spec) && l.RecoveryAbove(spec.ID) != 0
}

// usualRecovery matches the names that the recoveries have in Nav2's own trees.
var usualRecovery = pattern.Lazy(`^(Spin|Wait|BackUp|AssistedTeleop|Clear.*Costmap.*)$`)
