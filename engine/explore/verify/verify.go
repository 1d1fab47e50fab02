// Package verify answers "does this rule hold in every run?". A run is what `play` does from a scenario's set-up, under
// some choice of all that the scenario leaves open.
//
// Each rule goes through some stages, and the cheap ones come first for all rules. Package proof or the bounds on time may
// show that it holds. A guided search of the real runs, which allows few surprises, may show that it does not, and so may
// random runs or the slowest one. Otherwise every state of the real runs is visited. A counterexample counts only once an
// ordinary run has failed on it.
package verify

import (
	"slices"
	"sync"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
)

// Verdict is what came of a rule, or of them all.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota
	Proved
	Refuted
)

// Finding is what came of one rule.
type Finding struct {
	Line    scenario.Line
	Verdict Verdict
	// Proof, if it is Proved, is how the rule was shown to hold without a visit to every state.
	Proof proof.Attempt
	// Timed is set if it was proved by a bound on how long a node can take.
	Timed *TimeBound
	// End is that of the search of the real runs, if there was one. It saw so many States, and every run of so many Ticks.
	End           explore.End
	States, Ticks int
	// WasTested is false for a rule that holds only because nothing ever puts it to the test.
	WasTested bool
	// RestsOn is a node that keeps a rule from being proved although no run breaks it: a guess, or one that hides its
	// use of the clock. It is 0 if there is none.
	RestsOn engine.NodeID

	rule       proof.Rule
	soughtHang bool
}

func isEventually(f Finding) bool { return f.rule.Promise != nil && f.rule.Promise.Trigger == nil }

// Report is the answer to a `verify`.
type Report struct {
	Verdict  Verdict
	Findings []Finding
	// Counterexample is nil unless the verdict is Refuted.
	Counterexample *Counterexample
	// MayRaise is set if an error of the tree has been neither found nor ruled out. The rules hold up to such an error.
	MayRaise bool
	// EndlessLoops are the nodes that might start their child again and again within one tick. An `always` or a `never` is
	// judged when a tick ends, so it holds up to such a tick.
	EndlessLoops []engine.NodeID
	// Flaws are the reasons for which the tree is not one that a robot would run.
	Flaws source.Problems
	// NodesSearched adds up the sizes of the machines on which proofs and searches ran, as a measure of the work.
	NodesSearched int
	world.Premises
}

// Class implements replay.Message.
func (*Report) Class() replay.Class { return replay.ClassProof }

// Withhold takes back the verdict Proved if the tree has flaws. A counterexample stands.
func (r *Report) Withhold(flaws source.Problems) {
	r.Flaws = flaws
	if len(flaws) > 0 && r.Verdict == Proved {
		r.Verdict = Undecided
	}
}

type verifier struct {
	meter  *task.Meter
	run    *replay.Run
	bounds explore.Bounds
	prover *proof.Prover
	report *Report

	// These are the same for every rule. Each is worked out when the first needs it.
	timeBounds       func() *bounds.Tree
	times            func() *timing.Times
	isInterferedWith func() bool
	sightings        sightings
	hasRandomDoubts  bool
}

func newVerifier(meter *task.Meter, run *replay.Run, limits explore.Bounds) *verifier {
	return &verifier{
		meter:            meter,
		run:              run,
		bounds:           limits,
		prover:           proof.NewProver(run, limits),
		report:           &Report{},
		timeBounds:       sync.OnceValue(func() *bounds.Tree { return bounds.Of(run) }),
		times:            sync.OnceValue(func() *timing.Times { return timing.Measure(meter, run) }),
		isInterferedWith: sync.OnceValue(func() bool { return isInterferedWith(run) }),
	}
}

