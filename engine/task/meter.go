// Package task lets long work be written as ordinary code, and still be done a little at a time.
//
// An operation takes a Meter, and tells it after each small piece how much it has done. A command without a screen
// calls the operation directly. The screen runs it as a Task, which suspends it whenever a slice of time is up.
package task

import (
	"context"
	"sync/atomic"
	"time"
)

// Stage is what an operation is doing.
type Stage uint8

// The stages.
const (
	Running     Stage = iota // playing a command
	Seeking                  // going to a moment of the recorded run
	LookingBack              // searching or explaining the past
	Replaying                // playing a journal again from its start
	Searching                // exploring the states of a tree
	Inspecting               // looking through the tree
	Saving                   // writing a file
	Testing                  // running a tree's tests
	Filling                  // making the tests that its coverage lacks
)

// Progress says how far an operation has got.
type Progress struct {
	Stage Stage
	// Tick is the tick that the operation has reached or, for a search, its depth in ticks.
	Tick uint32
	// LastTick is the tick at which the operation will end, or 0 if that is not known.
	LastTick uint32
	// States counts the states that a search has seen.
	States int
}

// ProgressInterval is how often the screen shows it. A key that comes just after a frame has to wait for the next that Bubble Tea
// allows, so these frames are few.
const ProgressInterval = 200 * time.Millisecond

// Meter counts the work of an operation, and is where the operation pauses and learns that it has been cancelled. Work is
// counted in visits of nodes.
type Meter struct {
	spent     uint64
	interval  uint64
	cancelled bool
	progress  func() Progress

	// checkIn is called after each interval of work, and reports whether the operation should go on.
	checkIn func() bool
	// await is nil unless the operation runs as a Task. It suspends the operation until a channel is closed, and reports
	// whether the operation should go on.
	await func(done <-chan struct{}) bool
}

// Unlimited returns a meter that never interrupts its operation.
func Unlimited() *Meter {
	return Every(1<<62, func(Progress) bool { return true })
}

// Every returns a meter that asks, after each interval of work, whether its operation should go on.
func Every(interval uint64, goOn func(Progress) bool) *Meter {
	m := &Meter{interval: interval}
	m.checkIn = func() bool { return goOn(m.Progress()) }
	return m
}

// Spend records some work, and reports whether the operation should go on. Once it is false, it stays so.
func (m *Meter) Spend(work uint64) bool {
	m.spent += work
	if m.spent >= m.interval && !m.cancelled {
		m.spent = 0
		m.cancelled = !m.checkIn()
	}
	return !m.cancelled
}

// Cancelled reports whether the operation has been told to stop.
func (m *Meter) Cancelled() bool { return m.cancelled }

// Report gives the meter a way to find out how far the operation has got. It is called only while the operation is paused.
func (m *Meter) Report(progress func() Progress) { m.progress = progress }

// Progress says how far the operation has got.
func (m *Meter) Progress() Progress {
	if m.progress == nil {
		return Progress{}
	}
	return m.progress()
}

// Await does a piece of work that cannot be cut into slices, such as building a tree. In a Task it runs on
// another goroutine while the operation is suspended, so it must touch nothing that the operation's owner may change.
// Await reports false if the operation was cancelled first. The work then runs on, and its result is dropped.
func Await[T any](m *Meter, work func() T) (result T, finished bool) {
	switch {
	case m.cancelled:
		return result, false
	case m.await == nil:
		return work(), true
	}
	var made T
	done := make(chan struct{})
	go func() {
		made = work()
		close(done)
	}()
	if !m.await(done) {
		m.cancelled = true
		return result, false
	}
	return made, true
}

// AwaitStoppable is Await for long work, which is given a function that says whether it has been abandoned. Any goroutine
// may call that.
func AwaitStoppable[T any](m *Meter, work func(abandoned func() bool) T) (result T, finished bool) {
	var over atomic.Bool
	defer over.Store(true)
	return Await(m, func() T { return work(over.Load) })
}

// Complete is Await for work that must not be abandoned, because it writes a file or reads what the operation's owner may
// go on to change. Cancelling waits for it.
func Complete[T any](m *Meter, work func() T) T {
	if m.cancelled {
		return work()
	}
	result := make(chan T, 1)
	Await(m, func() struct{} {
		result <- work()
		return struct{}{}
	})
	return <-result
}

// AwaitMetered is Await for long work that has a meter of its own. That begins with the operation's progress, passes any later
// progress on to it, and is cancelled with it.
func AwaitMetered[T any](m *Meter, work func(*Meter) T) (result T, finished bool) {
	if m.await == nil {
		return work(m), true
	}
	const workBetweenLooks = 1 << 14
	var latest atomic.Pointer[Progress]
	initial := m.Progress()
	latest.Store(&initial)
	m.Report(func() Progress { return *latest.Load() })
	working, stop := context.WithCancel(context.Background())
	defer stop()
	made := make(chan T, 1)
	go func() {
		defer stop()
		own := Every(workBetweenLooks, func(progress Progress) bool {
			latest.Store(&progress)
			return working.Err() == nil
		})
		own.Report(func() Progress { return initial })
		made <- work(own)
	}()
	for !m.cancelled && working.Err() == nil {
		pause, endPause := context.WithTimeout(working, ProgressInterval)
		m.cancelled = !m.await(pause.Done())
		endPause()
	}
	if m.cancelled {
		return result, false
	}
	return <-made, true
}
