package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
)

// This file has the checks over a whole run, and the events that they are about.

// Happening is what a node does in an Event.
type Happening uint8

// The happenings.
const (
	Started Happening = iota // It is ticked, and was not RUNNING.
	Succeeded
	Failed
	Finished // It succeeds or fails.
	Halted
	Skipped
)

var happeningNames = [...]string{"started", "success", "failure", "finished", "halted", "skipped"}

func (h Happening) String() string { return happeningNames[h] }

// Event is something that any of the nodes which match a selector does.
type Event struct {
	Node      Word
	Happening Happening
}

func (e Event) String() string { return Quote(e.Node.Text) + " " + e.Happening.String() }

// Bound says how a number is to be compared.
type Bound uint8

// The bounds.
const (
	Exactly Bound = iota
	AtLeast
	AtMost
)

var boundNames = [...]string{AtLeast: "at least", AtMost: "at most"}

// Count is how often an event should happen.
type Count struct {
	Event Event
	Bound Bound
	Times int
}

// Allows reports whether a number of times is as wanted.
func (c Count) Allows(times int) bool {
	return times == c.Times || c.Bound == AtLeast && times > c.Times || c.Bound == AtMost && times < c.Times
}

// Amount spells the count without its event.
func (c Count) Amount() string { return words(boundNames[c.Bound], prose.Count(c.Times, "time")) }

func (c Count) String() string { return c.Event.String() + " " + c.Amount() }

// Stage is an event in an order. If it is Timed, it must happen at that Time.
type Stage struct {
	Event Event
	Timed bool
	Time  engine.Time
}

func (s Stage) String() string {
	return words(s.Event.String(), when(s.Timed, "at "+time.Duration(s.Time).String()))
}

// Deadline is how long an event may take to come. If it is not Set, the event has until the scenario ends.
type Deadline struct {
	Set    bool
	Within time.Duration
}

func (d Deadline) String() string { return when(d.Set, "within "+d.Within.String()) }

type (
	// ExpectCounts asserts how often some events have happened since the start.
	ExpectCounts struct{ Counts []Count }
	// ExpectOrder asserts that some events have happened in an order since the start, with anything in between.
	ExpectOrder struct{ Stages []Stage }
	// ExpectError asserts that the last tick, halt or move of the clock ended in an error of the node or of one below it.
	// The scenario then goes on.
	ExpectError struct{}
	// Eventually asserts that an event happens from now on.
	Eventually struct {
		Event    Event
		Deadline Deadline
	}
	// Whenever asserts from now on that each Trigger is followed by a Response.
	Whenever struct {
		Trigger, Response Event
		Deadline          Deadline
	}
)

// expectedWords are all that can follow the node of an `expect`. The first are the outcomes, in their order.
var expectedWords = []string{"unticked", "running", "success", "failure", "skipped", "halted", "started", "finished", "error"}

func parseExpect(c *reader) Command {
	if c.accept("that") {
		return ExpectThat{c.expression("the condition")}
	}
	// A node may be called order.
	isNode := slices.Contains(expectedWords, strings.ToLower(c.pastNextWord().peek()))
	if !isNode && c.accept("order") {
		return parseOrder(c)
	}
	node := c.nodeWord("the node")
	pos := c.pos
	index := c.choice(expectedWords...)
	word := expectedWords[index]
	happening := slices.Index(happeningNames[:], word)
	switch {
	case happening >= 0 && !c.done():
		return parseCounts(c, Event{Node: node, Happening: Happening(happening)})
	case word == "started" || word == "finished":
		c.fail(pos, "%s needs a number, as in: expect %s %[1]s at least 1 time", word, Quote(node.Text))
	case word == "running" && startsWithDigit(c.peek()):
		c.fail(pos, "running cannot be counted; write: expect %s started %s times", Quote(node.Text), c.peek())
	}
	c.node = node
	if word == "error" {
		return ExpectError{}
	}
	return Expect{Outcome: engine.Outcome(index)}
}

func parseCounts(c *reader, first Event) Command {
	counts := []Count{c.countOf(first)}
	for c.accept(",") && !c.done() {
		counts = append(counts, c.countOf(c.event()))
	}
	return ExpectCounts{Counts: counts}
}

func (c *reader) countOf(event Event) Count {
	count := Count{Event: event}
	if c.accept("at") {
		count.Bound = AtLeast + Bound(c.choice("least", "most"))
	}
	pos := c.pos
	if word := strings.ToLower(c.peek()); !startsWithDigit(word) {
		example := cmp.Or(map[string]string{"once": "1 time", "twice": "2 times"}[word], "at least 1 time")
		c.fail(pos, "expected a number of times, as in: expect %s %s", event, example)
	}
	count.Times = c.times(0)
	if count.Bound == AtLeast && count.Times == 0 {
		c.fail(pos, "at least 0 times always holds, so it checks nothing")
	}
	return count
}

func parseOrder(c *reader) Command {
	var order ExpectOrder
	for more := true; more; more = c.accept(",") && !c.done() {
		stage := Stage{Event: c.event()}
		if c.accept("at") {
			stage.Timed = true
			stage.Time = engine.Time(c.duration())
		}
		order.Stages = append(order.Stages, stage)
	}
	return order
}

func parseEventually(c *reader) Command { return Eventually{Event: c.event(), Deadline: c.deadline()} }

func parseWhenever(c *reader) Command {
	trigger := c.event()
	c.acceptSynonym(",")
	c.choice("then")
	return Whenever{Trigger: trigger, Response: c.event(), Deadline: c.deadline()}
}

func (c *reader) event() Event {
	node := c.nodeWord("the node")
	if strings.EqualFold(c.peek(), "running") {
		c.fail(c.pos, "running is no event; write: %s started", Quote(node.Text))
	}
	return Event{Node: node, Happening: Happening(c.choice(happeningNames[:]...))}
}

func (c *reader) deadline() Deadline {
	if !c.accept("within") {
		return Deadline{}
	}
	return Deadline{Set: true, Within: c.duration()}
}

func joined[T fmt.Stringer](list []T) string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

func (c ExpectCounts) spell(string) string   { return "expect " + joined(c.Counts) }
func (c ExpectOrder) spell(string) string    { return "expect order " + joined(c.Stages) }
func (ExpectError) spell(node string) string { return words("expect", node, "error") }

func (c Eventually) spell(string) string {
	return words("eventually", c.Event.String(), c.Deadline.String())
}

func (c Whenever) spell(string) string {
	return words("whenever", c.Trigger.String(), "then", c.Response.String(), c.Deadline.String())
}
