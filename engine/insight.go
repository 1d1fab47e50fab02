package engine

import (
	"fmt"
	"strings"
)

// Insight is a node's memory, for people.
type Insight struct {
	Summary string  // a few words for the outline, such as "has run"
	Counter Counter // It takes the place of Summary, unless its Of is 0.
	Waits   string  // what the node's timer is for, such as "halts Grasp"
	Fields  []Field
	// From and Until, if they differ, are the span of time that the node is measuring.
	From, Until Time
}

// Text returns the few words for the outline: the counter if there is one, and else the summary.
func (i Insight) Text() string {
	if i.Counter.Of == 0 {
		return i.Summary
	}
	return i.Counter.Join(" of ")
}

// Counter is how far a node has got, as in "attempt 2 of 3" or "1 of 3 done". Before and After are the words
// around the numbers, without the space that parts them from those.
type Counter struct {
	Before string
	At, Of int
	After  string
}

// Join writes the counter with a separator, such as " of " or "/", between its numbers.
func (c Counter) Join(separator string) string {
	return strings.TrimSpace(fmt.Sprintf("%s %d%s%d %s", c.Before, c.At, separator, c.Of, c.After))
}

// Field is one named part of a node's memory.
type Field struct{ Name, Value string }

// Describe shows a node's memory. If the kind's code for that raises an error, it shows the error.
func (m *Machine) Describe(id NodeID) Insight {
	insight, err := describe(m.node(id))
	if err != nil {
		return Insight{Fields: []Field{{Name: "error", Value: err.Error()}}}
	}
	return insight
}

func describe(n *Node) (insight Insight, err error) {
	defer catch(&err)
	switch {
	case n.mock != 0:
		return mockStateOf(n).describe(), nil
	case n.spec.Kind.describe != nil && n.spec.Fault == "":
		return n.spec.Kind.describe(n), nil
	}
	return Insight{}, nil
}
