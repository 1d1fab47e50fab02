package selector

import (
	"slices"
	"strconv"
	"strings"

	"bttui/engine"
)

// A path is steps with slashes between them. Each step after the first lies somewhere below the one before. The
// library's own paths, which name only subtrees, are such paths.

// splitPath takes no slash in brackets for the end of a step.
func splitPath(path string) (steps []string) {
	path = strings.TrimPrefix(path, "/")
	inBrackets := false
	from := 0
	for i, r := range path {
		switch {
		case r == '[' || r == ']':
			inBrackets = r == '['
		case r == '/' && !inBrackets:
			steps = append(steps, path[from:i])
			from = i + 1
		}
	}
	return append(steps, path[from:])
}

// cutOrdinal separates the number from a step such as Grasp[2]. That is 0 if there is none.
func cutOrdinal(step string) (rest string, ordinal int) {
	open := strings.LastIndexByte(step, '[')
	if open < 0 || !strings.HasSuffix(step, "]") {
		return step, 0
	}
	ordinal, err := strconv.Atoi(step[open+1 : len(step)-1])
	if err != nil || ordinal < 1 {
		return step, 0
	}
	return step[:open], ordinal
}

func (f *Finder) byPath(steps []string) (ids []engine.NodeID) {
	for i, numbered := range steps {
		step, ordinal := cutOrdinal(numbered)
		if i == 0 {
			ids = f.byStep(step)
		} else {
			ids = f.below(ids, f.byStep(step))
		}
		switch {
		case ordinal > len(ids):
			return nil
		case ordinal > 0:
			ids = ids[ordinal-1 : ordinal]
		}
	}
	return ids
}

// byStep returns the nodes of a name, a type, a port's value or the library's Type::uid, in order.
func (f *Finder) byStep(step string) []engine.NodeID {
	if ids := f.index()[step]; ids != nil {
		return ids
	}
	if step == "root" {
		return []engine.NodeID{engine.Root}
	}
	if word, test, bracketed := strings.Cut(step, "["); bracketed && strings.HasSuffix(test, "]") {
		port, text, _ := strings.Cut(strings.TrimSuffix(test, "]"), "=")
		return f.portIndex(word)[portValue{port: port, text: strings.Trim(text, `"'`)}]
	}
	if colons := strings.LastIndex(step, "::"); colons >= 0 {
		if id, isUID := f.uid(step[colons+2:]); isUID && f.tree.Spec(id).Type == step[:colons] {
			return []engine.NodeID{id}
		}
	}
	return nil
}

// portValue is what stands in the brackets of a step such as Move[goal=dock].
type portValue struct{ port, text string }

// portIndex returns the nodes of a name or a type by each value that their ports have.
func (f *Finder) portIndex(word string) map[portValue][]engine.NodeID {
	if known := f.byPort[word]; known != nil {
		return known
	}
	index := map[portValue][]engine.NodeID{}
	for _, id := range f.index()[word] {
		spec := f.tree.Spec(id)
		for _, binding := range spec.Ports {
			key := portValue{port: binding.Port.Name, text: binding.Text}
			index[key] = append(index[key], id)
		}
		if binding := spec.Binding("name"); binding == nil || binding.Text != spec.Name {
			key := portValue{port: "name", text: spec.Name}
			index[key] = append(index[key], id)
		}
	}
	f.byPort[word] = index
	return index
}

// below returns those of some nodes that lie below any of some others. Both lists are in order.
func (f *Finder) below(ancestors, ids []engine.NodeID) (found []engine.NodeID) {
	if len(ancestors) == 1 {
		return f.inside(ancestors[0], ids)
	}
	var covered engine.NodeID
	for _, ancestor := range ancestors {
		if ancestor > covered {
			found = append(found, f.inside(ancestor, ids)...)
			covered = f.tree.Spec(ancestor).Last
		}
	}
	return found
}

// inside returns the part of an ordered list that lies below a node.
func (f *Finder) inside(ancestor engine.NodeID, ids []engine.NodeID) []engine.NodeID {
	from, _ := slices.BinarySearch(ids, ancestor+1)
	to, _ := slices.BinarySearch(ids, f.tree.Spec(ancestor).Last+1)
	return ids[from:to:to]
}
