package cli

import (
	"github.com/spf13/cobra"

	"bttui/engine/btxml"
	"bttui/engine/source"
	"bttui/views/report"
)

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
			return report.Outline(cmd.OutOrStdout(), cmd.ErrOrStderr(), project, config.Choices())
		},
	}
}
