package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"bttui/engine/debug"
	"bttui/engine/dialect"
	"bttui/engine/source"
	"bttui/trees"
)

// addCompletions tells the shells what each argument and each flag takes.
func addCompletions(root *cobra.Command, tree *treeFlags) {
	files := func(extensions ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
	}
	words := func(list ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(list, cobra.ShellCompDirectiveNoFileComp)
	}
	treeFiles := files("xml", "btproj")
	var lessons []string
	for _, lesson := range trees.Lessons() {
		lessons = append(lessons, cobra.CompletionWithDesc(lesson.Name, lesson.Title))
	}
	nodeNames := func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return words(tree.nodeNames(args)...)(cmd, args, typed)
	}
	arguments := map[string]cobra.CompletionFunc{
		"run": treeFiles, "outline": treeFiles, "check": treeFiles, "test": files("bts", "xml"), "log": files("btlog", "db3", "btdb"),
		"learn": words(lessons...), "attach": words(), "keys": words(),
		root.Name(): cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		"reach": func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return []cobra.CompletionFunc{treeFiles, nodeNames, words("success", "failure", "running", "skipped", "halted"), words()}[min(len(args), 3)](cmd, args, typed)
		},
	}

	root.InitDefaultCompletionCmd()
	for _, cmd := range append(root.Commands(), root) {
		if cmd.Name() == "completion" { // or a slip in the shell's name would print the help into the user's file
			cmd.RunE = func(*cobra.Command, []string) error { return errors.New("name a shell: bash, zsh, fish or powershell") }
		}
		cmd.ValidArgsFunction = arguments[cmd.Name()]
		for flag, values := range map[string]cobra.CompletionFunc{
			"scenario": files("bts"), "models": treeFiles, "xml": treeFiles, "while": nodeNames, "btcpp": words("3", "4"), "ros": words(dialect.ReleaseNames...),
			"theme": words("auto", "dark", "light"),
		} {
			_ = cmd.RegisterFlagCompletionFunc(flag, values) // not every command has every flag
		}
	}
}

func (f *treeFlags) nodeNames(args []string) (names []string) {
	config, _ := f.config(args) // a faulty flag is no reason to offer nothing
	if loaded := debug.Load(config, nil); loaded.Err == nil {
		for spec := range debug.NewSession(loaded).Tree().All() {
			names = append(names, source.Printable(spec.Label()))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
