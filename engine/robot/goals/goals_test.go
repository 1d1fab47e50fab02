package goals_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/robot"
	"bttui/engine/robot/bagtest"
	"bttui/engine/robot/btlog"
	"bttui/engine/robot/goals"
	"bttui/engine/robot/robottest"
	"bttui/engine/robot/topic"
	"bttui/engine/treetest"
	"bttui/engine/wording"
)

// feed gives out messages that a test can add to.
type feed struct {
	stream   topic.Stream
	withUIDs bool
}

func (f *feed) Refresh() (topic.Contents, error) {
	if len(f.stream.Changes) == 0 {
		return topic.Contents{}, nil
	}
	return topic.Contents{Streams: []*topic.Stream{&f.stream}}, nil
}

// fixture is a source on such a feed, in an empty working folder.
type fixture struct {
	t      testing.TB
	feed   *feed
	source *goals.Source
	robot.Contents
}

func newFixture(t testing.TB, withUIDs bool, options goals.Options, files map[string]string) *fixture {
	t.Chdir(t.TempDir())
	for path, text := range files {
		bagtest.Write(t, path, []byte(text))
	}
	f := &fixture{t: t, feed: &feed{withUIDs: withUIDs, stream: topic.Stream{Name: topic.UsualName}}}
	options.Log = "logs/night.mcap"
	f.source = goals.New(f.feed, options)
	return f
}

// withTree returns a fixture that has read some messages, with a tree beside the log unless that is empty.
func withTree(t testing.TB, xml string, withUIDs bool, messages []bagtest.Message) *fixture {
	return newFixture(t, withUIDs, goals.Options{}, map[string]string{"logs/tree.xml": xml}).add(messages...)
}

func (f *fixture) add(messages ...bagtest.Message) *fixture {
	f.t.Helper()
	for _, message := range messages {
		var events []topic.Event
		for _, c := range message {
			event := topic.Event{Label: topic.Label{Name: c.Name}, Seconds: int32(c.Stamp / 1e6), Nanoseconds: uint32(c.Stamp % 1e6 * 1e3), From: c.From, To: c.To}
			if f.feed.withUIDs {
				event.UID = uint16(c.Node)
			}
			events = append(events, event)
		}
		f.must(f.feed.stream.Add(events, true))
	}
	var err error
	f.Contents, err = f.source.Refresh()
	f.must(err)
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) run(number int) *robot.Recording {
	f.t.Helper()
	r, err := f.source.Choose(number)
	f.must(err)
	return r
}

// score counts how the logged transitions compare with the truth.
type score struct{ wrongGoal, wrongNode, marked, gaps int }

// compare takes a node that is among a transition's doubts to be right.
func (f *fixture) compare(messages []bagtest.Message) (s score) {
	f.t.Helper()
	truth := slices.Concat(messages...)
	goalsBefore := truth[0].Goal - 1
	for _, run := range f.Runs {
		r := f.run(run.Number)
		s.gaps += len(r.Gaps)
		for i := range r.Len() {
			got := r.At(i)
			if !got.IsLogged() {
				continue
			}
			want := truth[0]
			truth = truth[1:]
			if got.From != want.From || got.To != want.To || r.Stamp(i) != want.Stamp || r.Tree.Spec(got.Node).Label() != want.Name {
				f.t.Fatalf("transition %d of run %d is %+v, not %+v", i, run.Number, got, want)
			}
			if want.Goal != goalsBefore+run.Number {
				s.wrongGoal++
			}
			if r.Doubt(i) != nil {
				s.marked++
			}
			if got.Node != want.Node && !slices.Contains(r.Doubt(i), want.Node) && r.Tree.Origin.Place != robot.Nowhere {
				s.wrongNode++
			}
		}
	}
	if len(truth) > 0 {
		f.t.Fatalf("%d changes are missing", len(truth))
	}
	return s
}

// drive runs some goals, of which every fourth is cancelled.
func drive(n *bagtest.Navigator, goals int) *bagtest.Navigator {
	n.Failures = 0.6
	n.Surprises = 0.005
	for goal := 1; goal <= goals; goal++ {
		if goal%4 == 0 {
			n.Drive(1234 * time.Millisecond)
		} else {
			n.Drive(time.Minute)
		}
	}
	return n
}

