package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/source"
	"bttui/views/report"
)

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
			verdict, err := report.Run(drawnOn(cmd, format), cmd.ErrOrStderr(), loaded, report.Options{JSON: format == "jsonl", Quiet: quiet})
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
			return report.Outline(drawnOn(cmd, "text"), cmd.ErrOrStderr(), project, btxml.Choices{Tree: config.Tree, Distro: config.Distro, Kinds: config.Kinds})
		},
	}
}
