// Package blackboard is the key-value store of a tree. A Layout, fixed at load, resolves each key of
// each subtree through its remappings to a slot; a Board holds the entries in those slots.
package blackboard

import (
	"strings"

	"bttui/engine/dialect"
	"bttui/engine/pattern"
)

// ScopeID names one blackboard: the root's, or that of one SubTree node.
type ScopeID int32

// Root is the main tree's scope.
const Root ScopeID = 0

// Scope says how one subtree's keys reach its parent's.
type Scope struct {
	Name      string // of the SubTree node, as the library has it in paths
	Parent    ScopeID
	Call      int32             // the uid of that node
	Remap     map[string]string // a key here to a key of the parent
	AutoRemap bool
	BareKeys  bool            // Its call names keys without braces, and can give no constant.
	Private   bool            // It holds one node's own variables, and is no subtree's.
	Local     map[string]bool // keys given as constants, which AutoRemap leaves alone
}

// Remapping returns the attribute with which the scope's call would share a key with its caller. It reports
// false if no attribute can have the key's name.
func (s *Scope) Remapping(key string) (string, bool) {
	if !portName().MatchString(key) || key == "name" || key == "ID" {
		return "", false
	}
	if s.BareKeys {
		return key + `="` + key + `"`, true
	}
	return key + `="{` + key + `}"`, true
}

var portName = pattern.Lazy(`^[A-Za-z][\w-]*$`)

// Key is a name in a scope.
type Key struct {
	Scope ScopeID
	Name  string
}

// Slot is the place of an entry in a Board.
type Slot int32

// Ref is a key resolved for the scope that uses it.
type Ref struct {
	Slot Slot
	// Remapped is set if the entry belongs to another scope. The library checks types less there,
	// and does not unset it.
	Remapped bool
}

// Layout is the scopes of a tree and the keys that its file mentions. It is built while the tree
// loads and never changes afterwards.
type Layout struct {
	quirks dialect.QuirkSet
	scopes []Scope
	keys   keyTable
}

// keyTable numbers keys in the order in which they come.
type keyTable struct {
	bySlot []Key
	slots  map[Key]Slot
}

// add gives key the next slot. The table's first slot is base.
func (t *keyTable) add(key Key, base int) Slot {
	if t.slots == nil {
		t.slots = map[Key]Slot{}
	}
	slot := Slot(base + len(t.bySlot))
	t.slots[key] = slot
	t.bySlot = append(t.bySlot, key)
	return slot
}

// NewLayout returns a layout with only the root scope.
func NewLayout(quirks dialect.QuirkSet) *Layout { return &Layout{quirks: quirks, scopes: []Scope{{}}} }

// AddScope adds a subtree's scope.
func (l *Layout) AddScope(scope Scope) ScopeID {
	l.scopes = append(l.scopes, scope)
	return ScopeID(len(l.scopes) - 1)
}

// Scopes counts the scopes; their IDs run from Root.
func (l *Layout) Scopes() int { return len(l.scopes) }

// Scope returns a scope, which the caller must not change.
func (l *Layout) Scope(id ScopeID) *Scope { return &l.scopes[id] }

// Path returns the library's path of a scope, such as "Dock::4/Align". The root's is empty.
func (l *Layout) Path(id ScopeID) string {
	if id == Root {
		return ""
	}
	return l.Qualified(Key{Scope: l.scopes[id].Parent, Name: l.scopes[id].Name})
}

// Qualified returns the key with its scope's path before it.
func (l *Layout) Qualified(key Key) string {
	if key.Scope == Root {
		return key.Name
	}
	return l.Path(key.Scope) + "/" + key.Name
}

// Follow takes one step along a key's remappings. It reports false if the key stays in its scope.
func (l *Layout) Follow(key Key) (Key, bool) {
	prefixesCount := !l.quirks.Has(dialect.KeysHaveNoPrefixes)
	if global, ok := strings.CutPrefix(key.Name, "@"); ok && prefixesCount {
		return Key{Scope: Root, Name: global}, true
	}
	scope := &l.scopes[key.Scope]
	if outer, ok := scope.Remap[key.Name]; ok {
		return Key{Scope: scope.Parent, Name: outer}, true
	}
	private := prefixesCount && strings.HasPrefix(key.Name, "_")
	if scope.AutoRemap && !private && !scope.Local[key.Name] {
		return Key{Scope: scope.Parent, Name: key.Name}, true
	}
	return key, false
}

// Home follows a key's remappings to the scope that holds its entry.
func (l *Layout) Home(key Key) Key {
	for {
		next, moved := l.Follow(key)
		if !moved {
			return key
		}
		key = next
	}
}

// Resolve returns the slot of a key, adding one if need be. Only a loader may call it.
func (l *Layout) Resolve(key Key) Ref {
	home := l.Home(key)
	slot, ok := l.keys.slots[home]
	if !ok {
		slot = l.keys.add(home, 0)
	}
	return refTo(slot, key, home)
}

func refTo(slot Slot, key, home Key) Ref {
	return Ref{Slot: slot, Remapped: home.Scope != key.Scope && !strings.HasPrefix(key.Name, "@")}
}
