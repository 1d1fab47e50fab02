package bounds

import (
	"cmp"
	"slices"
	"time"

	"bttui/engine"
)

// vote asks when stages that run side by side can come to one result. A member that has that result is for it, and one
// that has the other is against.
type vote struct {
	v                *view
	members          []engine.Stage
	result, opposite engine.Status
	// needed is how many must be for it, and tolerated how many may be against.
	needed, tolerated int
	awaitsAll         bool
}

func (t together) vote(v *view, result engine.Status) vote {
	if result == engine.Success {
		return vote{v: v, members: t.members, result: result, opposite: engine.Failure, needed: t.Successes, tolerated: t.Failures - 1, awaitsAll: t.AwaitsAll}
	}
	return vote{v: v, members: t.members, result: result, opposite: engine.Success, needed: t.Failures, tolerated: t.Successes - 1, awaitsAll: t.AwaitsAll}
}

// ballot is the set of things that a member can have done by some time.
type ballot uint8

const (
	forNow    ballot = 1 << iota // It has the result at that very time.
	forBefore                    // It has had it earlier.
	neutral                      // It is still running or, where all are awaited, it has the opposite at that very time.
	against                      // It has had the opposite.

	ballots = 1 << iota
)

// tally counts the members by their ballots.
type tally [ballots]int

func (q vote) count(ballotOf func(engine.Stage) ballot) *tally {
	counts := new(tally)
	for _, id := range q.members {
		counts[ballotOf(id)]++
	}
	return counts
}

func (b ballot) and(option ballot, isOpen bool) ballot {
	if isOpen {
		return b | option
	}
	return b
}

// ballotAt returns what a member can have done by a time. includes reports whether a set holds that time. Which of two
// members that end at the same time comes first is taken as the view would have it: kindly if possible, and unkindly if certain.
func (q vote) ballotAt(id engine.Stage, t time.Duration, includes func(times) bool) ballot {
	member := &q.v.ends[id]
	opposed := member.with(q.opposite)
	b := ballot(0).and(forNow, includes(member.with(q.result))).and(forBefore, member.with(q.result).least() < t)
	switch {
	case q.awaitsAll:
		return b.and(neutral, includes(opposed)).and(against, opposed.least() < t)
	case q.v.certain:
		return b.and(neutral, member.latest() > t).and(against, opposed.least() <= t)
	}
	// A member that only raises errors may not be reached before the result.
	return b.and(neutral, member.latest() >= t || member.latest() < 0).and(against, opposed.least() < t)
}

// inFirstTick is ballotAt for the tick in which they all start.
func (q vote) inFirstTick(id engine.Stage) ballot {
	member := &q.v.ends[id]
	b := ballot(0).and(forNow, holds(member.atOnce, q.result))
	switch {
	case q.awaitsAll:
		return b.and(neutral, holds(member.atOnce, q.opposite))
	case q.v.certain:
		return b.and(neutral, member.latest() > 0).and(against, holds(member.atOnce, q.opposite))
	}
	return b | neutral
}

// isWon reports whether the members can choose from their ballots so that the result comes at that very time.
func (q vote) isWon(counts *tally) bool {
	if q.awaitsAll {
		return q.isWonByAll(counts)
	}
	var now, mustBeFor, mustBeAgainst, mustBeEither, mayBeFor int
	for b, count := range counts {
		switch b := ballot(b); {
		case b&forNow != 0:
			now += count
			continue
		case b == forBefore:
			mustBeFor += count
		case b == against:
			mustBeAgainst += count
		case b == forBefore|against:
			mustBeEither += count
		}
		if ballot(b)&forBefore != 0 {
			mayBeFor += count
		}
	}
	fewestBefore := mustBeFor + max(0, mustBeEither+mustBeAgainst-q.tolerated)
	return counts[0] == 0 && now > 0 && mustBeAgainst <= q.tolerated && fewestBefore < q.needed && now+mayBeFor >= q.needed
}

