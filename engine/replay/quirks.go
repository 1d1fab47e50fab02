package replay

import (
	"bttui/engine"
	"bttui/engine/dialect"
)

// QuirkMet is the first moment at which a known bug decided something, or a quirk in which the user's robot may
// differ from what bttui has guessed.
type QuirkMet struct {
	Quirk  dialect.Quirk
	Rivals dialect.Rivals
}

// Class implements Message.
func (QuirkMet) Class() Class { return ClassNotice }

// RestsOnVersion reports whether the run so far would be another under some other version than bttui's guess.
func (r *Run) RestsOnVersion() bool {
	tree := r.Tree()
	for quirk := range dialect.Quirks() {
		if r.state.met.Has(quirk) && len(tree.Dialect.Rivals(quirk, tree.Guessed).Versions) > 0 {
			return true
		}
	}
	return false
}

// noticeQuirk is told that a quirk has decided something, perhaps not for the first time. node is 0 if it is one of the host's.
func noticeQuirk(r *Run, node engine.NodeID, quirk dialect.Quirk) {
	if r.state.met.Has(quirk) {
		return
	}
	r.state.met = r.state.met.With(quirk)
	tree := r.Tree()
	rivals := tree.Dialect.Rivals(quirk, tree.Guessed)
	if rivals.Any() || quirk.IsBug() && tree.Dialect.Has(quirk) {
		r.record(node, QuirkMet{Quirk: quirk, Rivals: rivals})
	}
}
