package wording

import (
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/source"
)

// Problem gives a problem with as much of its position as helps on a screen.
func Problem(problem source.Problem) string {
	if file := problem.Pos.File; file != nil && file.Path != "" {
		return filepath.Base(file.Path) + strings.TrimPrefix(problem.Error(), file.Path)
	}
	return problem.Message
}

// ownOpenings are words that begin bttui's own errors. Any other first word may be the user's, and keeps its case.
var ownOpenings = strings.Fields("a an no nothing only the there this that still cannot expected unexpected type unreachable: undecided:")

// Sentence turns the text of an error, which by Go's custom has no capital and no full stop, into a sentence.
func Sentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); slices.Contains(ownOpenings, first) {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if strings.HasSuffix(text, "?") || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}
