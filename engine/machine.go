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
	inputs         []input
	steps          uint64
	beganAt        uint64 // steps, when this tick, halt or advance began
	exits          uint32 // its returns, halts and questions so far
	unwatchedSteps uint64 // up to this count the wrapper may skip its checks
	notes          bool
	everything     bool
	quirks         dialect.QuirkSet
	recording      uint32 // the tick under which outcomes are filed
	observer       func(*Event)

	tree    *Tree
	nodes   []*Node // by uid, less one
	scratch scratch
	// Oracle, if set, answers each mock that asks.
	Oracle       func(NodeID) *Play
	event, write Event // the one being reported

	// With each node's nodeState, the rest is the State.
	clockState
	memory []uint64
	kept   []value.Value
	timers []Timer // a heap
	mocks  []mockState
	board  *blackboard.Board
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
	m := &Machine{tree: tree, inputs: tree.inputs.inputs, quirks: tree.Dialect.Quirks(), nodes: make([]*Node, tree.Len())}
	words, values := 0, 0
	for spec := range tree.All() {
		words, values = words+spec.Kind.memoryWords, values+spec.Kind.Keeps
	}
	m.memory, m.kept = make([]uint64, words+1), make([]value.Value, values) // one spare, for empty memories to point at
	m.board = tree.Board.Clone()

	memory, kept, unplaced := m.memory, m.kept, make([]Node, tree.Len())
	m.nodes[0], unplaced = &unplaced[0], unplaced[1:]
	for spec := range tree.All() {
		n, kind := m.node(spec.ID), spec.Kind
		*n = Node{id: spec.ID, firstInput: tree.inputs.rows[spec.ID-1], machine: m, spec: spec, memory: unsafe.Pointer(&memory[0]), kept: kept[:kind.Keeps]}
		memory, kept = memory[kind.memoryWords:], kept[kind.Keeps:]
		count := 0
		for child := range tree.Children(spec.ID) {
			m.nodes[child.ID-1] = &unplaced[count]
			count++
		}
		n.children, unplaced = unplaced[:count], unplaced[count:]
		n.decorates = count > 0 && (kind.Category == Decorator || kind.Category == SubTree)
		n.prepare()
		m.SetMock(spec.ID, nil)
	}
	return m
}

// prepare derives the wrapper's shortcuts from the node's state.
func (n *Node) prepare() {
	n.guarded = n.forced != Idle || n.spec.ScriptAttributes != nil || n.watched || n.spec.Kind.Origin == Custom
	switch {
	case n.mock != 0:
		n.tick = (*Node).tickMock
	case n.spec.Fault != "":
		n.tick = (*Node).tickFaulty
	default:
		n.tick = n.spec.Kind.tick
	}
}

func (n *Node) tickFaulty() Status {
	n.Raise("%s", n.spec.Fault)
	return Idle
}

func (m *Machine) node(id NodeID) *Node { return m.nodes[id-1] }

// Observe sets the function that hears of events. An event is good only until the next.
func (m *Machine) Observe(observer func(*Event), detail Detail) {
	m.observer, m.write = observer, Event{Kind: Wrote, Notable: true}
	m.board.OnChange = func(slot blackboard.Slot) {
		e := &m.write // most of it never changes
		e.Node, e.Slot, e.Time, e.Tick, e.Point = NodeID(max(m.board.Writer.Author, 0)), slot, m.now, m.ticks, m.Point()
		observer(e)
	}
	m.SetDetail(detail)
}

// SetDetail changes how much the observer hears.
func (m *Machine) SetDetail(detail Detail) {
	m.notes, m.everything, m.unwatchedSteps = detail >= WithNotes, detail == Everything, m.beganAt+MaxSteps
	if m.everything {
		m.unwatchedSteps = 0
	}
}

// Watch makes the observer hear of each entry and return of one node, whatever the level of detail.
func (m *Machine) Watch(id NodeID, on bool) {
	n := m.node(id)
	n.watched = on
	n.prepare()
}

// report stamps m.event and passes it on.
func (m *Machine) report() {
	m.event.Time, m.event.Tick, m.event.Point = m.now, m.ticks, m.Point()
	m.observer(&m.event)
}

// begin starts a piece of work with a fresh budget of steps. Defer end with it.
func (m *Machine) begin(recording uint32) {
	m.recording, m.beganAt, m.exits = recording, m.steps, 0
	if !m.everything {
		m.unwatchedSteps = m.steps + MaxSteps
	}
}

// end turns a raised *Error into a returned one. As after a C++ exception, the nodes stay as they were.
func end(err *error) {
	switch raised := recover().(type) {
	case nil:
	case *Error:
		*err = raised
	default:
		panic(raised)
	}
}

// Tick ticks the root exactly once. Its error is an *Error.
func (m *Machine) Tick() (result Status, err error) {
	m.ticks++
	m.begin(m.ticks)
	defer end(&err)
	root := m.node(Root)
	if result = root.Tick(); result.Done() {
		root.setStatus(Idle)
	}
	return result, nil
}

// Halt is haltTree: it halts the root, and then every node, idle or not.
func (m *Machine) Halt() (err error) {
	m.begin(m.ticks)
	defer end(&err)
	cause := Cause{Reason: HaltedByUser}
	m.node(Root).halt(cause)
	for _, n := range m.nodes {
		n.halt(cause)
	}
	return nil
}

// HaltNode halts one node if it is running. Its parent is not told.
func (m *Machine) HaltNode(id NodeID) (err error) {
	m.begin(m.ticks)
	defer end(&err)
	if n := m.node(id); n.status == Running {
		n.halt(Cause{Reason: HaltedByUser})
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

// Outcome returns what a node did in the latest tick or since. A halt by a timer counts towards the
// tick after it as well, because that is the tick that reports it.
func (m *Machine) Outcome(id NodeID) Outcome {
	n := m.node(id)
	return n.in(max(m.ticks, n.lastTick))
}

// OutcomeIn returns what a node did in a tick, if it is among the last HistoryLength.
func (m *Machine) OutcomeIn(id NodeID, tick uint32) Outcome { return m.node(id).in(tick) }

// Landmark is OutcomeIn, except that a halt outweighs a new start in the same tick.
func (m *Machine) Landmark(id NodeID, tick uint32) Outcome {
	if m.node(id).bitsOf(tick)&haltedBit != 0 {
		return Halted
	}
	return m.OutcomeIn(id, tick)
}

// LastActive returns the last tick in which a node did anything, or 0.
func (m *Machine) LastActive(id NodeID) uint32 { return m.node(id).lastTick }

// InTick reports whether a node has been entered in the latest tick and has not returned.
func (m *Machine) InTick(id NodeID) bool {
	n := m.node(id)
	return n.entered && n.enteredAt > m.beganAt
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

// Describe shows a node's memory.
func (m *Machine) Describe(id NodeID) Insight {
	switch n := m.node(id); {
	case n.mock != 0:
		return n.describeMock()
	case n.spec.Kind.describe != nil && n.spec.Fault == "":
		return n.spec.Kind.describe(n)
	}
	return Insight{}
}
