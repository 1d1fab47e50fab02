package blackboard

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"bttui/engine/dialect"
	"bttui/engine/value"
)

// Author is who wrote an entry: a node's uid, or one of the constants.
type Author int32

// Authors that are not nodes.
const (
	User   Author = 0
	Loader Author = -1 // a constant on a SubTree node
	Host   Author = -2 // what the robot's program is assumed to supply
)

// Stamp says who wrote an entry and in which tick.
type Stamp struct {
	Author Author
	Tick   uint32
}

// Version counts the writes to an entry. Nodes keep one to see whether there was another.
type Version uint32

// Entry is one key's place. A port makes its entry exist at load, with a type and no value.
type Entry struct {
	Value    value.Value
	Written  Stamp
	Version  Version
	Declared value.Type
	Exists   bool
	Private  bool // a node's own variable, which is neither listed nor reported
	Holder   Holder
}

// Holder is the C++ type of an entry that has no Declared type of bttui's.
type Holder uint8

// The holders. The library takes the first two for no type at all.
const (
	Open Holder = iota // It takes any value.
	// Boxed is BT::Any, which no text can be converted to.
	Boxed
	// Queue is a Loop's queue. Its value is the text of the items that are left.
	Queue
	// Foreign is a type of the robot's code that bttui does not have, such as a pose.
	Foreign
	// Presumed is Foreign as a guess: the user's own code writes the key, and nothing says with what type.
	Presumed
)

// Board holds the entries of every scope of a tree.
type Board struct {
	// Writer is stamped on whatever is written next.
	Writer Stamp
	// OnChange, if set, hears of each write that changes a value.
	OnChange func(Slot)

	layout  *Layout
	entries []Entry
	added   keyTable // keys first mentioned at run time
	texts   textArrays
	whole   *Board // It is nil unless the board is an excerpt of that one.
}

// New returns an empty board.
func New(layout *Layout) *Board { return &Board{layout: layout} }

// Clone returns an independent copy that reports to nobody.
func (b *Board) Clone() *Board {
	entries := make([]Entry, len(b.layout.keys.bySlot)+len(b.added.bySlot))
	copy(entries, b.entries)
	added := keyTable{bySlot: slices.Clone(b.added.bySlot), slots: maps.Clone(b.added.slots)}
	return &Board{layout: b.layout, entries: entries, added: added, whole: b.whole}
}

// Contents returns the entries and the keys added at run time. The caller must not change or keep them.
func (b *Board) Contents() ([]Entry, []Key) { return b.entries, b.added.bySlot }

// Replace gives the board what Contents once returned, and takes over the list of entries.
func (b *Board) Replace(entries []Entry, added []Key) {
	b.entries = entries
	// Most of the keys are usually there already, and a map is slow to fill.
	same := 0
	for same < min(len(added), len(b.added.bySlot)) && added[same] == b.added.bySlot[same] {
		same++
	}
	for _, key := range b.added.bySlot[same:] {
		delete(b.added.slots, key)
	}
	b.added.bySlot = b.added.bySlot[:same]
	for _, key := range added[same:] {
		b.added.add(key, len(b.layout.keys.bySlot))
	}
}

// Layout returns the board's scopes.
func (b *Board) Layout() *Layout { return b.layout }

// Declare makes a key's entry exist while the tree loads, and returns it. The first port to mention
// a key gives it its type.
func (b *Board) Declare(key Key, t value.Type) (Ref, *Entry) {
	ref := b.layout.Resolve(key)
	if missing := int(ref.Slot) + 1 - len(b.entries); missing > 0 {
		b.entries = append(b.entries, make([]Entry, missing)...)
	}
	entry := b.Entry(ref.Slot)
	if !entry.Exists {
		*entry = Entry{Exists: true, Declared: t}
	}
	return ref, entry
}

// Find returns the slot of a key, if it has one.
func (b *Board) Find(key Key) (Ref, bool) {
	home := b.layout.Home(key)
	slot, ok := b.layout.keys.slots[home]
	if !ok {
		slot, ok = b.added.slots[home]
	}
	return refTo(slot, key, home), ok
}

// Resolve returns the slot of a key at run time, adding one if need be.
func (b *Board) Resolve(key Key) Ref {
	ref, ok := b.Find(key)
	if !ok {
		ref.Slot = b.added.add(b.layout.Home(key), len(b.layout.keys.bySlot))
		b.entries = append(b.entries, b.entryWithoutSlot(key))
	}
	return ref
}

