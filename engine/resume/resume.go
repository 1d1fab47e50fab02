// Package resume keeps bookmarks of debugging sessions in the user's state directory.
//
// Each running debugger writes a file of its own, so two on one tree lose nothing to each other.
package resume

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"bttui/engine/atomicfile"
	"bttui/engine/debug"
)

// kept is how many sessions of one tree stay on disk.
const kept = 5

// Shelf is the stored sessions of one tree.
type Shelf struct {
	// Earlier are the sessions that were there when the shelf was opened, newest first.
	Earlier []Stored

	folder, own string
	mutex       sync.Mutex
	written     int // the number of the newest bookmark on disk
}

// Stored is a session on disk.
type Stored struct {
	Saved time.Time
	path  string
}

func stateHome() (string, error) {
	if home := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(home) {
		return home, nil
	}
	if runtime.GOOS == "windows" {
		return os.UserCacheDir() // %LocalAppData%
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}

// Open finds the shelf of one tree of a file. It writes nothing.
func Open(path, tree string) (*Shelf, error) {
	home, err := stateHome()
	if err != nil {
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	s := &Shelf{folder: filepath.Join(home, "bttui", fmt.Sprintf("%.8x", sha256.Sum256([]byte(path+"\x00"+tree))))}
	s.own = filepath.Join(s.folder, fmt.Sprintf("%d-%d.json", time.Now().UnixNano(), os.Getpid()))
	s.Earlier = s.list()
	return s, nil
}

func (s *Shelf) list() []Stored {
	entries, _ := os.ReadDir(s.folder) // there is no folder until something is kept
	var all []Stored
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".json" {
			all = append(all, Stored{info.ModTime(), filepath.Join(s.folder, entry.Name())})
		}
	}
	slices.SortFunc(all, func(a, b Stored) int { return b.Saved.Compare(a.Saved) })
	return all
}

// Read loads a stored session.
func (s Stored) Read() (*debug.Bookmark, error) {
	data, err := os.ReadFile(s.path)
	mark := new(debug.Bookmark)
	if err == nil {
		err = json.Unmarshal(data, mark)
	}
	if err != nil {
		return nil, fmt.Errorf("that session cannot be read: %w", err)
	}
	return mark, nil
}

// Keep writes this debugger's bookmark, unless one with a higher number has been written. It is safe
// to call from several goroutines.
func (s *Shelf) Keep(mark *debug.Bookmark, number int) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if number <= s.written {
		return nil
	}
	data, err := json.Marshal(mark)
	if err = errors.Join(err, os.MkdirAll(s.folder, 0o700)); err == nil {
		err = atomicfile.WriteText(s.own, string(data), true)
	}
	if err != nil {
		return err
	}
	if s.written == 0 {
		all := s.list()
		for _, old := range all[min(kept, len(all)):] {
			_ = os.Remove(old.path) // another debugger may have got there first
		}
	}
	s.written = number
	return nil
}
