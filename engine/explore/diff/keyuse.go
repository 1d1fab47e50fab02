package diff

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore/world"
)

// keyUse is which nodes of a tree use which entries. Unlike a world.Flow it takes in the ports of stand-ins, since what an action
// is given counts in a comparison. It errs on the side of more.
type keyUse struct {
	machine *engine.Machine
	// board has each of the entries, with what it holds at the start.
	board *blackboard.Board
	// slots holds, by uid, the entries that each node may read or write.
	slots          [][]blackboard.Slot
	users, writers map[blackboard.Slot][]engine.NodeID
	// byName can have several entries under one name, since older libraries let two subtrees have the same.
	byName map[string][]blackboard.Slot
}

func newKeyUse(m *engine.Machine, flow *world.Flow) *keyUse {
	u := &keyUse{
		machine: m,
		board:   flow.Board(),
		slots:   make([][]blackboard.Slot, m.Tree().Len()+1),
		users:   map[blackboard.Slot][]engine.NodeID{},
		writers: map[blackboard.Slot][]engine.NodeID{},
		byName:  map[string][]blackboard.Slot{},
	}
	for slot, writers := range flow.Writers {
		u.writers[slot] = slices.Clone(writers)
	}
	for spec := range m.Live() {
		for _, slot := range flow.Reads[spec.ID] {
			u.add(spec.ID, slot)
		}
		u.addPorts(spec)
	}
	return u
}

func (u *keyUse) add(id engine.NodeID, slot blackboard.Slot) {
	if slices.Contains(u.slots[id], slot) {
		return
	}
	if len(u.users[slot]) == 0 {
		name := u.nameOf(slot)
		u.byName[name] = append(u.byName[name], slot)
	}
	u.slots[id] = append(u.slots[id], slot)
	u.users[slot] = append(u.users[slot], id)
}

func (u *keyUse) addPorts(spec *engine.Spec) {
	for _, binding := range portsOf(u.machine, spec) {
		if binding.Key == "" {
			continue
		}
		u.add(spec.ID, binding.Ref.Slot)
		if binding.Port.Direction != engine.In {
			u.writers[binding.Ref.Slot] = append(u.writers[binding.Ref.Slot], spec.ID)
		}
	}
}

// nameOf returns the name by which the world knows an entry.
func (u *keyUse) nameOf(slot blackboard.Slot) string {
	return u.board.Layout().Qualified(u.board.Key(slot))
}

// keys returns all that the tree uses.
func (u *keyUse) keys() (keys []blackboard.Key) {
	for slot := range u.users {
		keys = append(keys, u.board.Key(slot))
	}
	return keys
}

// portsThatCount leaves out the ports of a node that report errors to nobody.
func (u *keyUse) portsThatCount(spec *engine.Spec) []engine.Binding {
	return slices.DeleteFunc(slices.Clone(portsOf(u.machine, spec)), func(binding engine.Binding) bool {
		return binding.Port.Role == engine.ReportsError && (binding.Text == "" || binding.Key != "" && u.isUnreadCode(binding.Ref.Slot))
	})
}

// isUnreadCode reports whether nothing comes of an entry: it is empty, and only takes the error code of one of Nav2's actions.
func (u *keyUse) isUnreadCode(slot blackboard.Slot) bool {
	users := u.users[slot]
	return len(users) == 1 && u.board.Entry(slot).Value.Empty() && u.reportsOnlyCodes(users[0], slot)
}

// reportsOnlyCodes reports whether all that a node does with an entry is to write an error code of its kind to it.
func (u *keyUse) reportsOnlyCodes(id engine.NodeID, slot blackboard.Slot) bool {
	spec, mock := u.machine.Tree().Spec(id), u.machine.Mock(id)
	if !spec.Kind.Traits.Loading.FromNav2 || spec.ScriptAttributes != nil || mock != nil && mock.HasScripts() {
		return false
	}
	reports := false
	for _, binding := range spec.Ports {
		if binding.Key == "" || binding.Ref.Slot != slot {
			continue
		}
		if binding.Port.Role != engine.ReportsError || !binding.Port.Type.IsNumber() {
			return false
		}
		reports = true
	}
	return reports
}

// codesOf returns the numbers that such a node can write.
func (u *keyUse) codesOf(id engine.NodeID) []int {
	kind := u.machine.Tree().Spec(id).Kind
	numbers := []int{0}
	for _, code := range kind.Codes {
		numbers = append(numbers, code.Number)
	}
	if mock := u.machine.Mock(id); mock != nil {
		for _, play := range mock.Plays {
			number, _ := kind.CodeNumber(play.Code)
			numbers = append(numbers, number)
		}
	}
	return numbers
}
