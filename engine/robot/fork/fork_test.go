package fork_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/robot"
	"bttui/engine/robot/fork"
	"bttui/engine/robot/logfile"
	"bttui/engine/robot/robottest"
	"bttui/engine/suite"
	"bttui/engine/treetest"
)

func forkOf(t *testing.T, name string, config project.Config) (*robot.Recording, *fork.Fork) {
	t.Helper()
	log, err := logfile.Open(robottest.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	made, err := fork.Make(log.Recording, 0, log.Recording.Len(), config, name, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return log.Recording, made
}

// play returns how each run of a leaf ended.
func play(t *testing.T, xml, scenario string) (endings []string) {
	t.Helper()
	loaded := project.Load(project.Config{FS: treetest.Files("t.xml", xml, "t.bts", scenario), Path: "t.xml", Scenario: "t.bts"})
	if loaded.Err != nil {
		t.Fatal(loaded.Err)
	}
	s := debug.NewSession(loaded, debug.Limits{})
	result := suite.Play(s, suite.Observer{Detail: engine.Everything, Entry: func(e *replay.LogEntry) {
		finished := e.Kind == engine.Returned && e.Status.Done()
		ended := e.Message == nil && (finished || e.Kind == engine.WasHalted)
		if ended && s.Built().Tree.Spec(e.Node).IsLeaf() {
			endings = append(endings, fmt.Sprint(e.Node, e.Status))
		}
	}})
	if result.Verdict != suite.Done {
		t.Fatal(result.Problems())
	}
	return endings
}

func TestAForkReproducesTheLeavesInOrder(t *testing.T) {
	for _, name := range []string{"delivery.btlog", "patrol.btlog"} {
		r, made := forkOf(t, name, project.Config{FS: treetest.Files()})
		var want []string
		for i := range r.Len() {
			if at := r.At(i); r.Tree.Spec(at.Node).IsLeaf() && (at.To.Done() || at.Outcome() == engine.Halted) {
				want = append(want, fmt.Sprint(at.Node, at.To))
			}
		}
		if got := play(t, made.XML, made.Scenario); !strings.Contains(made.Report[0], "follows the log") || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v\n%s", name, got, want, made.Scenario)
		}
	}
}

func TestTheUsersOwnTreeCanStandIn(t *testing.T) {
	_, logged := forkOf(t, "delivery.btlog", project.Config{FS: treetest.Files()})
	for want, edit := range map[string]*strings.Replacer{
		"follows the log": strings.NewReplacer(`<Locate `, `<AlwaysSuccess/><Locate `, ` pattern="S"`, ``),
		"departs from the log after 7 of 14 outcomes: in the log, grasp succeeds at 0.081 s, but the simulation has it that mission fails": strings.NewReplacer(`num_attempts="3"`, `num_attempts="2"`),
	} {
		_, made := forkOf(t, "delivery.btlog", project.Config{FS: treetest.Files("mine.xml", edit.Replace(logged.XML)), Path: "mine.xml"})
		if !strings.Contains(made.Report[0], want) || made.XML != "" || !strings.Contains(made.Scenario, "had to guess battery") {
			t.Errorf("got %q, want %q", made.Report, want)
		}
	}
}

func TestWritingKeepsAnEditedFork(t *testing.T) {
	_, made := forkOf(t, "powerloss.btlog", project.Config{FS: treetest.Files()})
	folder := t.TempDir()
	var names []string
	for range 3 {
		stem, err := made.Write(folder, "a")
		names = append(names, filepath.Base(stem))
		if err == nil && len(names) == 2 {
			err = os.WriteFile(stem+".xml", []byte("edited"), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if fmt.Sprint(names) != "[a a a-2]" {
		t.Error(names)
	}
}

// This robot calls tickExactlyOnce, so its retries are a period apart.
func TestAForkKeepsTheLogsTimes(t *testing.T) {
	_, made := forkOf(t, "delivery.btlog", project.Config{FS: treetest.Files()})
	if !strings.Contains(made.Scenario, "period 20ms exactly-once") || strings.Contains(made.Scenario, "times differ") {
		t.Error(made.Scenario)
	}
	if _, cut := forkOf(t, "powerloss.btlog", project.Config{FS: treetest.Files()}); !strings.Contains(cut.Scenario, "The log ends at 0.081 s with the tree still running") {
		t.Error(cut.Scenario)
	}
}

func TestSpanIsARunOfTheRootWithinTheLimit(t *testing.T) {
	r := robottest.Recording(t, robottest.Long(t, fork.MaxTransitions+1000))
	isStart := func(index int) bool { return r.At(index).Node == engine.Root && r.At(index).To == engine.Running }
	if from, to := fork.Span(r, 500, false); from > 500 || to <= 500 || to-from > 86 || !isStart(from) || !isStart(to) {
		t.Errorf("the run around transition 500 is %d to %d", from, to)
	}
	if from, to := fork.Span(r, 0, true); to != r.Len() || to-from > fork.MaxTransitions || !isStart(from) {
		t.Errorf("all of it is cut down to %d to %d", from, to)
	}
}
