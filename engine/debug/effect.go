package debug

import (
	"cmp"
	"fmt"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/match"
	"bttui/engine/prose"
)

// Effect is what an edit did to the tree and to the run.
type Effect struct {
	Added, Changed map[engine.NodeID]bool
	// Difference says where the run first differs. It is empty if it does not.
	Difference string
	Tick       uint32
	Node       engine.NodeID
}

// Effect returns that of the reload which made the present run, or nil if no reload did.
func (s *Session) Effect() *Effect { return s.effect }

// differ plays the old run beside the new one, a tick at a time, until they part. A nil differ does
// nothing.
type differ struct {
	old, new *Run
	was      []engine.NodeID // the old uid of each new node, or 0
	removed  []engine.NodeID
	compared uint32
	changed  bool // either run has had news since then
	effect   Effect
	// settled is set once an outcome differs. Until then, effect holds a lesser difference, if any.
	settled bool
}

func (s *Session) newDiffer(loaded *Loaded, replay *Run) *differ {
	old, tree := s.built.Tree, replay.built.Tree
	d := &differ{old: s.scout(0), new: replay, was: make([]engine.NodeID, tree.Len()+1)}
	d.effect.Added, d.effect.Changed = map[engine.NodeID]bool{}, map[engine.NodeID]bool{}
	for before := range old.All() {
		id := loaded.carry(match.Ref{Tree: old, ID: before.ID})
		if id == 0 {
			d.removed = append(d.removed, before.ID)
			continue
		}
		now := tree.Spec(id)
		if d.was[id] = before.ID; now.Name != before.Name || match.AttributeHash(now) != match.AttributeHash(before) || d.was[now.Parent] != before.Parent && d.was[now.Parent] != 0 {
			d.effect.Changed[id] = true
		}
	}
	for spec := range tree.All() {
		if d.was[spec.ID] == 0 {
			d.effect.Added[spec.ID] = true
		}
	}
	return d
}

// compare is called after each unit of the new run.
func (d *differ) compare() {
	if d == nil || d.settled {
		return
	}
	tick := d.new.completed()
	if d.changed = d.changed || d.new.changed || d.new.faulted; tick == d.compared {
		return
	}
	d.old.playTo(&goal{limit: EndOfTick(tick), stopNow: func(old *Run) bool {
		d.changed = d.changed || old.changed || old.faulted
		return false
	}})
	switch {
	case d.old.completed() < tick:
		d.differ(true, tick, 0, "the run now goes on; before, it had ended")
	case d.changed:
		d.compareOutcomes(tick)
		d.compareValues(tick)
	}
	if now, before := d.new.tickedAt, d.old.tickedAt; now != before {
		d.differ(false, tick, 0, fmt.Sprintf("it now comes at %s; before, at %s", now, before))
	}
	d.compared, d.changed = tick, false
}

func (d *differ) differ(settles bool, tick uint32, node engine.NodeID, text string) {
	if !d.settled && (settles || d.effect.Difference == "") {
		d.settled, d.effect.Tick, d.effect.Node = settles, tick, node
		d.effect.Difference = fmt.Sprintf("tick %d: %s", tick, text)
	}
}

var (
	doesNow   = [...]string{"is now not ticked", "now runs", "now succeeds", "now fails", "is now skipped", "is now halted"}
	didBefore = [...]string{"was not ticked", "was running", "succeeded", "failed", "was skipped", "was halted"}
)

// compareOutcomes names the node that best shows the difference: one that both runs reached before one
// that only one did, and of those the innermost that comes first.
func (d *differ) compareOutcomes(tick uint32) {
	if now, before := d.new.raised, d.old.raised; now != nil && before == nil {
		d.differ(true, tick, now.Node.ID, now.Node.Label()+" now raises an error")
	} else if now == nil && before != nil {
		d.differ(true, tick, 0, before.Node.Label()+" no longer raises an error")
	}
	outcomes := func(id engine.NodeID) (now, before engine.Outcome) {
		return d.new.machine.Landmark(id, tick), d.old.machine.Landmark(d.was[id], tick)
	}
	var inBoth, inOne engine.NodeID
	for spec := range d.new.built.All() {
		if d.was[spec.ID] == 0 {
			if spec.IsLeaf() && d.new.machine.OutcomeIn(spec.ID, tick) != engine.Unticked {
				d.differ(false, tick, spec.ID, "the new "+spec.Label()+" is ticked")
			}
			continue
		}
		switch now, before := outcomes(spec.ID); {
		case now == before:
		case now != engine.Unticked && before != engine.Unticked:
			if inBoth == 0 || d.new.built.Spec(inBoth).Contains(spec.ID) {
				inBoth = spec.ID
			}
		case inOne == 0:
			inOne = spec.ID
		}
	}
	for _, id := range d.removed {
		if spec := d.old.built.Spec(id); spec.IsLeaf() && d.old.machine.OutcomeIn(id, tick) != engine.Unticked {
			d.differ(false, tick, 0, spec.Label()+", which was ticked here, is gone")
		}
	}
	if id := cmp.Or(inBoth, inOne); id != 0 {
		now, before := outcomes(id)
		d.differ(true, tick, id, fmt.Sprintf("%s %s; before, it %s", d.new.label(id), doesNow[now], didBefore[before]))
	}
}

func (d *differ) compareValues(tick uint32) {
	if d.effect.Difference != "" {
		return
	}
	for key, entry := range d.new.machine.Peek().All() {
		if key.Scope != blackboard.Root {
			continue
		}
		if before := d.old.machine.Peek().Lookup(key).Value; before != entry.Value {
			d.differ(false, tick, 0, fmt.Sprintf("%s is now %s; before, it was %s", key.Name, cmp.Or(entry.Value.String(), "not set"), cmp.Or(before.String(), "not set")))
			return
		}
	}
}

// finish is called when the new run has reached the end of its journal.
func (d *differ) finish() {
	if d == nil || d.settled {
		return
	}
	tick := d.new.machine.Ticks()
	if before := d.old.end.Tick; before > tick {
		d.differ(true, tick, 0, "the run now ends; before, it went on for "+prose.Count(int(before-tick), "more tick"))
	} else if d.new.open == nil { // a timer may have halted something since the last tick
		d.old.playTo(&goal{limit: never})
		d.compareOutcomes(tick + 1)
	}
	d.settled = true
}

func (d *differ) result() *Effect {
	if d == nil {
		return nil
	}
	return &d.effect
}
