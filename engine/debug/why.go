package debug

import (
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
)

// Link is one step of an explanation.
type Link struct {
	Node engine.NodeID
	At   Moment
	Text string
}

// JoinLinks makes one text of an explanation.
func JoinLinks(links []Link) string {
	texts := make([]string, len(links))
	for i, link := range links {
		texts[i] = link.Text
	}
	return strings.Join(texts, " ")
}

// chain builds an explanation. Each link restates a cause or a note that a node recorded as it decided,
// or a value that it read.
type chain struct {
	*Session
	*evidence
	now   Moment
	links []Link
	told  map[int]bool // facts
}

const mostLinks = 12

// why starts to explain what a node did in the latest tick, or why it did nothing.
func (s *Session) why(id engine.NodeID) {
	c := &chain{Session: s, now: s.Moment(), told: map[int]bool{}}
	s.job = &job{what: "Looking back", end: func(cancelled bool) {
		if !cancelled {
			s.links = c.explain(id)
			s.spareFacts = c.facts
			s.tell(Entry{What: Explained, Event: engine.Event{Node: id}, Text: JoinLinks(s.links)})
		}
	}}
	c.evidence, s.job.run, s.job.unit = s.gather(c.now)
}

// WhyAt explains a node at a moment of the recorded run, at once, and leaves the session where it is.
func (s *Session) WhyAt(id engine.NodeID, at Moment) []Link {
	other := &Session{Run: newRun(s.history), loaded: s.loaded, finder: s.finder}
	defer other.Close()
	other.seek(&goal{limit: at}, func() { other.why(id) })
	other.Finish()
	return other.links
}

func (c *chain) explain(id engine.NodeID) []Link {
	s := c.Session
	if c.now.Tick == 0 {
		return []Link{{id, c.now, "Nothing has been ticked yet."}}
	}
	last := c.outcomeOf(id, len(c.facts))
	switch {
	case s.raised != nil && s.built.Spec(id).Contains(s.raised.Node.ID):
		c.say(s.raised.Node.ID, c.now, "%s raised an error: %s", s.raised.Node.Label(), s.raised.Err)
		c.explainKeys(s.raised.Node, len(c.facts), true)
	case s.IsEntered(id):
		c.explainEntry(id)
	case c.haltBelow(id, last) >= 0:
		c.say(id, c.now, "%s is still RUNNING: it can answer only when it is next ticked", c.label(id))
		c.explainOutcome(c.haltBelow(id, last))
	case s.machine.Outcome(id) != engine.Unticked && last >= 0:
		c.explainOutcome(last)
		c.explainRestart(last)
		c.explainAftermath(last)
	default:
		c.explainAbsence(id)
		c.explainLastTime(id, last)
	}
	c.explainStaleGuards(id)
	if len(c.links) > mostLinks { // the middle of a long descent says least
		c.links = slices.Delete(c.links, mostLinks/4, len(c.links)-mostLinks*3/4)
	}
	return c.links
}

func (c *chain) say(node engine.NodeID, at Moment, format string, args ...any) {
	text := strings.TrimSuffix(fmt.Sprintf(format, args...), ".") + "."
	if !slices.ContainsFunc(c.links, func(link Link) bool { return link.Text == text }) {
		c.links = append(c.links, Link{node, at, text})
	}
}

// when gives "In tick 3, " for a fact that is not of the latest tick.
func (c *chain) when(f *fact) string {
	switch {
	case f.at.Point == afterTick && f.Tick+1 < c.now.Tick:
		return fmt.Sprintf("After tick %d, ", f.Tick)
	case f.at.Point != afterTick && f.Tick < c.now.Tick:
		return fmt.Sprintf("In tick %d, ", f.Tick)
	}
	return ""
}

// explainOutcome tells of a return or a halt, and follows its cause.
func (c *chain) explainOutcome(index int) {
	if index < 0 || c.told[index] {
		return
	}
	c.told[index] = true
	f := &c.facts[index]
	spec, cause := c.built.Spec(f.Node), f.Cause
	if f.Kind == engine.WasHalted {
		c.explainHalt(index)
		return
	}
	// Within a chain, a node that only passed its child's result on is not worth a link.
	if len(c.links) == 0 || !c.built.PassesOn(cause, f.Status) {
		c.say(f.Node, f.at, "%s%s", c.when(f), tellEvent(c.built.Tree, &Entry{Event: f.Event}))
	}
	c.explainNotes(index, false)
	c.explainHaste(index)
	c.explainKeys(spec, index, false)
	const mostChildren = 3
	const mostLookedAt = 100
	began, told, lookedAt := c.facts[c.startOf(index)].Tick, 0, 0
	for child := range c.built.Children(f.Node) {
		named := cause.Reason != 0 && child.ID == cause.Other
		if !named && (f.Status != engine.Failure || told == mostChildren || lookedAt >= mostLookedAt || c.machine.LastActive(child.ID) < began) {
			continue
		}
		lookedAt++
		if below := c.outcomeOf(child.ID, index); below >= 0 && c.facts[below].Tick >= began && (named || c.facts[below].Status == engine.Failure) {
			c.explainOutcome(below)
			told++
		}
	}
}

