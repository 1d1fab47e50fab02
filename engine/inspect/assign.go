package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/value"
)

func holdsOnlyText(m *engine.Machine) bool { return m.Tree().Dialect.Has(dialect.BlackboardHoldsText) }

func isBooleanWord(text string) bool { return text == "true" || text == "false" }

func isNumberOrBoolean(text string) bool {
	_, isNumber := value.ParseWhole(text, value.Double)
	return isNumber || isBooleanWord(text)
}

// EvaluateSet works out what a `set` would store, and where. subtree is the node that its line names, or 0.
func EvaluateSet(m *engine.Machine, set scenario.Set, subtree engine.NodeID) (blackboard.Slot, value.Value, error) {
	return EvaluateSetAs(m, m.Board(), set, subtree)
}

// EvaluateSetAs is EvaluateSet for a key whose type is the one that it has on the board typedBy.
func EvaluateSetAs(m *engine.Machine, typedBy *blackboard.Board, set scenario.Set, subtree engine.NodeID) (blackboard.Slot, value.Value, error) {
	key := KeyIn(m.Tree(), subtree, set.Key)
	given, err := givenValue(m, set.Value, key)
	if err != nil {
		return 0, given, err
	}
	board := m.Board()
	slot := board.Resolve(key).Slot
	entry := typedBy.Lookup(key)
	var stored value.Value
	if holdsOnlyText(m) {
		stored, err = asText(given, set.Value.Text).To(entry.Declared)
	} else {
		stored, err = script.Assigned(board, entry, given)
	}
	if err != nil {
		held := cmp.Or(entry.Declared, entry.Value.Type())
		return 0, stored, fmt.Errorf("%s is %s and keeps its type: %w", set.Key, held, err)
	}
	return slot, stored, nil
}

// givenValue evaluates what a `set` gives a key. A lone word that is no key is text, unless the key is one for error codes.
func givenValue(m *engine.Machine, given *script.Program, key blackboard.Key) (value.Value, error) {
	if !script.IsName(given.Text) {
		return Evaluate(m, given, key.Scope)
	}
	if held, err := given.Bind(m.Board(), key.Scope).Run(m.Board()); err == nil && !held.Empty() {
		return held, nil
	}
	ref := m.Board().Resolve(key)
	for _, code := range m.Tree().CodesIn(ref.Slot) {
		if code.Name == given.Text && m.Peek().Entry(ref.Slot).Declared != value.String {
			return value.Integer(value.Uint16, int64(code.Number)), nil
		}
	}
	return value.Text(given.Text), nil
}

// asText is what a blackboard of text stores for a value: a literal as it was typed, a result at its shortest.
func asText(v value.Value, typed string) value.Value {
	switch {
	case isNumberOrBoolean(typed):
		return value.Text(typed)
	case v.Type() == value.String:
		return v
	}
	return value.Text(v.String())
}

// CheckSet returns why a `set` from someone at the keyboard is refused, or nil. It also refuses what the library
// would store and only throw on later: a value that the key's port cannot read.
func CheckSet(m *engine.Machine, set scenario.Set, subtree engine.NodeID) error {
	slot, stored, err := EvaluateSet(m, set, subtree)
	if err != nil {
		return err
	}
	declared := m.Peek().Entry(slot).Declared
	if _, err := stored.To(declared); err != nil {
		return fmt.Errorf("%s is %s: %w", set.Key, declared, err)
	}
	given, _ := Evaluate(m, set.Value, KeyIn(m.Tree(), subtree, set.Key).Scope)
	if given.Type() != value.String || !stored.Type().IsNumber() || IsEnum(m, given.Text()) || isBooleanWord(given.Text()) {
		return nil
	}
	// The library would take the 12 of "12 apples".
	if _, ignored, _ := value.ParsePrefix(given.Text(), stored.Type()); ignored != "" {
		return fmt.Errorf("%s is %s: %s is not %s", set.Key, stored.Type(), given, stored.Type().Describe())
	}
	return nil
}

// Assignment returns the command that gives a key what someone typed into a form. A number, true and false are
// what they seem, unless the key holds text. After = comes an expression. All else is text.
func Assignment(m *engine.Machine, key blackboard.Key, typed string) (scenario.Line, error) {
	typed = strings.TrimSpace(typed)
	entry := m.Peek().Lookup(key)
	holdsText := entry.Declared == value.String || entry.Value.Type() == value.String && !holdsOnlyText(m)
	expression, isExpression := strings.CutPrefix(typed, "=")
	if !isExpression && !isQuoted(typed) && (holdsText || !isLiteral(typed)) {
		expression = script.Quote(typed)
	}
	program, err := script.Parse(strings.TrimSpace(expression))
	if err == nil && program.Assigns {
		err = errors.New("the value cannot assign; to compare, write ==")
	}
	return OnKey(m.Tree(), key, scenario.Set{Key: key.Name, Value: program}), err
}

func isQuoted(text string) bool {
	if len(text) < 2 || text[0] != '\'' && text[0] != '"' {
		return false
	}
	closing := 1 + strings.IndexByte(text[1:], text[0])
	return closing == len(text)-1
}

// isLiteral reports whether a script would read a text as a number, true or false. It would take inf for a key.
func isLiteral(text string) bool {
	program, err := script.Parse(text)
	return err == nil && len(program.Names) == 0 && isNumberOrBoolean(text)
}
