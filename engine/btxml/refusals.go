package btxml

import (
	"slices"
	"strings"
	"unicode"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/value"
)

// Refusals returns the reasons for which the library would refuse the files, although they are clear enough to run.
// Like the library, it looks at every tree in them, and not only at those that were built.
// It is safe for concurrent use, and only the first call takes long.
func (b *Built) Refusals() source.Problems { return slices.Clone(b.refusals()) }

func (b *Built) findRefusals() source.Problems {
	if b.Dialect.Format != dialect.Format4 {
		return nil
	}
	v := &verifier{Built: b, documents: map[*document]bool{}, nodeTypes: map[string]element{}}
	ids := b.File.TreeIDs()
	for _, id := range ids {
		v.verifyTree(b.File.trees[id])
	}
	for _, id := range ids {
		v.verifyTreeID(b.File.trees[id])
	}
	return v.found
}

// verifier looks at the XML as the library does before it builds anything.
type verifier struct {
	*Built
	// documents holds those whose root has been looked at.
	documents map[*document]bool
	// nodeTypes has the first use of each type of node.
	nodeTypes map[string]element
	found     source.Problems
}

// refuse takes the rest of a sentence that begins with the name of the library.
func (v *verifier) refuse(rule source.Rule, pos source.Pos, format string, args ...any) {
	if len(v.found) < source.MostOfRule {
		v.found = append(v.found, rule.Problemf(pos, v.Dialect.LibraryName()+" "+format, args...))
	}
}

func (v *verifier) verifyTree(tree element) {
	root := element{Element: tree.Parent(), in: tree.in}
	if tree.in.isFromMoveItPro {
		return
	}
	if !v.documents[tree.in] {
		v.documents[tree.in] = true
		v.verifyRoot(root, tree)
	}
	if tree.get("ID") == "" && len(root.Child) > 1 && v.Dialect.Has(dialect.RefusesTreeWithoutID) {
		v.refuse(Structure, tree.pos(), "refuses a <BehaviorTree> with no ID unless it is the only element in its file; give it one")
	}
	calls := map[string]element{}
	for e := range tree.descendants {
		switch {
		case e == tree:
			continue
		case e.Tag == "SubTree":
			v.verifyCall(e, calls)
		default:
			v.verifyNode(e)
		}
		v.verifyAttributes(e)
	}
}

func (v *verifier) verifyRoot(root, tree element) {
	if root.Tag != "root" {
		v.refuse(Structure, tree.pos(), `refuses a file whose trees are not inside <root BTCPP_format="4">`)
	}
	lists := slices.Collect(childrenTagged(root, "TreeNodesModel"))
	if len(lists) > 1 {
		v.refuse(Structure, lists[1].pos(), "refuses a second <TreeNodesModel>; join it to that of line %d", lists[0].pos().Line())
	}
	for _, list := range lists {
		for subtree := range childrenTagged(list, "SubTree") {
			v.verifySubtreeModel(subtree)
		}
	}
}

func (v *verifier) verifySubtreeModel(subtree element) {
	if subtree.SelectAttr("ID") == nil {
		v.refuse(Structure, subtree.pos(), "cannot read the model of a SubTree that has no ID")
	}
	for port := range subtree.children() {
		if _, isPort := directions[port.Tag]; !isPort || port.Tag == "bidirectional_port" {
			continue
		}
		name := port.get("name")
		isReserved := name == "name" || name == "ID" || name == "_autoremap" || slices.Contains(engine.ScriptAttributeNames[:], name)
		isOdd := name == "" || isReserved || '0' <= name[0] && name[0] <= '9' || strings.ContainsFunc(name, isForbiddenInID)
		switch {
		case port.SelectAttr("name") == nil:
			v.refuse(Structure, port.pos(), "refuses a port with no name in the model of %s", subtree.get("ID"))
		case isOdd && v.Dialect.Has(dialect.RefusesOddNames):
			v.refuse(Structure, port.pos(), "refuses %q as the name of a port in the model of %s; remove or rename it", name, subtree.get("ID"))
		}
	}
}

func isForbiddenInID(r rune) bool {
	return r < unicode.MaxASCII && strings.ContainsRune(` <>&"'/\:*?|.`, r) || r < ' ' || r == unicode.MaxASCII
}

// readsAsPort reports whether the library takes an attribute for a port, and so refuses it on a node that has no such port.
func readsAsPort(d dialect.Dialect, name string) bool {
	isLetter := 'a' <= name[0] && name[0] <= 'z' || 'A' <= name[0] && name[0] <= 'Z'
	isOdd := d.Has(dialect.RefusesOddNames) && strings.ContainsFunc(name, isForbiddenInID)
	return isLetter && !isOdd && name != "name" && name != "ID"
}

func isForbiddenInName(r rune) bool {
	return r < ' ' && !unicode.IsSpace(r) || r == '\v' || r == '\f' || r == unicode.MaxASCII
}

// verifyID looks at the ID of a tree or the tag of a node.
func (v *verifier) verifyID(e element, id string) {
	if !v.Dialect.Has(dialect.RefusesOddNames) {
		return
	}
	if at := strings.IndexFunc(id, isForbiddenInID); at >= 0 {
		v.refuse(Structure, e.pos(), "refuses the %q in the ID %q; rename it", id[at:at+1], id)
	} else if id == "Root" || id == "root" {
		v.refuse(Structure, e.pos(), "reserves the ID %s; rename it", id)
	}
}

