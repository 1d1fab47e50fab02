// Package keymap is the one table of what the keys do. Dispatch, the footer, the help screen and the
// manual all read it.
package keymap

import (
	"iter"
	"slices"

	"bttui/engine"
)

// Binding is one row of the table.
type Binding struct {
	Scope  Scope
	Keys   []string // as Bubble Tea names them; the first is the one shown
	Action Action
	// Command is a line of the scenario language, in which NODE stands for the selected node.
	Command  string
	Outcome  engine.Outcome // of a Guess, a Mark or a ForceRobot
	Backward bool
	// Label is the binding's word in the footer, and Rank its claim to room there: 0 is the best.
	Label string
	Rank  int
	Help  string

	yields bool
}

// Section is a heading of the help, with its bindings.
type Section struct {
	Title    string
	Bindings []Binding
}

// Map is the table, with the user's changes. It never changes once made.
type Map struct{ sections []Section }

// Default returns the table as it comes.
func Default() *Map { return &Map{sections: sections} }

// Sections returns what the help and the manual list.
func (m *Map) Sections() []Section { return m.sections[:len(m.sections)-1] }

// All yields every binding.
func (m *Map) All() iter.Seq[Binding] {
	return func(yield func(Binding) bool) {
		for _, section := range m.sections {
			for _, binding := range section.Bindings {
				if !yield(binding) {
					return
				}
			}
		}
	}
}

// Lookup returns what a key does in the first of the scopes that binds it.
func (m *Map) Lookup(key string, scopes ...Scope) (Binding, bool) {
	for _, scope := range scopes {
		for binding := range m.All() {
			if binding.Scope == scope && slices.Contains(binding.Keys, key) {
				return binding, true
			}
		}
	}
	return Binding{}, false
}

// Footer returns the labelled bindings of the scopes, without those that an earlier scope hides.
func (m *Map) Footer(scopes ...Scope) []Binding {
	var shown []Binding
	for i, scope := range scopes {
		for binding := range m.All() {
			if binding.Scope != scope || binding.Label == "" || len(binding.Keys) == 0 {
				continue
			}
			if _, hidden := m.Lookup(binding.Keys[0], scopes[:i]...); !hidden {
				shown = append(shown, binding)
			}
		}
	}
	return shown
}

// Key returns the first key of an action, for a message that mentions it.
func (m *Map) Key(action Action) string {
	return m.firstKey(func(b Binding) bool { return b.Action == action })
}

// KeyFor returns the first key that runs a command.
func (m *Map) KeyFor(command string) string {
	return m.firstKey(func(b Binding) bool { return b.Command == command })
}

func (m *Map) firstKey(wanted func(Binding) bool) string {
	for binding := range m.All() {
		if wanted(binding) && len(binding.Keys) > 0 {
			return binding.Keys[0]
		}
	}
	return "(no key)"
}

// InPlaceOf returns the key that does in the debugger what another does by default. Any other key stays as it is.
func (m *Map) InPlaceOf(usual string) string {
	original, isBound := Default().Lookup(usual, Tree, Simulation, Global, Diagram)
	if !isBound {
		return usual
	}
	if own, _ := m.Lookup(usual, original.Scope); own.Name() == original.Name() {
		return usual
	}
	return m.firstKey(func(b Binding) bool { return b.Name() == original.Name() })
}
