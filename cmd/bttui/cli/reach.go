package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/views/report"
)

func newReach(tree *treeFlags) *cobra.Command {
	var setUp, while string
	var bounds searchFlags
	cmd := &cobra.Command{
		Use:   "reach FILE NODE [success|failure|running|skipped|halted]",
		Short: "Print the shortest scenario that gets to a node",
		Long: "Searches the results of the unmocked leaves, and the moments that matter on the clock, for the fewest ticks\n" +
			"in which NODE is ticked or does that. It prints a scenario that `bttui run` replays.\n\n" +
			"Exit status: 0 found; 1 unreachable; 2 bad usage or input; 4 a bound was hit.",
		Example: "  bttui reach trees/pick.xml Grasp halted\n  bttui reach tree.xml Dock running --while Patrol",
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(args)
			switch {
			case err != nil:
				return err
			case len(args) < 2 || len(args) > 3:
				return fmt.Errorf("reach takes a file, a node and perhaps a status; usage: %s", cmd.UseLine())
			}
			patience, err := bounds.patience()
			if err != nil {
				return err
			}
			words := append([]string{"reach", scenario.Quote(args[1])}, args[2:]...)
			if while != "" {
				words = append(words, "while", scenario.Quote(while))
			}
			line, err := scenario.Parse(strings.Join(words, " "))
			if err != nil {
				return err
			}
			config.Scenario = setUp
			loaded := project.Load(config)
			if loaded.Err != nil {
				return loaded.Err
			}
			return exit(report.Reach(cmd.OutOrStdout(), cmd.ErrOrStderr(), loaded, line, patience))
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&setUp, "scenario", "s", "", "a scenario whose set-up applies; the leaves that it mocks stay as mocked")
	flags.StringVar(&while, "while", "", "a `node` that must be running at the same time")
	bounds.register(cmd)
	return cmd
}
