package report

import (
	"bufio"
	"fmt"
	"time"

	"bttui/engine/prose"
	"bttui/engine/source"
	"bttui/engine/suite"
)

// textTests prints each test as it ends, as go test does.
type textTests struct {
	w       *bufio.Writer
	options TestOptions
}

func (p *textTests) test(test *suite.Test) {
	switch {
	case test.Failed():
		writeFailure(p.w, test.Scenario, test, failureLines(test, p.options, mostFailuresShown))
		writeRow(p.w, "FAIL", test.Scenario, seconds(test.Took))
	case test.Passed():
		if p.options.Verbose {
			writeLine(p.w, fmt.Sprintf("--- PASS: %s (%.2fs), %s", test.Scenario, test.Took.Seconds(), prose.Count(test.Checks, "check")))
		}
		writeRow(p.w, "ok", test.Scenario, seconds(test.Took))
	default:
		writeRow(p.w, "?", test.Scenario, "["+whyIdle(test)+"]")
	}
}

func (p *textTests) end(summary *testSummary) error {
	writeWarnings(p.w, summary, p.options)
	for _, tree := range summary.trees {
		if tree.coverage != nil {
			p.writeCoverage(tree)
		}
	}
	counts := fmt.Sprintf("%d passed, %d failed", summary.passed, summary.failed)
	if summary.idle > 0 {
		counts += fmt.Sprintf(", %d checked nothing", summary.idle)
	}
	writeVerdict(p.w, summary, counts)
	return nil
}

func (p *textTests) writeCoverage(tree *treeSummary) {
	c := tree.coverage
	figures := c.Nodes.Describe("nodes") + ", " + c.Outcomes.Describe("outcomes")
	switch {
	case c.Err != nil:
		figures = "[" + source.Printable(untestedAndBroken(*c)) + "]"
	case !c.HasScenario:
		figures += " [no scenario]"
	}
	writeRow(p.w, "cover", c.Tree, figures)
	// Every node of a tree with no scenario is a gap, so a list of them says nothing.
	if c.HasScenario && (p.options.Verbose || tree.shortfall != "") {
		writeGaps(p.w, c)
	}
	if tree.shortfall != "" {
		writeRow(p.w, "FAIL", c.Tree, source.Printable(tree.shortfall))
	}
}

func writeGaps(w *bufio.Writer, c *suite.Coverage) {
	for _, gap := range c.Gaps {
		writeLine(w, fmt.Sprintf("    %s: %s", gap.Pos, describeGap(gap)))
	}
}

func writeFailure(w *bufio.Writer, subject string, test *suite.Test, details []string) {
	writeLine(w, fmt.Sprintf("--- FAIL: %s (%.2fs)", subject, test.Took.Seconds()))
	for _, line := range details {
		writeLine(w, "    "+line)
	}
}

// writeWarnings prints each warning once, even if it is about a file that many trees share.
func writeWarnings(w *bufio.Writer, summary *testSummary, options TestOptions) {
	const mostShown = 20
	printed := map[string]bool{}
	for _, tree := range summary.trees {
		count := 0
		for _, warning := range tree.warnings {
			line := located(warning, "warning")
			if printed[line] {
				continue
			}
			printed[line] = true
			count++
			if count <= mostShown || options.Verbose {
				writeLine(w, line)
			}
		}
		if count > mostShown && !options.Verbose {
			writeLine(w, fmt.Sprintf("%s: and %s, which -v lists", tree.path, prose.Count(count-mostShown, "more warning")))
		}
	}
}

func writeVerdict(w *bufio.Writer, summary *testSummary, counts string) {
	word := "PASS"
	if summary.verdict != suite.Done {
		word = "FAIL"
	}
	writeRow(w, word, counts, seconds(summary.took))
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3fs", d.Seconds()) }

func writeRow(w *bufio.Writer, word, subject, note string) {
	_, _ = fmt.Fprintf(w, "%-4s\t%s\t%s\n", word, source.Printable(subject), note) // Flush reports it
}
