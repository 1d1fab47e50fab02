package suite

import (
	"iter"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/internal/parallel"
	"bttui/engine/lint"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/source"
)

// Test is a case that has been run.
type Test struct {
	Case
	Result
	Took time.Duration
	// Warnings do not fail the test. They include its Breaches.
	Warnings source.Problems
	// StandIns are the types of the leaves that ran with no mock.
	StandIns []string
	// RootOutcome is what the root did in the latest tick.
	RootOutcome engine.Outcome

	tree *engine.Tree
	seen []engine.Outcomes // by uid
}

// Passed reports whether the scenario checked something, and all was well.
func (t *Test) Passed() bool { return t.Verdict == Done && t.Checks > 0 }

// Failed reports whether anything was wrong. A test that checks nothing neither passes nor fails.
func (t *Test) Failed() bool { return t.Verdict != Done }

// Returned returns all that a node returned in the test, which must have got as far as a tree.
func (t *Test) Returned(id engine.NodeID) engine.Outcomes { return t.seen[id] }

// Run plays the cases on all cores, and yields them in order.
func Run(config project.Config, cases []Case) iter.Seq[*Test] {
	return parallel.Map(cases, func(c Case) *Test { return RunOne(config, c) })
}

// RunOne plays one case.
func RunOne(config project.Config, c Case) *Test { return RunUnlessGone(config, c, nil) }

// RunUnlessGone is RunOne for a caller who may go away. gone is as in an Observer. A test that it ends is Unusable.
func RunUnlessGone(config project.Config, c Case, gone func() bool) *Test {
	config.Path = c.Tree
	config.Scenario = c.Scenario
	return runCase(c, func() *project.Loaded { return project.Load(config) }, gone)
}

// RunLoaded is RunUnlessGone for a scenario that has been loaded, and that must check something.
func RunLoaded(files *project.Loaded, gone func() bool) *Test {
	c := Case{Scenario: files.Config.Scenario, Tree: files.Config.Path, MustCheck: true}
	return runCase(c, func() *project.Loaded { return files }, gone)
}

func runCase(c Case, load func() *project.Loaded, gone func() bool) *Test {
	began := time.Now()
	test := &Test{Case: c}
	switch {
	case c.Unreadable != nil:
		test.fail(Unusable, *c.Unreadable)
	case c.Tree != "":
		test.run(load(), gone)
	case c.Stranded:
		test.fail(Unusable, source.Problemf(wholeFile(c.Scenario), "it has checks, but no tree of its name lies beside it"))
	}
	if c.MustCheck && !test.Passed() && !test.Failed() {
		test.fail(Unusable, source.Problemf(wholeFile(c.Scenario), "it checks nothing; add a line such as: expect root success"))
	}
	test.Took = time.Since(began)
	return test
}

func (t *Test) run(files *project.Loaded, gone func() bool) {
	if files.Err != nil {
		t.fail(Unusable, source.ProblemsOf(files.Err, source.Pos{})...)
		return
	}
	session := debug.NewSession(files, debug.Limits{})
	defer session.Close()
	t.seen = make([]engine.Outcomes, files.Built.Len()+1)
	untested := newGaps(session)
	doubtful := &doubts{session: session}
	t.Result = Play(session, Observer{
		Explain:     true,
		SkipsWrites: true,
		Gone:        gone,
		Command:     untested.begin,
		Entry: func(entry *replay.LogEntry) {
			if entry.IsEvent(engine.Returned) {
				t.seen[entry.Node] |= engine.OutcomesOf(entry.Status)
			}
			untested.hear(entry)
			doubtful.hear(entry)
		},
	})
	t.tree = session.Built().Tree
	// A scenario that checks nothing is never green, so it has nothing to be wrong about.
	if t.canGoOn() && (t.Checks > 0 || t.Failed()) {
		t.fail(Unmet, untested.finish(t.seen)...)
	}
	if t.canGoOn() {
		// A refusal goes first, since it is the likely cause of any other failure.
		others := t.Failures
		t.Failures = nil
		t.fail(Unusable, lint.Refusals(session.Built())...)
		t.Failures = append(t.Failures, others...)
	}
	t.Warnings = slices.Concat(foreignProject(files), doubtful.finish(t.Failures), untested.doubts)
	t.StandIns = doubtful.standIns.inOrder
	t.RootOutcome = session.Run().Machine().Outcome(engine.Root)
}
