// Package spelling finds the name that a user probably meant.
package spelling

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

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
