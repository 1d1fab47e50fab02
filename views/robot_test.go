package views

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/robot/bagtest"
	"bttui/engine/robot/link"
	"bttui/engine/robot/logfile"
	"bttui/engine/robot/robottest"
	"bttui/engine/source"
)

func logScreen(t testing.TB, width, height int, path string) *screen {
	log, err := logfile.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return show(t, logModel(log, project.Config{FS: source.Disk}, testOptions), width, height)
}

func TestALogIsSteppedSearchedAndForked(t *testing.T) {
	t.Chdir(t.TempDir())
	s := logScreen(t, 120, 40, robottest.Path(t, "delivery.btlog")).shows("LOG", "58/58").shows("grasp", "✓1", "✗2").shows("70", "push door")
	s.keys("r s s").shows("2/58").shows("Script succeeded").keys("t").shows("7/58").keys("T").shows("0/58")
	s.keys("/").typed("push").keys("enter b h c").shows("◉▶", "push door", "halted").shows("Inferred: push door was probably halted by Timeout")
	s.keys("N").shows("push door started").keys("$ C w").shows("Why, as inferred").keys("esc v h").shows("push door", "━■").keys("v")
	s.keys("ctrl+s enter").shows("Saved delivery-copy.btlog")
	s.keys("F").shows("delivery.xml", "SUCCESS").shows("Forked to forks/delivery.bts. The simulation follows the log")
	s.keys("/").typed("push").keys("enter w").shows("Timeout halted push door: its 70 ms ran out")
}

func TestADatabaseOffersItsRuns(t *testing.T) {
	s := logScreen(t, 80, 24, robottest.Path(t, "sessions.db3")).shows("Which run?").shows("2", "Patrol", "64 transitions")
	s.keys("j enter").shows("run 2", "64/64").keys("R k enter").shows("run 1", "58/58")
}

func TestAForkTakesTheTreeThatWasChosen(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := logfile.Open(robottest.Path(t, "delivery.btlog"))
	if err != nil {
		t.Fatal(err)
	}
	mine := strings.NewReplacer(` main_tree_to_execute="Delivery"`, "", "</root>", `<BehaviorTree ID="Other"><A/></BehaviorTree></root>`).Replace(log.Recording.Tree.Logged.XML(false))
	config := project.Config{FS: source.Disk, Path: robottest.File(t, "mine.xml", []byte(mine)), Tree: "Delivery"}
	show(t, logModel(log, config, testOptions), 80, 24).keys("F").shows("mine.xml", "SUCCESS")
}

// until takes the link's updates until the screen has a text.
func (s *screen) until(part string) *screen {
	s.t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for !strings.Contains(s.text(), part) && time.Now().Before(deadline) {
		s.elapse()
	}
	return s.shows(part)
}

func TestAHookKeepsTheScreenFromSuspendingAndGoesWhenItCloses(t *testing.T) {
	robot := robottest.New(t).Start()
	hooks := func() (count int) {
		robot.With(func(state *robottest.State) { count = len(state.Hooks) })
		return count
	}
	where := link.Options{Host: "127.0.0.1", Port: robot.Port, Control: true, Every: time.Millisecond}
	s := show(t, linkModel(where, project.Config{FS: source.Disk}, testOptions), 120, 30)
	s.until("Sequence").keys("G P").until("pauses")
	s.keys("ctrl+z").shows("remove your hooks first")
	if hooks() != 1 {
		t.Fatalf("the robot has %d hooks", hooks())
	}
	if err := s.close(); err != nil || hooks() != 0 {
		t.Errorf("closing gives %v, and leaves %d hooks", err, hooks())
	}
	// The cleanup must not close it again.
	s.subject = nil
}

