package views

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"bttui/engine/robot/robottest"
	"bttui/engine/treetest"
	"bttui/trees"
)

var update = flag.Bool("update", false, "record the golden screens again")

// A robot's log shows the time of day, so the tests fix the zone.
func TestMain(m *testing.M) {
	time.Local = time.UTC
	os.Exit(m.Run())
}

const unsetKeys = `<Sequence><ScriptCondition code="mode == DOCKED"/><Sleep msec="{wait}"/></Sequence>`

// goldenScreens lead to the screens that are recorded in testdata/golden.
var goldenScreens = map[string]func(t *testing.T, width, height int) *screen{
	"example": func(t *testing.T, width, height int) *screen {
		return example(t, width, height).keys(". . .")
	},
	"step": func(t *testing.T, width, height int) *screen {
		return example(t, width, height).keys("b b . . . s s s s s s")
	},
	"lesson": func(t *testing.T, width, height int) *screen {
		return lessonScreen(t, trees.Lessons()[2]).resized(width, height).keys("s")
	},
	"nav2": func(t *testing.T, width, height int) *screen {
		xml, err := os.ReadFile("testdata/navigate.xml")
		if err != nil {
			t.Fatal(err)
		}
		const setUp = "ros jazzy\nmock FollowPath failure after 1200ms with TF_ERROR"
		return newScreen(t, width, height, "navigate.xml", string(xml), "navigate.bts", setUp).prompt("play 2s")
	},
	"diagram": func(t *testing.T, width, height int) *screen {
		return graspDiagram(t, width, height).keys("t a s s s s s")
	},
	"pair": func(t *testing.T, width, height int) *screen {
		return pairScreen(t, width, height, "mock Grasp success after 1s").keys("y c D")
	},
	"timeline": func(t *testing.T, width, height int) *screen {
		return example(t, width, height).keys("c v H")
	},
	"why": func(t *testing.T, width, height int) *screen {
		return example(t, width, height).prompt("play 2.6s").keys("w j")
	},
	"form": func(t *testing.T, width, height int) *screen {
		return newScreen(t, width, height, "t.xml", treetest.Wrap(unsetKeys)).keys("i enter enter").typed("250")
	},
	"prompt": func(t *testing.T, width, height int) *screen {
		return example(t, width, height).keys(":").typed("mock ")
	},
	"log": func(t *testing.T, width, height int) *screen {
		return logScreen(t, width, height, robottest.Path(t, "delivery.btlog")).keys("/").typed("push").keys("enter b h C")
	},
}

// To record the screens again after a change that is meant, run: go test ./views -run Golden -update
func TestGoldenScreens(t *testing.T) {
	for name, open := range goldenScreens {
		for _, size := range []struct{ width, height int }{{80, 24}, {140, 40}} {
			file := fmt.Sprintf("%s-%dx%d.txt", name, size.width, size.height)
			t.Run(file, func(t *testing.T) {
				got := transcript(open(t, size.width, size.height))
				path := filepath.Join("testdata", "golden", file)
				if *update {
					if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
						t.Fatal(err)
					}
				}
				want, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				if got != string(want) {
					t.Errorf("the screen is:\n%s\nwant:\n%s", got, want)
				}
			})
		}
	}
}

// transcript gives a screen's text, then a letter for the style of each cell, and then what the letters stand for.
func transcript(s *screen) string {
	view := s.View()
	var letters strings.Builder
	styles := []string{""}
	current := ""
	for i, piece := range strings.Split(view.Content, "\x1b[") {
		text := piece
		if i > 0 {
			var parameters string
			parameters, text, _ = strings.Cut(piece, "m")
			current = strings.TrimSpace(current + " " + parameters)
			if parameters == "" {
				current = ""
			}
		}
		if text != "" && !slices.Contains(styles, current) {
			styles = append(styles, current)
		}
		for _, r := range text {
			if r == '\n' {
				letters.WriteRune(r)
			} else {
				letters.WriteByte(styleLetters[slices.Index(styles, current)])
			}
		}
	}
	out := ansi.Strip(view.Content) + "\n\n" + letters.String() + "\n\n"
	for i, style := range styles[1:] {
		out += fmt.Sprintf("%c: %s\n", styleLetters[i+1], style)
	}
	if view.Cursor != nil {
		out += fmt.Sprintf("cursor: %d, %d\n", view.Cursor.X, view.Cursor.Y)
	}
	return out
}

const styleLetters = ".abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
