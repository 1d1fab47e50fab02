package timing_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/engine/treetest"
)

// sample is a tree with its scenario.
type sample struct {
	xml, setUp string
	// isPlain is set if it has only controls, decorators and timers that keep nothing from one run to the next.
	isPlain bool
}

func (s sample) String() string { return s.xml + "\n" + s.setUp }

// open returns a run that stands before its first tick. The caller closes it.
func (s sample) open(t testing.TB) *replay.Run {
	t.Helper()
	files := treetest.Files("tree.xml", treetest.Wrap(s.xml), "tree.bts", s.setUp, "kinds.bts", definitions)
	loaded := project.Load(project.Config{FS: files, Path: "tree.xml", Scenario: "tree.bts", Kinds: []*engine.Kind{patient(), twice()}})
	if loaded.Err != nil {
		t.Fatalf("%v\n%s", loaded.Err, s)
	}
	session := debug.NewSession(loaded, debug.Limits{})
	defer session.Close()
	if _, err := session.SetUp(task.Unlimited()); err != nil {
		t.Fatalf("%v\n%s", err, s)
	}
	return session.Opening()
}

// definitions are kinds of a user's own. Some of them break the contract, as users' kinds do.
const definitions = `
define action Dwell
  memory started
  start:
    started := now
  tick:
    if now - started >= 170 then return SUCCESS
    wake at started + 170
    return RUNNING

define condition Flip
  tick:
    a := 1 - a
    limit := 100
    if a == 0 then return SUCCESS
    return FAILURE

define decorator EveryOther
  memory turn
  before:
    turn := 1 - turn
    if turn == 0 then return RUNNING

define decorator Impatient
  after:
    if child == RUNNING then return FAILURE

define control BothEachTick
  tick:
    tick child 0
    tick child 1
    if child == RUNNING then return RUNNING
    reset children
    return SUCCESS
`

// patient is a decorator in Go that declares no traits. It waits for 130 ms after its child has finished.
func patient() *engine.Kind {
	type memory struct {
		until  engine.Time
		result engine.Status
	}
	return engine.Define(&engine.Kind{Name: "Patient", Category: engine.Decorator}, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			if n.Status() != engine.Running {
				*m = memory{}
			}
			n.Start()
			if m.result == engine.Idle {
				result := n.Child(0).Tick()
				if !result.Done() {
					return result
				}
				*m = memory{until: n.Now().Add(130 * time.Millisecond), result: result}
				n.SetTimer(m.until)
			}
			if n.Now() < m.until {
				return engine.Running
			}
			return m.result
		},
		Timer: func(n *engine.Node, _ *memory) { n.WakeUp() },
	})
}

// twice is a decorator in Go that describes its course. It runs its child again after a success.
func twice() *engine.Kind {
	k := &engine.Kind{Name: "Twice", Category: engine.Decorator}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return c.Repeat(c.Child(0), engine.Success, 2) }
	type memory struct{ isSecond bool }
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			n.Start()
			for {
				result := n.Child(0).Tick()
				if result == engine.Running {
					return result
				}
				n.ResetChild(0)
				m.isSecond = !m.isSecond && result == engine.Success
				if !m.isSecond {
					return result
				}
			}
		},
		Halt: func(_ *engine.Node, m *memory) { m.isSecond = false },
	})
}

// generator makes random samples.
type generator struct {
	*rand.Rand
	isPlain, isFormat3, isNav2, hasOwnKinds, hasTryCatch bool

	// taste is 0, or an odd number that decides which choices it likes.
	taste uint32

	leaves   int
	subtrees []string
	setUp    strings.Builder
}

