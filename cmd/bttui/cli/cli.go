// Package cli is bttui's command line: flags, subcommands and wiring. A program of your own can call
// Main to get the same debugger with more kinds of node.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"bttui/engine"
	"bttui/engine/suite"
	"bttui/views"
	"bttui/views/report"
)

// Main runs the command line with these further kinds of node, and exits.
func Main(kinds ...*engine.Kind) { os.Exit(run(kinds)) }

// verdictError is an exit status whose cause has been printed.
type verdictError suite.Verdict

func (e verdictError) Error() string { return fmt.Sprint("exit status ", int(e)) }

// exit returns what makes the program end with a verdict's status, unless there is an error.
func exit(verdict suite.Verdict, err error) error {
	if err == nil && verdict != suite.Done {
		return verdictError(verdict)
	}
	return err
}

func run(kinds []*engine.Kind) int {
	root := Command(kinds...)
	err := root.Execute()
	if verdict, ok := errors.AsType[verdictError](err); ok {
		return int(verdict)
	}
	if err != nil {
		report.Fail(root.ErrOrStderr(), err)
		return int(suite.Unusable)
	}
	return int(suite.Done)
}

func beforeEveryCommand(cmd *cobra.Command, args []string) error {
	replaceSigns(cmd)
	return missingExample(cmd, args)
}

// Command returns the whole command line, for a tool that documents it.
func Command(kinds ...*engine.Kind) *cobra.Command {
	tree := treeFlags{kinds: kinds}
	var screen screenFlags
	var second secondTreeFlags
	var scenario string
	var failure int
	root := &cobra.Command{
		Use:   "bttui [FILE [FILE2]]",
		Short: "A terminal debugger and stepper for BehaviorTree.CPP XML trees",
		Long: "bttui steps through a BehaviorTree.CPP tree on a manual clock, with no C++, and reloads it on save.\n" +
			"It also loads FILE's scenario, NAME.bts, if that lies beside it. With no FILE it offers a choice.\n" +
			"With two files it runs both trees side by side under the same inputs, and marks where they first differ.\n" +
			"--new-btcpp and --new-ros apply to FILE2, or else to a second copy of FILE.",
		Example:           "  bttui examples\n  bttui trees/pick.xml\n  bttui run trees/pick.xml --scenario trees/pick.bts",
		Args:              fileOrNothing,
		Version:           version(),
		PersistentPreRunE: beforeEveryCommand,
		SilenceErrors:     true,
		SilenceUsage:      true,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(args)
			if err != nil {
				return err
			}
			config.Scenario = scenario
			options, err := screen.options(cmd)
			if err != nil {
				return err
			}
			options.Failure = failure
			if options.ForSecond, err = second.override(); err != nil {
				return err
			}
			switch {
			case second.areGiven() && len(args) == 0:
				return errors.New("--new-btcpp and --new-ros are for the second of two trees; name one file or two")
			case second.areGiven() || len(args) > 1:
				options.Second = args[len(args)-1]
			}
			return views.Run(config, options)
		},
	}
	tree.register(root)
	root.Flags().StringVarP(&scenario, "scenario", "s", "", "the scenario to load, in place of the one beside FILE")
	root.Flags().IntVar(&failure, "failure", 0, "follow the scenario up to the moment of its `N`th failure")
	screen.register(root)
	second.register(root)
	root.PersistentFlags().Bool("ascii", false, "draw with ASCII only, as is the default on a plain console")
	root.SetOut(os.Stdout)
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(
		newRun(&tree), newOutline(&tree), newCheck(&tree), newTest(&tree), newReach(&tree),
		newTiming(&tree), newVerify(&tree), newDiff(&tree),
		newInit(&tree), newLearn(&tree), newLog(&tree), newAttach(&tree), newExamples(&tree), newKeys(),
	)
	addCompletions(root, &tree)
	return root
}
