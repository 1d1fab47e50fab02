package source_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bttui/engine/source"
)

func TestWalkFollowsEachLinkedFolderOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"top/real/a.xml", "shared/deep/b.xml", "beside/c.xml"} {
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{
		"top/alias":        "real",
		"top/first":        "../shared",
		"top/second":       "../shared",
		"top/third":        "../shared/deep",
		"top/up":           "..",
		"top/real/loop":    "..",
		"shared/deep/back": "../../top",
		"top/self":         "self",
		"top/gone":         "nowhere",
		"top/gone.xml":     "nowhere.xml",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip("this system has no links:", err)
		}
	}
	for path, want := range map[string]string{
		"top":       "top/first/deep/b.xml top/gone.xml top/real/a.xml",
		"top/alias": "top/alias/a.xml",
	} {
		found, err := source.Walk(source.Disk, path, source.IsTreeFile)
		if got := filepath.ToSlash(strings.Join(found, " ")); got != want || err != nil {
			t.Errorf("%s gives %s and the error %v", path, got, err)
		}
	}
}
