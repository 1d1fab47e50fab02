// Package text draws styled rows of an exact width. Everything on the screen passes through it, and
// it makes every text printable, so nothing in a user's file can reach the terminal as a command.
package text

import (
	"iter"
	"strings"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"bttui/engine/source"
)

// Style is the escape sequence that begins a Lip Gloss style. Rendering each span through Lip Gloss
// would cost several milliseconds a frame.
type Style string

// Plain is the terminal's own style.
const Plain Style = ""

// Compile turns a style of colours and attributes into its sequence.
func Compile(style lipgloss.Style) Style {
	sequence, _, _ := strings.Cut(style.Render("·"), "·")
	return Style(sequence)
}

type span struct {
	text  string
	style Style
	width int
}

// Row is a run of styled text. The zero Row is empty. As with append, extend a row only once.
type Row []span

// longest is more bytes than any terminal shows on one row; it bounds the cost of a huge value.
const longest = 4096

// New returns a row of one span.
func New(style Style, text string) Row { return Row(nil).Add(style, text) }

// Spaces returns a row of that many.
func Spaces(cells int) Row { return Row(nil).Pad(cells) }

// Width counts the cells that a text would take in a row.
func Width(text string) int { return New(Plain, text).Width() }

// Add appends a span.
func (r Row) Add(style Style, text string) Row {
	if text == "" {
		return r
	}
	text = source.Printable(text[:min(len(text), longest)])
	return append(r, span{text, style, width(text)})
}

// Join appends other rows.
func (r Row) Join(others ...Row) Row {
	for _, other := range others {
		r = append(r, other...)
	}
	return r
}

// width takes a short cut for the characters that bttui draws with, none of which is wide or combines.
func width(text string) int {
	cells := 0
	for _, char := range text {
		cells++
		isOwnSign := char == '·' || '─' <= char && char <= '◼'
		if char >= utf8.RuneSelf && !isOwnSign {
			return ansi.StringWidth(text)
		}
	}
	return cells
}

// Width counts the cells that the row takes.
func (r Row) Width() (cells int) {
	for _, s := range r {
		cells += s.width
	}
	return cells
}

// Cut shortens the row to at most a width, ending it in an ellipsis if anything is lost.
func (r Row) Cut(cells int) Row {
	if r.Width() <= cells {
		return r
	}
	var kept Row
	for _, s := range r {
		if s.width >= cells {
			if cells > 0 {
				s.text = ansi.Truncate(s.text, cells-1, "") + "…"
				kept = append(kept, span{s.text, s.style, width(s.text)})
			}
			break
		}
		kept = append(kept, s)
		cells -= s.width
	}
	return kept
}

// Fit cuts or pads the row to exactly a width.
func (r Row) Fit(cells int) Row {
	r = r.Cut(cells)
	return r[:len(r):len(r)].Pad(cells - r.Width())
}

// Pad appends spaces.
func (r Row) Pad(cells int) Row {
	if cells <= 0 {
		return r
	}
	return append(r, span{strings.Repeat(" ", cells), Plain, cells})
}

// Spread puts one row at the left and another at the right of a width. The left one gives way.
func Spread(left, right Row, cells int) Row {
	right = right.Cut(cells)
	if len(right) == 0 {
		return left.Fit(cells)
	}
	return left.Cut(cells - right.Width() - 1).Fit(cells - right.Width()).Join(right)
}

// Over returns the row with a style, such as a background, beneath each span's own.
func (r Row) Over(base Style) Row {
	styled := make(Row, len(r))
	for i, s := range r {
		styled[i] = span{s.text, base + s.style, s.width}
	}
	return styled
}

// Render appends the row with its escape sequences.
func (r Row) Render(out *strings.Builder) {
	current := Plain
	for _, s := range r {
		if s.style != current {
			if current != Plain {
				out.WriteString(ansi.ResetStyle)
			}
			out.WriteString(string(s.style))
			current = s.style
		}
		out.WriteString(s.text)
	}
	if current != Plain {
		out.WriteString(ansi.ResetStyle)
	}
}

// String returns the row without styles.
func (r Row) String() string {
	var out strings.Builder
	for _, s := range r {
		out.WriteString(s.text)
	}
	return out.String()
}

// Glyph is what a terminal draws as one character.
type Glyph struct {
	Text  string
	Style Style
	Cells int
}

// Glyphs yields the row a character at a time.
func (r Row) Glyphs() iter.Seq[Glyph] {
	return func(yield func(Glyph) bool) {
		for _, s := range r {
			for rest := s.text; rest != ""; {
				cluster, cells := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
				if !yield(Glyph{Text: cluster, Style: s.style, Cells: cells}) {
					return
				}
				rest = rest[len(cluster):]
			}
		}
	}
}
