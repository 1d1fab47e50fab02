// Package inspect looks at a machine on the user's behalf. It evaluates their expressions, works out what their
// assignments would store, and finds the keys that they have to supply. It changes no value.
package inspect

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// KeyIn returns a key of the tree that a SubTree node calls or, if subtree is 0, of the root.
func KeyIn(tree *engine.Tree, subtree engine.NodeID, name string) blackboard.Key {
	if subtree == 0 {
		return blackboard.Key{Name: name}
	}
	inside := min(subtree+1, tree.Spec(subtree).Last)
	return blackboard.Key{Scope: tree.Spec(inside).Scope, Name: name}
}

// OnKey returns the line for a command about a key of any scope.
func OnKey(tree *engine.Tree, key blackboard.Key, command scenario.Command) scenario.Line {
	if call := tree.CallOf(key.Scope); call != 0 {
		return scenario.On(call, command)
	}
	return scenario.Line{Command: command}
}

// Evaluate runs an expression that does not assign.
func Evaluate(m *engine.Machine, program *script.Program, scope blackboard.ScopeID) (value.Value, error) {
	result, err := m.BindExpression(program, scope).Run(m.Board())
	if unset, isUnset := errors.AsType[*script.UnsetError](err); isUnset {
		err = fmt.Errorf("%w%s", err, hintForUnset(m, unset.Name))
	}
	if err == nil && result.Empty() {
		err = errors.New(program.Text + " has no value")
	}
	return result, err
}

func hintForUnset(m *engine.Machine, name string) string {
	if slices.Contains(slices.Collect(CodeNames(m.Tree())), name) {
		return "; as an error code it depends on the action, so compare it with the key that gets that action's code"
	}
	return spelling.Suggest(name, ExpressionNames(m))
}

// CodeNames yields the names of the error codes of a tree's actions, some of them more than once.
func CodeNames(tree *engine.Tree) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, code := range tree.Codes() {
			if !yield(code.Name) {
				return
			}
		}
	}
}

// ExpressionNames yields the names that have a value in an expression: keys and error codes.
func ExpressionNames(m *engine.Machine) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range CodeNames(m.Tree()) {
			if !yield(name) {
				return
			}
		}
		SetKeys(m)(yield)
	}
}

// CodeName returns the name of the error code that a key holds, or "" if it holds none.
func CodeName(m *engine.Machine, key blackboard.Key) string {
	ref, found := m.Peek().Find(key)
	if !found {
		return ""
	}
	entry := m.Peek().Entry(ref.Slot)
	return m.Tree().CodeName(ref.Slot, entry.Value, engine.NodeID(entry.Written.Author))
}

// Test evaluates a condition.
func Test(m *engine.Machine, condition *script.Program, scope blackboard.ScopeID) (bool, error) {
	result, err := Evaluate(m, condition, scope)
	if err != nil {
		return false, err
	}
	return result.Bool()
}

// SetKeys yields the name of each key that has a value, in any scope.
func SetKeys(m *engine.Machine) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key, entry := range m.Peek().All() {
			if !entry.Value.Empty() && !yield(key.Name) {
				return
			}
		}
	}
}

// SuggestKey returns the end of a message that suggests another name for a key that nothing mentions. It is
// empty if something does mention the key, or if no name is close.
func SuggestKey(m *engine.Machine, key blackboard.Key) string {
	board := m.Peek()
	if _, known := board.Find(key); known {
		return ""
	}
	const shortestName = 3
	return spelling.Suggest(key.Name, func(yield func(string) bool) {
		for slot := range blackboard.Slot(board.Slots()) {
			name := board.Key(slot).Name
			if len(name) >= shortestName && !board.Entry(slot).Private && !yield(name) {
				return
			}
		}
	})
}

// IsEnum reports whether a name stands for a constant in scripts.
func IsEnum(m *engine.Machine, name string) bool {
	_, found := m.Peek().Enum(name)
	return found
}

// Pair is a key of the root blackboard with its value.
type Pair struct {
	Key   string
	Value value.Value
	// Code is the name of the error code that the value is, or empty.
	Code string
}

// RootValues returns the root blackboard's values in the order of their keys.
func RootValues(m *engine.Machine) (pairs []Pair) {
	for key, entry := range m.Peek().All() {
		// The library cannot export a queue.
		if key.Scope == blackboard.Root && !entry.Value.Empty() && entry.Holder != blackboard.Queue {
			pairs = append(pairs, Pair{Key: key.Name, Value: entry.Value, Code: CodeName(m, key)})
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return strings.Compare(a.Key, b.Key) })
	return pairs
}

// ValuesIn returns the root's value for each name that a program mentions.
func ValuesIn(m *engine.Machine, program *script.Program) (pairs []Pair) {
	for _, name := range m.BindExpression(program, blackboard.Root).Names {
		key := blackboard.Key{Name: name.Text}
		pairs = append(pairs, Pair{Key: name.Text, Value: m.Peek().Lookup(key).Value, Code: CodeName(m, key)})
	}
	return pairs
}

// LastWriter returns the node that most lately wrote a root key that a program mentions, or 0.
func LastWriter(m *engine.Machine, program *script.Program) engine.NodeID {
	var last blackboard.Stamp
	for _, name := range program.Names {
		written := m.Peek().Lookup(blackboard.Key{Name: name.Text}).Written
		if written.Author > blackboard.User && written.Tick >= last.Tick {
			last = written
		}
	}
	return engine.NodeID(last.Author)
}

// IsStandIn reports whether a leaf runs on bttui's assumption, for want of a mock from the user.
func IsStandIn(m *engine.Machine, id engine.NodeID) bool {
	mock := m.Mock(id)
	return m.Tree().Spec(id).Kind.Origin == engine.StandIn && (mock == nil || mock.Rank == engine.Usual)
}

// Scripts yields the scripts that a node runs. A mock takes the place of those in its ports and its kind.
func Scripts(m *engine.Machine, spec *engine.Spec) iter.Seq[*script.Bound] {
	return func(yield func(*script.Bound) bool) {
		if m.Mock(spec.ID) == nil {
			spec.AllScripts(yield)
			return
		}
		attributesOnly := engine.Spec{ScriptAttributes: spec.ScriptAttributes}
		attributesOnly.AllScripts(yield)
	}
}
