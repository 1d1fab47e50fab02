package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"bttui/engine/atomicfile"
	"bttui/engine/project"
	"bttui/engine/project/survey"
	"bttui/views/report"
)

func newInit(tree *treeFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Write a project file for the trees below a folder",
		Long: "Writes " + project.FileName + " with the version and the palettes that it finds, and a line to edit for each kind of node that\n" +
			"bttui does not know. Its guesses are comments until you confirm them. It never replaces a file.\n\n" +
			"Exit status: 0 written; 2 bad usage, or the file exists.",
		Example: "  bttui init\n  bttui init src/my_robot --btcpp 4.8",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(nil)
			if err != nil {
				return err
			}
			folder := orHere(args)[0]
			if info, err := os.Stat(folder); err == nil && !info.IsDir() {
				return fmt.Errorf("%s is a file, and init takes a folder, such as %s", folder, filepath.Dir(folder))
			}
			path := filepath.Join(folder, project.FileName)
			// Even a link that leads nowhere is the user's.
			if _, err := os.Lstat(path); err == nil {
				return fmt.Errorf("%s exists, and init never replaces a file; edit it, or move it away first", path)
			}
			found, err := survey.Folder(config, folder)
			if err != nil {
				return err
			}
			report.Warn(cmd.ErrOrStderr(), found.Problems)
			if err := atomicfile.WriteText(path, report.ProjectFile(found), false); err != nil {
				return err
			}
			return report.Initialised(cmd.OutOrStdout(), path, found)
		},
	}
}
