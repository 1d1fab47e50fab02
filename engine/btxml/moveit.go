package btxml

import (
	"slices"

	"github.com/beevik/etree"
)

// isFromMoveItPro reports whether a file bears a mark of MoveIt Pro's editor. That product has a library of its own,
// which accepts spellings that the public one refuses.
func isFromMoveItPro(root element) bool {
	for tree := range childrenTagged(root, "BehaviorTree") {
		// Groot2 writes descriptions too, but it spells a built-in control by its name.
		isDescribed := tree.hasAny("_description") && slices.ContainsFunc(tree.ChildElements(), isExplicitSequence)
		if isDescribed || tree.hasAny("_favorite", "_hardcoded", "_subtreeOnly") {
			return true
		}
	}
	for list := range childrenTagged(root, "TreeNodesModel") {
		for e := range list.descendants {
			if e.Tag == "Metadata" && e.hasAny("runnable", "subcategory") {
				return true
			}
		}
	}
	return false
}

func isExplicitSequence(e *etree.Element) bool {
	return e.Tag == "Control" && e.SelectAttrValue("ID", "") == "Sequence"
}
