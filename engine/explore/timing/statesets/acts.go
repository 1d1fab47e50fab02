package statesets

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
)

// effect is all that the rest of the tree can tell of an act on a node, and what the act does to the runs that are timed.
type effect struct {
	reply engine.Reply
	signs
	// timed is the runs that it leaves.
	timed timedRuns
}

// signs is what an act on a node shows beyond its parent.
type signs struct {
	woke bool
	// finished has the nodes of which an aged run has had its result.
	finished timedNodes
}

func (s signs) and(other signs) signs {
	return signs{woke: s.woke || other.woke, finished: s.finished | other.finished}
}

// outcome is the states that an act with one effect leaves.
type outcome struct {
	effect
	states *set
}

// transition is one way through an act on a member.
type transition struct {
	effect
	to    *member
	trail *trail
}

// trail is the answers that a node has got in an act. It is the last of them, with a link to the one before.
type trail struct {
	earlier *trail
	// For a call, child is the one that was acted on, which went from one set to an outcome. before is nil for a question.
	before  *set
	outcome *outcome
	child   int32
	by      cause
	option  int32
}

// frame is an act on a member that is under way, with the child on which it is acting now.
type frame struct {
	member *member
	trail  *trail
	child  int
}

// outcomes returns what an act can make of a set. ActTimer stands for the timers in it that are due.
func (s *search) outcomes(from *set, by cause) []outcome {
	if outcomes, found := from.effects.lookUp(by); found {
		return outcomes
	}
	var outcomes []outcome
	if s.merges[from.members[0].own.node] {
		outcomes = s.mergedOutcomes(from, by)
	} else {
		outcomes = s.singleOutcomes(from.members[0], by)
	}
	if !s.charge(setWork * len(outcomes)) {
		return nil
	}
	from.effects.keep(by, outcomes)
	return outcomes
}

// singleOutcomes has a set for each transition of a member.
func (s *search) singleOutcomes(from *member, by cause) []outcome {
	transitions := s.transitions(from, by)
	outcomes := make([]outcome, len(transitions))
	for i, next := range transitions {
		outcomes[i] = outcome{effect: next.effect, states: s.setOf([]*member{next.to})}
	}
	return outcomes
}

// likeness is what the states of one outcome have in common.
type likeness struct {
	effect
	// own is nil unless the node has just one child. Such a node's state is often a count of rounds, and sets of counts
	// come in far more kinds than counts do.
	own *ownState
}

func (t transition) likeness() likeness {
	if len(t.to.children) == 1 {
		return likeness{effect: t.effect, own: t.to.own}
	}
	return likeness{effect: t.effect}
}

// mergedOutcomes has a set for each likeness.
func (s *search) mergedOutcomes(from *set, by cause) []outcome {
	var groups []known[likeness, []*member]
	for _, each := range from.members {
		transitions := s.transitions(each, by)
		for _, next := range transitions {
			key := next.likeness()
			i := slices.IndexFunc(groups, func(group known[likeness, []*member]) bool { return group.key == key })
			if i < 0 {
				i = len(groups)
				groups = append(groups, known[likeness, []*member]{key: key})
			}
			groups[i].value = append(groups[i].value, next.to)
		}
		if !s.charge(1 + len(transitions)) {
			return nil
		}
	}
	outcomes := make([]outcome, len(groups))
	for i, group := range groups {
		outcomes[i] = outcome{effect: group.key.effect, states: s.setOf(s.withoutCovered(group.value))}
	}
	return outcomes
}

// walk goes through every way in which an act on one member can go.
type walk struct {
	*search
	from *member
	by   cause
	run  run
	// children holds their sets at the point that it has come to.
	children []*set
	// met has a hash for each visit of a point at which ways may join.
	met   map[uint64]bool
	found []transition
}

// way is what has happened on the way to a point.
type way struct {
	trail *trail
	signs
	// rounds counts those of a loop inside the act.
	rounds int
}

// mostRounds keeps well below the number at which the engine takes a loop inside a tick for an endless one, and raises an error.
const mostRounds = 64

