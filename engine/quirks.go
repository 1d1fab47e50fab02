package engine

import (
	"strings"

	"bttui/engine/dialect"
	"bttui/engine/script"
)

// Has reports whether the tree's dialect has a quirk.
func (n *Node) Has(quirk dialect.Quirk) bool { return n.machine.quirks.Has(quirk) }

// Meets is Has for a moment at which the quirk changes what happens. The user is then told if it is a known bug, or if
// the dialect is a guess and another would differ.
func (n *Node) Meets(quirk dialect.Quirk) bool {
	has := n.Has(quirk)
	if has && quirk.IsBug() {
		n.Note(MetQuirk, nil, int64(quirk), 0)
	}
	if m := n.machine; !m.toldOf.Has(quirk) {
		m.toldOf = m.toldOf.With(quirk)
		m.everMet = m.everMet.With(quirk)
		n.emit(Event{Kind: Remarked, Cause: Cause{A: int64(quirk), By: n.id, Reason: MetQuirk}, Notable: true})
	}
	return has
}

// Quirk returns the one that a cause with the reason MetQuirk is about.
func (c Cause) Quirk() dialect.Quirk { return dialect.Quirk(c.A) }

func (n *Node) meetQuirksOf(code *script.Bound) {
	if len(code.Quirks) > 0 { // Few scripts have any, and this much is inlined.
		n.meetEach(code.Quirks)
	}
}

//go:noinline
func (n *Node) meetEach(quirks []dialect.Quirk) {
	for _, quirk := range quirks {
		if n.machine.notes || !n.machine.toldOf.Has(quirk) { // Otherwise Meets has nothing to say.
			n.Meets(quirk)
		}
	}
}

// LosesWriteTo reports whether the library would lose a value that a port writes to a key.
func (n *Node) LosesWriteTo(key string) bool {
	return strings.HasPrefix(key, "@") && n.Meets(dialect.GlobalOutputsAreLost)
}

// Tree returns the one that the node is in.
func (n *Node) Tree() *Tree { return n.machine.tree }

// WouldFail reports whether a condition that the library does not read now is false. It changes nothing, and looks only
// if the version of the library is a guess.
func (n *Node) WouldFail(code *script.Bound) bool {
	if !n.machine.tree.Guessed.Version || code.Assigns {
		return false
	}
	holds, err := code.Test(n.Board())
	return err == nil && !holds
}

// HasEverMet reports whether a quirk has decided something in the machine's state, or in any that it has been in.
func (m *Machine) HasEverMet(quirk dialect.Quirk) bool {
	return m.everMet.Has(quirk) || m.toldOf.Has(quirk)
}
