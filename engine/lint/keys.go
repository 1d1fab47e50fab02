package lint

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/script"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// keyUses is who reads and writes each entry.
type keyUses struct {
	readers map[blackboard.Slot]*engine.Spec // the first that is known to need it
	// creators might give it a first value, and writers are known to change it.
	creators, writers map[blackboard.Slot][]*engine.Spec
	scripted          map[blackboard.Slot]*engine.Spec // the first script that creates it
	foreign           bool                             // some node's code is not known
}

func usesOf(tree *engine.Tree) *keyUses {
	u := &keyUses{readers: map[blackboard.Slot]*engine.Spec{}, scripted: map[blackboard.Slot]*engine.Spec{}}
	u.creators, u.writers = map[blackboard.Slot][]*engine.Spec{}, map[blackboard.Slot][]*engine.Spec{}
	first := func(of map[blackboard.Slot]*engine.Spec, slot blackboard.Slot, spec *engine.Spec) {
		if of[slot] == nil {
			of[slot] = spec
		}
	}
	creates := func(slot blackboard.Slot, spec *engine.Spec, surely bool) {
		if u.creators[slot] = append(u.creators[slot], spec); surely {
			u.writers[slot] = append(u.writers[slot], spec)
		}
	}
	for spec := range tree.All() {
		u.foreign = u.foreign || spec.Kind.Origin >= engine.StandIn
		for code := range spec.AllScripts {
			for i, name := range code.Names {
				if name.Read {
					first(u.readers, code.Slots[i], spec)
				}
				if name.Created && !name.Read {
					first(u.scripted, code.Slots[i], spec)
					creates(code.Slots[i], spec, true)
				} else if name.Assigned {
					u.writers[code.Slots[i]] = append(u.writers[code.Slots[i]], spec)
				}
			}
		}
		if ref, known := tree.Board.Find(blackboard.Key{Scope: spec.Scope, Name: nodes.KeyWrittenBy(spec)}); known {
			creates(ref.Slot, spec, true)
		}
		for _, binding := range spec.Ports {
			port := binding.Port
			switch {
			case binding.Key == "" || spec.Kind.Category == engine.SubTree || port.World || !binding.Given && port.Direction != engine.Out:
			case port.Direction != engine.In && (port.Direction != engine.InOut || spec.Kind.Origin != engine.Library):
				creates(binding.Ref.Slot, spec, port.Direction == engine.Out)
			case !port.NamesKey && port.Name != "output_key" && binding.Text != port.Default: // editors fill defaults in, used or not
				first(u.readers, binding.Ref.Slot, spec)
			}
		}
	}
	return u
}

// supplied reports whether an entry may have a value when something reads it.
func (c *checker) supplied(slot blackboard.Slot) bool {
	entry := c.Board.Entry(slot)
	return c.creators[slot] != nil || !entry.Value.Empty() || entry.Private
}

func (c *checker) checkKeys() {
	layout := c.Board.Layout()
	const mostComparisons = 200_000
	comparisons, written := 0, map[blackboard.ScopeID][]string{}
	for slot := range blackboard.Slot(c.Board.Slots()) {
		if key := c.Board.Key(slot); c.writers[slot] != nil && c.readers[slot] == nil {
			written[key.Scope] = append(written[key.Scope], key.Name)
		}
	}
	for slot := range blackboard.Slot(c.Board.Slots()) {
		reader, key := c.readers[slot], c.Board.Key(slot)
		if reader == nil || c.supplied(slot) || !c.Board.Entry(slot).Exists && blackboard.LooksLikeEnum(key.Name) || c.counts[UnsetKey] >= mostFindings {
			continue
		}
		var call *engine.Spec
		if id := c.CallOf(key.Scope); id != 0 {
			call = c.Spec(id)
		}
		outer, known := c.Board.Find(blackboard.Key{Scope: layout.Scope(key.Scope).Parent, Name: key.Name})
		hint := ""
		if comparisons += len(written[key.Scope]); comparisons < mostComparisons {
			hint = spelling.Suggest(key.Name, slices.Values(written[key.Scope]))
		}
		switch {
		case call != nil && known && (c.supplied(outer.Slot) || c.readers[outer.Slot] != nil):
			c.report(NotRemapped, call, `%s (line %d) reads %s, which its caller has but does not pass on; add %[3]s="{%[3]s}"`, reader.Label(), reader.Pos.Line(), key.Name)
		case call != nil:
			c.report(UnsetKey, reader, "%s reads %s, which nothing writes in %s and its call at line %d does not pass in%s", reader.Label(), key.Name, call.Type, call.Pos.Line(), hint)
		case hint != "" || !c.foreign && c.File.Main == c.ID: // otherwise the robot's program may well supply it
			c.report(UnsetKey, reader, "%s reads %s, which nothing writes%s", reader.Label(), key.Name, hint)
		}
	}
}

