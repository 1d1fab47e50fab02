package statesets

import (
	"cmp"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
)

// set is some states of a node and all below it. There is one for each content, so sets are compared by their addresses.
type set struct {
	members []*member
	clocks
	hash uint64
	// effects and later hold what is known of acts on it, and of the passing of time.
	effects []known[cause, []outcome]
	later   []known[time.Duration, *set]
}

// member is a state of the node itself, together with any state from the set of each child.
type member struct {
	own      *ownState
	run      run
	children []*set
	clocks
	hash    uint64
	effects []known[cause, []transition]
	later   []known[time.Duration, *member]
}

// run says whether the node has started and not ended, and how long ago, up to its limit.
type run struct {
	isOpen bool
	age    time.Duration
	// isTimed is set while the age is below the limit.
	isTimed bool
}

// clocks sums up how time matters to some states.
type clocks struct {
	// nextTimer is the time until the first timer in any of them, or engine.NoTimer.
	nextTimer time.Duration
	// isAgeing is set if time alone changes any of them.
	isAgeing bool
}

func (c clocks) and(other clocks) clocks {
	return clocks{nextTimer: min(c.nextTimer, other.nextTimer), isAgeing: c.isAgeing || other.isAgeing}
}

// known is an entry of a short table.
type known[K comparable, V any] struct {
	key   K
	value V
}

func lookUp[K comparable, V any](table []known[K, V], key K) (value V, found bool) {
	for i := range table {
		if table[i].key == key {
			return table[i].value, true
		}
	}
	return value, false
}

// store holds each set and each member once. Like the other searches, it takes two with the same hash for the same.
type store struct {
	sets    map[uint64]*set
	members map[uint64]*member
}

func newStore() store { return store{sets: map[uint64]*set{}, members: map[uint64]*member{}} }

func hashOfSets(hash uint64, sets []*set) uint64 {
	for _, each := range sets {
		hash = explore.Mix(hash, each.hash)
	}
	return hash
}

// memberLike returns the stored member with the own state, the run and the children of another. It does not keep their list.
func (s *store) memberLike(like member) *member {
	hash := like.own.number
	if like.run.isOpen {
		hash = explore.Mix(hash, uint64(like.run.age))
	}
	hash = hashOfSets(explore.Mix(hash, 0), like.children)
	if found := s.members[hash]; found != nil {
		return found
	}
	made := &member{own: like.own, run: like.run, children: slices.Clone(like.children), hash: hash}
	made.clocks = clocks{nextTimer: like.own.Timer(), isAgeing: like.own.isAgeing || like.run.isTimed}
	for _, child := range like.children {
		made.clocks = made.and(child.clocks)
	}
	s.members[hash] = made
	return made
}

// setOf returns the set of some members. It reorders their list, and does not keep it.
func (s *store) setOf(members []*member) *set {
	slices.SortFunc(members, func(a, b *member) int { return cmp.Compare(a.hash, b.hash) })
	members = slices.Compact(members)
	var hash uint64
	for _, each := range members {
		hash = explore.Mix(hash, each.hash)
	}
	if found := s.sets[hash]; found != nil {
		return found
	}
	made := &set{members: slices.Clone(members), hash: hash, clocks: clocks{nextTimer: engine.NoTimer}}
	for _, each := range members {
		made.clocks = made.and(each.clocks)
	}
	s.sets[hash] = made
	return made
}

// hasTimerAt reports whether any state of some sets has a timer that is due in just so long.
func (s *search) hasTimerAt(sets []*set, left time.Duration) bool {
	for _, each := range sets {
		if each.nextTimer > left {
			continue
		}
		for _, m := range each.members {
			if !s.charge(1) || m.own.Timer() == left || s.hasTimerAt(m.children, left) {
				return true
			}
		}
	}
	return false
}

// setAfter returns what becomes of a set in a time, which must not go beyond its next timer.
func (s *search) setAfter(before *set, elapsed time.Duration) *set {
	if !before.isAgeing {
		return before
	}
	if after, found := lookUp(before.later, elapsed); found {
		return after
	}
	members := make([]*member, len(before.members))
	for i, each := range before.members {
		members[i] = s.memberAfter(each, elapsed)
	}
	s.charge(setWork + len(members))
	after := s.setOf(members)
	before.later = append(before.later, known[time.Duration, *set]{elapsed, after})
	return after
}

func (s *search) memberAfter(before *member, elapsed time.Duration) *member {
	if !before.isAgeing {
		return before
	}
	if after, found := lookUp(before.later, elapsed); found {
		return after
	}
	like := member{own: s.rules.after(before.own, elapsed), run: before.run, children: make([]*set, len(before.children))}
	if like.run.isTimed {
		node := before.own.node
		like.run.age = min(like.run.age+elapsed, s.limits[node])
		like.run.isTimed = like.run.age < s.limits[node]
		s.seen[node].ReachesLimit = s.seen[node].ReachesLimit || !like.run.isTimed
	}
	for i, child := range before.children {
		like.children[i] = s.setAfter(child, elapsed)
	}
	s.charge(memberWork + len(like.children))
	after := s.memberLike(like)
	before.later = append(before.later, known[time.Duration, *member]{elapsed, after})
	return after
}
