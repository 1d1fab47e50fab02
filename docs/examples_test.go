package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bttui/engine/project"
	"bttui/engine/suite"
	"bttui/engine/treetest"
	"bttui/trees"
	"bttui/views/report"
)

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("*.md")
	texts := map[string]string{}
	for _, path := range append(paths, "../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

// Each scenario in a page is one for the pick-and-place example.
func TestScenariosInThePagesRun(t *testing.T) {
	xml, _ := trees.FS.ReadFile("pick.xml")
	found := 0
	for page, text := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```bts\n(.*?)```").FindAllStringSubmatch(text, -1) {
			found++
			loaded := project.Load(project.Config{FS: treetest.Files("pick.xml", string(xml), page, block[1]), Path: "pick.xml", Scenario: page})
			if loaded.Err != nil {
				t.Fatal(loaded.Err)
			}
			var out strings.Builder
			if verdict, _ := report.Run(&out, &out, loaded, report.Options{Quiet: true}); verdict != suite.Done {
				t.Errorf("%s:\n%s", page, &out)
			}
		}
	}
	if found == 0 {
		t.Error("no scenarios found")
	}
}
