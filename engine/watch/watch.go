// Package watch tells when files may have changed, however an editor saves them.
//
// A watch on a file goes deaf once a save replaces it, so this watches folders: that of each path and
// that of each link's target. A folder that is removed or on a network mount gives no events, so it
// also polls, slowly.
package watch

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	quiet    = 25 * time.Millisecond  // an editor's save is several events
	patience = 400 * time.Millisecond // in a folder that is never quiet
	poll     = 2 * time.Second
)

// Watcher watches a set of paths.
type Watcher struct {
	// Changes receives when it is worth reading the files again. Close closes it.
	Changes <-chan struct{}

	paths chan []string
	done  chan struct{}
}

// New starts a watcher with no paths. Where the system refuses notifications, it only polls.
func New() *Watcher {
	changes := make(chan struct{}, 1)
	w := &Watcher{Changes: changes, paths: make(chan []string), done: make(chan struct{})}
	go w.run(changes)
	return w
}

// Watch replaces the paths, which need not exist. If that adds any, Changes receives once, since they
// may have changed between being read and being watched.
func (w *Watcher) Watch(paths []string) {
	select {
	case w.paths <- paths:
	case <-w.done:
	}
}

// Close stops the watcher.
func (w *Watcher) Close() { close(w.done) }

func (w *Watcher) run(changes chan<- struct{}) {
	defer close(changes)
	var events <-chan fsnotify.Event
	var errs <-chan error
	notifier, err := fsnotify.NewWatcher()
	if err == nil {
		events, errs = notifier.Events, notifier.Errors
		defer func() { _ = notifier.Close() }()
	}
	polls := time.NewTicker(poll)
	defer polls.Stop()
	var paths []string
	var seen map[string]stamp
	var settled, overdue <-chan time.Time
	look := func(suspect bool) {
		if settled, overdue = nil, nil; events != nil {
			arm(notifier, paths)
		}
		now := stamps(paths)
		if suspect || !maps.Equal(now, seen) {
			select {
			case changes <- struct{}{}:
			default:
			}
		}
		seen = now
	}
	suspect := false
	for {
		select {
		case <-w.done:
			return
		case wanted := <-w.paths:
			if !slices.Equal(wanted, paths) {
				paths = wanted
				look(true)
			}
		case event := <-events:
			// A write can keep the size and the time, so an event that bears a watched name counts by itself.
			suspect = suspect || slices.ContainsFunc(paths, func(path string) bool { return filepath.Base(path) == filepath.Base(event.Name) })
			if settled = time.After(quiet); overdue == nil {
				overdue = time.After(patience)
			}
		case <-errs: // events were lost
			look(true)
		case <-settled:
			look(suspect)
			suspect = false
		case <-overdue:
			look(suspect)
			suspect = false
		case <-polls.C:
			if settled == nil {
				look(false)
			}
		}
	}
}

func arm(notifier *fsnotify.Watcher, paths []string) {
	folders := map[string]bool{}
	for _, path := range paths {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			folders[filepath.Dir(target)] = true
		}
		folders[filepath.Dir(path)] = true
	}
	for _, folder := range notifier.WatchList() {
		if !folders[folder] {
			_ = notifier.Remove(folder) // it may have gone already
		}
	}
	for folder := range folders {
		_ = notifier.Add(folder) // the poll covers a folder that cannot be watched
	}
}

type stamp struct {
	size     int64
	modified time.Time
	target   string
}

// stamps covers each path and its folder, whose time changes when a sibling appears.
func stamps(paths []string) map[string]stamp {
	all := map[string]stamp{}
	for _, file := range paths {
		for _, path := range [...]string{file, filepath.Dir(file)} {
			if info, err := os.Stat(path); err == nil {
				target, _ := filepath.EvalSymlinks(path)
				all[path] = stamp{info.Size(), info.ModTime(), target}
			}
		}
	}
	return all
}
