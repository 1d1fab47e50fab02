package proof

import (
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore/world"
)

// scope is the part of a tree that a proof looks at: a node and what lies below it, less some branches that it takes
// to do anything. Nothing that it leaves out can write a key that the rest reads.
type scope struct {
	top    engine.NodeID
	parent parentage
	kept   []engine.NodeID
	rows   []row
	// guess is a node in it that bttui only guesses at, or 0.
	guess engine.NodeID
}

// row is blurred children of one node that follow each other. The first stands for them all, and the rest return a neutral status.
type row struct {
	nodes    []engine.NodeID
	outcomes engine.Outcomes
	neutral  engine.Status
}

func (r row) blurs() []world.Blur {
	blurs := []world.Blur{{Node: r.nodes[0], Outcomes: r.outcomes}}
	for _, id := range r.nodes[1:] {
		blurs = append(blurs, world.Blur{Node: id, Outcomes: engine.OutcomesOf(r.neutral)})
	}
	return blurs
}

// parentage is what a scope assumes of the nodes above its top.
type parentage uint8

const (
	realParent    parentage = iota // The top is the root, and the host ticks it.
	tendingParent                  // They tick and reset it at will, but in each tick they do one or the other if it is running.
	anyParent                      // They tick and reset it at will, even between two ticks.
)

func (p *Prover) parentageOf(top engine.NodeID) parentage {
	if top == engine.Root {
		return realParent
	}
	for id := top; id != engine.Root; id = p.tree.Spec(id).Parent {
		// The library can leave a node RUNNING that has returned SKIPPED, and its parent then passes it by.
		parent := p.tree.Spec(p.tree.Spec(id).Parent)
		if !parent.Kind.Traits.Flow.TendsRunningChildren || p.possible.Can(id, engine.Skipped) {
			return anyParent
		}
	}
	return tendingParent
}

// grain says how much a scope leaves out.
type grain uint8

const (
	blursLeaves   grain = iota // It blurs all that the rule does not need, and even the rule's own leaves.
	blursBranches              // The leaves of the nodes that it keeps run their own code.
	blursNothing
	grains
)

// planner works out one scope.
type planner struct {
	*Prover
	top   engine.NodeID
	grain grain
	// kept says which nodes run their own code. pending holds those whose reads and children have yet to be seen.
	kept    map[engine.NodeID]bool
	pending []engine.NodeID
	read    map[blackboard.Slot]bool
	// outside is a writer that does not lie below the top, or 0.
	outside engine.NodeID
}

// scopeFor returns the smallest scope for a rule whose top is a node or one above that. least may be 0 for any node.
func (p *Prover) scopeFor(rule Rule, least engine.NodeID, g grain) scope {
	if p.flow == nil {
		whole := scope{top: engine.Root}
		for spec := range p.run.Machine().Live() {
			whole.kept = append(whole.kept, spec.ID)
		}
		whole.guess = p.firstGuess(whole.kept)
		return whole
	}
	var writers []engine.NodeID
	for _, key := range rule.Keys() {
		writers = append(writers, p.flow.Writers[p.flow.Slot(key)]...)
	}
	top := least
	for _, id := range slices.Concat(rule.Nodes(), writers) {
		top = p.commonAncestor(top, id)
	}
	top = max(top, engine.Root)
	for {
		plan := planner{Prover: p, top: top, grain: g, kept: map[engine.NodeID]bool{}, read: map[blackboard.Slot]bool{}}
		seeds := append(slices.Clip(writers), top)
		for _, id := range rule.Nodes() {
			// What a leaf returns can be watched even if it is blurred, but not whether it raises an error.
			if spec := p.tree.Spec(id); spec.IsLeaf() && id != top && id != rule.Suspect {
				id = spec.Parent
			}
			seeds = append(seeds, id)
		}
		plan.keepAll(seeds)
		if plan.outside == 0 {
			return plan.scope(rule)
		}
		top = p.commonAncestor(top, plan.outside)
	}
}

// commonAncestor takes a first node of 0 for none.
func (p *Prover) commonAncestor(a, b engine.NodeID) engine.NodeID {
	if a == 0 {
		return b
	}
	for !p.tree.Spec(a).Contains(b) {
		a = p.tree.Spec(a).Parent
	}
	return a
}

func (p *Prover) firstGuess(among []engine.NodeID) engine.NodeID {
	for _, id := range among {
		if _, isGuess := slices.BinarySearch(p.Premises.Guesses, id); isGuess {
			return id
		}
	}
	return 0
}

func (p *planner) keepAll(seeds []engine.NodeID) {
	for _, id := range seeds {
		p.keep(id)
	}
	for len(p.pending) > 0 && p.outside == 0 {
		id := p.pending[0]
		p.pending = p.pending[1:]
		p.keepWriters(p.flow.Reads[id])
		if p.run.Machine().Mock(id) != nil {
			continue
		}
		for _, child := range p.familyOf(id).needed[p.grain] {
			p.keep(child)
		}
	}
}

func (p *planner) keep(id engine.NodeID) {
	if !p.tree.Spec(p.top).Contains(id) {
		p.outside = id
		return
	}
	for ; id >= p.top && !p.kept[id]; id = p.tree.Spec(id).Parent {
		p.kept[id] = true
		p.pending = append(p.pending, id)
	}
}

func (p *planner) keepWriters(slots []blackboard.Slot) {
	for _, slot := range slots {
		if p.read[slot] {
			continue
		}
		p.read[slot] = true
		for _, writer := range p.flow.Writers[slot] {
			p.keep(writer)
		}
	}
}

func (p *planner) scope(rule Rule) scope {
	kept := slices.Sorted(maps.Keys(p.kept))
	s := scope{top: p.top, parent: p.parentageOf(p.top), guess: p.firstGuess(kept)}
	// distinct holds, by parent, the children that no other can stand for.
	distinct := map[engine.NodeID][]engine.NodeID{}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept, rule.Nodes())))) {
		parent := p.tree.Spec(id).Parent
		distinct[parent] = append(distinct[parent], id)
	}
	var lastHidden engine.NodeID
	for _, id := range kept {
		if id <= lastHidden {
			continue
		}
		s.kept = append(s.kept, id)
		if p.run.Machine().Mock(id) != nil {
			lastHidden = p.tree.Spec(id).Last
		} else {
			s.rows = append(s.rows, p.rowsAmong(p.familyOf(id), distinct[id])...)
		}
	}
	return s
}

// rowsAmong blurs the children that are not kept. A row ends at each distinct child.
func (p *planner) rowsAmong(f *family, distinct []engine.NodeID) (rows []row) {
	from := 0
	for _, id := range distinct {
		index, _ := slices.BinarySearch(f.children, id)
		rows = append(rows, f.rowsOf(from, index)...)
		from = index + 1
		if !p.kept[id] {
			rows = append(rows, f.rowsOf(index, from)...)
		}
	}
	return append(rows, f.rowsOf(from, len(f.children))...)
}
