// Package clitest plays trees and scenarios through bttui's command line, for the tests of node kinds.
package clitest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bttui/cmd/bttui/cli"
	"bttui/engine"
	"bttui/engine/treetest"
)

// Result is what a command printed, and its exit status.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// The exit statuses that tests tell apart.
const (
	Done     = 0
	Unusable = 2
	Raised   = 3
)

// Output returns all that the command printed.
func (r Result) Output() string { return r.Stdout + r.Stderr }

// Input is what a command works on.
type Input struct {
	XML      string // This is a whole file, or one node to make a format 4 file of.
	Scenario string // This may be empty.
	Kinds    []*engine.Kind
}

// Run runs a subcommand, such as "run" or "check", on the input. The further arguments follow the tree's path.
func (in Input) Run(t *testing.T, subcommand string, further ...string) Result {
	t.Helper()
	t.Setenv("ROS_DISTRO", "")
	folder := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	args := append([]string{subcommand, write("tree.xml", treetest.Wrap(in.XML))}, further...)
	if in.Scenario != "" {
		args = append(args, "--scenario", write("scenario.bts", in.Scenario))
	}

	var stdout, stderr strings.Builder
	command := cli.Command(in.Kinds...)
	command.SetArgs(args)
	command.SetOut(&stdout)
	command.SetErr(&stderr)
	status := Done
	if err := command.Execute(); err != nil {
		if _, scanErr := fmt.Sscanf(err.Error(), "exit status %d", &status); scanErr != nil {
			status = Unusable
			stderr.WriteString(err.Error())
		}
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: status}
}

// Case is a tree with a scenario whose expectations must hold. A semicolon may stand for a line break in that.
type Case struct{ Name, XML, Scenario string }

// Play plays each case as a subtest.
func Play(t *testing.T, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var scenario strings.Builder
			for command := range strings.FieldsFuncSeq(c.Scenario, func(r rune) bool { return r == ';' || r == '\n' }) {
				scenario.WriteString(strings.TrimSpace(command) + "\n")
			}
			input := Input{XML: c.XML, Scenario: scenario.String()}
			if result := input.Run(t, "run"); result.Status != Done {
				t.Fatalf("exit status %d:\n%s", result.Status, result.Output())
			}
		})
	}
}
