package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Statement is a line of a kind's algorithm, counted from 1. 0 is none.
type Statement uint8

// MaxStatements is how many statements an algorithm may have.
const MaxStatements = 255

// Algorithm is what a kind does, as a few statements for people. The code says which of them it reaches.
type Algorithm struct {
	Statements []string
	// TickChild is the statement that ticks the child, and Halt the heading of those that a halt runs.
	TickChild, Halt Statement
}

// TicksChild and HaltHeading are how an algorithm spells those two statements.
const (
	TicksChild  = "child.tick()"
	HaltHeading = "halt:"
)

// Describe gives the kind its algorithm, and returns a function that finds a statement by a part of it. Both
// are for when the kind is defined: the second panics unless exactly one statement matches.
func (k *Kind) Describe(text string) (find func(part string) Statement) {
	statements := strings.Split(strings.ReplaceAll(strings.TrimSpace(text), "\t", ""), "\n")
	k.Algorithm = &Algorithm{
		Statements: statements,
		TickChild:  firstContaining(statements, TicksChild),
		Halt:       Statement(slices.Index(statements, HaltHeading) + 1),
	}
	return func(part string) Statement {
		first := firstContaining(statements, part)
		if first == 0 || firstContaining(statements[first:], part) != 0 {
			panic(fmt.Sprintf("engine: %q is not on exactly one line of the algorithm of %s", part, k.Name))
		}
		return first
	}
}

// firstContaining returns the first statement that contains a part, or 0.
func firstContaining(statements []string, part string) Statement {
	for i, statement := range statements {
		if strings.Contains(statement, part) {
			return Statement(i + 1)
		}
	}
	return 0
}

// Reach says that the node has got to a statement of its algorithm.
func (n *Node) Reach(statement Statement) { n.statement = statement }

// Return is Reach for a statement that returns a status.
func (n *Node) Return(statement Statement, status Status) Status {
	n.statement = statement
	return status
}

// Pause is Reach for a statement at which a step stops.
func (n *Node) Pause(statement Statement) { n.pause(statement, 0) }

// PauseAtChild is Pause for a statement in a loop over the children. One visit of the node gets there once for each
// child, so the Event.Visit counts on through the children of each visit, and so still names one point of the tick.
func (n *Node) PauseAtChild(statement Statement, child int) {
	var earlierVisits uint32
	if n.enteredAt > n.machine.beganAt {
		earlierVisits = n.visits - 1
	}
	n.pause(statement, earlierVisits*uint32(len(n.children))+uint32(child)+1)
}

// pause takes a visit of 0 for the node's own.
func (n *Node) pause(statement Statement, visit uint32) {
	n.statement = statement
	if !n.spec.Kind.Algorithm.has(statement) {
		n.Raise("its code pauses at a statement that is not in the algorithm of its own kind")
	}
	n.machine.exits++
	if n.machine.everything {
		n.emit(Event{Kind: Reached, Statement: statement, Visit: visit})
	}
}

// has reports whether there is an algorithm and it has a statement.
func (a *Algorithm) has(statement Statement) bool {
	return a != nil && statement > 0 && int(statement) <= len(a.Statements)
}

// Place returns the statement of a node's algorithm that it is at or last left by, or 0. Between the statements
// that a kind marks, the engine knows of two by itself: the child's tick and the halt.
func (m *Machine) Place(id NodeID) Statement {
	n := m.node(id)
	algorithm := n.spec.Kind.Algorithm
	if algorithm == nil || n.mock != 0 {
		return 0
	}
	hasEnteredChild := m.InTick(id) && n.decorates && n.children[0].enteredAt > n.enteredAt
	switch {
	case hasEnteredChild && n.statement < algorithm.TickChild:
		return algorithm.TickChild
	case !algorithm.has(n.statement):
		return 0
	}
	return n.statement
}
