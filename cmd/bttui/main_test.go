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
	if err, failed := ts.Exec("bttui", args[1:]...).(*exec.ExitError); failed { //nolint:errorlint // Exec does not wrap it.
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
	paths := treeFilesBelow(t, corpus)
	if len(paths) == 0 {
		t.Fatal("the corpus has no trees")
	}
	var files, runs, raised int
	for _, path := range paths {
		if out, err := exec.CommandContext(t.Context(), "bttui", "outline", path).CombinedOutput(); err != nil {
			t.Errorf("outline %s: %v\n%s", path, err, out)
			continue
		}
		files++
		for _, id := range treeIDs(t, path) {
			cmd := exec.CommandContext(t.Context(), "bttui", "run", path, "--tree", id, "--scenario", scenario, "--quiet")
			out, _ := cmd.CombinedOutput()
			runs++
			if cmd.ProcessState.ExitCode() == 3 { // It may read a key that only C++ sets.
				raised++
			} else if !cmd.ProcessState.Success() {
				t.Errorf("run %s --tree %s: %s\n%s", path, id, cmd.ProcessState, out)
			}
		}
	}
	t.Logf("%d files opened, %d trees run, %d of them to an error of their own", files, runs, raised)
}

func treeFilesBelow(t *testing.T, folder string) []string {
	var paths []string
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path) // A folder has none.
		isTree := filepath.Ext(path) == ".xml" && strings.Contains(string(text), "<BehaviorTree")
		if isTree || filepath.Ext(path) == ".btproj" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func treeIDs(t *testing.T, path string) []string {
	project, err := btxml.Open(source.NewFiles(source.Disk), path, btxml.Options{})
	if err != nil {
		t.Fatal(err)
	}
	uncalled, called := project.Candidates()
	return append(uncalled, called...)
}
