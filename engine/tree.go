// Package engine runs behavior trees as BehaviorTree.CPP does, on a manual clock.
//
// A Tree is immutable. A Machine runs one, and everything that changes while it does is a State
// that can be copied and restored. A Kind gives a type of node its behaviour through the methods of
// Node. Every tick and halt passes through one wrapper, which tells an observer what happened and
// why. Nothing here reads real time, a file or a terminal.
package engine

import (
	"iter"
	"strconv"
	"sync"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
)

// NodeID is a node's uid: depth first from 1, as the library counts. 0 is no node.
type NodeID int32

// Root is the uid of the root node.
const Root NodeID = 1

// Tree is a loaded tree with its subtrees expanded. It never changes.
type Tree struct {
	ID      string
	Dialect dialect.Dialect
	Guessed dialect.Guesses   // These are the parts of the dialect that nobody has named.
	Specs   []Spec            // The index is the uid less one.
	Board   *blackboard.Board // This is the blackboard as it is before the first tick.

	tabulating sync.Once
	inputs     inputTable
	counting   sync.Once
	labels     map[string]int // This counts the nodes that have each label.

	codes codeTable

	findingUnseen sync.Once
	unseenWrites  map[blackboard.Slot]bool // These are the entries that a node whose code is not known may write.
}

func (t *Tree) findUnseenWrites() {
	t.unseenWrites = map[blackboard.Slot]bool{}
	for spec := range t.All() {
		if spec.Kind.Origin < StandIn || spec.Kind.Finish != nil {
			continue
		}
		for _, binding := range spec.Ports {
			if binding.Key != "" && binding.Port.Direction != In {
				t.unseenWrites[binding.Ref.Slot] = true
			}
		}
	}
}

// Len counts the nodes.
func (t *Tree) Len() int { return len(t.Specs) }

// Spec returns a node.
func (t *Tree) Spec(id NodeID) *Spec { return &t.Specs[id-1] }

// All yields every node in the order of their uids.
func (t *Tree) All() iter.Seq[*Spec] {
	return func(yield func(*Spec) bool) {
		for i := range t.Specs {
			if !yield(&t.Specs[i]) {
				return
			}
		}
	}
}

// Children yields a node's children in order.
func (t *Tree) Children(id NodeID) iter.Seq[*Spec] {
	return func(yield func(*Spec) bool) {
		last := t.Spec(id).Last
		for child := id + 1; child <= last; child = t.Spec(child).Last + 1 {
			if !yield(t.Spec(child)) {
				return
			}
		}
	}
}

// CallOf returns the SubTree node that a scope belongs to, or 0 for the root's.
func (t *Tree) CallOf(scope blackboard.ScopeID) NodeID {
	return NodeID(t.Board.Layout().Scope(scope).Call)
}

// HasNamesake reports whether another node has the same label.
func (t *Tree) HasNamesake(id NodeID) bool {
	t.counting.Do(func() {
		t.labels = map[string]int{}
		for spec := range t.All() {
			t.labels[spec.Label()]++
		}
	})
	return t.labels[t.Spec(id).Label()] > 1
}

// Called returns what a sentence calls a node: its label, with its uid if it has a namesake.
func (t *Tree) Called(id NodeID) string {
	label := t.Spec(id).Label()
	if t.HasNamesake(id) {
		return label + "#" + strconv.Itoa(int(id))
	}
	return label
}
