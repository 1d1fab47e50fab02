package btxml

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/value"
)

// model is what a <TreeNodesModel> says of one type of node.
type model struct {
	category engine.Category
	ports    []engine.Port
}

var categories = map[string]engine.Category{
	"Action": engine.Action, "Condition": engine.Check, "Control": engine.Control, "Decorator": engine.Decorator,
	"SubTree": engine.SubTree, "SubTreePlus": engine.SubTree,
}

var directions = map[string]engine.Direction{
	"input_port": engine.In, "output_port": engine.Out, "inout_port": engine.InOut, "bidirectional_port": engine.InOut,
}

// addModels reads the models below an element. The first to describe a type stands, so a palette
// outranks a file.
func (p *Project) addModels(holder element) {
	for list := range childrenTagged(holder, "TreeNodesModel") {
		for e := range list.children() {
			category, ok := categories[e.Tag]
			if id := e.get("ID"); ok && p.models[id] == nil {
				p.models[id] = &model{category, modelPorts(e)}
			}
		}
	}
}

func modelPorts(e element) []engine.Port {
	var ports []engine.Port
	seen := map[string]bool{"": true}
	for port := range e.children() {
		if direction, ok := directions[port.Tag]; ok && !seen[port.get("name")] {
			seen[port.get("name")] = true
			ports = append(ports, engine.Port{
				Name: port.get("name"), Direction: direction, Default: port.get("default"), Type: value.TypeNamed(port.get("type")),
			})
		}
	}
	return ports
}

// typeOf returns an element's type, and its category if the tag states it, as in <Action ID="Move">.
func typeOf(e element) (name string, category engine.Category, stated bool) {
	if category, stated = categories[e.Tag]; stated {
		return e.get("ID"), category, true
	}
	return e.Tag, 0, false
}

// isPort reports whether an attribute is a port, as against the node's name or a tool's annotation.
func isPort(attribute string) bool {
	return attribute != "name" && attribute != "ID" && attribute[0] != '_' && !strings.Contains(attribute, ":")
}

func portIndex(ports []engine.Port, name string) int {
	return slices.IndexFunc(ports, func(port engine.Port) bool { return port.Name == name })
}
