package watch_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"bttui/engine/watch"
)

func TestReplacedFolderIsWatchedAgain(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "trees")
	path := filepath.Join(folder, "a.xml")
	w := watch.New()
	defer w.Close()
	w.Watch([]string{path})
	for _, text := range []string{"first", "in a new folder", "and once more"} {
		if err := os.RemoveAll(folder); err != nil {
			t.Fatal(err)
		}
		select { // This drops the report of what came before.
		case <-w.Changes:
		default:
		}
		if err := os.Mkdir(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		select {
		case <-w.Changes:
		case <-time.After(30 * time.Second):
			t.Fatalf("no word of %q", text)
		}
	}
}
