package reach

import (
	"time"

	"bttui/engine/explore"
)

// spans holds the lengths of the timers that have been set. A first search lets a tick fall only at a moment that matters,
// such as a deadline. A second lets one fall between them too, on a grid that follows from these.
type spans map[time.Duration]bool

// gridBudget keeps the second search to about half a second.
const gridBudget = 3 * explore.Look

func (s spans) add(span time.Duration) {
	const mostSpans = 1_000
	if len(s) < mostSpans {
		s[span] = true
	}
}

// spacing returns half of what divides all the spans, so that a tick can fall strictly between any two
// sums of them, unless that is too fine for the longest.
func (s spans) spacing() time.Duration {
	const mostSteps = 100
	var divisor, longest int64
	for span := range s {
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
