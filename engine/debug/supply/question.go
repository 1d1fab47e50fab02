package supply

import (
	"slices"

	"bttui/engine"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
)

// Question is a key that one line of XML reads and that nothing sets. If the line lies in a subtree, each call of that
// may have an entry of its own for the key, and one answer serves them all.
type Question struct {
	// MissingKey is the first of Keys.
	inspect.MissingKey
	Keys []inspect.MissingKey
}

// Questions puts together the missing keys that have the same name, and that the same line is the first to read.
func Questions(tree *engine.Tree, missing []inspect.MissingKey) []Question {
	type reading struct {
		name string
		at   source.Pos
	}
	var questions []Question
	places := map[reading]int{}
	for _, key := range missing {
		read := reading{name: key.Key.Name, at: tree.Spec(key.Readers[0]).Pos}
		if _, asked := places[read]; !asked {
			places[read] = len(questions)
			questions = append(questions, Question{MissingKey: key})
		}
		question := &questions[places[read]]
		question.Keys = append(question.Keys, key)
	}
	return questions
}

// calls returns the SubTree node of each of the question's keys, with 0 for the root.
func (q *Question) calls(tree *engine.Tree) []engine.NodeID {
	calls := make([]engine.NodeID, len(q.Keys))
	for i, key := range q.Keys {
		calls[i] = tree.CallOf(key.Key.Scope)
	}
	return calls
}

// Title returns what to call the question's key: its path, with the tree's name in place of one call's if it has several.
func (q *Question) Title(tree *engine.Tree) string {
	first := tree.CallOf(q.Key.Scope)
	if len(q.Keys) == 1 || first == 0 {
		return q.Path
	}
	return tree.Spec(first).Type + "/" + q.Key.Name
}

// Paths returns the fewest that name just the question's keys in `set` lines.
func (q *Question) Paths(finder *selector.Finder) []string {
	if len(q.Keys) == 1 {
		return []string{q.Path}
	}
	var paths []string
	for _, name := range selectorsFor(finder, q.calls(finder.Tree())) {
		if name != "" {
			name += "/"
		}
		paths = append(paths, name+q.Key.Name)
	}
	return paths
}

// selectorsFor returns selectors that together match just some SubTree nodes, and "" for a 0 among those. A tree's name
// stands for its calls only if all of them are wanted, because the others have values of their own.
func selectorsFor(finder *selector.Finder, calls []engine.NodeID) (selectors []string) {
	var types []string
	byType := map[string][]engine.NodeID{}
	for _, call := range calls {
		if call == 0 {
			selectors = append(selectors, "")
			continue
		}
		name := finder.Tree().Spec(call).Type
		if byType[name] == nil {
			types = append(types, name)
		}
		byType[name] = append(byType[name], call)
	}
	for _, name := range types {
		slices.Sort(byType[name])
		all, _ := finder.Resolve(scenario.Line{Command: scenario.Set{}, Node: scenario.Word{Text: name}})
		if slices.Equal(all, byType[name]) {
			selectors = append(selectors, name)
			continue
		}
		for _, call := range byType[name] {
			selectors = append(selectors, scenario.On(call, nil).Node.Text)
		}
	}
	return selectors
}
