package world

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/pattern"
	"bttui/engine/script"
	"bttui/engine/value"
)

// Some keys stand for the world, which can change them between any two ticks: a new goal, a pause, a longer path.
// The search puts off that choice until a node is about to touch the key. Nothing has looked at it earlier in the
// tick, so that is the same as a change before the tick, and a tick that never touches the key has no choice to make.

// Key is one such key, with all that says which values to try in it.
type Key struct {
	// Name has the path of the key's subtree, if it is not the root's.
	Name    string
	slot    blackboard.Slot
	sources []worldSource
	// varied is set if the user has listed the key's values. Nothing else is then tried.
	varied bool
	// compared holds those, or else the texts that the tree could tell from others.
	compared []value.Value
	// countsWrites is set if the tree can tell that the key has been given its present value again.
	countsWrites bool
}

type worldSource struct {
	spec *engine.Spec
	engine.WorldKey
}

// changingKeys returns the keys of the world that something reads. The search itself reads some further entries, and
// compares them with some texts.
func changingKeys(m *engine.Machine, varied []inspect.Variation, alsoRead []blackboard.Slot, texts []value.Value) (keys []*Key) {
	declared := declaredWorldKeys(m)
	if len(declared)+len(varied) == 0 {
		return nil
	}
	readers := readersOf(m)
	for _, slot := range alsoRead {
		readers[slot] = append(readers[slot], anyReader)
	}
	for _, variation := range varied {
		declared = slices.DeleteFunc(declared, func(key *Key) bool { return key.slot == variation.Slot })
		name := m.Peek().Layout().Qualified(m.Peek().Key(variation.Slot))
		countsWrites := len(variation.Values) > 1 && slices.ContainsFunc(readers[variation.Slot], (*engine.Spec).HoldsVersions)
		keys = append(keys, &Key{slot: variation.Slot, Name: name, varied: true, compared: variation.Values, countsWrites: countsWrites})
	}
	for _, key := range declared {
		key.findCompared(m, readers, texts)
		if readers[key.slot] != nil && len(key.Alternatives(m)) > 0 {
			keys = append(keys, key)
		}
	}
	return keys
}

// findKeys lists the keys that the world can change, and who touches each.
func (w *World) findKeys(read []blackboard.Slot) {
	m := w.start.Machine()
	w.keys = changingKeys(m, slices.Concat(w.start.Varied(), w.options.AlsoVaried), read, w.options.Texts)
	w.touched = make([][]*Key, w.Tree.Len()+1)
	if len(w.keys) == 0 {
		return
	}
	among := func(slots []blackboard.Slot) []*Key {
		return slices.DeleteFunc(slices.Clone(w.keys), func(key *Key) bool { return !slices.Contains(slots, key.slot) })
	}
	w.judged = among(read)
	// Any script or case may look up an enum, and a mock that is still to come may read anything.
	anyMayTouch := w.start.Scheduled() > 0 || slices.ContainsFunc(w.keys, func(key *Key) bool { return blackboard.LooksLikeEnum(key.Name) })
	for spec := range w.Tree.All() {
		if anyMayTouch || usesUnknownKeys(m, spec) || spec.Kind.Origin == engine.Custom {
			w.touched[spec.ID] = w.keys
			continue
		}
		slots := slices.Concat(slotsRead(m, spec), slotsWritten(spec))
		for _, binding := range spec.Ports {
			if binding.Key != "" && slices.Contains(read, binding.Ref.Slot) {
				slots = append(slots, binding.Ref.Slot)
			}
		}
		w.touched[spec.ID] = among(slots)
	}
}

