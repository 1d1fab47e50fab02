package debug

import (
	"iter"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/source"
	"bttui/engine/value"
)

// What is the sort of an Entry.
type What uint8

// The sorts of entry.
const (
	Happened  What = iota // the engine's event
	Result                // a tick of the root ended with Status
	Input                 // the user did Text
	Notice                // Text says what might mislead
	Raised                // the tree raised the error Text at Node
	Refused               // the command at Pos could not be done, for the reason Text
	Said                  // narration
	Printed               // the expression Text has Value
	Listed                // the root blackboard holds Pairs
	Met                   // an expectation held
	Unmet                 // an expectation did not hold, as Text says
	Stopped               // at the breakpoint that Text names
	Searched              // Text says what a search for a way to Node came to
	Explained             // Text says why Node did what it did
)

// Entry is one thing that a run has to tell. Its Event always has the time and the tick.
type Entry struct {
	engine.Event
	What  What
	Value value.Value    // also what Event.Slot was set to
	Key   blackboard.Key // of Event.Slot
	Text  string
	Pairs []Pair
	Pos   source.Pos
}

// Log holds the latest entries that are worth reading. Older ones can be made again by replay.
type Log struct {
	ring   [logSize / logPage]*[logPage]Entry // in pages, so that a short run pays for few
	oldest int
	total  int
}

const logSize, logPage = 1024, 32

// next returns the place of a new entry, which still holds an old one.
func (l *Log) next() *Entry {
	place := uint(l.total) % logSize
	if l.ring[place/logPage] == nil {
		l.ring[place/logPage] = new([logPage]Entry)
	}
	l.total++
	l.oldest = max(l.oldest, l.total-logSize)
	return l.entry(l.total - 1)
}

func (l *Log) entry(number int) *Entry {
	return &l.ring[uint(number)%logSize/logPage][uint(number)%logPage]
}

// rewind makes total the number of the next entry.
func (l *Log) rewind(total int) {
	if total < l.oldest || total > l.total {
		l.oldest = total
	}
	l.total = total
}

// Len counts the entries held.
func (l *Log) Len() int { return l.total - l.oldest }

// At returns an entry; 0 is the oldest held.
func (l *Log) At(i int) *Entry { return l.entry(l.oldest + i) }

// between yields the entries held with numbers from from up to to.
func (l *Log) between(from, to int) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for i := max(from, l.oldest); i < min(to, l.total); i++ {
			if !yield(l.entry(i)) {
				return
			}
		}
	}
}

func (r *Run) stamped(entry Entry) Entry {
	entry.Time, entry.Tick = r.machine.Now(), r.machine.Ticks()
	return entry
}

// record logs an entry of the run's own.
func (r *Run) record(entry Entry) {
	entry = r.stamped(entry)
	entry.Notable = true
	*r.log.next() = entry
	if r.listen != nil {
		r.listen(entry)
	}
}

// noteNews logs an event, unless another says the same, and looks at it for what might mislead.
func (r *Run) noteNews(event *engine.Event) {
	logged := true
	switch event.Kind {

	case engine.Returned:
		r.glimpse(event.Node, engine.Did(event.Status))
		r.changed = true
		logged = event.Status != engine.Running || r.built.Spec(event.Node).IsLeaf()
	case engine.WasHalted:
		r.glimpse(event.Node, engine.Halted)
		r.changed, r.timerHalts = true, r.inTimers
	case engine.WokeUp:
		r.waker, logged = event.Node, !r.timerHalts && !r.spun
	case engine.TimerSet:
		logged = r.machine.Mock(event.Node) == nil
	case engine.TimerFired:
		logged = !r.machine.Runs(event.Node) && !r.hostSleeps
	case engine.Remarked:
		r.record(Entry{What: Notice, Event: engine.Event{Node: event.Node, Cause: event.Cause}, Text: r.label(event.Node) + ": " + r.built.Explain(event.Cause) + "."})
		return
	default:
	}
	entry := Entry{Event: *event}
	if entry.Notable = logged; logged {
		*r.log.next() = entry
	}
	if r.listen != nil {
		r.listen(entry)
	}
	r.checkTiming(event)
}

// noteWrite fills in only the fields that a write has: a tree of scripts makes one for every other node.
func (r *Run) noteWrite(event *engine.Event) {
	r.changed = true
	r.work += writeCost
	board, entry := r.machine.Peek(), r.log.next()
	entry.Event, entry.What, entry.Value, entry.Key = *event, Happened, board.Entry(event.Slot).Value, board.Key(event.Slot)
	if r.listen != nil {
		r.listen(*entry)
	}
}
