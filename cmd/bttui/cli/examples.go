package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bttui/engine/source"
	"bttui/trees"
)

// examplesFolder is where a clone has the examples, and so where the manual looks for them.
const examplesFolder = "trees"

func newExamples(tree *treeFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "examples [FOLDER]",
		Short: "Write the trees and the bag that the manual uses",
		Long: "Writes the example, the lessons, some definitions and a Nav2 bag into a new folder, by default " + examplesFolder + ".\n" +
			"It never replaces a file.\n\nExit status: 0 written; 2 bad usage, or the folder exists.",
		Example: "  bttui examples\n  bttui trees/pick.xml\n  bttui log trees/robot/jazzy",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder := examplesFolder
			if len(args) > 0 {
				folder = args[0]
			}
			if _, err := os.Lstat(folder); err == nil {
				return fmt.Errorf("%s exists; name a new folder, as in `bttui examples bttui-examples`", folder)
			}
			if err := os.CopyFS(folder, trees.FS); err != nil {
				return fmt.Errorf("cannot write the examples: %w", err)
			}
			first := filepath.Join(folder, trees.Examples()[0])
			cmd.Println(source.Printable("Wrote the examples into " + folder + "."))
			cmd.Println(source.Printable("Try: " + tree.commandLine(cmd, first)))
			return nil
		},
	}
}

// missingExample says how to get a file that was typed as the manual has it, by a user who has no such folder.
func missingExample(cmd *cobra.Command, args []string) error {
	if _, err := os.Lstat(examplesFolder); !errors.Is(err, fs.ErrNotExist) || cmd.Hidden || cmd.Name() == "examples" {
		return nil
	}
	for _, arg := range args {
		inside, isBelow := strings.CutPrefix(filepath.ToSlash(filepath.Clean(arg)), examplesFolder+"/")
		if _, err := fs.Stat(trees.FS, inside); isBelow && err == nil {
			return fmt.Errorf("there is no %s here; `bttui examples` writes it", arg)
		}
	}
	return nil
}
