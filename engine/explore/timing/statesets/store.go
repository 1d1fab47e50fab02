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
	// timed is the same in all of them.
	timed timedRuns
	clocks
	hash uint64
	// effects and later hold what is known of acts on it, and of the passing of time.
	effects memo[cause, []outcome]
	later   memo[time.Duration, *set]
}

// member is a state of the node itself, together with any state from the set of each child.
type member struct {
	own      *ownState
	run      run
	children []*set
	timed    timedRuns
	clocks
	hash    uint64
	effects memo[cause, []transition]
	later   memo[time.Duration, *member]
}

// run says whether the node has started and not ended, and how long ago, up to the limit of its watch.
type run struct {
	isOpen bool
	age    time.Duration
}

// timedNodes has a bit for each of some nodes that are timed by paths.
type timedNodes uint64

// timedRuns says which of those nodes, from one down, have a run that is fresh, because it has started at this instant,
// and which have one that is aged.
type timedRuns struct{ fresh, aged timedNodes }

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

// store holds each set and each member once. Like the other searches, it takes two with the same hash for the same.
type store struct {
	sets    map[uint64]*set
	members map[uint64]*member
	// inclusions says whether the first of two sets is known to have all the states of the second.
	inclusions map[[2]*set]bool
	// watches has the uid as its index.
	watches []watch
}

// watch is how a node is timed. It is zero for one that is not.
type watch struct {
	// limit is the age at which its run stops ageing, just beyond its horizon.
	limit time.Duration
	// bit is 0 if the age shows all its times. Otherwise the age shows only whether the clock has moved.
	bit timedNodes
}

func newStore(tree *engine.Tree, timed Timed) store {
	s := store{
		sets:       map[uint64]*set{},
		members:    map[uint64]*member{},
		inclusions: map[[2]*set]bool{},
		watches:    make([]watch, tree.Len()+1),
	}
	for node, horizon := range timed.ByAge {
		s.watches[node] = watch{limit: horizon + 1}
	}
	for i, node := range timed.ByPaths {
		s.watches[node] = watch{limit: 1, bit: 1 << i}
	}
	return s
}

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
	made.clocks = clocks{nextTimer: like.own.Timer(), isAgeing: like.own.isAgeing}
	switch watch := s.watches[like.own.node]; {
	case like.run.isOpen && like.run.age < watch.limit:
		made.isAgeing = true
		made.timed.fresh = watch.bit
	case like.run.isOpen:
		made.timed.aged = watch.bit
	}
	for _, child := range like.children {
		made.clocks = made.and(child.clocks)
		made.timed.fresh |= child.timed.fresh
		made.timed.aged |= child.timed.aged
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
	made := &set{members: slices.Clone(members), timed: members[0].timed, hash: hash, clocks: clocks{nextTimer: engine.NoTimer}}
	for _, each := range members {
		made.clocks = made.and(each.clocks)
	}
	s.sets[hash] = made
	return made
}
