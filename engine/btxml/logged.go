package btxml

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/source"
)

// Logged is the tree that a robot describes in its logs and on its debug port. That document has a
// <BehaviorTree> for each call of a subtree, with the library's uid on each node.
type Logged struct {
	// Nodes are in the order of bttui's uids, less one.
	Nodes []LoggedNode
	// Boards are the names by which the robot knows its blackboards: the main one, and one for each call.
	Boards []string

	document *etree.Document
	calls    []*etree.Element
}

// LoggedNode is what the library calls a node.
type LoggedNode struct {
	UID  uint16
	Path string
}

// unfolder turns the logged document, which has a tree for each call, into one with each tree once.
type unfolder struct {
	*Logged
	instances map[string][]element // These are the calls by the uid of their top node, which repeats in a huge tree.
	written   map[string]bool      // The trees of these IDs have been written.
	types     map[string]bool
}

// ReadLogged reads that document. Its error is a source.Problem.
func ReadLogged(file *source.File) (*Logged, error) {
	d, err := parse(file)
	if err != nil {
		return nil, err
	}
	root := element{Element: d.top.Root(), in: d}
	trees := slices.Collect(childrenTagged(root, "BehaviorTree"))
	if len(trees) == 0 {
		return nil, source.Problemf(root.pos(), "there is no <BehaviorTree>")
	}
	u := &unfolder{
		Logged:    &Logged{document: etree.NewDocument()},
		instances: map[string][]element{},
		written:   map[string]bool{},
		types:     map[string]bool{},
	}
	for _, tree := range trees[1:] {
		uid := rootOf(tree).get("_uid")
		u.instances[uid] = append(u.instances[uid], tree)
	}
	out := u.document.CreateElement("root")
	out.CreateAttr("BTCPP_format", "4")
	out.CreateAttr("main_tree_to_execute", mainID(trees[0]))
	if err := u.tree(trees[0], 0); err != nil {
		return nil, err
	}
	u.copyModels(root, out.CreateElement("TreeNodesModel"))
	return u.Logged, nil
}

// copyModels keeps the models of the types that the tree uses and that are not the library's own.
func (u *unfolder) copyModels(root element, to *etree.Element) {
	catalog := nodes.CatalogOf(dialect.Of(dialect.Format4, 0))
	for list := range childrenTagged(root, "TreeNodesModel") {
		for model := range list.children() {
			kind := catalog.Kind(model.get("ID"))
			isBuiltIn := model.Tag == "SubTree" || kind != nil && kind.Origin == engine.Library
			if u.types[model.get("ID")] && !isBuiltIn {
				to.AddChild(model.Copy())
			}
		}
	}
}

func mainID(tree element) string { return cmp.Or(tree.get("ID"), "Main") }

// tree writes a tree out the first time that it is called.
func (u *unfolder) tree(instance element, depth int) error {
	u.Boards = append(u.Boards, cmp.Or(instance.get("_fullpath"), instance.get("ID")))
	id := mainID(instance)
	out := etree.NewElement("BehaviorTree")
	out.CreateAttr("ID", id)
	if !u.written[id] {
		u.written[id] = true
		u.document.Root().AddChild(out)
	}
	prefix := instance.get("_fullpath")
	if prefix != "" {
		prefix += "/"
	}
	return u.node(rootOf(instance), out, prefix, depth)
}

func (u *unfolder) node(e element, parent *etree.Element, prefix string, depth int) error {
	uid, err := strconv.ParseUint(e.get("_uid"), 10, 16)
	switch {
	case err != nil:
		return source.Problemf(e.pos(), "<%s> has no _uid from 0 to 65535", e.Tag)
	case depth >= MaxDepth:
		return source.Problemf(e.pos(), tooDeep)
	}
	out := parent.CreateElement("")
	out.Tag = e.Tag
	u.types[e.Tag] = true
	name, path := loggedName(e, prefix)
	u.Nodes = append(u.Nodes, LoggedNode{UID: uint16(uid), Path: path})
	calls := e.Tag == "SubTree" && !isSubstituted(e)
	if isSubstituted(e) {
		out.Tag = "SubstitutedTree"
	}
	if calls {
		u.calls = append(u.calls, out)
		out.CreateAttr("ID", e.get("ID"))
	}
	if name != "" && name != e.Tag {
		out.CreateAttr("name", name)
	}
	out.Attr = append(out.Attr, authorsAttributes(e)...)
	if calls {
		return u.called(e, uint16(uid), depth)
	}
	for child := range e.children() {
		if err := u.node(child, out, prefix, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// isSubstituted reports whether a substitution rule has put a leaf in a SubTree's place. That keeps the tag, and has no ID.
func isSubstituted(e element) bool { return e.Tag == "SubTree" && e.SelectAttr("ID") == nil }

// loggedName returns the name that a node's author gave it, or "", and the path by which the library knows it.
// The library makes a name of the type and the uid for a node that has none.
func loggedName(e element, prefix string) (name, path string) {
	uidSuffix := "::" + e.get("_uid")
	if e.Tag == "SubTree" && !isSubstituted(e) {
		path = e.get("_fullpath")
		name = strings.TrimPrefix(path, prefix)
		if name == e.get("ID")+uidSuffix {
			return "", path
		}
		return name, path
	}
	name = e.get("name")
	if name == "" || name == e.Tag {
		return "", prefix + e.Tag + uidSuffix
	}
	return name, prefix + name
}

// authorsAttributes returns a node's ports and scripts, sorted by name.
func authorsAttributes(e element) []etree.Attr {
	own := slices.DeleteFunc(slices.Clone(e.Attr), func(a etree.Attr) bool {
		return a.Key == "name" || a.Key == "ID" || a.Key == "_uid" || a.Key == "_fullpath"
	})
	slices.SortFunc(own, func(a, b etree.Attr) int { return strings.Compare(a.Key, b.Key) })
	return own
}

// called unfolds the tree that a SubTree node calls. It finds that by the uid, because paths can repeat or disagree.
func (u *unfolder) called(call element, uid uint16, depth int) error {
	top := strconv.Itoa(int(uid + 1))
	if len(u.instances[top]) == 0 || u.instances[top][0].get("ID") != call.get("ID") {
		return source.Problemf(call.pos(), "no tree %s begins at uid %s", call.get("ID"), top)
	}
	instance := u.instances[top][0]
	u.instances[top] = u.instances[top][1:]
	return u.tree(instance, depth+1)
}

// XML returns the tree as its author might have written it. The library leaves _autoremap out of its
// description; with share, every call has it.
func (l *Logged) XML(share bool) string {
	for _, call := range l.calls {
		if share && call.SelectAttr("_autoremap") == nil {
			call.CreateAttr("_autoremap", "true")
			defer call.RemoveAttr("_autoremap")
		}
	}
	l.document.WriteSettings.CanonicalAttrVal = true
	l.document.Indent(2)
	text, _ := l.document.WriteToString() // Writing to a string cannot fail.
	return text
}
