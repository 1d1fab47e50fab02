package report

import (
	"bufio"
	"fmt"
	"io"

	"bttui/engine/source"
)

// Warn prints warnings, a line each.
func Warn(out io.Writer, warnings source.Problems) {
	w := bufio.NewWriter(out)
	for _, warning := range warnings {
		writeLine(w, located(warning, "warning"))
	}
	_ = w.Flush() // there is nowhere left to report this
}

func located(problem source.Problem, level string) string {
	problem.Message = level + ": " + problem.Message
	return problem.Error()
}

// Fail prints an error: each of its problems with the source line and a caret.
func Fail(out io.Writer, err error) {
	const shown, width = 20, 120
	w := bufio.NewWriter(out)
	problems := source.ProblemsOf(err, source.Pos{})
	for _, problem := range problems[:min(len(problems), shown)] {
		if problem.Pos.File == nil {
			writeLine(w, "bttui: "+problem.Message)
			continue
		}
		writeLine(w, located(problem, "error"))
		if line, caret := problem.Excerpt(width); line != "" {
			writeLine(w, "    "+line)
			writeLine(w, "    "+caret)
		}
	}
	if len(problems) > shown {
		writeLine(w, fmt.Sprintf("and %d more", len(problems)-shown))
	}
	_ = w.Flush() // there is nowhere left to report this
}
