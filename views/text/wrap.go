package text

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Wrap breaks the row at spaces into rows of at most a width. Those after the first are indented.
func (r Row) Wrap(cells, indent int) []Row {
	if r.Width() <= cells || cells <= indent+2 {
		return []Row{r}
	}
	w := wrapper{cells: cells, indent: indent}
	for _, s := range r {
		for _, word := range words(s.text) {
			w.add(word, s.style)
		}
	}
	return append(w.full, w.current)
}

// WrapTo is Wrap to at most so many rows. If that loses anything, the last ends in an ellipsis.
func (r Row) WrapTo(most, cells, indent int) []Row {
	wrapped := r.Cut((most+1)*cells).Wrap(cells, indent)
	if len(wrapped) <= most {
		return wrapped
	}
	last := Row(nil).Join(wrapped[most-1]).Add(Plain, "…")
	return append(wrapped[:most-1], last.Cut(cells))
}

// wrapper fills rows a word at a time.
type wrapper struct {
	cells, indent int
	full          []Row
	current       Row
	// used counts the cells of current that are taken.
	used int
}

func (w *wrapper) breakRow() {
	w.full = append(w.full, w.current)
	w.current = Spaces(w.indent)
	w.used = w.indent
}

// add takes a word with the spaces after it.
func (w *wrapper) add(word string, style Style) {
	needed := width(strings.TrimRight(word, " "))
	fitsOwnRow := needed <= w.cells-w.indent
	if w.used+needed > w.cells && w.used > w.indent && fitsOwnRow {
		w.breakRow()
	}
	// A word that is longer than a row is cut wherever a row ends.
	for w.used+needed > w.cells {
		head := ansi.Truncate(word, w.cells-w.used, "")
		w.current = append(w.current, span{text: head, style: style, width: width(head)})
		if head == "" && w.used == w.indent {
			break
		}
		word = word[len(head):]
		needed -= width(head)
		w.breakRow()
	}
	if w.used+width(word) > w.cells {
		// Only its spaces do not fit.
		w.current = append(w.current, span{text: strings.TrimRight(word, " "), style: style, width: needed})
		w.used = w.cells
		return
	}
	w.current = append(w.current, span{text: word, style: style, width: width(word)})
	w.used += width(word)
}

// words splits a text after each space, but keeps a unit of time with its number.
func words(text string) []string {
	var list []string
	for word := range strings.SplitAfterSeq(text, " ") {
		if unit := strings.TrimRight(word, " .,:"); len(list) > 0 && (unit == "s" || unit == "ms") {
			list[len(list)-1] += word
		} else {
			list = append(list, word)
		}
	}
	return list
}
