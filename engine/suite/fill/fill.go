// Package fill makes the scenarios that close the gaps in a tree's coverage.
//
// It takes the set-ups that the tree's own scenarios suggest, one after the other. From each it makes one search for all
// the gaps that are still open, and writes the ways that this finds as scenarios. Each is then played as a test, and
// counts only if it passes, and only for what it was seen to close. At the end, those that others make needless are dropped.
package fill

import (
	"cmp"
	"io/fs"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/explore"
	"bttui/engine/explore/reach"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/task"
)

// Request is one tree whose gaps are to be closed.
type Request struct {
	Config   project.Config
	Coverage suite.Coverage
	// Scenarios are the paths of the tree's own, from which the set-up is taken.
	Scenarios []string
	// Deadline is when to give up, by the clock Now.
	Deadline time.Time
	Now      func() time.Time
	// Report is told often how far the work has got. It may be nil.
	Report func(Progress)
	// Gone is asked often, and ends the work by returning true. The result is then of no use. It may be nil.
	Gone func() bool
}

// Progress is how far the work on a tree has got.
type Progress struct {
	// Found counts the gaps that are closed or that a way has been found to.
	Gaps, Found, Closed int
	// States counts those of the search under way.
	States int
}

// Gap is one thing that no test has made a node do.
type Gap struct {
	Pos   source.Pos
	Label string
	// Status is the result that it never returned. It is Idle for a node that can have none, and was never ticked.
	Status engine.Status
}

// Scenario is a test that passes.
type Scenario struct {
	// Path lies beside the tree, and no file had it when it was chosen.
	Path, Text string
	// Closes are the gaps that no earlier scenario of the result closes.
	Closes []Gap
}

// Obstacle is why a gap is still open.
type Obstacle uint8

// The obstacles.
const (
	Unreachable Obstacle = iota // From each set-up, a search saw every state.
	Undecided                   // See Result.HitBound.
	Untestable                  // There is a way, but it would not pass as a test.
)

// OpenGap is a gap that no scenario closes.
type OpenGap struct {
	Gap
	Obstacle Obstacle
	// Failure is that of the test, for a gap that is Untestable.
	Failure source.Problem
}

// Result is what came of a Request.
type Result struct {
	Gaps      int
	Scenarios []Scenario
	Open      []OpenGap
	// HitBound is set if a search hit a bound or the time ran out, and GuessedKeys if each set-up lacked a key that the
	// tree reads. Either leaves the gaps that were not reached Undecided.
	HitBound, GuessedKeys bool
	// Raised is the first error that ended a run of a search, which was followed no further. It may be nil.
	Raised error
	// Err is why no test of the tree can pass. If it is set, nothing was searched.
	Err error
}

type filler struct {
	Request
	ledger   *ledger
	drafts   []*draft
	hitBound bool
	raised   error
	progress Progress
}

// Tree closes as many of a tree's gaps as it can in the time.
func Tree(request Request) Result {
	f := &filler{Request: request, ledger: newLedger(GapsOf(request.Coverage))}
	f.Config.Path = f.Coverage.Tree
	f.progress.Gaps = len(f.ledger.gaps)
	result := Result{Gaps: len(f.ledger.gaps), Err: f.Coverage.Err}
	if result.Gaps == 0 || result.Err != nil {
		return result
	}
	setUps, err := f.usableSetUps()
	if err != nil {
		result.Err = err
		return result
	}
	f.tryEach(setUps)
	result.HitBound = f.hitBound
	result.GuessedKeys = !slices.ContainsFunc(setUps, func(s setUp) bool { return s.guesses == "" })
	result.Scenarios = f.finish(fewest(f.drafts))
	result.Open = f.ledger.openGaps(!result.HitBound && !result.GuessedKeys)
	result.Raised = f.raised
	return result
}

func (f *filler) isGone() bool { return f.Gone != nil && f.Gone() }

func (f *filler) timeLeft() time.Duration {
	if f.isGone() {
		return 0
	}
	return f.Deadline.Sub(f.Now())
}

