package selector

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// One returns the only node that a selector matches. Its error is a source.Problem.
func (f *Finder) One(selector scenario.Word) (engine.NodeID, error) {
	ids, err := f.resolve(selector, nil)
	if err != nil {
		return 0, err
	}
	return ids[0], nil
}

// Resolve returns the nodes that a line is about, and checks that its command suits them. There are none if it
// names no node, is a mock for the wildcard, or is an optional mock that matches nothing. Its error is a source.Problem.
func (f *Finder) Resolve(line scenario.Line) ([]engine.NodeID, error) {
	for _, mention := range line.Mentions() {
		if _, err := f.Mentioned(mention); err != nil {
			return nil, err
		}
	}
	_, mocks := line.Action().(scenario.Mock)
	if line.Node.Text == "" || mocks && line.Node.Text == scenario.Wildcard || line.IsOptional() && len(f.Find(line.Node.Text)) == 0 {
		return nil, nil
	}
	return f.resolve(line.Node, line.Action())
}

// Mentioned returns the nodes that a mention stands for. Its error is a source.Problem.
func (f *Finder) Mentioned(mention scenario.Mention) ([]engine.NodeID, error) {
	if ids := f.Subjects(mention.Text); len(ids) > 0 && mention.Many {
		return ids, nil
	}
	return f.resolve(mention.Word, nil)
}

// Subjects returns the nodes that a check means by a selector. Where a leaf and a node above it both match, that is
// the leaf, as it is for a mock.
func (f *Finder) Subjects(selector string) []engine.NodeID {
	return f.withoutWrappers(f.Find(selector))
}

func (f *Finder) withoutWrappers(ids []engine.NodeID) []engine.NodeID {
	if len(ids) < 2 {
		return ids
	}
	leaves := f.leavesAmong(ids)
	return slices.DeleteFunc(slices.Clone(ids), func(id engine.NodeID) bool { return len(f.inside(id, leaves)) > 0 })
}

func (f *Finder) leavesAmong(ids []engine.NodeID) []engine.NodeID {
	return slices.DeleteFunc(slices.Clone(ids), func(id engine.NodeID) bool { return !f.tree.Spec(id).IsLeaf() })
}

// mockable returns the leaves among some nodes or, if there are none, the nodes themselves.
func (f *Finder) mockable(ids []engine.NodeID) []engine.NodeID {
	if leaves := f.leavesAmong(ids); len(leaves) > 0 {
		return leaves
	}
	return ids
}

func (f *Finder) resolve(selector scenario.Word, command scenario.Command) ([]engine.NodeID, error) {
	matched := f.Find(selector.Text)
	if len(matched) == 0 {
		return nil, noMatchError{finder: f, selector: selector}
	}
	switch {
	case scenario.Has(command, scenario.OnLeaves):
		matched = f.mockable(matched)
	case !scenario.Has(command, scenario.ManyNodes|scenario.OnSubtree):
		matched = f.withoutWrappers(matched)
	}
	ids, err := f.suitable(command, matched)
	if err == nil {
		err = f.checkMock(command, ids)
	}
	switch {
	case err != nil:
		return nil, source.Problemf(selector.Pos, "%s", err)
	case len(ids) > 1 && !scenario.Has(command, scenario.ManyNodes):
		return nil, source.Problemf(selector.Pos, "%q matches %d nodes; name one of them: %s", selector.Text, len(ids), f.list(ids))
	}
	return ids, nil
}

// noMatchError wraps a source.Problem that it makes only when asked, since its hint costs a look at every name in the tree.
type noMatchError struct {
	finder   *Finder
	selector scenario.Word
}

func (e noMatchError) Error() string { return e.Unwrap().Error() }

func (e noMatchError) Unwrap() error { return e.withHint(e.finder.suggest(e.selector.Text)) }

func (e noMatchError) withHint(hint string) source.Problem {
	return source.Problemf(e.selector.Pos, "no node matches %q%s", e.selector.Text, hint)
}

// mostHints is how many problems of one list get a hint.
const mostHints = 50