func TestABagsGoalsAreListedFilteredAndForked(t *testing.T) {
	t.Chdir(robottest.Nav2Folder(t))
	s := logScreen(t, 120, 40, "humble").shows("3 goals: 1 succeeded, 1 failed, 1 with no recorded end").shows("courier-humble.xml")
	s.shows("2", "28.6 s", "failed", "10: ClearEntireCostmap ×4, BackUp ×2, Wait ×3, Spin")
	s.keys("j enter").shows("goal 2 of 3 failed").keys("g w").shows("Deliver failed, probably because Drive failed")
	s.shows("Deliver had run its recovery 3 times, which is all that it may: BackUp ×2, Wait ×3, Spin.")
	s.shows("FollowPath#7 had run its recovery once, which is all that it may: ClearEntireCostmap.").keys("esc").shows("R goals")
	s.keys("/").typed("RoundRobin").keys("enter f r s").shows("only RoundRobin").shows("RoundRobin started").keys("t t").shows("Wait#13 started")
	s.keys("F").shows("courier-humble.xml", "FAILURE").shows("The simulation follows the log").shows("q to the log")
	s.keys("g").shows("For its next run").shows("retries used", "0")
	s.keys("q").shows("goal 2 of 3", "filtered", "5.770 s").keys("]").shows("goal 3 of 3 no recorded end").keys("]").shows("no further run")
	s.keys("#").typed("1798790001.23").keys("enter").shows("goal 1 of 3", "1.230 s")
}

func TestANarrowListOfGoalsHasEveryRecovery(t *testing.T) {
	t.Chdir(robottest.Nav2Folder(t))
	s := logScreen(t, 80, 24, "jazzy").shows("ClearEntireCostmap ×4, BackUp ×2, Wait ×3, Spin").lacks("…")
	s.keys("j j enter").shows("goal 3 of 3").shows("R goals").keys("R enter").shows("goal 3 of 3")
}

func TestABagOfTwoRobotsOffersAChoiceAndItsWorstGoals(t *testing.T) {
	t.Chdir(t.TempDir())
	navigator := bagtest.NewNavigator(t, bagtest.Errand, dialect.Jazzy, 1)
	for goal := 1; goal <= 20; goal++ {
		navigator.Failures = 0
		if goal == 17 {
			navigator.Failures = 1
		}
		navigator.Drive(time.Minute)
	}
	records := slices.Concat(bagtest.Records(navigator.Messages[:3], "/a/behavior_tree_log", true), bagtest.Records(navigator.Messages, "/b/behavior_tree_log", true))
	s := logScreen(t, 80, 24, bagtest.Write(t, "fleet.mcap", bagtest.MCAP{}.Bytes(t, records))).shows("Which robot?")
	s.keys("j enter").shows("20 goals").shows("No tree that fits").shows("The worst 1").keys("enter").shows("/b", "goal 17 of 20 failed")
	s.keys("F").shows("A fork needs the robot's tree").keys("R G enter").shows("1 goal:").keys("enter").shows("/a", "goal 1 of 1")
}

func TestTheScreenKeepsUpWithARobotsGoals(t *testing.T) {
	t.Chdir(robottest.Nav2Folder(t))
	whole := robottest.Read(t, "nav2/jazzy-echo.yaml")
	s := logScreen(t, 120, 40, bagtest.Write(t, "live.txt", whole[:2000])).shows("goal 1 of 1 no recorded end")
	bagtest.Write(t, "live.txt", whole[:len(whole)/2])
	s.until("goal 2 of 2").shows("Goal 1 succeeded after 4.21 s").keys("r")
	bagtest.Write(t, "live.txt", whole)
	s.until("The robot has begun another run").shows("goal 2 of 3 failed")
}

func TestAClosedListOfAPipesGoalsSaysHowToComeBack(t *testing.T) {
	t.Chdir(robottest.Nav2Folder(t))
	writer := pipeToStandardInput(t)
	s := logScreen(t, 120, 40, logfile.StandardInput)
	whole := robottest.Read(t, "nav2/jazzy-echo.yaml")
	s.keys("R")
	if _, err := writer.Write(whole[:len(whole)/2]); err != nil {
		t.Fatal(err)
	}
	s.until("2 goals").keys("esc").shows("Nothing is open yet. R lists the goals.")
}

func pipeToStandardInput(t *testing.T) *os.File {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	usual := os.Stdin
	os.Stdin = reader
	t.Cleanup(func() {
		os.Stdin = usual
		_ = writer.Close() // The test may have closed it.
	})
	return writer
}

func TestAPipeIsWaitedForAndThenShown(t *testing.T) {
	t.Chdir(robottest.Nav2Folder(t))
	writer := pipeToStandardInput(t)
	s := logScreen(t, 120, 40, logfile.StandardInput).shows("stdin", "live").shows("Waiting for the first message")
	if _, err := writer.Write(robottest.Read(t, "nav2/jazzy-echo.yaml")[:2000]); err != nil {
		t.Fatal(err)
	}
	s.until("goal 1 of 1").shows("Deliver", "running")
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	s.until("pipe closed").keys("r s").shows("Deliver started")
}
