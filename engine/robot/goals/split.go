package goals

import (
	"fmt"
	"slices"
	"sort"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/robot"
	"bttui/engine/robot/topic"
)

// goal is a stretch of a stream, with the node of each change.
type goal struct {
	rules
	stream *topic.Stream
	// changes begin at the index from in the stream. nodes and doubts are by an index into them.
	from    int
	changes []topic.Change
	nodes   []engine.NodeID
	doubts  map[int][]engine.NodeID
	cost    int
	// end is the state after it. hasEnded is set if that is sure to be between two goals.
	end      state
	hasEnded bool
	// misfit is why the tree is not this goal's, or nil.
	misfit error
}

func (g *goal) to() int { return g.from + len(g.changes) }

// beganEarlier reports whether the recording began in the middle of it.
func (g *goal) beganEarlier() bool { return g.from == 0 && g.end.rootStarts == 0 && !g.isOneTick() }

func (g *goal) isOneTick() bool {
	return g.end.isOver && messageEnd(g.changes, 0) == len(g.changes) && g.changes[0].From == engine.Idle
}

// splitter reads one goal after another from a stream.
type splitter struct {
	stream     *topic.Stream
	logsResets bool
	// layouts are the trees that a goal may have, the likeliest first.
	layouts []*layout
}

// tickPause is the shortest time between two ticks, in microseconds.
const tickPause = 1000

// messageEnd returns the index after the last change of the message that holds one.
func messageEnd(changes []topic.Change, index int) int {
	end := index + 1
	for end < len(changes) && !changes[end].OpensMessage {
		end++
	}
	return end
}

// gapsFrom returns the gaps that the recording shows before a change, and after it.
func gapsFrom(stream *topic.Stream, index int) []topic.Gap {
	return stream.Gaps[sort.Search(len(stream.Gaps), func(i int) bool { return stream.Gaps[i].Before >= index }):]
}

// next reads the goal after another, which is nil for the first. It takes the first tree that fits without strain, or
// else the one that fits best. If none does, the goal has a misfit.
func (s splitter) next(previous *goal) (best *goal) {
	for _, l := range s.layouts {
		g := s.read(l, previous)
		strainsLess := best == nil || best.misfit != nil || g.cost*len(best.changes) < best.cost*len(g.changes)
		if best == nil || g.misfit == nil && strainsLess {
			best = g
		}
		if best.misfit == nil && best.cost < odd {
			break
		}
	}
	return best
}

// read takes the goal after another to be of one tree.
func (s splitter) read(l *layout, previous *goal) *goal {
	g := &goal{rules: rules{layout: l, logsResets: s.logsResets}, stream: s.stream}
	if previous != nil {
		g.from = previous.to()
	}
	var start state
	switch changes := s.stream.Changes; {
	case previous != nil && previous.layout == l && previous.hasEnded:
		start = g.stateAfter(previous.end)
	case g.isOpenedBy(changes[g.from:messageEnd(changes, g.from)]):
		start = g.idleState()
	default:
		start = g.unknownState()
	}
	b := newBeam(g.rules, start)
	length := s.readTicks(g, b)
	b.settle()
	g.changes = s.stream.Changes[g.from:][:length]
	g.nodes = b.nodes[:length]
	g.doubts = b.doubts
	g.end = b.best().state
	if g.misfit == nil {
		g.misfit = g.findAbsentee()
	}
	return g
}

// readTicks returns the number of the goal's changes. It sets the goal's cost and how it ends.
func (s splitter) readTicks(g *goal, b *beam) int {
	changes := s.stream.Changes[g.from:]
	gaps := gapsFrom(s.stream, g.from)
	for first := 0; first < len(changes); {
		afterGap := len(gaps) > 0 && gaps[0].Before <= g.from+first
		if afterGap {
			gaps = gaps[1:]
		}
		b.beginTick(afterGap)
		g.cost = b.best().cost
		end := messageEnd(changes, first)
		// The goal has no recorded end if the next simply begins.
		if first > 0 && !g.rootHasTwins && !b.best().isOver && g.isOpenedBy(changes[first:end]) {
			return first
		}
		startsBefore := b.best().rootStarts
		for i := first; i < end && g.misfit == nil; i++ {
			switch {
			case i > 0 && g.endsBefore(&b.best().state, changes[i-1], changes[i]):
				g.hasEnded = true
				g.cost = b.best().cost
				return i
			case len(g.nodesOf[changes[i].Label]) == 0:
				g.misfit = g.stranger(s.stream.Labels[changes[i].Label])
			default:
				b.read(changes[i])
			}
		}
		// The next goal may also be of another tree, or begin with a twin of the root.
		startsAgain := b.best().rootStarts > startsBefore
		isOutOfPlace := g.misfit != nil || startsAgain || b.best().cost-g.cost >= odd
		if first > 0 && isOutOfPlace && s.opensGoal(g.layout, changes[first:end]) {
			b.settle()
			b.best().rootStarts = startsBefore
			g.misfit = nil
			return first
		}
		if g.misfit != nil {
			return first
		}
		first = end
	}
	g.cost = b.best().cost
	return len(changes)
}

