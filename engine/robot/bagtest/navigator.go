// Package bagtest makes what a Nav2 robot would have recorded: it runs a tree as the navigator does, groups the changes
// as that publishes them, and writes them as bags and as text.
package bagtest

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/source"
	"bttui/engine/value"
)

// Change is one change of status, with the node that it is really about.
type Change struct {
	Node     engine.NodeID
	Name     string
	From, To engine.Status
	Stamp    int64 // in Unix microseconds
	// Goal counts from 1.
	Goal int
}

// Message is one tick's changes.
type Message []Change

// Start is the time of every navigator's first goal: 2027-01-01 22:00:00 UTC.
const Start = 1_798_840_800_000_000

// Navigator runs goals on one tree. Its servers take random times and sometimes fail, and its loop is as unsteady as a
// real one.
type Navigator struct {
	// Failures is how often an action fails, from 0 to 1.
	Failures float64
	// Surprises is how often in a tick the world changes a key, such as the goal.
	Surprises float64
	// LogsResets is true unless it is changed.
	LogsResets bool

	Messages []Message
	// Results has the root's outcome in each goal.
	Results []engine.Outcome

	t       testing.TB
	release dialect.Release
	machine *engine.Machine
	random  *rand.Rand
	pending Message
	// due is when each leaf that is running will end, and stamp is the time of the last change.
	due   map[engine.NodeID]engine.Time
	stamp int64
}