func randomSample(seed uint64, isPlain bool, depth int) sample {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 14)), isPlain: isPlain}
	if g.oneIn(2) {
		g.taste = g.Uint32() | 1
	}
	g.chooseDialect()
	g.say(g.pick("period 100ms", "period 100ms", "period 100ms", "period 70ms", "period 100ms once", "period 100ms exactly-once"))
	if !isPlain {
		g.chooseKeys()
	}
	xml := `<root BTCPP_format="4" main_tree_to_execute="Main">`
	if g.isFormat3 {
		xml = `<root main_tree_to_execute="Main">`
	}
	xml += `<BehaviorTree ID="Main">` + g.branch(depth) + `</BehaviorTree>`
	for i, subtree := range g.subtrees {
		xml += fmt.Sprintf(`<BehaviorTree ID="Sub%d">%s</BehaviorTree>`, i+1, subtree)
	}
	return sample{xml: xml + "</root>", setUp: g.setUp.String(), isPlain: isPlain}
}

// pick keeps to a few of the choices if the generator has a taste. Rare combinations then come up much more often.
func (g *generator) pick(choices ...string) string {
	liked := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool {
		return g.taste != 0 && (crc32.ChecksumIEEE([]byte(choice))*g.taste)>>30 != 0
	})
	if len(liked) == 0 {
		liked = choices
	}
	return liked[g.IntN(len(liked))]
}

func (g *generator) oneIn(count int) bool { return g.IntN(count) == 0 }
func (g *generator) say(line string)      { g.setUp.WriteString(line + "\n") }

// isOdd decides whether to take something that a plain tree does not have.
func (g *generator) isOdd(oneIn int) bool { return !g.isPlain && g.oneIn(oneIn) }

func (g *generator) chooseDialect() {
	g.isFormat3 = g.oneIn(5)
	g.isNav2 = g.isOdd(3)
	g.hasOwnKinds = g.isOdd(6)
	switch {
	case g.isNav2 && g.isFormat3:
		g.say(g.pick("ros humble", "ros iron"))
	case g.isNav2:
		g.say(g.pick("ros jazzy", "ros kilted", "ros rolling"))
	case g.isFormat3:
	case g.oneIn(2):
		g.say("btcpp " + g.pick("4.6.0", "4.6.2", "4.7.2", "4.8.0", "4.8", "4.9.0", "4.9.1"))
	default:
		g.hasTryCatch = true
	}
	if g.hasOwnKinds {
		g.say("include kinds.bts")
	}
}

func (g *generator) chooseKeys() {
	g.say(g.pick("set a 0", "set a 0", "vary a 0, 1"))
	g.say(g.pick("set limit 250", "set limit 250", "set limit 250", "vary limit 250, 120"))
	g.say("set count 2")
	g.say("set place 0")
	if g.oneIn(3) {
		g.say(g.pick("at 200ms set a 1", "at 130ms set limit 100", "at 100ms set count 1", "at 250ms unset limit", "at 150ms period 30ms",
			"at 170ms mock? * failure after 130ms", "at 300ms halt", "loop on", "loop on", "at 100ms loop on"))
	}
}

func (g *generator) attribute() string {
	if g.isFormat3 || !g.isOdd(8) {
		return ""
	}
	return g.pick(` _skipIf="a == 1"`, ` _skipIf="a == 0"`, ` _while="a == 0"`, ` _successIf="a == 1"`, ` _failureIf="a == 1"`,
		` _post="a = 1 - a"`, ` _onHalted="a = 1"`, ` _onSuccess="limit = 60"`, ` _onFailure="count = 3"`)
}

func (g *generator) node(depth int) string {
	switch {
	case depth == 0 || g.oneIn(5):
		return "<" + g.leaf() + g.attribute() + "/>"
	case g.oneIn(12):
		return g.subtree(depth)
	}
	return g.branch(depth)
}

func (g *generator) subtree(depth int) string {
	body := g.node(depth - 1)
	g.subtrees = append(g.subtrees, body)
	id := fmt.Sprint("Sub", len(g.subtrees))
	if g.isOdd(8) {
		g.say("mock " + id + " " + g.play())
	}
	if g.isFormat3 {
		return `<SubTree ID="` + id + `" __shared_blackboard="true"/>`
	}
	return `<SubTree ID="` + id + `" ` + g.pick(`_autoremap="true"`, `a="{a}" limit="{limit}" count="{count}" place="{place}"`) + g.attribute() + "/>"
}

