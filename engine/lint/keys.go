package lint

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// supplied reports whether an entry may have a value when something reads it.
func (c *checker) supplied(slot blackboard.Slot) bool {
	entry := c.Board.Entry(slot)
	return c.creators[slot] != nil || c.fromHost[slot] || !entry.Value.Empty() || entry.Private
}

// unreadKeys returns, for each scope, the names of the keys that are written and never read.
func (c *checker) unreadKeys() map[blackboard.ScopeID][]string {
	unread := map[blackboard.ScopeID][]string{}
	for slot := range blackboard.Slot(c.Board.Slots()) {
		if c.writers[slot] != nil && c.readers[slot] == nil {
			key := c.Board.Key(slot)
			unread[key.Scope] = append(unread[key.Scope], key.Name)
		}
	}
	return unread
}

// checkKeys finds the keys that are read and never written.
func (c *checker) checkKeys() {
	const mostComparisons = 200_000
	const shortestMisspelt = 3 // Any shorter name is one edit away from many others.
	comparisons := 0
	unread := c.unreadKeys()
	for slot := range blackboard.Slot(c.Board.Slots()) {
		reader := c.readers[slot]
		if reader == nil || c.supplied(slot) || c.quota.IsFull(UnsetKey) || c.quota.IsFull(NotRemapped) {
			continue
		}
		key := c.Board.Key(slot)
		if !c.Board.Entry(slot).Exists && blackboard.LooksLikeEnum(key.Name) {
			continue
		}
		hint := ""
		comparisons += len(unread[key.Scope])
		if comparisons < mostComparisons && len(key.Name) >= shortestMisspelt {
			hint = spelling.Suggest(key.Name, slices.Values(unread[key.Scope]))
		}
		c.reportUnset(key, reader, hint)
	}
}

func (c *checker) reportUnset(key blackboard.Key, reader *engine.Spec, hint string) {
	if c.reportUnshared(key, reader) {
		return
	}
	callID := c.CallOf(key.Scope)
	if callID == 0 {
		// The robot's program may well supply a key of the root, unless the whole tree is in view.
		if hint != "" || c.isAllInView() {
			c.report(UnsetKey, reader, "%s reads %s, which nothing writes%s", reader.Label(), key.Name, hint)
		}
		return
	}
	call := c.Spec(callID)
	c.report(UnsetKey, reader, "%s reads %s, which nothing writes in %s and its call at %s does not pass in%s",
		reader.Label(), key.Name, call.Type, call.Pos.SeenFrom(reader.Pos), hint)
}

// isAllInView reports whether the tree is a main one that has no node of the user's own.
func (c *checker) isAllInView() bool {
	return !c.hasUnknownCode && c.File.Main == c.ID && !c.File.IsCalledInProject(c.ID)
}

// checkSetBlackboard finds a text that is stored in a key which a script created.
func (c *checker) checkSetBlackboard(spec *engine.Spec) {
	name := spec.KeyWritten()
	if name == "" || spec.Kind.Origin != engine.Library || !c.Dialect.Has(dialect.SetBlackboardErasesScriptKeys) {
		return
	}
	ref, known := c.Board.Find(blackboard.Key{Scope: spec.Scope, Name: name})
	if !known || spec.Port(spec.Kind.Traits.Data.Stores).Key != "" {
		return
	}
	creator := c.scriptCreators[ref.Slot]
	if creator != nil && creator.ID <= spec.ID && c.Board.Entry(ref.Slot).Declared == value.Any {
		c.report(SetScriptKey, spec, "the script at %s creates %s, and on such a key %s's SetBlackboard erases the value, then throws the next time; use a Script",
			creator.Pos.SeenFrom(spec.Pos), name, c.Dialect.LibraryName())
	}
}
