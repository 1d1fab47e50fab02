package views

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bttui/engine/project"
	"bttui/engine/robot/link"
	"bttui/engine/robot/robottest"
	"bttui/engine/source"
	"bttui/engine/treetest"
	"bttui/keymap"
	"bttui/trees"
	"bttui/views/ui"
)

// hostile has wide names, and control sequences wherever a file can put text.
const hostile = `<root BTCPP_format="4" main_tree_to_execute="M&#27;]0;x&#7;"><BehaviorTree ID="M&#27;]0;x&#7;"><Sequence name="집어서 옮기기&#x9b;2J">
	<Script code="a := '&#27;[2J&#10;二'"/><Timeout msec="300"><잡기 name="&#27;[31m물체&#x202e;" p="{a}&#27;"/></Timeout>
	<SubTree ID="S" k="{a}"/><Odd><Inverter/></Odd></Sequence></BehaviorTree><BehaviorTree ID="S"><Sleep msec="{t}"/></BehaviorTree></root>`

// modes open each sort of screen.
var modes = map[string]func(t *testing.T, random *rand.Rand) *screen{
	"odd names": func(t *testing.T, _ *rand.Rand) *screen { return newScreen(t, 80, 24, "t.xml", hostile) },
	"any tree": func(t *testing.T, random *rand.Rand) *screen {
		xml := treetest.Random(random)
		return newScreen(t, 80, 24, "t.xml", xml, "t.bts", strings.Join(treetest.RandomSetUp(random, xml), "\n"))
	},
	"diagram": func(t *testing.T, _ *rand.Rand) *screen { return newScreen(t, 80, 24, "t.xml", hostile).keys("y") },
	"two trees": func(t *testing.T, random *rand.Rand) *screen {
		xml := treetest.Random(random)
		return sideBySide(t, 80, 24, xml, treetest.Random(random), strings.Join(treetest.RandomSetUp(random, xml), "\n"))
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
		return show(t, linkModel(where, project.Config{FS: source.Disk}, Options{}), 80, 24)
	},
}

// Whatever is pressed, at any size and also while work is under way, the frame fits the terminal and holds no
// sequence but styles. It is never blank, and at the end it still answers a key. $BTTUI_SEEDS asks for more runs of each mode.
func TestRandomInputKeepsTheFrameSound(t *testing.T) {
	t.Chdir(t.TempDir())
	seeds, _ := strconv.ParseUint(cmp.Or(os.Getenv("BTTUI_SEEDS"), "2"), 10, 64)
	for name, open := range modes {
		for seed := range seeds {
			check := func(t *testing.T, timers clock) {
				random := rand.New(rand.NewPCG(seed, uint64(len(name))))
				s := open(t, random)
				s.options.ASCII = seed%2 == 1 && name != "odd names" && name != "diagram" && name != "picker" && name != "link"
				for step := range 600 {
					s.monkey(random, timers)
					if s.hasEnded() {
						s = open(t, random)
					}
					if line, sound := s.isSound(); !sound {
						t.Fatalf("step %d, at %d×%d:\n%q", step, s.ctx.Width, s.ctx.Height, line)
					}
					if s.isBlank() {
						t.Fatalf("step %d, at %d×%d: the screen is blank", step, s.ctx.Width, s.ctx.Height)
					}
				}
				s.stillAnswers()
			}
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				// synctest's clock stands still while a socket or a file on disk is being watched. A fork and the picker
				// can open such files.
				switch name {
				case "link":
					check(t, timersRun)
				case "log", "picker":
					check(t, timersHeld)
				default:
					check(t, timersHeld)
					synctest.Test(t, func(t *testing.T) { check(t, timersRun) })
				}
			})
		}
	}
}

// clock says whether timers run out. They cost no time under synctest, but there no slice of work ever ends either.
type clock bool

const (
	timersHeld clock = false
	timersRun  clock = true
)

// isSound returns the first line of the frame that is not, if there is one.
func (s *screen) isSound() (string, bool) {
	lines := strings.Split(s.View().Content, "\n")
	for _, line := range lines {
		plain := withoutStyles(line)
		overflows := ansi.StringWidth(line) > s.ctx.Width || len(lines) > s.ctx.Height
		hasControls := strings.ContainsAny(plain, "\x1b\x07\u009b\u202e\t\r")
		breaksASCII := s.options.ASCII && len(plain) != utf8.RuneCountInString(plain)
		if overflows || hasControls || breaksASCII {
			return line, false
		}
	}
	return "", true
}

func (s *screen) isBlank() bool { return strings.TrimSpace(s.text()) == "" }

// stillAnswers leaves whatever is open or under way, as a user would, and then asks for the help.
func (s *screen) stillAnswers() {
	const mostEscapes = 6
	s.Update(tea.WindowSizeMsg{Width: 100, Height: 30})
	for range mostEscapes {
		if s.isAtOpening() {
			// Here the key would end the program.
			break
		}
		s.Update(keyMsg("esc"))
		s.settle()
	}
	before := s.text()
	if s.keys("?").text() == before {
		s.t.Fatalf("the screen does not answer:\n%s", before)
	}
}

var everyKey = func() (keys []string) {
	for binding := range keymap.Default().All() {
		keys = append(keys, binding.Keys...)
	}
	return keys
}()

// monkey sends one thing, and does not wait for the work that it starts.
func (s *screen) monkey(random *rand.Rand, timers clock) {
	x, y := random.IntN(s.ctx.Width+1), random.IntN(s.ctx.Height+1)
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
	case choice > 16:
	case timers == timersRun && (choice == 6 || choice == 16):
		s.do(ui.Timer)
		return
	case s.subject == nil || s.subject.Nature() != ui.Simulated:
		s.doWork()
		return
	case choice == 7:
		for _, key := range []tea.Msg{keyMsg("esc"), keyMsg("esc"), keyMsg(":"), tea.PasteMsg{Content: treetest.RandomCommand(random, 4)}} {
			s.Update(key)
		}
		msg = keyMsg("enter")
	case choice == 8 && s.files != nil && !s.options.ASCII:
		s.files.write("t.xml", []string{hostile, treetest.Random(random), treetest.Wrap("<A/>"), hostile[:200]}[random.IntN(4)])
		msg = s.reload()
	default:
		s.doWork()
		return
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
