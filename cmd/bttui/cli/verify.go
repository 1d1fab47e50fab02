package cli

import (
	"github.com/spf13/cobra"

	"bttui/engine/project"
	"bttui/views/report"
)

func newVerify(tree *treeFlags) *cobra.Command {
	var rules string
	var bounds searchFlags
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Prove that a scenario's rules hold in every run, or print one that breaks them",
		Long: "Checks the always, never, eventually and whenever lines of a scenario over every run from its set-up. An unmocked\n" +
			"leaf may return anything at any time, or never. A counterexample is a scenario that `bttui run` fails on.\n\n" +
			"Exit status: 0 proved; 1 a counterexample; 2 bad usage or input; 4 undecided.",
		Example: "  bttui verify trees/pick.xml -s rules.bts > broken.bts",
		Args:    oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(args)
			if err != nil {
				return err
			}
			patience, err := bounds.patience()
			if err != nil {
				return err
			}
			config.Scenario = rules
			loaded := project.Load(config)
			if loaded.Err != nil {
				return loaded.Err
			}
			return exit(report.Verify(cmd.OutOrStdout(), cmd.ErrOrStderr(), loaded, patience))
		},
	}
	cmd.Flags().StringVarP(&rules, "scenario", "s", "", "the scenario with the rules and the set-up; those of the project file apply too")
	bounds.register(cmd)
	return cmd
}
