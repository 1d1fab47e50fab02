//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"bttui/engine/robot/robottest"
	"bttui/engine/treetest"
	"bttui/trees"
)

// terminal is the real program in a pseudo-terminal, seen through an emulator.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	pty    *os.File
	screen *vt.SafeEmulator
	ended  chan struct{} // This is closed when all its output has been read.
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workspace returns a folder with a copy of the example.
func workspace(t *testing.T) string {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, trees.FS))
	return folder
}

func launch(t *testing.T, folder string, args ...string) *terminal {
	cmd := exec.Command("bttui", args...)
	cmd.Dir = folder
	cmd.Env = append(os.Environ(),
		"TERM=xterm-256color",
		"ROS_DISTRO=",
		"XDG_STATE_HOME="+filepath.Join(folder, "state"),
		"XDG_CONFIG_HOME="+filepath.Join(folder, "config"),
		"VISUAL=sh edit.sh",
	)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 120, Rows: 36})
	must(t, err)
	term := &terminal{t: t, cmd: cmd, pty: file, screen: vt.NewSafeEmulator(120, 36), ended: make(chan struct{})}
	go func() {
		_, _ = io.Copy(term.screen, file) // It ends with an error when the program ends.
		close(term.ended)
	}()
	go func() { _, _ = io.Copy(file, term.screen) }() // These are the emulator's replies to queries.
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = file.Close()
	})
	return term
}

func (term *terminal) send(keys string) *terminal {
	_, err := term.pty.WriteString(keys)
	must(term.t, err)
	return term
}

func (term *terminal) until(what string, done func() bool) *terminal {
	term.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			term.t.Fatalf("waited in vain for %s:\n%s", what, ansi.Strip(term.screen.Render()))
		}
	}
	return term
}

// sees waits for a line that matches a pattern.
func (term *terminal) sees(pattern string) *terminal {
	term.t.Helper()
	re := regexp.MustCompile(pattern)
	return term.until(pattern, func() bool { return re.MatchString(ansi.Strip(term.screen.Render())) })
}

// leavesCleanly waits for the end, and checks the exit status and the state of the terminal.
func (term *terminal) leavesCleanly() {
	term.t.Helper()
	must(term.t, term.cmd.Wait())
	<-term.ended
	if term.screen.IsAltScreen() || term.screen.CursorHidden() {
		term.t.Error("the terminal was not put back")
	}
}

func TestTickStepClockHaltAndEdit(t *testing.T) {
	t.Parallel()
	term := launch(t, workspace(t), "pick.xml").sees("Press space")
	term.send("t").sees(`tick 1 +0.000 s +● RUNNING`).sees(`LocatePart.*running`)
	term.send("a").sees(`0.100 s`).send("A0.2s\r").sees(`tick 1 +0.300 s`).send("]").sees(`tick 1 +0.600 s`)
	term.send("sss").sees(`▶.*BatteryOk.*in tick`)
	term.send("=battery\r0.1\r").sees(`battery +0.1 +double +you`).send("n").sees(`BatteryOk failed`)
	term.send("s").sees(`ReactiveSequence halted Work`).send("t").sees(`FAILURE`)
	term.send("r").sees(`tick 0`).send(":play 2.3s\r]").sees(`Grasp.*halted`).sees(`Timeout.*expired.*running`)
	term.send("t").sees(`Timeout failed`).send("x").sees(`You halted Sequence. The halt went on to`).sees(`Retry.*halted`)
	term.send("q").leavesCleanly()
}

func TestPlayTellsTheStory(t *testing.T) {
	t.Parallel()
	launch(t, workspace(t), "pick.xml").sees("Press space").send("++++ ").sees(`5.400 s +✓ SUCCESS`).sees(`Grasp.*✓ earlier`)
}

func TestEachKindOfSave(t *testing.T) {
	t.Parallel()
	original, _ := trees.FS.ReadFile("pick.xml")
	withLimit := func(msec string) []byte { return []byte(strings.Replace(string(original), "1500", msec, 1)) }
	inPlace := func(t *testing.T, path string, text []byte) { must(t, os.WriteFile(path, text, 0o644)) }
	renameOver := func(t *testing.T, path string, text []byte) { // sed -i
		inPlace(t, path+".tmp", text)
		must(t, os.Rename(path+".tmp", path))
	}
	for name, c := range map[string]struct {
		open string
		save func(t *testing.T, path string, text []byte)
	}{
		"in place":    {open: "pick.xml", save: inPlace},
		"rename over": {open: "pick.xml", save: renameOver},
		"rename away": {open: "pick.xml", save: func(t *testing.T, path string, text []byte) { // vim
			must(t, os.Rename(path, path+"~"))
			inPlace(t, path, text)
		}},
		"remove and create": {open: "pick.xml", save: func(t *testing.T, path string, text []byte) { // git checkout
			must(t, os.Remove(path))
			inPlace(t, path, text)
		}},
		"through a link": {open: "install/pick.xml", save: renameOver},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := workspace(t)
			path := filepath.Join(folder, "pick.xml")
			must(t, os.Mkdir(filepath.Join(folder, "install"), 0o755))
			must(t, os.Symlink(path, filepath.Join(folder, "install", "pick.xml")))
			term := launch(t, folder, c.open, "--scenario", "pick.bts").sees("Press space").send("c").sees(`5.400 s +✓ SUCCESS`)
			c.save(t, path, withLimit("2500"))
			term.sees(`5.200 s +✓ SUCCESS`).sees(`tick 25: Grasp now runs; before, it was halted`)
			c.save(t, path, withLimit("2500")[:900])
			term.sees(`Not reloaded: pick.xml:\d+:\d+`).sees(`5.200 s +✓ SUCCESS`)
			c.save(t, path, withLimit("100"))
			term.sees(`✗ FAILURE`).sees(`Reloaded`)
		})
	}
}

