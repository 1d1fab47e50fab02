package overlay_test

import (
	"errors"
	"testing"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/theme"
	"bttui/views/ui"
)

func newContext() *ui.Context {
	return &ui.Context{Theme: theme.New(theme.Dark), Keys: keymap.Default(), Width: 80, Height: 24}
}

func keyFor(action keymap.Action) ui.Key {
	return ui.Key{Binding: keymap.Binding{Action: action}, Bound: true}
}

func TestAFieldComesBackWithItsTextAfterALateError(t *testing.T) {
	refuse := func(string) ui.Reply {
		return ui.Background(ui.Writing, func() error { return errors.New("no such folder") }, ui.Fail)
	}
	field := overlay.NewField(newContext(), overlay.FieldSpec{Label: ":", Accept: refuse}, "save ")
	field.Paste(tea.PasteMsg{Content: "a/b"})
	reply := field.Press(keyFor(keymap.Accept))
	if !field.Closed() {
		t.Fatal("it stays open while the job runs")
	}
	reply = reply.Jobs[0].Run()()
	if reply.Open != field || field.Closed() || field.Text() != "save a/b" {
		t.Errorf("the reply is %+v, and the text %q", reply, field.Text())
	}
}

func TestCompletionGoesRoundTheWords(t *testing.T) {
	complete := func(string) (int, []string) { return len("halt "), []string{"Carry", "Cut"} }
	field := overlay.NewField(newContext(), overlay.FieldSpec{Label: ":", Complete: complete}, "halt C")
	for _, want := range []string{"halt Carry", "halt Cut", "halt Carry"} {
		field.Press(keyFor(keymap.Complete))
		if field.Text() != want {
			t.Fatalf("got %q, want %q", field.Text(), want)
		}
	}
}
