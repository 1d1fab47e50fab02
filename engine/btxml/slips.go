package btxml

import (
	"maps"
	"slices"
	"strings"

	"bttui/engine/spelling"
)

// The library passes over any tag or attribute around the trees that it does not know, so a slip in one shows only
// in what is then missing. Editors add their own, so only those that are close to a known one are reported.

var (
	rootTags          = []string{"BehaviorTree", "TreeNodesModel", "include"}
	rootAttributes    = []string{"BTCPP_format", "main_tree_to_execute"}
	treeAttributes    = []string{"ID"}
	includeAttributes = []string{"path", "ros_pkg"}
	modelTags         = []string{"Action", "Condition", "Control", "Decorator", "SubTree", "SubTreePlus"}
	portTags          = slices.Sorted(maps.Keys(directions))
	portAttributes    = []string{"name", "type", "default"}
)

// checkSpelling looks at all of a file that is not a node.
func (f *TreeFile) checkSpelling(root element) {
	f.checkAttributeNames(root, rootAttributes)
	for child := range root.children() {
		switch child.Tag {
		case "BehaviorTree":
			f.checkAttributeNames(child, treeAttributes)
		case "include":
			f.checkAttributeNames(child, includeAttributes)
		case "TreeNodesModel":
			f.checkModelSpelling(child)
		case "Project":
			f.checkSpelling(child)
		default:
			f.checkTag(child, rootTags)
		}
	}
}

func (f *TreeFile) checkModelSpelling(list element) {
	for model := range list.children() {
		f.checkTag(model, modelTags)
		f.checkAttributeNames(model, treeAttributes)
		for port := range model.children() {
			f.checkTag(port, portTags)
			if _, isPort := directions[port.Tag]; isPort {
				f.checkAttributeNames(port, portAttributes)
			}
		}
	}
}

func (f *TreeFile) checkTag(e element, known []string) {
	if meant := meantName(e.Tag, known); meant != "" {
		f.warn(NearMiss, e.pos(), "<%s> means nothing to the library, and is passed over with all inside it; did you mean %q?", e.Tag, meant)
	}
}

func (f *TreeFile) checkAttributeNames(e element, known []string) {
	for _, attribute := range e.Attr {
		if meant := meantName(attribute.Key, known); meant != "" && e.SelectAttr(meant) == nil {
			f.warn(NearMiss, e.attribute(attribute.Key).namePos, "%s means nothing on <%s>; did you mean %q?", attribute.Key, e.Tag, meant)
		}
	}
}

// meantName returns the known name that another is a slip for, or "".
func meantName(name string, known []string) string {
	if slices.Contains(known, name) || strings.HasPrefix(name, "_") {
		return ""
	}
	return spelling.Nearest(name, slices.Values(known))
}
