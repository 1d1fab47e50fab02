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
	// settleTime is how long a folder must be quiet before the files are looked at. A save is several events.
	settleTime = 25 * time.Millisecond
	// longestWait is when they are looked at anyway, in a folder that is never quiet.
	longestWait = 400 * time.Millisecond
	pollEvery   = 2 * time.Second
)

// Watcher watches a set of paths.
type Watcher struct {
	// Changes receives when it is worth reading the files again. Close closes it.
	Changes <-chan struct{}

	// wanted holds the latest paths from Watch, until the goroutine takes them.
	wanted chan []string
	done   chan struct{}
}

// New starts a watcher with no paths. Where the system refuses notifications, it only polls.
func New() *Watcher {
	changes := make(chan struct{}, 1)
	w := &Watcher{Changes: changes, wanted: make(chan []string, 1), done: make(chan struct{})}
	go func() {
		defer close(changes)
		l := loop{changes: changes}
		l.run(w.wanted, w.done)
	}()
	return w
}

// Watch replaces the paths, which need not exist. If they differ from the old ones, Changes receives once, since
// they may have changed between being read and being watched. It never waits for the file system.
func (w *Watcher) Watch(paths []string) {
	for {
		select {
		case w.wanted <- paths:
			return
		case <-w.wanted: // These were never taken, and are now out of date.
		}
	}
}

// Close stops the watcher.
func (w *Watcher) Close() { close(w.done) }

// loop is the state of a watcher's goroutine.
type loop struct {
	changes  chan<- struct{}
	notifier *fsnotify.Watcher // nil if the system refused one
	paths    []string
	stamps   map[string]stamp // from the last look
	// mustReport makes the next look report a change, even if the stamps are as they were.
	mustReport bool
	// These timers are nil unless an event has come since the last look.
	settled, overdue <-chan time.Time
}

func (l *loop) run(wanted <-chan []string, done <-chan struct{}) {
	var events <-chan fsnotify.Event
	var eventsLost <-chan error
	if notifier, err := fsnotify.NewWatcher(); err == nil {
		defer func() { _ = notifier.Close() }()
		l.notifier = notifier
		events = notifier.Events
		eventsLost = notifier.Errors
	}
	polls := time.NewTicker(pollEvery)
	defer polls.Stop()
	for {
		select {
		case <-done:
			return
		case paths := <-wanted:
			if !slices.Equal(paths, l.paths) {
				l.paths = paths
				l.mustReport = true
				l.look()
			}
		case event := <-events:
			l.takeEvent(event)
		case <-eventsLost:
			l.mustReport = true
			l.look()
		case <-l.settled:
			l.look()
		case <-l.overdue:
			l.look()
		case <-polls.C:
			if l.settled == nil {
				l.look()
			}
		}
	}
}

// takeEvent puts off the next look until the folders are quiet.
func (l *loop) takeEvent(event fsnotify.Event) {
	// A write can keep the size and the time, so an event that bears a watched name counts by itself.
	name := filepath.Base(event.Name)
	if slices.ContainsFunc(l.paths, func(path string) bool { return filepath.Base(path) == name }) {
		l.mustReport = true
	}
	l.settled = time.After(settleTime)
	if l.overdue == nil {
		l.overdue = time.After(longestWait)
	}
}

// look reports a change if there may have been one since the last look.
func (l *loop) look() {
	if l.notifier != nil {
		watchFolders(l.notifier, l.paths)
	}
	stamps := stampsOf(l.paths)
	if l.mustReport || !maps.Equal(stamps, l.stamps) {
		select {
		case l.changes <- struct{}{}:
		default: // A report is waiting already.
		}
	}
	l.stamps = stamps
	l.mustReport = false
	l.settled = nil
	l.overdue = nil
}

// watchFolders makes a notifier watch just the folders of some paths and of their targets.
func watchFolders(notifier *fsnotify.Watcher, paths []string) {
	folders := map[string]bool{}
	for _, path := range paths {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			folders[filepath.Dir(target)] = true
		}
		folders[filepath.Dir(path)] = true
	}
	for _, folder := range notifier.WatchList() {
		if !folders[folder] {
			_ = notifier.Remove(folder) // It may have gone already.
		}
	}
	for folder := range folders {
		_ = notifier.Add(folder) // The poll covers a folder that cannot be watched.
	}
}

// stamp is what shows that a file has changed, short of reading it.
type stamp struct {
	size     int64
	modified time.Time
	target   string
}

// stampsOf covers each path and its folder, whose time changes when a sibling appears.
func stampsOf(paths []string) map[string]stamp {
	all := map[string]stamp{}
	for _, file := range paths {
		for _, path := range [...]string{file, filepath.Dir(file)} {
			if info, err := os.Stat(path); err == nil {
				target, _ := filepath.EvalSymlinks(path)
				all[path] = stamp{size: info.Size(), modified: info.ModTime(), target: target}
			}
		}
	}
	return all
}
