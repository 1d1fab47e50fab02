package timing_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore/exploretest"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/value"
)

// This file is the judge of the property tests. It plays ordinary runs, and shares no code with what it judges.

// observed is what some runs have shown of one node.
type observed struct {
	started, finished, halted, skipped bool
	shortest, longest                  time.Duration
	// unfinished is set if a play ended during a run of it, and outlasted is the longest that such a run had gone on.
	unfinished bool
	outlasted  time.Duration
	// fired is set if its timer has found its child running.
	fired bool
}

// chooser makes the choices that a scenario leaves open. It returns an index.
type chooser interface {
	result(options []engine.Status) int
	value(options int) int
}

// oracle is how a machine asks a chooser.
type oracle struct {
	machine *engine.Machine
	chooser
}

func (o oracle) Answer(node engine.NodeID) *engine.Play {
	allowed := o.machine.PossibleAnswers(node)
	if !o.machine.Tree().Spec(node).Kind.MayRun() {
		allowed &= engine.Finishes
	}
	return &engine.Play{Status: o.Choose(node, nil, allowed)}
}

func (o oracle) Choose(_ engine.NodeID, _ *engine.Play, allowed engine.Outcomes) engine.Status {
	var options []engine.Status
	for _, status := range []engine.Status{engine.Success, engine.Failure, engine.Running} {
		if allowed.Has(engine.Did(status)) {
			options = append(options, status)
		}
	}
	return options[o.result(options)]
}

// nav2Keys are those of Nav2's world that the samples read.
var nav2Keys = []struct {
	name   string
	values []value.Value
}{
	{"goal", []value.Value{value.Text("here"), value.Text("there")}},
	{"robot_distance", []value.Value{value.Real(0), value.Real(1), value.Real(2)}},
	{"path_is_longer", []value.Value{value.Truth(false), value.Truth(true)}},
	{"pause_requested", []value.Value{value.Truth(false), value.Truth(true)}},
}

// act does what the world may do just before a tick.
func (o oracle) act(run *replay.Run, changing []string) {
	board := o.machine.Board()
	change := func(slot blackboard.Slot, values []value.Value) {
		held := board.Entry(slot).Value
		if chosen, err := values[o.value(len(values))].To(held.Type()); err == nil && chosen != held {
			board.Store(slot, chosen)
		}
	}
	for _, varied := range run.Varied() {
		values := varied.Values
		if held := board.Entry(varied.Slot).Value; !slices.Contains(values, held) { // The world may leave what the tree has written.
			values = append(slices.Clip(values), held)
		}
		change(varied.Slot, values)
	}
	for _, key := range nav2Keys {
		if slices.Contains(changing, key.name) {
			change(board.Resolve(blackboard.Key{Scope: blackboard.Root, Name: key.name}).Slot, key.values)
		}
	}
	for spec := range o.machine.Live() {
		if mock := o.machine.Mock(spec.ID); world.IsFree(o.machine, spec) && (mock == nil || !mock.Asks()) {
			asking := &engine.Mock{Rank: engine.Wildcard}
			if mock != nil && mock.Rank == engine.Specific {
				asking.Rank = engine.Specific
			}
			o.machine.SetMock(spec.ID, asking)
		}
	}
}

// judge plays the runs of one opening, and keeps what they show of each node by its uid.
type judge struct {
	opening *replay.Run
	// changing names the keys that the world may change.
	changing []string
	seen     []observed
	// end is the moment beyond which no play goes.
	end replay.Moment
	// sawUnmet is set once a check of the scenario has failed.
	sawUnmet bool
}

func newJudge(opening *replay.Run) *judge {
	return &judge{opening: opening, changing: world.PremisesOf(opening).Keys, seen: make([]observed, opening.Tree().Len()+1), end: replay.Never}
}

// play plays some lines after the opening. Without a chooser it is a plain run. It reports whether the root had a result.
func (j *judge) play(lines []scenario.Line, choices chooser) bool {
	run, err := j.opening.WithLines(lines)
	if err != nil {
		panic(err)
	}
	defer run.Close()
	m := run.Machine()
	outside := oracle{machine: m, chooser: choices}
	if choices != nil {
		run.Play(task.Unlimited(), replay.To(replay.Start))
		m.Oracle = outside
	}
	since := map[engine.NodeID]engine.Time{}
	run.Listen(replay.Listener{Detail: engine.Everything, Hear: func(entry *replay.LogEntry) {
		j.sawUnmet = j.sawUnmet || entry.Class() == replay.ClassUnmet
		if entry.Message != nil {
			return
		}
		if choices != nil && entry.Kind == engine.Entered && entry.Node == engine.Root {
			outside.act(run, j.changing)
		}
		j.hear(m, &entry.Event, since)
	}})
	run.Play(task.Unlimited(), replay.To(j.end))
	if run.Raised() != nil {
		return false
	}
	for node, start := range since {
		j.seen[node].unfinished = true
		j.seen[node].outlasted = max(j.seen[node].outlasted, m.Now().Sub(start))
	}
	return run.Host().Result != engine.Running && !run.Host().Loops
}

