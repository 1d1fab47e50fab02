package diff

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/inspect"
	"bttui/engine/nodes/nav2"
	"bttui/engine/outlook"
	"bttui/engine/replay"
	"bttui/engine/value"
)

// alignment pairs the parts that two trees have in common, so that only the rest has to be searched. Two branches with
// the same shape do the same when their parents do the same to them, as long as their keys correspond.
type alignment struct {
	runs     [2]*replay.Run
	flows    [2]*world.Flow
	uses     [2]*keyUse
	possible [2]*outlook.Outlook
	// changingKeys holds the names of those that the world can change in either tree.
	changingKeys map[string]bool
	// own holds, by side and uid, a hash of all that a node does by itself, and shapes one that takes in all below it too.
	own, shapes [2][]uint64
}

// twins are a node of each tree.
type twins [2]engine.NodeID

// newAlignment returns nil for trees that cannot be taken apart, or whose hosts or blackboards work differently.
func newAlignment(runs [2]*replay.Run) *alignment {
	before, after := runs[oldSide], runs[newSide]
	a := &alignment{runs: runs, flows: [2]*world.Flow{world.FlowOf(before), world.FlowOf(after)}}
	if a.flows[oldSide] == nil || a.flows[newSide] == nil || !differOnlyInNodes(before, after) {
		return nil
	}
	a.changingKeys = map[string]bool{}
	for side, run := range runs {
		tree := run.Tree()
		a.uses[side] = newKeyUse(run.Machine(), a.flows[side])
		for _, name := range world.PremisesOf(run, a.uses[side].keys()...).Keys {
			a.changingKeys[name] = true
		}
		a.possible[side] = outlook.Possible(tree)
		a.own[side] = make([]uint64, tree.Len()+1)
		a.shapes[side] = make([]uint64, tree.Len()+1)
		for id := engine.NodeID(tree.Len()); id >= engine.Root; id-- {
			a.own[side][id] = maphash.String(callSeed, conductOf(a.uses[side], tree.Spec(id)))
			shape := a.own[side][id]
			if a.dependsOnVersion(side, id) {
				shape = explore.Mix(shape, uint64(side))
			}
			for _, child := range a.children(side, id) {
				shape = explore.Mix(shape, a.shapes[side][child])
			}
			a.shapes[side][id] = shape
		}
	}
	return a
}

// conductOf spells out all that decides what a node does, except which keys it uses. Its name is no part of that.
func conductOf(use *keyUse, spec *engine.Spec) string {
	var text strings.Builder
	m := use.machine
	kind, mock := spec.Kind, m.Mock(spec.ID)
	fmt.Fprintf(&text, "%q %d %d %d %q %t", kind.Name, kind.Origin, kind.Category, kind.Traits.Loading.Edition, spec.Fault, world.IsFree(m, spec))
	if m.IsEndpoint(spec.ID) {
		fmt.Fprintf(&text, " %q", nameOf(spec))
	}
	if mock != nil {
		fmt.Fprintf(&text, " %d %q %s", mock.Rank, mock, constructorsBelow(use, spec))
	}
	for _, binding := range use.portsThatCount(spec) {
		port := binding.Port
		fmt.Fprintf(&text, " %q %d %d", port.Name, port.Type, port.Direction)
		switch {
		case port.NamesChangedKey() && kind.Origin == engine.Library: // The library changes an entry in another way through a remapping.
			named, _ := use.board.Find(blackboard.Key{Scope: spec.Scope, Name: binding.Text})
			fmt.Fprintf(&text, " names %q %t", binding.Text, named.Remapped)
		case binding.Key == "":
			fmt.Fprintf(&text, " = %s", literalOf(spec, mock, &binding))
		case port.Role == engine.ReportsError:
			fmt.Fprintf(&text, " reports %v", kind.Codes)
		default:
			fmt.Fprintf(&text, " key %t %q", port.ReadOnce, port.Default)
		}
	}
	for attribute := range engine.ScriptAttribute(len(engine.ScriptAttributeNames)) {
		fmt.Fprintf(&text, " %t", spec.Script(attribute) != nil)
	}
	for code := range spec.AllScripts {
		fmt.Fprintf(&text, " %q %d", code.Text, code.Quirks)
	}
	if len(kind.Locals) > 0 {
		fmt.Fprintf(&text, " %q %v", kind.Locals, kind.Algorithm)
	}
	return text.String()
}

