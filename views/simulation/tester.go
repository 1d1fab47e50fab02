package simulation

import (
	"errors"
	"fmt"
	"time"

	"bttui/engine"
	"bttui/engine/atomicfile"
	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/suite/fill"
	"bttui/engine/task"
	"bttui/views/ui"
)

// fillTime is how long the search for the missing tests may take, as for `bttui test --fill`.
const fillTime = time.Minute

// tester runs the tests of the session's tree in the background, and does what is chosen on their page. The tests read
// the files afresh and have sessions of their own, so the user's run stays as it is.
type tester struct {
	ctx     *ui.Context
	session *debug.Session
	worker  *worker
	limits  debug.Limits
	do      func(scenario.Line) ui.Reply
}

func (s *Simulation) tester() *tester {
	s.player.Stop()
	return &tester{ctx: s.ctx, session: s.session, worker: s.worker, limits: s.limits, do: s.do}
}

// testReport is what the page of tests shows.
type testReport struct {
	suite.Standing
	// filled is nil unless the gaps have just been filled.
	filled *fill.Result
	err    error
}

// config returns what `bttui test` would load the tree with, given the debugger's flags.
func (t *tester) config() project.Config {
	config := t.session.Files().Config
	config.Scenario = ""
	config.OptionalScenario = false
	config.Typed = nil
	config.Folders = &project.FolderCache{}
	return config
}

func (t *tester) runTests() ui.Reply {
	config := t.config()
	return t.openReport(func(meter *task.Meter) testReport { return reportOn(meter, config) })
}

func reportOn(meter *task.Meter, config project.Config) testReport {
	meter.Report(func() task.Progress { return task.Progress{Stage: task.Testing} })
	report, _ := task.AwaitStoppable(meter, func(abandoned func() bool) testReport {
		standing, err := suite.StandingOf(config, abandoned)
		return testReport{Standing: standing, err: err}
	})
	return report
}

// openReport has the worker make a report, and opens its page unless the user has cancelled that.
func (t *tester) openReport(makeReport func(*task.Meter) testReport) ui.Reply {
	var report testReport
	op := func(meter *task.Meter) (debug.Result, error) {
		report = makeReport(meter)
		return debug.Result{}, report.err
	}
	t.ctx.ClearMessage()
	return t.worker.start(ui.ForCommand, op, func(end outcome) ui.Reply {
		if end.cancelled || end.err != nil {
			return ui.Fail(end.err)
		}
		// A key that was refused during the work has left a complaint, which no longer holds.
		t.ctx.ClearMessage()
		return ui.Open(newTestPage(t, report))
	})
}

// fillGaps writes the tests that a tree lacks, and then runs them all again. Cancelling the search writes nothing.
func (t *tester) fillGaps(standing suite.Standing) ui.Reply {
	config := t.config()
	return t.openReport(func(meter *task.Meter) testReport {
		meter.Report(func() task.Progress { return task.Progress{Stage: task.Filling} })
		filled, finished := task.AwaitStoppable(meter, func(abandoned func() bool) fill.Result {
			return fill.Tree(fill.Request{
				Config:    config,
				Coverage:  standing.Coverage,
				Scenarios: standing.Scenarios(),
				Deadline:  time.Now().Add(fillTime),
				Now:       time.Now,
				Gone:      abandoned,
			})
		})
		if !finished {
			return testReport{}
		}
		if filled.Err != nil {
			return testReport{err: fmt.Errorf("no test of this tree can pass: %w", filled.Err)}
		}
		if err := task.Complete(meter, func() error { return writeScenarios(filled.Scenarios) }); err != nil {
			return testReport{err: err}
		}
		report := reportOn(meter, config)
		report.filled = &filled
		return report
	})
}

func writeScenarios(scenarios []fill.Scenario) error {
	for _, s := range scenarios {
		if err := atomicfile.WriteText(s.Path, s.Text, false); err != nil {
			return fmt.Errorf("%s: %w", s.Path, err)
		}
	}
	return nil
}

// openTest puts a test's scenario in the session's place: at one of its failures or, for the number 0, after its set-up.
func (t *tester) openTest(test *suite.Test, failure int) ui.Reply {
	config := t.config()
	config.Scenario = test.Scenario
	prepare := func() *Prepared { return Prepare(config, Options{Limits: t.limits, Failure: failure}) }
	return ui.Background(ui.Loading, prepare, func(prepared *Prepared) ui.Reply {
		if prepared.Err != nil {
			prepared.Discard()
			return ui.Fail(prepared.Err)
		}
		return ui.Reply{Subject: New(t.ctx, prepared)}
	})
}

// reach searches from the session's moment for a way to close a gap. In a subtree, it aims at the first call.
func (t *tester) reach(gap fill.Gap) ui.Reply {
	node := t.nodeAt(gap.Pos)
	if node == 0 {
		return ui.Fail(errors.New("that node is not in the tree that is running"))
	}
	// The outcome of an Idle status is Unticked, which a search takes for any.
	command := scenario.Reach{Outcome: engine.Did(gap.Status)}
	return t.do(scenario.Line{Command: command, Node: scenario.Word{Text: t.session.Finder().Name(node)}})
}

// nodeAt returns the first node that is written at a position of another load of the same files, or 0.
func (t *tester) nodeAt(pos source.Pos) engine.NodeID {
	for spec := range t.session.Built().All() {
		if suite.PlaceOf(spec.Pos) == suite.PlaceOf(pos) {
			return spec.ID
		}
	}
	return 0
}
