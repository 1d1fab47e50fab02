// Package text draws styled lines of an exact width. Everything on the screen passes through it, and
// it makes every text printable, so nothing in a user's file can reach the terminal as a command.
package text

import (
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

// Line is a run of styled text. The zero Line is empty. As with append, extend a line only once.
type Line []span

// longest is more bytes than any terminal shows on one line; it bounds the cost of a huge value.
const longest = 4096

// New returns a line of one span.
func New(style Style, text string) Line { return Line(nil).Add(style, text) }

// Add appends a span.
func (l Line) Add(style Style, text string) Line {
	if text == "" {
		return l
	}
	text = source.Printable(text[:min(len(text), longest)])
	return append(l, span{text, style, width(text)})
}

// Join appends other lines.
func (l Line) Join(others ...Line) Line {
	for _, other := range others {
		l = append(l, other...)
	}
	return l
}

// width takes a short cut for the characters that bttui draws with, none of which is wide or combines.
func width(text string) int {
	cells := 0
	for _, r := range text {
		if cells++; r >= utf8.RuneSelf && r != '·' && (r < '─' || r > '◿'-3) {
			return ansi.StringWidth(text)
		}
	}
	return cells
}

// Width counts the cells that the line takes.
func (l Line) Width() (cells int) {
	for _, s := range l {
		cells += s.width
	}
	return cells
}

// Cut shortens the line to at most a width, ending it in an ellipsis if anything is lost.
func (l Line) Cut(cells int) Line {
	if l.Width() <= cells {
		return l
	}
	var kept Line
	for _, s := range l {
		if s.width >= cells {
			if cells > 0 {
				s.text = ansi.Truncate(s.text, cells-1, "") + "…"
				kept = append(kept, span{s.text, s.style, width(s.text)})
			}
			break
		}
		kept, cells = append(kept, s), cells-s.width
	}
	return kept
}

// Fit cuts or pads the line to exactly a width.
func (l Line) Fit(cells int) Line {
	l = l.Cut(cells)
	return l[:len(l):len(l)].Pad(cells - l.Width())
}

// Pad appends spaces.
func (l Line) Pad(cells int) Line {
	if cells <= 0 {
		return l
	}
	return append(l, span{strings.Repeat(" ", cells), Plain, cells})
}

// Spread puts one line at the left and another at the right of a width. The left one gives way.
func Spread(left, right Line, cells int) Line {
	right = right.Cut(cells)
	if len(right) == 0 {
		return left.Fit(cells)
	}
	return left.Cut(cells - right.Width() - 1).Fit(cells - right.Width()).Join(right)
}

// Over returns the line with a style, such as a background, beneath each span's own.
func (l Line) Over(base Style) Line {
	styled := make(Line, len(l))
	for i, s := range l {
		styled[i] = span{s.text, base + s.style, s.width}
	}
	return styled
}

// Wrap breaks the line at spaces into lines of at most a width. Those after the first are indented.
func (l Line) Wrap(cells, indent int) []Line {
	if l.Width() <= cells || cells <= indent+2 {
		return []Line{l}
	}
	var lines []Line
	var current Line
	used := 0
	breakLine := func() {
		lines, current, used = append(lines, current), Line(nil).Pad(indent), indent
	}
	for _, s := range l {
		for _, word := range words(s.text) {
			needs := width(strings.TrimRight(word, " "))
			if used+needs > cells && used > indent && needs <= cells-indent {
				breakLine()
			}
			for used+needs > cells { // a word longer than a line
				head := ansi.Truncate(word, cells-used, "")
				current = append(current, span{head, s.style, width(head)})
				if head == "" && used == indent {
					break
				}
				word, needs = word[len(head):], needs-width(head)
				breakLine()
			}
			if used+width(word) > cells {
				word = strings.TrimRight(word, " ")
				current, used = append(current, span{word, s.style, needs}), cells
				continue
			}
			current, used = append(current, span{word, s.style, width(word)}), used+width(word)
		}
	}
	return append(lines, current)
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

// Render appends the line with its escape sequences.
func (l Line) Render(out *strings.Builder) {
	current := Plain
	for _, s := range l {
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

// String returns the line without styles.
func (l Line) String() string {
	var out strings.Builder
	for _, s := range l {
		out.WriteString(s.text)
	}
	return out.String()
}