// endsBefore reports whether a change belongs to the next goal.
//
// Messages do not tell: the halts of a cancelled goal are published with the first tick of the next, and from Jazzy on
// so is all of a goal's last tick.
func (g *goal) endsBefore(s *state, last, change topic.Change) bool {
	pauses := change.Stamp-last.Stamp >= tickPause
	isResultOfRoot := change.To.Done() && g.mayBeRoot(change.Label)
	switch {
	case change.To == engine.Idle:
		return false
	case s.isOver && s.stopped && isResultOfRoot && !pauses: // The root has only reset itself on its way to the result.
		return false
	case s.isOver:
		return !g.isFlat() || pauses || g.mayBeRoot(change.Label) && change.From == engine.Idle
	}
	return pauses && change.From == engine.Idle && g.isCancelled(s)
}

// isCancelled reports whether all below the root has been halted. Version 3 leaves the root itself RUNNING then, through
// to the end of the next goal.
func (r rules) isCancelled(s *state) bool {
	if !s.topIsHalted || r.Dialect.Format != dialect.Format3 && !r.isFlat() {
		return false
	}
	for child := range r.Children(engine.Root) {
		if s.nodes[child.ID].status == engine.Running && !r.isRoot[child.ID] {
			return false
		}
	}
	return true
}

// opensGoal reports whether a message is the first tick of a goal, in one tree or in any of the others.
func (s splitter) opensGoal(likeliest *layout, message []topic.Change) bool {
	opens := func(l *layout) bool { return rules{layout: l, logsResets: s.logsResets}.isOpenedBy(message) }
	return opens(likeliest) || slices.ContainsFunc(s.layouts, opens)
}

func (r rules) isOpenedBy(message []topic.Change) bool {
	startsRoot := func(c topic.Change) bool {
		return c.From == engine.Idle && c.To == engine.Running && r.mayBeRoot(c.Label)
	}
	isStranger := func(c topic.Change) bool { return len(r.nodesOf[c.Label]) == 0 }
	start := slices.IndexFunc(message, startsRoot)
	if start < 0 || message[0].From != engine.Idle || slices.ContainsFunc(message, isStranger) {
		return false
	}
	if !r.rootHasTwins {
		return !slices.ContainsFunc(message[:start], func(c topic.Change) bool {
			return r.mayBeRoot(c.Label) || c.From == engine.Running && c.To == engine.Idle
		})
	}
	b := newBeam(r, r.idleState())
	for _, change := range message {
		b.read(change)
	}
	return b.best().rootStarts > 0 && b.best().cost < odd
}

// stranger says how the tree lacks a label.
func (g *goal) stranger(label topic.Label) error {
	switch id := g.Node(label.UID); {
	case label.UID == 0:
		return fmt.Errorf("the log has a node %s, and the tree has none of that name", label.Name)
	case id == 0:
		return fmt.Errorf("the log has %s as node %d, and the tree has only %d nodes", label.Name, label.UID, g.Len())
	default:
		spec := g.Spec(id)
		return fmt.Errorf("the log has %s as node %d, and the tree has %s there (line %d)", label.Name, label.UID, spec.Label(), spec.Pos.Line())
	}
}

// findAbsentee says which node the tree has too many, if it can be sure of one.
func (g *goal) findAbsentee() error {
	if g.beganEarlier() {
		return nil
	}
	firstGap := len(g.nodes)
	if gaps := g.findGaps(); len(gaps) > 0 {
		firstGap = gaps[0].Before
	}
	for _, id := range g.nodes[:firstGap] {
		if absent := g.absentee(id); absent != 0 {
			spec := g.Spec(absent)
			return fmt.Errorf("the tree has %s (line %d), which would have run before %s, and the log has no such node",
				spec.Label(), spec.Pos.Line(), g.Spec(id).Label())
		}
	}
	return nil
}

// findGaps returns those that the recording shows, and those that a change shows by its old status. Their indexes are
// into the goal's changes.
func (g *goal) findGaps() (gaps []topic.Gap) {
	// A gap between two goals goes with the earlier.
	shown := g.stream.Gaps
	if g.from > 0 {
		shown = gapsFrom(g.stream, g.from+1)
	}
	statuses := make([]engine.Status, g.Len()+1)
	// A node's status is sure if no gap has come since its last change.
	gapsAtChange := make([]int, g.Len()+1)
	if g.beganEarlier() {
		for i := range gapsAtChange {
			gapsAtChange[i] = -1
		}
	}
	// Twins in one lane contradict each other.
	canTell := !g.isFlat() || hasUIDs(g.stream)
	message := 0
	for i, change := range g.changes {
		if len(shown) > 0 && shown[0].Before == g.from+i {
			gaps = append(gaps, topic.Gap{Before: i, Cause: shown[0].Cause, Err: shown[0].Err})
			shown = shown[1:]
		}
		if change.OpensMessage {
			message = i
		}
		id := g.nodes[i]
		isSure := canTell && gapsAtChange[id] == len(gaps)
		wasResetSilently := !g.logsResets && (change.From == engine.Idle || statuses[id] == engine.Idle && change.From.Done())
		isRootLeftRunning := g.isRoot[id] && change.From == engine.Running && g.Dialect.Format == dialect.Format3
		isNew := len(gaps) == 0 || gaps[len(gaps)-1].Before < message
		if isSure && change.From != statuses[id] && !wasResetSilently && !isRootLeftRunning && isNew {
			gaps = append(gaps, topic.Gap{Before: message, Cause: robot.MessagesLost})
		}
		statuses[id] = change.To
		gapsAtChange[id] = len(gaps)
	}
	if len(shown) > 0 && shown[0].Before == g.to() {
		gaps = append(gaps, topic.Gap{Before: len(g.changes), Cause: shown[0].Cause, Err: shown[0].Err})
	}
	return gaps
}
