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
)

// CheckFormat is how findings are printed.
type CheckFormat uint8

// The formats.
const (
	CheckText  CheckFormat = iota
	CheckJSON              // one array
	CheckJSONL             // an object a line
)

// Check prints findings as they come, and a count to diagnostics. With strict, a warning fails too. The
// error is one of writing.
func Check(out, diagnostics io.Writer, reports iter.Seq[lint.Report], format CheckFormat, strict bool) (suite.Verdict, error) {
	w := bufio.NewWriter(out)
	var files int
	var counts [lint.Error + 1]int
	separator := "[\n"
	for report := range reports {
		files += report.Files
		for _, finding := range report.Findings {
			level := lint.LevelOf(finding.Rule)
			counts[level]++
			switch format {
			case CheckText:
				writeLine(w, fmt.Sprintf("%s [%s]", located(finding, level.String()), finding.Rule))
			case CheckJSON:
				_, _ = w.Write(appendFinding([]byte(separator), finding, level)) // Flush reports it
				separator = ",\n"
			default:
				_, _ = w.Write(append(appendFinding(nil, finding, level), '\n'))
			}
		}
		if err := w.Flush(); err != nil {
			return suite.Unusable, err
		}
	}
	if format == CheckJSON {
		end := "\n]\n"
		if counts[lint.Error]+counts[lint.Warning] == 0 {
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

func appendFinding(out []byte, finding source.Problem, level lint.Level) []byte {
	var path string
	var column int
	if finding.Pos.File != nil {
		path = finding.Pos.File.Path
	}
	if finding.Pos.Known() {
		column = finding.Pos.Column()
	}
	return fmt.Appendf(out, `{"file":%s,"line":%d,"col":%d,"level":"%s","rule":"%s","message":%s}`,
		appendString(nil, path), finding.Pos.Line(), column, level, finding.Rule, appendString(nil, finding.Message))
}
