package engine

import (
	"slices"

	"bttui/engine/blackboard"
	"bttui/engine/script"
)

// Excerpt is some nodes of a machine as a tree of their own, with only the keys that they name. What it costs to make and
// to run does not depend on the rest of the tree.
type Excerpt struct {
	Machine *Machine
	// uids holds, in order, those that its nodes have in the whole tree.
	uids []NodeID
}

// UID returns the one in the excerpt of a node of the whole tree, or 0 if that is left out.
func (e *Excerpt) UID(whole NodeID) NodeID {
	if index, found := slices.BinarySearch(e.uids, whole); found {
		return NodeID(index + 1)
	}
	return 0
}

// Excerpt takes over copies of some nodes of a machine that has not been ticked, in the order of their uids. The first becomes
// the root, and each other's parent must be among them. A copy that has been given another kind starts afresh, and any other in
// the state of its original. The excerpt also has a slot for some further keys.
//
// The machine must not change while the excerpt is in use.
func (m *Machine) Excerpt(specs []Spec, keys []blackboard.Key) *Excerpt {
	e := &Excerpt{uids: make([]NodeID, len(specs))}
	tree := &Tree{ID: m.tree.ID, Dialect: m.tree.Dialect, Guessed: m.tree.Guessed, Specs: specs, Board: m.board.Excerpt()}
	mover := slotMover{from: m.board, to: tree.Board}
	for i := range specs {
		e.uids[i] = specs[i].ID
		mover.moveSpec(&specs[i])
	}
	for _, key := range keys {
		tree.Board.Take(key)
	}
	e.renumber(specs)
	tree.inheritFacts(m)
	e.Machine = NewMachine(tree)
	e.Machine.clockState = m.clockState
	for i, uid := range e.uids {
		if copied, original := e.Machine.nodes[i], m.node(uid); copied.spec.Kind == original.spec.Kind {
			copied.copyState(original)
		}
	}
	return e
}

func (e *Excerpt) renumber(specs []Spec) {
	rootDepth := specs[0].Depth
	for i := range specs {
		spec := &specs[i]
		upToLast, _ := slices.BinarySearch(e.uids, spec.Last+1)
		spec.ID = NodeID(i + 1)
		spec.Parent = e.UID(spec.Parent)
		spec.Last = NodeID(upToLast)
		spec.Depth -= rootDepth
	}
}

// inheritFacts gives an excerpt's tree what a tick can learn of the nodes that it leaves out.
func (t *Tree) inheritFacts(m *Machine) {
	whole := m.tree
	whole.findingUnseen.Do(whole.findUnseenWrites)
	unseenWrites := map[blackboard.Slot]bool{}
	codes := map[blackboard.Slot][]Code{}
	for slot := range blackboard.Slot(t.Board.Slots()) {
		if original, isKnown := m.board.Find(t.Board.Key(slot)); isKnown {
			unseenWrites[slot] = whole.unseenWrites[original.Slot]
			codes[slot] = whole.CodesIn(original.Slot)
		}
	}
	t.findingUnseen.Do(func() { t.unseenWrites = unseenWrites })
	t.codes.filling.Do(func() {
		t.codes.all = whole.Codes()
		t.codes.bySlot = codes
	})
}

// copyState takes that of a node of the same kind which has not been ticked.
func (n *Node) copyState(original *Node) {
	n.machine.SetMock(n.id, original.machine.Mock(original.id))
	n.machine.Force(n.id, original.forced)
	copy(memoryOf(n), memoryOf(original))
	copy(n.kept(), original.kept())
}

// slotMover ties nodes to the slots of an excerpt of their board.
type slotMover struct{ from, to *blackboard.Board }

func (s slotMover) move(slot blackboard.Slot) blackboard.Slot { return s.to.Take(s.from.Key(slot)) }

// moveSpec changes nothing that the spec shares with its original.
func (s slotMover) moveSpec(spec *Spec) {
	// The locals come first, since they have to lie side by side.
	if count := blackboard.Slot(len(spec.Kind.Locals)); count > 0 {
		first := spec.Locals
		for local := range count {
			s.move(first + local)
		}
		spec.Locals = s.move(first)
	}
	spec.Ports = slices.Clone(spec.Ports)
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		if binding.Key != "" {
			binding.Ref.Slot = s.move(binding.Ref.Slot)
		}
		binding.Script = s.moveScript(binding.Script)
	}
	spec.Scripts = slices.Clone(spec.Scripts)
	s.moveScripts(spec.Scripts)
	if spec.ScriptAttributes != nil {
		attributes := *spec.ScriptAttributes
		s.moveScripts(attributes[:])
		spec.ScriptAttributes = &attributes
	}
}

func (s slotMover) moveScripts(scripts []*script.Bound) {
	for i, code := range scripts {
		scripts[i] = s.moveScript(code)
	}
}

func (s slotMover) moveScript(code *script.Bound) *script.Bound {
	if code == nil {
		return nil
	}
	return code.Moved(s.move)
}
