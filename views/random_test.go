package views

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bttui/engine/debug"
	"bttui/engine/robot/link"
	"bttui/engine/robot/robottest"
	"bttui/engine/source"
	"bttui/engine/treetest"
	"bttui/keymap"
	"bttui/trees"
)

// modes open each sort of screen.
var modes = map[string]func(t *testing.T, random *rand.Rand) *screen{
	"odd names": func(t *testing.T, _ *rand.Rand) *screen { return newScreen(t, 80, 24, "t.xml", hostile) },
	"any tree": func(t *testing.T, random *rand.Rand) *screen {
		xml := treetest.Random(random)
		return newScreen(t, 80, 24, "t.xml", xml, "t.bts", strings.Join(treetest.RandomSetUp(random, xml), "\n"))
	},
	"long run": func(t *testing.T, _ *rand.Rand) *screen {
		return newScreen(t, 80, 24, "t.xml", treetest.Bench("scripts", 300)).prompt("tick 2000")
	},
	"lesson": func(t *testing.T, random *rand.Rand) *screen {
		return lessonScreen(t, trees.Lessons()[random.IntN(len(trees.Lessons()))])
	},
	"picker": func(t *testing.T, _ *rand.Rand) *screen { return newScreen(t, 80, 24, "", "", "t.xml", hostile) },
	"log": func(t *testing.T, random *rand.Rand) *screen {
		return logScreen(t, 80, 24, robottest.Path(t, []string{"patrol.btlog", "powerloss.btlog", "sessions.db3"}[random.IntN(3)]))
	},
	"link": func(t *testing.T, random *rand.Rand) *screen {
		where := link.Options{Host: "127.0.0.1", Port: robottest.New(t).Start().Port, Control: random.IntN(2) == 0, Every: time.Millisecond}
		s := &screen{t: t, model: linkModel(where, debug.Config{FS: source.Disk}, Options{})}
		t.Cleanup(s.close)
		return s
	},
}

// Whatever is pressed, at any size and also while work is under way, the frame fits the terminal and holds no
// sequence but styles. $BTTUI_SEEDS asks for more runs of each mode.
func TestRandomInputKeepsTheFrameSound(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	seeds, _ := strconv.ParseUint(cmp.Or(os.Getenv("BTTUI_SEEDS"), "2"), 10, 64)
	for name, open := range modes {
		for seed := range seeds {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, uint64(len(name))))
				s := open(t, random)
				s.options.ASCII = seed%2 == 1 && name != "odd names" && name != "picker" && name != "link"
				for step := range 600 {
					s.monkey(random)
					lines := strings.Split(s.View().Content, "\n")
					for _, line := range lines {
						plain := withoutStyles(line)
						if ansi.StringWidth(line) > s.width || len(lines) > s.height || strings.ContainsAny(plain, "\x1b\x07\u009b\u202e\t\r") ||
							s.options.ASCII && len(plain) != utf8.RuneCountInString(plain) {
							t.Fatalf("step %d, at %d×%d:\n%q", step, s.width, s.height, line)
						}
					}
				}
			})
		}
	}
}

var everyKey = func() (keys []string) {
	for binding := range keymap.Default().All() {
		keys = append(keys, binding.Keys...)
	}
	return keys
}()

// monkey sends one thing, and does not wait for the work that it starts.
func (s *screen) monkey(random *rand.Rand) {
	x, y := random.IntN(s.width+1), random.IntN(s.height+1)
	var msg tea.Msg = keyMsg(everyKey[random.IntN(len(everyKey))])
	switch choice := random.IntN(48); {
	case choice == 0:
		msg = tea.WindowSizeMsg{Width: []int{1, 24, 30, 71, 80, 110, 200}[random.IntN(7)], Height: []int{1, 7, 9, 17, 24, 40}[random.IntN(6)]}
	case choice <= 2:
		msg = tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft}
	case choice == 3:
		msg = tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelDown}
	case choice == 4:
		msg = tea.MouseMotionMsg{X: x, Y: y, Button: tea.MouseLeft}
	case choice == 5 && !s.options.ASCII:
		msg = tea.PasteMsg{Content: "넓은 \x1b[2J\ttext\n"}
	case choice == 6:
		msg = frameMsg{s.round, s.playedTo.Add(frameTime)}
	case choice > 16:
	case s.robot != nil && s.robot.link != nil:
		msg = s.robot.await()()
	case s.session == nil:
	case choice == 7:
		for _, key := range []tea.Msg{keyMsg("esc"), keyMsg("esc"), keyMsg(":"), tea.PasteMsg{Content: treetest.RandomCommand(random, 4)}} {
			s.Update(key)
		}
		msg = keyMsg("enter")
	case choice == 8 && s.files != nil && !s.options.ASCII:
		s.files["t.xml"] = &fstest.MapFile{Data: []byte([]string{hostile, treetest.Random(random), treetest.Wrap("<A/>"), hostile[:200]}[random.IntN(4)])}
		msg = s.load()()
	default:
		msg = pumpMsg{}
	}
	s.Update(msg)
}

// withoutStyles removes only the sequences that set colours and attributes, other than plain red.
func withoutStyles(line string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(line, "\x1b[")
		parameters, rest, _ := strings.Cut(after, "m")
		if !found || strings.Trim(parameters, "0123456789;") != "" || parameters == "31" {
			return out.String() + line
		}
		out.WriteString(before)
		line = rest
	}
}
