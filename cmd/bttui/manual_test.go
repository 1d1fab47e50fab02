//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"bttui/engine/robot/robottest"
	"bttui/trees"
)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

// shownCommands returns the arguments of each bttui command in a page's shell blocks.
func shownCommands(page string) (commands [][]string) {
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(page, -1) {
		for _, line := range regexp.MustCompile(`(?m)^(?:go run \./cmd/)?bttui\b([^#\n]*)`).FindAllStringSubmatch(block[1], -1) {
			commands = append(commands, strings.Fields(line[1]))
		}
	}
	return commands
}

// Each command either ends well, or opens a screen that q leaves. A stand-in is the manual's robot.
func TestTheManualsCommandsRun(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("../../docs/*.md")
	found := 0
	for _, page := range append(pages, "../../README.md") {
		if filepath.Base(page) == "walkthrough.md" { // Its commands depend on each other.
			continue
		}
		for _, args := range shownCommands(read(t, page)) {
			found++
			t.Run(strings.Join(args, " "), func(t *testing.T) {
				folder := t.TempDir()
				must(t, os.CopyFS(filepath.Join(folder, "trees"), trees.FS))
				must(t, os.WriteFile(filepath.Join(folder, "run.btlog"), robottest.Read(t, "patrol.btlog"), 0o644))
				if len(args) > 1 && args[0] == "attach" {
					args[1] = fmt.Sprint("127.0.0.1:", robottest.New(t).Start().Port)
				}
				term := launch(t, folder, args...)
				term.until("an end or a screen", func() bool {
					select {
					case <-term.ended:
						return true
					default:
					}
					isDrawn := term.screen.IsAltScreen() && strings.Contains(ansi.Strip(term.screen.Render()), "╰──")
					if isDrawn {
						term.send("q")
					}
					return isDrawn
				}).leavesCleanly()
			})
		}
	}
	if found == 0 {
		t.Error("no commands found")
	}
}

// Each row of the walkthrough's tables is pressed, and what it promises is waited for.
func TestTheWalkthrough(t *testing.T) {
	t.Parallel()
	page := read(t, "../../docs/walkthrough.md")
	folder := workspace(t)
	commands := shownCommands(page)
	tree := filepath.Join(folder, "pick.xml")
	original := []byte(read(t, tree))
	term := launch(t, folder, commands[0]...).sees("Press space")
	for _, row := range regexp.MustCompile("(?m)^\\|([^|]*)\\| `([^`]+)` \\|").FindAllStringSubmatch(page, -1) {
		keys := regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(row[1], -1)
		if keys == nil {
			must(t, os.WriteFile(tree, bytes.Replace(original, []byte(`msec="1500"`), []byte(`msec="2500"`), 1), 0o644))
		}
		for _, key := range keys {
			switch key[1] {
			case "enter":
				term.send("\r")
			case "esc":
				term.send("\x1b[27u") // A bare escape would join the next key.
			default:
				term.send(key[1])
			}
		}
		term.sees(regexp.QuoteMeta(row[2]))
	}
	term.send("q").leavesCleanly()

	launch(t, folder, commands[1]...).leavesCleanly()
	must(t, os.WriteFile(tree, original, 0o644))
	again := exec.Command("bttui", commands[1]...)
	again.Dir = folder
	if out, _ := again.CombinedOutput(); !bytes.Contains(out, []byte("--- FAIL")) {
		t.Errorf("the saved test does not catch the old timeout:\n%s", out)
	}
}
