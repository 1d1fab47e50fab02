package simulation

import (
	"cmp"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
)

// boardRows is the blackboard's keys in the order in which they are listed. It is worked out again only when a key
// comes or goes.
type boardRows struct {
	tree *engine.Tree
	// presence holds that of each slot when the list was made.
	presence []presence
	// list has every key, and set only those with a value, under their headings.
	list, set []boardRow
	unset     int
	// showsUnset is set while the user wants every key, however many have no value.
	showsUnset bool
}

// boardRow is a key or, if that has no name, the heading of its scope.
type boardRow struct {
	key      blackboard.Key
	presence presence
}

type presence uint8

// The presences, in the order in which their rows are listed.
const (
	heading presence = iota
	hasValue
	declared
	absent
)

func presenceOf(entry *blackboard.Entry) presence {
	switch {
	case !entry.Value.Empty():
		return hasValue
	case entry.Exists:
		return declared
	}
	return absent
}

func compareRows(a, b boardRow) int {
	return cmp.Or(cmp.Compare(a.key.Scope, b.key.Scope), cmp.Compare(a.presence, b.presence), strings.Compare(a.key.Name, b.key.Name))
}

// of returns the rows of a machine's blackboard.
func (r *boardRows) of(machine *engine.Machine) []boardRow {
	if r.noteChanges(machine) {
		r.rebuild(machine.Peek())
	}
	if r.hidesUnset() {
		return r.set
	}
	return r.list
}

// hidesUnset reports whether so many keys have no value that they are left out.
func (r *boardRows) hidesUnset() bool {
	const mostListed = 20
	return r.unset > mostListed && !r.showsUnset
}

// noteChanges reports whether any key has come or gone.
func (r *boardRows) noteChanges(machine *engine.Machine) (changed bool) {
	board := machine.Peek()
	if r.tree != machine.Tree() || len(r.presence) != board.Slots() {
		r.tree = machine.Tree()
		r.presence = make([]presence, board.Slots())
		changed = true
	}
	for slot := range r.presence {
		if now := presenceOf(board.Entry(blackboard.Slot(slot))); now != r.presence[slot] {
			r.presence[slot] = now
			changed = true
		}
	}
	return changed
}

func (r *boardRows) rebuild(board *blackboard.Board) {
	r.list = r.list[:0]
	for key, entry := range board.All() {
		r.list = append(r.list, boardRow{key: key, presence: presenceOf(entry)})
	}
	layout := board.Layout()
	for scope := blackboard.Root + 1; int(scope) < layout.Scopes(); scope++ {
		if !layout.Scope(scope).Private {
			r.list = append(r.list, boardRow{key: blackboard.Key{Scope: scope}, presence: heading})
		}
		for name := range layout.Scope(scope).Remap {
			key := blackboard.Key{Scope: scope, Name: name}
			entry := board.Lookup(key)
			r.list = append(r.list, boardRow{key: key, presence: presenceOf(&entry)})
		}
	}
	slices.SortFunc(r.list, compareRows)
	r.set = r.set[:0]
	r.unset = 0
	for i, row := range r.list {
		headsValues := row.presence == heading && i+1 < len(r.list) && r.list[i+1].presence == hasValue
		switch {
		case row.presence == hasValue || headsValues:
			r.set = append(r.set, row)
		case row.presence != heading:
			r.unset++
		}
	}
}
