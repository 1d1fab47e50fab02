package timing_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// This file is the judge of the property tests. It plays ordinary runs, and shares no code with what it judges.

// observed is what some runs have shown of one node.
type observed struct {
	started, finished, halted bool
	shortest, longest         time.Duration
	// outlasted is the longest that a run of it had gone on when the play ended.
	outlasted time.Duration
}

// oracle answers with the choices that pick makes.
type oracle struct {
	machine *engine.Machine
	pick    func(options []engine.Status) engine.Status
}

func (o oracle) Starts(engine.NodeID) {}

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
	return o.pick(options)
}

// playOnce plays some lines after an opening, and adds what it sees. With pick, it makes the choices that are left open.
// It reports whether the root is still running at the end.
func playOnce(opening *replay.Run, lines []scenario.Line, pick func([]engine.Status) engine.Status, seen []observed) (run *replay.Run, unmet bool) {
	run, err := opening.WithLines(lines)
	if err != nil {
		panic(err)
	}
	defer run.Close()
	m := run.Machine()
	if pick != nil {
		run.Play(task.Unlimited(), replay.To(replay.Start))
		m.Oracle = oracle{machine: m, pick: pick}
		for spec := range m.Live() {
			if world.IsFree(m, spec) {
				m.SetMock(spec.ID, &engine.Mock{Rank: engine.Specific})
			}
		}
	}
	since := map[engine.NodeID]engine.Time{}
	run.Listen(replay.Listener{Detail: engine.Everything, Hear: func(entry *replay.LogEntry) {
		unmet = unmet || entry.Class() == replay.ClassUnmet
		start, isOpen := since[entry.Node]
		node, took := &seen[entry.Node], entry.Time.Sub(start)
		switch {
		case entry.Message != nil:
		case entry.Kind == engine.Entered && !isOpen:
			since[entry.Node] = entry.Time
			node.started = true
		case entry.Kind == engine.WasHalted && isOpen:
			node.halted = true
			delete(since, entry.Node)
		case entry.Kind == engine.Returned && isOpen && entry.Status != engine.Running:
			delete(since, entry.Node)
			if entry.Status.Done() && !node.finished {
				node.finished, node.shortest = true, took
			}
			if entry.Status.Done() {
				node.shortest, node.longest = min(node.shortest, took), max(node.longest, took)
			}
		}
	}})
	run.Play(task.Unlimited(), replay.To(replay.Never))
	for node, start := range since {
		if run.Raised() == nil && run.Host().Result == engine.Running {
			seen[node].outlasted = max(seen[node].outlasted, m.Now().Sub(start))
		}
	}
	return run, unmet
}

func playFor(d time.Duration) []scenario.Line {
	return []scenario.Line{{Command: scenario.PlayFor(d)}}
}

// playAll plays every run. It reports false if there are too many, or one does not end within a horizon.
func playAll(opening *replay.Run, horizon time.Duration, mostRuns int) ([]observed, bool) {
	seen := make([]observed, opening.Tree().Len()+1)
	type choice struct{ taken, of int }
	var path []choice
	for range mostRuns {
		const mostChoices = 200
		asked := 0
		run, _ := playOnce(opening, playFor(horizon), func(options []engine.Status) engine.Status {
			if len(options) == 1 {
				return options[0]
			}
			if asked == len(path) {
				path = append(path, choice{of: len(options)})
			}
			asked++
			return options[path[asked-1].taken]
		}, seen)
		if run.Raised() != nil || run.Host().Result == engine.Running || asked > mostChoices {
			return nil, false
		}
		for len(path) > 0 && path[len(path)-1].taken == path[len(path)-1].of-1 {
			path = path[:len(path)-1]
		}
		if len(path) == 0 {
			return seen, true
		}
		path[len(path)-1].taken++
	}
	return nil, false
}

