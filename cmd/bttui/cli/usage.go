package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"bttui/engine/spelling"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one file; usage: %s", cmd.Name(), cmd.UseLine())
	}
	return nil
}

// fileOrNothing takes a word that is no file for a slip in a command's name, if one is close.
func fileOrNothing(root *cobra.Command, args []string) error {
	if len(args) > 0 {
		if _, err := os.Stat(args[0]); err != nil {
			if hint := spelling.Suggest(args[0], commandNames(root)); hint != "" {
				return fmt.Errorf("there is no command or file %q%s", args[0], hint)
			}
		}
	}
	if len(args) > 2 {
		return fmt.Errorf("%q is not a command, and the debugger takes one file or two; see bttui --help", args[0])
	}
	return nil
}

func commandNames(root *cobra.Command) iter.Seq[string] {
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	return slices.Values(names)
}

// explainFlag adds the nearest flag to the error for an unknown one.
func explainFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return fmt.Errorf("%w%s", err, spelling.Suggest("--"+unknown.GetSpecifiedName(), slices.Values(names)))
}
