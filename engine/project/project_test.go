package project_test

import (
	"testing"

	"bttui/engine/project"
	"bttui/engine/treetest"
)

func TestTheSetUpEndsAtTheFirstMove(t *testing.T) {
	files := treetest.Files("a/t.xml", treetest.Wrap("<A/>"), "a/t.bts", "mock A running\nset n 1\ntick\nset n 2")
	loaded := project.Load(project.Config{FS: files, Path: "a/t.xml", Scenario: project.ScenarioBeside("a/t.xml")})
	if loaded.Err != nil || len(loaded.SetUp()) != 2 || len(loaded.Scenario) != 4 {
		t.Errorf("the set-up is %v, of %v; error %v", loaded.SetUp(), loaded.Scenario, loaded.Err)
	}
}

func TestOnlyAnOptionalScenarioMayBeMissing(t *testing.T) {
	files := treetest.Files("t.xml", treetest.Wrap("<A/>"))
	for _, optional := range []bool{false, true} {
		loaded := project.Load(project.Config{FS: files, Path: "t.xml", Scenario: "t.bts", OptionalScenario: optional})
		if works := loaded.Err == nil; works != optional {
			t.Errorf("optional: %v, error: %v", optional, loaded.Err)
		}
	}
}
