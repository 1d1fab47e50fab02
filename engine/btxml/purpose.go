package btxml

import (
	"slices"
	"strings"

	"bttui/engine/pattern"
	"bttui/engine/source"
)

var (
	treeMarks    = pattern.Lazy(`<\s*(?i:Behaviou?rTree)([\s>/]|$)`)
	libraryMarks = pattern.Lazy(`<\s*root\s[^>]*(BTCPP_format|main_tree_to_execute)`)
)

// IsMeantForTrees tells a file of trees or includes, however broken, from a palette and from XML of another sort.
// A file that is not well-formed and bears no mark of the library counts only if the user has named it.
func (l *Loader) IsMeantForTrees(file *source.File, isNamed bool) bool {
	hasLibraryMarks := libraryMarks().MatchString(file.Text)
	hasTreeMarks := treeMarks().MatchString(file.Text)
	if !isNamed && !hasLibraryMarks && !hasTreeMarks {
		return false
	}
	root, err := l.parseRoot(file)
	if err != nil {
		return true
	}
	isPalette := false
	for child := range root.children() {
		switch {
		case child.Tag == "BehaviorTree" || meantName(child.Tag, []string{"BehaviorTree"}) != "":
			return true
		case slices.Contains([]string{"include", "Project"}, child.Tag) && root.Tag == "root":
			return true
		case child.Tag == "TreeNodesModel":
			isPalette = true
		}
	}
	isLibrarys := hasLibraryMarks && root.Tag == "root" || meantName(root.Tag, []string{"BehaviorTree"}) != ""
	return isLibrarys && !isPalette
}

// IsPalette reports whether a file has models of nodes and no tree of its own.
func (l *Loader) IsPalette(file *source.File) bool {
	if !strings.Contains(file.Text, "<TreeNodesModel") {
		return false
	}
	root, err := l.parseRoot(file)
	if err != nil {
		return false
	}
	hasModels := false
	for e := range root.descendants {
		if e.Tag == "BehaviorTree" {
			return false
		}
		hasModels = hasModels || e.Tag == "TreeNodesModel" && len(e.Child) > 0
	}
	return hasModels
}
