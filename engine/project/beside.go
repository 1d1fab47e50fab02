package project

import (
	"path/filepath"
	"strings"
)

// SecondTreeOf returns the path of the tree that a lesson shows side by side with its own, if there is such a file.
func SecondTreeOf(path string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + ".beside.xml"
}
