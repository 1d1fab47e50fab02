package custom

import (
	"strings"

	"bttui/engine/script"
	"bttui/engine/source"
)

// row is a line of a definition that is neither blank nor a comment, or the rest of such a line.
type row struct {
	indent int
	text   string
	pos    source.Pos
}

// rowsOf cuts the body of a definition, which begins at a position, into rows.
func rowsOf(body string, pos source.Pos) []row {
	const tabWidth = 4
	var rows []row
	for line := range strings.SplitSeq(body, "\n") {
		trimmed := strings.TrimLeft(line, " \t")
		margin := line[:len(line)-len(trimmed)]
		if code := strings.TrimSpace(script.WithoutComment(trimmed)); code != "" {
			indent := strings.Count(margin, " ") + tabWidth*strings.Count(margin, "\t")
			rows = append(rows, row{indent: indent, text: code, pos: pos.Add(len(margin))})
		}
		pos = pos.Add(len(line) + 1)
	}
	return rows
}

// after returns what follows some whole words at the start of the row. It reports false if they are not there.
func (r row) after(words string) (row, bool) {
	rest, ok := strings.CutPrefix(r.text, words)
	endsWord := rest == "" || rest[0] == ' ' || rest[0] == '\t'
	if !ok || !endsWord {
		return r, false
	}
	return r.tail(strings.TrimLeft(rest, " \t")), true
}

// tail returns the row that is only the end of this one.
func (r row) tail(end string) row {
	return row{indent: r.indent, text: end, pos: r.pos.Add(len(r.text) - len(end))}
}

func (r row) firstWord() string {
	word, _, _ := strings.Cut(r.text, " ")
	return word
}
