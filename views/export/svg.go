package export

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"bttui/engine/pattern"
	"bttui/engine/source"
	"bttui/views/text"
)

// The pictures use plain attributes and no style sheet, script or link, so that they look the same in a browser, on a
// slide and in print. Signs are drawn and not written, since a reader's fonts may lack them.

// The inks that mean nothing by themselves.
const (
	paper   = "#ffffff"
	ink     = "#1f2328"
	dimInk  = "#59636e"
	lineInk = "#818b98"
	paleInk = "#d1d9e0"
	shade   = "#f3f5f7"
)

const margin = 20

// canvas gathers the elements of a picture, whose size is known only at the end.
type canvas struct{ strings.Builder }

// add appends a line of markup. Users' text goes through write, or through escaped.
func (c *canvas) add(format string, args ...any) { c.append(format+"\n", args...) }

// append is add within a line.
func (c *canvas) append(format string, args ...any) { fmt.Fprintf(&c.Builder, format, args...) }

// writeTo wraps the elements in a document with a white ground.
func (c *canvas) writeTo(out io.Writer, title string, width, height int) error {
	w := bufio.NewWriter(out)
	_, _ = fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">`+"\n", width, height)
	_, _ = fmt.Fprintf(w, "<title>%s</title>\n"+`<rect width="%d" height="%d" fill="%s"/>`+"\n", escaped(title), width, height, paper)
	_, _ = w.WriteString(c.String() + "</svg>\n") // Flush reports any error.
	return w.Flush()
}

// escaped keeps any text from being read as markup.
func escaped(words string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(source.Printable(words))) // A Builder does not fail.
	return out.String()
}

// font is how some text is set.
type font struct {
	size int
	fill string
	bold bool
}

var (
	titleFont   = font{size: 17, fill: ink, bold: true}
	captionFont = font{size: 12, fill: dimInk}
)

// leading is the distance from one line to the next.
func (f font) leading() int { return f.size + f.size/4 }

// anchor is which part of a text stands at its position.
type anchor string

const (
	atStart  anchor = "start"
	atMiddle anchor = "middle"
)

// write sets some lines below a height, as one text, so that a name which is broken can still be found and copied.
func (c *canvas) write(x, top int, f font, at anchor, lines ...string) {
	weight := ""
	if f.bold {
		weight = ` font-weight="bold"`
	}
	baseline := top + f.size
	c.append(`<text x="%d" y="%d" font-size="%d" fill="%s" text-anchor="%s"%s>`, x, baseline, f.size, f.fill, at, weight)
	for i, line := range lines {
		if len(lines) == 1 {
			c.WriteString(escaped(line))
		} else {
			c.append(`<tspan x="%d" y="%d">%s</tspan>`, x, baseline+i*f.leading(), escaped(line))
		}
	}
	c.add("</text>")
}

// heading sets a title with some captions below it, and returns the room that they take.
func (c *canvas) heading(top int, title string, captions []string) (width, height int) {
	const widestTitle, widestCaption, mostCaptionLines = 1000, 760, 3
	title = titleFont.cut(title, widestTitle)
	c.write(margin, top, titleFont, atStart, title)
	width = titleFont.width(title)
	height = titleFont.leading() + 2
	for _, caption := range captions {
		lines := captionFont.wrap(caption, widestCaption, mostCaptionLines, followsSpace)
		c.write(margin, top+height, captionFont, atStart, lines...)
		for _, line := range lines {
			width = max(width, captionFont.width(line))
		}
		height += len(lines)*captionFont.leading() + 2
	}
	return width, height
}

// advance estimates the width of a character in ems. It errs on the wide side, since the font is the reader's.
func advance(r rune) float64 {
	switch {
	case strings.ContainsRune(` !'(),./:;I[]fijlrt|`, r):
		return 0.34
	case strings.ContainsRune("%@MWmw…", r):
		return 0.92
	case unicode.IsUpper(r):
		return 0.72
	case r <= unicode.MaxASCII:
		return 0.58
	}
	return [...]float64{0, 0.64, 1.02}[min(text.Width(string(r)), 2)]
}

func (f font) ems(width int) float64 {
	const boldness = 1.07
	if f.bold {
		return float64(width) / float64(f.size) / boldness
	}
	return float64(width) / float64(f.size)
}

func (f font) width(words string) int {
	var ems float64
	for _, r := range source.Printable(words) {
		ems += advance(r)
	}
	return int(math.Ceil(ems / f.ems(1)))
}

// fitting returns the length in bytes of the longest start of a text that fits a width.
func (f font) fitting(words string, width int) int {
	room := f.ems(width)
	for offset, r := range words {
		room -= advance(r)
		if room < 0 {
			return offset
		}
	}
	return len(words)
}

// cut shortens a text to a width, and shows that it has.
func (f font) cut(words string, width int) string {
	words = source.Printable(words)
	if f.fitting(words, width) == len(words) {
		return words
	}
	return words[:f.fitting(words, width-f.size)] + "…"
}

// wrap breaks a text into at most so many lines. A piece that cannot be broken may stick out, up to twice the width.
func (f font) wrap(words string, width, most int, canBreak func(before, after string) bool) (lines []string) {
	words = source.Printable(words)
	for len(lines) < most-1 && f.fitting(words, width) < len(words) {
		fits, sticksOut := f.fitting(words, width), f.fitting(words, 2*width)
		end := 0
		for offset := range words[:sticksOut] {
			if offset > 0 && (offset <= fits || end == 0) && canBreak(words[:offset], words[offset:]) {
				end = offset
			}
		}
		if end == 0 && sticksOut == len(words) {
			break
		}
		end = cmp.Or(end, fits)
		lines = append(lines, words[:end])
		words = words[end:]
	}
	return append(lines, f.cut(words, 2*width))
}

func followsSpace(before, _ string) bool { return strings.HasSuffix(before, " ") }

var capitalisedWord = pattern.Lazy(`^\p{Lu}\p{Ll}`)

// beginsPart reports whether a word begins there, or a part of a name such as FollowPath or follow_path.
func beginsPart(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	followsSeparator := strings.ContainsRune(" _-/;=", last) && after[0] != ' ' && after[0] != '='
	return followsSeparator || capitalisedWord().MatchString(after)
}
