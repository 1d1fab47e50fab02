package statesets

import "time"

// This file has what the passing of time does to sets.

// setAfter returns what becomes of a set in a time, which must not go beyond its next timer.
func (s *search) setAfter(before *set, elapsed time.Duration) *set {
	if !before.isAgeing {
		return before
	}
	if after, found := before.later.lookUp(elapsed); found {
		return after
	}
	members := make([]*member, len(before.members))
	for i, each := range before.members {
		members[i] = s.memberAfter(each, elapsed)
	}
	s.charge(setWork + len(members))
	after := s.setOf(members)
	before.later.keep(elapsed, after)
	return after
}

func (s *search) memberAfter(before *member, elapsed time.Duration) *member {
	if !before.isAgeing {
		return before
	}
	if after, found := before.later.lookUp(elapsed); found {
		return after
	}
	like := member{own: s.rules.after(before.own, elapsed), run: before.run, children: make([]*set, len(before.children))}
	if node := before.own.node; like.run.isOpen {
		limit := s.watches[node].limit
		like.run.age = min(like.run.age+elapsed, limit)
		if like.run.age == limit && s.seen[node].Known == AllTimes {
			s.seen[node].Known = EarlyTimes
		}
	}
	for i, child := range before.children {
		like.children[i] = s.setAfter(child, elapsed)
	}
	s.charge(memberWork + len(like.children))
	after := s.memberLike(like)
	before.later.keep(elapsed, after)
	return after
}