func (v *verifier) verifyTreeID(tree element) {
	if tree.in.isFromMoveItPro {
		return
	}
	id := tree.get("ID")
	v.verifyID(tree, id)
	kind := v.catalog.Kind(id)
	isBuiltIn := kind != nil && kind.Origin == engine.Library && kind.Name == id
	node, isNode := v.nodeTypes[id]
	switch {
	case !v.Dialect.Has(dialect.RefusesTreeNamedAsNode):
		return
	case isBuiltIn:
		v.refuse(Structure, tree.pos(), "refuses a tree called %s, which is a built-in node; rename the tree", id)
	case isNode:
		v.refuse(Structure, tree.pos(), "refuses a tree called %s, which is also the node at %s; rename the tree or, to call it, write <SubTree ID=%[1]q/>", id, node.pos())
	}
}

// verifyCall is given the named calls so far in the same tree.
func (v *verifier) verifyCall(call element, named map[string]element) {
	id := call.get("ID")
	if _, defined := v.File.trees[id]; !defined {
		v.verifyID(call, id)
	}
	name := call.SelectAttr("name")
	if name == nil || !v.Dialect.Has(dialect.RefusesTwinSubTrees) {
		return
	}
	if name.Value == "" && v.File.trees[v.ID].encloses(call) {
		v.refuse(Structure, call.attribute("name").namePos, "refuses an empty name on a SubTree of the main tree; remove it")
		return
	}
	if twin, taken := named[name.Value]; taken {
		v.refuse(Structure, call.pos(), "refuses a second SubTree called %q in one tree; the first is at line %d. Rename either", name.Value, twin.pos().Line())
		return
	}
	named[name.Value] = call
}

func (v *verifier) verifyNode(e element) {
	name, _, isLongForm := typeOf(e)
	if _, seen := v.nodeTypes[name]; !seen && name != "" {
		v.nodeTypes[name] = e
		v.verifyType(e, name)
	}
	if !isLongForm && e.SelectAttr("ID") != nil {
		v.refuse(Structure, e.attribute("ID").namePos, "refuses an ID on <%s>; write name=%q", e.Tag, e.get("ID"))
	}
	seesReactive := name == "ReactiveSequence" && (!isLongForm || v.Dialect.Has(dialect.VerifiesLongFormByID))
	if !seesReactive || !v.Dialect.Has(dialect.RefusesLongFormBelowReactive) {
		return
	}
	for child := range e.children() {
		if childName, category, stated := typeOf(child); stated && category != engine.SubTree {
			v.refuse(Structure, child.pos(), "refuses <%s ID=%q> directly below a ReactiveSequence; write <%[2]s>", child.Tag, childName)
		}
	}
}

// verifyType looks at the first use of a type of node.
func (v *verifier) verifyType(e element, name string) {
	if e.Tag == name {
		v.verifyID(e, name)
	}
	newest := nodes.CatalogOf(dialect.Of(dialect.Format4, 0)).Kind(name)
	cameLater := newest != nil && newest.Origin == engine.Library && v.catalog.Kind(name) == nil
	if cameLater && v.File.models[name] == nil {
		v.refuse(WrongFormat, e.pos(), "has no %s, which came in a later version", name)
	}
}

var noPort = &engine.Port{}

func (v *verifier) verifyAttributes(e element) {
	if len(e.Attr) == 0 {
		return
	}
	name, _, _ := typeOf(e)
	kind := v.catalog.Kind(name)
	isBuiltIn := kind != nil && kind.Origin == engine.Library && e.Tag != "SubTree"
	for _, attribute := range e.Attr {
		port := noPort
		if isBuiltIn && hasPort(kind, attribute.Key) {
			port = &kind.Ports[portIndex(kind.Ports, attribute.Key)]
		}
		text := attribute.Value
		isScript := port.Script || slices.Contains(engine.ScriptAttributeNames[:], attribute.Key)
		switch {
		case attribute.Key == "name" && strings.ContainsFunc(text, isForbiddenInName) && v.Dialect.Has(dialect.RefusesOddNames):
			v.refuse(Structure, e.attribute("name").valuePos, "refuses a name with a control character")
		case isScript && !v.Dialect.Has(dialect.ScriptsHaveOldSyntax) && script.HasDoubleQuotes(text):
			v.refuse(ScriptSyntax, e.attribute(attribute.Key).valuePos, "takes only single quotes in a script")
		case attribute.Key == "_autoremap" && e.Tag != "SubTree" && v.Dialect.Has(dialect.RefusesStrayAutoRemap):
			v.refuse(UnknownPort, e.attribute(attribute.Key).namePos, "refuses _autoremap on a node that is no SubTree; remove it")
		case isBuiltIn && !isPort(attribute.Key) && readsAsPort(v.Dialect, attribute.Key):
			v.refuse(UnknownPort, e.attribute(attribute.Key).namePos, "takes %s for a port, which %s does not have; remove it", attribute.Key, name)
		case port.Direction == engine.Out && isConverted(port) && !isPlainKey(text) && !converts(text, port.Type):
			v.refuse(PortValue, e.attribute(attribute.Key).valuePos, "cannot convert %q to the type of the output %s; write a {key}", text, port.Name)
		}
	}
}

func converts(text string, t value.Type) bool {
	_, err := value.Parse(text, t)
	return err == nil
}
