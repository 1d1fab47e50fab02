package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"time"

	"bttui/engine"
	"bttui/engine/atomicfile"
	"bttui/engine/project"
	"bttui/engine/prose"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/suite/fill"
)

// FillOptions say whose gaps in coverage to close, and what to do with the scenarios.
type FillOptions struct {
	Config project.Config
	// Untested are the files of trees that have no scenario.
	Untested       []string
	Write, Verbose bool
	// TimeLimit is for all the trees together.
	TimeLimit time.Duration
}

// Fill runs some tests, and then prints or writes the scenarios that close their gaps. Progress and the gaps that stay
// open go to diagnostics. The error is one of writing.
func Fill(out, diagnostics io.Writer, cases []suite.Case, options FillOptions) (suite.Verdict, error) {
	w, notes := bufio.NewWriter(out), bufio.NewWriter(diagnostics)
	defer func() { _ = notes.Flush() }() // There is nowhere left to report this.
	verdict := suite.Done
	var coverages suite.Coverages
	scenarios := map[string][]string{}
	for test := range suite.Run(options.Config, cases) {
		coverages.Add(test)
		scenarios[test.Tree] = append(scenarios[test.Tree], test.Scenario)
		if test.Failed() {
			verdict = max(verdict, test.Verdict)
			writeLine(notes, fmt.Sprintf("%s fails: %s", test.Scenario, test.Failures[0].Error()))
		}
	}
	coverages.AddUntested(options.Config, options.Untested)
	trees := coverages.Each()
	end := time.Now().Add(options.TimeLimit)
	for i, coverage := range trees {
		result := fill.Tree(fill.Request{
			Config:    options.Config,
			Coverage:  coverage,
			Scenarios: scenarios[coverage.Tree],
			Deadline:  time.Now().Add(time.Until(end) / time.Duration(withGaps(trees[i:]))),
			Now:       time.Now,
			Report:    fillProgress(notes, coverage.Tree),
		})
		if err := deliver(w, result.Scenarios, options.Write); err != nil {
			return suite.Unusable, err
		}
		verdict = max(verdict, explainFill(notes, coverage.Tree, result, options.Verbose))
		_ = notes.Flush() // There is nowhere to report this.
	}
	return verdict, nil
}

// withGaps counts the trees that will share the time, and is at least 1.
func withGaps(trees []suite.Coverage) (count int) {
	for _, tree := range trees {
		if len(tree.Gaps) > 0 {
			count++
		}
	}
	return max(count, 1)
}

func fillProgress(notes *bufio.Writer, tree string) func(fill.Progress) {
	const interval = 2 * time.Second
	reported := time.Now()
	return func(p fill.Progress) {
		if time.Since(reported) < interval {
			return
		}
		reported = time.Now()
		writeLine(notes, fmt.Sprintf("%s: %d of %s found in %s, %d closed", tree, p.Found, prose.Count(p.Gaps, "gap"), prose.Count(p.States, "state"), p.Closed))
		_ = notes.Flush() // There is nowhere to report this.
	}
}

func deliver(w *bufio.Writer, scenarios []fill.Scenario, write bool) error {
	for _, s := range scenarios {
		if !write {
			writeLine(w, "# ==> "+s.Path+" <==")
			_, _ = w.WriteString(s.Text + "\n") // Flush reports it.
			continue
		}
		if err := atomicfile.WriteText(s.Path, s.Text, false); err != nil {
			return errors.Join(fmt.Errorf("%s: %w", s.Path, err), w.Flush())
		}
		writeRow(w, "wrote", s.Path, "closes "+prose.Count(len(s.Closes), "gap"))
	}
	return w.Flush()
}

// explainFill lists the gaps that stay open, and sums up.
func explainFill(notes *bufio.Writer, tree string, result fill.Result, verbose bool) suite.Verdict {
	const mostListed = 20
	switch {
	case result.Err != nil:
		writeLine(notes, fmt.Sprintf("%s: no test of it can pass: %s", tree, source.ProblemsOf(result.Err, source.Pos{})[0].Error()))
		return suite.Unusable
	case result.Gaps == 0:
		writeLine(notes, tree+": no gaps")
		return suite.Done
	}
	counts := map[fill.Obstacle]int{}
	for _, gap := range result.Open {
		counts[gap.Obstacle]++
		if verbose || counts[gap.Obstacle] <= mostListed {
			writeLine(notes, fmt.Sprintf("%s: %s", gap.Pos, gap.Describe()))
		}
	}
	writeLine(notes, tree+": "+result.Summary())
	if counts[fill.Unreachable] > 0 {
		writeLine(notes, "    Unreachable assumes that the keys start as its scenarios set them, or at values that the tree compares them with,")
		writeLine(notes, "    and that only the tree and the mocks of those scenarios change them.")
	}
	if raised, failed := errors.AsType[*engine.Error](result.Raised); failed && len(result.Open) > 0 {
		writeLine(notes, fmt.Sprintf("    Some runs end in an error, and were followed no further: %s: %s", raised.Node.Pos, raised))
	}
	if counts[fill.Undecided] > 0 && result.HitBound {
		writeLine(notes, "    A search hit its bound on time or on size. Try a longer --timeout, or `bttui reach` for one gap.")
	}
	if counts[fill.Undecided] > 0 && result.GuessedKeys {
		writeLine(notes, "    The tree reads keys that nothing sets, and their values were guessed. Set them in "+project.ScenarioBeside(tree)+".")
	}
	switch {
	case counts[fill.Undecided] > 0:
		return suite.Undecided
	case counts[fill.Untestable] > 0:
		return suite.Unmet
	}
	return suite.Done
}
