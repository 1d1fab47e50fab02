package docs

import (
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/suite"
	"bttui/engine/task"
	"bttui/trees"
	"bttui/views/export"
)

func TestThePicturesToShareAreTodays(t *testing.T) {
	files := project.Load(project.Config{FS: trees.FS, Path: "pick.xml", Scenario: "pick.bts"})
	session := debug.NewSession(files, debug.Limits{})
	defer session.Close()
	suite.Play(session, suite.Observer{})
	run := export.Simulated{Meter: task.Unlimited(), Session: session}
	chart, err := run.Chart(export.Stretch{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	moment, _ := scenario.Parse("goto 2.5s")
	if _, err := session.Do(task.Unlimited(), moment); err != nil {
		t.Fatal(err)
	}
	for path, draw := range map[string]func(io.Writer) error{
		"sharing/timeline.svg": chart.WriteSVG,
		"sharing/diagram.svg":  func(w io.Writer) error { return export.WriteDiagram(w, run.Figure(nil)) },
	} {
		var drawn strings.Builder
		err := draw(&drawn)
		if err == nil && *update {
			err = os.WriteFile(path, []byte(drawn.String()), 0o644)
		}
		if kept, _ := os.ReadFile(path); err != nil || string(kept) != drawn.String() {
			t.Errorf("%s is out of date; run go test ./docs -update. %v", path, err)
		}
	}
}

func TestEveryPhraseIsInTheManual(t *testing.T) {
	page := pages(t)["courses.md"]
	for name, english := range scenario.EnglishPhrases {
		if !regexp.MustCompile("(?m)^\\|.*`" + string(name) + "`.*" + regexp.QuoteMeta(english)).MatchString(page) {
			t.Errorf("no row has %s: %s", name, english)
		}
	}
}
