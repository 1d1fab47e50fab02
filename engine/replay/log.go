package replay

import (
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/source"
	"bttui/engine/value"
)

// LogEntry is one thing that a run has to tell. Its Event always has the time and the tick.
type LogEntry struct {
	engine.Event
	// Message is nil for an event of the machine.
	Message Message
	// Pos is that of the line which a Message answers, if there is one.
	Pos source.Pos
	// Key and Value are what an event of the kind Wrote set, and to what.
	Key   blackboard.Key
	Value value.Value

	// isSketch is set on a write of which the log has only the place and the value so far. Few are ever read.
	isSketch bool
}

// Class returns how the entry is to be treated.
func (e *LogEntry) Class() Class {
	if e.Message == nil {
		return ClassEvent
	}
	return e.Message.Class()
}

// IsEvent reports whether the entry is an event of the machine, of some kind.
func (e *LogEntry) IsEvent(kind engine.EventKind) bool { return e.Message == nil && e.Kind == kind }

// IsFailure reports whether the entry fails a test.
func (e *LogEntry) IsFailure() bool {
	class := e.Class()
	return class == ClassUnmet || class == ClassError || class == ClassRefusal
}

// LogPosition counts the entries that a run has logged since its start.
type LogPosition int

// Log holds the latest entries that are worth reading. Older ones can be made again by replay.
type Log struct {
	// The ring is in pages, so that a short run pays for few.
	ring [logSize / logPage]*[logPage]LogEntry
	// No entry from before since is held, and none that the ring has no room for.
	since, end LogPosition
	// passing holds an entry that a listener hears of, and that is not kept.
	passing LogEntry
	// board has the keys of the slots. One keeps its key for as long as the log holds a write to it.
	board *blackboard.Board
}

const (
	logSize = 1024
	logPage = 32
	// longestLoggedText is how many bytes of a written text the log keeps. A listener hears all of it.
	longestLoggedText = 1024
)

func (l *Log) oldest() LogPosition { return max(l.since, l.end-logSize) }

// Len counts the entries held.
func (l *Log) Len() int { return int(l.end - l.oldest()) }

// At returns an entry; 0 is the oldest held. It is good until the run next plays.
func (l *Log) At(i int) *LogEntry { return l.entry(l.oldest() + LogPosition(i)) }

// Position returns that of the next entry.
func (l *Log) Position() LogPosition { return l.end }

// Since returns the entries held from a position on. They are good until the run next plays.
func (l *Log) Since(from LogPosition) []*LogEntry { return l.between(from, l.end) }

func (l *Log) between(from, to LogPosition) (entries []*LogEntry) {
	for position := max(from, l.oldest()); position < min(to, l.end); position++ {
		entries = append(entries, l.entry(position))
	}
	return entries
}

func (l *Log) entry(position LogPosition) *LogEntry {
	place := uint(position) % logSize
	entry := &l.ring[place/logPage][place%logPage]
	if entry.isSketch {
		*entry = l.wholeWrite(entry)
	}
	return entry
}

// wholeWrite returns the entry that a sketch stands for.
func (l *Log) wholeWrite(sketch *LogEntry) LogEntry {
	return LogEntry{Event: engine.WroteEvent(&sketch.Event), Key: l.board.Key(sketch.Slot), Value: sketch.Value}
}

// next returns the place of a new entry, which still holds an old one.
func (l *Log) next() *LogEntry {
	place := uint(l.end) % logSize
	l.end++
	page := &l.ring[place/logPage]
	if *page == nil {
		*page = new([logPage]LogEntry)
	}
	return &(*page)[place%logPage]
}

// unlogged gives an entry an address without allocating one.
func (l *Log) unlogged(entry LogEntry) *LogEntry {
	l.passing = entry
	return &l.passing
}

// rewind makes a position that of the next entry.
func (l *Log) rewind(to LogPosition) {
	l.since = l.oldest()
	if to < l.since || to > l.end {
		l.since = to
	}
	l.end = to
}

// episode is the entries of the last tick, advance or input that logged any.
type episode struct {
	from, to LogPosition
	end      Moment
}

// Episode is the last step of a run that had something to tell.
type Episode struct {
	// From is the position of its first entry.
	From    LogPosition
	Entries []*LogEntry
	// Current is set if no tick or move of the clock has come after it.
	Current bool
}

