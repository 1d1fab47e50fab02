package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bttui/engine/atomicfile"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/views/report"
)

// testCommand is the flags of `bttui test`.
type testCommand struct {
	tree    *treeFlags
	options report.TestOptions
	format  format
	// specification is the one scenario to play on every tree, or "".
	specification string
	junit, only   string
	fill          fillFlags
}

type fillFlags struct {
	wanted, write bool
	timeLimit     time.Duration
}

var testFormats = map[string]report.TestFormat{"text": report.TestText, "csv": report.TestCSV, "json": report.TestJSON}

func newTest(tree *treeFlags) *cobra.Command {
	t := &testCommand{tree: tree, format: format{name: "text"}}
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run scenarios as tests",
		Long: "Runs each NAME.bts or NAME.*.bts against NAME.xml. A PATH is a folder, a scenario or a tree; the default is this folder.\n" +
			"With --scenario, it runs that one scenario against each tree, and prints a row for each.\n" +
			"With --fill, it prints the scenarios that close the gaps in coverage.\n\n" +
			"Exit status: 0 passed; 1 a check failed, coverage fell short, or nothing was checked;\n" +
			"2 bad usage or input; 3 a tree raised an error; 4 --fill left a gap undecided.",
		Example: "  bttui test trees/\n  bttui test --min-outcomes 80 --junit report.xml\n" +
			"  bttui test --scenario spec.bts --format csv students/\n  bttui test --fill --write trees/pick.xml",
		RunE: t.run,
	}
	flags := cmd.Flags()
	flags.BoolVarP(&t.options.Verbose, "verbose", "v", false, "also count each scenario's checks, and list what is not covered")
	flags.StringVarP(&t.specification, "scenario", "s", "", "run this one `file` against each tree, in place of the trees' own scenarios")
	flags.StringVar(&t.only, "run", "", "run only the scenarios whose paths match this `regexp`; with --scenario, only such trees")
	flags.BoolVar(&t.options.Cover, "cover", false, "report each tree's node and outcome coverage")
	flags.Float64Var(&t.options.MinNodes, "min-nodes", 0, "fail if less than this `percentage` of a tree's nodes is ticked")
	flags.Float64Var(&t.options.MinOutcomes, "min-outcomes", 0, "fail if less than this `percentage` of a tree's outcomes is seen")
	flags.StringVar(&t.junit, "junit", "", "also write the results to this `file`, as JUnit XML")
	flags.BoolVar(&t.fill.wanted, "fill", false, "print the scenarios that close the gaps in coverage")
	flags.BoolVar(&t.fill.write, "write", false, "with --fill, write them beside their trees; no file is ever replaced")
	flags.DurationVar(&t.fill.timeLimit, "timeout", time.Minute, "with --fill, give up after this long")
	t.format.register(cmd, "how to print the results", "text", "csv", "json")
	return cmd
}

func (t *testCommand) run(cmd *cobra.Command, args []string) error {
	config, err := t.tree.config(nil)
	if err != nil {
		return err
	}
	if err := t.checkFlags(cmd); err != nil {
		return err
	}
	cases, untested, err := t.find(config, orHere(args))
	if err != nil {
		return err
	}
	if t.fill.wanted {
		options := report.FillOptions{Config: config, Untested: untested, Write: t.fill.write, TimeLimit: t.fill.timeLimit, Verbose: t.options.Verbose}
		return exit(report.Fill(cmd.OutOrStdout(), cmd.ErrOrStderr(), cases, options))
	}
	options := t.options
	options.Format = testFormats[t.format.name]
	options.OneScenario = t.specification != ""
	options.Untested = untested
	options.Config = config
	options.Debugger = func(c suite.Case, failure int) string {
		return t.tree.commandLine(cmd, operand(c.Tree), "--scenario", c.Scenario, "--failure", fmt.Sprint(failure))
	}
	if t.junit != "" {
		options.JUnit = &report.JUnit{}
	}
	verdict, err := report.Tests(cmd.OutOrStdout(), suite.Run(config, cases), options)
	if err == nil && t.junit != "" {
		err = writeJUnit(t.junit, options.JUnit)
	}
	return exit(verdict, err)
}

func (t *testCommand) checkFlags(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch {
	case !isPercentage(t.options.MinNodes) || !isPercentage(t.options.MinOutcomes):
		return errors.New("--min-nodes and --min-outcomes are percentages, from 0 to 100")
	case given("scenario") && (t.specification == "" || source.IsTreeFile(t.specification)):
		return errors.New("--scenario takes a scenario's file, as in: bttui test --scenario spec.bts TREE")
	case !t.fill.wanted && (given("write") || given("timeout")):
		return errors.New("--write and --timeout go with --fill")
	case t.fill.timeLimit <= 0:
		return errors.New("--timeout must be above 0")
	}
	for _, flag := range []string{"scenario", "format", "junit", "min-nodes", "min-outcomes", "run"} {
		if t.fill.wanted && given(flag) {
			return fmt.Errorf("--fill does not go with --%s; run the tests again after it", flag)
		}
	}
	return nil
}

// find returns the cases to run and, if coverage matters, the trees that have no scenario.
func (t *testCommand) find(config project.Config, paths []string) (cases []suite.Case, untested []string, err error) {
	wanted, err := regexp.Compile(t.only)
	if err != nil {
		return nil, nil, fmt.Errorf("--run: %w", err)
	}
	if t.specification != "" {
		cases, err = suite.ForEachTree(config, t.specification, paths)
		return slices.DeleteFunc(cases, func(c suite.Case) bool { return !wanted.MatchString(c.Tree) }), nil, err
	}
	if t.options.Covers() || t.fill.wanted {
		cases, untested, err = suite.FindWithUntested(config, paths)
	} else {
		cases, err = suite.Find(config.FS, paths)
	}
	cases = slices.DeleteFunc(cases, func(c suite.Case) bool { return !wanted.MatchString(c.Scenario) })
	untested = slices.DeleteFunc(untested, func(tree string) bool { return !wanted.MatchString(tree) })
	return cases, untested, err
}

// writeJUnit will not replace a tree, which a forgotten file name would otherwise make it do.
func writeJUnit(path string, junit *report.JUnit) error {
	if there, err := os.ReadFile(path); err == nil && len(there) > 0 && !strings.Contains(string(there), "<testsuite") {
		return fmt.Errorf("--junit would replace %s, which is not a JUnit report", path)
	}
	text, err := junit.Text()
	if err != nil {
		return err
	}
	return atomicfile.WriteText(path, text, true)
}

func isPercentage(number float64) bool { return 0 <= number && number <= 100 }

// orHere takes no paths to mean the working folder.
func orHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}
