package scenario

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"bttui/engine/script"
	"bttui/engine/source"
)

// A text in one encoding equals none in another, so a check on it would pass or fail for no good reason. The
// functions in this file refuse a scenario whose commands are not encoded as its tree is.

// RequireUTF8 is for a tree that has been decoded. It reports the first command with bytes that are not UTF-8.
func RequireUTF8(lines []Line) error {
	for pos, code := range commandTexts(lines) {
		if !utf8.ValidString(code) {
			return source.Problemf(pos, "this command is not UTF-8, so it cannot match any text of the tree; save the scenario with the encoding UTF-8")
		}
	}
	return nil
}

// RequireTreesBytes is for a tree that has undecoded bytes. It reports the first command with a word in UTF-8 that
// is not ASCII and that the tree does not have.
func RequireTreesBytes(lines []Line, treeHas func(word string) bool) error {
	endsWord := func(r rune) bool { return r <= unicode.MaxASCII || r == 'µ' } // That one is part of a unit of time.
	for pos, code := range commandTexts(lines) {
		if !utf8.ValidString(code) {
			continue
		}
		for word := range strings.FieldsFuncSeq(code, endsWord) {
			if !treeHas(word) {
				return source.Problemf(pos, `the tree is not UTF-8, so %q matches nothing in it; save the tree as UTF-8, `+
					`or declare its encoding in its first line: <?xml version="1.0" encoding="NAME"?>`, word)
			}
		}
	}
	return nil
}

// commandTexts yields the place and the text of each command, without comments and narration.
func commandTexts(lines []Line) iter.Seq2[source.Pos, string] {
	return func(yield func(source.Pos, string) bool) {
		for _, line := range lines {
			texts := []string{script.WithoutComment(line.Text)}
			switch command := line.Command.(type) {
			case Say, Lesson:
				continue
			case Define:
				for bodyLine := range strings.Lines(command.Body) {
					texts = append(texts, script.WithoutComment(bodyLine))
				}
			}
			if !yield(line.Pos, strings.Join(texts, " ")) {
				return
			}
		}
	}
}
