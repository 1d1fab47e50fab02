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
	const longestWord = 100 // This bounds the cost; nobody types more.
	const mostEdits = 3
	if len(word) > longestWord {
		return ""
	}
	typed := []rune(strings.ToLower(word))
	allowed := min(max(1, len(typed)/3), mostEdits)
	best := ""
	bestDistance := allowed + 1
	for candidate := range candidates {
		length := utf8.RuneCountInString(candidate)
		lengthIsFarOff := length > len(typed)+bestDistance || length < len(typed)-bestDistance
		if candidate == word || lengthIsFarOff {
			continue
		}
		distance := editDistance(typed, []rune(strings.ToLower(candidate)))
		winsTie := distance == bestDistance && candidate < best
		if distance < bestDistance || winsTie {
			best = candidate
			bestDistance = distance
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
	// These are the last three rows of the table of distances between the prefixes of a and b.
	older := make([]int, len(b)+1)
	previous := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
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
			swapped := i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j]
			if swapped {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
