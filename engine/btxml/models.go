package btxml

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/pattern"
	"bttui/engine/source"
	"bttui/engine/value"
)

// model is what a <TreeNodesModel> says of one type of node.
type model struct {
	category engine.Category
	ports    []engine.Port
	pos      source.Pos
}

var directions = map[string]engine.Direction{
	"input_port": engine.In, "output_port": engine.Out, "inout_port": engine.InOut, "bidirectional_port": engine.InOut,
}

// addModels reads the models below an element. The first to describe a type stands, so a palette
// outranks a file.
func (f *TreeFile) addModels(holder element) {
	for list := range childrenTagged(holder, "TreeNodesModel") {
		for e := range list.children() {
			category, ok := categoryOfTag(e.Tag)
			if id := e.get("ID"); ok && f.models[id] == nil {
				f.models[id] = &model{category: category, ports: modelPorts(e), pos: e.pos()}
			}
		}
	}
}

func modelPorts(e element) []engine.Port {
	var ports []engine.Port
	seen := map[string]bool{}
	for port := range e.children() {
		name := port.get("name")
		direction, isPort := directions[port.Tag]
		if !isPort || name == "" || seen[name] {
			continue
		}
		seen[name] = true
		ports = append(ports, engine.Port{
			Name:      name,
			Direction: direction,
			Default:   port.get("default"),
			Type:      value.TypeNamed(port.get("type")),
			Items:     itemType(port.get("type")),
			Role:      guessedRole(name),
		})
	}
	return ports
}

var vectorType = pattern.Lazy(`^(?:std::)?vector<\s*(int|double|bool)\s*[,>]`)

// itemType returns the type of the items in a C++ type that the library reads as a list of numbers, or else Any.
func itemType(cpp string) value.Type {
	if match := vectorType().FindStringSubmatch(cpp); match != nil {
		return value.TypeNamed(match[1])
	}
	return value.Any
}

// guessedRole is for the port of a node whose code is not known, and which so cannot declare a role. Teams
// copy the name output_key from SetBlackboard for nodes of their own that write a key.
func guessedRole(port string) engine.PortRole {
	if port == "output_key" {
		return engine.NamesOutput
	}
	return engine.NoRole
}

// typeOf returns an element's type, and its category if the tag states it, as in <Action ID="Move">.
func typeOf(e element) (name string, category engine.Category, stated bool) {
	if category, stated := categoryOfTag(e.Tag); stated {
		return e.get("ID"), category, true
	}
	return e.Tag, 0, false
}

// categoryOfTag reports false for a tag that names a type of node, and not just a category.
func categoryOfTag(tag string) (engine.Category, bool) {
	switch tag {
	case "Action":
		return engine.Action, true
	case "Condition":
		return engine.Condition, true
	case "Control":
		return engine.Control, true
	case "Decorator":
		return engine.Decorator, true
	case "SubTree", "SubTreePlus":
		return engine.SubTree, true
	}
	return 0, false
}

// isPort reports whether an attribute is a port, as against the node's name or a tool's annotation.
func isPort(attribute string) bool {
	return attribute != "name" && attribute != "ID" && attribute[0] != '_' && !strings.Contains(attribute, ":")
}

func portIndex(ports []engine.Port, name string) int {
	return slices.IndexFunc(ports, func(port engine.Port) bool { return port.Name == name })
}

func hasPort(kind *engine.Kind, name string) bool { return portIndex(kind.Ports, name) >= 0 }

// requireModel marks a node that is neither built in nor modelled, if the user has said that the models are complete.
func (b *builder) requireModel(spec *engine.Spec) {
	if !b.options.ModelsComplete || !isUnknown(b.unknown, spec) || b.isModelled(spec.Type) {
		return
	}
	known := func(yield func(string) bool) {
		for name := range b.models {
			if b.isModelled(name) && !yield(name) {
				return
			}
		}
		b.catalog.Names()(yield)
	}
	b.log.fault(UnknownNode, spec, "the models are complete, and none describes %s%s", spec.Type, b.log.suggest(spec.Type, known))
}

func (f *TreeFile) isModelled(name string) bool {
	return f.models[name] != nil && f.models[name].category != engine.SubTree
}