func errands(t testing.TB, release dialect.Release, goals int) (xml string, n *bagtest.Navigator) {
	xml = bagtest.ErrandFor(release)
	return xml, drive(bagtest.NewNavigator(t, xml, release, 1), goals)
}

func TestEachChangeGetsItsGoalAndItsNode(t *testing.T) {
	for _, release := range []dialect.Release{dialect.Iron, dialect.Jazzy} {
		for _, way := range []string{"uids", "names", "uids and no resets", "names and no resets", "uids in lanes", "names in lanes"} {
			t.Run(fmt.Sprint(release, " by ", way), func(t *testing.T) {
				xml := bagtest.ErrandFor(release)
				n := bagtest.NewNavigator(t, xml, release, 1)
				n.LogsResets = !strings.Contains(way, "no resets")
				drive(n, 40)
				if strings.Contains(way, "lanes") {
					xml = ""
				}
				f := withTree(t, xml, strings.Contains(way, "uids"), n.Messages)
				if s := f.compare(n.Messages); s != (score{}) {
					t.Fatalf("%+v", s)
				}
				for i, run := range f.Runs {
					want := n.Results[i]
					if i == len(n.Results)-1 || want == engine.Halted && !n.LogsResets {
						want = engine.Did(engine.Running)
					}
					if run.Goal.Result != want || run.Goal.BeganEarlier {
						t.Errorf("%s It should be %s.", wording.Goal(run), want)
					}
				}
			})
		}
	}
}

// randomNode returns a branch in which nothing has a name, so that nearly every node has twins.
func randomNode(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	tag, children := pick("Sequence", "Sequence", "Fallback", "ReactiveFallback", "PipelineSequence", "RoundRobin", "RecoveryNode", "RecoveryNode"), 2
	switch kind := random.IntN(8); {
	case depth == 0 || kind < 2 && depth < 3:
		return pick(`<Spin spin_dist="0.2"/>`, `<Wait wait_duration="1"/>`, `<IsStuck/>`)
	case kind == 2:
		tag, children = pick("Inverter", "ForceSuccess", `RateController hz="5"`, `RetryUntilSuccessful num_attempts="2"`), 1
	case tag != "RecoveryNode":
		children += random.IntN(2)
	}
	xml := "<" + tag + ">"
	for range children {
		xml += randomNode(random, depth-1)
	}
	return xml + "</" + strings.Fields(tag)[0] + ">"
}

func TestTwinsInRandomTreesAreRightOrMarked(t *testing.T) {
	var total score
	changes := 0
	for seed := range uint64(60) {
		xml := `<root><BehaviorTree ID="M"><RecoveryNode name="top">` + randomNode(rand.New(rand.NewPCG(seed, 1)), 3) + `<BackUp/></RecoveryNode></BehaviorTree></root>`
		n := bagtest.NewNavigator(t, xml, dialect.Humble, seed)
		for range 4 {
			n.Drive(3 * time.Second)
		}
		s := withTree(t, xml, false, n.Messages).compare(n.Messages)
		if s.wrongNode+s.wrongGoal+s.gaps > 0 {
			t.Errorf("seed %d: %+v of %d in %s", seed, s, len(n.Changes()), xml)
		}
		total.marked += s.marked
		changes += len(n.Changes())
	}
	t.Logf("%d of %d are marked", total.marked, changes)
	if total.marked > changes/20 {
		t.Error("too many are marked")
	}
}

func TestTwinsThatRunSideBySideAreMarked(t *testing.T) {
	const xml = `<root><BehaviorTree ID="M"><Parallel success_threshold="2"><Wait wait_duration="1"/><Wait wait_duration="1"/></Parallel></BehaviorTree></root>`
	n := bagtest.NewNavigator(t, xml, dialect.Humble, 1)
	n.Failures = 0
	n.Drive(time.Minute)
	f := withTree(t, xml, false, n.Messages)
	if s := f.compare(n.Messages); s != (score{marked: 2}) {
		t.Errorf("%+v", s)
	}
	if told := wording.Transition(f.run(1), 3); !strings.Contains(told, "succeeded (ambiguous: it may be Wait#") {
		t.Error(told)
	}
}

