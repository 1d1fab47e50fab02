package engine

import (
	"math"

	"bttui/engine/blackboard"
)

// EventKind says what an event reports.
type EventKind uint8

// The kinds of event. An observer of NotableEvents hears of all but the first four.
const (
	Entered       EventKind = iota // A node's tick begins.
	StatusChanged                  // A node's status changes from From to Status.
	Reached                        // A node that steps line by line is about to do Statement.
	Noted                          // A node took a decision that its result does not show.
	Returned                       // A node's tick ends with Status.
	WasHalted                      // A running node is about to be halted; Due is its timer.
	Asked                          // A mock waits for Machine.Force to answer it.
	Wrote                          // The value in Slot changed; Node is 0 if no node did it.
	WokeUp                         // A node asked for another tick at once.
	TimerSet                       // A node set its timer for Due.
	TimerFired                     // The clock reached a node's timer.
	Remarked                       // A node did something that would surprise its author.
)

// Event is one thing that happened. It is small and holds no text.
type Event struct {
	Time  Time
	Due   Time
	Cause Cause
	Tick  uint32
	// Point counts the entries, returns, halts and questions of the tick so far, this one included.
	Point     uint32
	Visit     uint32 // This counts how often the node has been entered in this tick; but see Node.PauseAtChild.
	Node      NodeID
	Slot      blackboard.Slot
	Kind      EventKind
	Status    Status
	From      Status
	Statement Statement
	// Notable is false for a return that only repeats what the node did in the tick before, and for
	// entries and status changes.
	Notable bool
}

// Detail is how much an observer hears.
type Detail uint8

// The levels of detail.
const (
	NotableEvents Detail = iota
	WithNotes            // This adds the notes that last for the rest of a run.
	Everything
)

// Observe sets the function that hears of events. An event is good only until the next.
func (m *Machine) Observe(observer func(*Event), detail Detail) {
	m.observer = observer
	var write Event
	m.ObserveWrites(func(slot blackboard.Slot) {
		m.PlaceWrite(&write, slot)
		write = WroteEvent(&write)
		observer(&write)
	})
	m.SetDetail(detail)
}

// ObserveWrites gives the Wrote events to a function of their own, until the next Observe. A tree of scripts makes one for
// every other node, so this lets the event be written straight to where it is kept.
func (m *Machine) ObserveWrites(observer func(blackboard.Slot)) { m.board.OnChange = observer }

// PlaceWrite puts in an event what tells the write that has just changed a slot from others. It leaves the other fields alone.
func (m *Machine) PlaceWrite(event *Event, slot blackboard.Slot) {
	event.Slot = slot
	m.stamp(event)
	event.Node = NodeID(max(m.board.Writer.Author, 0)) // Authors that are not nodes are negative.
}

// WroteEvent returns the whole of the event of a write, given one that PlaceWrite has filled.
func WroteEvent(placed *Event) Event {
	return Event{Kind: Wrote, Notable: true, Slot: placed.Slot, Node: placed.Node, Time: placed.Time, Tick: placed.Tick, Point: placed.Point}
}

// SetDetail changes how much the observer hears.
func (m *Machine) SetDetail(detail Detail) {
	m.notes = detail >= WithNotes
	m.everything = detail == Everything
	m.planNextCheck()
}

// planNextCheck says up to which step the wrapper may take its quick way.
func (m *Machine) planNextCheck() {
	m.unwatchedSteps = min(m.beganAt+MaxSteps, m.nextBreak)
	m.quietTick = m.recording - 1
	if m.everything {
		m.unwatchedSteps = 0
		m.quietTick = math.MaxUint32
	}
}

// Watch makes the observer hear of each entry and return of one node, whatever the level of detail.
func (m *Machine) Watch(id NodeID, on bool) {
	n := m.node(id)
	n.watched = on
	n.prepare()
}

// HearOnlyWatchedReturns spares an observer who does not hear Everything the notable returns of nodes that are not watched.
func (m *Machine) HearOnlyWatchedReturns() { m.fewReturns = true }

// stamp says when an event happens.
func (m *Machine) stamp(event *Event) {
	event.Time = m.now
	event.Tick = m.ticks
	event.Point = m.Point()
}

// emit tells the observer of an event of the node's.
func (n *Node) emit(event Event) {
	m := n.machine
	if m.observer == nil {
		return
	}
	m.event = event
	m.event.Node = n.id
	if n.enteredAt > m.beganAt && event.Visit == 0 {
		m.event.Visit = n.visits
	}
	m.stamp(&m.event)
	m.observer(&m.event)
}
