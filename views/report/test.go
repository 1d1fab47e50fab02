package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"bttui/engine/prose"
	"bttui/engine/source"
	"bttui/engine/suite"
)

// TestOptions say what a run of tests demands and prints.
type TestOptions struct {
	Verbose, Cover        bool
	MinNodes, MinOutcomes float64 // percentages that each tree must reach
	// Debugger gives the command that opens a case at one of its failures.
	Debugger func(c suite.Case, failure int) string
	JUnit    *JUnit // may be nil
}

// Tests prints each test as it ends, as go test does. The error is one of writing.
func Tests(out io.Writer, tests iter.Seq[*suite.Test], options TestOptions) (suite.Verdict, error) {
	w := bufio.NewWriter(out)
	began := time.Now()
	var coverages suite.Coverages
	var verdict suite.Verdict
	var passed, failed, idle int
	covers := options.Cover || options.MinNodes > 0 || options.MinOutcomes > 0
	for test := range tests {
		details := failureLines(test, options)
		for _, breach := range test.Breaches {
			writeLine(w, located(breach, "warning"))
		}
		verdict = max(verdict, test.Verdict)
		switch {
		case test.Failed():
			failed++
			writeLine(w, fmt.Sprintf("--- FAIL: %s (%.2fs)", test.Scenario, test.Took.Seconds()))
			for _, line := range details {
				writeLine(w, "    "+line)
			}
			writeRow(w, "FAIL", test.Scenario, seconds(test.Took))
		case test.Passed():
			passed++
			if options.Verbose {
				writeLine(w, fmt.Sprintf("--- PASS: %s (%.2fs), %s", test.Scenario, test.Took.Seconds(), prose.Count(test.Checks, "check")))
			}
			writeRow(w, "ok", test.Scenario, seconds(test.Took))
		default:
			idle++
			writeRow(w, "?", test.Scenario, "["+whyIdle(test)+"]")
		}
		options.JUnit.add(test, details)
		if covers {
			coverages.Add(test)
		}
		if err := w.Flush(); err != nil {
			return suite.Unusable, err
		}
	}
	for _, coverage := range coverages.Each() {
		if shortfall := writeCoverage(w, coverage, options); shortfall != "" {
			verdict = max(verdict, suite.Unmet)
			options.JUnit.addShortfall(coverage.Tree, shortfall)
		}
	}
	summary := fmt.Sprintf("%d passed, %d failed", passed, failed)
	if idle > 0 {
		summary += fmt.Sprintf(", %d checked nothing", idle)
	}
	if passed == 0 {
		verdict = max(verdict, suite.Unmet)
	}
	word := "PASS"
	if verdict != suite.Done {
		word = "FAIL"
	}
	writeRow(w, word, summary, seconds(time.Since(began)))
	return verdict, w.Flush()
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3fs", d.Seconds()) }

func whyIdle(test *suite.Test) string {
	if test.Tree == "" {
		return "no tree of this name"
	}
	return "no expectations"
}

func writeRow(w *bufio.Writer, word, subject, note string) {
	_, _ = fmt.Fprintf(w, "%-4s\t%s\t%s\n", word, source.Printable(subject), note) // Flush reports it
}

func failureLines(test *suite.Test, options TestOptions) (lines []string) {
	const shown, width = 10, 120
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

// writeCoverage returns what falls short of the thresholds, or "".
func writeCoverage(w *bufio.Writer, c suite.Coverage, options TestOptions) string {
	var short []string
	share := func(what string, share suite.Share, least float64) string {
		if share.Percent() < least {
			short = append(short, fmt.Sprintf("%s coverage is %.1f%%, below the required %g%%", what, share.Percent(), least))
		}
		return fmt.Sprintf("%.1f%% of %ss (%d of %d)", share.Percent(), what, share.Covered, share.Of)
	}
	writeRow(w, "cover", c.Tree, share("node", c.Nodes, options.MinNodes)+", "+share("outcome", c.Outcomes, options.MinOutcomes))
	for _, gap := range c.Gaps {
		what := "was never ticked"
		if gap.Ticked {
			var missing []string
			for _, status := range gap.Missing {
				missing = append(missing, status.String())
			}
			what = "never returned " + strings.Join(missing, " or ")
		}
		if options.Verbose || short != nil {
			writeLine(w, fmt.Sprintf("    %s: %s %s", gap.Pos, gap.Label, what))
		}
	}
	if short != nil {
		writeRow(w, "FAIL", c.Tree, strings.Join(short, "; "))
	}
	return strings.Join(short, "; ")
}
