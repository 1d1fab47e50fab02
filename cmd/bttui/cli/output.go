package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"bttui/views"
	"bttui/views/text"
)

// format is the value of a command's --format, which is one of its choices or else as it began.
type format struct {
	name    string
	choices []string
}

func (f *format) register(cmd *cobra.Command, usage string, choices ...string) {
	f.choices = choices
	cmd.Flags().Var(f, "format", usage)
	_ = cmd.RegisterFlagCompletionFunc("format", completeWords(choices...)) // It fails only if the flag is missing.
}

func (f *format) String() string { return f.name }
func (f *format) Type() string   { return strings.Join(f.choices, "|") }

func (f *format) Set(name string) error {
	if !slices.Contains(f.choices, name) {
		last := len(f.choices) - 1
		return fmt.Errorf("it must be %s or %s", strings.Join(f.choices[:last], ", "), f.choices[last])
	}
	f.name = name
	return nil
}

// plainConsoles are the values of $TERM whose fonts lack the signs.
var plainConsoles = []string{"linux", "vt100", "vt102", "vt220", "ansi", "cons25"}

// wantsASCII goes by --ascii and, if that is not given, by whether the terminal is a plain console.
func wantsASCII(cmd *cobra.Command) bool {
	if flag := cmd.Flags().Lookup("ascii"); flag != nil && flag.Changed {
		return flag.Value.String() == "true"
	}
	return views.HasTerminal() && slices.Contains(plainConsoles, os.Getenv("TERM"))
}

// replaceSigns makes what a command prints for people ASCII, if that is wanted. Scenarios, and the formats that other programs read, stay as they are.
func replaceSigns(cmd *cobra.Command) {
	if !wantsASCII(cmd) {
		return
	}
	root := cmd.Root()
	root.SetErr(transform.NewWriter(root.ErrOrStderr(), runes.Map(text.ToASCII)))
	format := cmd.Flags().Lookup("format")
	printsData := format != nil && slices.Contains([]string{"json", "jsonl", "csv", "svg", "mermaid", "summary"}, format.Value.String())
	printsScenario := cmd.Flags().Changed("witness") || slices.Contains([]string{"reach", "verify", "diff"}, cmd.Name())
	if !printsData && !printsScenario {
		root.SetOut(transform.NewWriter(root.OutOrStdout(), runes.Map(text.ToASCII)))
	}
}
