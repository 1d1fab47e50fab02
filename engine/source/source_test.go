package source_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"bttui/engine/source"
)

func TestDecodeGoesByTheMarkAndThenByTheDeclaration(t *testing.T) {
	for data, want := range map[string]string{
		"\xb9\xa5":                            "\xb9\xa5",
		"<?xml encoding='utf-8'?>\xb9":        "<?xml encoding='utf-8'?>\xb9",
		"a\r\nb\rc":                           "a\nb\nc",
		"\xef\xbb\xbfé":                       "é",
		"\xff\xfea\x00\xe9\x00":               "aé",
		"<?xml encoding='ISO-8859-1'?>\xe9":   "<?xml encoding='ISO-8859-1'?>é",
		"<?xml encoding=\"UTF-16\"?>\xc3\xa9": "<?xml encoding=\"UTF-16\"?>é",
	} {
		if got := source.Decode("f", []byte(data)).Text; got != want {
			t.Errorf("%q gives %q", data, got)
		}
	}
}

func TestAProblemPointsAtItsPlace(t *testing.T) {
	file := &source.File{Path: "f", Text: "one\n  é two\n"}
	problem := source.Problemf(source.Pos{File: file, Offset: strings.Index(file.Text, "two")}, "bad")
	line, caret := problem.Excerpt(80)
	if problem.Error() != "f:2:5: bad" || line != "é two" || caret != "  ^" {
		t.Errorf("%v\n%s\n%s", problem, line, caret)
	}
	wholeFile := source.Pos{File: file, Offset: source.WholeFile}
	if got := source.ProblemsOf(errors.New("other"), wholeFile).Error(); got != "f: other" {
		t.Error(got)
	}
	if got := source.ProblemsOf(fmt.Errorf("wrapped: %w", problem), wholeFile); got[0].Pos != problem.Pos {
		t.Error(got)
	}
}

func TestPrintableLeavesNothingForATerminalToInterpret(t *testing.T) {
	for text, want := range map[string]string{
		"é ✓\u00a0\u00ad": "é ✓\u00a0\u00ad",
		"a\tb\nc":         "a b c",
		"\x1b[2J\x7f":     `\x1b[2J\x7f`,
		"\u009b\u202e":    `\u009b\u202e`,
		"\xff\x9b\ufffd":  `\xff\x9b` + "\ufffd",
	} {
		if got := source.Printable(text); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestFilesNoticeWhatAnotherLoadWouldSee(t *testing.T) {
	for name, c := range map[string]struct {
		path    string
		text    string
		changed bool
	}{
		"the same text":       {path: "a.xml", text: "a"},
		"a file never read":   {path: "notes.txt"},
		"an edit":             {path: "a.xml", text: "edited", changed: true},
		"a missing file made": {path: "a.bts", changed: true},
		"a new tree beside":   {path: "b.xml", changed: true},
	} {
		disk := fstest.MapFS{"a.xml": {Data: []byte("a")}}
		files := source.NewFiles(disk)
		for _, path := range append(files.Trees("."), "a.bts") {
			if _, err := files.Read(path); source.IsMissing(err) != (path == "a.bts") {
				t.Fatal(path, err)
			}
		}
		disk[c.path] = &fstest.MapFile{Data: []byte(c.text)}
		if files.Changed() != c.changed {
			t.Errorf("after %s, Changed is %v", name, !c.changed)
		}
	}
}

func TestWalkPassesOverWhatIsHidden(t *testing.T) {
	disk := fstest.MapFS{"top/a.xml": {}, "top/.b.xml": {}, "top/.git/c.xml": {}, "top/sub/d.btproj": {}, "top/e.txt": {}}
	for path, want := range map[string]string{
		"top":       "[top/a.xml top/sub/d.btproj] <nil>",
		"top/.git":  "[top/.git/c.xml] <nil>",
		"top/e.txt": "[top/e.txt] <nil>",
		"top/a.xlm": `[] top/a.xlm: no such file; did you mean "a.xml"?`,
	} {
		found, err := source.Walk(disk, path, source.IsTreeFile)
		if got := filepath.ToSlash(fmt.Sprint(found, err)); got != want {
			t.Errorf("%s gives %s", path, got)
		}
	}
}
