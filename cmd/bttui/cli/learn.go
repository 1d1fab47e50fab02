package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"bttui/engine/atomicfile"
	"bttui/engine/project"
	"bttui/trees"
	"bttui/views"
)

func newLearn(tree *treeFlags) *cobra.Command {
	var screen screenFlags
	var folder string
	cmd := &cobra.Command{
		Use:     "learn [LESSON]",
		Short:   "Take the lessons on ticks, decorators, timeouts and halts",
		Long:    "Runs a lesson, given by its number or name, in the debugger. With none it lists them.",
		Example: "  bttui learn\n  bttui learn 4\n  bttui learn delay --copy mine",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			config, configErr := tree.config(nil)
			options, optionsErr := screen.options(cmd)
			if err := errors.Join(configErr, optionsErr); err != nil {
				return err
			}
			options.OnlyLessons = true
			switch {
			case len(args) == 1:
				lesson, err := trees.FindLesson(args[0])
				if err != nil {
					return err
				}
				config.FS = trees.FS
				config.Path = lesson.Path
				if folder != "" {
					return copyLesson(cmd, config, folder)
				}
			case folder != "":
				return errors.New("--copy needs a lesson")
			case !views.HasTerminal():
				return listLessons(cmd.OutOrStdout())
			}
			return views.Run(config, options)
		},
	}
	screen.register(cmd)
	cmd.Flags().StringVar(&folder, "copy", "", "copy the lesson's files into this `folder`, to edit them")
	return cmd
}

func listLessons(out io.Writer) error {
	for _, lesson := range trees.Lessons() {
		if _, err := fmt.Fprintf(out, "%s  %-16s %s\n", lesson.Number, lesson.Name, lesson.Title); err != nil {
			return err
		}
	}
	return nil
}

// copyLesson writes nothing if any of the files is there already with other contents.
func copyLesson(cmd *cobra.Command, config project.Config, folder string) error {
	config.Scenario = project.ScenarioBeside(config.Path)
	texts := project.Load(config).Files.Texts()
	for path, text := range texts {
		if there, err := os.ReadFile(filepath.Join(folder, path)); err == nil && string(there) != text {
			return fmt.Errorf("%s exists, and differs from the lesson's", filepath.Join(folder, path))
		}
	}
	for path, text := range texts {
		target := filepath.Join(folder, path)
		err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), atomicfile.WriteText(target, text, true))
		if err != nil {
			return err
		}
	}
	cmd.Printf("Copied. Open it with: bttui %s\n", filepath.Join(folder, config.Path))
	return nil
}
