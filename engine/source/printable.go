package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable returns text that a terminal shows as one line and never interprets: tabs and line
// breaks become spaces, and other control characters and bytes that are not UTF-8 are spelled out.
func Printable(text string) string {
	text = SpellUndecoded(text)
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t' || r == '\n':
			out.WriteByte(' ')
		case isControl(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// SpellUndecoded writes each byte that is not UTF-8 as an escape such as \xb9, so that different texts look different.
func SpellUndecoded(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for offset, r := range text {
		if isUndecoded(r, text[offset:]) {
			fmt.Fprintf(&out, `\x%02x`, text[offset])
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isControl also covers the characters that reorder text or break its line.
func isControl(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
