package engine

import (
	"encoding/binary"
	"errors"
	"time"
	"unsafe"

	"bttui/engine/blackboard"
)

// Solo runs the code of one node at a time, while its caller plays the node's children. A search can then learn what each
// node does once, and put those parts together for all the states that have them in common.
type Solo struct {
	machine *Machine
	// PlayChild says what a child does when the node acts on it. It may call Abandon.
	PlayChild func(child int, act Act) Reply

	// node is the one that is loaded. Its children are then puppets, which pass each act on to PlayChild.
	node       *Node
	puppets    []Node
	puppetSpec Spec
	// timersSet is the machine's count of those when Progress was last called.
	timersSet uint64
	bytes     []byte
}

// Act is something that is done to a node.
type Act uint8

// The acts.
const (
	ActTick  Act = iota
	ActHalt      // Its parent halts it.
	ActTimer     // Its timer is due.
)

// Reply is what a parent sees of an act: what a tick returned, and the status that the node has afterwards.
type Reply struct{ Returned, Status Status }

// OwnState is the part of a state that belongs to one node, with times counted from the present. It has the statuses of
// the node's children, since the node sets those too, and so not its own.
type OwnState struct {
	OwnKey
	// memory has its moments as they would be if the time were soloNow.
	memory string
}

// OwnKey is all that decides how an OwnState will behave. As in a Fingerprinter, all moments that have passed are alike.
type OwnKey struct {
	// bytes has one for each child, and then the memory.
	bytes string
	mock  mockPlace
	// timer is the time left on a timer that runs code, or NoTimer.
	timer time.Duration
}

// NoTimer is the time left on a timer that is not set. It is longer than any other.
const NoTimer = time.Duration(MaxTime + 1)

// Timer returns the time until the node's timer runs code, or NoTimer.
func (s OwnKey) Timer() time.Duration { return s.timer }

// Child returns the status of a child.
func (s OwnKey) Child(index int) Status { return Status(s.bytes[index] &^ markBit) }

// Size returns about how many bytes it takes to copy the state.
func (s OwnKey) Size() int { return len(s.bytes) }

const markBit = 1 << 7

// soloNow is where the clock stands whenever a node is loaded.
const soloNow = Time(time.Hour)

// ErrSharesState ends an act that has used something which is in no OwnState.
var ErrSharesState = errors.New("the node shares state with others")

// CanRunSolo reports whether an OwnState holds all that a node of a machine keeps, as far as can be told without running it.
// It takes for granted that no key changes.
func (m *Machine) CanRunSolo(id NodeID) bool {
	n := m.node(id)
	kind := n.spec.Kind
	keepsMore := kind.Keeps > 0 || len(kind.Locals) > 0 || len(kind.memory.versions) > 0 || kind.Construct != nil
	if keepsMore || kind.UnmarkedTimes || n.isCustom || n.scripts != nil || n.forced != Idle || n.timer != 0 {
		return false
	}
	for i := range n.spec.Ports {
		if n.spec.Ports[i].Port.Script {
			return false
		}
	}
	if n.mock == 0 {
		return true
	}
	state := mockStateOf(n)
	for range state.mock.Expressions { // Any of them might write a key.
		return false
	}
	return state.mock.Rank != Usual && !state.displaces
}

// NewSolo takes over a machine that has not been ticked, and all of whose live nodes can run solo. It also returns
// their states, by uid. The machine keeps its oracle, and is of no other use afterwards.
func NewSolo(m *Machine) (*Solo, []OwnState) {
	s := &Solo{machine: m}
	s.puppetSpec.Kind = &Kind{halt: func(puppet *Node) { s.pass(puppet, ActHalt) }}
	s.puppetSpec.Kind.Traits.Flow.AbandonsChildren = true // A halt leaves the status to the reply.
	m.observer = nil
	m.board.OnChange = nil
	m.SetDetail(NotableEvents)
	states := make([]OwnState, len(m.nodes)+1)
	for spec := range m.Live() {
		states[spec.ID] = s.stateOf(m.node(spec.ID))
	}
	return s, states
}

// Do acts on a node that has a state and a status. Its error is ErrAbandoned, ErrSharesState or an *Error.
func (s *Solo) Do(id NodeID, state OwnState, status Status, act Act) (reply Reply, after Progress, err error) {
	m, n := s.machine, s.machine.node(id)
	children := n.children
	defer func() { n.children = children }()
	defer catch(&err)
	n.children = s.puppetsFor(children)
	s.load(n, state)
	n.status = status
	m.begin(m.ticks)
	switch act {
	case ActTick:
		reply.Returned = n.Tick()
	case ActHalt:
		n.halt(Cause{})
	case ActTimer:
		n.CancelTimer()
		n.spec.Kind.timer(n)
	}
	reply.Status = n.status
	if s.HasShared() {
		return Reply{}, Progress{}, ErrSharesState
	}
	return reply, s.Progress(), nil
}

