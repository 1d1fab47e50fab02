// Package source is users' files as text: reading and decoding them, positions in them,
// problems that point at them, and the rule that makes such text safe to print.
package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"bttui/engine/pattern"
)

// File is the text of one file. That is UTF-8, except that bytes which no encoding accounts for are kept as they
// are, since the library compares bytes. It never changes.
type File struct {
	Path string
	Text string
	// UnknownEncoding is the encoding that the file declares, if there is no decoder for that.
	UnknownEncoding string

	index      sync.Once
	lineStarts []int
}

var declaredEncoding = pattern.Lazy(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// Decode turns bytes into text by their byte order mark, else by their XML declaration. With neither, it keeps them.
func Decode(path string, data []byte) *File {
	file := &File{Path: path}
	declared := encoding.Nop
	if match := declaredEncoding().FindSubmatch(data); match != nil {
		label := string(match[1])
		found, err := htmlindex.Get(label)
		switch {
		case strings.HasPrefix(strings.ToLower(label), "utf"):
			// UTF-8 needs no decoding, and a declaration that can be read byte by byte is not in UTF-16.
		case err != nil || found == encoding.Replacement:
			file.UnknownEncoding = label
		default:
			declared = found
		}
	}
	// A decoder replaces what it cannot read, and does not fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(declared.NewDecoder()), data)
	file.Text = strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\r", "\n")
	return file
}

// FirstUndecoded returns the offset of the first byte of a text that is not UTF-8, or -1.
func FirstUndecoded(text string) int {
	for offset, r := range text {
		if isUndecoded(r, text[offset:]) {
			return offset
		}
	}
	return -1
}

// isUndecoded reports whether the rune that a text begins with stands for a byte that is not UTF-8.
func isUndecoded(first rune, text string) bool {
	return first == utf8.RuneError && !strings.HasPrefix(text, string(utf8.RuneError))
}

// starts returns the offset of each line, which it finds when first asked.
func (f *File) starts() []int {
	f.index.Do(func() {
		offset := 0
		for line := range strings.SplitSeq(f.Text, "\n") {
			f.lineStarts = append(f.lineStarts, offset)
			offset += len(line) + 1
		}
	})
	return f.lineStarts
}

// WholeFile is the offset of a position that names a file but no place in it.
const WholeFile = -1

// Pos is a byte offset in a file. The zero Pos is nowhere.
type Pos struct {
	File   *File
	Offset int
}

// Known reports whether the position has a line and a column.
func (p Pos) Known() bool { return p.File != nil && p.Offset != WholeFile }

// Add returns the position n bytes further on.
func (p Pos) Add(n int) Pos { return Pos{File: p.File, Offset: p.Offset + n} }

// Line counts from 1. It is 0 for a position that is not Known.
func (p Pos) Line() int {
	if !p.Known() {
		return 0
	}
	line, _ := slices.BinarySearch(p.File.starts(), p.Offset+1)
	return line
}

// Split returns the text of the position's line before and from the position.
func (p Pos) Split() (before, after string) {
	if !p.Known() {
		return "", ""
	}
	offset := min(p.Offset, len(p.File.Text))
	after, _, _ = strings.Cut(p.File.Text[offset:], "\n")
	return p.File.Text[p.File.starts()[p.Line()-1]:offset], after
}

// Column counts characters from 1.
func (p Pos) Column() int {
	before, _ := p.Split()
	return utf8.RuneCountInString(before) + 1
}

// String gives file:line:col, or as much of it as there is.
func (p Pos) String() string {
	switch {
	case p.File == nil:
		return ""
	case !p.Known():
		return p.File.Path
	}
	return fmt.Sprintf("%s:%d:%d", cmp.Or(p.File.Path, "command"), p.Line(), p.Column())
}

// SeenFrom names the position in a message about another one: by its line if both are in one file, else in full.
func (p Pos) SeenFrom(other Pos) string {
	if p.File != other.File {
		return p.String()
	}
	return fmt.Sprint("line ", p.Line())
}
