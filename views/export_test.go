package views

import (
	"os"
	"strings"
	"testing"
)

func wantFile(t *testing.T, path string, parts ...string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if !strings.Contains(string(data), part) {
			t.Errorf("%s lacks %q:\n%s", path, part, data)
		}
	}
	return string(data)
}

func TestAKeyExportsWhatThePaneShows(t *testing.T) {
	t.Chdir(t.TempDir())
	s := example(t, 120, 36).prompt("play").prompt("goto 2.5s")
	s.keys("O").shows("export diagram pick.svg").keys("enter").shows("Saved pick.svg")
	wantFile(t, "pick.svg", "at 2.500 s", "Grasp pose={part}: running")

	s.keys("g H O enter").shows("pick.svg exists").keys("y")
	if folded := wantFile(t, "pick.svg", " nodes<"); strings.Contains(folded, "Grasp") {
		t.Error("a folded node was drawn")
	}
	s.keys("L v O enter")
	wantFile(t, "pick-timeline.svg", "from 0.000 s to 5.400 s")
	s.keys("+ + O").shows("export timeline pick-timeline.svg from ", " to ").keys("esc")
	s.keys("6 O enter")
	wantFile(t, "pick-summary.md", "still RUNNING at 2.5 s")
}

func TestThePromptExports(t *testing.T) {
	t.Chdir(t.TempDir())
	s := example(t, 120, 36).prompt("play")
	s.prompt("export timeline part from 1s to 3s")
	wantFile(t, "part.svg", "from 1.000 s to 3.000 s")
	s.prompt("export mermaid tree")
	wantFile(t, "tree.mmd", "flowchart TD", "classDef is_success")
	s.prompt("export diagram pick.xml").shows("writes a .svg file, not .xml").keys("esc")
	s.prompt("export timeline late from 9s").shows("only got to 5.400 s").keys("esc")
	s.keys("O ctrl+u").typed("timeline x to 0s").keys("enter").shows("must end after it begins")
	s.keys("ctrl+u s tab").shows("export summary")
}
