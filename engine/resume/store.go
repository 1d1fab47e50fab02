package resume

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"bttui/engine/atomicfile"
)

// sessionsKept is how many sessions of one tree stay on disk.
const sessionsKept = 5

// Store is the stored sessions of one tree. Each running debugger writes a file of its own, so two on one tree lose
// nothing to each other.
type Store struct {
	// Earlier are the sessions that were there when the store was opened, newest first. They include those of the trees
	// that the file has lost.
	Earlier []Stored

	folder string
	// index is a folder with an empty file for each tree of the same file that has sessions, named as that tree's folder is.
	index string
	// own is the file of this debugger.
	own     string
	mutex   sync.Mutex
	written int // the number of the newest bookmark on disk
}

// Stored is a session on disk.
type Stored struct {
	Saved time.Time
	path  string
}

// StateHome returns the folder in which programs keep their state. bttui's is in a folder of that name below it.
func StateHome() (string, error) {
	if home := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(home) {
		return home, nil
	}
	if runtime.GOOS == "windows" {
		return os.UserCacheDir() // %LocalAppData%
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}

// Open finds the store of one tree of a file, given the IDs of all the trees that the file has. It writes nothing.
func Open(path, tree string, all []string) (*Store, error) {
	home, err := StateHome()
	if err != nil {
		return nil, err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	home = filepath.Join(home, "bttui")
	s := &Store{folder: filepath.Join(home, folderName(path, tree)), index: filepath.Join(home, indexName(path))}
	s.own = filepath.Join(s.folder, fmt.Sprintf("%d-%d.json", time.Now().UnixNano(), os.Getpid()))
	s.Earlier = sessionsIn(s.folder)
	// A tree that the file no longer has was probably renamed, and its sessions are still the file's.
	present := map[string]bool{folderName(path, tree): true}
	for _, id := range all {
		present[folderName(path, id)] = true
	}
	folders, _ := os.ReadDir(s.index) // There is none until something is kept.
	for _, folder := range folders {
		if !present[folder.Name()] {
			s.Earlier = append(s.Earlier, sessionsIn(filepath.Join(home, folder.Name()))...)
		}
	}
	slices.SortStableFunc(s.Earlier, newestFirst)
	return s, nil
}

func folderName(path, tree string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(path+"\x00"+tree)))
}

func indexName(path string) string { return fmt.Sprintf("%.8x-trees", sha256.Sum256([]byte(path))) }

func newestFirst(a, b Stored) int { return b.Saved.Compare(a.Saved) }

func sessionsIn(folder string) []Stored {
	entries, _ := os.ReadDir(folder) // There is no folder until something is kept.
	var all []Stored
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".json" {
			all = append(all, Stored{Saved: info.ModTime(), path: filepath.Join(folder, entry.Name())})
		}
	}
	slices.SortFunc(all, newestFirst)
	return all
}

// Read loads a stored session.
func (s Stored) Read() (*Bookmark, error) {
	data, err := os.ReadFile(s.path)
	if err != nil {
		return nil, unreadable(err)
	}
	return Decode(data)
}

// Keep writes this debugger's bookmark, unless one with a higher number has been written. It is safe
// to call from several goroutines.
func (s *Store) Keep(mark *Bookmark, number int) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if number <= s.written {
		return nil
	}
	data, err := json.Marshal(mark)
	if err == nil {
		err = s.makeFolder()
	}
	if err == nil {
		err = atomicfile.WriteText(s.own, string(data), true)
	}
	if err != nil {
		return err
	}
	if s.written == 0 {
		all := sessionsIn(s.folder)
		for _, old := range all[min(sessionsKept, len(all)):] {
			_ = os.Remove(old.path) // another debugger may have got there first
		}
	}
	s.written = number
	return nil
}

// makeFolder also enters it in the index, unless it has before.
func (s *Store) makeFolder() error {
	if err := os.MkdirAll(s.folder, 0o700); err != nil || s.written > 0 {
		return err
	}
	if err := os.MkdirAll(s.index, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.index, filepath.Base(s.folder)), nil, 0o600)
}
