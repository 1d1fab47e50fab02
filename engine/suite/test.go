package suite

import (
	"iter"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/internal/parallel"
	"bttui/engine/project"
	"bttui/engine/replay"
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
		if c.Tree != "" {
			test.run(config)
		} else if c.Stranded {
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
	t.Result = Play(session, Observer{Explain: true, Entry: func(entry *replay.LogEntry) {
		if entry.IsEvent(engine.Returned) {
			t.seen[entry.Node] |= engine.OutcomesOf(entry.Status)
		}
	}})
	t.tree = session.Built().Tree
	if t.canGoOn() {
		t.failBrokenNode()
	}
}

// failBrokenNode keeps a test from passing on a file that no robot could run, just because it never got to the fault.
func (t *Test) failBrokenNode() {
	for spec := range t.tree.All() {
		if spec.Fault != "" {
			t.fail(Unusable, source.Problemf(spec.Pos, "%s cannot run: %s", spec.Label(), spec.Fault))
			return
		}
	}
}
