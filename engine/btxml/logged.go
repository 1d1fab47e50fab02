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

type unfolder struct {
	*Logged
	instances map[string][]element // by the uid of their top node, which repeats in a huge tree
	written   map[string]bool      // tree IDs
	types     map[string]bool
}

// ReadLogged reads that document. Its error is a source.Problem.
func ReadLogged(file *source.File) (*Logged, error) {
	d, err := parse(file)
	if err != nil {
		return nil, err
	}
	root := element{d.top.Root(), d}
	trees := slices.Collect(childrenTagged(root, "BehaviorTree"))
	if len(trees) == 0 {
		return nil, source.Problemf(root.pos(), "there is no <BehaviorTree>")
	}
	u := &unfolder{Logged: &Logged{document: etree.NewDocument()}, instances: map[string][]element{}, written: map[string]bool{}, types: map[string]bool{}}
	for _, tree := range trees[1:] {
		u.instances[rootOf(tree).get("_uid")] = append(u.instances[rootOf(tree).get("_uid")], tree)
	}
	out := u.document.CreateElement("root")
	out.CreateAttr("BTCPP_format", "4")
	out.CreateAttr("main_tree_to_execute", mainID(trees[0]))
	if err := u.tree(trees[0], 0); err != nil {
		return nil, err
	}
	models := out.CreateElement("TreeNodesModel")
	library := nodes.CatalogOf(dialect.Of(dialect.Format4, 0))
	for list := range childrenTagged(root, "TreeNodesModel") {
		for model := range list.children() {
			if kind := library.Kind(model.get("ID")); u.types[model.get("ID")] && model.Tag != "SubTree" && (kind == nil || kind.Origin != engine.Library) {
				models.AddChild(model.Copy())
			}
		}
	}
	return u.Logged, nil
}

func mainID(tree element) string { return cmp.Or(tree.get("ID"), "Main") }

// tree writes a tree out the first time that it is called.
func (u *unfolder) tree(instance element, depth int) error {
	u.Boards = append(u.Boards, cmp.Or(instance.get("_fullpath"), instance.get("ID")))
	out, id := etree.NewElement("BehaviorTree"), mainID(instance)
	if out.CreateAttr("ID", id); !u.written[id] {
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
	out.Tag, u.types[e.Tag] = e.Tag, true
	name, calls := cmp.Or(e.get("name"), e.Tag), e.Tag == "SubTree"
	path := prefix + name
	if calls {
		path, u.calls = e.get("_fullpath"), append(u.calls, out)
		out.CreateAttr("ID", e.get("ID"))
		if name = strings.TrimPrefix(path, prefix); name == e.get("ID")+"::"+e.get("_uid") {
			name = e.Tag
		}
	} else if name == e.Tag {
		path += "::" + e.get("_uid")
	}
	if u.Nodes = append(u.Nodes, LoggedNode{uint16(uid), path}); name != e.Tag && name != "" {
		out.CreateAttr("name", name)
	}
	own := slices.DeleteFunc(slices.Clone(e.Attr), func(a etree.Attr) bool {
		return a.Key == "name" || a.Key == "ID" || a.Key == "_uid" || a.Key == "_fullpath"
	})
	slices.SortFunc(own, func(a, b etree.Attr) int { return strings.Compare(a.Key, b.Key) })
	if out.Attr = append(out.Attr, own...); calls {
		return u.called(e, uint16(uid), depth)
	}
	for child := range e.children() {
		if err := u.node(child, out, prefix, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// called goes by the uid, because paths can repeat or disagree.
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
	text, _ := l.document.WriteToString() // a string takes all that is written to it
	return text
}
