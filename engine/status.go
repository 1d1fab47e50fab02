package engine

import (
	"strconv"
	"strings"
	"time"

	"bttui/engine/value"
)

// Status is a node's state, and what its tick returns.
type Status uint8

// The statuses, numbered as the library numbers them.
const (
	Idle Status = iota
	Running
	Success
	Failure
	Skipped
)

func (s Status) String() string { return value.StatusNames[s] }

// Word returns the status in lower case, as scenarios spell it.
func (s Status) Word() string { return strings.ToLower(s.String()) }

// Done reports whether the status is SUCCESS or FAILURE.
func (s Status) Done() bool { return s == Success || s == Failure }

// Outcome is what a node did in one tick. Its status cannot show that, because a parent resets a
// finished child to IDLE at once.
type Outcome uint8

// The outcomes that are not a returned status; see Did for those.
const (
	Unticked = Outcome(Idle)
	Halted   = Outcome(Skipped + 1)
)

// Did returns the outcome of returning a status.
func Did(s Status) Outcome { return Outcome(s) }

func (o Outcome) String() string {
	switch o {
	case Unticked:
		return "unticked"
	case Halted:
		return "halted"
	}
	return Status(o).Word()
}

// Outcomes is a set of outcomes.
type Outcomes uint8

// The sets of the statuses that a tick can return.
const (
	Runs     Outcomes = 1 << Running
	Succeeds Outcomes = 1 << Success
	Fails    Outcomes = 1 << Failure
	Skips    Outcomes = 1 << Skipped
	Finishes          = Succeeds | Fails
)

// HasAny reports whether the two sets have an outcome in common.
func (o Outcomes) HasAny(others Outcomes) bool { return o&others != 0 }

// Has reports whether the set holds an outcome.
func (o Outcomes) Has(outcome Outcome) bool { return o&(1<<outcome) != 0 }

// OutcomesOf returns the set of some outcomes, or of returning some statuses.
func OutcomesOf[T Outcome | Status](list ...T) (set Outcomes) {
	for _, outcome := range list {
		set |= 1 << outcome
	}
	return set
}

// Time is a moment on the manual clock, which starts at 0.
type Time time.Duration

// MaxTime is as far as the clock goes. Twice this still fits a Time, so sums cannot overflow.
const MaxTime = Time(100 * 365 * 24 * time.Hour)

// Add returns the moment d later. A moment past MaxTime never comes.
func (t Time) Add(d time.Duration) Time { return t + min(Time(d), MaxTime+1) }

// Sub returns the time from earlier to t.
func (t Time) Sub(earlier Time) time.Duration { return time.Duration(t - earlier) }

// String gives seconds to the millisecond.
func (t Time) String() string {
	return strconv.FormatFloat(time.Duration(t).Seconds(), 'f', 3, 64) + " s"
}

// Span writes a duration for people: "40 ms", "1.5 s".
func Span(d time.Duration) string {
	if d != 0 && d.Abs() < time.Second {
		return strconv.FormatFloat(float64(d.Round(time.Microsecond))/1e6, 'f', -1, 64) + " ms"
	}
	return strconv.FormatFloat(float64(d.Round(time.Millisecond))/1e9, 'f', -1, 64) + " s"
}