// Episode returns the last tick, advance or input that logged anything.
func (r *Run) Episode() Episode {
	last := r.state.episode
	return Episode{
		From:    last.from,
		Entries: r.log.between(last.from, last.to),
		Current: r.machine.Ticks() == last.end.Tick && r.machine.Now() == last.end.Time,
	}
}

// noteEpisode is called after a unit that logged something from a position on.
func noteEpisode(r *Run, from LogPosition) {
	last := r.state.episode.end
	// The parts of a tick that was paused belong together.
	if r.ticker.open || last.Tick == r.machine.Ticks() && last.InTick() {
		from = r.state.lastTick.logged
	}
	r.state.episode = episode{from: from, to: r.log.Position(), end: r.Moment()}
}

// record logs a message about a node, or about none if that is 0.
func (r *Run) record(node engine.NodeID, message Message) {
	r.report(LogEntry{Event: engine.Event{Node: node, Notable: true}, Message: message})
}

// report gives an entry the time and the tick, logs it if it is Notable, and tells the listener.
func (r *Run) report(entry LogEntry) {
	entry.Time = r.machine.Now()
	entry.Tick = r.machine.Ticks()
	if entry.Notable {
		*r.log.next() = entry
	}
	if r.listener.Hear != nil {
		r.listener.Hear(r.log.unlogged(entry))
	}
}

// logNotable logs an event, unless another says the same, and looks at it for what might mislead.
func logNotable(r *Run, event *engine.Event) {
	worthLogging := true
	switch event.Kind {
	case engine.Returned:
		noteOutcome(r, event.Node, engine.Did(event.Status))
		worthLogging = event.Status != engine.Running || r.machine.IsEndpoint(event.Node)
	case engine.WasHalted:
		noteOutcome(r, event.Node, engine.Halted)
		r.unit.TimerHalted = r.unit.inTimers
	case engine.WokeUp:
		r.state.host.waker = event.Node
		worthLogging = !r.unit.TimerHalted && !r.state.host.spun
	case engine.TimerSet:
		worthLogging = r.machine.Mock(event.Node) == nil
	case engine.TimerFired:
		if r.state.unseenTimer.Node == 0 {
			r.state.unseenTimer = engine.Timer{Node: event.Node, Due: event.Time}
		}
		worthLogging = !r.machine.Runs(event.Node) && !r.unit.hostSleeps
	case engine.Remarked:
		if event.Cause.Reason == engine.MetQuirk {
			noticeQuirk(r, event.Node, event.Cause.Quirk())
			return
		}
		r.report(LogEntry{Event: engine.Event{Node: event.Node, Cause: event.Cause, Notable: true}, Message: Remark{}})
		return
	default:
	}
	entry := &r.log.passing
	if worthLogging {
		entry = r.log.next()
	}
	*entry = LogEntry{Event: *event}
	entry.Notable = worthLogging
	if r.listener.Hear != nil {
		r.listener.Hear(entry)
	}
	if event.Kind == engine.WasHalted {
		noticeNearMiss(r, event)
	}
}

func noteOutcome(r *Run, node engine.NodeID, outcome engine.Outcome) {
	r.unit.Changed = true
	if len(r.state.invariants) > 0 {
		r.seen[node] |= engine.OutcomesOf(outcome)
	}
}

// logWrite only sketches its entry, because a tree of scripts makes one for every other node.
func (r *Run) logWrite(slot blackboard.Slot) {
	r.unit.Changed = true
	r.state.work += writeCost
	entry := r.log.next()
	entry.isSketch = true
	r.machine.PlaceWrite(&entry.Event, slot)
	entry.Value = r.log.board.Entry(slot).Value
	isHeard := r.listener.Hear != nil && !r.listener.SkipsWrites
	if isHeard || r.trap.Writes || entry.Value.Type() == value.String {
		r.finishWrite(entry, isHeard)
	}
}

// finishWrite completes a sketch for those who want to know of it, and cuts a long text short.
func (r *Run) finishWrite(entry *LogEntry, isHeard bool) {
	*entry = r.log.wholeWrite(entry)
	if isHeard {
		r.listener.Hear(entry)
	}
	if entry.Value.Type() == value.String && len(entry.Value.Text()) > longestLoggedText {
		entry.Value = value.Text(strings.ToValidUTF8(entry.Value.Text()[:longestLoggedText], "") + "…")
	}
	if r.trap.Writes {
		checkTrap(r, &entry.Event)
	}
}
