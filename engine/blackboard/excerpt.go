package blackboard

// Excerpt returns a board with the same scopes that has a slot only for each key that it is asked for. It reads any other
// key from this board, which must not change while the excerpt is in use.
func (b *Board) Excerpt() *Board {
	return &Board{layout: &Layout{quirks: b.layout.quirks, scopes: b.layout.scopes}, whole: b}
}

// Take gives a key its slot in an excerpt that is still being made, with the entry that it has in the whole board.
func (b *Board) Take(key Key) Slot {
	slot := b.layout.Resolve(key).Slot
	if int(slot) == len(b.entries) {
		b.entries = append(b.entries, b.entryWithoutSlot(key))
	}
	return slot
}

// entryWithoutSlot returns what a key holds for which the board has no slot.
func (b *Board) entryWithoutSlot(key Key) Entry {
	if b.whole == nil {
		return Entry{}
	}
	return b.whole.Lookup(key)
}
