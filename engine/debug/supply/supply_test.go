package supply_test

import (
	"os"
	"testing"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/supply"
	"bttui/engine/inspect"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/engine/treetest"
)

func TestAKeptAnswerReplacesItsLineAndReplaysTheRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, text := range map[string]string{
		"t.xml": treetest.Wrap(`<Sleep msec="{wait}"/>`),
		"t.bts": "# A note.\nperiod 50ms\ntick\n",
	} {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	session := debug.NewSession(project.Load(project.Config{FS: source.Disk, Path: "t.xml", Scenario: "t.bts"}), debug.Limits{})
	session.FollowAll(task.Unlimited())
	tree := session.Built().Tree
	missing := inspect.MissingKeys(session.Run().Machine())[0]
	if _, err := supply.Answer(session, tree, missing, "soon"); err == nil {
		t.Error("a word was taken for a number")
	}
	for _, typed := range []string{"10", "250"} {
		answer, err := supply.Answer(session, tree, missing, typed)
		if err == nil {
			_, err = supply.Keep(task.Unlimited(), session, []replay.Input{answer})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if kept, _ := os.ReadFile("t.bts"); string(kept) != "# A note.\nset wait 250\nperiod 50ms\ntick\n" {
		t.Errorf("the file holds %q", kept)
	}
	if got := session.Run().Machine().Status(engine.Root); got != engine.Running {
		t.Errorf("the tick was replayed to %s", got)
	}
}
