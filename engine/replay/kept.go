package replay

import "slices"

// Kept is a journal that has been set aside, cut where its run stood. Those of one history share the inputs that they
// have in common, so each new future costs only what it has changed. It never changes.
type Kept struct {
	start  *journalStart
	length int
	// rest follows the first so many inputs of the start.
	rest, future []Input
	// added counts the inputs that were copied for it.
	added int
}

// journalStart is a list of inputs: the first few of an earlier list, and then its own.
type journalStart struct {
	earlier *journalStart
	shared  int
	own     []Input
}

// keeping is what a history has set aside so far. The journal still begins with the first so many inputs of that.
type keeping struct {
	start     *journalStart
	unchanged int
}

// Keep is Split for a journal that may never be needed again.
func (r *Run) Keep() Kept {
	h := r.history
	// The input before the present one can still be lengthened.
	settled := max(r.state.current.index-1, 0)
	unshared := max(settled-h.keeping.unchanged, 0)
	if kept := &h.keeping; unshared > 0 {
		for kept.start != nil && kept.start.shared >= kept.unchanged { // None of its own inputs is in the journal any more.
			kept.start = kept.start.earlier
		}
		kept.start = &journalStart{earlier: kept.start, shared: kept.unchanged, own: slices.Clone(h.journal[kept.unchanged:settled])}
		kept.unchanged = settled
	}
	rest, future := r.splitFrom(settled)
	return Kept{start: h.keeping.start, length: settled, rest: rest, future: future, added: unshared + len(rest) + len(future)}
}

// Size counts the inputs that it does not share with a journal that was kept before it.
func (k Kept) Size() int { return k.added }

// Split returns what Run.Split did when the journal was kept.
func (k Kept) Split() (past, future []Input) {
	past = make([]Input, k.length, k.length+len(k.rest))
	missing := k.length
	for start := k.start; missing > 0; start = start.earlier {
		if start.shared < missing {
			copy(past[start.shared:missing], start.own)
			missing = start.shared
		}
	}
	return append(past, k.rest...), slices.Clone(k.future)
}
