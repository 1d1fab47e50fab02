package cli

import (
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// commandLine returns a command for a shell, with the flags that chose the tree.
func (f *treeFlags) commandLine(cmd *cobra.Command, words ...string) string {
	addIfSet := func(flag, value string) {
		if value != "" {
			words = append(words, flag, value)
		}
	}
	addIfSet("--tree", f.tree)
	addIfSet("--btcpp", f.library)
	addIfSet("--ros", f.ros)
	for _, palette := range f.models {
		words = append(words, "--models", palette)
	}
	line := cmd.Root().Name()
	for _, word := range words {
		line += " " + quoteForShell(word)
	}
	return line
}

func quoteForShell(word string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("_./:=+-", r)
	}
	if word != "" && !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// operand keeps a path from passing for a flag.
func operand(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
