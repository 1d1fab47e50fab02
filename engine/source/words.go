package source

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable returns text that a terminal shows as one line and never interprets: tabs and line
// breaks become spaces, and other control characters are spelled out.
func Printable(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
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

func isControl(r rune) bool {
	return r < ' ' || r >= 0x7f && (r < 0xa0 || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}

// Nearest returns the candidate that word is most likely a misspelling of, or "" if none is close.
func Nearest(word string, candidates iter.Seq[string]) string {
	const longest = 100 // bounds the cost; nobody types more
	if len(word) > longest {
		return ""
	}
	typed := []rune(strings.ToLower(word))
	best, bestDistance := "", min(max(1, len(typed)/3), 3)+1
	for candidate := range candidates {
		if difference := utf8.RuneCountInString(candidate) - len(typed); candidate == word || max(difference, -difference) > bestDistance {
			continue
		}
		distance := editDistance(typed, []rune(strings.ToLower(candidate)))
		if distance < bestDistance || distance == bestDistance && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// Suggest returns `; did you mean "x"?` to end a message with, or "" if no candidate is close.
func Suggest(word string, candidates iter.Seq[string]) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, previous[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// List joins words as prose does, naming at most limit of them: "a, b and 3 more".
func List(words []string, limit int) string {
	switch {
	case len(words) > limit:
		return fmt.Sprintf("%s and %d more", strings.Join(words[:limit], ", "), len(words)-limit)
	case len(words) < 2:
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Count gives "1 tick" or "2 ticks".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case noun == "child":
		return strconv.Itoa(n) + " children"
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
