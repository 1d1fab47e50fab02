package simulation

import (
	"errors"
	"strings"

	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/value"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/ui"
)

const valueHint = "A number, true or false, or text as it is. Begin with = to calculate."

// selectedKey returns the key under the blackboard's cursor. It has no name on a heading, or if another pane has the
// focus, and then only gives a scope.
func (b *board) selectedKey() blackboard.Key {
	rows := b.rows.of(b.machine())
	if row, focused := b.workspace.SelectedRow(pane.Blackboard); focused && row < len(rows) {
		return rows[row].key
	}
	return blackboard.Key{Scope: b.selectedScope()}
}

// act does one of the actions about the blackboard.
func (b *board) act(action keymap.Action) ui.Reply {
	key := b.selectedKey()
	onKey := func(command scenario.Command) ui.Reply { return b.do(inspect.OnKey(b.machine().Tree(), key, command)) }
	switch {
	case action == keymap.AddValue:
		return b.askKey(key.Scope)
	case action == keymap.EditValue:
		return b.editValue()
	case key.Name == "":
		return ui.Reply{}
	case action == keymap.DeleteValue:
		return onKey(scenario.Unset{Key: key.Name})
	case action == keymap.LastWrite:
		return onKey(scenario.Back{Key: key.Name})
	}
	if watchpoint := b.session.Breakpoints().Watching(key); watchpoint != nil {
		return b.do(deleteLine(watchpoint))
	}
	return onKey(scenario.Watch{Key: key.Name})
}

func (b *board) editValue() ui.Reply {
	key := b.selectedKey()
	if key.Name == "" {
		return b.askKey(key.Scope)
	}
	return ui.Open(b.valueField(key, asTyped(b.machine().Peek().Lookup(key).Value)))
}

// asTyped returns a value as someone would type it: a text without its quotes, where it would be read back the same.
func asTyped(held value.Value) string {
	if held.Type() == value.String && strings.TrimSpace(held.Text()) == held.Text() && !strings.ContainsAny(held.Text(), `='"`) {
		return held.Text()
	}
	return held.String()
}

// askKey asks for a key in a scope, and then for its value.
func (b *board) askKey(scope blackboard.ScopeID) ui.Reply {
	tree := b.machine().Tree()
	where := "the root blackboard"
	if scope != blackboard.Root {
		where = tree.Board.Layout().Path(scope) + "; @KEY is the root's"
	}
	return ui.Open(overlay.NewField(b.ctx, overlay.FieldSpec{
		Label:    "key: ",
		Hint:     overlay.FixedHint(b.ctx, "The key to set in "+where+"."),
		Complete: b.completeKey,
		Accept: func(typed string) ui.Reply {
			name, rest := splitAssignment(typed)
			scopeIsGone := scope != blackboard.Root && tree != b.machine().Tree()
			if name == "" || name == "@" || scopeIsGone {
				return ui.Fail(errors.New("type the name of a key"))
			}
			field := b.valueField(blackboard.Key{Scope: scope, Name: name}, rest)
			if rest != "" {
				return field.Submit()
			}
			return ui.Open(field)
		},
	}, ""))
}

// completeKey completes a key as the argument of a command that takes one.
func (b *board) completeKey(typed string) (start int, words []string) {
	const command = "unset "
	start, words = scenario.Complete(command+typed, b.session.Vocabulary())
	return start - len(command), words
}

// splitAssignment reads a key's name, which its value may follow at once.
func splitAssignment(typed string) (name, rest string) {
	const separators = " =:"
	name = strings.TrimSpace(typed)
	if end := strings.IndexAny(name, separators); end >= 0 {
		rest = strings.TrimLeft(name[end:], separators)
		name = name[:end]
	}
	return strings.Trim(name, "{}"), rest
}

func (b *board) valueField(key blackboard.Key, typed string) *overlay.Field {
	tree := b.machine().Tree()
	hint := valueHint
	if held := typeOf(b.machine().Peek().Lookup(key)); held != "" {
		hint = key.Name + " is " + held + ". Begin with = to calculate. To change its type, delete it first."
	}
	return overlay.NewField(b.ctx, overlay.FieldSpec{
		Label: key.Name + " = ",
		Hint:  overlay.FixedHint(b.ctx, hint),
		Accept: func(typed string) ui.Reply {
			if key.Scope != blackboard.Root && tree != b.machine().Tree() {
				return ui.Fail(errors.New("the tree has been reloaded; choose the key again"))
			}
			line, err := inspect.Assignment(b.machine(), key, typed)
			if err != nil {
				return ui.Fail(err)
			}
			return b.do(line)
		},
	}, typed)
}
