package engine

import (
	"cmp"
	"slices"
	"time"
	"unsafe"
)

// A proof can leave time out: if a rule holds whenever each wait ends, it holds when each ends on time. The methods here
// let a search end any node's wait without moving the clock, by moving the moments in that node's memory instead. They
// also let it stand in for a node's parent.

// Clock is a node that waits for a moment, whether or not it has set a timer for that.
type Clock struct {
	Node NodeID
	Left time.Duration
}

// AppendClocks appends those of a node and of all below it, in the order of their uids. It is told which of those nodes
// HoldsMoments, so that it need not look at the others.
func (m *Machine) AppendClocks(clocks []Clock, top NodeID, holders []NodeID) []Clock {
	known := len(clocks)
	for _, id := range holders {
		if n := m.node(id); n.timer == 0 && n.nextMoment() > m.now {
			clocks = append(clocks, Clock{Node: id, Left: n.nextMoment().Sub(m.now)})
		}
	}
	for _, timer := range m.timers {
		if timer.Due > m.now && m.tree.Spec(top).Contains(timer.Node) {
			clocks = append(clocks, Clock{Node: timer.Node, Left: timer.Due.Sub(m.now)})
		}
	}
	slices.SortFunc(clocks[known:], func(a, b Clock) int { return cmp.Compare(a.Node, b.Node) })
	return clocks
}

// nextMoment returns the first future moment that the node holds and that the clock can reach, or 0.
func (n *Node) nextMoment() (next Time) {
	m := n.machine
	if n.timer != 0 {
		return m.timers[n.timer-1].Due
	}
	for _, offset := range n.spec.Kind.memory.times {
		if moment := *n.timeAt(offset); moment > m.now && moment <= MaxTime && (next == 0 || moment < next) {
			next = moment
		}
	}
	return next
}

func (n *Node) timeAt(offset uintptr) *Time { return (*Time)(unsafe.Add(n.memory, offset)) }

// Reschedule makes a clock have some time left. With none, its timer fires, and may raise an *Error.
func (m *Machine) Reschedule(id NodeID, left time.Duration) (err error) {
	n := m.node(id)
	next := n.nextMoment()
	if next == 0 { // Another node's timer has halted it.
		return nil
	}
	n.shiftMoments(m.now.Add(left) - next)
	if n.timer == 0 {
		return nil
	}
	timer := m.timers[n.timer-1]
	timer.Due = m.now.Add(left)
	m.placeTimer(int(n.timer-1), timer)
	if left > 0 {
		return nil
	}
	return m.Advance(m.now)
}

func (n *Node) shiftMoments(by Time) {
	layout := &n.spec.Kind.memory
	if len(layout.times) > 0 && !allZero(unsafe.Slice((*byte)(n.memory), layout.bytes)) {
		for _, offset := range layout.times {
			*n.timeAt(offset) += by
		}
	}
	if n.mock == 0 {
		return
	}
	state := mockStateOf(n)
	for _, moment := range []*Time{&state.ready, &state.latest} {
		if *moment > 0 {
			*moment += by
		}
	}
}

// Drift moves the clock and every moment that a node holds alike. Nothing comes any nearer, but what is written next
// bears a later time.
func (m *Machine) Drift(by time.Duration) {
	m.now = m.now.Add(by)
	for _, n := range m.nodes {
		n.shiftMoments(Time(by))
	}
	for i := range m.timers {
		m.timers[i].Due += Time(by)
	}
}

// HoldsMoments reports whether the node's own code can have a clock.
func (s *Spec) HoldsMoments() bool { return len(s.Kind.memory.times) > 0 }

// HoldsVersions reports whether the node's own code can tell that a key has been written since it last looked.
func (s *Spec) HoldsVersions() bool { return len(s.Kind.memory.versions) > 0 }

// KeepsOwnTime reports whether a node may act on the time in a way that its clock does not show, so that time cannot be
// left out of a proof about it.
func (s *Spec) KeepsOwnTime() bool {
	kind := s.Kind
	recounts := kind.Origin != Library && len(kind.memory.times) > 0 && s.looksBack()
	return recounts || kind.UnmarkedTimes || len(kind.Locals) > 0 && !kind.Timeless
}

// HiddenClockReader returns a node of the user's own code that has read the clock and keeps no Time, or 0. No
// fingerprint shows what such a node does next.
func (m *Machine) HiddenClockReader() NodeID {
	for _, n := range m.nodes {
		kind := n.spec.Kind
		if n.readClock && kind.Origin == Custom && len(kind.Locals) == 0 && len(kind.memory.times) == 0 && n.mock == 0 {
			return n.id
		}
	}
	return 0
}

// BeginTick begins a tick in which nothing is ticked but what TickNode is called for. Its error is an *Error.
func (m *Machine) BeginTick() (err error) {
	defer catch(&err)
	m.beginTick()
	return nil
}

// TickNode ticks a node as its parent would. Its error is an *Error.
func (m *Machine) TickNode(id NodeID) (result Status, err error) {
	m.recordUnder(m.ticks)
	defer catch(&err)
	return m.node(id).Tick(), nil
}

// ResetNode halts a node if it is running, and makes it idle, as its parent would. Its error is an *Error.
func (m *Machine) ResetNode(id NodeID) (err error) {
	m.recordUnder(m.ticks)
	defer catch(&err)
	n := m.node(id)
	if n.status == Running {
		n.halt(Cause{Reason: HaltedByUser})
	}
	n.setStatus(Idle)
	return nil
}