func (c *checker) checkOutputs(spec *engine.Spec) {
	for _, binding := range spec.Ports {
		if binding.Port.Direction == engine.Out && binding.Given && binding.Key == "" && script.IsName(binding.Text) {
			c.report(OutputBraces, spec, `%s is an output of %s, and without braces it is written nowhere; write %[1]s="{%[3]s}"`, binding.Port.Name, spec.Label(), binding.Text)
		}
	}
}

// checkGuards looks for a condition that is read on entry only, and whose key something changes while its node runs.
func (c *checker) checkGuards(spec *engine.Spec) {
	check := func(name string, code *script.Bound, advice string) {
		if code == nil || !c.possible.Can(spec.ID, engine.Running) {
			return
		}
		for i, slot := range code.Slots {
			const lookedAt = 100
			for _, writer := range c.writers[slot][:min(len(c.writers[slot]), lookedAt)] {
				if c.runsDuring(writer, spec) && !c.takesTurns(writer, code) {
					c.report(StaleGuard, spec, "the %s of %s is read only on entry, but %s (line %d) changes %s while it runs; %s",
						name, spec.Label(), writer.Label(), writer.Pos.Line(), code.Names[i].Text, advice)
					return
				}
			}
		}
	}
	for condition := engine.FailureIf; spec.ScriptAttributes != nil && spec.ScriptAttributes[engine.While] == nil && condition < engine.While; condition++ {
		check(engine.ScriptAttributeNames[condition], spec.ScriptAttributes[condition], "only _while is read on every tick")
	}
	if is(spec, "Precondition") {
		check("condition", spec.Binding("if").Script, "a ScriptCondition under a ReactiveSequence is read on every tick")
	}
}

// takesTurns reports whether a writer, or its parent, is guarded by a key of the same guard. Such nodes
// keep a state between them, and are meant to be read on entry.
func (c *checker) takesTurns(writer *engine.Spec, guard *script.Bound) bool {
	for _, spec := range []*engine.Spec{writer, c.Spec(writer.Parent)} {
		for condition := engine.FailureIf; spec.ScriptAttributes != nil && condition < engine.While; condition++ {
			if own := spec.ScriptAttributes[condition]; own != nil && slices.ContainsFunc(own.Slots, func(slot blackboard.Slot) bool { return slices.Contains(guard.Slots, slot) }) {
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
		common = c.Spec(common.Parent)
	}
	if common == running || common == writer {
		return false
	}
	return is(common, "Parallel", "ParallelAll", "NonblockingSequence") ||
		writer.ID < running.ID && is(common, "ReactiveSequence", "PipelineSequence")
}

func (c *checker) checkSetBlackboard(spec *engine.Spec) {
	name := nodes.KeyWrittenBy(spec)
	if name == "" || !c.Dialect.Has(dialect.SetBlackboardErasesScriptKeys) || spec.Binding("value").Key != "" {
		return
	}
	ref, known := c.Board.Find(blackboard.Key{Scope: spec.Scope, Name: name})
	if creator := c.scripted[ref.Slot]; known && creator != nil && creator.ID <= spec.ID && c.Board.Entry(ref.Slot).Declared == value.Any {
		c.report(SetScriptKey, spec, "the script at line %d creates %s, and on such a key %s's SetBlackboard erases the value, then throws the next time; use a Script",
			creator.Pos.Line(), name, c.Dialect.LibraryName())
	}
}
