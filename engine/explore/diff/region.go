package diff

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore/world"
	"bttui/engine/inspect"
	"bttui/engine/value"
)

// region is what a local search runs of one tree: the nodes from a top down to some common parts, but not those.
type region struct {
	*keyUse
	top   *engine.Spec
	nodes map[engine.NodeID]bool
	// used holds the entries that those nodes use, in the order of the nodes.
	used []blackboard.Slot
}

// regionOf returns nil unless a mock can stand for each part, and the other nodes depend on nothing but the parts and their keys.
func (a *alignment) regionOf(side int, top engine.NodeID, parts []twins) *region {
	m := a.runs[side].Machine()
	r := &region{keyUse: a.uses[side], top: m.Tree().Spec(top), nodes: map[engine.NodeID]bool{}}
	for id := top; id <= r.top.Last; id++ {
		spec := m.Tree().Spec(id)
		switch {
		case spec.Fault != "":
			return nil
		case len(parts) > 0 && parts[0][side] == id:
			if a.possible[side].Can(id, engine.Skipped) {
				return nil
			}
			parts = parts[1:]
			id = spec.Last
		case isRobots(m, spec) || spec.KeepsOwnTime() || makesUpValues(m, spec):
			return nil
		default:
			r.nodes[id] = true
			r.used = append(r.used, r.slots[id]...)
		}
	}
	// Two entries that hold the same may still differ in whether they are enums.
	isWrittenEnum := func(slot blackboard.Slot) bool { return slices.Contains(a.flows[side].WrittenEnums, slot) }
	if slices.ContainsFunc(r.used, isWrittenEnum) {
		return nil
	}
	return r
}

// isRobots reports whether what a node does is not up to code that bttui knows.
func isRobots(m *engine.Machine, spec *engine.Spec) bool {
	return m.Mock(spec.ID) != nil || world.IsFree(m, spec) || spec.Kind.Origin == engine.Custom || spec.Kind.Origin == engine.Guess
}

func makesUpValues(m *engine.Machine, spec *engine.Spec) bool {
	for i := range spec.Ports {
		if writesUnknownValue(m, spec, &spec.Ports[i]) {
			return true
		}
	}
	return false
}

func (r *region) isInside(id engine.NodeID) bool { return r.nodes[id] }

func (r *region) isOutside(id engine.NodeID) bool { return !r.nodes[id] }

// border is the keys that two regions share with the rest of their trees. Each is used in one of three ways: nothing writes it,
// only the regions do, or only the rest does. A key that no other node uses is a region's own affair.
type border struct {
	regions [2]*region
	// entries holds them all, as an entry of each tree.
	entries [][2]blackboard.Slot
	// outputs are those that the regions write. Both must hold the same whenever the rest could look.
	outputs [][2]blackboard.Slot
	// inputs holds, by side, those that the rest writes, with every value that it could give them.
	inputs [2][]inspect.Variation
}

// borderOf returns nil if the regions share a key in any other way, or if its values cannot be listed.
func borderOf(regions [2]*region) *border {
	b := &border{regions: regions}
	listed := map[string]bool{}
	for _, r := range regions {
		for _, slot := range r.used {
			name := r.nameOf(slot)
			if listed[name] || !slices.ContainsFunc(r.users[slot], r.isOutside) {
				continue
			}
			listed[name] = true
			if !b.add(name) {
				return nil
			}
		}
	}
	return b
}

// add reports whether a key is one that the border can have.
func (b *border) add(name string) bool {
	var slots [2]blackboard.Slot
	var isOutput, isInput bool
	for side, r := range b.regions {
		if len(r.byName[name]) != 1 {
			return false
		}
		slot := r.byName[name][0]
		slots[side] = slot
		isOutput = isOutput || slices.ContainsFunc(r.writers[slot], r.isInside)
		isInput = isInput || slices.ContainsFunc(r.writers[slot], r.isOutside)
	}
	b.entries = append(b.entries, slots)
	switch {
	case isOutput && isInput:
		return false
	case isOutput:
		return b.addOutput(slots)
	case isInput:
		return b.addInput(slots)
	}
	return true
}

// addOutput reports false if a reader could tell how often the key is written.
func (b *border) addOutput(slots [2]blackboard.Slot) bool {
	for side, r := range b.regions {
		countsWrites := func(id engine.NodeID) bool { return r.machine.Tree().Spec(id).HoldsVersions() }
		if slices.ContainsFunc(r.users[slots[side]], countsWrites) {
			return false
		}
	}
	b.outputs = append(b.outputs, slots)
	return true
}

// addInput reports false unless the key only gets error codes, and never during a tick of the regions.
func (b *border) addInput(slots [2]blackboard.Slot) bool {
	var codes []int
	for side, r := range b.regions {
		slot := slots[side]
		if !r.board.Entry(slot).Value.Empty() {
			return false
		}
		for _, writer := range r.writers[slot] {
			if r.top.Contains(writer) || !r.reportsOnlyCodes(writer, slot) {
				return false
			}
			codes = append(codes, r.codesOf(writer)...)
		}
	}
	slices.Sort(codes)
	var values []value.Value
	for _, code := range slices.Compact(codes) {
		values = append(values, value.Integer(value.Uint16, int64(code)))
	}
	for side, slot := range slots {
		b.inputs[side] = append(b.inputs[side], inspect.Variation{Slot: slot, Values: values})
	}
	return true
}

// keys returns the shared keys as one tree knows them.
func (b *border) keys(side int) (keys []blackboard.Key) {
	for _, slots := range b.entries {
		keys = append(keys, b.regions[side].board.Key(slots[side]))
	}
	return keys
}

// outputsReadIn returns one side's entries of the outputs that some node of a branch uses, in either tree.
func (b *border) outputsReadIn(branch twins, side int) (slots []blackboard.Slot) {
	for _, output := range b.outputs {
		isRead := false
		for index, r := range b.regions {
			isRead = isRead || slices.ContainsFunc(r.users[output[index]], r.machine.Tree().Spec(branch[index]).Contains)
		}
		if isRead {
			slots = append(slots, output[side])
		}
	}
	return slots
}

// isContested reports whether the world can change a key that the regions, or the rest, write too. It is given the names of the
// keys that the world changes.
func (b *border) isContested(changing map[string]bool) bool {
	old := b.regions[oldSide]
	return slices.ContainsFunc(b.entries, func(slots [2]blackboard.Slot) bool {
		isWritten := len(old.writers[slots[oldSide]])+len(b.regions[newSide].writers[slots[newSide]]) > 0
		return isWritten && changing[old.nameOf(slots[oldSide])]
	})
}
