package engine

import (
	"unsafe"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// Machine runs one tree. It is not safe for concurrent use, but its observer may call any method
// other than Tick, Advance, Halt, HaltNode and Restore.
type Machine struct {
	// Every tick of a node reads these first fields, so they lie together.
	quirks dialect.QuirkSet
	// toldOf holds the quirks that the observer has heard of. It is no part of a fingerprint, since it decides nothing.
	toldOf dialect.QuirkSet
	// everMet holds those that have decided something, even in a state that has since been restored away.
	everMet dialect.QuirkSet
	stepCounts
	observation

	tree  *Tree
	nodes []*Node // The index is the uid less one.
	// firstKept has the start of each node's part of the kept values, by uid less one.
	firstKept []int32
	scratch   scratch
	// Oracle is nil unless a search makes the choices that mocks leave open.
	Oracle Oracle
	// OnStart, if set, is told at least of each watched node that its conditions have let its own work begin.
	OnStart func(NodeID)
	// OnBreak, if set, is called now and then during a long tick, as a node is entered. It must not change the machine.
	OnBreak func()
	// OnConstruct, if set, is told just before each constructor runs.
	OnConstruct func(NodeID)
	abandoning

	// With each node's nodeState, the rest is the State.
	clockState
	memory []uint64
	kept   []value.Value
	timers []Timer // They form a heap, with the earliest first.
	mocks  []mockState
	board  *blackboard.Board
}

// stepCounts measure the piece of work that is under way: a tick, a halt or an advance of the clock.
type stepCounts struct {
	steps          uint64 // This counts every node that the machine has ever entered.
	beganAt        uint64 // This is what steps was when the work began.
	unwatchedSteps uint64 // Up to this count of steps, the wrapper may skip its checks.
	nextBreak      uint64 // Past this count of steps, OnBreak is due.
	exits          uint32 // This counts the returns, halts and questions of the work so far.
	recording      uint32 // This is the tick under which outcomes are filed.
	// A node that was last active in quietTick may repeat its result unheard. It is the tick before this one, if any.
	quietTick uint32
}

// observation is who hears of events, and of which.
type observation struct {
	notes, everything bool
	fewReturns        bool // See HearOnlyWatchedReturns.
	observer          func(*Event)
	event             Event // This is the one that is being reported.
}

type clockState struct {
	now       Time
	timersSet uint64
	ticks     uint32
	wakeUp    bool
}

// NewMachine returns a machine at time 0, before its first tick.
func NewMachine(tree *Tree) *Machine {
	tree.tabulating.Do(tree.tabulateInputs)
	words, values := 0, 0
	for spec := range tree.All() {
		words += spec.Kind.memory.words
		values += spec.Kind.Keeps
	}
	m := &Machine{
		tree:   tree,
		quirks: tree.Dialect.Quirks(),
		nodes:  make([]*Node, tree.Len()),
		memory: make([]uint64, words+1), // A node that remembers nothing still needs a word to point at.
		kept:   make([]value.Value, values),
		board:  tree.Board.Clone(),
	}
	m.firstKept = make([]int32, tree.Len())
	m.placeNodes()
	return m
}

// placeNodes makes the nodes in one array, with siblings side by side, and gives each its part of the memory.
func (m *Machine) placeNodes() {
	all := make([]Node, m.tree.Len())
	m.nodes[0] = &all[0]
	unplaced := all[1:]
	memory, kept := m.memory, 0
	for spec := range m.tree.All() {
		count := 0
		for child := range m.tree.Children(spec.ID) {
			m.nodes[child.ID-1] = &unplaced[count]
			count++
		}
		n, kind := m.node(spec.ID), spec.Kind
		*n = Node{
			id:        spec.ID,
			kind:      kind.id,
			inputs:    m.tree.inputs.rowOf(spec),
			decorates: count > 0 && (kind.Category == Decorator || kind.Category == SubTree),
			isCustom:  kind.Origin == Custom,
			scripts:   m.tree.inputs.scripts[spec.ID-1],
			machine:   m,
			spec:      spec,
			memory:    unsafe.Pointer(&memory[0]),
			children:  unplaced[:count],
		}
		memory = memory[kind.memory.words:]
		m.firstKept[spec.ID-1] = int32(kept)
		kept += kind.Keeps
		unplaced = unplaced[count:]
		n.prepare()
		m.SetMock(spec.ID, nil)
	}
}

// prepare derives the wrapper's shortcuts from the node's state.
func (n *Node) prepare() {
	n.repeatable = nothingRepeatable
	if n.scripts != nil && n.isOpaque() {
		n.scripts = nil
	}
	n.guarded = n.forced != Idle || n.scripts != nil || n.watched || n.isCustom
	switch {
	case n.mock != 0:
		n.tick = tickMock
	case n.spec.Fault != "":
		n.tick = tickFaulty
	case n.spec.Kind.tick == nil:
		n.tick = tickUndefined
	default:
		n.tick = n.spec.Kind.tick
	}
}

func tickUndefined(n *Node) Status {
	n.Raise("its kind has no tick. Pass the Kind to Define or Stateless")
	return Idle
}

func tickFaulty(n *Node) Status {
	n.Raise("%s", n.spec.Fault)
	return Idle
}

func (m *Machine) node(id NodeID) *Node { return m.nodes[id-1] }

// begin starts a piece of work with a fresh budget of steps. Defer catch with it.
func (m *Machine) begin(recording uint32) {
	m.beganAt = m.steps
	m.exits = 0
	m.nextBreak = m.steps + StepsBetweenBreaks
	m.recordUnder(recording)
}

// recordUnder names the tick under which outcomes are filed from now on.
func (m *Machine) recordUnder(tick uint32) {
	m.recording = tick
	m.planNextCheck()
}

// Tick ticks the root exactly once. Its error is an *Error.
func (m *Machine) Tick() (result Status, err error) {
	defer catch(&err)
	m.beginTick()
	root := m.node(Root)
	if root.returned == Idle { // An error has cut the last tick short, and may have left any node running.
		for _, n := range m.nodes {
			n.repeatable = nothingRepeatable
		}
	}
	result = root.Tick()
	if result.Done() {
		root.setStatus(Idle)
	}
	return result, nil
}

func (m *Machine) beginTick() {
	m.ticks++
	m.begin(m.ticks)
	if m.ticks == 1 {
		m.construct()
	}
}

// construct runs the nodes' constructors. It waits for the first tick so that they see the keys which the
// user has set, as they would see those that a program sets before it builds the tree.
func (m *Machine) construct() {
	for _, n := range m.nodes {
		if construct := n.spec.Kind.Construct; construct != nil && n.spec.Fault == "" {
			if m.OnConstruct != nil {
				m.OnConstruct(n.id)
			}
			construct(n)
		}
	}
}

// Halt is haltTree: it halts the root, and then every node, idle or not.
func (m *Machine) Halt() (err error) {
	m.begin(m.ticks)
	defer catch(&err)
	cause := Cause{Reason: HaltedByUser}
	m.node(Root).halt(cause)
	for _, n := range m.nodes {
		n.halt(cause)
	}
	m.node(Root).setStatus(Idle)
	return nil
}

// HaltNode halts one node if it is running. Its parent is not told.
func (m *Machine) HaltNode(id NodeID) (err error) {
	m.begin(m.ticks)
	defer catch(&err)
	if n := m.node(id); n.status == Running {
		n.halt(Cause{Reason: HaltedByUser})
		n.setStatus(Idle)
	}
	return nil
}

// Force makes a node's next tick return a status, halting what runs below it. Idle takes that back.
func (m *Machine) Force(id NodeID, result Status) {
	n := m.node(id)
	n.forced = result
	n.prepare()
}

// TakeWakeUp reports whether a node has asked for an early tick, and forgets that it has.
func (m *Machine) TakeWakeUp() bool {
	wakeUp := m.wakeUp
	m.wakeUp = false
	return wakeUp
}

// WantsTick is TakeWakeUp without the forgetting.
func (m *Machine) WantsTick() bool { return m.wakeUp }

// Tree returns the tree that the machine runs.
func (m *Machine) Tree() *Tree { return m.tree }

// Now reads the clock.
func (m *Machine) Now() Time { return m.now }

// Ticks counts the ticks begun.
func (m *Machine) Ticks() uint32 { return m.ticks }

// Steps counts the nodes that this machine has visited.
func (m *Machine) Steps() uint64 { return m.steps }

// Board returns the blackboard, ready to record the user as the writer.
func (m *Machine) Board() *blackboard.Board {
	m.board.Writer = blackboard.Stamp{Author: blackboard.User, Tick: m.ticks}
	return m.board
}

// Peek returns the blackboard, to be read only. Unlike Board, it is safe while a script runs.
func (m *Machine) Peek() *blackboard.Board { return m.board }

// Status returns a node's current status.
func (m *Machine) Status(id NodeID) Status { return m.node(id).status }

// ForcedResult returns the result forced on a node's next tick, or Idle.
func (m *Machine) ForcedResult(id NodeID) Status { return m.node(id).forced }

// InTick reports whether a node has been entered in the latest tick and has not returned.
func (m *Machine) InTick(id NodeID) bool {
	n := m.node(id)
	return n.returned == Idle && n.enteredAt > m.beganAt
}

// EntryPoint returns the Event.Point at which a node was last entered in this tick.
func (m *Machine) EntryPoint(id NodeID) uint32 {
	n := m.node(id)
	return uint32(n.enteredAt-m.beganAt) + n.exitsBefore
}

// Point counts the entries, returns, halts and questions of the latest tick, halt or advance.
func (m *Machine) Point() uint32 { return uint32(m.steps-m.beganAt) + m.exits }

// Cause returns why a node last returned or was halted.
func (m *Machine) Cause(id NodeID) Cause { return m.node(id).cause }
