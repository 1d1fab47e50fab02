package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bttui/engine/explore"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/views/report"
)

// mostMebibytes keeps --max-memory far from an overflow.
const mostMebibytes = 1 << 20

func newReach(tree *treeFlags) *cobra.Command {
	var setUp, while string
	var bounds explore.Bounds
	var mebibytes int
	var timeLimit time.Duration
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
			case min(bounds.States, bounds.Ticks, mebibytes) < 1 || mebibytes > mostMebibytes || timeLimit <= 0:
				return errors.New("each bound must be above 0")
			}
			words := append([]string{"reach", scenario.Quote(args[1])}, args[2:]...)
			if while != "" {
				words = append(words, "while", scenario.Quote(while))
			}
			line, err := scenario.Parse(strings.Join(words, " "))
			if err != nil {
				return err
			}
			bounds.Bytes = mebibytes << 20
			config.Scenario = setUp
			loaded := project.Load(config)
			if loaded.Err != nil {
				return loaded.Err
			}
			return exit(report.Reach(cmd.OutOrStdout(), cmd.ErrOrStderr(), loaded, line, bounds, timeLimit))
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&setUp, "scenario", "s", "", "a scenario whose set-up applies; the leaves that it mocks stay as mocked")
	flags.StringVar(&while, "while", "", "a `node` that must be running at the same time")
	flags.IntVar(&bounds.States, "max-states", explore.DefaultStates, "give up after this many states")
	flags.IntVar(&bounds.Ticks, "max-ticks", explore.DefaultTicks, "give up at a depth of this many ticks")
	flags.IntVar(&mebibytes, "max-memory", explore.DefaultBytes>>20, "give up when the states take this many `MiB`")
	flags.DurationVar(&timeLimit, "timeout", time.Minute, "give up after this long")
	return cmd
}
