package btxml

import (
	"regexp"
)

// moveItProMarks are what only MoveIt Pro's editor writes: its notes on a tree, and its fields in that tree's model.
var moveItProMarks = regexp.MustCompile(`\s_(favorite|hardcoded|subtreeOnly)\s*=|<Metadata\s+(runnable|subcategory)\s*=`)

// isFromMoveItPro reports whether an element's file was saved by MoveIt Pro. That has a library of its own, which
// accepts spellings that the public one refuses.
func (l *Loader) isFromMoveItPro(e element) bool {
	is, known := l.fromMoveItPro[e.in]
	if !known {
		is = moveItProMarks.MatchString(e.in.Text)
		l.fromMoveItPro[e.in] = is
	}
	return is
}