// Entry returns the entry in a slot. The pointer is good until the next Resolve.
func (b *Board) Entry(slot Slot) *Entry { return &b.entries[slot] }

// Lookup returns a copy of a key's entry, which may not exist.
func (b *Board) Lookup(key Key) Entry {
	if ref, ok := b.Find(key); ok && int(ref.Slot) < len(b.entries) { // While a tree loads, a slot may have no entry yet.
		return b.entries[ref.Slot]
	}
	return b.entryWithoutSlot(key)
}

// Slots counts the slots.
func (b *Board) Slots() int { return len(b.entries) }

// Key returns the key that owns a slot.
func (b *Board) Key(slot Slot) Key {
	if loaded := b.layout.keys.bySlot; int(slot) >= len(loaded) {
		return b.added.bySlot[int(slot)-len(loaded)]
	}
	return b.layout.keys.bySlot[slot]
}

// All yields the entries that exist, in the order of their slots.
func (b *Board) All() iter.Seq2[Key, *Entry] {
	return func(yield func(Key, *Entry) bool) {
		for slot := range b.entries {
			entry := &b.entries[slot]
			isListed := entry.Exists && !entry.Private
			if isListed && !yield(b.Key(Slot(slot)), entry) {
				return
			}
		}
	}
}

// HasValues reports whether any listed entry has a value.
func (b *Board) HasValues() bool {
	return slices.ContainsFunc(b.entries, func(entry Entry) bool { return !entry.Private && !entry.Value.Empty() })
}

// Enum stands in for the enums that a robot's C++ registers for every scope: it is a capitalised
// key that the user set to a number on the root blackboard.
func (b *Board) Enum(name string) (value.Value, bool) {
	if !LooksLikeEnum(name) {
		return value.Value{}, false
	}
	entry := b.Lookup(Key{Scope: Root, Name: name})
	return value.Real(entry.Value.Float()), entry.Value.Type().IsNumber() && entry.Written.Author == User
}

// LooksLikeEnum reports whether a name is capitalised.
func LooksLikeEnum(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// Store writes a value with no check of its type.
func (b *Board) Store(slot Slot, v value.Value) {
	entry := b.stamp(slot)
	if entry.Value != v {
		entry.Value = v
		b.reportChange(slot, entry)
	}
}

// StoreNumber is a quicker Store for a number of the type that the entry already holds.
func (b *Board) StoreNumber(slot Slot, number value.Value) {
	entry := b.stamp(slot)
	if entry.Value.TakeNumber(number) {
		b.reportChange(slot, entry)
	}
}

// stamp counts a write, and returns the entry that takes it.
func (b *Board) stamp(slot Slot) *Entry {
	entry := &b.entries[slot]
	entry.Written = b.Writer
	entry.Exists = true
	entry.Version++
	return entry
}

func (b *Board) reportChange(slot Slot, entry *Entry) {
	if b.OnChange != nil && !entry.Private {
		b.OnChange(slot)
	}
}

// Set writes a value as an output port does: the entry takes the type of the first such write and
// keeps it.
func (b *Board) Set(ref Ref, v value.Value) error {
	entry := &b.entries[ref.Slot]
	declared := entry.Declared
	isText := v.Type() == value.String
	var err error
	switch {
	case declared == value.Any:
		// Text that creates an entry leaves its type open, and so does a write to one through a remapping.
		staysOpen := isText
		if entry.Exists {
			staysOpen = ref.Remapped
		}
		if !staysOpen && !b.layout.quirks.Has(dialect.WritesLeaveTypeOpen) {
			entry.Declared = v.Type()
			entry.Holder = Open
		}
	case ref.Remapped && (isText || declared == v.Type()):
		// Through a remapping the library converts nothing, and stores even text as it is.
	case declared != v.Type() && (ref.Remapped || declared == value.String):
		err = &value.MismatchError{Value: v}
	default:
		v, err = v.To(declared)
		if err == nil {
			v, err = v.Into(entry.Value)
		}
	}
	if err != nil {
		return fmt.Errorf("%s is declared %s: %w", b.Key(ref.Slot).Name, declared, err)
	}
	b.Store(ref.Slot, v)
	return nil
}

// Unset removes an entry, type and all.
func (b *Board) Unset(slot Slot) {
	held := !b.entries[slot].Value.Empty()
	b.entries[slot] = Entry{}
	if held && b.OnChange != nil {
		b.OnChange(slot)
	}
}