func TestALogMayBeginInTheMiddleOfAGoal(t *testing.T) {
	for _, release := range []dialect.Release{dialect.Iron, dialect.Jazzy} {
		xml, n := errands(t, release, 3)
		for first := 1; n.Messages[first+1][0].Goal == 1; first += 3 {
			messages := n.Messages[first:]
			f := withTree(t, xml, n.HasUIDs(), messages)
			s := f.compare(messages)
			if s.wrongGoal+s.wrongNode+s.gaps > 0 || !f.Runs[0].Goal.BeganEarlier || f.Runs[1].Goal.BeganEarlier {
				t.Errorf("%s, from message %d: %+v; %s", release, first, s, wording.Goal(f.Runs[0]))
			}
			if root := f.run(1).At(0); root.Node != engine.Root || root.Reading != robot.Presumed {
				t.Errorf("%s, from message %d: it begins with %+v", release, first, root)
			}
		}
	}
}

func TestALostMessageShowsAsAGap(t *testing.T) {
	for _, release := range []dialect.Release{dialect.Iron, dialect.Jazzy} {
		xml, n := errands(t, release, 3)
		for lost := 1; lost < len(n.Messages)-1 && n.Messages[lost+2][0].Goal < 3; lost++ {
			isLeafEnd := func(c bagtest.Change) bool {
				return c.From == engine.Running && c.To == engine.Failure && c.Name == "FollowPath"
			}
			isRoots := func(c bagtest.Change) bool { return c.Node == engine.Root }
			if !slices.ContainsFunc(n.Messages[lost], isLeafEnd) || slices.ContainsFunc(n.Messages[lost], isRoots) || n.Messages[lost][len(n.Messages[lost])-1].Name == "FollowPath" {
				continue
			}
			messages := slices.Delete(slices.Clone(n.Messages), lost, lost+1)
			f := withTree(t, xml, n.HasUIDs(), messages)
			if s := f.compare(messages); s.gaps != 1 || s.wrongGoal+s.wrongNode > 0 {
				t.Errorf("%s, without message %d: %+v", release, lost, s)
			}
		}
	}
}

func TestAGoalWhoseEndIsLostHasNone(t *testing.T) {
	xml, n := errands(t, dialect.Iron, 3)
	isSecond := func(m bagtest.Message) bool { return m[0].Goal == 2 }
	second := slices.IndexFunc(n.Messages, isSecond)
	messages := slices.Delete(slices.Clone(n.Messages), second-1, second)
	f := withTree(t, xml, false, messages)
	if s := f.compare(messages); s != (score{}) || !strings.Contains(wording.Goal(f.Runs[0]), "has no recorded end") {
		t.Errorf("%+v; %s", s, wording.Goal(f.Runs[0]))
	}
}

// Up to Iron, the root stays RUNNING after a cancel, and the next goal does not start it.
func TestACancelThatLeavesTheRootRunningEndsTheGoal(t *testing.T) {
	xml := bagtest.ErrandFor(dialect.Iron)
	n := bagtest.NewNavigator(t, xml, dialect.Iron, 1)
	n.Failures = 0
	for _, limit := range []time.Duration{time.Minute, 150 * time.Millisecond, time.Minute, time.Minute} {
		n.Drive(limit)
	}
	var messages []bagtest.Message
	for _, message := range n.Messages {
		messages = append(messages, slices.DeleteFunc(slices.Clone(message), func(c bagtest.Change) bool {
			return c.Node == engine.Root && (c.Goal == 2 && c.To == engine.Idle || c.Goal == 3 && c.To == engine.Running)
		}))
	}
	for _, tree := range []string{xml, ""} {
		f := withTree(t, tree, false, messages)
		if s := f.compare(messages); s != (score{}) || f.Runs[1].Goal.Result != engine.Halted || f.Runs[2].Goal.Result != n.Results[2] {
			t.Errorf("%+v; %s %s", s, wording.Goal(f.Runs[1]), wording.Goal(f.Runs[2]))
		}
	}
}

