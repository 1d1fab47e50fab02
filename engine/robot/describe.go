package robot

import (
	"fmt"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/btxml"
)

// describer writes a tree as version 4 of the library describes it to its loggers.
type describer struct {
	tree  *engine.Tree
	root  *etree.Element
	nodes []btxml.LoggedNode
}

// describe returns that description, and the uid and the path that it gives each node.
func describe(tree *engine.Tree) (string, []btxml.LoggedNode) {
	document := etree.NewDocument()
	d := &describer{tree: tree, root: document.CreateElement("root")}
	d.root.CreateAttr("BTCPP_format", "4")
	d.instance(tree.ID, "", engine.Root)
	document.WriteSettings.CanonicalAttrVal = true
	text, _ := document.WriteToString() // Writing to a string cannot fail.
	return text, d.nodes
}

// instance describes the main tree, whose path is empty, or one call of a subtree.
func (d *describer) instance(id, path string, top engine.NodeID) {
	element := d.root.CreateElement("BehaviorTree")
	element.CreateAttr("ID", id)
	element.CreateAttr("_fullpath", path)
	if path != "" {
		path += "/"
	}
	d.node(d.tree.Spec(top), element, path)
}

func (d *describer) node(spec *engine.Spec, parent *etree.Element, prefix string) {
	path := prefix + spec.Label()
	if spec.Label() == spec.Type {
		path += fmt.Sprint("::", spec.ID)
	}
	d.nodes = append(d.nodes, btxml.LoggedNode{UID: uint16(spec.ID), Path: path})
	element := parent.CreateElement("SubTree")
	element.CreateAttr("_uid", fmt.Sprint(spec.ID))
	for _, binding := range spec.Ports {
		if binding.Given {
			element.CreateAttr(binding.Port.Name, binding.Text)
		}
	}
	for attribute, name := range engine.ScriptAttributeNames {
		if code := spec.Script(engine.ScriptAttribute(attribute)); code != nil {
			element.CreateAttr(name, code.Text)
		}
	}
	if spec.Kind.Category == engine.SubTree && spec.Last > spec.ID {
		element.CreateAttr("ID", spec.Type)
		element.CreateAttr("_fullpath", path)
		d.instance(spec.Type, path, spec.ID+1)
		return
	}
	element.Tag = spec.Type
	element.CreateAttr("name", spec.Label())
	for child := range d.tree.Children(spec.ID) {
		d.node(child, element, prefix)
	}
}