// haltBelow returns the first halt below a running node since that node's last return, or -1.
func (c *chain) haltBelow(id engine.NodeID, returned int) int {
	for i := returned + 1; i < len(c.facts) && c.machine.Status(id) == engine.Running; i++ {
		if f := &c.facts[i]; f.Kind == engine.WasHalted && f.Node != id && c.built.Spec(id).Contains(f.Node) {
			return i
		}
	}
	return -1
}

func (c *chain) explainHalt(index int) {
	f := &c.facts[index]
	top := index
	for top >= 0 && c.facts[top].Cause.Reason == engine.ParentHalted {
		top = c.outcomeOf(c.facts[top].Cause.By, top)
	}
	if top < 0 {
		top = index
	}
	first := &c.facts[top]
	if top != index {
		c.say(f.Node, f.at, "%s%s was halted along with %s", c.when(f), c.label(f.Node), c.label(first.Node))
	}
	c.say(first.Node, first.at, "%s%s", c.when(first), tellHalt(c.built.Tree, first.Node, first.Cause))
	by := first.Cause.By
	if by == 0 {
		return
	}
	c.explainMisses(top)
	if own := c.last(top, func(f *fact) bool { return f.Node == by }); own >= 0 {
		c.explainNotes(own, false)
	}
	c.explainKeys(c.built.Spec(by), top, false)
	if other := first.Cause.Other; other != 0 && other != first.Node {
		c.explainOutcome(c.outcomeOf(other, top))
	}
}

// explainMisses says how close each leaf that a halt reached was to its end.
func (c *chain) explainMisses(halt int) {
	top := c.built.Spec(c.facts[halt].Node)
	for i := halt; i < len(c.facts) && c.facts[i].Time == c.facts[halt].Time && c.facts[i].Tick == c.facts[halt].Tick; i++ {
		f := &c.facts[i]
		if f.Kind != engine.WasHalted || f.Due == 0 || !top.Contains(f.Node) || !c.built.Spec(f.Node).IsLeaf() {
			continue
		}
		if short := f.Due.Sub(f.Time); short > 0 {
			c.say(f.Node, f.at, "%s missed by %s: it would have been ready at %s", c.label(f.Node), engine.Span(short), f.Due)
		} else {
			c.say(f.Node, f.at, "%s was ready at %s, but no tick came between then and the halt", c.label(f.Node), f.Due)
		}
	}
}

// explainNotes gives the latest of each sort of note that a node made in the run that a fact belongs to.
func (c *chain) explainNotes(index int, passedOver bool) {
	node := c.facts[index].Node
	seen := map[engine.Reason]bool{}
	var notes []*fact
	for i, first := index, c.startOf(index); i >= first; i-- {
		f := &c.facts[i]
		if f.Node != node || f.Kind != engine.Noted || seen[f.Cause.Reason] || !passedOver && c.built.Topic(f.Cause) == engine.PassedOver {
			continue
		}
		if seen[f.Cause.Reason] = true; f.Tick == c.facts[index].Tick || c.built.Lasts(f.Cause) {
			notes = append(notes, f)
		}
	}
	for _, f := range slices.Backward(notes) {
		c.say(node, f.at, "%s%s", c.when(f), c.built.Explain(f.Cause))
	}
}

// explainHaste says when a node's wake-ups have left no time between its ticks.
func (c *chain) explainHaste(index int) {
	f, wakeUps := &c.facts[index], 0
	for _, earlier := range c.facts[c.startOf(index):index] {
		if earlier.Node == f.Node && earlier.Kind == engine.WokeUp && earlier.at.Point != afterTick && earlier.Time == f.Time {
			wakeUps++
		}
	}
	if wakeUps > 0 {
		c.say(f.Node, f.at, "%s woke the tree %s at %s. A wake-up makes the host tick again at once, so no time passes between its runs of a child that finishes at once",
			c.label(f.Node), times(wakeUps), f.Time)
	}
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprint(n, " times")
}

// explainRestart looks behind a run that began after a halt.
func (c *chain) explainRestart(index int) {
	f := &c.facts[index]
	if previous := c.outcomeOf(f.Node, c.startOf(index)); f.Kind == engine.Returned && previous >= 0 && c.facts[previous].Kind == engine.WasHalted {
		c.say(f.Node, c.facts[c.startOf(index)].at, "This run of %s began in tick %d, after a halt had ended the one before", c.label(f.Node), c.facts[c.startOf(index)].Tick)
		c.explainOutcome(previous)
	}
}

