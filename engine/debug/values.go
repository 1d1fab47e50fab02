package debug

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// keyOf returns a key of the root, or of the tree that a SubTree node calls.
func (r *Run) keyOf(subtree engine.NodeID, name string) blackboard.Key {
	if subtree == 0 {
		return blackboard.Key{Name: name}
	}
	spec := r.built.Spec(subtree)
	return blackboard.Key{Scope: r.built.Spec(min(subtree+1, spec.Last)).Scope, Name: name}
}

// evaluate runs an expression that does not assign.
func (r *Run) evaluate(program *script.Program, scope blackboard.ScopeID) (value.Value, error) {
	board := r.machine.Board()
	result, err := program.Bind(board, scope).Run(board)
	if unset, ok := errors.AsType[*script.UnsetError](err); ok {
		err = fmt.Errorf("%w%s", err, spelling.Suggest(unset.Name, r.keyNames))
	}
	if err == nil && result.Empty() {
		err = errors.New(program.Text + " has no value")
	}
	return result, err
}

func (r *Run) keyNames(yield func(string) bool) {
	for key, entry := range r.machine.Board().All() {
		if !entry.Value.Empty() && !yield(key.Name) {
			return
		}
	}
}

// slipIn suggests another name for a key that nothing mentions, if one is close.
func (r *Run) slipIn(key blackboard.Key) string {
	board := r.machine.Peek()
	if _, known := board.Find(key); known {
		return ""
	}
	return spelling.Suggest(key.Name, func(yield func(string) bool) {
		for slot := range blackboard.Slot(board.Slots()) {
			if name := board.Key(slot).Name; len(name) > 2 && !board.Entry(slot).Private && !yield(name) {
				return
			}
		}
	})
}

// SlipInKey returns a suggestion if a line sets a root key that looks like a misspelling of another.
func (r *Run) SlipInKey(line scenario.Line) string {
	if set, ok := line.Command.(scenario.Set); ok && line.Node.Text == "" {
		return r.slipIn(blackboard.Key{Name: set.Key})
	}
	return ""
}

// evaluateSet works out what a `set` would store, and where.
func (r *Run) evaluateSet(set scenario.Set, subtree engine.NodeID) (blackboard.Slot, value.Value, error) {
	board, key, text := r.machine.Board(), r.keyOf(subtree, set.Key), set.Value.Text
	v, err := r.evaluate(set.Value, key.Scope)
	if err != nil && script.IsName(text) {
		v, err = value.Text(text), nil
	}
	if err != nil {
		return 0, v, err
	}
	slot := board.Resolve(key).Slot
	entry := *board.Entry(slot)
	if r.built.Dialect.Has(dialect.BlackboardHoldsText) {
		v, err = asText(v, text).To(entry.Declared)
	} else {
		v, err = script.Assigned(board, entry, v)
	}
	if err != nil {
		held := cmp.Or(entry.Declared, entry.Value.Type())
		return 0, v, fmt.Errorf("%s is %s and keeps its type: %w", set.Key, held, err)
	}
	return slot, v, nil
}

// asText is what format 3 stores for a value: a literal as it was typed, a result at its shortest.
func asText(v value.Value, typed string) value.Value {
	if _, isNumber := value.ParseWhole(typed, value.Double); isNumber || typed == "true" || typed == "false" {
		return value.Text(typed)
	}
	if v.Type() == value.String {
		return v
	}
	return value.Text(v.String())
}

// vetSet refuses, for someone at the keyboard, also what the library would store and only throw on
// later: a value that the key's port cannot read.
func (r *Run) vetSet(set scenario.Set, subtree engine.NodeID) error {
	slot, v, err := r.evaluateSet(set, subtree)
	if err != nil {
		return err
	}
	declared := r.machine.Board().Entry(slot).Declared
	_, err = v.To(declared)
	if typed, _ := r.evaluate(set.Value, r.keyOf(subtree, "").Scope); err == nil && typed.Type() == value.String && v.Type().IsNumber() {
		// The library would take the 12 of "12 apples".
		if _, ignored, _ := value.ParsePrefix(typed.Text(), v.Type()); ignored != "" && !r.isEnum(typed.Text()) && typed.Text() != "true" && typed.Text() != "false" {
			declared, err = v.Type(), fmt.Errorf("%s is not %s", typed, v.Type().Describe())
		}
	}
	if err != nil {
		return fmt.Errorf("%s is %s: %w", set.Key, declared, err)
	}
	return nil
}

