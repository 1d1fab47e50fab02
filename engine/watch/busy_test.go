package watch

import (
	"testing"
	"testing/synctest"
)

// This watcher has no goroutine, which to a caller is the same as one that is stuck in the file system.
func TestWatchDoesNotWaitForABusyWatcher(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &Watcher{wanted: make(chan []string, 1)}
		for _, path := range []string{"first", "second", "last"} {
			w.Watch([]string{path})
		}
		if got := <-w.wanted; got[0] != "last" {
			t.Errorf("the watcher would go on to watch %s", got)
		}
	})
}
