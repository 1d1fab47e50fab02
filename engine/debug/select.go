package debug

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/match"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

const wildcard = "*"

// finder resolves selectors in one tree.
type finder struct {
	tree   *engine.Tree
	byWord map[string][]engine.NodeID // names and types
}

func newFinder(tree *engine.Tree) *finder { return &finder{tree: tree} }

func (f *finder) named(word string) []engine.NodeID {
	if f.byWord == nil {
		f.byWord = map[string][]engine.NodeID{}
		for spec := range f.tree.All() {
			f.byWord[spec.Type] = append(f.byWord[spec.Type], spec.ID)
			if spec.Name != "" && spec.Name != spec.Type {
				f.byWord[spec.Name] = append(f.byWord[spec.Name], spec.ID)
			}
		}
	}
	return f.byWord[word]
}

func (f *finder) filter(keep func(*engine.Spec) bool) []engine.NodeID {
	var ids []engine.NodeID
	for spec := range f.tree.All() {
		if keep(spec) {
			ids = append(ids, spec.ID)
		}
	}
	return ids
}

// find returns the nodes that a selector matches, in order, and whether it names them by what they
// are, as against where they stand.
func (f *finder) find(selector string) (ids []engine.NodeID, byKind bool) {
	if selector == "" {
		return nil, false
	}
	if uid, err := strconv.Atoi(selector); err == nil && uid >= 1 && uid <= f.tree.Len() {
		return []engine.NodeID{engine.NodeID(uid)}, false
	}
	if selector == "root" {
		return []engine.NodeID{engine.Root}, false
	}
	if ids := f.named(selector); ids != nil {
		return ids, true
	}
	if hash := strings.LastIndexByte(selector, '#'); hash >= 0 {
		if uid, err := strconv.Atoi(selector[hash+1:]); err == nil && uid >= 1 && uid <= f.tree.Len() && f.isCalled(engine.NodeID(uid), selector[:hash]) {
			return []engine.NodeID{engine.NodeID(uid)}, false
		}
	}
	if word, test, ok := strings.Cut(selector, "["); ok && strings.HasSuffix(test, "]") {
		port, text, _ := strings.Cut(test[:len(test)-1], "=")
		text = strings.Trim(text, `"'`)
		return slices.DeleteFunc(slices.Clone(f.named(word)), func(id engine.NodeID) bool {
			binding := f.tree.Spec(id).Binding(port)
			return (binding == nil || binding.Text != text) && (port != "name" || f.tree.Spec(id).Name != text)
		}), true
	}
	if colon := strings.LastIndexByte(selector, ':'); colon > 0 && selector[colon-1] != ':' {
		if line, err := strconv.Atoi(selector[colon+1:]); err == nil {
			suffix := string(filepath.Separator) + filepath.Clean(selector[:colon])
			return f.filter(func(spec *engine.Spec) bool {
				return spec.Pos.Line() == line && strings.HasSuffix(string(filepath.Separator)+spec.Pos.File.Path, suffix)
			}), false
		}
	}
	steps := strings.Split(strings.TrimPrefix(selector, "/"), "/")
	return f.filter(func(spec *engine.Spec) bool { return f.onPath(spec, steps) }), false
}

func (f *finder) isCalled(id engine.NodeID, word string) bool {
	return f.tree.Spec(id).Type == word || f.tree.Spec(id).Label() == word
}

// onPath matches a path whose last step is the node and whose other steps are ancestors, in order.
// The library's own paths, which name only subtrees, are such paths.
func (f *finder) onPath(spec *engine.Spec, steps []string) bool {
	matches := func(spec *engine.Spec, step string) bool {
		word, uid, numbered := strings.Cut(step, "::")
		return step == spec.Type || step == spec.Name && step != "" || step == "root" && spec.ID == engine.Root ||
			numbered && word == spec.Type && uid == strconv.Itoa(int(spec.ID))
	}
	last := len(steps) - 1
	if !matches(spec, steps[last]) {
		return false
	}
	for last > 0 && spec.Parent != 0 {
		if spec = f.tree.Spec(spec.Parent); matches(spec, steps[last-1]) {
			last--
		}
	}
	return last == 0
}

// Selector returns the most readable selector that matches only this node.
func (f *finder) selector(id engine.NodeID) string {
	spec := f.tree.Spec(id)
	candidates := []string{spec.Label(), spec.Type}
	for _, binding := range spec.Ports {
		if binding.Given && !strings.ContainsAny(binding.Text, "]\"'\n") && len(binding.Text) <= 30 {
			candidates = append(candidates, fmt.Sprintf("%s[%s=%s]", spec.Type, binding.Port.Name, binding.Text))
		}
	}
	if id == engine.Root {
		return "root"
	}
	if len(f.named(spec.Label())) > fewTwins { // comparing each with all the others would take too long
		candidates = candidates[:0]
	}
	for _, candidate := range candidates {
		if ids, byKind := f.find(candidate); byKind && len(ids) == 1 && ids[0] == id && candidate != wildcard && candidate != "that" && candidate != "while" {
			return candidate
		}
	}
	return f.tree.Spec(id).Label() + "#" + strconv.Itoa(int(id))
}

