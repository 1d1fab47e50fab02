package reach_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/save"
	"bttui/engine/explore"
	"bttui/engine/explore/reach"
	"bttui/engine/treetest"
	"bttui/engine/wording"
)

func search(r *debugtest.Rig, goal string) *reach.Plan {
	return r.Do("reach " + goal).Last.Answer.Message.(*reach.Plan)
}

// replayable returns the scenario that gets from the start of the run to a plan's goal.
func replayable(r *debugtest.Rig, plan *reach.Plan) string {
	lines := []string{r.Scenario(save.InputsOnly)}
	for _, line := range plan.Lines {
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

func TestReach(t *testing.T) {
	const overlapping = `<ReactiveFallback><Sequence><Condition ID="Low"/><Dock/></Sequence><Patrol/></ReactiveFallback>`
	const planning = `<RecoveryNode><FollowPath error_code_id="{code}"/><Sequence><AreErrorCodesPresent error_code="{code}" error_codes_to_check="102"/><Spin/></Sequence></RecoveryNode>`
	for name, c := range map[string]struct{ xml, setUp, goal, want string }{
		"a deadline":                 {debugtest.Limited, "mock Grasp running", "Timeout failure", "mock A success; tick; advance 1s; tick; expect Timeout failure"},
		"a halt between ticks":       {debugtest.Limited, "", "Grasp halted", "mock Grasp running; tick; advance 1s; expect Grasp halted"},
		"from the present moment":    {debugtest.Limited, "mock Grasp ask; tick; force Grasp running; advance 300ms", "Grasp halted", "after 0 ticks.; advance 700ms; expect"},
		"mocks stay":                 {debugtest.Limited, "mock Grasp success after 500ms", "Timeout failure", "unreachable"},
		"a choice of results":        {debugtest.Limited, "mock Grasp success|failure after 200ms", "Grasp failure", "mock Grasp failure after 1 tick; tick; advance 200ms; tick"},
		"the end of a range":         {debugtest.Limited, "mock Grasp success after 200ms..2s", "Grasp halted", "advance 200ms; tick; advance 800ms; expect"},
		"a range ends in time":       {debugtest.Limited, "mock Grasp success|failure after 0s..800ms", "Grasp halted", "unreachable"},
		"a choice is made afresh":    {`<Repeat num_cycles="2"><A/></Repeat>`, "mock A success, success|failure", "A failure", "mock A success, failure"},
		"any":                        {debugtest.Limited, "mock Grasp any", "Grasp halted", "mock Grasp running"},
		"a varied key":               {`<Sequence><IsLow level="{b}"/><Dock/></Sequence>`, "vary b 1, 0.1; mock IsLow when level < 0.2", "Dock", "set b 0.1; tick"},
		"a whole branch":             {`<Fallback><Sequence name="Go"><A/></Sequence><B/></Fallback>`, "mock Go success|failure", "B", "mock Go failure"},
		"a tick within a period":     {debugtest.Limited, "mock Grasp success after 950ms", "Timeout failure", "advance 1s; tick; expect"},
		"a wake-up is never late":    {`<Timeout msec="1000"><Sleep msec="950"/></Timeout>`, "", "root failure", "unreachable"},
		"between two moments":        {`<Timeout msec="1000"><Sequence><A/><Sleep msec="300"/><Sleep name="last" msec="300"/></Sequence></Timeout>`, "", "last halted", "expect last halted"},
		"a condition never runs":     {overlapping, "", "Low running", "unreachable"},
		"two at once":                {`<Parallel><A/><Delay delay_msec="5"><B/></Delay></Parallel>`, "", "B running while A", "tick; expect A running; expect B running"},
		"only for a moment":          {overlapping, "", "Dock running while Patrol", "overlap for a moment inside a tick"},
		"a real error code":          {planning, "", "Spin", "mock FollowPath failure with TF_ERROR"},
		"hidden by the tick's end":   {debugtest.Format3(`<RetryUntilSuccessful num_attempts="-1"><A/></RetryUntilSuccessful>`), "", "A failure", "until A return; expect A failure"},
		"a second run":               {`<RunOnce><A/></RunOnce>`, "", "root skipped", "starts the tree again"},
		"a scheduled input":          {`<ScriptCondition code="go"/>`, "set go 0; at 3s set go 1", "root success", "advance 3s; tick"},
		"a write that is new":        {`<Sequence><WasEntryUpdated entry="n"/><Script code="n = 1"/><AlwaysFailure/><B/></Sequence>`, "set n 1", "B", "unreachable"},
		"a clock that runs for ever": {`<PipelineSequence><ForceSuccess><HasTimeoutElapsed timeout_sec="0.2"/></ForceSuccess><RateController><A/></RateController><Sleep msec="70"/><AlwaysFailure/><B/></PipelineSequence>`, "", "B", "unreachable"},
		"a counter has no end":       {`<Sequence><Script code="n += 1"/><ScriptCondition code="n == 0"/><B/></Sequence>`, "set n 0", "B", "undecided: the search hit its bound on ticks"},
		"a leaf that is freed later": {`<A/>`, "mock A running; at 1s mock A off", "A failure", "advance 1s; mock A failure; tick"},
		"a leaf's output is named":   {`<Sequence><Read level="{b}"/><ScriptCondition code="b > 9"/><B/></Sequence>`, "set b 1", "B", "try: mock Read success with level=VALUE"},
		"a tick inside a halt": {`<Fallback><Parallel success_count="1"><A/><TryCatch catch_on_halt="true"><Sleep msec="9"/><C _post="h = 1"/></TryCatch></Parallel>
<AlwaysFailure _skipIf="h == 0" name="Goal"/></Fallback>`, "set h 0", "Goal failure", "expect Goal failure"},
		"an error is not hidden": {`<Sequence><ScriptCondition code="n"/><B/></Sequence>`, "", "B", "Some runs end in an error"},
	} {
		t.Run(name, func(t *testing.T) {
			r := debugtest.Open(t, c.xml).Do(c.setUp)
			plan := search(r, c.goal)
			told := append([]string{r.Answer()}, wording.PlanNotes(r.Tree(), plan)...)
			for _, line := range plan.Lines {
				told = append(told, line.String())
			}
			r.Has("the plan", strings.Join(told, "; "), c.want)
			if plan.End == explore.Found {
				debugtest.Open(t, c.xml).Do(replayable(r, plan))
			}
		})
	}
}

type deed struct {
	node    engine.NodeID
	outcome engine.Outcome
}

// bruteForce tries every answer of every stand-in, with and without moving the clock, and remembers nothing.
type bruteForce struct {
	m       *engine.Machine
	fewest  map[deed]int
	ticks   int
	budget  int
	waiting bool
}

// answerer is an oracle for a tree whose mocks only ask.
type answerer func() *engine.Play

func (a answerer) Answer(engine.NodeID) *engine.Play { return a() }

func (answerer) Choose(engine.NodeID, *engine.Play, engine.Outcomes) engine.Status {
	panic("no mock is open")
}

func (b *bruteForce) explore(ticks int) {
	before := b.m.Snapshot(&engine.State{})
	for _, waits := range []bool{false, true} {
		for answers := []int{}; b.budget > 0; b.budget-- {
			b.m.Restore(&before)
			asked := 0
			b.m.Oracle = answerer(func() *engine.Play {
				asked++
				if asked > len(answers) {
					answers = append(answers, 0)
				}
				return &engine.Play{Status: engine.Running + engine.Status(answers[asked-1])}
			})
			if timer, pending := b.m.NextTimer(); waits {
				b.ticks, b.waiting = ticks, true
				if !pending || b.m.Advance(timer.Due) != nil {
					break
				}
			}
			b.ticks, b.waiting = ticks+1, false
			if _, err := b.m.Tick(); err == nil && ticks+1 < bruteDepth {
				b.explore(ticks + 1)
			}
			for len(answers) > 0 && answers[len(answers)-1] == 2 {
				answers = answers[:len(answers)-1]
			}
			if len(answers) == 0 {
				break
			}
			answers[len(answers)-1]++
		}
	}
}

const bruteDepth = 4

func TestReachAgreesWithBruteForceAndReplays(t *testing.T) {
	ends := map[explore.End]int{}
	for seed := range uint64(160) {
		xml := treetest.Random(rand.New(rand.NewPCG(seed, 6)))
		r := debugtest.Open(t, xml).Do("set a 0; set b 0")
		if r.Tree().Len() > 9 {
			continue
		}
		b := &bruteForce{m: engine.NewMachine(r.Tree()), fewest: map[deed]int{}, budget: 8_000}
		state := r.Machine().Snapshot(&engine.State{})
		b.m.Restore(&state)
		for spec := range r.Tree().All() {
			if spec.Kind.Origin == engine.StandIn {
				b.m.SetMock(spec.ID, &engine.Mock{})
			}
		}
		b.m.Observe(func(event *engine.Event) {
			did := deed{event.Node, engine.Did(event.Status)}
			if event.Kind == engine.WasHalted {
				did.outcome = engine.Halted
			} else if event.Kind != engine.Returned || event.Status == engine.Running && b.waiting { // a timer's halt cannot be paused in
				return
			}
			if known, seen := b.fewest[did]; !seen || b.ticks < known {
				b.fewest[did] = b.ticks
			}
		}, engine.Everything)
		b.explore(0)
		for spec := range r.Tree().All() {
			for outcome := engine.Did(engine.Running); outcome <= engine.Halted; outcome++ {
				plan := search(r, fmt.Sprint(spec.ID, " ", outcome))
				ends[plan.End]++
				if ticks, found := b.fewest[deed{spec.ID, outcome}]; found && (plan.End != explore.Found || plan.Ticks > ticks) {
					t.Fatalf("seed %d: brute force has node %d %s in %d ticks, but: %s\n%s", seed, spec.ID, outcome, ticks, r.Answer(), xml)
				}
				if plan.End == explore.Found {
					replayed := debugtest.Open(&debugtest.Story{T: t, Lines: []string{xml, replayable(r, plan)}}, xml).Do("set a 0; set b 0")
					for _, line := range plan.Lines {
						replayed.Do(line.String())
					}
					if got := replayed.Machine(); got.Outcome(spec.ID) != outcome || int(got.Ticks()) != plan.Ticks {
						t.Fatalf("seed %d: this does not get there:\n%s%s", seed, replayable(r, plan), xml)
					}
				}
			}
		}
	}
	t.Log(ends)
	if ends[explore.Found] < 500 || ends[explore.Exhausted] < 500 {
		t.Errorf("too few cases of each sort: %v", ends)
	}
}

// BenchmarkReach searches for each node of the tree in the file that $BTTUI_REACH_TREE names.
func BenchmarkReach(b *testing.B) {
	xml, err := os.ReadFile(os.Getenv("BTTUI_REACH_TREE"))
	if err != nil {
		b.Skip("BTTUI_REACH_TREE names no file")
	}
	worst := map[explore.End]time.Duration{}
	limits := debug.Limits{Search: explore.Bounds{Ticks: 40}}
	for b.Loop() {
		for spec := range debugtest.Open(b, string(xml)).Tree().All() {
			for _, outcome := range []string{"", " success", " failure"} {
				began := time.Now()
				r := debugtest.OpenWith(b, limits, string(xml))
				end := search(r, fmt.Sprint(spec.ID, outcome)).End
				if end != explore.Found && end != explore.Exhausted {
					b.Error(r.Answer())
				}
				worst[end] = max(worst[end], time.Since(began))
			}
		}
	}
	b.ReportMetric(worst[explore.Found].Seconds()*1000, "ms-worst-found")
	b.ReportMetric(worst[explore.Exhausted].Seconds()*1000, "ms-worst-unreachable")
}
