package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/views/report"
)

// diffFlags are those that say how the two trees of a `diff` are read.
type diffFlags struct {
	setUp, place string
	second       secondTreeFlags
}

func newDiff(tree *treeFlags) *cobra.Command {
	var own diffFlags
	var bounds searchFlags
	cmd := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Say whether two trees do the same in every run, or print a scenario on which they differ",
		Long: "Two trees are the same if they start and halt the same actions with the same port values, and give the same result,\n" +
			"at the same times. Without NEW, it compares OLD with itself under --new-btcpp or --new-ros.\n\n" +
			"Exit status: 0 same; 1 they differ; 2 bad usage or input; 4 undecided.",
		Example: "  bttui diff old.xml new.xml > difference.bts\n  bttui diff navigate.xml --ros jazzy --new-ros kilted",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) < 1 || len(args) > 2:
				return fmt.Errorf("diff takes one or two files; usage: %s", cmd.UseLine())
			case len(args) == 1 && !own.second.areGiven():
				return errors.New("there is nothing to compare it with; give a second file, --new-btcpp or --new-ros")
			}
			patience, err := bounds.patience()
			if err != nil {
				return err
			}
			override, err := own.second.override()
			if err != nil {
				return err
			}
			before, err := own.load(tree, args[0], project.Override{})
			if err != nil {
				return err
			}
			after, err := own.load(tree, args[len(args)-1], override)
			if err != nil {
				return err
			}
			return exit(report.Diff(cmd.OutOrStdout(), cmd.ErrOrStderr(), before, after, patience))
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&own.setUp, "scenario", "s", "", "a scenario whose set-up applies to both; the leaves that it mocks stay as mocked")
	own.second.register(cmd)
	flags.StringVar(&own.place, "as", "", "read both files as if they lay at this `path`, where their includes and project file are")
	bounds.register(cmd)
	return cmd
}

func (f *diffFlags) load(tree *treeFlags, path string, override project.Override) (*project.Loaded, error) {
	config, err := tree.config([]string{path})
	if err != nil {
		return nil, err
	}
	config.Scenario = f.setUp
	if f.place != "" {
		file, err := source.NewFiles(config.FS).Read(path)
		if err != nil {
			return nil, err
		}
		config.Path = f.place
		config.Given = map[string]string{f.place: file.Text}
	}
	loaded := project.Load(config.With(override))
	return loaded, loaded.Err
}
