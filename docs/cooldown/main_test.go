package main

import (
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/views/report"
)

func TestItRunsAndRewinds(t *testing.T) {
	loaded := project.Load(project.Config{FS: source.Disk, Path: "beep.xml", Scenario: "beep.bts", Kinds: []*engine.Kind{cooldown()}})
	if loaded.Err != nil {
		t.Fatal(loaded.Err)
	}
	var out strings.Builder
	if verdict, _ := report.Run(&out, &out, loaded, report.Options{}); verdict != suite.Done || !strings.Contains(out.String(), "Beep may not run again until 2.000 s") {
		t.Fatal(out.String())
	}
}
