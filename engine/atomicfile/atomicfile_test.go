package atomicfile_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"bttui/engine/atomicfile"
)

// existing returns the path of a file that holds "old", alone in its folder.
func existing(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := atomicfile.WriteText(path, "old", false); err != nil {
		t.Fatal(err)
	}
	return path
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	text, err := os.ReadFile(path)
	siblings, _ := os.ReadDir(filepath.Dir(path))
	if err != nil || string(text) != want || len(siblings) != 1 {
		t.Errorf("it holds %q, among %d files; %v", text, len(siblings), err)
	}
}

func TestAFileIsReplacedOnlyIfThatIsWanted(t *testing.T) {
	path := existing(t)
	if err := atomicfile.WriteText(path, "new", false); !errors.Is(err, atomicfile.ErrExists) {
		t.Error(err)
	}
	holds(t, path, "old")
	if err := atomicfile.WriteText(path, "new", true); err != nil {
		t.Error(err)
	}
	holds(t, path, "new")
}

func TestAFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	path := existing(t)
	full := errors.New("the disk is full")
	err := atomicfile.Write(path, true, func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) {
		t.Error(err)
	}
	holds(t, path, "old")
}

func TestALinkAndThePermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege there")
	}
	path := existing(t)
	link := filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Chmod(path, 0o600), os.Symlink(path, link), atomicfile.WriteText(link, "new", true)); err != nil {
		t.Fatal(err)
	}
	holds(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Error(info, err)
	}
}

func TestAnErrorNamesThePathThatWasGiven(t *testing.T) {
	folder := t.TempDir()
	lost := filepath.Join(folder, "no", "file")
	for path, want := range map[string]string{folder: folder + " is not a regular file", lost: "cannot write " + lost + ": "} {
		if err := atomicfile.WriteText(path, "", true); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
