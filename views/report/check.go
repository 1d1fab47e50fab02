package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"

	"bttui/engine/lint"
	"bttui/engine/prose"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/wording"
)

// CheckFormat is how findings are printed.
type CheckFormat uint8

// The formats.
const (
	CheckText  CheckFormat = iota
	CheckJSON              // one array
	CheckJSONL             // an object a line
)

// Check prints the findings, with a repeated mistake as one, and a count to diagnostics. With strict, a warning
// fails too. The error is one of writing.
func Check(out, diagnostics io.Writer, reports iter.Seq[lint.Report], format CheckFormat, strict bool) (suite.Verdict, error) {
	var files int
	var problems source.Problems
	for report := range reports {
		files += report.Files
		problems = append(problems, report.Findings...)
	}
	w := bufio.NewWriter(out)
	var counts [lint.Error + 1]int
	separator := "[\n"
	for _, finding := range lint.Gather(problems) {
		level := lint.LevelOf(finding.Rule)
		counts[level]++
		switch format {
		case CheckText:
			worded := source.Problem{Pos: finding.Pos, Message: wording.Finding(&finding)}
			writeLine(w, fmt.Sprintf("%s [%s]", located(worded, level.String()), finding.Rule))
		case CheckJSON:
			_, _ = w.Write(appendFinding([]byte(separator), &finding, level)) // Flush reports it
			separator = ",\n"
		default:
			_, _ = w.Write(append(appendFinding(nil, &finding, level), '\n'))
		}
	}
	if format == CheckJSON {
		end := "\n]\n"
		if len(problems) == 0 {
			end = "[]\n"
		}
		_, _ = w.WriteString(end)
	}
	err := w.Flush()
	_, _ = fmt.Fprintf(diagnostics, "%s and %s in %s with trees\n",
		prose.Count(counts[lint.Error], "error"), prose.Count(counts[lint.Warning], "warning"), prose.Count(files, "file"))
	if counts[lint.Error] > 0 || strict && counts[lint.Warning] > 0 {
		return suite.Unmet, err
	}
	return suite.Done, err
}

func appendFinding(out []byte, finding *lint.Finding, level lint.Level) []byte {
	out = appendPlace(append(out, '{'), finding.Pos)
	out = fmt.Appendf(out, `,"level":"%s","rule":"%s","message":%s,"count":%d,"also":[`, level, finding.Rule, appendString(nil, finding.Message), finding.Count())
	for i, pos := range finding.Also {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(appendPlace(append(out, '{'), pos), '}')
	}
	return append(out, "]}"...)
}

// appendPlace writes the fields of a position.
func appendPlace(out []byte, pos source.Pos) []byte {
	var path string
	var column int
	if pos.File != nil {
		path = pos.File.Path
	}
	if pos.Known() {
		column = pos.Column()
	}
	return fmt.Appendf(out, `"file":%s,"line":%d,"col":%d`, appendString(nil, path), pos.Line(), column)
}
