package suite

import (
	"iter"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/internal/parallel"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// Test is a case that has been run.
type Test struct {
	Case
	Result
	Took time.Duration
	tree *engine.Tree
	seen []engine.Outcomes // by uid
}

// Passed reports whether the scenario checked something, and all was well.
func (t *Test) Passed() bool { return t.Verdict == Done && t.Checks > 0 }

// Failed reports whether anything was wrong. A test that checks nothing neither passes nor fails.
func (t *Test) Failed() bool { return t.Verdict != Done }

// Run plays the cases on all cores, and yields them in order.
func Run(config project.Config, cases []Case) iter.Seq[*Test] {
	return parallel.Map(cases, func(c Case) *Test {
		began := time.Now()
		test := &Test{Case: c}
		switch {
		case c.Tree != "":
			test.run(config)
		case c.Unreadable != nil:
			test.fail(Unusable, *c.Unreadable)
		case c.Stranded:
			pos := source.Pos{File: &source.File{Path: c.Scenario}, Offset: source.WholeFile}
			test.fail(Unusable, source.Problemf(pos, "it has checks, but no tree of its name lies beside it"))
		}
		test.Took = time.Since(began)
		return test
	})
}

func (t *Test) run(config project.Config) {
	config.Path = t.Tree
	config.Scenario = t.Scenario
	files := project.Load(config)
	if files.Err != nil {
		t.fail(Unusable, source.ProblemsOf(files.Err, source.Pos{})...)
		return
	}
	session := debug.NewSession(files, debug.Limits{})
	defer session.Close()
	t.seen = make([]engine.Outcomes, files.Built.Len()+1)
	untested := &gaps{session: session}
	t.Result = Play(session, Observer{
		Explain: true,
		Command: func(line scenario.Line) { untested.line = line },
		Entry: func(entry *replay.LogEntry) {
			if entry.IsEvent(engine.Returned) {
				t.seen[entry.Node] |= engine.OutcomesOf(entry.Status)
			}
			untested.hear(entry)
		},
	})
	t.tree = session.Built().Tree
	// A scenario that checks nothing is never green, so it has nothing to be wrong about.
	if t.canGoOn() && (t.Checks > 0 || t.Failed()) {
		t.fail(Unmet, untested.finish(t.seen)...)
	}
	if t.canGoOn() {
		t.fail(Unusable, refusals(session)...)
	}
}
