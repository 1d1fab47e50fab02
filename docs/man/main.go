// Command man writes the manual pages and the shell completions that a release ships into a folder.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"bttui/cmd/bttui/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: man FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	root := cli.Command()
	root.DisableAutoGenTag = true
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "bttui", Manual: "bttui manual"}, folder),
		root.GenBashCompletionFileV2(filepath.Join(folder, "bttui.bash"), true),
		root.GenZshCompletionFile(filepath.Join(folder, "bttui.zsh")),
		root.GenFishCompletionFile(filepath.Join(folder, "bttui.fish"), true),
	)
}