// contradiction says how what was seen of a node lies outside its bound, or returns "".
func contradiction(bound bounds.Bound, seen observed) string {
	switch {
	case seen.started && bound.Fate == bounds.NeverStarts:
		return "it started"
	case seen.finished && bound.Fate != bounds.MayFinish:
		return "it finished"
	case seen.finished && (seen.shortest < bound.Soonest || seen.longest > bound.Latest):
		return fmt.Sprintf("it took from %v to %v", seen.shortest, seen.longest)
	}
	return ""
}

func spell(bound bounds.Bound) string {
	latest := bound.Latest.String()
	if bound.Latest == timing.Forever {
		latest = "never"
	}
	text := bound.Soonest.String() + ".." + latest
	switch {
	case bound.Fate == bounds.NeverStarts:
		return "never starts"
	case bound.Fate == bounds.NeverFinishes:
		return "never finishes"
	case !bound.Attained:
		return text + "?"
	}
	return text
}

// sample is a random tree with its scenario.
type sample struct{ xml, setUp string }

func (s sample) String() string { return s.xml + "\n" + s.setUp }

func (s sample) open(t debugtest.Failer) *replay.Run {
	return debugtest.Open(t, s.xml, "tree.bts", s.setUp).Session.Opening()
}

// generator makes samples. A plain one has only controls, decorators and timers that keep nothing from one run to the next.
type generator struct {
	*rand.Rand
	isPlain, isFormat3, isNav2 bool
	leaves                     int
	setUp                      strings.Builder
}

func randomSample(seed uint64, isPlain bool, depth int) sample {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 14)), isPlain: isPlain}
	g.isFormat3 = g.IntN(5) == 0
	g.isNav2 = !isPlain && g.IntN(4) == 0
	if g.isNav2 {
		g.isFormat3 = false
		g.setUp.WriteString(g.pick("ros jazzy\n", "ros kilted\n", "ros rolling\n"))
	} else if !isPlain && !g.isFormat3 {
		g.setUp.WriteString(g.pick("", "", "", "btcpp 4.6.2\n", "btcpp 4.8\n"))
	}
	g.setUp.WriteString(g.pick("period 100ms", "period 100ms", "period 100ms", "period 70ms", "period 100ms once", "period 100ms exactly-once") + "\n")
	if !isPlain {
		g.setUp.WriteString("set a 0\nset limit 250\n" + g.pick("", "", "at 200ms set a 1\n", "at 130ms set limit 100\n"))
	}
	root := g.node(depth, true)
	if g.isFormat3 {
		root = debugtest.Format3(root)
	}
	return sample{xml: root, setUp: g.setUp.String()}
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) node(depth int, isRoot bool) string {
	attribute := ""
	if !g.isPlain && !g.isFormat3 && g.IntN(10) == 0 {
		attribute = g.pick(` _skipIf="a == 1"`, ` _while="a == 0"`, ` _successIf="a == 1"`, ` _post="a = 1 - a"`, ` _onHalted="a = 1"`)
	}
	if depth == 0 || !isRoot && g.IntN(5) == 0 {
		return "<" + g.leaf() + attribute + "/>"
	}
	tag, children := g.decorator(), 1
	if g.IntN(2) == 0 {
		tag, children = g.control()
	}
	text := "<" + tag + attribute + ">"
	for range children {
		text += g.node(depth-1, false)
	}
	name, _, _ := strings.Cut(tag, " ")
	return text + "</" + name + ">"
}

