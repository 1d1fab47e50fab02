package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Statement is a line of a kind's algorithm, counted from 1. 0 is none.
type Statement uint8

// MaxStatements is how many lines an algorithm may have.
const MaxStatements = 255

// Algorithm is what a kind does, as a few lines for people. The code says which of them it reaches.
type Algorithm struct {
	Statements []string
	// TickChild is the line that ticks the child, and Halt the heading of those that a halt runs.
	TickChild, Halt Statement
}

// TicksChild and HaltHeading are how an algorithm spells those two lines.
const (
	TicksChild  = "child.tick()"
	HaltHeading = "halt:"
)

// Describe gives the kind its algorithm, and returns a function that finds a line by a part of it. Both
// are for when the kind is defined: the second panics unless exactly one line matches.
func (k *Kind) Describe(text string) (find func(part string) Statement) {
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(text), "\t", ""), "\n")
	index := func(part string) Statement {
		return Statement(slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, part) }) + 1)
	}
	k.Algorithm = &Algorithm{lines, index(TicksChild), Statement(slices.Index(lines, HaltHeading) + 1)}
	return func(part string) Statement {
		line := index(part)
		if line == 0 || slices.ContainsFunc(lines[line:], func(other string) bool { return strings.Contains(other, part) }) {
			panic(fmt.Sprintf("engine: %q is not on exactly one line of the algorithm of %s", part, k.Name))
		}
		return line
	}
}

// Reach says that the node has got to a line of its algorithm.
func (n *Node) Reach(line Statement) { n.line = line }

// Return is Reach for a line that returns a status.
func (n *Node) Return(line Statement, status Status) Status {
	n.line = line
	return status
}

// Pause is Reach for a line at which a step stops.
func (n *Node) Pause(line Statement) {
	n.line = line
	if n.machine.exits++; n.machine.everything {
		n.emit(Event{Kind: Reached, Statement: line})
	}
}

// Place returns the line of a node's algorithm that it is at or last left by, or 0. Between the lines
// that a kind marks, the engine knows of two by itself: the child's tick and the halt.
func (m *Machine) Place(id NodeID) Statement {
	n := m.node(id)
	algorithm := n.spec.Kind.Algorithm
	switch {
	case algorithm == nil || n.mock != 0:
		return 0
	case m.InTick(id) && n.decorates && n.children[0].enteredAt > n.enteredAt && n.line < algorithm.TickChild:
		return algorithm.TickChild
	}
	return n.line
}

// checkContract remarks on what a decorator of the user's own must not do.
func (n *Node) checkContract(result Status) {
	cause := n.cause
	child := &n.children[0]
	ticked := child.enteredAt > n.enteredAt
	switch {
	case ticked && result.Done() && child.returned == Running:
		n.Because(swallowsRunning, child, int64(result), 0)
	case child.status == Running && result != Running:
		n.Because(abandonsChild, child, int64(result), 0)
	case child.status == Running && !ticked:
		n.Because(starvesChild, child, 0, 0)
	default:
		return
	}
	n.Remark()
	n.cause = cause
}
