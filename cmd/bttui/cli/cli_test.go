package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"bttui/cmd/bttui/cli"
	"bttui/engine/robot/robottest"
)

// execute runs the command line in this process, and returns what it printed. The scripts in ../testdata test
// the whole program, with its exit statuses.
func execute(args ...string) (string, error) {
	var out strings.Builder
	root := cli.Command()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(io.Discard)
	err := root.Execute()
	return out.String(), err
}

const example = "../../../trees/pick.xml"

func TestBadUsageSaysWhatIsWanted(t *testing.T) {
	for line, want := range map[string]string{
		"otuline":                          `did you mean "outline"?`,
		"a.xml b.xml c.xml":                "the debugger takes one file",
		"--new-ros jazzy":                  "name one file or two",
		"a.xml b.xml --new-ros jaz":        `--new-ros: "jaz" is not one of`,
		"diff a.xml --new-btcpp 5":         "--new-btcpp: bttui knows no BT.CPP 5",
		"run":                              "run takes one file",
		"run a.xml --scenraio a.bts":       `did you mean "--scenario"?`,
		"run a.xml --ticks 0":              "at least 1",
		"run a.xml --btcpp 5":              "--btcpp: bttui knows no BT.CPP 5",
		"log a.btlog --format xml":         "it must be text, jsonl or summary",
		"test --min-nodes NaN":             "percentages",
		"reach a.xml A --max-states 0":     "each bound must be above 0",
		"learn --copy here":                "--copy needs a lesson",
		"attach":                           "attach takes one address",
		"attach 127.0.0.1:0 --format text": "is not HOST or HOST:PORT",
	} {
		if _, err := execute(strings.Fields(line)...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestCompletionFollowsTheArguments(t *testing.T) {
	for before, want := range map[string]string{
		"reach":                         "btproj",
		"reach " + example:              "Grasp",
		"reach " + example + " Grasp":   "halted",
		"reach " + example + " --while": "Grasp",
		"log a.btlog --format":          "summary",
		"run --ros":                     "jazzy",
	} {
		args := slices.Concat([]string{cobra.ShellCompRequestCmd}, strings.Fields(before), []string{""})
		if out, err := execute(args...); err != nil || !slices.Contains(strings.Fields(out), want) {
			t.Errorf("%s offers %q, without %s; %v", before, out, want, err)
		}
	}
}

func TestASCIIIsForPeopleAndNotForJSON(t *testing.T) {
	log := robottest.File(t, "a.btlog", bytes.ReplaceAll(robottest.Read(t, "delivery.btlog"), []byte("grasp"), []byte("g✓p")))
	for format, keepsSign := range map[string]bool{"text": false, "jsonl": true} {
		out, err := execute("log", log, "--ascii", "--format", format)
		if err != nil || out == "" || strings.Contains(out, "✓") != keepsSign {
			t.Errorf("%s gives %v:\n%s", format, err, out)
		}
	}
}

func TestAForkSaysHowAShellOpensIt(t *testing.T) {
	log := robottest.Path(t, "delivery.btlog")
	t.Chdir(t.TempDir())
	out, err := execute("log", log, "--fork=-it's", "--btcpp", "4")
	want := `Open it with: bttui './-it'\''s` + string(filepath.Separator) + `delivery.xml' --btcpp 4`
	if err != nil || !strings.Contains(out, want) {
		t.Errorf("got %v:\n%s", err, out)
	}
}
