package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bttui/engine/atomicfile"
	"bttui/engine/suite"
	"bttui/views/report"
)

func newTest(tree *treeFlags) *cobra.Command {
	var options report.TestOptions
	var junit, only string
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run scenarios as tests",
		Long: "Runs each NAME.bts or NAME.*.bts against NAME.xml. A PATH is a folder, a scenario or a tree; the default is this folder.\n\n" +
			"Exit status: 0 passed; 1 a check failed, coverage fell short, or nothing was checked;\n2 bad usage or input; 3 a tree raised an error.",
		Example: "  bttui test trees/\n  bttui test --min-outcomes 80 --junit report.xml",
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(nil)
			if err != nil {
				return err
			}
			wanted, err := regexp.Compile(only)
			if err != nil {
				return fmt.Errorf("--run: %w", err)
			}
			if !isPercentage(options.MinNodes) || !isPercentage(options.MinOutcomes) {
				return errors.New("--min-nodes and --min-outcomes are percentages, from 0 to 100")
			}
			cases, err := suite.Find(config.FS, orHere(args))
			if err != nil {
				return err
			}
			cases = slices.DeleteFunc(cases, func(c suite.Case) bool { return !wanted.MatchString(c.Scenario) })
			options.Debugger = func(c suite.Case, failure int) string {
				return tree.commandLine(cmd, operand(c.Tree), "--scenario", c.Scenario, "--failure", fmt.Sprint(failure))
			}
			if junit != "" {
				options.JUnit = &report.JUnit{}
			}
			verdict, err := report.Tests(cmd.OutOrStdout(), suite.Run(config, cases), options)
			if err == nil && junit != "" {
				err = writeJUnit(junit, options.JUnit)
			}
			return exit(verdict, err)
		},
	}
	flags := cmd.Flags()
	flags.BoolVarP(&options.Verbose, "verbose", "v", false, "also count each scenario's checks, and list what is not covered")
	flags.StringVar(&only, "run", "", "run only the scenarios whose paths match this `regexp`")
	flags.BoolVar(&options.Cover, "cover", false, "report each tree's node and outcome coverage")
	flags.Float64Var(&options.MinNodes, "min-nodes", 0, "fail if less than this `percentage` of a tree's nodes is ticked")
	flags.Float64Var(&options.MinOutcomes, "min-outcomes", 0, "fail if less than this `percentage` of a tree's outcomes is seen")
	flags.StringVar(&junit, "junit", "", "also write the results to this `file`, as JUnit XML")
	return cmd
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