func (g *generator) branch(depth int) string {
	tag, children := g.decorator(), 1
	if g.oneIn(2) {
		tag, children = g.control()
	}
	text := "<" + tag + g.attribute() + ">"
	for range children {
		child := g.node(depth - 1)
		// Some releases refuse to load two of these below a ReactiveSequence.
		for tag == "ReactiveSequence" && strings.HasPrefix(child, "<AsyncSequence") {
			child = "<Inverter>" + child + "</Inverter>"
		}
		text += child
	}
	name, _, _ := strings.Cut(tag, " ")
	return text + "</" + name + ">"
}

func (g *generator) leaf() string {
	switch {
	case g.oneIn(12):
		return g.pick("AlwaysSuccess", "AlwaysFailure")
	case g.oneIn(10) && !g.isFormat3:
		return g.pick(`Sleep msec="150"`, `Sleep msec="200"`, `Sleep msec="30"`, `Sleep msec="0"`)
	case g.isOdd(12):
		return g.pick(`HasTimeoutElapsed timeout_sec="0.2"`, `HasTimeoutElapsed timeout_sec="0.45"`, `ResettableTimeout timeout_sec="0.3"`,
			`ResettableTimeout timeout_sec="0.3" reset_counter="{a}"`, `SetBlackboard output_key="limit" value="120"`)
	case g.isOdd(8) && !g.isFormat3:
		return g.pick(`Script code="a = 1 - a"`, `ScriptCondition code="a == 0"`, `Sleep msec="{limit}"`, `Script code="@limit = 330"`, `WasEntryUpdated entry="a"`)
	case g.hasOwnKinds && g.oneIn(5):
		return g.pick("Dwell", "Flip")
	case g.isNav2 && g.oneIn(4):
		return g.pick(`TimeExpired seconds="0.2"`, "GoalUpdated", "GlobalUpdatedGoal", `PathExpiringTimer seconds="0.2" path="{path}"`,
			g.nav2Leaf())
	}
	name := g.newName()
	if !g.oneIn(8) {
		g.mock(name)
	}
	if g.oneIn(10) {
		return `Condition ID="` + name + `"`
	}
	return name
}

func (g *generator) newName() string {
	g.leaves++
	return fmt.Sprint("L", g.leaves)
}

func (g *generator) nav2Leaf() string {
	name := g.newName()
	g.say("mock? " + name + " " + g.pick("any", "success|failure", "success|failure after 0s..200ms", "success after 130ms"))
	return g.pick(`FollowPath path="{path}"`, `ComputePathToPose goal="{goal}" path="{path}"`, "ClearEntireCostmap", "Spin", "IsStuck",
		`TransformAvailable child="a" parent="b"`) + ` name="` + name + `"`
}

// mock uses mock?, since a leaf below a mocked subtree, or one that is not taken, is not there to match.
func (g *generator) mock(name string) {
	plays := g.play()
	if g.isOdd(4) {
		plays += g.pick(", ", " 2 times, ") + g.play()
	}
	if g.isOdd(15) {
		plays = g.pick("when a == 0", "success after {limit}ms", "failure after {count} ticks", `success|failure after 100ms do "a = 1 - a"`, `success do "limit = 40"`)
	}
	g.say("mock? " + name + " " + plays)
	if g.isOdd(30) {
		g.say("at 150ms " + g.pick("mock? "+name+" "+g.play(), "mock? "+name+" off", "force "+name+" failure", "halt "+name))
	}
	if g.isOdd(40) {
		g.say("force " + name + " " + g.pick("success", "running"))
	}
}

func (g *generator) play() string {
	results := g.pick("success", "success", "failure", "success|failure", "success|failure", "success|failure", "success|running")
	return results + g.pick("", "", " after 100ms", " after 130ms", " after 0s..200ms", " after 50ms..250ms", " after 300ms", " after 1 tick", " after 0..2 ticks")
}

