package statesets

import "slices"

// A member stands for many states, and those may all be among the states of another. Leaving it out makes the set smaller,
// and the same as other sets that have the same states.

// mostCompared is how many members of a set are compared with each other. The work grows with its square.
const mostCompared = 32

// withoutCovered returns some members but for those whose states are all in one other. It overwrites their list.
func (s *search) withoutCovered(members []*member) []*member {
	if len(members[0].children) == 0 {
		return members
	}
	kept := members[:0]
	for i, next := range members {
		if len(kept) == mostCompared {
			return append(kept, members[i:]...)
		}
		s.charge(len(kept) / comparisonsPerWork)
		if !slices.ContainsFunc(kept, func(other *member) bool { return s.covers(other, next) }) {
			kept = slices.DeleteFunc(kept, func(other *member) bool { return s.covers(next, other) })
			kept = append(kept, next)
		}
	}
	return kept
}

// covers reports whether one member is known to have all the states of another.
func (s *search) covers(outer, inner *member) bool {
	if outer.own != inner.own || outer.run != inner.run {
		return false
	}
	for i, child := range inner.children {
		if !s.includes(outer.children[i], child) {
			return false
		}
	}
	return true
}

// includes is covers for sets.
func (s *search) includes(outer, inner *set) bool {
	if outer == inner {
		return true
	}
	if outer.nextTimer > inner.nextTimer || !s.charge(1) {
		return false
	}
	pair := [2]*set{outer, inner}
	includes, isKnown := s.inclusions[pair]
	if !isKnown {
		s.charge(1 + len(outer.members)*len(inner.members)/comparisonsPerWork)
		includes = !slices.ContainsFunc(inner.members, func(each *member) bool {
			return !slices.ContainsFunc(outer.members, func(other *member) bool { return s.covers(other, each) })
		})
		s.inclusions[pair] = includes
	}
	return includes
}