// NewNavigator takes the text of a tree's file.
func NewNavigator(t testing.TB, xml string, release dialect.Release, seed uint64) *Navigator {
	t.Helper()
	file, err := btxml.Open(source.FilesOf(map[string]string{"tree.xml": xml}), "tree.xml", btxml.Options{})
	must(t, err)
	built, err := file.Build(btxml.Choices{Choice: dialect.Choice{Release: release}})
	must(t, err)
	n := &Navigator{Failures: 0.3, LogsResets: true, t: t, release: release, due: map[engine.NodeID]engine.Time{}}
	n.random = rand.New(rand.NewPCG(seed, 0))
	n.machine = engine.NewMachine(built.Tree)
	n.machine.Oracle = n
	n.machine.Observe(n.observe, engine.Everything)
	for spec := range built.All() {
		if spec.IsLeaf() && spec.Kind.Origin >= engine.StandIn {
			n.machine.SetMock(spec.ID, &engine.Mock{Rank: engine.Specific})
		}
	}
	return n
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// HasUIDs reports whether its release publishes them.
func (n *Navigator) HasUIDs() bool { return n.release >= dialect.Jazzy }

// Period is the time between two ticks.
const Period = 10 * time.Millisecond

// Drive runs a goal, and cancels it if it takes longer than a time.
func (n *Navigator) Drive(limit time.Duration) {
	n.t.Helper()
	const rest, jitter = 5 * time.Second, 200 * time.Microsecond
	m := n.machine
	n.Results = append(n.Results, engine.Halted)
	start := m.Now()
	n.changeKey(blackboard.Key{Name: "goal"}, value.Text(start.String()))
	for tick := time.Duration(0); tick < limit; tick += Period {
		must(n.t, m.Advance(start.Add(tick+time.Duration(n.random.Int64N(int64(jitter))))))
		if n.random.Float64() < n.Surprises {
			n.surprise()
		}
		result, err := m.Tick()
		must(n.t, err)
		if result == engine.Running || !n.HasUIDs() {
			n.flush()
		}
		if result.Done() {
			n.Results[len(n.Results)-1] = engine.Did(result)
			break
		}
	}
	must(n.t, m.Advance(m.Now().Add(Period)))
	n.halt()
	must(n.t, m.Advance(m.Now().Add(rest)))
}

// halt leaves the root's status alone up to Iron, and the nodes that are not running.
func (n *Navigator) halt() {
	if n.HasUIDs() {
		must(n.t, n.machine.Halt())
		return
	}
	must(n.t, n.machine.HaltNode(engine.Root))
}

func (n *Navigator) changeKey(key blackboard.Key, to value.Value) {
	board := n.machine.Board()
	board.Store(board.Resolve(key).Slot, to)
}

func (n *Navigator) surprise() {
	tree := n.machine.Tree()
	for _, index := range n.random.Perm(tree.Len()) {
		spec := &tree.Specs[index]
		for _, world := range spec.Kind.Traits.Data.World {
			if tries := world.Tries(n.machine, spec); len(tries) > 0 && spec.Port(world.Port).Key != "" {
				n.machine.Board().Store(spec.Port(world.Port).Ref.Slot, tries[n.random.IntN(len(tries))])
				return
			}
		}
	}
}

func (n *Navigator) flush() {
	if len(n.pending) > 0 {
		n.Messages = append(n.Messages, n.pending)
	}
	n.pending = nil
}

func (n *Navigator) observe(event *engine.Event) {
	if event.Kind != engine.StatusChanged || event.Status == engine.Idle && !n.LogsResets {
		return
	}
	n.stamp = max(n.stamp+2, Start+time.Duration(event.Time).Microseconds())
	name := n.machine.Tree().Spec(event.Node).Label()
	n.pending = append(n.pending, Change{Node: event.Node, Name: name, From: event.From, To: event.Status, Stamp: n.stamp, Goal: len(n.Results)})
}

// Answer implements engine.Oracle.
func (n *Navigator) Answer(id engine.NodeID) *engine.Play {
	spec, now := n.machine.Tree().Spec(id), n.machine.Now()
	usual, isKnown := spec.UsualPlay()
	isInstant := !spec.Kind.MayRun() || isKnown && usual.After == 0
	if !isInstant && n.machine.Status(id) != engine.Running {
		longest := cmp.Or(usual.After, time.Second)
		n.due[id] = now.Add(Period + time.Duration(n.random.Int64N(int64(longest))))
	}
	failures := n.Failures
	if usual.After < time.Second && isKnown { // Planners and services are steadier than drives.
		failures /= 4
	}
	switch codes := spec.Kind.Codes; {
	case !isInstant && now < n.due[id]:
		return &engine.Play{Status: engine.Running}
	case n.random.Float64() >= failures:
		return &engine.Play{Status: engine.Success}
	case len(codes) > 0 && n.random.IntN(3) == 0:
		return &engine.Play{Status: engine.Failure, Code: codes[n.random.IntN(len(codes))].Name}
	}
	return &engine.Play{Status: engine.Failure}
}

// Choose implements engine.Oracle. No mock leaves a choice.
func (*Navigator) Choose(_ engine.NodeID, play *engine.Play, _ engine.Outcomes) engine.Status {
	return play.Status
}

// Changes returns all that have been published.
func (n *Navigator) Changes() []Change { return slices.Concat(n.Messages...) }

// Errand is a navigator's tree in format 4 whose recoveries go by error codes and give way to a new goal. It has twins of
// every sort. Without its first attribute it is a tree of format 3.
const Errand = `<root BTCPP_format="4">
  <BehaviorTree ID="Errand">
    <RecoveryNode name="Errand" number_of_retries="4">
      <PipelineSequence>
        <PlannerSelector selected_planner="{planner}" default_planner="Grid"/>
        <RateController hz="2">
          <RecoveryNode name="ComputePathToPose" number_of_retries="1">
            <ComputePathToPose goal="{goal}" path="{path}" planner_id="{planner}" error_code_id="{plan_code}"/>
            <Sequence>
              <WouldAPlannerRecoveryHelp error_code="{plan_code}"/>
              <ClearEntireCostmap service_name="global"/>
            </Sequence>
          </RecoveryNode>
        </RateController>
        <RecoveryNode name="FollowPath" number_of_retries="1">
          <FollowPath path="{path}" error_code_id="{drive_code}"/>
          <Sequence>
            <WouldAControllerRecoveryHelp error_code="{drive_code}"/>
            <ClearEntireCostmap service_name="local"/>
          </Sequence>
        </RecoveryNode>
      </PipelineSequence>
      <Sequence>
        <Fallback>
          <WouldAPlannerRecoveryHelp error_code="{plan_code}"/>
          <WouldAControllerRecoveryHelp error_code="{drive_code}"/>
        </Fallback>
        <ReactiveFallback>
          <GoalUpdated/>
          <RoundRobin>
            <BackUp backup_dist="0.1" backup_speed="0.1"/>
            <Sequence><Spin spin_dist="1"/><Wait wait_duration="1"/><Spin spin_dist="-1"/></Sequence>
            <Wait wait_duration="2"/>
          </RoundRobin>
        </ReactiveFallback>
      </Sequence>
    </RecoveryNode>
  </BehaviorTree>
</root>`

// ErrandFor returns Errand in the format of a release.
func ErrandFor(release dialect.Release) string {
	if release.Nav2Format() == dialect.Format3 {
		return strings.Replace(Errand, ` BTCPP_format="4"`, "", 1)
	}
	return Errand
}
