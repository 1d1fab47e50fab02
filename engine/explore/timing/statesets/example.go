package statesets

import (
	"slices"
	"time"

	"bttui/engine/explore"
	"bttui/engine/replay"
)

// Example is a run. A search keeps many and is asked for few, so the choices are worked out only then. It never changes.
type Example struct {
	// It ends within a step, in the acts that frames has, unless it has a path.
	step   hostStep
	frames []frame
	// path holds its last steps. After those it goes round loop for ever, if that has any.
	path, loop []*arrival
}

// Choices is the option that a run takes at each question with more than one.
type Choices struct {
	// Again follows First, and is repeated for ever. Without it, what the rest of the last tick does is left open.
	First, Again []int32
	// Ticks counts those of First and of one round of Again. A step that ends in a timer counts with the tick after it.
	Ticks uint32
}

// pick is one state from a set: a member, with a state from the set of each child. nil stands for any.
type pick struct {
	member   *member
	children []*pick
}

func anyOf(m *member) *pick { return &pick{member: m, children: make([]*pick, len(m.children))} }

// firstOf returns a state of a set that leaves nothing open.
func firstOf(states *set) *pick {
	first := anyOf(states.members[0])
	for i, child := range first.member.children {
		first.children[i] = firstOf(child)
	}
	return first
}

// hash is for a state that leaves nothing open.
func (p *pick) hash() uint64 {
	hash := p.member.hash
	for _, child := range p.children {
		hash = explore.Mix(hash, child.hash())
	}
	return hash
}

// tracer goes backwards from a state to one that leads to it, and notes the choices on the way.
type tracer struct {
	// options has the latest first.
	options []int32
	ticks   uint32
}

// Choices returns those of the run.
func (e *Example) Choices() Choices {
	var first, again tracer
	if e.path == nil {
		first.undoWayTo(e.step.from, first.undoFrames(e.step, e.frames))
	} else {
		first.undoWayTo(first.undoPath(e.path, again.undoLoop(e.loop)))
	}
	slices.Reverse(first.options)
	slices.Reverse(again.options)
	return Choices{First: first.options, Again: again.options, Ticks: first.ticks + again.ticks}
}

// undoFrames returns a state from which a step gets to some acts.
func (t *tracer) undoFrames(step hostStep, frames []frame) (at *pick) {
	for _, each := range slices.Backward(frames) {
		outer := anyOf(each.member)
		if at != nil {
			outer.children[each.child] = at
		}
		t.undoTrail(outer, each.trail)
		at = outer
	}
	t.ticks++
	return undoTime(step.from.states, step.elapsed, at)
}

// undoLoop returns a state that comes back after some rounds of a loop, or nil if there is no loop. A round leads from a set
// to that same set, but perhaps to another of its states.
func (t *tracer) undoLoop(loop []*arrival) *pick {
	if loop == nil {
		return nil
	}
	met := map[uint64]tracer{}
	for at := firstOf(loop[len(loop)-1].to.states); ; _, at = t.undoPath(loop, at) {
		if then, isMet := met[at.hash()]; isMet {
			t.options = t.options[len(then.options):]
			t.ticks -= then.ticks
			return at
		}
		met[at.hash()] = *t
	}
}

// undoPath returns the moment at which some steps begin, and a state of it from which they lead to another.
func (t *tracer) undoPath(path []*arrival, at *pick) (from *moment, _ *pick) {
	for _, step := range slices.Backward(path) {
		from, at = t.undoArrival(step, at)
	}
	return from, at
}

// undoWayTo goes back to the first moment.
func (t *tracer) undoWayTo(to *moment, at *pick) {
	for to.foundBy != nil {
		to, at = t.undoArrival(to.foundBy, at)
	}
}

// undoArrival is undoPath for one step or, if that ends a spin, for all the ticks of its instant.
func (t *tracer) undoArrival(last *arrival, at *pick) (*moment, *pick) {
	from := last.from
	at = t.undoStep(last, at)
	for ticks := replay.MaxBurst; last.spin != nil && ticks > 0; ticks-- {
		layer := last.spin.layer(ticks)
		earlier := layer[slices.IndexFunc(layer, func(each *arrival) bool { return each.to == from })]
		at = t.undoStep(earlier, at)
		from = earlier.from
	}
	return from, at
}

func (t *tracer) undoStep(step *arrival, after *pick) *pick {
	if step.elapsed == 0 {
		t.ticks++
	}
	if step.acts() {
		after = t.undoAct(step.states, step.by, step.outcome, after)
	}
	return undoTime(step.from.states, step.elapsed, after)
}

// undoAct returns a state of a set from which an act with an outcome leads to another.
func (t *tracer) undoAct(before *set, by cause, taken *outcome, after *pick) *pick {
	if after == nil {
		after = anyOf(taken.states.members[0])
	}
	for _, from := range before.members {
		transitions, _ := from.effects.lookUp(by)
		for _, next := range transitions {
			if next.to == after.member && next.effect == taken.effect {
				earlier := &pick{member: from, children: slices.Clone(after.children)}
				t.undoTrail(earlier, next.trail)
				return earlier
			}
		}
	}
	panic("statesets: an outcome has a state to which nothing leads")
}

// undoTrail changes the states of a pick's children to those from before some answers.
func (t *tracer) undoTrail(at *pick, last *trail) {
	for ; last != nil; last = last.earlier {
		if last.before == nil {
			t.options = append(t.options, last.option)
		} else {
			at.children[last.child] = t.undoAct(last.before, last.by, last.outcome, at.children[last.child])
		}
	}
}

// undoTime returns a state of a set that becomes another in a time.
func undoTime(before *set, elapsed time.Duration, after *pick) *pick {
	if after == nil || elapsed == 0 || !before.isAgeing {
		return after
	}
	for _, from := range before.members {
		if later, _ := from.later.lookUp(elapsed); later == after.member || from == after.member && !from.isAgeing {
			earlier := anyOf(from)
			for i, child := range from.children {
				earlier.children[i] = undoTime(child, elapsed, after.children[i])
			}
			return earlier
		}
	}
	panic("statesets: time has made a state from none")
}
