package text

import (
	"strings"
	"unicode/utf8"
)

// IndexFold returns where a part, which is not empty, first comes in a text in any case, or -1. It does not allocate,
// since a search looks at every node on every key.
func IndexFold(text, part string) int {
	// Setting this bit makes an ASCII letter lower case, which rules most places out cheaply.
	const lowerCase = 'a' - 'A'
	first := part[0]
	for i := 0; i+len(part) <= len(text); i++ {
		mayMatch := text[i]|lowerCase == first|lowerCase || first >= utf8.RuneSelf
		if mayMatch && strings.EqualFold(text[i:i+len(part)], part) {
			return i
		}
	}
	return -1
}

// Highlight returns the row with a style on the first place in each span that has a part, which may be empty.
func (r Row) Highlight(part string, style Style) Row {
	if part == "" {
		return r
	}
	var marked Row
	for _, s := range r {
		if at := IndexFold(s.text, part); at >= 0 {
			end := at + len(part)
			marked = marked.Add(s.style, s.text[:at]).Add(style, s.text[at:end]).Add(s.style, s.text[end:])
		} else {
			marked = append(marked, s)
		}
	}
	return marked
}