func (s *search) transitions(from *member, by cause) []transition {
	if transitions, found := from.effects.lookUp(by); found {
		return transitions
	}
	w := walk{search: s, from: from, by: by, run: from.run, children: slices.Clone(from.children)}
	s.frames = append(s.frames, frame{member: from})
	switch {
	case by.act != engine.ActTimer:
		w.begin()
		w.goOn(s.rules.first(from.own, by), way{})
	case from.own.Timer() == 0 && s.spans[from.own.node] > by.above:
		w.fireOwn()
	default:
		w.fireRest(from.own, way{})
	}
	s.frames = s.frames[:len(s.frames)-1]
	from.effects.keep(by, w.found)
	return w.found
}

func (w *walk) goOn(at *point, sofar way) {
	if at.sort == atFault || at.progress.SetTimer && !w.noteSpan(at.progress.State.Timer()) {
		w.stop(Unsuited)
	}
	if !w.charge(callWork) {
		return
	}
	switch at.sort {
	case atCall:
		w.call(at, sofar)
	case atQuestion:
		for option := range int32(at.options) {
			next := w.rules.next(w.from.own, w.by, at, answer{option: option})
			w.goOn(next, way{trail: &trail{earlier: sofar.trail, option: option}, signs: sofar.signs})
		}
	default:
		w.end(at, sofar)
	}
}

func (w *walk) call(at *point, sofar way) {
	// The order of two timers that do not lie on one branch is not known, so it must not decide the order of any choices.
	ticksBetweenTicks := at.act == engine.ActTick && w.by.act != engine.ActTick
	if at.isInLoop {
		sofar.rounds++
	}
	if ticksBetweenTicks || sofar.rounds > mostRounds {
		w.stop(Unsuited)
		return
	}
	if w.hasMet(at, sofar) {
		if at.isInLoop {
			w.noteLoop(sofar)
		}
		return
	}
	by := cause{act: at.act, status: at.progress.State.Child(at.child)}
	w.actOn(at.child, by, sofar, func(reply engine.Reply, further way) {
		w.goOn(w.rules.next(w.from.own, w.by, at, answer{reply: reply}), further)
	})
}

// hasMet reports whether another way has come to a point with the same states.
func (w *walk) hasMet(at *point, sofar way) bool {
	const pointsWithoutCheck = 4
	if !at.isInLoop && at.depth < pointsWithoutCheck {
		return false
	}
	hash := explore.Mix(hashOfSets(at.number, w.children), uint64(sofar.finished))
	if sofar.woke {
		hash = explore.Mix(hash, 1)
	}
	w.charge(len(w.children))
	if w.met == nil {
		w.met = map[uint64]bool{}
	}
	hasMet := w.met[hash]
	w.met[hash] = true
	return hasMet
}

// actOn goes on from each outcome of an act on a child.
func (w *walk) actOn(child int, by cause, sofar way, then func(engine.Reply, way)) {
	before := w.children[child]
	w.frames[len(w.frames)-1] = frame{member: w.from, trail: sofar.trail, child: child}
	outcomes := w.outcomes(before, by)
	for i := range outcomes {
		taken := &outcomes[i]
		w.children[child] = taken.states
		last := &trail{earlier: sofar.trail, before: before, outcome: taken, child: int32(child), by: by}
		then(taken.reply, way{trail: last, signs: sofar.and(taken.signs), rounds: sofar.rounds})
	}
	w.children[child] = before
}

func (w *walk) end(at *point, sofar way) {
	sofar.woke = sofar.woke || at.progress.Woke
	switch {
	case w.by.act != engine.ActTimer:
		if w.run.age > 0 && at.reply.Returned.Done() {
			sofar.finished |= w.watches[at.own.node].bit
		}
		w.arrive(member{own: at.own, run: w.runAfter(at.reply.Returned, sofar)}, at.reply, sofar)
	case at.reply.Status == w.by.status:
		w.fireRest(at.own, sofar)
	default: // Its parent's state holds its status, and has no way to hear of this.
		w.stop(Unsuited)
	}
}

func (w *walk) arrive(like member, reply engine.Reply, sofar way) {
	w.charge(memberWork + len(w.children) + len(w.found)/bytesPerWork)
	like.children = w.children
	to := w.memberLike(like)
	next := transition{effect: effect{reply: reply, signs: sofar.signs, timed: to.timed}, to: to, trail: sofar.trail}
	if !slices.ContainsFunc(w.found, func(other transition) bool { return other.to == next.to && other.effect == next.effect }) {
		w.found = append(w.found, next)
	}
}