const fewTwins = 50

// resolve finds the nodes that a line is about. Its error is a source.Problem.
func (f *finder) resolve(line scenario.Line) (input, error) {
	in := input{Line: line}
	selector := line.Node
	_, mocks := in.command().(scenario.Mock)
	if while := whileOf(line.Command); while != "" {
		if _, err := f.resolve(scenario.Line{Command: scenario.Halt{}, Node: scenario.Word{Text: while, Pos: line.Pos}}); err != nil {
			return in, err
		}
	}
	if selector.Text == "" || selector.Text == wildcard && mocks {
		return in, nil
	}
	all, _ := f.find(selector.Text)
	if len(all) == 0 {
		return in, source.Problemf(selector.Pos, "no node matches %q%s", selector.Text, f.suggest(selector.Text))
	}
	ids, many, err := f.suitable(in.command(), all)
	switch {
	case err != nil:
		return in, source.Problemf(selector.Pos, "%s", err)
	case len(ids) > 1 && !many:
		return in, source.Problemf(selector.Pos, "%q matches %d nodes; use the uid of one: %s", selector.Text, len(ids), f.list(ids))
	}
	for _, id := range ids {
		in.nodes = append(in.nodes, match.Ref{Tree: f.tree, ID: id})
	}
	return in, nil
}

// suitable keeps the nodes that a command can apply to, and reports whether it applies to several.
func (f *finder) suitable(command scenario.Command, all []engine.NodeID) (ids []engine.NodeID, many bool, err error) {
	keep := func(test func(*engine.Spec) bool, otherwise string) {
		ids = slices.DeleteFunc(slices.Clone(all), func(id engine.NodeID) bool { return !test(f.tree.Spec(id)) })
		if first := f.tree.Spec(all[0]); len(ids) == 0 {
			err = fmt.Errorf("%s is a %s; %s", first.Label(), first.Kind.Category, otherwise)
			if first.Kind.Category == engine.Action {
				err = fmt.Errorf("%s is an action; %s", first.Label(), otherwise)
			}
		}
	}
	isCall := func(spec *engine.Spec) bool { return spec.Kind.Category == engine.SubTree }
	switch command := command.(type) {
	case scenario.Mock:
		keep((*engine.Spec).IsLeaf, "only a leaf can be mocked, but any node can be forced")
		for _, id := range ids {
			if err == nil && command.Mock != nil {
				err = fits(command.Mock, f.tree.Spec(id), len(ids) == 1)
			}
		}
		return ids, true, err
	case scenario.Like:
		keep(func(spec *engine.Spec) bool { return !isCall(spec) }, "a call to a tree cannot be like another kind")
		return ids, true, err
	case scenario.Break:
		return all, true, nil
	case scenario.Set, scenario.Unset, scenario.Watch, scenario.Back:
		keep(isCall, "only a subtree has a blackboard")
		return ids, false, err
	}
	return all, false, nil
}

// fits checks the error codes of a mock and, if it is for this leaf alone, its ports.
func fits(mock *engine.Mock, leaf *engine.Spec, alone bool) error {
	for _, play := range mock.Plays {
		if _, known := leaf.Kind.CodeNumber(play.Code); play.Code != "" && !known {
			var names []string
			for _, code := range leaf.Kind.Codes {
				names = append(names, code.Name)
			}
			if len(names) == 0 {
				return fmt.Errorf("%s has no error codes; to fill a port, write: with PORT=VALUE", leaf.Type)
			}
			return fmt.Errorf("%s has no error code %s; it has %s", leaf.Type, play.Code, prose.List(names, len(names)))
		}
		for _, output := range play.With {
			if binding := leaf.Binding(output.Port); alone && (binding == nil || binding.Key == "") {
				return fmt.Errorf("%s has no port %s with a {key} to write to%s", leaf.Label(), output.Port, spelling.Suggest(output.Port, func(yield func(string) bool) {
					for _, binding := range leaf.Ports {
						if !yield(binding.Port.Name) {
							return
						}
					}
				}))
			}
		}
	}
	return nil
}

func (f *finder) suggest(selector string) string {
	if _, err := strconv.Atoi(selector); err == nil {
		return fmt.Sprintf("; the uids run from 1 to %d", f.tree.Len())
	}
	return spelling.Suggest(selector, f.words)
}

func (f *finder) words(yield func(string) bool) {
	f.named("")
	for word := range f.byWord {
		if !yield(word) {
			return
		}
	}
}

func (f *finder) list(ids []engine.NodeID) string {
	const shown = 6
	names := make([]string, len(ids))
	for i, id := range ids[:min(len(ids), shown)] {
		spec := f.tree.Spec(id)
		names[i] = fmt.Sprintf("%d (%s, %s:%d)", id, spec.Type, filepath.Base(spec.Pos.File.Path), spec.Pos.Line())
	}
	return prose.List(names, shown)
}