func TestEditorAndScenarioReload(t *testing.T) {
	t.Parallel()
	folder := workspace(t)
	must(t, os.WriteFile(filepath.Join(folder, "edit.sh"), []byte(`echo "say opened at $1 $(basename "$2")" > pick.bts`), 0o644))
	launch(t, folder, "pick.xml").sees("Press space").send("/1500\re").sees(`opened at \+23 pick.xml`).sees(`Grasp.*stand-in`)
}

func TestAnErrorPausesAndTheProgramGoesOn(t *testing.T) {
	t.Parallel()
	folder := workspace(t)
	must(t, os.WriteFile(filepath.Join(folder, "bad.xml"), []byte(`<BehaviorTree><Sequence><A/><Inverter/></Sequence></BehaviorTree>`), 0o644))
	launch(t, folder, "bad.xml").sees(`Inverter.*broken`).send(" ").sees(`▶.*Inverter.*error`).sees(`bad.xml:1:29`).send("\x03").leavesCleanly()
}

func TestWorkOutlivesEveryWayOut(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"hang-up": syscall.SIGHUP, "terminate": syscall.SIGTERM, "kill": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := workspace(t)
			term := launch(t, folder, "pick.xml").sees("Press space").send(":play 1.2s\r").sees(`tick 13`)
			if signal == syscall.SIGKILL {
				term.until("a bookmark", func() bool {
					kept, _ := filepath.Glob(filepath.Join(folder, "state", "bttui", "*", "*.json"))
					return len(kept) > 0
				})
			}
			must(t, term.cmd.Process.Signal(signal))
			if signal != syscall.SIGKILL {
				term.leavesCleanly()
			}
			launch(t, folder, "pick.xml").sees("R resumes").send("R").sees(`tick 13 +1.200 s`)
		})
	}
}