func (g *generator) leaf() string {
	switch kind := g.IntN(12); {
	case kind == 0:
		return g.pick("AlwaysSuccess", "AlwaysFailure")
	case kind == 1 && !g.isFormat3:
		return g.pick(`Sleep msec="150"`, `Sleep msec="200"`, `Sleep msec="30"`)
	case kind == 2 && !g.isPlain && !g.isFormat3:
		return g.pick(`Script code="a = 1 - a"`, `ScriptCondition code="a == 0"`, `HasTimeoutElapsed timeout_sec="0.2"`, `Sleep msec="{limit}"`)
	}
	g.leaves++
	name := fmt.Sprint("L", g.leaves)
	if g.IntN(8) == 0 {
		return name
	}
	mock := g.play()
	if !g.isPlain && g.IntN(4) == 0 {
		mock += g.pick(", ", " 2 times, ") + g.play()
	}
	fmt.Fprintf(&g.setUp, "mock %s %s\n", name, mock)
	if !g.isPlain && g.IntN(30) == 0 {
		fmt.Fprintf(&g.setUp, "at 150ms %s\n", g.pick("mock "+name+" "+g.play(), "force "+name+" failure", "halt "+name))
	}
	return name
}

func (g *generator) play() string {
	results := g.pick("success", "success", "failure", "success|failure", "success|failure", "success|failure", "success|running")
	return results + g.pick("", "", " after 100ms", " after 130ms", " after 0s..200ms", " after 50ms..250ms", " after 300ms", " after 1 tick", " after 0..2 ticks")
}

func (g *generator) decorator() string {
	switch {
	case g.isNav2 && g.IntN(4) == 0:
		return g.pick(`RateController hz="4"`, "SingleTrigger")
	case g.isPlain || g.IntN(3) > 0:
		return g.pick("Inverter", "ForceSuccess", "ForceFailure", `Timeout msec="200"`, `Timeout msec="250"`, `Timeout msec="430"`, `Timeout msec="600"`,
			`Delay delay_msec="100"`, `Delay delay_msec="120"`, `RetryUntilSuccessful num_attempts="2"`, `RetryUntilSuccessful num_attempts="3"`,
			`Repeat num_cycles="2"`, g.pick("KeepRunningUntilFailure", `RetryUntilSuccessful num_attempts="-1"`, `Repeat num_cycles="0"`))
	case g.isFormat3:
		return g.pick(`Cooldown cooldown_sec="0.3"`, `Timeout msec="{limit}"`, `BlackboardCheckInt value_A="{a}" value_B="0" return_on_mismatch="FAILURE"`)
	}
	return g.pick(`Cooldown cooldown_sec="0.3"`, `Timeout msec="{limit}"`, "RunOnce", `RunOnce then_skip="false"`, `LoopInt queue="1;2" value="{item}"`,
		`Precondition if="a == 0" else="FAILURE"`, `Precondition if="a == 1" else="RUNNING"`, `SkipUnlessUpdated entry="a"`, `WaitValueUpdate entry="a"`)
}

func (g *generator) control() (tag string, children int) {
	children = 2 + g.IntN(2)
	switch {
	case g.isNav2 && g.IntN(2) == 0:
		return g.pick("PipelineSequence", "PipelineSequence", "RoundRobin", `RecoveryNode number_of_retries="2"`), 2
	case !g.isPlain && g.IntN(4) == 0 && g.isFormat3:
		return g.pick("SequenceStar", "WhileDoElse", `Switch2 variable="{a}" case_1="0" case_2="1"`), 3
	case !g.isPlain && g.IntN(4) == 0 && !g.isFormat3:
		return g.pick("SequenceWithMemory", "WhileDoElse", `Switch2 variable="{a}" case_1="0" case_2="1"`), 3
	case g.isFormat3:
		return g.pick("Sequence", "Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "IfThenElse",
			`Parallel success_threshold="-1"`, `Parallel success_threshold="1"`, `Parallel success_threshold="2" failure_threshold="2"`), children
	}
	return g.pick("Sequence", "Sequence", "Fallback", "Fallback", "ReactiveSequence", "ReactiveFallback", "IfThenElse", "AsyncSequence", "AsyncFallback",
		"Parallel", `Parallel success_count="1"`, `Parallel success_count="1" failure_count="2"`, "ParallelAll", `ParallelAll max_failures="2"`), children
}