func declaredWorldKeys(m *engine.Machine) []*Key {
	var keys []*Key
	bySlot := map[blackboard.Slot]*Key{}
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
				bySlot[slot] = &Key{slot: slot, Name: home.Name}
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

// findCompared collects the texts that could be told apart in a key which this one is passed on to: those of the scripts and
// the cases that read it, and of the search. If a node may copy it further, that is all the texts of the tree.
func (k *Key) findCompared(m *engine.Machine, readers map[blackboard.Slot][]*engine.Spec, ofSearch []value.Value) {
	isRead, mayBeCopied := false, false
	for _, source := range k.sources {
		output := source.spec.Port(source.Feeds)
		if output == nil || output.Key == "" {
			continue
		}
		for _, reader := range readers[output.Ref.Slot] {
			if reader != source.spec {
				isRead = true
				mayBeCopied = mayBeCopied || mayCopy(reader)
				k.compared = append(k.compared, textsIn(reader)...)
			}
		}
	}
	if mayBeCopied {
		for spec := range m.Live() {
			k.compared = append(k.compared, textsIn(spec)...)
		}
	}
	if isRead {
		k.compared = slices.Concat(k.compared, ofSearch, []value.Value{value.Text("something else")})
	}
}

func mayCopy(spec *engine.Spec) bool {
	for code := range spec.AllScripts {
		if slices.ContainsFunc(code.Names, func(name script.Name) bool { return name.Assigned }) {
			return true
		}
	}
	return spec.KeyWritten() != ""
}

var quotedText = pattern.Lazy(`'[^']*'|"[^"]*"`)

// QuotedIn returns the texts that a script has in quotes.
func QuotedIn(program *script.Program) (texts []value.Value) {
	for _, quoted := range quotedText().FindAllString(program.Text, -1) {
		texts = append(texts, value.Text(quoted[1:len(quoted)-1]))
	}
	return texts
}

func textsIn(spec *engine.Spec) []value.Value {
	var texts []value.Value
	for code := range spec.AllScripts {
		texts = append(texts, QuotedIn(code.Program)...)
	}
	for _, binding := range spec.Ports {
		if binding.Port.Role == engine.Case && !binding.Literal.Empty() {
			texts = append(texts, binding.Literal)
		}
	}
	return texts
}

// In returns the key as a machine's blackboard knows it.
func (k *Key) In(m *engine.Machine) blackboard.Key { return m.Peek().Key(k.slot) }

// Alternatives returns the values that the world could put in place of the present one.
func (k *Key) Alternatives(m *engine.Machine) []value.Value {
	tried := slices.Clone(k.compared)
	for _, source := range k.sources {
		tried = append(tried, source.Tries(m, source.spec)...)
	}
	present := m.Peek().Entry(k.slot).Value
	var alternatives []value.Value
	for _, v := range tried {
		stored, err := v.To(present.Type())
		if err == nil && (stored != present || k.countsWrites) && !slices.Contains(alternatives, v) {
			alternatives = append(alternatives, v)
		}
	}
	return alternatives
}

// letWorldAct makes the choice for each key that a node is the first to touch.
func (p *Player) letWorldAct(node engine.NodeID) {
	if touched := p.World.touched[node]; len(touched) > 0 && (p.place.inTick || p.World.options.ChangesBetweenTicks) {
		p.settle(node, touched)
	}
}

// beforeConstructor lets the world choose first, since a constructor reads its ports once and for all.
func (p *Player) beforeConstructor(node engine.NodeID) {
	p.place.isConstructing = true
	p.settle(node, p.World.touched[node])
	p.place.isConstructing = false
}

func (p *Player) settle(asker engine.NodeID, keys []*Key) {
	for _, key := range keys {
		if p.MarkSettled(key) {
			p.place.wait(asker, forKey+uint64(key.slot))
			p.Decider.PickValue(key)
			p.place.wait(0, 0)
		}
	}
}

// MarkSettled says that the world makes its choice for a key. It reports false if it already has.
func (p *Player) MarkSettled(key *Key) bool {
	if slices.Contains(p.place.settled, key) {
		return false
	}
	p.place.settled = append(p.place.settled, key)
	return true
}

// SettleKeys makes the choice for some keys that no node may have touched. Its error is engine.ErrAbandoned.
func (p *Player) SettleKeys(keys []*Key) error {
	if len(keys) == 0 {
		return nil
	}
	return engine.Attempt(func() { p.settle(engine.Root, keys) })
}

// SettleJudgedKeys is SettleKeys for those that the search reads.
func (p *Player) SettleJudgedKeys() error { return p.SettleKeys(p.World.judged) }

// Change gives a key one of its alternatives.
func (p *Player) Change(key *Key, to value.Value) {
	board := p.machine.Board()
	if !key.varied { // A varied key may stand for an enum, which only the user can set.
		board.Writer.Author = blackboard.Host
	}
	stored, _ := to.To(board.Entry(key.slot).Value.Type())
	board.Store(key.slot, stored)
	if p.Recorder != nil {
		p.Recorder.changed(board.Key(key.slot), to)
	}
}
