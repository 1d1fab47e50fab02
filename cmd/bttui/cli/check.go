package cli

import (
	"github.com/spf13/cobra"

	"bttui/engine/lint"
	"bttui/views/report"
)

func newCheck(tree *treeFlags) *cobra.Command {
	format := format{name: "text"}
	var strict bool
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find mistakes in trees without running them",
		Long: "Checks files, and the trees below folders; the default is this folder. Other XML is passed over.\n" +
			"<!-- bttui: ignore RULE --> silences a rule in the element after it.\n\nExit status: 0 no errors; 1 errors; 2 bad usage.",
		Example: "  bttui check trees/\n  bttui check --strict --format json .",
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(nil)
			if err != nil {
				return err
			}
			reports, err := lint.Paths(config, orHere(args))
			if err != nil {
				return err
			}
			return exit(report.Check(cmd.OutOrStdout(), cmd.ErrOrStderr(), reports, checkFormats[format.name], strict))
		},
	}
	format.register(cmd, "the output", "text", "json", "jsonl")
	cmd.Flags().BoolVar(&strict, "strict", false, "exit with status 1 for a warning too")
	return cmd
}

var checkFormats = map[string]report.CheckFormat{
	"text":  report.CheckText,
	"json":  report.CheckJSON,
	"jsonl": report.CheckJSONL,
}
