package diff

import (
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/value"
)

// cast is what one of the two trees does that can be seen from outside: which of its nodes are the robot's actions, and
// which of their ports they pass on. It never changes.
type cast struct {
	run *replay.Run
	// roles holds each node's by uid.
	roles   []role
	actions []engine.NodeID
	// isStrict is set if there are no actions, and what counts is each timer, and each tick and halt of a common part.
	isStrict bool
}

// role is how a node counts in a comparison.
type role struct {
	// name is the same for nodes that do the same job in either tree.
	name     string
	isAction bool
	// part numbers, from 1, the branches that both trees have, and reads holds the entries that the nodes around such a branch
	// write for it. Both are for a strict cast.
	part  int
	reads []blackboard.Slot
	// inputs are the ports whose values count, by name.
	inputs []input
}

type input struct {
	*engine.Binding
	// isText is set if either tree declares that the port takes text, in which "1.10" is not "1.1".
	isText bool
}

// castsOf works out both, since a leaf that either file calls a condition is one in the other too, and a port that only
// one release has counts only where the file gives it.
func castsOf(runs [2]*replay.Run) (casts [2]*cast) {
	var kinds [2]map[string]*engine.Kind
	for side, run := range runs {
		kinds[side] = map[string]*engine.Kind{}
		for spec := range run.Machine().Live() {
			kinds[side][nameOf(spec)] = spec.Kind
		}
	}
	for side, run := range runs {
		c := &cast{run: run, roles: make([]role, run.Tree().Len()+1)}
		for spec := range run.Machine().Live() {
			c.roles[spec.ID] = roleOf(run.Machine(), spec, kinds[other(side)][nameOf(spec)])
			if c.roles[spec.ID].isAction {
				c.actions = append(c.actions, spec.ID)
			}
		}
		casts[side] = c
	}
	return casts
}

// The two sides.
const (
	oldSide = iota
	newSide
)

func other(side int) int { return oldSide + newSide - side }

// nameOf goes by the type, since the robot's code does not see a node's name. A mocked branch has nothing but its name.
func nameOf(spec *engine.Spec) string {
	if spec.IsLeaf() || spec.Kind.Category == engine.SubTree {
		return spec.Type
	}
	return spec.Label()
}

// roleOf is given the kind of the same name in the other tree, or nil.
func roleOf(m *engine.Machine, spec *engine.Spec, counterpart *engine.Kind) role {
	kind := spec.Kind
	isRobots := m.Mock(spec.ID) != nil || world.IsFree(m, spec) || kind.Origin == engine.Custom && spec.IsLeaf()
	isCondition := kind.Category == engine.Condition || counterpart != nil && counterpart.Category == engine.Condition
	r := role{name: nameOf(spec), isAction: isRobots && !isCondition}
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		port := binding.Port
		bothHaveIt := counterpart == nil || slices.ContainsFunc(counterpart.Ports, func(p engine.Port) bool { return p.Name == port.Name })
		if isRobots && port.Direction != engine.Out && !port.World && binding.Text != "" && (binding.Given || bothHaveIt) {
			takesText := func(p engine.Port) bool { return p.Name == port.Name && p.Type == value.String }
			isText := takesText(*port) || counterpart != nil && slices.ContainsFunc(counterpart.Ports, takesText)
			r.inputs = append(r.inputs, input{Binding: binding, isText: isText})
		}
	}
	slices.SortFunc(r.inputs, func(a, b input) int { return strings.Compare(a.Port.Name, b.Port.Name) })
	return r
}

// keys returns those that the robot's leaves are given.
func (c *cast) keys() (keys []blackboard.Key) {
	for _, r := range c.roles {
		for _, binding := range r.inputs {
			if binding.Key != "" {
				keys = append(keys, c.run.Machine().Peek().Key(binding.Ref.Slot))
			}
		}
	}
	return keys
}

// Argument is the value of a port as an action is given it.
type Argument struct {
	Port string
	// Value is empty if the port has a Key with nothing in it. Such ports are equal if the keys are, which goes by their
	// names and by how many subtrees deep they lie.
	Value value.Value
	Key   string
	Depth int
}

// Call is a leaf with its arguments.
type Call struct {
	Name      string
	Arguments []Argument
}

func (c Call) equals(other Call) bool {
	return c.Name == other.Name && slices.Equal(c.Arguments, other.Arguments)
}

var callSeed = maphash.MakeSeed()

func (c Call) hash() uint64 {
	hash := maphash.String(callSeed, c.Name)
	for _, argument := range c.Arguments {
		hash = explore.Mix(hash, maphash.Comparable(callSeed, argument))
	}
	return hash
}

// callOf returns what a node would be given now. It may reuse the array of a list.
func (c *cast) callOf(m *engine.Machine, id engine.NodeID, reused []Argument) Call {
	call := Call{Name: c.roles[id].name, Arguments: reused[:0]}
	for _, binding := range c.roles[id].inputs {
		call.Arguments = append(call.Arguments, argumentOf(m, binding))
	}
	return call
}

func (in input) read(v value.Value) value.Value {
	if in.isText {
		return value.Text(v.Text())
	}
	return plainest(v)
}

func argumentOf(m *engine.Machine, binding input) Argument {
	argument := Argument{Port: binding.Port.Name}
	if binding.Key == "" {
		argument.Value = binding.read(value.Text(binding.Text))
		return argument
	}
	board := m.Peek()
	if held := board.Entry(binding.Ref.Slot).Value; !held.Empty() {
		argument.Value = binding.read(held)
		return argument
	}
	home := homeOf(board, binding.Ref.Slot)
	argument.Key = home.name
	argument.Depth = home.depth
	return argument
}

// home is where an entry lives, in terms that mean the same in another tree.
type home struct {
	name string
	// depth counts the subtrees around it.
	depth int
}

func homeOf(board *blackboard.Board, slot blackboard.Slot) home {
	key := board.Key(slot)
	found := home{name: key.Name}
	for scope := key.Scope; scope != blackboard.Root; scope = board.Layout().Scope(scope).Parent {
		found.depth++
	}
	return found
}

// plainest makes values equal that a port would read alike, such as 5, 5.0 and the text "5".
func plainest(v value.Value) value.Value {
	if v.Exact() {
		return value.Real(v.Float())
	}
	text := v.Text()
	switch {
	case text == "true" || text == "false":
		return value.Truth(text == "true")
	case text == "" || !strings.ContainsAny(text[:1], "0123456789-."):
		return v
	}
	if number, isNumber := value.ParseWhole(text, value.Double); isNumber && math.Abs(number.Float()) < 1<<53 {
		return number
	}
	return v
}