func (q vote) isWonByAll(counts *tally) bool {
	var mustBeAgainst int
	var endsNow, endsNowIfOneTurns bool
	for b, count := range counts {
		b := ballot(b)
		canBeFor := b&(forNow|forBefore) != 0
		if !canBeFor {
			mustBeAgainst += count
		}
		endsNow = endsNow || count > 0 && (b&forNow != 0 || b&neutral != 0 && !canBeFor)
		endsNowIfOneTurns = endsNowIfOneTurns || count > 0 && b&neutral != 0
	}
	return counts[0] == 0 && (endsNow && mustBeAgainst <= q.tolerated || endsNowIfOneTurns && mustBeAgainst < q.tolerated)
}

// mostPhases bounds the sweeps that one vote takes.
const mostPhases = 32

// times returns when the result can come. It sweeps once over the times of each phase of the period at which a member can end.
func (q vote) times() (won times) {
	var ends times
	for _, id := range q.members {
		ends = append(ends, q.v.ends[id].with(q.result)...)
		if q.awaitsAll {
			ends = append(ends, q.v.ends[id].with(q.opposite)...)
		}
	}
	slices.SortFunc(ends, func(a, b span) int { return cmp.Compare(b.to, a.to) })
	var phases []time.Duration
	for _, part := range ends {
		if phase := q.v.phase(part); len(phases) <= mostPhases && !slices.Contains(phases, phase) {
			phases = append(phases, phase)
		}
	}
	changes := q.changes()
	if len(phases) > mostPhases && !q.v.certain {
		return q.v.tidy(q.sweep(changes, span{to: Forever, dense: true}, func(span) bool { return true }))
	}
	for _, phase := range phases {
		all := span{from: max(phase, 0), to: Forever, dense: phase < 0}
		won = append(won, q.sweep(changes, all, func(part span) bool { return part.dense || q.v.phase(part) == phase })...)
	}
	return q.v.tidy(won)
}

// change is a time from which a member's ballot may differ.
type change struct {
	at     time.Duration
	member int
}

func (q vote) changes() (changes []change) {
	for i, id := range q.members {
		changes = append(changes, change{member: i})
		for _, after := range q.v.ends[id].after {
			for _, part := range after {
				for _, at := range [...]time.Duration{part.from, part.from + 1, part.to, part.to + 1} {
					if 0 < at && at < Forever {
						changes = append(changes, change{at: at, member: i})
					}
				}
			}
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.at, b.at) })
	return changes
}

// sweep returns those of some times at which the vote can be won, going by the spans that count for them.
func (q vote) sweep(changes []change, candidates span, counts func(span) bool) (won times) {
	current := make([]ballot, len(q.members))
	tally := tally{0: len(q.members)}
	for i, next := range changes {
		includes := func(s times) bool {
			return slices.ContainsFunc(s, func(part span) bool { return counts(part) && part.from <= next.at && next.at <= part.to })
		}
		tally[current[next.member]]--
		current[next.member] = q.ballotAt(q.members[next.member], next.at, includes)
		tally[current[next.member]]++
		until := Forever
		if i+1 < len(changes) {
			until = changes[i+1].at - 1
		}
		if part, isLeft := q.v.clip(candidates, next.at, until); isLeft && q.isWon(&tally) {
			won = append(won, part)
		}
	}
	return won
}

// settle narrows one member's ballot in a tally to an option with which the vote is still won. It returns 0 if there is none.
func (q vote) settle(counts *tally, open ballot) ballot {
	counts[open]--
	for option := forNow; option < ballots; option <<= 1 {
		counts[option]++
		if open&option != 0 && q.isWon(counts) {
			return option
		}
		counts[option]--
	}
	counts[open]++
	return 0
}

// goalOf returns what a member must do to cast its ballot for the goal of them all.
func (q vote) goalOf(p *planner, id engine.Stage, option ballot, goal Goal) Goal {
	switch {
	case option == forNow:
		return goal
	case option == forBefore:
		return p.soonest(id, q.result)
	case option == against:
		return p.soonest(id, q.opposite)
	case option == neutral && q.awaitsAll:
		goal.Result = q.opposite
		return goal
	}
	return p.longest(id)
}
