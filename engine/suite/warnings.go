package suite

import (
	"path/filepath"
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/explore/verify"
	"bttui/engine/inspect"
	"bttui/engine/lint"
	"bttui/engine/project"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/wording"
)

// doubts gathers what a test's result rests on, or what is amiss beside it, and does not fail the test.
type doubts struct {
	session *debug.Session
	noticed source.Problems
	// standIns are the types of the leaves that ran with no mock, in the order in which they did.
	standIns names
}

func (d *doubts) hear(entry *replay.LogEntry) {
	run := d.session.Run()
	switch message := entry.Message.(type) {
	case *verify.Report:
		for _, finding := range message.Findings {
			if finding.Verdict == verify.Proved && !finding.WasTested && !finding.Line.FromProject {
				d.noticed = append(d.noticed, source.Problem{Pos: finding.Line.Pos, Message: wording.NeverTested(finding.Line)})
			}
		}
	case replay.Remark, replay.QuirkMet, replay.Spins:
		pos := wholeFile(d.session.Files().Config.Path)
		if entry.Node != 0 {
			pos = run.Tree().Spec(entry.Node).Pos
		}
		notice := source.Problem{Pos: pos, Message: wording.Entry(run.Tree(), entry)}
		if len(d.noticed) < mostGaps && !slices.Contains(d.noticed, notice) {
			d.noticed = append(d.noticed, notice)
		}
	case nil:
		ran := entry.Kind == engine.Returned && entry.Status != engine.Skipped && entry.Cause.Reason != engine.Forced
		if ran && inspect.IsStandIn(run.Machine(), entry.Node) {
			d.standIns.add(run.Tree().Spec(entry.Node).Type)
		}
	}
}

// names keeps each once. The zero value has none.
type names struct {
	inOrder []string
	known   map[string]bool
}

func (n *names) add(name string) {
	if n.known == nil {
		n.known = map[string]bool{}
	}
	if !n.known[name] {
		n.known[name] = true
		n.inOrder = append(n.inOrder, name)
	}
}

// finish returns the warnings, less those about a place at which the test has failed.
func (d *doubts) finish(failures []Failure) source.Problems {
	built := d.session.Built()
	loading := lint.Unsilenced(built.File, slices.Concat(d.session.Warnings(), built.Refusals()))
	failedAt := map[source.Pos]bool{}
	for _, failure := range failures {
		if failure.Number == 0 {
			failedAt[failure.Pos] = true
		}
	}
	loading = slices.DeleteFunc(loading, func(warning source.Problem) bool { return failedAt[warning.Pos] })
	return slices.Concat(loading, UnsetKeys(d.session), d.noticed, missedPauses(d.session.Run()))
}

// foreignProject warns if a tree has another project file than its scenario, which lies elsewhere. Whoever hands in a tree
// could otherwise change, unseen, what a specification finds.
func foreignProject(files *project.Loaded) source.Problems {
	if files.Project == "" {
		return nil
	}
	disk := files.Config.FS
	ofScenario := project.Find(source.NewFiles(disk), filepath.Dir(files.Config.Scenario))
	if ofScenario == files.Project || source.Identity(disk, ofScenario) == source.Identity(disk, files.Project) {
		return nil
	}
	return source.Problems{source.Problemf(wholeFile(files.Config.Path), "it ran with the set-up in %s, which can mock or redefine any node", files.Project)}
}

func missedPauses(run *replay.Run) (warnings source.Problems) {
	for _, in := range run.History().Journal() {
		if in.Missed && in.Pos.Known() {
			warnings = append(warnings, source.Problemf(in.Pos, "the tick never got to this point, so the next lines were done at its end"))
		}
	}
	return warnings
}

// Warnings gathers those of many tests, and keeps each once for its tree. The zero value is ready.
type Warnings struct {
	byTree map[string]*treeWarnings
}

type treeWarnings struct {
	problems source.Problems
	// known holds the text of each problem, since each test has its own copy of a file.
	known    map[string]bool
	standIns names
	// resting counts the tests that rest on those.
	resting int
}

// Add takes in a test.
func (w *Warnings) Add(test *Test) {
	if w.byTree == nil {
		w.byTree = map[string]*treeWarnings{}
	}
	tree := w.byTree[test.Tree]
	if tree == nil {
		tree = &treeWarnings{known: map[string]bool{}}
		w.byTree[test.Tree] = tree
	}
	for _, warning := range test.Warnings {
		if text := warning.Error(); !tree.known[text] {
			tree.known[text] = true
			tree.problems = append(tree.problems, warning)
		}
	}
	if len(test.StandIns) > 0 && (test.Passed() || test.Failed()) {
		tree.resting++
		for _, name := range test.StandIns {
			tree.standIns.add(name)
		}
	}
}

// Of returns the warnings about a tree. One of them tells of all the stand-ins that its tests rest on.
func (w *Warnings) Of(path string) source.Problems {
	const mostNamed = 8
	tree := w.byTree[path]
	switch {
	case tree == nil:
		return nil
	case tree.resting == 0:
		return tree.problems
	}
	standIns := source.Problemf(wholeFile(path), "%s rested on stand-ins for %s; say what they do, as in: mock %s success",
		prose.Count(tree.resting, "test"), prose.List(tree.standIns.inOrder, mostNamed), scenario.Quote(tree.standIns.inOrder[0]))
	return slices.Concat(source.Problems{standIns}, tree.problems)
}