// Progress is how far an act has got.
type Progress struct {
	State OwnState
	// Woke is set if the node has asked for a tick in this act, and SetTimer if it has set its timer since the last Progress.
	Woke, SetTimer bool
}

// Progress returns that of the act under way.
func (s *Solo) Progress() Progress {
	m := s.machine
	state := s.stateOf(s.node)
	setTimer := m.timersSet != s.timersSet && state.timer != NoTimer
	s.timersSet = m.timersSet
	return Progress{State: state, Woke: m.wakeUp, SetTimer: setTimer}
}

// HasShared reports whether the act under way has taken the blackboard to write to it.
func (s *Solo) HasShared() bool { return s.machine.board.Writer != blackboard.Stamp{} }

// Later returns what becomes of a node's state in a time, which must not go beyond its timer.
func (s *Solo) Later(id NodeID, state OwnState, elapsed time.Duration) OwnState {
	n := s.machine.node(id)
	s.load(n, state)
	s.machine.now = soloNow.Add(elapsed)
	return s.stateOf(n)
}

func (s *Solo) puppetsFor(children []Node) []Node {
	if len(s.puppets) < len(children) {
		s.puppets = make([]Node, len(children))
	}
	tick := func(puppet *Node) Status { return s.pass(puppet, ActTick) }
	for i := range children {
		s.puppets[i] = Node{id: children[i].id, machine: s.machine, spec: &s.puppetSpec, tick: tick}
	}
	return s.puppets[:len(children)]
}

func (s *Solo) pass(puppet *Node, act Act) Status {
	index := 0
	for &s.puppets[index] != puppet {
		index++
	}
	reply := s.PlayChild(index, act)
	puppet.status = reply.Status
	return reply.Returned
}

func memoryOf(n *Node) []byte { return unsafe.Slice((*byte)(n.memory), n.spec.Kind.memory.bytes) }

// load makes a node the only one with a timer, and gives it a state.
func (s *Solo) load(n *Node, state OwnState) {
	m := s.machine
	if s.node != nil {
		s.node.CancelTimer()
	}
	s.node = n
	m.now = soloNow
	m.wakeUp = false
	m.board.Writer = blackboard.Stamp{}
	for i := range n.children {
		n.children[i].status = state.Child(i)
		n.children[i].marked = state.bytes[i]&markBit != 0
	}
	copy(memoryOf(n), state.memory)
	if n.mock != 0 {
		mockStateOf(n).mockPlace = state.mock
	}
	if state.timer != NoTimer {
		m.timers = append(m.timers, Timer{Due: soloNow.Add(state.timer), Node: n.id})
		n.timer = 1
	}
	s.timersSet = m.timersSet
}

// stateOf returns the state of a node as it would be if the time were soloNow.
func (s *Solo) stateOf(n *Node) OwnState {
	m, layout := s.machine, &n.spec.Kind.memory
	s.bytes = s.bytes[:0]
	for i := range n.children {
		child := &n.children[i]
		s.bytes = append(s.bytes, byte(child.status)|byte(bit(child.marked))*markBit)
	}
	s.bytes = append(s.bytes, memoryOf(n)...)
	memory := s.bytes[len(n.children):]
	layout.clearUnused(memory)
	layout.changeMoments(memory, s.shifted)
	state := OwnState{OwnKey: OwnKey{timer: NoTimer}, memory: string(memory)}
	layout.changeMoments(memory, notPast)
	state.bytes = string(s.bytes)
	if n.mock != 0 {
		state.mock = s.placeOf(mockStateOf(n))
	}
	if n.timer != 0 && m.Runs(n.id) {
		state.timer = n.due().Sub(m.now)
	}
	return state
}

// shifted returns the moment that is as far from soloNow as another is from the present. One that never comes stays as it is.
func (s *Solo) shifted(moment Time) Time {
	if moment > MaxTime {
		return moment
	}
	return moment - s.machine.now + soloNow
}

func notPast(moment Time) Time { return max(moment, soloNow) }

// placeOf leaves out what decides nothing.
func (s *Solo) placeOf(state *mockState) mockPlace {
	place := mockPlace{node: state.node, started: state.started, againLeft: state.againLeft}
	switch {
	case state.active:
		place = state.mockPlace
		place.startedAt = 0
		place.ready = notPast(s.shifted(state.ready))
		place.latest = notPast(s.shifted(state.latest))
	case len(state.mock.Plays) == 1: // Its first run is like any other.
		return mockPlace{node: state.node}
	}
	return place
}

// changeMoments changes each Time in a copy of a node's memory. Memory that is as new is the same at any time, and stays so.
func (l *memoryLayout) changeMoments(memory []byte, change func(Time) Time) {
	if allZero(memory) {
		return
	}
	for _, offset := range l.times {
		field := memory[offset:]
		binary.NativeEndian.PutUint64(field, uint64(change(Time(binary.NativeEndian.Uint64(field)))))
	}
}
