package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"bttui/engine/btxml"
	"bttui/engine/project"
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
			files := source.NewFiles(config.FS)
			settings, err := project.SettingsFor(config, files, filepath.Dir(config.Path))
			if err != nil {
				return err
			}
			file, err := btxml.Open(files, config.Path, settings.XML)
			if err != nil {
				return err
			}
			return report.Outline(cmd.OutOrStdout(), cmd.ErrOrStderr(), file, settings.Choices)
		},
	}
}
