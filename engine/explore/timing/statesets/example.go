package statesets

import (
	"slices"
	"time"

	"bttui/engine/replay"
)

// Example is a run that ends in some step of the host. A search keeps many and is asked for few, so the choices are worked out
// only then. It never changes.
type Example struct {
	step   hostStep
	frames []frame
}

// pick is one state from a set: a member, with a state from the set of each child. nil stands for any.
type pick struct {
	member   *member
	children []*pick
}

func anyOf(m *member) *pick { return &pick{member: m, children: make([]*pick, len(m.children))} }

// tracer goes backwards from a state to one that leads to it, and notes the choices on the way.
type tracer struct {
	// options has the latest first.
	options []int32
	ticks   uint32
}

// Choices returns the option that the run takes at each question with more than one, and how many ticks it has. What the
// rest of the last tick does is left open. A step that ends in a timer counts with the tick after it.
func (e *Example) Choices() (options []int32, ticks uint32) {
	t := &tracer{}
	var at *pick
	for _, each := range slices.Backward(e.frames) {
		outer := anyOf(each.member)
		if at != nil {
			outer.children[each.child] = at
		}
		t.undoTrail(outer, each.trail)
		at = outer
	}
	t.ticks = 1
	at = undoTime(e.step.from.states, e.step.elapsed, at)
	t.undoWayTo(e.step.from, at)
	slices.Reverse(t.options)
	return t.options, t.ticks
}

// undoWayTo goes back to the first moment. Within an instant it must keep to the count of ticks that the later steps rely on.
func (t *tracer) undoWayTo(to *moment, at *pick) {
	for to.foundBy.from != nil {
		by := &to.foundBy
		at = t.undoStep(by, at)
		to = by.from
		if by.spin == nil {
			continue
		}
		for ticks := replay.MaxBurst; ticks > 0; ticks-- {
			layer := by.spin.layer(ticks)
			earlier := layer[slices.IndexFunc(layer, func(each *arrival) bool { return each.to == to })]
			at = t.undoStep(earlier, at)
			to = earlier.from
		}
		if to.enteredBy.from == nil {
			return
		}
		at = t.undoStep(&to.enteredBy, at)
		to = to.enteredBy.from
	}
}

func (t *tracer) undoStep(step *arrival, after *pick) *pick {
	if step.elapsed == 0 {
		t.ticks++
	}
	return undoTime(step.from.states, step.elapsed, t.undoAct(step.states, step.by, step.outcome, after))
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
