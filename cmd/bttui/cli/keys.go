package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"bttui/engine/source"
	"bttui/keymap"
)

func newKeys() *cobra.Command {
	return &cobra.Command{
		Use:   "keys",
		Short: "Check your key file, and print the keys in its form",
		Long:  "Prints every binding as NAME = KEYS. To rebind one, put its line in the file that the first line names.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			keys, err := keymap.Load()
			if err != nil {
				return err
			}
			path, _ := keymap.Path() // With no home, the path is only a hint.
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "# %s\n\n%s", source.Printable(path), keys)
			return err
		},
	}
}