func TestSaveAsksBeforeReplacingAndCanBeRun(t *testing.T) {
	t.Parallel()
	folder := workspace(t)
	term := launch(t, folder, "pick.xml").sees("Press space").send("tsss=battery\r0.1\rt").sees("FAILURE")
	term.send(":save pick with expect\r").sees("pick.bts exists").send("n").sees("Nothing was written")
	term.send(":save low with expect\r").sees("Saved low.bts")
	out, err := exec.Command("bttui", "run", filepath.Join(folder, "pick.xml"), "-s", filepath.Join(folder, "low.bts")).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "✓ expect order LocatePart started at 0s, LocatePart halted at 0s") {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestPickerOpensAnExampleAnywhere(t *testing.T) {
	t.Parallel()
	launch(t, t.TempDir()).sees("Examples").send("\r").sees(`\.xml · BT.CPP`)
}

func TestEachSideRunsInItsOwnVersion(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	// The Delay of 4.8.3 does not wait.
	tree := []byte(treetest.Wrap(`<Delay delay_msec="800"><Beep/></Delay>`))
	must(t, os.WriteFile(filepath.Join(folder, "a.xml"), tree, 0o644))
	must(t, os.WriteFile(filepath.Join(folder, "b.xml"), tree, 0o644))
	term := launch(t, folder, "a.xml", "b.xml", "--btcpp", "4.8.3", "--new-btcpp", "4.9.0").sees(`a.xml · BT.CPP 4.8.3.*b.xml · BT.CPP 4.9.0`)
	term.send("t").sees(`first differ at 0.000 s: a.xml starts Beep`).send("q").leavesCleanly()
	term = launch(t, folder, "a.xml", "--btcpp", "4.9.0", "--new-btcpp", "4.8.3").sees(`BT.CPP 4.9.0.*BT.CPP 4.8.3`)
	term.send("E").sees(`They differ at 0.000 s: BT.CPP 4.8.3 starts Beep`)
}

func TestALessonFromAnywhere(t *testing.T) {
	t.Parallel()
	term := launch(t, t.TempDir(), "learn").sees("Lessons").send("jjj\r").sees(`Timeout against Delay.*1 of 6`)
	term.send("r").sees("Right. Search returns RUNNING").send("\r").sees("3 of 6")
	term.send("r").sees("Not quite. Timeout halted Search: its 1 s ran out")
	term.send("\x1b").sees("Experiment as you like").send("x").sees("You are experimenting").send("\r").sees(`Predict: what will Timeout do`)
	term.send("f").sees("Right. Timeout fails").send("h").sees("The end")
	term.send("\r").sees(`▌.*05 +Retry and Repeat`).send("\x03").leavesCleanly()
}

func TestOpeningAtAFailure(t *testing.T) {
	t.Parallel()
	folder := workspace(t)
	must(t, os.WriteFile(filepath.Join(folder, "t.bts"), []byte("mock Grasp running\nnever Grasp halted\nplay\n"), 0o644))
	launch(t, folder, "pick.xml", "--scenario", "t.bts", "--failure", "1").sees(`tick 15/\d+ +1.500 s`).sees(`▌.*Grasp.*halted`).sees("wanted never halted")
}

func TestEveryWayOutTakesItsHooksOffTheRobot(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"q": 0, "hang-up": syscall.SIGHUP, "interrupt": syscall.SIGINT, "quit": syscall.SIGQUIT, "terminate": syscall.SIGTERM} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			robot := robottest.New(t).Start()
			hooks := func() (count int) {
				robot.With(func(s *robottest.State) { count = len(s.Hooks) })
				return count
			}
			term := launch(t, t.TempDir(), "attach", "--control", fmt.Sprint("127.0.0.1:", robot.Port)).sees(`CONTROL.*live, \d`).sees("battery +87.5")
			term.send("gjP").sees("will pause")
			robot.Announce(2)
			term.sees("THE ROBOT IS PAUSED").send("\x1a").sees("remove your hooks first")
			if hooks() != 1 {
				t.Fatal("there is no hook")
			}
			if signal == 0 {
				term.send("q")
			} else {
				must(t, term.cmd.Process.Signal(signal))
			}
			term.leavesCleanly()
			if hooks() != 0 {
				t.Error("the hook is still there")
			}
		})
	}
}

func TestReboundKeysAndASCII(t *testing.T) {
	t.Parallel()
	folder := workspace(t)
	must(t, os.MkdirAll(filepath.Join(folder, "config", "bttui"), 0o755))
	must(t, os.WriteFile(filepath.Join(folder, "config", "bttui", "keys"), []byte("debugger.forward = y\n"), 0o644))
	launch(t, folder, "pick.xml", "--ascii").sees("y tick").send("ty").sees(`tick 1 +0.000 s +\* RUNNING`).sees(`\+- 1 PickAndPlace -`)
}

func TestSwappingAndDeletingTheFolderDuringPlay(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	folder := filepath.Join(home, "trees")
	original := []byte(`<BehaviorTree><Sleep name="first" msec="9999999"/></BehaviorTree>`)
	put := func(at string, text []byte) {
		must(t, os.Mkdir(at, 0o755))
		must(t, os.WriteFile(filepath.Join(at, "t.xml"), text, 0o644))
	}
	put(folder, original)
	term := launch(t, home, "trees/t.xml").sees("first").send(" ").sees(`first.*running`)
	put(folder+".new", bytes.ReplaceAll(original, []byte("first"), []byte("second")))
	must(t, errors.Join(os.Rename(folder, folder+".old"), os.Rename(folder+".new", folder)))
	term.sees(`second.*running`).send("s").sees("in tick")
	must(t, os.RemoveAll(folder))
	term.sees("Not reloaded: t.xml: no such file")
	put(folder, original)
	term.sees(`first.*in tick`).sees("Reloaded").send("q").leavesCleanly()
}

func TestAStateFolderThatCannotBeWrittenIsReported(t *testing.T) {
	t.Parallel()
	folder := workspace(t)
	must(t, os.WriteFile(filepath.Join(folder, "state"), nil, 0o644))
	launch(t, folder, "pick.xml").sees("Press space").send("t").sees("cannot be kept for resuming").send("t").sees("tick 2").send("q").leavesCleanly()
}

func TestTwoInstancesKeepASessionEach(t *testing.T) {
	t.Parallel()
	folder := workspace(t)
	one := launch(t, folder, "pick.xml").sees("Press space")
	two := launch(t, folder, "pick.xml").sees("Press space")
	one.send("t").sees("tick 1 ").send("q").leavesCleanly()
	two.send("ttt").sees("tick 3 ").send("q").leavesCleanly()
	launch(t, folder, "pick.xml").sees("R resumes").send("R").sees("tick 3 ").send(":resume 2\r").sees("tick 1 ")
}