// constructorsBelow spells out what the constructors in a branch read. They run even if a mock stands for it, and may raise an error.
func constructorsBelow(use *keyUse, branch *engine.Spec) string {
	var text strings.Builder
	for id := branch.ID + 1; id <= branch.Last; id++ {
		spec := use.machine.Tree().Spec(id)
		for _, binding := range spec.Ports {
			if spec.Kind.Construct == nil || !binding.Port.ReadOnce {
				continue
			}
			held, _ := use.machine.Read(&binding)
			fmt.Fprintf(&text, " %q %q %s", spec.Kind.Name, binding.Port.Name, held)
			if binding.Key != "" { // The world may change it first.
				fmt.Fprintf(&text, " %q", use.nameOf(binding.Ref.Slot))
			}
		}
	}
	return text.String()
}

// literalOf spells a port's text so that two spellings of a number are alike, where the node can only read the number.
func literalOf(spec *engine.Spec, mock *engine.Mock, binding *engine.Binding) string {
	port := binding.Port
	number, isNumber := value.ParseWhole(binding.Text, port.Type)
	scriptMayReadIt := mock != nil && mock.HasScripts()
	isUndeclared := spec.Kind.Origin == engine.StandIn && port.Type == value.Any && !spec.Kind.Traits.Loading.FromNav2
	switch {
	case !scriptMayReadIt && port.Type.IsReal() && isNumber:
		return number.String()
	case !scriptMayReadIt && isUndeclared:
		return plainest(value.Text(binding.Text)).String()
	}
	return fmt.Sprintf("%q %q", binding.Text, binding.Literal)
}

// portsOf returns none for a call of a subtree, whose ports have done their work by the time that the tree is loaded.
func portsOf(m *engine.Machine, spec *engine.Spec) []engine.Binding {
	if spec.Kind.Category == engine.SubTree && !m.IsEndpoint(spec.ID) {
		return nil
	}
	return spec.Ports
}

// children returns none for a branch that a mock stands for.
func (a *alignment) children(side int, id engine.NodeID) (children []engine.NodeID) {
	run := a.runs[side]
	if run.Machine().IsEndpoint(id) {
		return nil
	}
	for child := range run.Tree().Children(id) {
		children = append(children, child.ID)
	}
	return children
}

func (a *alignment) haveSameShape(t twins) bool {
	return a.shapes[oldSide][t[oldSide]] == a.shapes[newSide][t[newSide]]
}

// pairedChildren reports false unless two nodes are spelt alike themselves, and have as many children.
func (a *alignment) pairedChildren(t twins) (paired []twins, areAlike bool) {
	before, after := a.children(oldSide, t[oldSide]), a.children(newSide, t[newSide])
	if a.own[oldSide][t[oldSide]] != a.own[newSide][t[newSide]] || len(before) != len(after) {
		return nil, false
	}
	for i := range before {
		paired = append(paired, twins{before[i], after[i]})
	}
	return paired, true
}

// allTwins returns two nodes of the same shape, and each pair below them.
func (a *alignment) allTwins(t twins) []twins {
	all := []twins{t}
	for i := 0; i < len(all); i++ {
		children, _ := a.pairedChildren(all[i])
		all = append(all, children...)
	}
	return all
}

// commonParts returns the largest branches that lie in or below each of two nodes, in the same order. It takes only those
// that a function accepts in the old tree.
func (a *alignment) commonParts(tops twins, accepts func(*engine.Spec) bool) (parts []twins) {
	before, after := a.runs[oldSide].Tree(), a.runs[newSide].Tree()
	places := map[uint64][]engine.NodeID{}
	for id := tops[newSide]; id <= after.Spec(tops[newSide]).Last; id++ {
		places[a.shapes[newSide][id]] = append(places[a.shapes[newSide][id]], id)
		if a.runs[newSide].Machine().IsEndpoint(id) {
			id = after.Spec(id).Last
		}
	}
	next := tops[newSide]
	for id := tops[oldSide]; id <= before.Spec(tops[oldSide]).Last; id++ {
		alike := places[a.shapes[oldSide][id]]
		if at, _ := slices.BinarySearch(alike, next); at < len(alike) && accepts(before.Spec(id)) {
			parts = append(parts, twins{id, alike[at]})
			next = after.Spec(alike[at]).Last + 1
			id = before.Spec(id).Last
		}
	}
	return parts
}

// keyMap pairs the entries of two blackboards, each with at most one other.
type keyMap struct {
	*alignment
	partner [2]map[blackboard.Slot]blackboard.Slot
	filled  [2]map[blackboard.Slot]bool
}

