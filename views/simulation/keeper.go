package simulation

import (
	"errors"
	"fmt"
	"time"

	"bttui/engine/debug"
	"bttui/engine/resume"
	"bttui/engine/task"
	"bttui/views/text"
	"bttui/views/ui"
)

// keepDelay gathers a burst of keys, or a stretch of play, into one write.
const keepDelay = 250 * time.Millisecond

// keeper writes bookmarks of the session as it goes, so that not even a kill loses it.
type keeper struct {
	ctx     *ui.Context
	session *debug.Session
	worker  *worker
	// store is nil if there is nowhere to keep the session.
	store *resume.Store

	// changes counts what the user has done, and captured is that count at the last bookmark.
	changes, captured int
	// writing is set while a bookmark is due or being written.
	writing bool
	// warned is set once the user has been told that writing fails.
	warned bool
}

func newKeeper(ctx *ui.Context, session *debug.Session, worker *worker, store *resume.Store) *keeper {
	return &keeper{ctx: ctx, session: session, worker: worker, store: store}
}

// offer returns the row that offers the last session, until the user does something of their own.
func (k *keeper) offer() text.Row {
	if k.store == nil || len(k.store.Earlier) == 0 || k.changes > 0 {
		return nil
	}
	saved := k.store.Earlier[0].Saved.Format("2 Jan 15:04")
	return text.New(k.ctx.Theme.Key, k.ctx.Keys.KeyFor("resume")).Add(k.ctx.Theme.Accent, " resumes your session of "+saved+".")
}

// noteChange asks for a bookmark soon.
func (k *keeper) noteChange() ui.Reply {
	if k.store == nil || !k.session.HasUsersWork() {
		return ui.Reply{}
	}
	k.changes++
	if k.writing {
		return ui.Reply{}
	}
	k.writing = true
	return ui.After(keepDelay, func(time.Time) ui.Reply { return ui.Background(ui.Computing, k.capture(), k.written) })
}

// capture takes a bookmark now, and returns the function that writes it, which may run on any goroutine.
func (k *keeper) capture() func() error {
	store := k.store
	mark := resume.Capture(k.session)
	number := k.changes
	k.captured = number
	return func() error { return store.Keep(mark, number) }
}

func (k *keeper) written(err error) ui.Reply {
	if err != nil && !k.warned {
		k.warned = true
		k.ctx.Warn(fmt.Sprintf("This session cannot be kept for resuming (%s). Use :save.", err))
	}
	k.writing = false
	if k.changes > k.captured || k.worker.busy() {
		return k.noteChange()
	}
	return ui.Reply{}
}

// finalWrite is capture for when the program may be about to end. It writes nothing if the user has done nothing.
func (k *keeper) finalWrite() func() error {
	if k.changes == 0 {
		return func() error { return nil }
	}
	k.changes++
	return k.capture()
}

// resume returns the operation that goes back to an earlier session, counted from 1 for the latest.
func (k *keeper) resume(number int) (operation, error) {
	if k.store == nil || number > len(k.store.Earlier) {
		return nil, errors.New("there is no such earlier session on this tree")
	}
	stored := k.store.Earlier[number-1]
	options := k.session.Files().Config.XML
	type reading struct {
		branch debug.Branch
		err    error
	}
	read := func() reading {
		mark, err := stored.Read()
		if err != nil {
			return reading{err: err}
		}
		branch, err := mark.Branch(options)
		return reading{branch: branch, err: err}
	}
	return func(meter *task.Meter) (debug.Result, error) {
		meter.Report(func() task.Progress { return task.Progress{Stage: task.Replaying} })
		earlier, finished := task.Await(meter, read)
		if !finished || earlier.err != nil {
			return debug.Result{}, earlier.err
		}
		return k.session.Resume(meter, earlier.branch)
	}, nil
}