// explainAftermath goes up from a return. It gives the notes that are about this branch, and what came
// of a failure.
func (c *chain) explainAftermath(index int) {
	f := &c.facts[index]
	failed := f.Status == engine.Failure
	for child := f.Node; child != engine.Root && f.Kind == engine.Returned; child = c.built.Spec(child).Parent {
		parent, returned := c.built.Spec(c.built.Spec(child).Parent), index
		after := slices.IndexFunc(c.facts[returned:], func(other fact) bool {
			return other.Node == parent.ID && other.Kind == engine.Returned && other.Tick == f.Tick
		})
		if after < 0 {
			return
		}
		index += after
		began := c.facts[c.startOf(returned)].Tick
		for i := c.startOf(index); i < index; i++ {
			note := &c.facts[i]
			if note.Node != parent.ID || note.Kind != engine.Noted || note.Cause.Other != child && parent.Kind.Category != engine.Decorator {
				continue
			}
			if i > returned || c.built.Lasts(note.Cause) && note.Tick >= began {
				c.say(parent.ID, note.at, "%s%s", c.when(note), c.built.Explain(note.Cause))
			}
		}
		if above := &c.facts[index]; failed && (above.Status != engine.Failure || above.Cause.Other != child) {
			c.say(parent.ID, above.at, "%s%s", c.when(above), tellEvent(c.built.Tree, &Entry{Event: above.Event}))
			c.explainOutcome(index)
			failed = false
		}
	}
}

func (c *chain) explainEntry(id engine.NodeID) {
	at, _ := c.Paused()
	if at.Node == id {
		c.say(id, c.now, "%s", tellEvent(c.built.Tree, &Entry{Event: at}))
	} else {
		c.say(id, c.now, "%s is in the middle of its tick, which has got to %s", c.label(id), c.label(at.Node))
	}
	for _, node := range []engine.NodeID{id, c.built.Spec(id).Parent} {
		if own := c.last(len(c.facts), func(f *fact) bool { return f.Node == node }); node != 0 && own >= 0 {
			c.explainNotes(own, false)
		}
	}
	if before := c.last(len(c.facts), func(f *fact) bool {
		return f.Kind == engine.Returned && f.Tick == c.now.Tick && c.built.Spec(f.Node).Parent == c.built.Spec(id).Parent
	}); before >= 0 {
		c.explainOutcome(before)
	}
}

// explainAbsence finds the nearest node above that the latest tick did reach, and asks that one.
func (c *chain) explainAbsence(id engine.NodeID) {
	branch, above := id, c.built.Spec(id).Parent
	entry := -1
	for ; above != 0; branch, above = above, c.built.Spec(above).Parent {
		if entry = c.last(len(c.facts), func(f *fact) bool { return f.Node == above && f.Kind == engine.Entered && f.Tick == c.now.Tick }); entry >= 0 {
			break
		}
	}
	subject := fmt.Sprintf("%s was not ticked in tick %d", c.label(id), c.now.Tick)
	exit := c.outcomeOf(max(above, engine.Root), len(c.facts))
	switch {
	case entry < 0 || c.raised != nil && exit < entry:
		c.say(id, c.now, "%s, which ended in an error before it got there", subject)
		return
	case exit < entry:
		c.say(id, c.now, "%s so far: %s is still in its tick", subject, c.label(above))
		c.explainNotes(c.last(len(c.facts), func(f *fact) bool { return f.Node == above }), true)
		return
	case branch == id:
		c.say(id, c.now, "%s: its parent %s did not tick it", subject, c.label(above))
	default:
		c.say(id, c.now, "%s: it is below %s, which %s did not tick", subject, c.label(branch), c.label(above))
	}
	if c.facts[exit].Kind == engine.WasHalted { // its own return is what left the branch out
		exit = max(c.outcomeOf(above, exit), entry)
	}
	passedOver := c.last(exit, func(f *fact) bool {
		return f.Node == above && f.Kind == engine.Noted && f.Tick == c.now.Tick && c.built.Spec(max(f.Cause.Other, engine.Root)).Parent == above && f.Cause.Other > branch
	})
	switch {
	case passedOver >= entry:
		c.explainNotes(exit, true)
	case c.machine.Status(branch).Done() && c.machine.Status(above) == engine.Running:
		c.say(branch, c.facts[exit].at, "%s has already returned %s, and %s does not tick a finished child again", c.label(branch), c.machine.Status(branch), c.label(above))
	default:
		c.explainOutcome(exit)
	}
}

// explainLastTime adds what a node did when it last did anything, however long ago.
func (c *chain) explainLastTime(id engine.NodeID, last int) {
	if tick := c.machine.LastActive(id); last < 0 && tick > 0 {
		var more func() bool
		for c.evidence, _, more = c.gather(Moment{Tick: tick + 1}); more(); {
			clear(c.told)
		}
		last = c.outcomeOf(id, len(c.facts))
	}
	if last < 0 {
		c.say(id, c.now, "It has never been ticked")
		return
	}
	if f := &c.facts[last]; f.Kind == engine.Returned && f.Status != engine.Failure {
		c.say(id, f.at, "%s%s", c.when(f), tellEvent(c.built.Tree, &Entry{Event: f.Event}))
		return
	}
	c.explainOutcome(last)
	c.explainAftermath(last)
}
