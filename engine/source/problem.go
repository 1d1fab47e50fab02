package source

import (
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Rule names a sort of problem, for `bttui check`.
type Rule string

// Problem is something wrong with an input, and where.
type Problem struct {
	Pos     Pos
	Message string
	Rule    Rule  // empty for one that only says what bttui assumed, or that stops a file from being read
	Err     error // the underlying error, if there is one
}

// Problemf makes a Problem.
func Problemf(pos Pos, format string, args ...any) Problem {
	return Problem{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Problemf makes a Problem under the rule.
func (r Rule) Problemf(pos Pos, format string, args ...any) Problem {
	return Problem{Pos: pos, Message: fmt.Sprintf(format, args...), Rule: r}
}

func (p Problem) Error() string {
	if where := p.Pos.String(); where != "" {
		return where + ": " + p.Message
	}
	return p.Message
}

func (p Problem) Unwrap() error { return p.Err }

// Excerpt returns the source line and a line with a caret under the position, both printable and
// at most width cells wide. Both are empty where there is no line to show.
func (p Problem) Excerpt(width int) (line, caret string) {
	before, after := p.Pos.Split()
	if strings.TrimSpace(before+after) == "" {
		return "", ""
	}
	before = Printable(strings.TrimLeft(before[max(0, len(before)-4*width):], " \t"))
	if excess := ansi.StringWidth(before) - width*2/3; excess > 0 {
		before = ansi.TruncateLeft(before, excess, "…")
	}
	after = Printable(after[:min(len(after), 4*width)])
	return ansi.Truncate(before+after, width, "…"), strings.Repeat(" ", ansi.StringWidth(before)) + "^"
}

// Problems is every error that one pass over an input found.
type Problems []Problem

func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = problem.Error()
	}
	return strings.Join(lines, "\n")
}

// Err returns nil if there are no problems.
func (p Problems) Err() error {
	if len(p) == 0 {
		return nil
	}
	return p
}

// ProblemsOf views any error as a list of problems. One that has no position gets fallback.
func ProblemsOf(err error, fallback Pos) Problems {
	if err == nil {
		return nil
	}
	if many, ok := errors.AsType[Problems](err); ok {
		return many
	}
	if one, ok := errors.AsType[Problem](err); ok {
		return Problems{one}
	}
	return Problems{{Pos: fallback, Message: err.Error(), Err: err}}
}