func TestTheTreeIsLookedForInEachPlace(t *testing.T) {
	xml, n := errands(t, dialect.Iron, 3)
	// This one has all the names, and a node that would have run.
	decoy := strings.Replace(xml, "<PlannerSelector", "<IsBatteryLow/><PlannerSelector", 1)
	for path, want := range map[string]robot.Place{
		"logs/tree.xml":       robot.BesideTheLog,
		"src/nav/trees/a.xml": robot.InTheProject,
		".ros/share/nav2_bt_navigator/behavior_trees/a.xml": robot.InstalledWithNav2,
		".hidden/a.xml": robot.Nowhere,
	} {
		var options goals.Options
		options.Config.XML.Prefixes = []string{".ros"}
		f := newFixture(t, false, options, map[string]string{path: xml, "logs/decoy.xml": decoy, "logs/broken.xml": "<BehaviorTree Errand", "bttui.bts": ""})
		origin := f.add(n.Messages...).Runs[0].Goal.Origin
		if origin.Place != want || want != robot.Nowhere && origin.File != filepath.FromSlash(path) || len(f.Runs) != 3 {
			t.Errorf("with %s, it takes %+v and has %d runs", path, origin, len(f.Runs))
		}
		if isSaid := strings.Contains(fmt.Sprint(f.Warnings), "IsBatteryLow (line 5), which would have run before"); isSaid != (want == robot.Nowhere) {
			t.Errorf("with %s, it says %q", path, f.Warnings)
		}
	}
}

func TestATreeThatFitsAsWellIsNamed(t *testing.T) {
	xml, n := errands(t, dialect.Jazzy, 2)
	files := map[string]string{"logs/a.xml": xml, "logs/b.xml": strings.Replace(xml, `hz="2"`, `hz="3"`, 1), "logs/same.xml": xml}
	f := newFixture(t, true, goals.Options{}, files).add(n.Messages...)
	if said := filepath.ToSlash(fmt.Sprint(f.Warnings)); !strings.Contains(said, "cannot tell that tree from logs/b.xml.") {
		t.Error(said)
	}
}

func TestFollowingDoesNotReadTheFirstGoalAgainForTheTreesThatFitAsWell(t *testing.T) {
	xml, n := errands(t, dialect.Jazzy, 12)
	allocations := func(rivals int) float64 {
		files := map[string]string{"logs/a.xml": xml}
		for i := range rivals {
			files[fmt.Sprintf("logs/b%d.xml", i)] = strings.Replace(xml, `hz="2"`, fmt.Sprintf(`hz="3.%d"`, i), 1)
		}
		next := len(n.Messages) - 6
		f := newFixture(t, true, goals.Options{}, files).add(n.Messages[:next]...)
		return testing.AllocsPerRun(5, func() {
			f.add(n.Messages[next])
			next++
		})
	}
	if one, many := allocations(1), allocations(20); many > 2*one {
		t.Errorf("a message made %v allocations with one such tree, and %v with twenty", one, many)
	}
}

