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
	s := &Store{folder: filepath.Join(home, folderName(path, tree))}
	s.own = filepath.Join(s.folder, fmt.Sprintf("%d-%d.json", time.Now().UnixNano(), os.Getpid()))
	s.Earlier = sessionsIn(s.folder)
	// A tree that the file no longer has was probably renamed, and its sessions are still the file's.
	folders, _ := os.ReadDir(home) // There is none until something is kept.
	for _, folder := range folders {
		sessions := sessionsIn(filepath.Join(home, folder.Name()))
		if len(sessions) == 0 {
			continue
		}
		if other := sessions[0].treeID(); other != tree && !slices.Contains(all, other) && folder.Name() == folderName(path, other) {
			s.Earlier = append(s.Earlier, sessions...)
		}
	}
	slices.SortStableFunc(s.Earlier, newestFirst)
	return s, nil
}

func folderName(path, tree string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(path+"\x00"+tree)))
}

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

// treeID reads no further than the ID of the session's tree, which comes before the texts of its files. It returns "" if
// there is none.
func (s Stored) treeID() string {
	file, err := os.Open(s.path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	decoder := json.NewDecoder(file)
	_, err = decoder.Token()
	for err == nil && decoder.More() {
		if name, _ := decoder.Token(); name == "tree" {
			var id string
			_ = decoder.Decode(&id) // It stays empty on an error.
			return id
		}
		err = decoder.Decode(&json.RawMessage{})
	}
	return ""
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
		err = os.MkdirAll(s.folder, 0o700)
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