// keysCorrespond reports whether some pairs of nodes that are alike use their keys alike, and find the same in them. Some
// entries are known to belong together.
func (a *alignment) keysCorrespond(paired []twins, shared [][2]blackboard.Slot) bool {
	keys := keyMap{alignment: a, partner: [2]map[blackboard.Slot]blackboard.Slot{{}, {}}}
	for side, run := range a.runs {
		keys.filled[side] = filledIn(run.Machine())
	}
	sameVariation := func(x, y inspect.Variation) bool {
		return keys.pair(x.Slot, y.Slot) && slices.Equal(x.Values, y.Values)
	}
	return slices.EqualFunc(a.runs[oldSide].Varied(), a.runs[newSide].Varied(), sameVariation) &&
		!slices.ContainsFunc(shared, func(slots [2]blackboard.Slot) bool { return !keys.pair(slots[oldSide], slots[newSide]) }) &&
		!slices.ContainsFunc(paired, func(t twins) bool { return !keys.pairAllOf(t) })
}

func (k keyMap) pairAllOf(t twins) bool {
	var ports [2][]engine.Binding
	var touched [2][]blackboard.Slot
	for side, run := range k.runs {
		ports[side] = k.uses[side].portsThatCount(run.Tree().Spec(t[side]))
		touched[side] = slices.DeleteFunc(slices.Clone(k.flows[side].Reads[t[side]]), k.uses[side].isUnreadCode)
	}
	samePort := func(x, y engine.Binding) bool {
		return x.Key == "" || k.pair(x.Ref.Slot, y.Ref.Slot) && (x.Ref.Remapped == y.Ref.Remapped || k.ignoresRemapping(t[oldSide], &x))
	}
	return slices.EqualFunc(touched[oldSide], touched[newSide], k.pair) && slices.EqualFunc(ports[oldSide], ports[newSide], samePort)
}

// pair reports false if either entry has another partner, or if the two can be told apart.
func (k keyMap) pair(before, after blackboard.Slot) bool {
	partner, isPaired := k.partner[oldSide][before]
	if _, isTaken := k.partner[newSide][after]; isPaired || isTaken {
		return isPaired && partner == after
	}
	k.partner[oldSide][before] = after
	k.partner[newSide][after] = before
	first, second := k.flows[oldSide].Board(), k.flows[newSide].Board()
	// The name of a key that only the tree itself fills is its own affair.
	isOwn := k.filled[oldSide][before] && k.filled[newSide][after] && first.Entry(before).Value.Empty()
	return (isOwn || homeOf(first, before) == homeOf(second, after)) && *first.Entry(before) == *second.Entry(after)
}

// filledIn returns the entries that a declared output of a tree gives a value, and that Nav2 itself does not know by name.
func filledIn(m *engine.Machine) map[blackboard.Slot]bool {
	filled := map[blackboard.Slot]bool{}
	var worlds []blackboard.Slot
	for spec := range m.Live() {
		for _, binding := range portsOf(m, spec) {
			isNavigators := binding.Key != "" && nav2.IsNavigatorKey(m.Peek().Key(binding.Ref.Slot).Name)
			switch {
			case binding.Key == "":
			case binding.Port.World || binding.Port.Role == engine.ReportsError || isNavigators:
				worlds = append(worlds, binding.Ref.Slot)
			case binding.Port.Direction == engine.Out:
				filled[binding.Ref.Slot] = true
			}
		}
	}
	for _, slot := range worlds {
		delete(filled, slot)
	}
	return filled
}

// ignoresRemapping reports whether it is all the same to a port of the old tree whether its key lies in its own subtree. The
// library checks the type of a write less through a remapping, which cannot show if every write has the same type.
func (k keyMap) ignoresRemapping(node engine.NodeID, binding *engine.Binding) bool {
	flow, slot := k.flows[oldSide], binding.Ref.Slot
	hasOtherType := func(writer engine.NodeID) bool {
		spec := k.runs[oldSide].Tree().Spec(writer)
		mock := k.runs[oldSide].Machine().Mock(writer)
		isOnlyNav2s := spec.Kind.Traits.Loading.FromNav2 && spec.ScriptAttributes == nil && (mock == nil || !mock.HasScripts())
		return !isOnlyNav2s || slices.ContainsFunc(spec.Ports, func(other engine.Binding) bool {
			return other.Key != "" && other.Ref.Slot == slot && other.Port.Type != binding.Port.Type
		})
	}
	if !slices.Contains(flow.Writers[slot], node) || binding.Port.Role == engine.Tallies {
		return true
	}
	return flow.Board().Entry(slot).Value.Empty() && !slices.ContainsFunc(flow.Writers[slot], hasOtherType)
}
