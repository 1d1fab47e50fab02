package proof

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore/world"
)

// scope is the part of a tree that a proof looks at: a node and what lies below it, less some branches that it takes
// to do anything. Nothing that it leaves out can write a key that the rest reads.
type scope struct {
	top     engine.NodeID
	parent  parentage
	kept    []engine.NodeID
	blurred []world.Blur
	// guess is a node in it that bttui only guesses at, or 0.
	guess engine.NodeID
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
)

// planner works out one scope.
type planner struct {
	*Prover
	top   engine.NodeID
	grain grain
	// kept says, by uid, which nodes run their own code. pending holds those whose reads and children have yet to be seen.
	kept    []bool
	pending []engine.NodeID
	read    map[blackboard.Slot]bool
	// outside is a writer that does not lie below the top, or 0.
	outside engine.NodeID
}

// scopeFor returns the smallest scope for a rule whose top is a node or one above that. least may be 0 for any node.
func (p *Prover) scopeFor(rule Rule, least engine.NodeID, g grain) scope {
	if p.flow == nil {
		whole := scope{top: engine.Root, guess: p.firstGuess(func(engine.NodeID) bool { return true })}
		for spec := range p.run.Machine().Live() {
			whole.kept = append(whole.kept, spec.ID)
		}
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
		plan := planner{Prover: p, top: top, grain: g, kept: make([]bool, p.tree.Len()+1), read: map[blackboard.Slot]bool{}}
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

func (p *Prover) firstGuess(counts func(engine.NodeID) bool) engine.NodeID {
	if at := slices.IndexFunc(p.Premises.Guesses, counts); at >= 0 {
		return p.Premises.Guesses[at]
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
		for child := range p.tree.Children(id) {
			if !p.canBlur(child) {
				p.keep(child.ID)
			}
		}
	}
}

// canBlur is false for a node that may be skipped, because the library then leaves statuses that no mock would.
func (p *planner) canBlur(spec *engine.Spec) bool {
	m := p.run.Machine()
	switch {
	case spec.Fault != "" || p.possible.Can(spec.ID, engine.Skipped):
		return false
	case spec.Kind.Origin >= engine.StandIn && world.IsFree(m, spec) && spec.ScriptAttributes == nil && len(p.flow.Reads[spec.ID]) == 0:
		return true // It may do anything as it is.
	case m.IsEndpoint(spec.ID):
		return p.grain == blursLeaves
	}
	return p.grain != blursNothing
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
	s := scope{top: p.top, parent: p.parentageOf(p.top)}
	s.guess = p.firstGuess(func(id engine.NodeID) bool { return p.kept[id] })
	for id := p.top; id <= p.tree.Spec(p.top).Last; id++ {
		spec := p.tree.Spec(id)
		if p.kept[id] {
			s.kept = append(s.kept, id)
		}
		if !p.kept[id] || p.run.Machine().Mock(id) != nil {
			id = spec.Last
		} else {
			s.blurred = append(s.blurred, p.blursBelow(spec, rule)...)
		}
	}
	return s
}

// blursBelow returns the blurred children of a node that is kept. Where its kind allows, the first of several in a row
// stands for them all, so that a control has as few states with a hundred children as with three.
func (p *planner) blursBelow(parent *engine.Spec, rule Rule) (blurs []world.Blur) {
	neutral := p.neutralOf(parent)
	const none = -1
	first := none
	for child := range p.tree.Children(parent.ID) {
		if p.kept[child.ID] {
			first = none
			continue
		}
		blur := world.Blur{Node: child.ID, Outcomes: p.outcomesOf(child.ID)}
		switch {
		case neutral == engine.Idle || slices.Contains(rule.Nodes(), child.ID):
			first = none
		case first == none:
			first = len(blurs)
		default:
			blurs[first].Outcomes |= blur.Outcomes
			blur.Outcomes = engine.OutcomesOf(neutral)
		}
		blurs = append(blurs, blur)
	}
	return blurs
}

// neutralOf returns Idle if each child must stand for itself.
func (p *planner) neutralOf(parent *engine.Spec) engine.Status {
	neutral := parent.Kind.Traits.Flow.Neutral
	if neutral == nil {
		return engine.Idle
	}
	children := 0
	for range p.tree.Children(parent.ID) {
		children++
	}
	return neutral(parent, children)
}

// outcomesOf goes by the traits of a branch only if no mock below it can overrule them, and if each of its ticks ends.
func (p *planner) outcomesOf(id engine.NodeID) (outcomes engine.Outcomes) {
	m := p.run.Machine()
	for below := id; below <= p.tree.Spec(id).Last; below++ {
		if mock := m.Mock(below); mock != nil && mock.Rank != engine.Usual || MayLoopForEver(p.tree.Spec(below)) {
			return engine.Finishes | engine.Runs
		}
	}
	for status := engine.Running; status <= engine.Failure; status++ {
		if p.possible.Can(id, status) {
			outcomes |= engine.OutcomesOf(status)
		}
	}
	return outcomes
}

// MayLoopForEver reports whether a node starts its child again with no limit, which some libraries do within one tick.
func MayLoopForEver(spec *engine.Spec) bool {
	limit := spec.Kind.Traits.Flow.Rerun.Limit
	if !limit.IsSet() {
		return false
	}
	runs, isFixed := spec.Constant(limit)
	return !isFixed || runs < 0
}
