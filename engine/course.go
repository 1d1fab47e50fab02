package engine

import (
	"time"

	"bttui/engine/dialect"
	"bttui/engine/value"
)

// Stage is a part of the course that a node takes from its start to its result. It begins in a tick, and may end in
// that tick or a later one, with SUCCESS, FAILURE or SKIPPED. The zero Stage is none.
type Stage int32

// UnknownSpan stands for a time that can be anything, because it comes from a key that changes.
const UnknownSpan time.Duration = -1

// Endless stands for a number of rounds that has no limit.
const Endless = -1

// Course is what a kind describes one run of a node with; see TimingTraits.Course. The description must allow all that
// the node's tick can do. Outside Either and Later it must allow no more than that, and the tick must raise no error.
type Course interface {
	// Spec returns the node.
	Spec() *Spec
	// Children counts its children.
	Children() int
	// Can reports whether a child that has been reset could return a status.
	Can(child int, status Status) bool
	// Has reports whether the tree's dialect has a quirk.
	Has(quirk dialect.Quirk) bool
	// Steady returns what a port holds, and reports whether that is so throughout every run. The value is empty if the
	// port cannot be read.
	Steady(port PortID) (value.Value, bool)

	// Return ends at once with a status.
	Return(status Status) Stage
	// Child ticks a child that has been reset, on every tick until it is no longer RUNNING.
	Child(index int) Stage
	// UnresetChild is Child for one that may still have the status of its last run.
	UnresetChild(index int) Stage
	// Sleep succeeds after a time, and wakes the host for that.
	Sleep(span time.Duration) Stage
	// Hold succeeds in some tick up to the first that comes so long after its start. With UnknownSpan it may never.
	Hold(longest time.Duration) Stage
	// NextTick succeeds in the next tick, and does not wake the host.
	NextTick() Stage
	// Elapse fails at once until a time above 0 after the node's very first start, and from then on succeeds at once.
	Elapse(span time.Duration) Stage

	// Then goes on from one stage to another in the same tick.
	Then(first Stage, next Next) Stage
	// Watch is Then for a first stage that is started again on every tick.
	Watch(watch Watch) Stage
	// Yield returns RUNNING and wakes the host if the body has a result in its first tick, and has that result in the next.
	Yield(body Stage, result Status) Stage
	// Repeat starts the body again after a result, up to a number of rounds in all, which may be Endless.
	Repeat(body Stage, again Status, rounds int64) Stage
	// Within halts the body at a deadline, wakes the host, and fails.
	Within(body Stage, deadline Deadline) Stage
	// Together runs all the children side by side.
	Together(quorum Quorum) Stage

	// Either is one of some stages, for a choice that hangs on the blackboard or the world. With one stage it says that
	// the node may raise an error instead, and with none that it does.
	Either(stages ...Stage) Stage
	// Later is the first stage in the node's first run, and either one in later runs.
	Later(first, later Stage) Stage
	// Attentive promises only that a child which is RUNNING is ticked on every tick, or else halted.
	Attentive() Stage
	// Unknown promises nothing, as a kind without a course does.
	Unknown() Stage

	// IfUnreset declares what else the node may do when its parent has not reset it since its last result.
	IfUnreset(other Stage)
}

// Next holds the stage that follows each result. Where there is none, that result is the end.
type Next struct{ Success, Failure, Skipped Stage }

// After returns the Next that goes on after one result.
func After(result Status, next Stage) Next {
	if result == Success {
		return Next{Success: next}
	}
	return Next{Failure: next}
}

// OrSkipped returns a Next that also goes on after a skip.
func (n Next) OrSkipped(next Stage) Next {
	n.Skipped = next
	return n
}

// Watch is a guard that is started again on every tick while the stage after it runs. When the guard's result leads to
// another stage, the one that was running is halted.
type Watch struct {
	Guard Stage
	// Again is the guard from its second run on, if that differs.
	Again Stage
	Next  Next
	// WhileRunning says what becomes of the running stage when a later run of the guard returns RUNNING.
	WhileRunning Interruption
}

// Interruption is what a guard that runs does to the stage after it.
type Interruption uint8

// The interruptions.
const (
	HaltsRest   Interruption = iota // That stage is halted, and starts over when the guard lets it.
	PausesRest                      // It stays RUNNING, and is not ticked.
	TicksBeside                     // It is ticked all the same.
)

// Deadline is the limit of a Course.Within.
type Deadline struct {
	// After is above 0, or UnknownSpan, which includes no limit at all.
	After time.Duration
	// SurvivesHalt means that a run which follows a halted one inherits its deadline, even if that has passed.
	SurvivesHalt bool
}

// Quorum says when children that run side by side have come to a result. A child that is left running then is halted.
type Quorum struct {
	// Successes and Failures are the counts that decide. Both are above 0, and they add up to no more than one above
	// the number of children.
	Successes, Failures int
	// AwaitsAll means that the result comes only when every child has finished. It is then FAILURE if there were Failures.
	AwaitsAll bool
	// StopsAtOnce means that no further child is ticked once one has decided the result.
	StopsAtOnce bool
}

// PassOn is the course of a node that ticks its only child, and returns what that does.
func PassOn(c Course) Stage { return c.Child(0) }

// WaitOf returns how long a mock's wait would be if its node started now. Its error is an *Error.
func (m *Machine) WaitOf(id NodeID, wait Wait) (fixed Wait, err error) {
	defer catch(&err)
	return wait.fixed(m.node(id)), nil
}
