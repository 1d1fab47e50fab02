package report

import (
	"bttui/engine/source"
	"bttui/engine/suite"
)

// testResult is the word for how a row's test went.
type testResult string

const (
	resultPass  testResult = "pass"
	resultFail  testResult = "fail"  // A check did not hold, or did not happen.
	resultError testResult = "error" // A file could not be used, or the tree raised an error.
	resultSkip  testResult = "skip"  // The scenario checks nothing.
)

// testRow is one test, as the table, CSV and JSON all have it. Its texts are printable.
type testRow struct {
	Tree     string       `json:"tree"`
	Result   testResult   `json:"result"`
	Scenario string       `json:"scenario"`
	Checks   int          `json:"checks"`
	Seconds  float64      `json:"seconds"`
	Failures []rowFailure `json:"failures"`
	// Warnings and Coverage are about the whole tree, and stand only in its first row.
	Warnings []rowProblem `json:"warnings"`
	Coverage *rowCoverage `json:"coverage,omitempty"`

	path string // This is the tree's, as it is.
}

type rowProblem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"col"`
	Message string `json:"message"`

	located string // This is the message with its position.
}

type rowFailure struct {
	rowProblem
	Why []string `json:"why,omitempty"`
	// Open is the command that opens the debugger at the failure, if that has a moment.
	Open string `json:"open,omitempty"`
}

type rowCoverage struct {
	Nodes    rowShare     `json:"nodes"`
	Outcomes rowShare     `json:"outcomes"`
	Gaps     []rowProblem `json:"gaps"`
}

type rowShare struct {
	Covered int     `json:"covered"`
	Of      int     `json:"of"`
	Percent float64 `json:"percent"`
}

// testRows gathers a row for each test.
type testRows struct {
	options TestOptions
	rows    []*testRow
}

func newTestRow(tree string, result testResult) *testRow {
	return &testRow{Tree: source.Printable(tree), Result: result, Failures: []rowFailure{}, Warnings: []rowProblem{}, path: tree}
}

func (r *testRows) test(test *suite.Test) {
	if test.Tree == "" && !test.Failed() { // It is a file for others to include.
		return
	}
	row := newTestRow(test.Tree, resultOf(test))
	row.Scenario = source.Printable(test.Scenario)
	row.Checks = test.Checks
	row.Seconds = test.Took.Seconds()
	for _, failure := range test.Failures {
		written := rowFailure{rowProblem: problemInRow(failure.Problem)}
		for _, sentence := range failure.Why {
			written.Why = append(written.Why, source.Printable(sentence))
		}
		if failure.Number > 0 {
			written.Open = source.Printable(r.options.Debugger(test.Case, failure.Number))
		}
		row.Failures = append(row.Failures, written)
	}
	r.rows = append(r.rows, row)
}

func resultOf(test *suite.Test) testResult {
	switch {
	case test.Passed():
		return resultPass
	case test.Verdict == suite.Unmet:
		return resultFail
	case test.Failed():
		return resultError
	}
	return resultSkip
}

func problemInRow(problem source.Problem) rowProblem {
	written := rowProblem{Message: source.Printable(problem.Message), located: source.Printable(problem.Error())}
	if problem.Pos.File != nil {
		written.File = source.Printable(problem.Pos.File.Path)
	}
	if problem.Pos.Known() {
		written.Line = problem.Pos.Line()
		written.Column = problem.Pos.Column()
	}
	return written
}

// complete adds what concerns whole trees, and returns the rows. A shortfall in coverage fails a tree's one row, if one
// scenario is played on many trees. Otherwise it is a row with no scenario, as is a tree that has no test.
func (r *testRows) complete(summary *testSummary) []*testRow {
	firstRows := map[string]*testRow{}
	for _, row := range r.rows {
		if firstRows[row.path] == nil {
			firstRows[row.path] = row
		}
	}
	for _, tree := range summary.trees {
		first := firstRows[tree.path]
		short := first
		if first == nil || tree.shortfall != "" && !r.options.OneScenario {
			short = newTestRow(tree.path, resultSkip)
			r.rows = append(r.rows, short)
		}
		if first == nil {
			first = short
		}
		first.describe(tree)
		if tree.shortfall != "" {
			short.fallShort(tree)
		}
	}
	return r.rows
}

func (row *testRow) describe(tree *treeSummary) {
	for _, warning := range tree.warnings {
		row.Warnings = append(row.Warnings, problemInRow(warning))
	}
	c := tree.coverage
	switch {
	case c == nil:
	case c.Err != nil:
		row.Warnings = append(row.Warnings, problemInRow(source.Problem{Message: untestedAndBroken(*c)}))
	default:
		row.Coverage = &rowCoverage{Nodes: shareInRow(c.Nodes), Outcomes: shareInRow(c.Outcomes), Gaps: []rowProblem{}}
		for _, gap := range c.Gaps {
			row.Coverage.Gaps = append(row.Coverage.Gaps, problemInRow(source.Problem{Pos: gap.Pos, Message: describeGap(gap)}))
		}
	}
}

func shareInRow(share suite.Share) rowShare {
	return rowShare{Covered: share.Covered, Of: share.Of, Percent: share.Percent()}
}

func (row *testRow) fallShort(tree *treeSummary) {
	if row.Result != resultError {
		row.Result = resultFail
	}
	pos := source.Pos{File: &source.File{Path: tree.path}, Offset: source.WholeFile}
	row.Failures = append(row.Failures, rowFailure{rowProblem: problemInRow(source.Problem{Pos: pos, Message: tree.shortfall})})
}

// firstFailure returns the zero value if there is none.
func (row *testRow) firstFailure() rowFailure {
	if len(row.Failures) == 0 {
		return rowFailure{}
	}
	return row.Failures[0]
}
