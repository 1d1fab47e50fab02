package report

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"strconv"
	"strings"
)

// jsonTests prints one array, with an object for each row.
type jsonTests struct {
	testRows
	w *bufio.Writer
}

func (p *jsonTests) end(summary *testSummary) error {
	encoder := json.NewEncoder(p.w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(append([]*testRow{}, p.complete(summary)...))
}

// csvTests prints a record for each row, and no heading. docs/testing.md lists the columns.
type csvTests struct {
	testRows
	w *bufio.Writer
}

func (p *csvTests) end(summary *testSummary) error {
	var records [][]string
	for _, row := range p.complete(summary) {
		var nodes, outcomes string
		if row.Coverage != nil {
			nodes = percentage(row.Coverage.Nodes)
			outcomes = percentage(row.Coverage.Outcomes)
		}
		var warnings []string
		for _, warning := range row.Warnings {
			warnings = append(warnings, warning.located)
		}
		record := []string{
			row.Tree, string(row.Result), row.Scenario, strconv.Itoa(row.Checks), strconv.Itoa(len(row.Failures)), nodes, outcomes,
			row.firstFailure().located, row.firstFailure().Open, strings.Join(warnings, " | "),
		}
		for i, cell := range record {
			record[i] = asText(cell)
		}
		records = append(records, record)
	}
	return csv.NewWriter(p.w).WriteAll(records)
}

func percentage(share rowShare) string { return strconv.FormatFloat(share.Percent, 'f', 1, 64) }

// asText puts an apostrophe before a cell that a spreadsheet would take for a formula.
func asText(cell string) string {
	const formulaSigns = "=+-@＝＋－＠"
	if strings.IndexAny(strings.TrimSpace(cell), formulaSigns) == 0 {
		return "'" + cell
	}
	return cell
}
