package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/views/report"
)

func newTiming(tree *treeFlags) *cobra.Command {
	var setUp, witness string
	output := format{name: "text"}
	cmd := &cobra.Command{
		Use:   "timing FILE",
		Short: "Print how long each node can take, and what can hang the tree",
		Long: "Works out the soonest and the latest that each node can finish, over every run in the host's loop. An unmocked leaf\n" +
			"may return anything at any time, or never. With --witness it prints a scenario that `bttui run` replays.\n\n" +
			"Exit status: 0 done; 2 bad usage or input. With --witness: 1 the node never runs; 4 no run is known to attain its bound.",
		Example: "  bttui timing trees/pick.xml -s trees/pick.bts\n  bttui timing trees/pick.xml --witness Retry > slowest.bts",
		Args:    oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(args)
			if err != nil {
				return err
			}
			wantsWitness := cmd.Flags().Changed("witness")
			if wantsWitness && output.name == "json" {
				return errors.New("--witness prints a scenario, which has no JSON form")
			}
			config.Scenario = setUp
			loaded := project.Load(config)
			out, diagnostics := cmd.OutOrStdout(), cmd.ErrOrStderr()
			switch {
			case loaded.Err != nil:
				return loaded.Err
			case wantsWitness:
				return exit(report.WorstCase(out, diagnostics, loaded, scenario.Word{Text: witness}))
			case output.name == "json":
				return report.TimingJSON(out, diagnostics, loaded)
			}
			return report.Timing(out, diagnostics, loaded)
		},
	}
	cmd.Flags().StringVarP(&setUp, "scenario", "s", "", "a scenario whose set-up applies; the leaves that it mocks stay as mocked")
	cmd.Flags().StringVar(&witness, "witness", "", "print a scenario in which this `node` takes its longest")
	output.register(cmd, "text for people, or json with an object for each node", "text", "json")
	return cmd
}
