package simulation

import (
	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/match"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/watch"
	"bttui/views/ui"
)

// reloader takes a save from the watcher, through a load in the background, to files that are ready to be replayed.
type reloader struct {
	session *debug.Session
	// loaded is told when files have become pending.
	loaded func() ui.Reply
	// watcher is nil for files that are built in.
	watcher *watch.Watcher
	// seen is what the latest load read, whether or not it worked.
	seen *source.Files
	// typed counts the lines from the prompt that seen was loaded with.
	typed int
	// loading is set while a load is under way, and loadAgain if another change came during it.
	loading, loadAgain bool

	// pending waits for the session to be free, and cancelled is that of a replay which the user stopped. Either may be nil.
	pending, cancelled *project.Loaded
	// replaying is set while the worker's operation is a reload.
	replaying bool
	// broken is why the files on disk are not the ones that are running.
	broken source.Problems
}

func newReloader(session *debug.Session, loaded func() ui.Reply) *reloader {
	return &reloader{session: session, loaded: loaded, seen: session.Files().Files}
}

func (r *reloader) start() ui.Reply {
	if !r.session.Files().Config.OnDisk() {
		return ui.Reply{}
	}
	r.watcher = watch.New()
	r.watcher.Watch(r.seen.WatchPaths())
	return r.awaitChange()
}

func (r *reloader) close() {
	if r.watcher != nil {
		r.watcher.Close()
	}
}

func (r *reloader) awaitChange() ui.Reply {
	changes := r.watcher.Changes
	wait := func() bool {
		_, changed := <-changes
		return changed
	}
	return ui.Background(ui.Watching, wait, func(changed bool) ui.Reply {
		if !changed {
			return ui.Reply{}
		}
		return r.load().And(r.awaitChange())
	})
}

// load reads the files again, if they have changed.
func (r *reloader) load() ui.Reply {
	if r.loading {
		r.loadAgain = true
		return ui.Reply{}
	}
	r.loading = true
	r.loadAgain = false
	seen := r.seen
	config := r.session.Files().Config
	running := r.session.Built().Tree
	return ui.Background(ui.Computing, func() *project.Loaded {
		if !seen.Changed() {
			return nil
		}
		files := project.Load(config)
		if files.Err == nil {
			// This compares the two trees now, so that the screen need not.
			files.Carry(match.Ref{Tree: running, ID: engine.Root})
		}
		return files
	}, r.take)
}

// take is given nil if the files turned out to be as they were.
func (r *reloader) take(files *project.Loaded) (reply ui.Reply) {
	r.loading = false
	if files != nil {
		r.see(files.Files)
		r.pending = files
		reply = r.loaded()
	}
	if r.loadAgain {
		return reply.And(r.load())
	}
	return reply
}

// followTyped watches the files that a `models` or a `trees` line at the prompt has brought in.
func (r *reloader) followTyped() {
	files := r.session.Files()
	if len(files.Config.Typed) != r.typed {
		r.typed = len(files.Config.Typed)
		r.see(files.Files)
	}
}

func (r *reloader) see(files *source.Files) {
	r.seen = files
	if r.watcher != nil {
		r.watcher.Watch(files.WatchPaths())
	}
}

// retryCancelled is told when the run has been replaced, and so may be short enough now.
func (r *reloader) retryCancelled() {
	if r.cancelled != nil {
		r.pending = r.cancelled
		r.cancelled = nil
	}
}
