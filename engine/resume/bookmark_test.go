package resume_test

import (
	"fmt"
	"os"
	"testing"

	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/resume"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/treetest"
)

func resumeIn(r *debugtest.Rig, mark *resume.Bookmark) (debug.Result, error) {
	branch, err := mark.Branch(btxml.Options{})
	if err != nil {
		return debug.Result{}, err
	}
	return r.Session.Resume(task.Unlimited(), branch)
}

func TestResumeAfterTheFileHasChanged(t *testing.T) {
	earlier := debugtest.Open(t, `<Sequence><A/><A/></Sequence>`).Do("mock 3 running; break 3 on halt; tick 2")
	r := debugtest.Open(t, `<Sequence><New/><A/><A/></Sequence>`)
	r.Must(resumeIn(r, resume.Capture(earlier.Session)))
	r.At(2, "0.000 s").Do("expect 4 running")
	if r.Session.Breakpoints().At(4) == nil {
		t.Error("the breakpoint was lost")
	}
}

// The file is what users have on disk. A new format gets a file of its own, and this one stays as it is.
func TestAStoredBookmarkOpensWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/bookmark-1.json")
	if err != nil {
		t.Fatal(err)
	}
	mark, err := resume.Decode(stored)
	if err != nil {
		t.Fatal(err)
	}
	r := debugtest.Open(t, `<Sequence><Script code="x := 1"/><Timeout msec="500"><A/></Timeout><B/></Sequence>`)
	r.Must(resumeIn(r, mark))
	r.At(12, "1.000 s").Do("expect B running; expect that x == 5 && y == 7")
	if r.Session.Breakpoints().At(5) == nil || !r.Run().InPast() {
		t.Error("the breakpoint or the future was lost")
	}
}

func TestABookmarkResumesTheSameRun(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		r.Tell("tick")
		r.Tell("expect root started at least 1 time")
		r.Wander(12)
		end := r.Picture()
		r.Tell("back 2")
		other := r.Twin()
		other.Must(resumeIn(other, resume.Capture(r.Session)))
		r.Same("resumed", other.Picture(), r.Picture())
		r.Same("its future", other.Do("goto end").Picture(), end)
	})
}

func TestOnlyALaterFormatIsBlamedOnANewerBttui(t *testing.T) {
	for stored, want := range map[string]string{
		`{"version": 2, "past": "in another shape"}`: "that session was saved by a newer bttui (format 2)",
		`{"version": 0}`: "that session cannot be read: its format is 0, and the oldest that bttui knows is 1",
		`{}`:             "that session cannot be read: its format is 0, and the oldest that bttui knows is 1",
		`{"vers`:         "that session cannot be read: unexpected end of JSON input",
	} {
		if _, err := resume.Decode([]byte(stored)); fmt.Sprint(err) != want {
			t.Errorf("%s: got %v, want %s", stored, err, want)
		}
	}
}

func TestASessionKeepsWhatItsFlagsChose(t *testing.T) {
	const xml = `<Sequence><ScriptCondition code="10-3-2 == 9"/><RoundRobin><A/></RoundRobin></Sequence>`
	library, _ := dialect.ParseLibrary("4.7.0")
	config := project.Config{FS: treetest.Files("t.xml", treetest.Wrap(xml)), Path: "t.xml", PinRelease: true}
	config.Choice = dialect.Choice{Library: library, Release: dialect.Jazzy}
	earlier := debug.NewSession(project.Load(config), debug.Limits{})
	if _, err := earlier.Do(task.Unlimited(), scenario.Line{Command: scenario.Tick{Count: 1}}); err != nil {
		t.Fatal(err)
	}
	r := debugtest.Open(t, xml)
	r.Must(resumeIn(r, resume.Capture(earlier))).At(1, "0.000 s").Do("expect root success")
}
