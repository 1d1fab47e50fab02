package engine

import (
	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/source"
)

// Spec is one node of a tree.
type Spec struct {
	Kind *Kind
	Type string // It is as the file spells it. A SubTree's is the ID of the tree that it calls.
	Name string // It is empty if the file gives none.
	Pos  source.Pos

	// Ports has one binding for each of the kind's ports, then any further ones the file gives.
	Ports            []Binding
	ScriptAttributes *ScriptAttributes // It is nil if there are none.
	Scripts          []*script.Bound   // These are the kind's Scripts, bound for this node.
	// Fault is why the node cannot run, such as a wrong number of children. Ticking it is an error.
	Fault string

	ID, Parent NodeID
	Last       NodeID // This is the last node below this one, or else the node itself.
	Depth      int32
	Scope      blackboard.ScopeID
	Locals     blackboard.Slot // The kind's Locals lie in this slot and the following ones.
}

// ScriptAttribute is one of the script attributes that any node may carry.
type ScriptAttribute uint8

// The script attributes. The first four are checked before a tick, in this order.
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

// ScriptAttributeNames are the script attributes as a file spells them.
var ScriptAttributeNames = [...]string{"_failureIf", "_successIf", "_skipIf", "_while", "_onHalted", "_onFailure", "_onSuccess", "_post"}

// ScriptAttributes holds a node's scripts by ScriptAttribute; those it lacks are nil.
type ScriptAttributes [len(ScriptAttributeNames)]*script.Bound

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

// AllScripts yields the scripts of the node's attributes, its kind and its ports.
func (s *Spec) AllScripts(yield func(*script.Bound) bool) {
	if s.ScriptAttributes != nil {
		for _, code := range s.ScriptAttributes {
			if code != nil && !yield(code) {
				return
			}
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

// Script returns the script in one of the node's attributes, or nil.
func (s *Spec) Script(attribute ScriptAttribute) *script.Bound {
	if s.ScriptAttributes == nil {
		return nil
	}
	return s.ScriptAttributes[attribute]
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

// Port returns the binding of one of the kind's ports. It returns nil for the zero PortID, and for another kind's.
func (s *Spec) Port(port PortID) *Binding {
	if !port.IsSet() || port.owner != s.Kind.id {
		return nil
	}
	return &s.Ports[port.index]
}

// Constant returns the whole number that the file gives a port. It reports false if there is no such port, or
// if that has a key or any other value.
func (s *Spec) Constant(port PortID) (int64, bool) {
	binding := s.Port(port)
	if binding == nil {
		return 0, false
	}
	return binding.Constant()
}

// FallbackKeys returns those that the node reads in place of ports that have no value; see Port.FallsBackOnName.
func (s *Spec) FallbackKeys() (keys []blackboard.Key) {
	for i := range s.Ports {
		binding := &s.Ports[i]
		if binding.Port.FallsBackOnName && binding.Given && binding.Key != binding.Port.Name {
			keys = append(keys, blackboard.Key{Scope: s.Scope, Name: binding.Port.Name})
		}
	}
	return keys
}

// KeyWritten returns the name of the key that a node such as SetBlackboard writes; see DataTraits.Stores. It
// returns "" for any other node, and if the name itself comes from the blackboard.
func (s *Spec) KeyWritten() string {
	if !s.Kind.Traits.Data.Stores.IsSet() {
		return ""
	}
	for i := range s.Ports {
		if s.Ports[i].Port.Role == NamesOutput {
			return s.Ports[i].Literal.Text()
		}
	}
	return ""
}

// UsualPlay returns how the node's first run goes under the usual mock of its kind. It reports false if there is
// no such mock, or if that asks.
func (s *Spec) UsualPlay() (Play, bool) {
	if s.Kind.Usual == nil {
		return Play{}, false
	}
	mock := s.Kind.Usual(s)
	if mock == nil || mock.Asks() {
		return Play{}, false
	}
	return mock.Plays[0], true
}