func (r *Run) isEnum(name string) bool {
	_, ok := r.machine.Board().Enum(name)
	return ok
}

// Assignment returns the command that gives a key what someone typed into a form. A number, true and
// false are what they seem, unless the key holds text. After = comes an expression. All else is text.
func (r *Run) Assignment(key blackboard.Key, typed string) (scenario.Line, error) {
	typed = strings.TrimSpace(typed)
	entry := r.machine.Board().Lookup(key)
	holdsText := entry.Value.Type() == value.String && !r.built.Dialect.Has(dialect.BlackboardHoldsText) || entry.Declared == value.String
	expression, isExpression := strings.CutPrefix(typed, "=")
	if !isExpression {
		literal, err := script.Parse(typed)
		_, isNumber := value.ParseWhole(typed, value.Double)
		quoted := len(typed) > 1 && (typed[0] == '\'' || typed[0] == '"') && strings.IndexByte(typed[1:], typed[0]) == len(typed)-2
		plain := err == nil && len(literal.Names) == 0 && (isNumber || typed == "true" || typed == "false")
		if !quoted && (!plain || holdsText) {
			expression = script.Quote(typed)
		}
	}
	program, err := script.Parse(strings.TrimSpace(expression))
	if err == nil && program.Assigns {
		err = errors.New("the value cannot assign; to compare, write ==")
	}
	return r.OnKey(key, scenario.Set{Key: key.Name, Value: program}), err
}

// OnKey returns the line for a command about a key of any scope.
func (r *Run) OnKey(key blackboard.Key, command scenario.Command) scenario.Line {
	if call := r.built.CallOf(key.Scope); call != 0 {
		return scenario.On(call, command)
	}
	return scenario.Line{Command: command}
}

// Pair is a key of the root blackboard with its value.
type Pair struct {
	Key   string
	Value value.Value
}

// look does a command that changes nothing.
func (r *Run) look(in *input) Entry {
	entry := Entry{What: Printed, Pos: in.Pos}
	var err error
	switch command := in.command().(type) {
	case scenario.Say:
		entry.What, entry.Text = Said, command.Text
	case scenario.Print:
		if command.Value == nil {
			entry.What, entry.Pairs = Listed, r.Pairs()
			break
		}
		entry.Text = command.Value.Text
		entry.Value, err = r.evaluate(command.Value, blackboard.Root)
	case scenario.Expect:
		entry.What, entry.Node, entry.Text = Met, in.node(r.built.Tree), r.spell(in)
		if got := r.machine.Outcome(entry.Node); got != command.Outcome {
			entry.What, entry.Text = Unmet, fmt.Sprintf("%s: wanted %s, got %s", r.label(entry.Node), command.Outcome, got)
		}
	case scenario.ExpectThat:
		entry.What, entry.Text = Met, r.spell(in)
		var holds bool
		if holds, err = r.test(command.Condition, blackboard.Root); err != nil || !holds {
			entry.What, entry.Node = Unmet, r.lastWriter(command.Condition)
			entry.Text = command.Condition.Text + ": wanted true, got false" + r.valuesIn(command.Condition)
		}
		if err != nil {
			entry.Text, err = fmt.Sprintf("%s: %s", command.Condition.Text, err), nil
		}
	}
	if err != nil {
		entry.What, entry.Text = Refused, fmt.Sprintf("%s: %s", r.spell(in), err)
	}
	return entry
}

func (r *Run) test(condition *script.Program, scope blackboard.ScopeID) (bool, error) {
	result, err := r.evaluate(condition, scope)
	if err != nil {
		return false, err
	}
	return result.Bool()
}

// valuesIn gives " (a = 1, b = 2)" for the keys that a program reads.
func (r *Run) valuesIn(program *script.Program) string {
	var values []string
	for _, name := range program.Names {
		values = append(values, name.Text+" = "+r.machine.Board().Lookup(blackboard.Key{Name: name.Text}).Value.String())
	}
	if len(values) == 0 {
		return ""
	}
	return " (" + strings.Join(values, ", ") + ")"
}

// Pairs returns the root blackboard's values in the order of their keys.
func (r *Run) Pairs() []Pair {
	var pairs []Pair
	for key, entry := range r.machine.Board().All() {
		if key.Scope == blackboard.Root && !entry.Value.Empty() {
			pairs = append(pairs, Pair{key.Name, entry.Value})
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return strings.Compare(a.Key, b.Key) })
	return pairs
}
