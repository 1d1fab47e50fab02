package statesets

import (
	"time"

	"bttui/engine"
)

// Timers that are due at one instant fire in the order in which they were set. A state does not hold that order, but each node
// sets its timer for the same span every time, so the longer span is the older. Of two equal spans on one branch, the upper is
// taken to be the older. The order of timers on different branches decides nothing.

// noteSpan is for a node that sets its timer. It reports whether the order of the timers is still as described.
func (w *walk) noteSpan(span time.Duration) bool {
	known := &w.spans[w.from.own.node]
	if *known == 0 {
		*known = span
	}
	return *known == span && !w.hasNewTimer(w.children, span)
}

// hasNewTimer reports whether any state of some sets has a timer that has been set at this instant, for a span.
func (s *search) hasNewTimer(sets []*set, span time.Duration) bool {
	for _, each := range sets {
		if each.nextTimer > span {
			continue
		}
		for _, m := range each.members {
			isNew := m.own.Timer() == span && s.spans[m.own.node] == span
			if !s.charge(1) || isNew || s.hasNewTimer(m.children, span) {
				return true
			}
		}
	}
	return false
}

// fireOwn fires the older timers below the node, and then its own.
func (w *walk) fireOwn() {
	own := w.from.own
	w.fireChildren(own, 0, w.spans[own.node], way{}, func(sofar way) {
		if len(w.children) > 0 && own.Child(0) == engine.Running {
			w.sighting().Fired = true
		}
		w.goOn(w.rules.first(own, w.by), sofar)
	})
}

// fireRest fires the timers below the node that are still to fire, and ends the act.
func (w *walk) fireRest(own *ownState, sofar way) {
	w.fireChildren(own, 0, w.by.above, sofar, func(further way) {
		w.arrive(member{own: own, run: w.run}, engine.Reply{Status: w.by.status}, further)
	})
}

// fireChildren goes on from each outcome of the timers that are due below the children from one on, and have spans above some.
func (w *walk) fireChildren(own *ownState, first int, above time.Duration, sofar way, then func(way)) {
	for child := first; child < len(w.children); child++ {
		if w.children[child].nextTimer == 0 {
			by := cause{act: engine.ActTimer, status: own.Child(child), above: above}
			w.actOn(child, by, sofar, func(_ engine.Reply, further way) { w.fireChildren(own, child+1, above, further, then) })
			return
		}
	}
	then(sofar)
}