// hear times the nodes. since holds when each run that is open started.
func (j *judge) hear(m *engine.Machine, event *engine.Event, since map[engine.NodeID]engine.Time) {
	start, isOpen := since[event.Node]
	node := &j.seen[event.Node]
	switch {
	case event.Kind == engine.Entered && !isOpen:
		since[event.Node] = event.Time
		node.started = true
	case event.Kind == engine.TimerFired && !m.Tree().Spec(event.Node).IsLeaf():
		node.fired = node.fired || m.Status(event.Node+1) == engine.Running
	case event.Kind == engine.WasHalted && isOpen:
		delete(since, event.Node)
		node.halted = true
	case event.Kind == engine.Returned && isOpen && event.Status == engine.Skipped:
		delete(since, event.Node)
		node.skipped = true
	case event.Kind == engine.Returned && isOpen && event.Status.Done():
		delete(since, event.Node)
		took := event.Time.Sub(start)
		if !node.finished || took < node.shortest {
			node.shortest = took
		}
		node.longest = max(node.longest, took)
		node.finished = true
	}
}

func playFor(d time.Duration) []scenario.Line {
	return []scenario.Line{{Command: scenario.PlayFor(d)}}
}

// byChance is a chooser with a temper of its own, so that some runs are slow, some unlucky and some restless.
type byChance struct {
	*rand.Rand
	patience, luck, restlessness float64
}

func (c byChance) result(options []engine.Status) int {
	last := len(options) - 1
	switch {
	case options[last] == engine.Running && (last == 0 || c.Float64() < c.patience):
		return last
	case last > 0 && options[1] == engine.Failure && c.Float64() > c.luck:
		return 1
	}
	return 0
}

func (c byChance) value(options int) int {
	if c.Float64() < c.restlessness {
		return c.IntN(options)
	}
	return 0
}

func (j *judge) playAtRandom(seed uint64, runs int, horizon time.Duration) {
	random := rand.New(rand.NewPCG(seed, 1))
	for range runs {
		j.play(playFor(horizon), byChance{Rand: random, patience: random.Float64(), luck: random.Float64(), restlessness: random.Float64()})
	}
}

// inTurn is a chooser that leaves each real choice to the pick of exploretest.EveryChoice, and counts those.
type inTurn struct {
	pick  func(options int) int
	asked int
}

func (c *inTurn) result(options []engine.Status) int { return c.value(len(options)) }

func (c *inTurn) value(options int) int {
	if options == 1 {
		return 0
	}
	c.asked++
	return c.pick(options)
}

// playAll plays every run. It reports false if there are too many, or one has no result within a horizon.
func (j *judge) playAll(horizon time.Duration, mostRuns int) bool {
	const mostChoices = 200
	return exploretest.EveryChoice(mostRuns, func(pick func(options int) int) bool {
		choices := &inTurn{pick: pick}
		return j.play(playFor(horizon), choices) && choices.asked <= mostChoices
	})
}

// contradiction says how what was seen lies outside some bounds, or returns "".
func (j *judge) contradiction(boundOf func(engine.NodeID) bounds.Bound) string {
	for spec := range j.opening.Tree().All() {
		bound, seen := boundOf(spec.ID), j.seen[spec.ID]
		starts := seen.started && bound.Fate == bounds.NeverStarts
		finishes := seen.finished && (bound.Fate != bounds.MayFinish || seen.shortest < bound.Soonest || seen.longest > bound.Latest)
		runsOn := spec.ID == engine.Root && seen.outlasted > bound.Latest
		if starts || finishes || runsOn {
			return fmt.Sprintf("node %d has the bound %s, but the runs show %+v", spec.ID, spell(bound), seen)
		}
	}
	return ""
}

// contradictedLimit is contradiction for what is said of the time limits.
func (j *judge) contradictedLimit(times *timing.Times) string {
	for _, limit := range times.Limits() {
		child := j.seen[limit.Node+1]
		if j.seen[limit.Node].fired && !limit.MayFire || child.finished && (!limit.MayPass || child.shortest < limit.ChildSoonest || child.longest > limit.ChildLatest) {
			return fmt.Sprintf("the limit is %+v, but the runs show %+v of it and %+v of its child", limit, j.seen[limit.Node], child)
		}
	}
	return ""
}

// spell writes a bound in few words. A question mark follows a time that no run is known to take.
func spell(bound bounds.Bound) string {
	doubt := func(isAttained bool) string {
		if isAttained {
			return ""
		}
		return "?"
	}
	latest := bound.Latest.String()
	if bound.Latest == timing.Forever {
		latest = "forever"
	}
	switch bound.Fate {
	case bounds.NeverStarts:
		return "never starts"
	case bounds.NeverFinishes:
		return "never finishes"
	default:
		return bound.Soonest.String() + doubt(bound.SoonestAttained) + ".." + latest + doubt(bound.Attained)
	}
}
