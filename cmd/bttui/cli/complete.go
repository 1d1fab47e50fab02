package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/source"
)

// addCompletions tells the shells what each argument and each flag takes.
func addCompletions(root *cobra.Command, tree *treeFlags) {
	byCommand := map[string]cobra.CompletionFunc{
		root.Name(): cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		"run":       completeTreeFiles,
		"outline":   completeTreeFiles,
		"check":     completeTreeFiles,
		"timing":    completeTreeFiles,
		"verify":    completeTreeFiles,
		"diff":      completeTreeFiles,
		"test":      completeFiles("bts", "xml"),
		"reach":     tree.completeReach,
		"init":      cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		"examples":  cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		"learn":     completeLesson,
		"log":       completeFiles("btlog", "db3", "btdb", "fbl", "mcap", "zstd", "yaml"),
		"attach":    cobra.NoFileCompletions,
		"keys":      cobra.NoFileCompletions,
	}
	byFlag := map[string]cobra.CompletionFunc{
		"witness":   tree.completeNodes,
		"scenario":  completeFiles("bts"),
		"models":    completeTreeFiles,
		"xml":       completeTreeFiles,
		"while":     tree.completeNodes,
		"btcpp":     completeWords(dialect.LibraryNames()...),
		"ros":       completeWords(dialect.ReleaseNames...),
		"new-btcpp": completeWords(dialect.LibraryNames()...),
		"new-ros":   completeWords(dialect.ReleaseNames...),
		"check":     completeTreeFiles,
		"timeline":  completeFiles("svg"),
		"diagram":   completeFiles("svg"),
		"tree":      tree.completeTrees,
		"as":        completeTreeFiles,
		"theme":     completeWords("auto", "dark", "light"),
	}
	root.InitDefaultCompletionCmd()
	for _, cmd := range append(root.Commands(), root) {
		if cmd.Name() == "completion" {
			// Otherwise a slip in the shell's name would print the help into the user's file.
			cmd.RunE = func(*cobra.Command, []string) error { return errors.New("name a shell: bash, zsh, fish or powershell") }
		}
		cmd.ValidArgsFunction = byCommand[cmd.Name()]
		register := func(flag *pflag.Flag) {
			if complete := byFlag[flag.Name]; complete != nil {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // It fails only for a flag that has one already.
			}
		}
		cmd.Flags().VisitAll(register)
		cmd.PersistentFlags().VisitAll(register)
	}
}

var completeTreeFiles = completeFiles("xml", "btproj")

func completeFiles(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

func completeWords(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// completeReach offers a file, then a node of it, then an outcome.
func (f *treeFlags) completeReach(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	switch len(args) {
	case 0:
		return completeTreeFiles(cmd, args, typed)
	case 1:
		return f.completeNodes(cmd, args, typed)
	case 2:
		return []string{"success", "failure", "running", "skipped", "halted"}, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

func (f *treeFlags) completeNodes(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	return f.nodeNames(args), cobra.ShellCompDirectiveNoFileComp
}

// completeTrees offers the IDs of the trees in the command's file.
func (f *treeFlags) completeTrees(_ *cobra.Command, args []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
	config, _ := f.config(args) // A faulty flag is no reason to offer nothing.
	if file, err := btxml.Open(source.NewFiles(config.FS), config.Path, config.XML); err == nil {
		for _, id := range file.TreeIDs() {
			ids = append(ids, source.Printable(id))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func (f *treeFlags) nodeNames(args []string) (names []string) {
	config, _ := f.config(args) // A faulty flag is no reason to offer nothing.
	if loaded := project.Load(config); loaded.Err == nil {
		for spec := range loaded.Built.All() {
			names = append(names, source.Printable(spec.Label()))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
