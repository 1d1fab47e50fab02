package task

import (
	"iter"
	"time"
)

// clockInterval is how much work a task does between two looks at the clock.
const clockInterval = 5_000

// Task is an operation that runs only while its owner calls Work, so the owner can read what the operation changes at any
// other time. A Task is not safe for concurrent use.
type Task[T any] struct {
	meter  *Meter
	resume func() (struct{}, bool)
	stop   func()

	deadline time.Time
	// awaited is closed when the background work that the operation waits for is done. It is nil if there is none.
	awaited <-chan struct{}

	done   bool
	result T
	err    error
}

// New returns a task that has not begun. It must be worked on until it is done, or else be cancelled.
func New[T any](operation func(*Meter) (T, error)) *Task[T] {
	t := &Task[T]{meter: &Meter{interval: clockInterval}}
	t.resume, t.stop = iter.Pull(func(suspend func(struct{}) bool) {
		t.meter.checkIn = func() bool {
			return time.Now().Before(t.deadline) || suspend(struct{}{})
		}
		t.meter.await = func(done <-chan struct{}) bool {
			t.awaited = done
			return suspend(struct{}{})
		}
		t.result, t.err = operation(t.meter)
	})
	return t
}

// Work runs the operation for about a slice of time, and reports whether it is done.
func (t *Task[T]) Work(slice time.Duration) bool {
	t.deadline = time.Now().Add(slice)
	for !t.done && t.backgroundIsDone() {
		_, suspended := t.resume()
		t.done = !suspended
		if t.awaited == nil {
			break
		}
	}
	return t.done
}

// backgroundIsDone waits for the operation's background work, if there is any, but not beyond the deadline.
func (t *Task[T]) backgroundIsDone() bool {
	if t.awaited == nil {
		return true
	}
	select {
	case <-t.awaited:
	default:
		select {
		case <-t.awaited:
		case <-time.After(time.Until(t.deadline)):
			return false
		}
	}
	t.awaited = nil
	return true
}

// IsAwaiting reports whether the operation is suspended for work on another goroutine.
func (t *Task[T]) IsAwaiting() bool { return t.awaited != nil }

// Ready returns a channel that is closed once Work can get further. Any goroutine may wait on it.
func (t *Task[T]) Ready() <-chan struct{} {
	if t.awaited != nil {
		return t.awaited
	}
	return alwaysReady
}

var alwaysReady = func() <-chan struct{} {
	ready := make(chan struct{})
	close(ready)
	return ready
}()

// Cancel tells the operation to stop, and lets it tidy up and return.
func (t *Task[T]) Cancel() {
	t.stop()
	t.done = true
}

// Progress says how far the operation has got.
func (t *Task[T]) Progress() Progress { return t.meter.Progress() }

// Result returns what the operation returned, once the task is done.
func (t *Task[T]) Result() (T, error) { return t.result, t.err }
