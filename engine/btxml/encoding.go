package btxml

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beevik/etree"

	"bttui/engine/source"
)

// checkEncoding warns once of a file whose text could not be decoded. Bytes in a comment harm nothing, and are let pass.
func (f *TreeFile) checkEncoding(root element) {
	file := root.in.File
	pos, isUndecoded := firstUndecoded(root)
	f.HasUndecodedText = f.HasUndecodedText || isUndecoded
	switch {
	case file.UnknownEncoding != "":
		declaration := source.Pos{File: file, Offset: strings.Index(file.Text, file.UnknownEncoding)}
		f.warn(Encoding, declaration, "bttui does not know the encoding %q, so it keeps the bytes as they are; save the file as UTF-8, or declare a name such as %s",
			file.UnknownEncoding, usualEncodings)
	case isUndecoded:
		f.warn(Encoding, pos, `this is not UTF-8, so bttui keeps the bytes and shows them as \xNN; save the file as UTF-8, `+
			`or declare its encoding in its first line: <?xml version="1.0" encoding="NAME"?>, with a NAME such as %s`, usualEncodings)
	}
}

const usualEncodings = "GBK, Big5, EUC-KR, Shift_JIS or windows-1252"

// firstUndecoded finds the first byte in a tag that is not UTF-8.
func firstUndecoded(root element) (source.Pos, bool) {
	if utf8.ValidString(root.in.Text) {
		return source.Pos{}, false
	}
	isUndecoded := func(attribute etree.Attr) bool {
		return !utf8.ValidString(attribute.Key) || !utf8.ValidString(attribute.Value)
	}
	for e := range root.descendants {
		if !utf8.ValidString(e.Tag) || slices.ContainsFunc(e.Attr, isUndecoded) {
			start := e.pos()
			return start.Add(source.FirstUndecoded(e.in.Text[start.Offset:])), true
		}
	}
	return source.Pos{}, false
}

// Mentions reports whether a word stands anywhere in the files that the trees come from.
func (f *TreeFile) Mentions(word string) bool {
	searched := map[*document]bool{}
	for _, tree := range f.trees {
		if !searched[tree.in] && strings.Contains(tree.in.Text, word) {
			return true
		}
		searched[tree.in] = true
	}
	return false
}