// Rules verifies the `always`, `never`, `eventually` and `whenever` among some inputs, each from the start. The run has
// played its set-up and nothing more. An error of the tree is a counterexample too, since no rule is checked after it.
func Rules(meter *task.Meter, run *replay.Run, rules []replay.Input, limits explore.Bounds) *Report {
	v := newVerifier(meter, run, limits)
	for i := range rules {
		v.report.Findings = append(v.report.Findings, Finding{Line: rules[i].ForPeople(), rule: proof.RuleOf(run, &rules[i])})
		v.report.Findings[i].Line.Pos = rules[i].Pos
		v.report.Findings[i].Line.FromProject = rules[i].FromProject
	}
	var read []blackboard.Key
	for _, finding := range v.report.Findings {
		read = append(read, finding.rule.Keys()...)
	}
	v.prover.Premises = world.PremisesOf(run, read...)
	// The quickest answer of all is a hang that breaks an `eventually`. But it takes the whole tree, so only the first looks for
	// one before its proof is tried.
	if first := slices.IndexFunc(v.report.Findings, isEventually); first >= 0 {
		v.seekHang(&v.report.Findings[first])
	}
	v.seekErrors()
	v.forOpenRules(v.proveOrRefute)
	v.forOpenRules(v.seekDeep)
	v.forOpenRules(v.visitEveryState)
	v.report.Premises = v.prover.Premises
	v.report.NodesSearched += v.prover.NodesSearched
	switch {
	case v.report.Counterexample != nil:
		v.report.Verdict = Refuted
	case !slices.ContainsFunc(v.report.Findings, func(finding Finding) bool { return finding.Verdict != Proved }):
		v.report.Verdict = Proved
	}
	return v.report
}

// IsRule reports whether a line is one that Rules can verify.
func IsRule(line scenario.Line) bool {
	return line.Is(scenario.Check) && line.Is(scenario.SurvivesRestart)
}

func (v *verifier) isOpen() bool { return v.report.Counterexample == nil && !v.meter.Cancelled() }

func (v *verifier) forOpenRules(stage func(*Finding)) {
	for i := range v.report.Findings {
		if finding := &v.report.Findings[i]; v.isOpen() && finding.Verdict == Undecided && finding.RestsOn == 0 {
			stage(finding)
		}
	}
}

// seekHang tries the one run in which every leaf runs for ever, which is what breaks most `eventually` lines.
func (v *verifier) seekHang(f *Finding) {
	if isEventually(*f) && !f.soughtHang && v.isOpen() {
		f.soughtHang = true
		hanging := slices.Repeat([]engine.Status{engine.Running}, v.run.Tree().Len()+1)
		v.seekWithSurprises(f, v.worldFor(f.rule, hanging), 0)
	}
}

func (v *verifier) proveOrRefute(f *Finding) {
	if v.proveByTiming(f) || v.prove(f, explore.Look) {
		return
	}
	v.seekHang(f)
	if v.isOpen() {
		v.seekGuided(f)
	}
}

// prove reports whether there is no counterexample.
func (v *verifier) prove(f *Finding, budget explore.Budget) bool {
	if f.rule.Promise != nil && v.mayBeStopped() {
		return false
	}
	f.Proof = v.prover.Prove(v.meter, f.rule, budget)
	if f.Proof.Proved {
		f.WasTested = f.Proof.WasTested
		f.settle(f.Proof.Guess)
		v.report.MayRaise = v.report.MayRaise || f.Proof.MetError
	}
	return f.Proof.Proved
}

// settle is for a rule that no run breaks. restsOn may be 0.
func (f *Finding) settle(restsOn engine.NodeID) {
	f.RestsOn = restsOn
	if restsOn == 0 {
		f.Verdict = Proved
	}
}

const mostSurprises = 3

// seekGuided steers towards the rule's nodes, and has a leaf give a forbidden outcome at its first chance.
func (v *verifier) seekGuided(f *Finding) {
	guide := world.Steer(v.run.Tree(), f.rule.Nodes())
	if invariant := f.rule.Invariant; invariant != nil && invariant.Node != 0 && invariant.Never {
		guide[invariant.Node] = world.StatusFor(invariant.Outcome)
	}
	w := v.worldFor(f.rule, guide)
	for surprises := 0; surprises <= mostSurprises && v.isOpen(); surprises++ {
		if v.seekWithSurprises(f, w, surprises) != explore.Exhausted {
			return
		}
	}
}

