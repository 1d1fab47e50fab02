package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/suite"
)

// TestFormat is how the results of tests are printed.
type TestFormat uint8

// The formats.
const (
	TestText TestFormat = iota
	TestCSV
	TestJSON
)

// TestOptions say what a run of tests demands and prints.
type TestOptions struct {
	Format TestFormat
	// OneScenario is set if the tests are of one scenario on many trees, so that each tree has one result.
	OneScenario           bool
	Verbose, Cover        bool
	MinNodes, MinOutcomes float64 // percentages that each tree must reach
	// Untested are the files of trees that have no scenario. Coverage counts them, and loads them with Config.
	Untested []string
	Config   project.Config
	// Debugger gives the command that opens a case at one of its failures.
	Debugger func(c suite.Case, failure int) string
	JUnit    *JUnit // may be nil
}

// Covers reports whether coverage is printed or demanded.
func (o TestOptions) Covers() bool { return o.Cover || o.MinNodes > 0 || o.MinOutcomes > 0 }

// testPrinter is one format of the results.
type testPrinter interface {
	test(test *suite.Test)
	// end is given what is known only when all the tests are done. Its error is one of writing.
	end(summary *testSummary) error
}

// testSummary is what came of all the tests.
type testSummary struct {
	verdict              suite.Verdict
	passed, failed, idle int
	took                 time.Duration
	// trees are in the order of their first tests, and then come those that have none.
	trees  []*treeSummary
	byPath map[string]*treeSummary
}

// treeSummary is what concerns a tree, and not one of its tests.
type treeSummary struct {
	path     string
	warnings source.Problems
	// coverage is nil unless it was asked for and is known.
	coverage *suite.Coverage
	// shortfall says how that falls short of the thresholds, or is "".
	shortfall string
}

func (s *testSummary) tree(path string) *treeSummary {
	if s.byPath[path] == nil {
		s.byPath[path] = &treeSummary{path: path}
		s.trees = append(s.trees, s.byPath[path])
	}
	return s.byPath[path]
}

func (s *testSummary) count(test *suite.Test) {
	s.verdict = max(s.verdict, test.Verdict)
	switch {
	case test.Failed():
		s.failed++
	case test.Passed():
		s.passed++
	default:
		s.idle++
	}
	if test.Tree != "" {
		s.tree(test.Tree)
	}
}

// Tests runs tests and prints their results. The error is one of writing.
func Tests(out io.Writer, tests iter.Seq[*suite.Test], options TestOptions) (suite.Verdict, error) {
	w := bufio.NewWriter(out)
	printer := newTestPrinter(w, options)
	began := time.Now()
	summary := &testSummary{byPath: map[string]*treeSummary{}}
	var coverages suite.Coverages
	var warnings suite.Warnings
	for test := range tests {
		summary.count(test)
		warnings.Add(test)
		if options.Covers() {
			coverages.Add(test)
		}
		options.JUnit.add(test, failureLines(test, options, mostFailuresShown))
		printer.test(test)
		if err := w.Flush(); err != nil {
			return suite.Unusable, err
		}
	}
	for _, tree := range summary.trees {
		tree.warnings = warnings.Of(tree.path)
		options.JUnit.addWarnings(tree.path, tree.warnings)
	}
	coverages.AddUntested(options.Config, options.Untested)
	for _, coverage := range coverages.Each() {
		tree := summary.tree(coverage.Tree)
		tree.coverage = &coverage
		tree.shortfall = shortfallOf(coverage, options)
		if tree.shortfall != "" {
			summary.verdict = max(summary.verdict, suite.Unmet)
			options.JUnit.addShortfall(tree.path, tree.shortfall)
		}
	}
	if summary.passed == 0 {
		summary.verdict = max(summary.verdict, suite.Unmet)
	}
	summary.took = time.Since(began)
	if err := printer.end(summary); err != nil {
		return suite.Unusable, err
	}
	return summary.verdict, w.Flush()
}

func newTestPrinter(w *bufio.Writer, options TestOptions) testPrinter {
	switch {
	case options.Format == TestCSV:
		return &csvTests{w: w, testRows: testRows{options: options}}
	case options.Format == TestJSON:
		return &jsonTests{w: w, testRows: testRows{options: options}}
	case options.OneScenario:
		return &tableTests{w: w, testRows: testRows{options: options}}
	}
	return &textTests{w: w, options: options}
}

// shortfallOf returns what falls short of the thresholds, or "".
func shortfallOf(c suite.Coverage, options TestOptions) string {
	if c.Err != nil && max(options.MinNodes, options.MinOutcomes) > 0 {
		return untestedAndBroken(c)
	}
	var short []string
	demand := func(what string, share suite.Share, least float64) {
		if share.Percent() < least {
			short = append(short, fmt.Sprintf("%s coverage is %.1f%%, below the required %g%%", what, share.Percent(), least))
		}
	}
	demand("node", c.Nodes, options.MinNodes)
	demand("outcome", c.Outcomes, options.MinOutcomes)
	if short != nil && !c.HasScenario {
		short = append(short, "it has no scenario")
	}
	return strings.Join(short, "; ")
}

func untestedAndBroken(c suite.Coverage) string {
	return "it has no scenario, and cannot be loaded: " + source.ProblemsOf(c.Err, source.Pos{})[0].Error()
}

func whyIdle(test *suite.Test) string {
	if test.Tree == "" {
		return "no tree of this name"
	}
	return "no expectations"
}

// mostFailuresShown bounds those of one test.
const mostFailuresShown = 10

func failureLines(test *suite.Test, options TestOptions, shown int) (lines []string) {
	const width = 120
	for _, failure := range test.Failures[:min(len(test.Failures), shown)] {
		lines = append(lines, failure.Error())
		if line, _ := failure.Excerpt(width); line != "" {
			lines = append(lines, "    | "+line)
		}
		for i, sentence := range failure.Why {
			lead := "    why:  "
			if i > 0 {
				lead = strings.Repeat(" ", len(lead))
			}
			lines = append(lines, lead+sentence)
		}
		if failure.Number > 0 {
			lines = append(lines, "    open: "+options.Debugger(test.Case, failure.Number))
		}
	}
	if more := len(test.Failures) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}

// describeGap says what a node never did.
func describeGap(gap suite.Gap) string {
	if !gap.Ticked {
		return gap.Label + " was never ticked"
	}
	var missing []string
	for _, status := range gap.Missing {
		missing = append(missing, status.String())
	}
	return gap.Label + " never returned " + strings.Join(missing, " or ")
}
