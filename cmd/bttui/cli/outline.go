package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"bttui/engine/btxml"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/views/export"
	"bttui/views/report"
)

func newOutline(tree *treeFlags) *cobra.Command {
	format := format{name: "text"}
	cmd := &cobra.Command{
		Use:     "outline FILE",
		Short:   "Print a tree with each node's uid, or draw it as SVG or Mermaid",
		Long:    "Prints the main tree with its subtrees expanded. Where no main tree is named, it prints every tree that nothing calls.",
		Example: "  bttui outline trees/pick.xml\n  bttui outline trees/pick.xml --format svg > pick.svg",
		Args:    oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(args)
			if err != nil {
				return err
			}
			trees, err := outlinedTrees(config)
			if err != nil {
				return err
			}
			err = drawTrees(cmd, format.name, trees)
			report.WarnOfTrees(cmd.ErrOrStderr(), trees)
			return err
		},
	}
	format.register(cmd, "the output", "text", "svg", "mermaid")
	return cmd
}

// outlinedTrees builds a file's main tree or, where it has none, every tree that nothing calls.
func outlinedTrees(config project.Config) ([]*btxml.Built, error) {
	files := source.NewFiles(config.FS)
	settings, err := project.SettingsFor(config, files, filepath.Dir(config.Path))
	if err != nil {
		return nil, err
	}
	file, err := btxml.Open(files, config.Path, settings.XML)
	if err != nil {
		return nil, err
	}
	choices := settings.Choices
	ids := []string{choices.Tree}
	if choices.Tree == "" && file.Main == "" {
		uncalled, called := file.Candidates()
		ids = uncalled
		if len(ids) == 0 {
			ids = called
		}
	}
	var trees []*btxml.Built
	for _, id := range ids {
		choices.Tree = id
		built, err := file.Build(choices)
		if err != nil {
			return nil, err
		}
		trees = append(trees, built)
	}
	return trees, nil
}

func drawTrees(cmd *cobra.Command, format string, trees []*btxml.Built) error {
	if format == "text" {
		return report.Outline(cmd.OutOrStdout(), trees)
	}
	var figures []*export.Figure
	for _, built := range trees {
		figures = append(figures, export.FigureOfFile(built))
	}
	if format == "svg" {
		return export.WriteDiagram(cmd.OutOrStdout(), figures...)
	}
	if caveat := export.MermaidCaveat(figures...); caveat != "" {
		report.Warn(cmd.ErrOrStderr(), source.Problems{{Message: caveat + "; draw a subtree with --tree ID, or use --format svg"}})
	}
	return export.WriteMermaid(cmd.OutOrStdout(), figures...)
}