func (v *verifier) seekWithSurprises(f *Finding, w *world.World, most int) explore.End {
	search := v.newSearch(w, f.rule, explore.Options{LimitsSurprises: true, MostSurprises: most})
	if search.Run(v.meter, explore.Look) == explore.Found {
		v.refute(f, w, search.Progress)
	}
	return search.End
}

// seekDeep is for the runs that lie too far for a search of every state. A short one comes first, since what it finds is the shortest.
func (v *verifier) seekDeep(f *Finding) {
	if v.visit(f, explore.Look); f.End != explore.Searching {
		return
	}
	v.wander(f, 4*explore.Look)
	if v.isOpen() {
		v.refuteByTiming(f)
	}
}

func (v *verifier) wander(f *Finding, budget explore.Budget) {
	w := v.worldFor(f.rule, world.Steer(v.run.Tree(), f.rule.Nodes()))
	if path, found := explore.Wander(v.meter, hosted{proof.NewJudge(f.rule, w)}, w.Tree.Len(), budget); found {
		v.refute(f, w, explore.Progress{Path: path})
	}
}

// wanderingPerState lets random runs have about as much work as a search that has hit its bound.
const wanderingPerState = 150

func (v *verifier) visitEveryState(f *Finding) {
	if f.Proof.IsUnfinished && v.prove(f, explore.Unlimited) {
		return
	}
	v.visit(f, explore.Unlimited)
	if f.End == explore.TooManyStates || f.End == explore.TooMuchMemory { // Random runs need no memory.
		v.wander(f, explore.Budget(wanderingPerState*f.States))
	}
}

func (v *verifier) visit(f *Finding, budget explore.Budget) {
	w := v.worldFor(f.rule, nil)
	search := v.newSearch(w, f.rule, explore.Options{})
	f.End = search.Run(v.meter, budget)
	f.States = search.States
	f.Ticks = search.Depth
	switch f.End {
	case explore.Found:
		v.refute(f, w, search.Progress)
	case explore.Exhausted:
		v.prover.Premises.NoteDoubts(w)
		// The search for an `eventually` leaves each run at its event, and any other sees it through.
		if f.rule.Promise == nil || f.rule.Promise.Trigger != nil {
			v.report.MayRaise = false
		}
		f.WasTested = slices.ContainsFunc(search.Models(), func(model explore.Model) bool { return model.(hosted).WasTested })
		restsOn := w.HiddenClockReader()
		if guesses := v.prover.Premises.Guesses; restsOn == 0 && len(guesses) > 0 {
			restsOn = guesses[0]
		}
		f.settle(restsOn)
	default:
	}
}

func (v *verifier) worldFor(rule proof.Rule, guide []engine.Status) *world.World {
	v.report.NodesSearched += v.run.Tree().Len()
	return world.New(v.run, world.Options{Reads: rule.Keys(), Texts: rule.Texts(), Watched: rule.Nodes(), Guide: guide, ChangesBetweenTicks: true})
}

// newSearch fills in those of the options that follow from the world and the rule.
func (v *verifier) newSearch(w *world.World, rule proof.Rule, options explore.Options) *explore.Search {
	options.NewModel = func() explore.Model { return hosted{proof.NewJudge(rule, w)} }
	options.Size = w.Tree.Len()
	options.Bounds = v.bounds
	options.SeeksLoops = rule.Promise != nil
	return explore.New(options)
}

func (v *verifier) refute(f *Finding, w *world.World, found explore.Progress) {
	if example := counterexampleOf(v.run, f, w, found); example != nil {
		v.prover.Premises.NoteDoubts(w)
		v.accept(f, example)
	}
}

func (v *verifier) accept(f *Finding, example *Counterexample) {
	if !example.Raises {
		f.Verdict = Refuted
	}
	v.report.Counterexample = example
}