func TestAWrongTreeGetsItsFirstMisfit(t *testing.T) {
	for _, c := range []struct {
		release        dialect.Release
		old, new, want string
	}{
		{dialect.Iron, "<Spin ", "<Turn ", "the log has a node Spin, and the tree has none of that name"},
		{dialect.Jazzy, "<PlannerSelector", "<Idle/><PlannerSelector", "goal 1: the log has PlannerSelector as node 3, and the tree has Idle there (line 5)"},
		{dialect.Iron, `<PlannerSelector selected_planner="{planner}" default_planner="Grid"/>`, `<ForceSuccess><PlannerSelector/></ForceSuccess>`, "the tree has ForceSuccess (line 5)"},
	} {
		xml, n := errands(t, c.release, 12)
		files := map[string]string{"logs/right.xml": xml, "wrong.xml": strings.ReplaceAll(xml, c.old, c.new)}
		f := newFixture(t, n.HasUIDs(), goals.Options{Trees: []string{"wrong.xml"}}, files).add(n.Messages...)
		if got := fmt.Sprint(f.Misfit); !strings.HasPrefix(got, "wrong.xml does not fit") || !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestEachGoalMayHaveItsOwnTree(t *testing.T) {
	for _, release := range []dialect.Release{dialect.Iron, dialect.Jazzy} {
		one, n := errands(t, release, 7)
		other := strings.ReplaceAll(one, "ComputePathToPose", "ComputePathThroughPoses")
		for _, message := range n.Messages {
			for i, change := range message {
				if change.Goal%2 == 0 {
					message[i].Name = strings.ReplaceAll(change.Name, "ToPose", "ThroughPoses")
				}
			}
		}
		f := newFixture(t, n.HasUIDs(), goals.Options{}, map[string]string{"logs/1.xml": one, "logs/0.xml": other}).add(n.Messages...)
		if s := f.compare(n.Messages); s != (score{}) {
			t.Errorf("%s: %+v", release, s)
		}
		for _, run := range f.Runs {
			if file := filepath.Base(run.Goal.Origin.File); file != fmt.Sprint(run.Number%2, ".xml") {
				t.Errorf("%s: goal %d has the tree %q", release, run.Number, file)
			}
		}
	}
}

func TestAStreamThatGrowsComesToTheSame(t *testing.T) {
	for _, release := range []dialect.Release{dialect.Iron, dialect.Jazzy} {
		xml, n := errands(t, release, 5)
		f := withTree(t, xml, n.HasUIDs(), n.Messages[:2])
		first := f.run(1)
		for _, message := range n.Messages[2:] {
			f.add(message)
		}
		if f.Recording != first || first.Len() != f.Runs[0].Transitions {
			t.Errorf("%s: the first goal's recording has not grown to its end", release)
		}
		if s := f.compare(n.Messages); s != (score{}) {
			t.Errorf("%s: %+v", release, s)
		}
	}
}

func TestDamageBeforeTheFirstChangeIsAGap(t *testing.T) {
	xml, n := errands(t, dialect.Jazzy, 2)
	f := newFixture(t, true, goals.Options{}, map[string]string{"logs/tree.xml": xml})
	f.feed.stream.AddGap(robot.DamagedLog, errors.New("torn"))
	f.add(n.Messages[1:]...)
	if f.Runs[0].Goal.Gaps != 1 || f.Runs[1].Goal.Gaps != 0 {
		t.Error(wording.Goal(f.Runs[0]), wording.Goal(f.Runs[1]))
	}
}

func TestAGoalWithSubtreesIsSavedAsTheLibraryWouldHaveLoggedIt(t *testing.T) {
	const xml = `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="Leg"><Timeout msec="900"><Spin _skipIf="1 == 2"/></Timeout></BehaviorTree>
		<BehaviorTree ID="M"><RoundRobin><SubTree ID="Leg" name="out"/><SubTree ID="Leg"/></RoundRobin></BehaviorTree></root>`
	n := drive(bagtest.NewNavigator(t, xml, dialect.Jazzy, 1), 3)
	r := withTree(t, xml, true, n.Messages).run(1)
	var saved bytes.Buffer
	if err := btlog.Write(&saved, r); err != nil {
		t.Fatal(err)
	}
	copied := robottest.Recording(t, saved.Bytes())
	for i := range r.Len() {
		if copied.At(i) != r.At(i) {
			t.Errorf("transition %d is %+v, not %+v", i, copied.At(i), r.At(i))
		}
	}
	if got := r.Tree.Path(4) + " " + r.Tree.Path(7); got != "out/Spin::4 Leg::5/Spin::7" || copied.Tree.Path(7) != r.Tree.Path(7) {
		t.Error(got, copied.Tree.Path(7))
	}
}

// FuzzGoals takes two bytes for each change: its node and whether it opens a message, and then its statuses and a pause.
func FuzzGoals(f *testing.F) {
	xml, n := errands(f, dialect.Iron, 2)
	var seed []byte
	for _, message := range n.Messages[:20] {
		for i, c := range message {
			seed = append(seed, byte(c.Node-1)<<1|byte(1-min(i, 1)), byte(c.From<<2|c.To)|byte(1-min(i, 1))<<4)
		}
	}
	f.Add(seed, false, true)
	f.Add(seed, true, false)
	specs := treetest.Build(f, xml).Specs
	tree := robottest.File(f, "tree.xml", []byte(xml))
	empty := robottest.File(f, "other.xml", []byte(treetest.Wrap("<Other/>")))
	f.Fuzz(func(t *testing.T, data []byte, withUIDs, withTree bool) {
		var messages []bagtest.Message
		var stamp int64
		for ; len(data) >= 2; data = data[2:] {
			if data[0]&1 == 1 || messages == nil {
				messages = append(messages, nil)
			}
			spec := specs[int(data[0]>>1)%len(specs)]
			stamp += int64(data[1]>>4) * 10_000
			change := bagtest.Change{Node: spec.ID, Name: spec.Label(), From: engine.Status(data[1] >> 2 & 3), To: engine.Status(data[1] & 3), Stamp: stamp}
			messages[len(messages)-1] = append(messages[len(messages)-1], change)
		}
		if messages == nil {
			return
		}
		options := goals.Options{Trees: []string{empty}}
		if withTree {
			options.Trees[0] = tree
		}
		x := &fixture{t: t, feed: &feed{withUIDs: withUIDs}}
		x.source = goals.New(x.feed, options)
		x.add(messages[:len(messages)/2]...).add(messages[len(messages)/2:]...).compare(messages)
		robottest.Exercise(t, x.run(1))
	})
}

func BenchmarkANightOf500GoalsWithoutUIDs(b *testing.B) {
	xml, n := errands(b, dialect.Iron, 500)
	f := withTree(b, xml, false, n.Messages)
	for b.Loop() {
		if _, err := goals.New(f.feed, goals.Options{Log: "logs/night.mcap"}).Refresh(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(n.Changes())), "changes")
}

// Halting an action takes as long as its server needs to cancel.
func TestCausesLeadThroughASlowTickAndARecoveryToTheFailure(t *testing.T) {
	const xml = `<root><BehaviorTree ID="M"><RecoveryNode name="top">
		<PipelineSequence name="both"><Plan/><Drive/></PipelineSequence><Spin/></RecoveryNode></BehaviorTree></root>`
	change := func(milliseconds int64, name string, from, to engine.Status) bagtest.Change {
		return bagtest.Change{Name: name, From: from, To: to, Stamp: milliseconds * 1000}
	}
	const idle, running, success, failure = engine.Idle, engine.Running, engine.Success, engine.Failure
	r := withTree(t, xml, false, []bagtest.Message{
		{change(0, "top", idle, running), change(0, "Plan", idle, success), change(0, "Drive", idle, running), change(0, "both", idle, running)},
		{
			change(100, "Plan", success, failure), change(100, "Plan", failure, idle), change(130, "Drive", running, idle),
			change(130, "both", running, failure), change(130, "both", failure, idle), change(130, "Spin", idle, running),
		},
		{change(900, "Spin", running, failure), change(900, "Spin", failure, idle), change(900, "top", running, failure)},
	}).run(1)
	var causes []string
	for _, inference := range r.Infer(r.Len() - 1) {
		causes = append(causes, wording.Inference(r, inference))
	}
	const want = "top failed, probably because Spin failed. Spin ran in the recovery of top, probably because both failed. both failed, probably because Plan failed."
	if got := strings.Join(causes, " "); got != want {
		t.Error(got)
	}
}

// BenchmarkFollowing takes in one more message of a long stream. That costs a reading of the last goal, and little for the others.
func BenchmarkFollowing(b *testing.B) {
	follow := func(b *testing.B, xml string, n *bagtest.Navigator) {
		const later = 100
		start := len(n.Messages) - later
		for b.Loop() {
			b.StopTimer()
			f := withTree(b, xml, n.HasUIDs(), n.Messages[:start])
			f.run(len(f.Runs))
			b.StartTimer()
			for _, message := range n.Messages[start:] {
				f.add(message)
			}
		}
		b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*later), "ms/message")
	}
	for _, count := range []int{500, 5_000} {
		b.Run(fmt.Sprint(count, " goals"), func(b *testing.B) {
			xml, n := errands(b, dialect.Jazzy, count)
			follow(b, xml, n)
		})
	}
	for _, length := range []time.Duration{30 * time.Minute, 5 * time.Hour} {
		b.Run(fmt.Sprint("one goal of ", length), func(b *testing.B) {
			const xml = `<root BTCPP_format="4"><BehaviorTree ID="Escort"><PipelineSequence>
				<RateController hz="1"><ComputePathToPose goal="{goal}" path="{path}"/></RateController>
				<KeepRunningUntilFailure><FollowPath path="{path}"/></KeepRunningUntilFailure>
			</PipelineSequence></BehaviorTree></root>`
			n := bagtest.NewNavigator(b, xml, dialect.Jazzy, 1)
			n.Failures = 0
			n.Drive(length)
			follow(b, xml, n)
		})
	}
}