// InList returns an error of Resolve as it should stand in a list that has so many problems already.
func InList(err error, earlier int) error {
	if noMatch, isNoMatch := errors.AsType[noMatchError](err); isNoMatch && earlier >= mostHints {
		return noMatch.withHint("")
	}
	return err
}

func isSubtree(spec *engine.Spec) bool { return spec.Kind.Category == engine.SubTree }

// restrictions say which nodes suit a command that has a trait, and what to tell a user who names no such node.
var restrictions = []struct {
	trait  scenario.Traits
	suits  func(*engine.Spec) bool
	advice string
}{
	{scenario.OnSubtree, isSubtree, "only a subtree has a blackboard"},
	{scenario.NotOnSubtree, func(spec *engine.Spec) bool { return !isSubtree(spec) }, "a call to a tree cannot be like another kind"},
}

// suitable keeps the nodes that a command can apply to. It is an error if there are none.
func (f *Finder) suitable(command scenario.Command, matched []engine.NodeID) ([]engine.NodeID, error) {
	for _, restriction := range restrictions {
		if !scenario.Has(command, restriction.trait) {
			continue
		}
		ids := slices.DeleteFunc(slices.Clone(matched), func(id engine.NodeID) bool { return !restriction.suits(f.tree.Spec(id)) })
		if len(ids) > 0 {
			return ids, nil
		}
		first := f.tree.Spec(matched[0])
		article := "a"
		if first.Kind.Category == engine.Action {
			article = "an"
		}
		return nil, fmt.Errorf("%s is %s %s; %s", first.Label(), article, first.Kind.Category, restriction.advice)
	}
	return matched, nil
}

// checkMock checks the error codes of a mock and, if it is for one leaf alone, its ports.
func (f *Finder) checkMock(command scenario.Command, leaves []engine.NodeID) error {
	mock, _ := command.(scenario.Mock)
	if mock.Mock == nil {
		return nil
	}
	for _, id := range leaves {
		for _, play := range mock.Mock.Plays {
			err := checkCode(play, f.tree.Spec(id))
			if err == nil && len(leaves) == 1 {
				err = checkOutputs(play, f.tree.Spec(id))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func checkCode(play engine.Play, leaf *engine.Spec) error {
	if _, known := leaf.Kind.CodeNumber(play.Code); known || play.Code == "" {
		return nil
	}
	var names []string
	for _, code := range leaf.Kind.Codes {
		names = append(names, code.Name)
	}
	if len(names) == 0 {
		return fmt.Errorf("%s has no error codes; to fill a port, write: with PORT=VALUE", leaf.Type)
	}
	return fmt.Errorf("%s has no error code %s; it has %s", leaf.Type, play.Code, prose.List(names, len(names)))
}

func checkOutputs(play engine.Play, leaf *engine.Spec) error {
	for _, output := range play.With {
		if binding := leaf.Binding(output.Port); binding != nil && binding.Key != "" {
			continue
		}
		var ports []string
		for _, binding := range leaf.Ports {
			ports = append(ports, binding.Port.Name)
		}
		hint := spelling.Suggest(output.Port, slices.Values(ports))
		return fmt.Errorf("%s has no port %s with a {key} to write to%s", leaf.Label(), output.Port, hint)
	}
	return nil
}

func (f *Finder) suggest(selector string) string {
	if _, err := strconv.Atoi(selector); err == nil {
		return fmt.Sprintf("; the uids run from 1 to %d", f.tree.Len())
	}
	if rest, ordinal := cutOrdinal(selector); ordinal > 0 && len(f.Find(rest)) > 0 {
		return fmt.Sprintf("; %s matches only %s", rest, prose.Count(len(f.Find(rest)), "node"))
	}
	return spelling.Suggest(selector, f.Words)
}

func (f *Finder) list(ids []engine.NodeID) string {
	const shown = 6
	names := make([]string, len(ids))
	for i, id := range ids[:min(len(ids), shown)] {
		spec := f.tree.Spec(id)
		names[i] = fmt.Sprintf("%s (%s:%d)", scenario.Quote(f.Name(id)), filepath.Base(spec.Pos.File.Path), spec.Pos.Line())
	}
	return prose.List(names, shown)
}
