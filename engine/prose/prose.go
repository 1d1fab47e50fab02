// Package prose writes lists and counts as English does.
package prose

import (
	"fmt"
	"strconv"
	"strings"
)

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
