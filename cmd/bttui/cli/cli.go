// Package cli is bttui's command line: flags, subcommands and wiring. A program of your own can call
// Main to get the same debugger with more kinds of node.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/source"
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
	err := newRoot(kinds).Execute()
	if verdict, ok := errors.AsType[verdictError](err); ok {
		return int(verdict)
	}
	if err != nil {
		report.Fail(os.Stderr, err)
		return int(suite.Unusable)
	}
	return int(suite.Done)
}

func newRoot(kinds []*engine.Kind) *cobra.Command {
	tree := treeFlags{kinds: kinds}
	var screen screenFlags
	var scenario string
	var failure int
	root := &cobra.Command{
		Use:   "bttui [FILE]",
		Short: "A terminal debugger and stepper for BehaviorTree.CPP XML trees",
		Long: "bttui steps through a BehaviorTree.CPP tree on a manual clock, with no C++, and reloads it on save.\n" +
			"It also loads FILE's scenario, NAME.bts, if that lies beside it. With no FILE it offers a choice.",
		Example:       "  bttui trees/pick.xml\n  bttui run trees/pick.xml --scenario trees/pick.bts",
		Args:          fileOrNothing,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(_ *cobra.Command, args []string) error {
			config, err := tree.config(args)
			if err != nil {
				return err
			}
			config.Scenario = scenario
			options, err := screen.options()
			if err != nil {
				return err
			}
			options.Failure = failure
			return views.Run(config, options)
		},
	}
	tree.register(root)
	root.Flags().StringVarP(&scenario, "scenario", "s", "", "the scenario to load, in place of the one beside FILE")
	root.Flags().IntVar(&failure, "failure", 0, "follow the scenario up to the moment of its `N`th failure")
	screen.register(root)
	root.SetOut(os.Stdout)
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(newRun(&tree), newOutline(&tree), newCheck(&tree), newTest(&tree), newReach(&tree), newLearn(&tree), newLog(&tree), newAttach(&tree))
	return root
}

func newRun(tree *treeFlags) *cobra.Command {
	var scenario, format string
	var ticks uint32
	var quiet bool
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Play a scenario without a screen",
		Long: "Plays a scenario and prints what happens. With none, it plays until the root finishes.\n\n" +
			"Exit status: 0 done, whatever the tree returned; 1 an expectation failed;\n2 bad usage or input; 3 the tree raised an error.",
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(args)
			switch {
			case err != nil:
				return err
			case format != "text" && format != "jsonl":
				return fmt.Errorf("--format must be text or jsonl, not %q", format)
			case ticks == 0:
				return errors.New("--ticks must be at least 1")
			}
			config.Scenario, config.MaxTicks = scenario, ticks
			loaded := debug.Load(config, nil)
			if loaded.Err != nil {
				return loaded.Err
			}
			verdict, err := report.Run(cmd.OutOrStdout(), cmd.ErrOrStderr(), loaded, report.Options{JSON: format == "jsonl", Quiet: quiet})
			return exit(verdict, err)
		},
	}
	cmd.Flags().StringVarP(&scenario, "scenario", "s", "", "the scenario (.bts) to play")
	cmd.Flags().Uint32Var(&ticks, "ticks", debug.DefaultMaxTicks, "the most ticks that a play with no duration makes")
	cmd.Flags().StringVar(&format, "format", "text", "text or jsonl")
	cmd.Flags().BoolVarP(&quiet, "quiet", "q", false, "print only the outcome")
	return cmd
}

func newOutline(tree *treeFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "outline FILE",
		Short: "Print a tree, with each node's uid",
		Long:  "Prints the main tree with its subtrees expanded. Where no main tree is named, it prints every tree that nothing calls.",
		Args:  oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(args)
			if err != nil {
				return err
			}
			project, err := btxml.Open(source.NewFiles(config.FS), config.Path, config.XML)
			if err != nil {
				return err
			}
			return report.Outline(cmd.OutOrStdout(), cmd.ErrOrStderr(), project, btxml.Choices{Tree: config.Tree, Distro: config.Distro, Kinds: config.Kinds})
		},
	}
}
