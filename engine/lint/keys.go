package lint

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/script"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// supplied reports whether an entry may have a value when something reads it.
func (c *checker) supplied(slot blackboard.Slot) bool {
	entry := c.Board.Entry(slot)
	return c.creators[slot] != nil || !entry.Value.Empty() || entry.Private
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
		if reader == nil || c.supplied(slot) || c.counts[UnsetKey] >= mostFindings {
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
	callID := c.CallOf(key.Scope)
	if callID == 0 {
		// The robot's program may well supply a key of the root, unless the whole tree is in view.
		isAllKnown := !c.hasUnknownCode && c.File.Main == c.ID
		if hint != "" || isAllKnown {
			c.report(UnsetKey, reader, "%s reads %s, which nothing writes%s", reader.Label(), key.Name, hint)
		}
		return
	}
	call := c.Spec(callID)
	outer, known := c.Board.Find(blackboard.Key{Scope: c.Board.Layout().Scope(key.Scope).Parent, Name: key.Name})
	if known && (c.supplied(outer.Slot) || c.readers[outer.Slot] != nil) {
		c.report(NotRemapped, call, `%s (line %d) reads %s, which its caller has but does not pass on; add %[3]s="{%[3]s}"`, reader.Label(), reader.Pos.Line(), key.Name)
		return
	}
	c.report(UnsetKey, reader, "%s reads %s, which nothing writes in %s and its call at line %d does not pass in%s", reader.Label(), key.Name, call.Type, call.Pos.Line(), hint)
}

func (c *checker) checkOutputs(spec *engine.Spec) {
	for _, binding := range spec.Ports {
		if binding.Port.Direction == engine.Out && binding.Given && binding.Key == "" && script.IsName(binding.Text) {
			c.report(OutputBraces, spec, `%s is an output of %s, and without braces it is written nowhere; write %[1]s="{%[3]s}"`, binding.Port.Name, spec.Label(), binding.Text)
		}
	}
}

// entryAttributes are the script attributes that are read only when a node starts.
var entryAttributes = []engine.ScriptAttribute{engine.FailureIf, engine.SuccessIf, engine.SkipIf}

// checkGuards looks for a script that is read on entry only, and whose key something changes while its node runs.
func (c *checker) checkGuards(spec *engine.Spec) {
	if !c.possible.Can(spec.ID, engine.Running) {
		return
	}
	if spec.Script(engine.While) == nil {
		for _, attribute := range entryAttributes {
			c.checkGuard(spec, engine.ScriptAttributeNames[attribute], spec.Script(attribute), "only _while is read on every tick")
		}
	}
	if guard := spec.Port(spec.Kind.Traits.Flow.EntryGuard); guard != nil {
		c.checkGuard(spec, "condition", guard.Script, "a ScriptCondition under a ReactiveSequence is read on every tick")
	}
}

func (c *checker) checkGuard(spec *engine.Spec, name string, guard *script.Bound, advice string) {
	if guard == nil {
		return
	}
	const mostWriters = 100
	for i, slot := range guard.Slots {
		writers := c.writers[slot]
		for _, writer := range writers[:min(len(writers), mostWriters)] {
			if c.runsDuring(writer, spec) && !c.takesTurns(writer, guard) {
				c.report(StaleGuard, spec, "the %s of %s is read only on entry, but %s (line %d) changes %s while it runs; %s",
					name, spec.Label(), writer.Label(), writer.Pos.Line(), guard.Names[i].Text, advice)
				return
			}
		}
	}
}

// takesTurns reports whether a writer, or its parent, is guarded by a key of the same guard. Such nodes
// keep a state between them, and are meant to be read on entry.
func (c *checker) takesTurns(writer *engine.Spec, guard *script.Bound) bool {
	inGuard := func(slot blackboard.Slot) bool { return slices.Contains(guard.Slots, slot) }
	for _, spec := range []*engine.Spec{writer, c.parent(writer)} {
		for _, attribute := range entryAttributes {
			if own := spec.Script(attribute); own != nil && slices.ContainsFunc(own.Slots, inGuard) {
				return true
			}
		}
	}
	return false
}

// runsDuring reports whether one node is ticked beside another that is left running.
func (c *checker) runsDuring(writer, running *engine.Spec) bool {
	common := running
	for !common.Contains(writer.ID) {
		common = c.parent(common)
	}
	if common == running || common == writer {
		return false
	}
	flow := &common.Kind.Traits.Flow
	switch flow.Beside {
	case engine.AllSiblings:
		return true
	case engine.EarlierSiblings: // An earlier branch of a fallback is meant to take over, and not to work beside it.
		return writer.ID < running.ID && flow.GoesOnAfter != engine.Failure
	default:
		return false
	}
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
		c.report(SetScriptKey, spec, "the script at line %d creates %s, and on such a key %s's SetBlackboard erases the value, then throws the next time; use a Script",
			creator.Pos.Line(), name, c.Dialect.LibraryName())
	}
}
