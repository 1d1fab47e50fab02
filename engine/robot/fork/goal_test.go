package fork_test

import (
	"bytes"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/robot"
	"bttui/engine/robot/bagtest"
	"bttui/engine/robot/fork"
	"bttui/engine/robot/logfile"
	"bttui/engine/robot/robottest"
	"bttui/engine/source"
	"bttui/engine/suite"
)

var onDisk = project.Config{FS: source.Disk}

// everyFork yields each goal of a log with its fork.
func everyFork(t *testing.T, path string) iter.Seq2[robot.RunSummary, *fork.Fork] {
	return func(yield func(robot.RunSummary, *fork.Fork) bool) {
		log, err := logfile.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, run := range log.Runs {
			if _, err := log.Apply(log.ReadRun(run.Number)); err != nil {
				t.Fatal(err)
			}
			made, err := fork.Make(log.Recording, 0, log.Recording.Len(), onDisk, "bag", t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			if !yield(run, made) {
				return
			}
		}
	}
}

// forksOf forks each goal of a log, and checks that it follows the log and keeps its time.
func forksOf(t *testing.T, path string) (forks []*fork.Fork) {
	t.Helper()
	for run, made := range everyFork(t, path) {
		if !strings.Contains(made.Report[0], "follows the log") {
			t.Errorf("goal %d:\n%s", run.Number, made.Scenario)
			continue
		}
		checkEnd(t, made, run)
		forks = append(forks, made)
	}
	return forks
}

// checkEnd plays a fork as a user would, and compares the root's result and its time with the goal's.
func checkEnd(t *testing.T, made *fork.Fork, run robot.RunSummary) {
	t.Helper()
	config := onDisk
	config.Path = made.Config.Path
	config.Scenario = robottest.File(t, "fork.bts", []byte(made.Scenario))
	loaded := project.Load(config)
	if loaded.Err != nil {
		t.Fatal(loaded.Err)
	}
	session := debug.NewSession(loaded, debug.Limits{})
	var outcome engine.Outcome
	suite.Play(session, suite.Observer{Detail: engine.Everything, Entry: func(e *replay.LogEntry) {
		switch {
		case e.Node != engine.Root:
		case e.IsEvent(engine.Returned):
			outcome = engine.Did(e.Status)
		case e.IsEvent(engine.WasHalted):
			outcome = engine.Halted
		}
	}})
	took := time.Duration(session.Run().Machine().Now())
	if outcome != run.Goal.Result && run.Goal.Result != engine.Did(engine.Running) || (took-run.Duration).Abs() > max(run.Duration/50, bagtest.Period) {
		t.Errorf("goal %d was %s after %s, and its fork %s after %s:\n%s", run.Number, run.Goal.Result, run.Duration, outcome, took, made.Scenario)
	}
}

func TestEachRecordedGoalIsFollowedToItsEnd(t *testing.T) {
	folder := robottest.Nav2Folder(t)
	for log, release := range map[string]string{"humble": "humble", "humble-zstd": "humble", "jazzy": "jazzy", "jazzy-zstd": "jazzy", "jazzy-echo.yaml": "jazzy"} {
		forks := forksOf(t, filepath.Join(folder, log))
		if len(forks) != 3 || !strings.Contains(forks[1].Scenario, "\nros "+release+"\n") {
			t.Errorf("%s has %d good forks, or they are not for %s", log, len(forks), release)
		}
	}
}

// nightOf returns the path of a bag of some goals on a tree. Every fifth is cancelled.
func nightOf(t *testing.T, xml string, release dialect.Release, goals int, adjust func(*bagtest.Navigator)) string {
	navigator := bagtest.NewNavigator(t, xml, release, 1)
	navigator.Failures = 0.6
	navigator.Surprises = 0.005
	adjust(navigator)
	for goal := 1; goal <= goals; goal++ {
		if goal%5 == 0 {
			navigator.Drive(1500 * time.Millisecond)
		} else {
			navigator.Drive(time.Minute)
		}
	}
	folder := t.TempDir()
	bagtest.Write(t, filepath.Join(folder, "tree.xml"), []byte(xml))
	file := bagtest.MCAP{ChunkSize: 1 << 16, Release: release.String()}.Bytes(t, bagtest.Records(navigator.Messages, "", navigator.HasUIDs()))
	return bagtest.Write(t, filepath.Join(folder, "night.mcap"), file)
}

func TestErrorCodesAreInferred(t *testing.T) {
	for _, release := range []dialect.Release{dialect.Iron, dialect.Jazzy, dialect.Rolling} {
		var all string
		for _, made := range forksOf(t, nightOf(t, bagtest.ErrandFor(release), release, 16, func(*bagtest.Navigator) {})) {
			all += made.Scenario
		}
		if strings.Contains(all, "Help ") || strings.Contains(all, "mock GoalUpdated") || !strings.Contains(all, " with INVALID_") {
			t.Errorf("on %s, a condition is mocked or no code is inferred:\n%s", release, all)
		}
		// From Jazzy on, no RoundRobin keeps its place between goals.
		if strings.Contains(all, "An earlier run left") != (release == dialect.Iron) {
			t.Errorf("on %s:\n%s", release, all)
		}
	}
}

func TestNewGoalsAndDistancesAreInferred(t *testing.T) {
	const xml = `<root BTCPP_format="4"><BehaviorTree ID="M"><PipelineSequence>
		<RateController hz="4"><Fallback><Inverter><GlobalUpdatedGoal/></Inverter><ComputePathToPose goal="{goal}" path="{path}"/></Fallback></RateController>
		<DistanceController distance="0.5"><SmoothPath unsmoothed_path="{path}" smoothed_path="{smooth}"/></DistanceController>
		<FollowPath path="{smooth}"/></PipelineSequence></BehaviorTree></root>`
	var all string
	for _, made := range forksOf(t, nightOf(t, xml, dialect.Jazzy, 8, func(n *bagtest.Navigator) { n.Surprises = 0.03 })) {
		all += made.Scenario
	}
	if !strings.Contains(all, "s set goal 'new goal") || !strings.Contains(all, "s set robot_distance 0.5\n") || strings.Contains(all, "mock GlobalUpdatedGoal") {
		t.Error(all)
	}
}

// In this tree, Nav2's own GoalUpdated is reset on every tick, and so could never succeed.
func TestAConditionThatNoValueExplainsIsMocked(t *testing.T) {
	xml := strings.Replace(bagtest.Errand, "<GoalUpdated/>", `<IsStuck name="GoalUpdated"/>`, 1)
	path := nightOf(t, xml, dialect.Jazzy, 8, func(*bagtest.Navigator) {})
	bagtest.Write(t, filepath.Join(filepath.Dir(path), "tree.xml"), []byte(bagtest.Errand))
	var all string
	for _, made := range forksOf(t, path) {
		all += made.Scenario
	}
	if !strings.Contains(all, "mock GoalUpdated success") || strings.Contains(all, "Help ") {
		t.Error(all)
	}
}

// A simulated timer gains up to a tick on a real one each time that it fires, and here it does so over a thousand times.
func TestALongGoalIsKeptOnTime(t *testing.T) {
	xml := strings.Replace(bagtest.Errand, `<FollowPath path="{path}" error_code_id="{drive_code}"/>`,
		`<Repeat num_cycles="260"><FollowPath path="{path}" error_code_id="{drive_code}"/></Repeat>`, 1)
	path := nightOf(t, xml, dialect.Jazzy, 1, func(n *bagtest.Navigator) {
		n.Failures = 0
		n.Drive(time.Hour)
	})
	for run, made := range everyFork(t, path) {
		if run.Number == 1 && (run.Duration < 10*time.Minute || !strings.Contains(made.Report[0], "follows the log")) {
			t.Errorf("after %s: %q", run.Duration, made.Report)
		}
		checkEnd(t, made, run)
	}
}

func TestGoalsWithNoResetsAreFollowed(t *testing.T) {
	for _, release := range []dialect.Release{dialect.Iron, dialect.Rolling} {
		forksOf(t, nightOf(t, bagtest.ErrandFor(release), release, 10, func(n *bagtest.Navigator) { n.LogsResets = false }))
	}
}

func TestAGoalWithLostMessagesIsForkedAsFarAsItGoes(t *testing.T) {
	navigator := bagtest.NewNavigator(t, bagtest.ErrandFor(dialect.Iron), dialect.Iron, 2)
	for range 6 {
		navigator.Drive(3 * time.Second)
	}
	random := rand.New(rand.NewPCG(1, 1))
	kept := slices.DeleteFunc(navigator.Messages[1:], func(bagtest.Message) bool { return random.IntN(5) == 0 })
	path := robottest.File(t, "lossy.txt", []byte(bagtest.Echo(kept, false)))
	bagtest.Write(t, filepath.Join(filepath.Dir(path), "tree.xml"), []byte(bagtest.ErrandFor(dialect.Iron)))
	for run, made := range everyFork(t, path) {
		saysGaps, saysMiddle := strings.Contains(made.Scenario, "has gaps"), strings.Contains(made.Scenario, "in the middle")
		if saysGaps != (run.Goal.Gaps > 0) || saysMiddle != (run.Number == 1) {
			t.Errorf("goal %d:\n%s", run.Number, made.Scenario)
		}
	}
}

// $BTTUI_NAV2_TREES is a list of RELEASE=FOLDER, for the trees that come with Nav2.
func TestGoalsOnNav2sOwnTreesAreFollowed(t *testing.T) {
	folders := strings.Fields(os.Getenv("BTTUI_NAV2_TREES"))
	if len(folders) == 0 {
		t.Skip("$BTTUI_NAV2_TREES is not set")
	}
	for _, pair := range folders {
		name, folder, _ := strings.Cut(pair, "=")
		release, err := dialect.ParseRelease(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range source.NewFiles(source.Disk).Trees(folder) {
			t.Run(name+"/"+filepath.Base(path), func(t *testing.T) {
				xml, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				// A fork does not know where an earlier goal has left a sequence with memory. In these trees, only a surprise gets to one.
				hasMemory := bytes.Contains(xml, []byte("<SequenceStar")) || bytes.Contains(xml, []byte("<SequenceWithMemory"))
				calm := func(n *bagtest.Navigator) {
					if hasMemory {
						n.Surprises = 0
					}
				}
				var mocked, count int
				for _, made := range forksOf(t, nightOf(t, string(xml), release, 20, calm)) {
					count++
					if strings.Contains(made.Scenario, "Help ") || strings.Contains(made.Scenario, "mock GoalUpdated") || strings.Contains(made.Scenario, "mock GlobalUpdatedGoal") || !strings.Contains(made.Scenario, "\nplay") {
						mocked++
					}
				}
				t.Logf("%d forks follow, of which %d mock a condition or spell the ticks out", count, mocked)
			})
		}
	}
}

func TestAKeyMayChangeDuringARun(t *testing.T) {
	tree, err := robot.ParseTree(`<root><BehaviorTree ID="M"><Sequence _uid="1">
		<Charge _uid="2" _skipIf="battery &gt; 20"/><Work _uid="3"/><Charge _uid="4" _skipIf="battery &gt; 20"/>
		<Leave _uid="5" _while="battery &gt; 90"/></Sequence></BehaviorTree></root>`)
	if err != nil {
		t.Fatal(err)
	}
	r := robot.NewRecording(tree, 0)
	for _, step := range []struct {
		milliseconds int64
		uid          uint16
		to           engine.Status
	}{
		{0, 1, engine.Running}, {0, 3, engine.Running}, {500, 3, engine.Success}, {500, 4, engine.Running},
		{900, 4, engine.Success}, {900, 5, engine.Success}, {900, 1, engine.Success},
	} {
		if err := r.Add(step.milliseconds*1000, step.uid, step.to); err != nil {
			t.Fatal(err)
		}
	}
	made, err := fork.Make(r, 0, r.Len(), onDisk, "log", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(made.Report[0], "follows the log") || !strings.Contains(made.Scenario, "at 500ms set battery 1\nat 900ms set battery 91\n") {
		t.Error(made.Scenario)
	}
}
