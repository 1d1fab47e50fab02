package engine

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"
)

// Timer is a moment at which something changes for a node. A node has at most one.
type Timer struct {
	Due   Time
	Node  NodeID
	order uint64
}

func compareTimers(a, b Timer) int {
	return cmp.Or(cmp.Compare(a.Due, b.Due), cmp.Compare(a.order, b.order))
}

// SetTimer replaces the node's timer; see Behavior.Timer. A moment that is not in the future, or that
// the clock cannot reach, only cancels the old one.
func (n *Node) SetTimer(due Time) {
	m := n.machine
	if n.timer != 0 && n.due() == due {
		return
	}
	n.CancelTimer()
	if due <= m.now || due > MaxTime {
		return
	}
	m.timersSet++
	m.timers = append(m.timers, Timer{})
	m.placeTimer(len(m.timers)-1, Timer{Due: due, Node: n.id, order: m.timersSet})
	n.emit(Event{Kind: TimerSet, Due: due, Notable: true})
}

// CancelTimer removes the node's timer, if it has one.
func (n *Node) CancelTimer() {
	if n.timer == 0 {
		return
	}
	m := n.machine
	hole, last := int(n.timer-1), len(m.timers)-1
	moved := m.timers[last]
	m.timers = m.timers[:last]
	n.timer = 0
	if hole != last {
		m.placeTimer(hole, moved)
	}
}

// due returns when the node's timer is due or, for a mock that is ready but has not been ticked
// since, when it was. It is 0 if there is no such moment.
func (n *Node) due() Time {
	m := n.machine
	switch {
	case n.timer != 0:
		return m.timers[n.timer-1].Due
	case n.mock != 0:
		return m.mocks[n.mock-1].readyAt()
	}
	return 0
}

// placeTimer fills a hole in the heap. container/heap would allocate for each timer.
func (m *Machine) placeTimer(hole int, timer Timer) {
	fill := func(with Timer) {
		m.timers[hole] = with
		m.node(with.Node).timer = int32(hole + 1)
	}
	for hole > 0 {
		parent := (hole - 1) / 2
		if compareTimers(timer, m.timers[parent]) >= 0 {
			break
		}
		fill(m.timers[parent])
		hole = parent
	}
	for child := 2*hole + 1; child < len(m.timers); child = 2*hole + 1 {
		if child+1 < len(m.timers) && compareTimers(m.timers[child+1], m.timers[child]) < 0 {
			child++
		}
		if compareTimers(timer, m.timers[child]) < 0 {
			break
		}
		fill(m.timers[child])
		hole = child
	}
	fill(timer)
}

// NextTimer returns the timer that is due first.
func (m *Machine) NextTimer() (Timer, bool) {
	if len(m.timers) == 0 {
		return Timer{}, false
	}
	return m.timers[0], true
}

// TimerCount counts the pending timers.
func (m *Machine) TimerCount() int { return len(m.timers) }

// Timers yields the pending timers in the order in which they will fire. The first few cost little,
// however many there are.
func (m *Machine) Timers() iter.Seq[Timer] {
	return func(yield func(Timer) bool) {
		// The frontier holds the places in the heap whose parents have been yielded, with the latest timer first.
		var frontier []int
		latestFirst := func(a, b int) int { return compareTimers(m.timers[b], m.timers[a]) }
		reach := func(place int) {
			if place < len(m.timers) {
				at, _ := slices.BinarySearchFunc(frontier, place, latestFirst)
				frontier = slices.Insert(frontier, at, place)
			}
		}
		reach(0)
		for len(frontier) > 0 {
			place := frontier[len(frontier)-1]
			frontier = frontier[:len(frontier)-1]
			if !yield(m.timers[place]) {
				return
			}
			reach(2*place + 1)
			reach(2*place + 2)
		}
	}
}

// Runs reports whether a node's timer runs code when it fires, as against only marking a moment.
func (m *Machine) Runs(timer NodeID) bool {
	n := m.node(timer)
	runsOwnCode := n.mock == 0 || mockStateOf(n).displaces
	return runsOwnCode && n.spec.Kind.timer != nil
}

// Advance moves the clock forward to a moment, firing timers in order on the way. It ticks nothing.
// After an error, which is an *Error, the clock stands at the timer that raised it.
func (m *Machine) Advance(to Time) (err error) {
	m.begin(m.ticks + 1)
	defer catch(&err)
	for len(m.timers) > 0 && m.timers[0].Due <= to {
		n := m.node(m.timers[0].Node)
		m.now = m.timers[0].Due
		n.CancelTimer()
		n.emit(Event{Kind: TimerFired, Due: m.now, Notable: true})
		if m.Runs(n.id) {
			n.spec.Kind.timer(n)
		}
	}
	m.now = max(m.now, min(to, MaxTime))
	return nil
}

// Seconds returns the shortest duration that is at least that many seconds, when it is divided back
// into a double as C++ does.
func Seconds(seconds float64) time.Duration {
	if math.IsNaN(seconds) || seconds >= time.Duration(MaxTime).Seconds() {
		return time.Duration(MaxTime + 1)
	}
	d := time.Duration(math.Round(max(seconds, 0) * 1e9))
	for float64(d)/1e9 < seconds {
		d++
	}
	return d
}