// tryEach searches from one set-up after the other, while there are gaps and time. Then come their variants, and those
// of each variant in which a node did something new.
func (f *filler) tryEach(setUps []setUp) {
	queue := slices.Clone(setUps)
	queued := map[setUp]bool{}
	seen := map[reach.Goal]bool{}
	for i := 0; i < len(queue) && f.ledger.open > 0; i++ {
		if f.timeLeft() <= 0 {
			f.hitBound = true
			return
		}
		session, err := f.open(queue[i])
		if err != nil { // It is a variant, and the key's type refuses its value.
			continue
		}
		survey := f.searchFrom(queue[i], session)
		isOriginal := i < len(setUps)
		if isOriginal {
			f.raised = cmp.Or(f.raised, survey.Error)
		}
		known := len(seen)
		for _, goal := range survey.Seen {
			seen[goal] = true
		}
		if isOriginal || len(seen) > known {
			for _, variant := range f.variants(queue[i], session, survey.Seen) {
				if !queued[variant] {
					queued[variant] = true
					queue = append(queue, variant)
				}
			}
		}
		session.Close()
	}
}

// searchFrom uses up to half of the time that is left for its search, and keeps the rest for playing the ways and for
// the other set-ups.
func (f *filler) searchFrom(s setUp, session *debug.Session) *reach.Survey {
	freeLeaves(session, s.keepsMocks)
	tree := session.Built().Tree
	closedBy := func(goal reach.Goal) []*entry {
		return f.ledger.closedBy(tree.Spec(goal.Node), engine.OutcomesOf(goal.Outcome))
	}

	found := map[*entry]bool{}
	meter := f.meterUntil(f.Now().Add(f.timeLeft() / 2))
	survey := reach.SurveyFrom(meter, session.Run(), session.Finder(), explore.Bounds{}, func(goal reach.Goal) bool {
		for _, gap := range closedBy(goal) {
			if !gap.closed {
				found[gap] = true
			}
		}
		f.progress.Found = f.progress.Closed + len(found)
		return len(found) < f.ledger.open
	})
	if survey.End != explore.Exhausted && len(found) < f.ledger.open {
		f.hitBound = true
	}
	wanted := func(id engine.NodeID) engine.Outcomes { return f.ledger.wantedOf(tree.Spec(id)) }
	for _, goal := range survey.Seen {
		sought := slices.DeleteFunc(closedBy(goal), func(gap *entry) bool { return gap.closed })
		switch {
		case len(sought) == 0:
		case f.timeLeft() <= 0:
			f.hitBound = true
		default:
			// A way that goes on to show more may run into a guess or an error, which the plain way stops short of.
			for _, steering := range []func(engine.NodeID) engine.Outcomes{wanted, nil} {
				if !sought[0].closed {
					lines, way := survey.Lines(goal, steering)
					f.trySpellings(draft{setUp: s, aim: sought[0], omitsRoot: way.Visit != 0 || goal.Node == engine.Root}, lines, session)
				}
			}
		}
	}
	return survey
}

func (f *filler) meterUntil(end time.Time) *task.Meter {
	const workBetweenLooks = 1 << 14
	return task.Every(workBetweenLooks, func(search task.Progress) bool {
		f.progress.States = search.States
		f.report()
		return f.Now().Before(end) && !f.isGone()
	})
}

func (f *filler) report() {
	if f.Report != nil {
		f.Report(f.progress)
	}
}

// trySpellings gives a draft the shortest spelling of its way that works. The session has done its set-up.
func (f *filler) trySpellings(d draft, way []scenario.Line, session *debug.Session) {
	// A wildcard would replace those of the project's mocks that the set-up keeps.
	if short, isShorter := withWildcard(way, session.Finder()); isShorter && !d.setUp.keepsMocks {
		f.try(d.withWay(short), session)
	}
	if !d.aim.closed {
		f.try(d.withWay(way), session)
	}
}

// try plays a draft as a test, and keeps it if it passes and closes its gap.
func (f *filler) try(d *draft, session *debug.Session) {
	test := suite.RunLoaded(session.Files().WithScenario(d.body()), f.Gone)
	if f.isGone() {
		return
	}
	d.aim.wasFound = true
	if !test.Passed() {
		d.aim.failure = &test.Failures[0].Problem
		return
	}
	d.rootOutcome = test.RootOutcome
	for spec := range session.Built().All() {
		d.closes = append(d.closes, f.ledger.closedBy(spec, test.Returned(spec.ID))...)
	}
	f.drafts = append(f.drafts, d)
	f.ledger.close(d.closes)
	f.progress.Closed = f.progress.Gaps - f.ledger.open
	f.report()
}

// withScenario returns the configuration in which a text is a scenario beside the tree.
func (f *filler) withScenario(text string) project.Config {
	config := f.Config
	config.Scenario = pathFor(config.Path, "fill")
	config.Given = map[string]string{config.Scenario: text}
	return config
}

// isTaken reports whether a path has a file, or even a link that leads to none.
func isTaken(disk fs.FS, path string) bool {
	_, err := fs.Lstat(disk, path)
	return err == nil
}
