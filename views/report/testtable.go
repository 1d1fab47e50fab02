package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/x/ansi"

	"bttui/engine/suite"
)

// tableTests prints the results of one scenario on many trees: each failure as it comes, and then a row for each tree.
type tableTests struct {
	testRows
	w *bufio.Writer
}

func (p *tableTests) test(test *suite.Test) {
	p.testRows.test(test)
	if !test.Failed() {
		return
	}
	shown := 1
	if p.options.Verbose {
		shown = mostFailuresShown
	}
	writeFailure(p.w, test.Tree, test, failureLines(test, p.options, shown))
}

func (p *tableTests) end(summary *testSummary) error {
	writeWarnings(p.w, summary, p.options)
	for _, tree := range summary.trees {
		if tree.coverage != nil && p.options.Verbose {
			writeGaps(p.w, tree.coverage)
		}
	}
	writeLine(p.w, "")
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	addRow := func(cells []string) { _, _ = fmt.Fprintln(columns, strings.Join(cells, "\t")) } // A Builder cannot fail.
	heading := []string{"TREE", "RESULT", "HELD"}
	if p.options.Covers() {
		heading = append(heading, "NODES", "OUTCOMES")
	}
	addRow(append(heading, "FIRST PROBLEM"))
	counts := map[testResult]int{}
	for _, row := range p.complete(summary) {
		counts[row.Result]++
		addRow(p.cells(row))
	}
	err := columns.Flush()
	for line := range strings.Lines(table.String()) {
		writeLine(p.w, strings.TrimRight(line, " \n"))
	}
	writeLine(p.w, "")
	writeVerdict(p.w, summary, fmt.Sprintf("%d passed, %d failed, %d had an error", counts[resultPass], counts[resultFail], counts[resultError]))
	return err
}

func (p *tableTests) cells(row *testRow) []string {
	const problemWidth = 70
	cells := []string{row.Tree, string(row.Result), strconv.Itoa(row.Checks)}
	if row.Coverage != nil {
		cells = append(cells, percentage(row.Coverage.Nodes)+"%", percentage(row.Coverage.Outcomes)+"%")
	} else if p.options.Covers() {
		cells = append(cells, "-", "-")
	}
	return append(cells, ansi.Truncate(row.firstFailure().Message, problemWidth, "…"))
}
