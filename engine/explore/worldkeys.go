package explore

import (
	"regexp"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/value"
)

// Some keys stand for the world, which can change them between any two ticks: a new goal, a pause, a longer path.
// The search puts off that choice until a node is about to touch the key. Nothing has looked at it earlier in the
// tick, so that is the same as a change before the tick, and a tick that never touches the key has no choice to make.

// Change is a value that the world gives a key.
type Change struct {
	Key   blackboard.Key
	Value value.Value
}

// worldKey is one such key, with all that says which values to try in it.
type worldKey struct {
	slot    blackboard.Slot
	name    string
	sources []worldSource
	// varied is set if the user has listed the key's values. Nothing else is then tried.
	varied bool
	// compared holds those, or else the texts that the tree could tell from others.
	compared []value.Value
}

type worldSource struct {
	spec *engine.Spec
	engine.WorldKey
}

// worldKeysOf returns the keys of the world that something reads. It also returns, by uid, those that each node touches.
func worldKeysOf(m *engine.Machine, varied []inspect.Variation) (keys []*worldKey, touched [][]*worldKey) {
	declared := declaredWorldKeys(m)
	for _, variation := range varied {
		declared = slices.DeleteFunc(declared, func(key *worldKey) bool { return key.slot == variation.Slot })
		name := m.Peek().Layout().Qualified(m.Peek().Key(variation.Slot))
		declared = append(declared, &worldKey{slot: variation.Slot, name: name, varied: true, compared: variation.Values})
	}
	touched = make([][]*worldKey, m.Tree().Len()+1)
	if len(declared) == 0 {
		return nil, touched
	}
	readers := readersOf(m)
	bySlot := map[blackboard.Slot]*worldKey{}
	for _, key := range declared {
		if !key.varied {
			key.findCompared(readers)
		}
		if key.varied || readers[key.slot] != nil && key.canChange(m) {
			keys = append(keys, key)
			bySlot[key.slot] = key
		}
	}
	for spec := range m.Tree().All() {
		if usesUnknownKeys(m, spec) {
			touched[spec.ID] = keys
			continue
		}
		for _, slot := range slices.Concat(slotsRead(m, spec), slotsWritten(spec)) {
			if key := bySlot[slot]; key != nil && !slices.Contains(touched[spec.ID], key) {
				touched[spec.ID] = append(touched[spec.ID], key)
			}
		}
	}
	return keys, touched
}

func declaredWorldKeys(m *engine.Machine) []*worldKey {
	var keys []*worldKey
	bySlot := map[blackboard.Slot]*worldKey{}
	for spec := range m.Tree().All() {
		for _, declared := range spec.Kind.Traits.Data.World {
			binding := spec.Port(declared.Port)
			if binding == nil || binding.Key == "" {
				continue
			}
			slot := binding.Ref.Slot
			home := m.Peek().Key(slot)
			if home.Scope != blackboard.Root {
				continue
			}
			if bySlot[slot] == nil {
				bySlot[slot] = &worldKey{slot: slot, name: home.Name}
				keys = append(keys, bySlot[slot])
			}
			bySlot[slot].sources = append(bySlot[slot].sources, worldSource{spec: spec, WorldKey: declared})
		}
	}
	return keys
}

func slotsWritten(spec *engine.Spec) []blackboard.Slot {
	var slots []blackboard.Slot
	for _, binding := range spec.Ports {
		if binding.Key != "" && binding.Port.Direction == engine.Out {
			slots = append(slots, binding.Ref.Slot)
		}
	}
	return slots
}

// findCompared collects the texts of the scripts and the cases that read a key which this one is passed on to.
func (k *worldKey) findCompared(readers map[blackboard.Slot][]*engine.Spec) {
	for _, source := range k.sources {
		output := source.spec.Port(source.Feeds)
		if output == nil || output.Key == "" {
			continue
		}
		for _, reader := range readers[output.Ref.Slot] {
			k.compared = append(k.compared, textsIn(reader)...)
		}
	}
	if len(k.compared) > 0 {
		k.compared = append(k.compared, value.Text("none of these"))
	}
}

var quotedText = regexp.MustCompile(`'[^']*'|"[^"]*"`)

func textsIn(spec *engine.Spec) []value.Value {
	var texts []value.Value
	for code := range spec.AllScripts {
		for _, quoted := range quotedText.FindAllString(code.Text, -1) {
			texts = append(texts, value.Text(quoted[1:len(quoted)-1]))
		}
	}
	for _, binding := range spec.Ports {
		if binding.Port.Role == engine.Case && !binding.Literal.Empty() {
			texts = append(texts, binding.Literal)
		}
	}
	return texts
}

func (k *worldKey) canChange(m *engine.Machine) bool { return len(k.alternatives(m)) > 0 }

// alternatives returns the values that the world could put in place of the present one.
func (k *worldKey) alternatives(m *engine.Machine) []value.Value {
	tried := slices.Clone(k.compared)
	for _, source := range k.sources {
		tried = append(tried, source.Tries(m, source.spec)...)
	}
	present := m.Peek().Entry(k.slot).Value
	var alternatives []value.Value
	for _, v := range tried {
		stored, err := v.To(present.Type())
		if err == nil && stored != present && !slices.Contains(alternatives, v) {
			alternatives = append(alternatives, v)
		}
	}
	return alternatives
}

// letWorldAct makes the choice for each key that a node is the first in this tick to touch.
func (s *Search) letWorldAct(node engine.NodeID) {
	t := &s.tick
	if t.waitsUntil != 0 { // A halt is ticking something between two ticks.
		return
	}
	for _, key := range s.touched[node] {
		if slices.Contains(t.settled, key.slot) {
			continue
		}
		t.settled = append(t.settled, key.slot)
		alternatives := key.alternatives(s.machine)
		if len(alternatives) == 0 {
			continue
		}
		const unchanged = 0
		chosen := s.ask(question{asker: node, aboutKey: true, options: 1 + len(alternatives)})
		if chosen == unchanged {
			continue
		}
		change := Change{Key: s.machine.Peek().Key(key.slot), Value: alternatives[chosen-1]}
		board := s.machine.Board()
		if !key.varied { // A varied key may stand for an enum, which only the user can set.
			board.Writer.Author = blackboard.Host
		}
		stored, _ := change.Value.To(board.Entry(key.slot).Value.Type())
		board.Store(key.slot, stored)
		if s.recorder != nil {
			s.recorder.changed(change)
		}
	}
}
