package fbl

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/beevik/etree"
	flatbuffers "github.com/google/flatbuffers/go"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/robot"
	"bttui/engine/source"
)

// field is the place of a field in its table, in the library's schema BT_logger.fbs.
type field int

// The fields that are read, by table.
const (
	treeRoot, treeNodes, treeModels                      field = 0, 1, 2
	nodeUID, nodeChildren, nodeName, nodeType, nodePorts field = 0, 1, 3, 4, 5
	portName, portValue                                  field = 0, 1
	modelType, modelCategory, modelPorts                 field = 0, 1, 2
	portModelName, portModelDirection                    field = 0, 1
)

// The tags of the schema's categories and directions, in its order.
var (
	categoryTags  = []string{"Action", "Action", "Condition", "Control", "Decorator", "SubTree"}
	directionTags = []string{"input_port", "output_port", "inout_port"}
)

// table reads a FlatBuffers table. Its methods panic on a bad offset, as that library's do.
type table struct{ flatbuffers.Table }

func (f field) slot() flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*f) }

func (t table) number(f field) uint16 { return t.GetUint16Slot(f.slot(), 0) }

func (t table) choice(f field, among []string) string { return among[t.GetByteSlot(f.slot(), 0)] }

func (t table) text(f field) string {
	if at := t.Offset(f.slot()); at != 0 {
		return t.String(t.Pos + flatbuffers.UOffsetT(at))
	}
	return ""
}

// positions yields where each element of a vector lies.
func (t table) positions(f field, elementSize int) iter.Seq[flatbuffers.UOffsetT] {
	return func(yield func(flatbuffers.UOffsetT) bool) {
		at := flatbuffers.UOffsetT(t.Offset(f.slot()))
		if at == 0 {
			return
		}
		for i := range t.VectorLen(at) {
			if !yield(t.Vector(at) + flatbuffers.UOffsetT(i*elementSize)) {
				return
			}
		}
	}
}

func (t table) tables(f field) iter.Seq[table] {
	return func(yield func(table) bool) {
		for at := range t.positions(f, flatbuffers.SizeUOffsetT) {
			if !yield(table{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(at)}}) {
				return
			}
		}
	}
}

// writer turns the buffer's tree into a file of format 3.
type writer struct {
	root *etree.Element
	// unwritten has the nodes by uid. Each is taken out as it is written, so that no loop goes on for ever.
	unwritten map[uint16]table
	uids      []uint16
	types     map[string]bool
	trees     map[string]bool
	// room is how much more text there may be. Many nodes can point at one long text.
	room int
}

var errTooLarge = errors.New("its tree is larger than the limit of 64 MiB")

func parseTree(buffer []byte) (tree *robot.Tree, err error) {
	xml, uids, err := writeTree(buffer)
	if err != nil {
		return nil, err
	}
	built, err := robot.BuildTree(xml)
	if err != nil {
		return nil, err
	}
	if built.Len() != len(uids) {
		return nil, errors.New("its tree describes one subtree in two ways")
	}
	if tree, err = robot.NewTree(built, uids, robot.TreeOrigin{}); err == nil {
		tree.XML = xml
	}
	return tree, err
}

// writeTree also returns the uids, depth first. Version 3 goes on counting from one tree to the next.
func writeTree(buffer []byte) (xml string, uids []uint16, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("its tree is no sound FlatBuffer")
		}
	}()
	top := table{flatbuffers.Table{Bytes: slices.Clip(buffer), Pos: flatbuffers.GetUOffsetT(buffer)}}
	document := etree.NewDocument()
	w := &writer{root: document.CreateElement("root"), unwritten: map[uint16]table{}, types: map[string]bool{}, trees: map[string]bool{}, room: source.MaxFileSize}
	w.root.CreateAttr("BTCPP_format", "3")
	w.root.CreateAttr("main_tree_to_execute", "Main")
	for node := range top.tables(treeNodes) {
		w.unwritten[node.number(nodeUID)] = node
	}
	if err := cmp.Or(w.node(top.number(treeRoot), w.tree("Main"), 0), w.models(top)); err != nil {
		return "", nil, err
	}
	document.WriteSettings.CanonicalAttrVal = true
	document.Indent(2)
	xml, err = document.WriteToString()
	return xml, w.uids, err
}

// tree returns the element for a tree's root. It is in the file only the first time.
func (w *writer) tree(id string) *etree.Element {
	element := etree.NewElement("BehaviorTree")
	element.CreateAttr("ID", id)
	if !w.trees[id] {
		w.root.AddChild(element)
	}
	w.trees[id] = true
	return element
}

// spend counts some text against the room.
func (w *writer) spend(texts ...string) error {
	const markup = 256 // It stands for the memory of an element too.
	for _, text := range texts {
		w.room -= len(text) + markup
	}
	if w.room < 0 {
		return errTooLarge
	}
	return nil
}

func (w *writer) node(uid uint16, parent *etree.Element, depth int) error {
	node, exists := w.unwritten[uid]
	if !exists || depth > btxml.MaxDepth {
		return fmt.Errorf("its tree lacks node %d, has it twice, or has it too deep", uid)
	}
	delete(w.unwritten, uid)
	w.uids = append(w.uids, uid)
	name, kind := node.text(nodeName), node.text(nodeType)
	if err := w.spend(name + kind); err != nil {
		return err
	}
	w.types[kind] = true
	element := parent.CreateElement("SubTree")
	if kind == "SubTree" || kind == "SubTreePlus" {
		// The log leaves the remappings out.
		element.CreateAttr("ID", name)
		element.CreateAttr("__shared_blackboard", "true")
		element = w.tree(name)
	} else if err := w.describe(element, node); err != nil {
		return err
	}
	for at := range node.positions(nodeChildren, flatbuffers.SizeUint16) {
		if err := w.node(node.GetUint16(at), element, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) describe(element *etree.Element, node table) error {
	element.Tag = node.text(nodeType)
	if name := node.text(nodeName); name != element.Tag {
		element.CreateAttr("name", name)
	}
	values := map[string]string{}
	for port := range node.tables(nodePorts) {
		if err := w.spend(port.text(portName), port.text(portValue)); err != nil {
			return err
		}
		values[port.text(portName)] = port.text(portValue)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		element.Attr = append(element.Attr, etree.Attr{Key: name, Value: values[name]})
	}
	return nil
}

// models describes the types that the tree uses and that are not the library's own.
func (w *writer) models(top table) error {
	catalog := nodes.CatalogOf(dialect.Of(dialect.Format3, 0))
	list := w.root.CreateElement("TreeNodesModel")
	for model := range top.tables(treeModels) {
		name, tag := model.text(modelType), model.choice(modelCategory, categoryTags)
		if err := w.spend(name); err != nil {
			return err
		}
		if kind := catalog.Kind(name); !w.types[name] || tag == "SubTree" || kind != nil && kind.Origin == engine.Library {
			continue
		}
		element := list.CreateElement(tag)
		element.CreateAttr("ID", name)
		for port := range model.tables(modelPorts) {
			if err := w.spend(port.text(portModelName)); err != nil {
				return err
			}
			element.CreateElement(port.choice(portModelDirection, directionTags)).CreateAttr("name", port.text(portModelName))
		}
	}
	return nil
}
