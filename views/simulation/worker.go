package simulation

import (
	"errors"
	"time"

	"bttui/engine/debug"
	"bttui/engine/task"
	"bttui/views/ui"
)

const (
	// shortTurn is how long work may hold up a frame, such as the first that shows its progress.
	shortTurn = time.Millisecond
	// workSlice is how long an operation works before it looks whether the user is waiting for an answer.
	workSlice = 250 * time.Microsecond
	// answerPause is how long it then stays away, so that the answer is drawn without a fight for a processor.
	answerPause = 5 * time.Millisecond
)

var errBusy = errors.New("still working; wait for that, or cancel it")

// operation is something that is done to the session, in slices.
type operation func(*task.Meter) (debug.Result, error)

// outcome is how an operation ended.
type outcome struct {
	debug.Result
	err       error
	cancelled bool
}

// worker does one operation at a time, which is all that a session takes.
type worker struct {
	ctx *ui.Context
	// whenFree is called after an operation has ended, and has been finished with.
	whenFree func() ui.Reply

	// task is nil while there is nothing to do.
	task *task.Task[debug.Result]
	// wait is ui.ForNothing for a slice of real-time play, which the user is not waiting for.
	wait   ui.Wait
	finish func(outcome) ui.Reply
}

// busy reports whether any operation is under way.
func (w *worker) busy() bool { return w.task != nil }

// working reports whether the user is waiting for an operation.
func (w *worker) working() bool { return w.wait != ui.ForNothing }

// start begins an operation, and calls finish when it ends, which may be before start returns. A slice of play gives
// way to it, since that is not worth making the user wait for.
func (w *worker) start(wait ui.Wait, op operation, finish func(outcome) ui.Reply) ui.Reply {
	if w.working() {
		return ui.Fail(errBusy)
	}
	w.drop()
	w.task = task.New(op)
	w.wait = wait
	w.finish = finish
	return w.work(shortTurn)
}

// work does slices until some time is up or input comes, and asks for another turn of the update loop if there is more.
func (w *worker) work(duration time.Duration) ui.Reply {
	current := w.task
	deadline := time.Now().Add(duration)
	for goesOn := true; goesOn; {
		if current.Work(workSlice) {
			return w.end(false)
		}
		goesOn = !current.IsAwaiting() && !w.ctx.InputWaits.Load() && time.Now().Before(deadline)
	}
	ready := current.Ready()
	if w.ctx.InputWaits.Load() {
		ready = after(answerPause, ready)
	}
	return whenReady(ready, func() ui.Reply {
		if w.task != current {
			return ui.Reply{}
		}
		return w.work(task.ProgressInterval)
	})
}

// after returns a channel that is closed once a pause is over and another channel is closed.
func after(pause time.Duration, ready <-chan struct{}) <-chan struct{} {
	both := make(chan struct{})
	time.AfterFunc(pause, func() {
		<-ready
		close(both)
	})
	return both
}

// whenReady goes on, in a later turn of the update loop, once a channel is closed.
func whenReady(ready <-chan struct{}, then func() ui.Reply) ui.Reply {
	return ui.Background(ui.Computing, func() struct{} { return <-ready }, func(struct{}) ui.Reply { return then() })
}

// cancel stops the operation, and finishes with what it has done. What it has played stays, and a replay is dropped.
func (w *worker) cancel() ui.Reply {
	w.task.Cancel()
	return w.end(true)
}

// complete does the rest of the operation at once, and tells nobody.
func (w *worker) complete() {
	for done := false; !done; {
		done = w.task.Work(time.Hour)
	}
	w.drop()
}

// drop stops the operation, if there is one, and tells nobody.
func (w *worker) drop() {
	if w.busy() {
		w.task.Cancel()
		*w = worker{ctx: w.ctx, whenFree: w.whenFree}
	}
}

func (w *worker) end(cancelled bool) ui.Reply {
	result, err := w.task.Result()
	finish := w.finish
	*w = worker{ctx: w.ctx, whenFree: w.whenFree}
	reply := finish(outcome{Result: result, err: err, cancelled: cancelled})
	return reply.And(w.whenFree())
}
