package proof

import (
	"cmp"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore/world"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/value"
)

// Each state of a search costs something for every node and every key of its machine. So a scope is searched on an excerpt
// that has only its own nodes and keys, and a rule about a few nodes costs the same in a tree of any size.

// subject is what a search of a scope runs. All its uids are those of its own run's tree.
type subject struct {
	run     *replay.Run
	rule    Rule
	top     engine.NodeID
	blurred []world.Blur
}

// subjectFor returns an excerpt if that can stand for the scope, and otherwise the whole tree.
func (p *Prover) subjectFor(rule Rule, s scope) subject {
	if p.cutter != nil && len(s.kept) < p.tree.Len() {
		if excerpt, standsForScope := p.excerptFor(rule, s); standsForScope {
			return excerpt
		}
	}
	whole := subject{run: p.run, rule: rule, top: s.top}
	for _, blurred := range s.rows {
		whole.blurred = append(whole.blurred, blurred.blurs()...)
	}
	return whole
}

// cutter knows how the world bears on the keys of a tree, which an excerpt could not tell from its own nodes.
type cutter struct {
	varied map[blackboard.Key][]value.Value
	// declared holds the keys of which some node says that the world changes them.
	declared map[blackboard.Key]bool
}

// cutterFor returns nil if no excerpt could stand for a scope: the run has begun, a constructor runs that is in no scope, or
// the world changes an enum, which a script can read without naming its key.
func cutterFor(run *replay.Run) *cutter {
	m := run.Machine()
	if m.Ticks() > 0 || m.Now() > 0 {
		return nil
	}
	c := &cutter{varied: map[blackboard.Key][]value.Value{}, declared: map[blackboard.Key]bool{}}
	var lastHidden engine.NodeID
	for spec := range m.Tree().All() {
		if spec.ID <= lastHidden && spec.Kind.Construct != nil {
			return nil
		}
		if m.Mock(spec.ID) != nil {
			lastHidden = max(lastHidden, spec.Last)
		}
		for _, declared := range spec.Kind.Traits.Data.World {
			if binding := spec.Port(declared.Port); binding != nil && binding.Key != "" {
				c.declared[m.Peek().Key(binding.Ref.Slot)] = true
			}
		}
	}
	for _, variation := range run.Varied() {
		key := m.Peek().Key(variation.Slot)
		if blackboard.LooksLikeEnum(key.Name) {
			return nil
		}
		c.varied[key] = variation.Values
	}
	return c
}

// variedOn returns the variations of the keys that an excerpt has. It reports false if the world changes one of them in a
// way that only the whole tree shows.
func (c *cutter) variedOn(board *blackboard.Board) (varied []inspect.Variation, isAll bool) {
	for slot := range blackboard.Slot(board.Slots()) {
		key := board.Key(slot)
		if c.declared[key] {
			return nil, false
		}
		if values := c.varied[key]; values != nil {
			varied = append(varied, inspect.Variation{Slot: slot, Values: values})
		}
	}
	return varied, true
}

func (p *Prover) excerptFor(rule Rule, s scope) (_ subject, standsForScope bool) {
	specs, blurred := p.nodesOf(s)
	keys := rule.Keys()
	for _, id := range s.kept {
		for _, slot := range p.flow.Reads[id] {
			keys = append(keys, p.flow.Board().Key(slot))
		}
	}
	excerpt := p.run.Machine().Excerpt(specs, keys)
	varied, isAll := p.cutter.variedOn(excerpt.Machine.Peek())
	isLeftOut := func(id engine.NodeID) bool { return excerpt.UID(id) == 0 }
	if !isAll || slices.ContainsFunc(rule.Nodes(), isLeftOut) {
		return subject{}, false
	}
	for i := range blurred {
		blurred[i].Node = excerpt.UID(blurred[i].Node)
	}
	return subject{run: p.run.Excerpt(excerpt, varied), rule: rule.in(excerpt), top: excerpt.UID(s.top), blurred: blurred}, true
}

// nodesOf returns copies of the nodes that an excerpt of a scope has, in order, and the blurred ones among them.
func (p *Prover) nodesOf(s scope) (specs []engine.Spec, blurred []world.Blur) {
	rowsBelow := map[engine.NodeID][]row{}
	for _, r := range s.rows {
		parent := p.tree.Spec(r.nodes[0]).Parent
		rowsBelow[parent] = append(rowsBelow[parent], r)
	}
	// A search takes the root for a node that each tick begins with, which a top under a free parent is not.
	if top := p.tree.Spec(s.top); top.ID != engine.Root {
		specs = append(specs, engine.Spec{Kind: freeParentKind, ID: top.Parent, Last: top.Last, Depth: top.Depth - 1})
	}
	for _, id := range s.kept {
		spec, rows := *p.tree.Spec(id), rowsBelow[id]
		if len(rows) > 0 {
			spec, rows = shorten(spec, p.familyOf(id), rows)
		}
		specs = append(specs, spec)
		for _, r := range rows {
			blurred = append(blurred, r.blurs()...)
		}
		if p.run.Machine().Mock(id) != nil {
			for child := range p.tree.Children(id) {
				specs = append(specs, stubFor(child))
			}
		}
	}
	for _, blur := range blurred {
		specs = append(specs, stubFor(p.tree.Spec(blur.Node)))
	}
	slices.SortFunc(specs, func(a, b engine.Spec) int { return cmp.Compare(a.ID, b.ID) })
	return specs, blurred
}

// These are the kinds of the nodes whose own code an excerpt never runs.
var (
	stubKind       = &engine.Kind{Name: "Stub", Category: engine.Action, Origin: engine.StandIn}
	freeParentKind = &engine.Kind{Name: "FreeParent", Category: engine.Decorator, Origin: engine.Guess}
)

func stubFor(spec *engine.Spec) engine.Spec {
	return engine.Spec{Kind: stubKind, Type: spec.Type, ID: spec.ID, Parent: spec.Parent, Last: spec.ID, Depth: spec.Depth}
}

// shortRow is the length to which a row can be cut: the child that stands for it, and one that is neutral.
const shortRow = 2

// shorten cuts the rows below a node, unless the node would then treat its children in another way.
func shorten(parent engine.Spec, f *family, rows []row) (engine.Spec, []row) {
	short := slices.Clone(rows)
	children := len(f.children)
	for i := range short {
		if surplus := len(short[i].nodes) - shortRow; surplus > 0 {
			short[i].nodes = short[i].nodes[:shortRow]
			children -= surplus
		}
	}
	smaller := parent
	smaller.Ports = slices.Clone(parent.Ports)
	for i := range smaller.Ports {
		binding := &smaller.Ports[i]
		if number, _ := binding.Constant(); binding.Port.Role == engine.CountsChildren && number == int64(len(f.children)) {
			binding.Literal = value.Integer(binding.Literal.Type(), int64(children))
			binding.Text = strconv.Itoa(children)
		}
	}
	if neutralOf(&smaller, children) != f.neutral {
		return parent, rows
	}
	return smaller, short
}
