package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/views/report"
)

func newRun(tree *treeFlags) *cobra.Command {
	var scenario string
	format := format{name: "text"}
	var ticks uint32
	var quiet bool
	var pictures pictureFlags
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Play a scenario without a screen",
		Long: "Plays a scenario and prints what happens. With none, it plays until the root finishes.\n\n" +
			"Exit status: 0 done, whatever the tree returned; 1 an expectation failed;\n2 bad usage or input; 3 the tree raised an error.",
		Example: "  bttui run trees/pick.xml -s trees/pick.bts\n  bttui run trees/pick.xml -s trees/pick.bts --format summary --timeline pick.svg",
		Args:    oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(args)
			switch {
			case err != nil:
				return err
			case ticks == 0:
				return errors.New("--ticks must be at least 1")
			case quiet && format.name == "summary":
				return errors.New("--quiet leaves nothing of --format summary")
			}
			if err := pictures.check(cmd); err != nil {
				return err
			}
			config.Scenario = scenario
			loaded := project.Load(config)
			if loaded.Err != nil {
				return loaded.Err
			}
			options := report.Options{
				JSON:       format.name == "jsonl",
				Summary:    format.name == "summary",
				Quiet:      quiet,
				Limits:     debug.Limits{MaxTicks: ticks},
				Afterwards: func(session *debug.Session) error { return pictures.drawSession(cmd, session) },
			}
			return exit(report.Run(cmd.OutOrStdout(), cmd.ErrOrStderr(), loaded, options))
		},
	}
	cmd.Flags().StringVarP(&scenario, "scenario", "s", "", "the scenario (.bts) to play")
	cmd.Flags().Uint32Var(&ticks, "ticks", replay.DefaultMaxTicks, "the most ticks that a play with no duration makes")
	format.register(cmd, "the output", "text", "jsonl", "summary")
	pictures.register(cmd)
	cmd.Flags().BoolVarP(&quiet, "quiet", "q", false, "print only the outcome")
	return cmd
}
