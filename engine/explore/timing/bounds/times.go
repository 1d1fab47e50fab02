package bounds

import (
	"cmp"
	"slices"
	"time"

	"bttui/engine"
)

// Forever is a time with no bound. Twice it still fits a Duration.
const Forever = time.Duration(1<<62 - 1)

// span is the times from one to another that lie a period apart or, if it is dense, a grain apart.
type span struct {
	from, to time.Duration
	dense    bool
}

// times is a set of times. It is never changed once it has been made.
type times []span

var instantly = times{{}}

func only(t time.Duration) times { return times{{from: t, to: t}} }

// plus adds two times. A sum that the clock cannot reach is Forever.
func plus(a, b time.Duration) time.Duration {
	if a+b > time.Duration(engine.MaxTime) {
		return Forever
	}
	return a + b
}

// least returns the first time, or Forever if there is none.
func (s times) least() time.Duration {
	least := Forever
	for _, part := range s {
		least = min(least, part.from)
	}
	return least
}

// greatest returns the last time, or -1 if there is none.
func (s times) greatest() time.Duration {
	greatest := time.Duration(-1)
	for _, part := range s {
		greatest = max(greatest, part.to)
	}
	return greatest
}

// grid is the arithmetic of sets of times. Its grain divides its period, and every time at which a tick can come.
type grid struct {
	period, grain time.Duration
	// certain says how a set with too many spans is cut down: by dropping times, and otherwise by adding some.
	certain bool
}

// A set keeps this many of its first spans and of its last ones, so that every operation takes a bounded time.
const (
	firstSpansKept = 24
	lastSpansKept  = 7
)

func (g grid) stride(s span) time.Duration {
	if s.dense {
		return g.grain
	}
	return g.period
}

// anyIn returns all the times from one to another at which a tick could come.
func (g grid) anyIn(from, to time.Duration) times {
	return times{{from: min(from, time.Duration(engine.MaxTime)), to: to, dense: g.grain < g.period && from < to}}
}

func (g grid) has(s times, t time.Duration) bool {
	return slices.ContainsFunc(s, func(part span) bool {
		return part.from <= t && t <= part.to && (t-part.from)%g.stride(part) == 0
	})
}

// clip returns the part of a span from one time to another, and reports whether there is any.
func (g grid) clip(s span, from, to time.Duration) (span, bool) {
	stride := g.stride(s)
	if from > s.from {
		s.from += roundUp(from-s.from, stride)
	}
	if to < s.from {
		return span{}, false
	}
	if to < s.to {
		s.to = to - (to-s.from)%stride
	}
	return s, s.from <= s.to
}

func (g grid) between(s times, from, to time.Duration) (clipped times) {
	for _, part := range s {
		if part, isLeft := g.clip(part, from, to); isLeft {
			clipped = append(clipped, part)
		}
	}
	return clipped
}

func roundUp(t, unit time.Duration) time.Duration { return t + (unit-t%unit)%unit }

func (g grid) union(a, b times) times {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0 || slices.Equal(a, b):
		return a
	}
	return g.tidy(slices.Concat(a, b))
}

// sum returns every time of one set added to every time of another.
func (g grid) sum(a, b times) times {
	switch {
	case slices.Equal(a, instantly):
		return b
	case slices.Equal(b, instantly):
		return a
	}
	sums := make(times, 0, len(a)*len(b))
	for _, x := range a {
		for _, y := range b {
			part := span{from: plus(x.from, y.from), to: plus(x.to, y.to), dense: x.dense || y.dense}
			switch {
			case part.from != Forever:
				sums = append(sums, part)
			case !g.certain:
				sums = append(sums, span{from: time.Duration(engine.MaxTime), to: Forever})
			}
		}
	}
	return g.tidy(sums)
}

// split returns a time of one set that makes up a total with a time of another.
func (g grid) split(total time.Duration, a, b times) (first time.Duration, found bool) {
	for _, x := range a {
		for _, y := range b {
			for _, first := range [...]time.Duration{max(x.from, total-y.to), min(x.to, total-y.from)} {
				if g.has(times{x}, first) && g.has(times{y}, total-first) {
					return first, true
				}
			}
		}
	}
	return 0, false
}

// phase returns what spans must have in common to be joined.
func (g grid) phase(s span) time.Duration {
	if s.dense {
		return -1
	}
	return s.from % g.period
}

// tidy joins the spans of a new set that touch, and cuts the set down if it still has too many.
func (g grid) tidy(s times) times {
	if len(s) < 2 {
		return s
	}
	slices.SortFunc(s, func(a, b span) int { return cmp.Or(cmp.Compare(g.phase(a), g.phase(b)), cmp.Compare(a.from, b.from)) })
	joined := s[:1]
	for _, part := range s[1:] {
		last := &joined[len(joined)-1]
		switch {
		case g.phase(*last) == g.phase(part) && part.from-g.stride(part) <= last.to:
			last.to = max(last.to, part.to)
		case !isCovered(part, joined):
			joined = append(joined, part)
		}
	}
	if len(joined) > firstSpansKept+lastSpansKept+1 {
		return g.cutDown(joined)
	}
	return slices.Clone(joined)
}

// isCovered reports whether a span lies within one of the dense ones at the front of a set.
func isCovered(part span, s times) bool {
	for i := 0; i < len(s) && s[i].dense; i++ {
		if s[i].from <= part.from && part.to <= s[i].to {
			return true
		}
	}
	return false
}

// cutDown keeps the first and the last times, which decide the bounds and most deadlines.
func (g grid) cutDown(s times) times {
	slices.SortFunc(s, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	slices.SortFunc(s[firstSpansKept:], func(a, b span) int { return cmp.Compare(b.to, a.to) })
	kept, middle := slices.Clone(s[:firstSpansKept+lastSpansKept]), s[firstSpansKept+lastSpansKept:]
	if g.certain {
		return kept
	}
	differs := func(part span) bool { return part.dense || g.phase(part) != g.phase(middle[0]) }
	return append(kept, span{from: middle.least(), to: middle.greatest(), dense: slices.ContainsFunc(middle, differs)})
}