func (g *generator) decorator() string {
	switch {
	case g.isNav2 && g.oneIn(3):
		return g.pick(`RateController hz="4"`, `RateController hz="4"`, "SingleTrigger", "DistanceController", "SpeedController", "GoalUpdatedController",
			`GoalUpdater input_goal="{goal}" output_goal="{new_goal}"`, `PathLongerOnApproach path="{path}"`)
	case g.hasOwnKinds && g.oneIn(3):
		return g.pick("EveryOther", "Impatient", "Patient", "Twice", "Twice")
	case !g.isOdd(3):
		return g.pick("Inverter", "ForceSuccess", "ForceFailure", `Timeout msec="200"`, `Timeout msec="250"`, `Timeout msec="430"`, `Timeout msec="600"`,
			`Delay delay_msec="100"`, `Delay delay_msec="120"`, `RetryUntilSuccessful num_attempts="2"`, `RetryUntilSuccessful num_attempts="3"`,
			`Repeat num_cycles="2"`, g.pick("KeepRunningUntilFailure", `RetryUntilSuccessful num_attempts="-1"`, `Repeat num_cycles="0"`, `Timeout msec="0"`))
	}
	inBoth := []string{`Cooldown cooldown_sec="0.3"`, `Timeout msec="{limit}"`, `Delay delay_msec="{limit}"`, `RetryUntilSuccessful num_attempts="{count}"`,
		`Repeat num_cycles="{count}"`}
	if g.isFormat3 {
		return g.pick(append(inBoth, `BlackboardCheckInt value_A="{a}" value_B="0" return_on_mismatch="`+g.pick("FAILURE", "SUCCESS", "RUNNING")+`"`)...)
	}
	return g.pick(append(inBoth, "RunOnce", `RunOnce then_skip="false"`, `LoopInt queue="1;2" value="{item}"`, `LoopInt queue="1;2" value="{item}" if_empty="SKIPPED"`,
		`Precondition if="a == 0" else="FAILURE"`, `Precondition if="a == 1" else="RUNNING"`, `Precondition if="a == 0" else="SKIPPED"`,
		`SkipUnlessUpdated entry="a"`, `WaitValueUpdate entry="a"`)...)
}

func (g *generator) control() (tag string, children int) {
	children = 2 + g.IntN(2)
	switch {
	case g.isNav2 && g.oneIn(6):
		return `RecoveryNode number_of_retries="` + g.pick("0", "1", "2") + `"`, 2
	case g.isNav2 && g.oneIn(2):
		return g.pick("PipelineSequence", "PipelineSequence", "RoundRobin", g.newerNav2Control()), children
	case g.hasOwnKinds && g.oneIn(6):
		return "BothEachTick", 2
	case g.hasTryCatch && g.oneIn(12):
		return "TryCatch" + g.tryCatchPort(), children
	case g.isOdd(6):
		return g.pick("WhileDoElse", `Switch2 variable="{a}" case_1="0" case_2="1"`), 3
	}
	tags := []string{"Sequence", "Sequence", "Fallback", "Fallback", "ReactiveSequence", "ReactiveFallback", "IfThenElse"}
	switch {
	case g.isOdd(10) && g.isFormat3:
		return "SequenceStar", children
	case g.isFormat3:
		tags = slices.Concat(tags, []string{`Parallel success_threshold="-1"`, `Parallel success_threshold="1"`, `Parallel success_threshold="2" failure_threshold="2"`})
	case g.isOdd(10):
		return "SequenceWithMemory", children
	default:
		tags = slices.Concat(tags, []string{"AsyncSequence", "AsyncFallback", "Parallel", `Parallel success_count="1"`,
			`Parallel success_count="1" failure_count="2"`, "ParallelAll", `ParallelAll max_failures="2"`})
	}
	return g.pick(tags...), children
}

func (g *generator) tryCatchPort() string {
	if g.isOdd(2) {
		return ` catch_on_halt="true"`
	}
	return ""
}

func (g *generator) newerNav2Control() string {
	if !strings.Contains(g.setUp.String(), "ros rolling") {
		return "RoundRobin"
	}
	return g.pick("NonblockingSequence", `PersistentSequence current_child_idx="{place}"`, "PauseResumeController", `RoundRobin wrap_around="true"`)
}
