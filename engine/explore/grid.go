package explore

import "time"

// gridPass is what the second pass of a search needs. The first lets a tick fall only at a moment that matters,
// such as a deadline. The second lets one fall between them too, on a grid.
type gridPass struct {
	spans        map[time.Duration]bool // These are the lengths of the timers that have been set.
	work         int                    // This is the number of nodes times the number of trials so far.
	statesBefore int                    // The first pass saw this many.
}

// mostGridWork keeps the second pass to about half a second.
const mostGridWork = 2_000_000

func (g *gridPass) addSpan(span time.Duration) {
	const mostSpans = 1_000
	if len(g.spans) < mostSpans {
		g.spans[span] = true
	}
}

// spacing returns half of what divides all the spans, so that a tick can fall strictly between any two
// sums of them, unless that is too fine for the longest.
func (g *gridPass) spacing() time.Duration {
	const mostSteps = 100
	var divisor, longest int64
	for span := range g.spans {
		msec := span.Round(time.Millisecond).Milliseconds()
		longest = max(longest, msec)
		divisor = greatestCommonDivisor(divisor, msec)
	}
	return time.Duration(max(divisor/2, longest/mostSteps, 1)) * time.Millisecond
}

func greatestCommonDivisor(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
