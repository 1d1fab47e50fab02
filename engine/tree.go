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
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/value"
)

// NodeID is a node's uid: depth first from 1, as the library counts. 0 is no node.
type NodeID int32

// Root is the uid of the root node.
const Root NodeID = 1

// Tree is a loaded tree with its subtrees expanded. It never changes.
type Tree struct {
	ID      string
	Dialect dialect.Dialect
	Specs   []Spec            // by uid, less one
	Board   *blackboard.Board // as it is before the first tick

	tabulating sync.Once
	inputs     inputTable
	counting   sync.Once
	labels     map[string]int // how many nodes bear each
}

// Spec is one node of a tree.
type Spec struct {
	Kind *Kind
	Type string // as the file spells it; a SubTree's is the ID of the tree it calls
	Name string // empty if the file gives none
	Pos  source.Pos

	// Ports has one binding for each of the kind's ports, then any further ones the file gives.
	Ports            []Binding
	ScriptAttributes *ScriptAttributes // nil if there are none
	Scripts          []*script.Bound   // the kind's, for this node
	// Fault is why the node cannot run, such as a wrong number of children. Ticking it is an error.
	Fault string

	ID, Parent NodeID
	Last       NodeID // the last node below this one, or the node itself
	Depth      int32
	Scope      blackboard.ScopeID
	Locals     blackboard.Slot // of the first of the kind's Locals; the others follow
}

// Binding is what the file gave one port of one node.
type Binding struct {
	Port    *Port
	Text    string        // as written, or the default
	Literal value.Value   // converted to the port's type; empty for a key
	Script  *script.Bound // of a script port with a literal
	Key     string        // the blackboard key, or empty
	Ref     blackboard.Ref
	Given   bool // by the file, not by default
}

// ScriptAttribute is one of the script attributes that any node may carry.
type ScriptAttribute uint8

// The conditions. The first four are checked before a tick, in this order.
const (
	FailureIf ScriptAttribute = iota
	SuccessIf
	SkipIf
	While
	OnHalted
	OnFailure
	OnSuccess
	Post
)

// ScriptAttributeNames are the conditions' attributes.
var ScriptAttributeNames = [...]string{"_failureIf", "_successIf", "_skipIf", "_while", "_onHalted", "_onFailure", "_onSuccess", "_post"}

// ScriptAttributes holds a node's scripts by ScriptAttribute; those it lacks are nil.
type ScriptAttributes [len(ScriptAttributeNames)]*script.Bound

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
		for child, last := id+1, t.Spec(id).Last; child <= last; child = t.Spec(child).Last + 1 {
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

// Label is what people call the node: its name if it has one, else its type.
func (s *Spec) Label() string {
	if s.Name != "" {
		return s.Name
	}
	return s.Type
}

// IsLeaf reports whether the node has no children and is not meant to have any.
func (s *Spec) IsLeaf() bool { return s.Last == s.ID && s.Kind.Category.IsLeaf() }

// Contains reports whether id is the node or lies below it.
func (s *Spec) Contains(id NodeID) bool { return s.ID <= id && id <= s.Last }

// AllScripts yields the scripts of the node's conditions, its kind and its ports.
func (s *Spec) AllScripts(yield func(*script.Bound) bool) {
	for i := 0; s.ScriptAttributes != nil && i < len(s.ScriptAttributes); i++ {
		if s.ScriptAttributes[i] != nil && !yield(s.ScriptAttributes[i]) {
			return
		}
	}
	for _, code := range s.Scripts {
		if !yield(code) {
			return
		}
	}
	for i := range s.Ports {
		if s.Ports[i].Script != nil && !yield(s.Ports[i].Script) {
			return
		}
	}
}

// Binding returns the port of that name, or nil.
func (s *Spec) Binding(name string) *Binding {
	for i := range s.Ports {
		if s.Ports[i].Port.Name == name {
			return &s.Ports[i]
		}
	}
	return nil
}
