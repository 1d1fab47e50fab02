package suite

import (
	"iter"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/internal/parallel"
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
func Run(config debug.Config, cases []Case) iter.Seq[*Test] {
	return parallel.Map(cases, func(c Case) *Test {
		began, test := time.Now(), &Test{Case: c}
		if c.Tree != "" {
			test.run(config)
		} else if c.Stranded {
			pos := source.Pos{File: &source.File{Path: c.Scenario}, Offset: source.WholeFile}
			test.Verdict, test.Failures = Unusable, []Failure{{Problem: source.Problemf(pos, "it has checks, but no tree of its name lies beside it")}}
		}
		test.Took = time.Since(began)
		return test
	})
}

func (t *Test) run(config debug.Config) {
	config.Path, config.Scenario = t.Tree, t.Scenario
	loaded := debug.Load(config, nil)
	if loaded.Err != nil {
		p := player{}
		p.fail(Unusable, source.ProblemsOf(loaded.Err, source.Pos{})...)
		t.Result = p.Result
		return
	}
	session := debug.NewSession(loaded)
	defer session.Close()
	t.seen = make([]engine.Outcomes, session.Tree().Len()+1)
	t.Result = Play(session, Audience{Explain: true, Entry: func(entry *debug.Entry) {
		if entry.What == debug.Happened && entry.Kind == engine.Returned {
			t.seen[entry.Node] |= engine.OutcomesOf(entry.Status)
		}
	}})
	t.tree = session.Tree()
}
