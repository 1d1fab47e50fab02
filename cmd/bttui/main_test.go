package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"bttui/engine/btxml"
	"bttui/engine/source"
)

// TestMain puts the test binary on the PATH as bttui.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"bttui": main}) }

func TestCommandLine(t *testing.T) {
	examples, err := filepath.Abs("../../trees")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("TREES", examples)
			env.Setenv("LOGS", filepath.Join(examples, "../engine/robot/robottest/recorded"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits STATUS ARG... runs bttui and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err, failed := ts.Exec("bttui", args[1:]...).(*exec.ExitError); failed { //nolint:errorlint // Exec does not wrap it
		status = err.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d", status)
	}
}

// TestCorpus opens and runs every tree in the folder that $BTTUI_CORPUS names.
func TestCorpus(t *testing.T) {
	corpus := os.Getenv("BTTUI_CORPUS")
	if corpus == "" {
		t.Skip("BTTUI_CORPUS is not set")
	}
	scenario := filepath.Join(t.TempDir(), "fifty.bts")
	if err := os.WriteFile(scenario, []byte(strings.Repeat("tick\nadvance 100ms\n", 50)), 0o644); err != nil {
		t.Fatal(err)
	}
	files, runs, raised := 0, 0, 0
	err := filepath.WalkDir(corpus, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path) // folders have none
		if filepath.Ext(path) != ".btproj" && (filepath.Ext(path) != ".xml" || !strings.Contains(string(text), "<BehaviorTree")) {
			return err
		}
		if out, err := exec.CommandContext(t.Context(), "bttui", "outline", path).CombinedOutput(); err != nil {
			t.Errorf("outline %s: %v\n%s", path, err, out)
			return nil //nolint:nilerr // reported, and the other files are still wanted
		}
		project, err := btxml.Open(source.NewFiles(source.Disk), path, btxml.Options{})
		if err != nil {
			return err
		}
		uncalled, called := project.Candidates()
		for _, id := range append(uncalled, called...) {
			cmd := exec.CommandContext(t.Context(), "bttui", "run", path, "--tree", id, "--scenario", scenario, "--quiet")
			out, _ := cmd.CombinedOutput()
			if runs++; cmd.ProcessState.ExitCode() == 3 { // it reads a key that only C++ sets, say
				raised++
			} else if !cmd.ProcessState.Success() {
				t.Errorf("run %s --tree %s: %s\n%s", path, id, cmd.ProcessState, out)
			}
		}
		files++
		return nil
	})
	if t.Logf("%d files opened, %d trees run, %d of them to an error of their own", files, runs, raised); err != nil || files == 0 {
		t.Fatal("no corpus: ", err)
	}
}
