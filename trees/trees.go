// Package trees holds the examples, so that the installed binary can open them anywhere.
package trees

import "embed"

// FS has each example's XML and its scenario.
//
//go:embed *.xml *.bts
var FS embed.FS
