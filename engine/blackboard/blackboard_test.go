package blackboard_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

func rootKey(name string) blackboard.Key { return blackboard.Key{Scope: blackboard.Root, Name: name} }

func TestAKeyFollowsItsRemappingsHome(t *testing.T) {
	for _, c := range []struct {
		name   string
		quirks dialect.QuirkSet
		want   string
	}{
		{name: "goal", want: "target"},
		{name: "shared", want: "Dock/shared"},
		{name: "constant", want: "Dock/Align/constant"},
		{name: "_own", want: "Dock/Align/_own"},
		{name: "@global", want: "global"},
		{name: "_own", quirks: dialect.Of(dialect.Format3, dialect.Humble).Quirks(), want: "Dock/_own"},
		{name: "@global", quirks: dialect.Of(dialect.Format3, dialect.Humble).Quirks(), want: "Dock/@global"},
	} {
		layout := blackboard.NewLayout(c.quirks)
		dock := layout.AddScope(blackboard.Scope{Name: "Dock", Remap: map[string]string{"goal": "target"}})
		align := layout.AddScope(blackboard.Scope{Name: "Align", Parent: dock, AutoRemap: true, Local: map[string]bool{"constant": true}})
		if got := layout.Qualified(layout.Home(blackboard.Key{Scope: align, Name: c.name})); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAPortWritesByTheLibrarysRules(t *testing.T) {
	one := value.Integer(value.Int, 1)
	for name, c := range map[string]struct {
		declared       value.Type
		absent, remote bool
		written        value.Value
		want           string // the value and the entry's type, or the error
	}{
		"the first write gives the type": {written: one, want: "1 int"},
		"not through a remapping":        {remote: true, written: one, want: "1 any"},
		"nor if text creates the entry":  {absent: true, written: value.Text("a"), want: "'a' any"},
		"text is parsed":                 {declared: value.Int, written: value.Text("7"), want: "7 int"},
		"remapped text is not":           {declared: value.Int, remote: true, written: value.Text("7"), want: "'7' int"},
		"a number is converted":          {declared: value.Double, written: one, want: "1 double"},
		"a remapped number is not":       {declared: value.Double, remote: true, written: one, want: "k is declared double: 1 is int"},
		"a number is no text":            {declared: value.String, written: one, want: "k is declared string: 1 is int"},
	} {
		board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
		ref, _ := board.Declare(rootKey("k"), c.declared)
		ref.Remapped = c.remote
		if c.absent {
			board.Unset(ref.Slot)
		}
		err := board.Set(ref, c.written)
		got := fmt.Sprint(board.Entry(ref.Slot).Value, board.Entry(ref.Slot).Declared)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEveryWriteCountsButOnlyAChangeIsReported(t *testing.T) {
	board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
	changes := 0
	board.OnChange = func(blackboard.Slot) { changes++ }
	board.Writer = blackboard.Stamp{Author: 3, Tick: 9}
	slot := board.Resolve(rootKey("k")).Slot
	board.Store(slot, value.Real(1))
	board.Store(slot, value.Real(1))
	if entry := board.Lookup(rootKey("k")); changes != 1 || entry.Version != 2 || entry.Written != board.Writer {
		t.Errorf("%d changes; the entry is %+v", changes, entry)
	}
	board.Unset(slot)
	if changes != 2 || board.HasValues() {
		t.Errorf("%d changes after it was unset", changes)
	}
}

func TestACloneHasItsOwnEntriesAndKeys(t *testing.T) {
	board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
	loaded, _ := board.Declare(rootKey("loaded"), value.Any)
	clone := board.Clone()
	clone.Store(loaded.Slot, value.Real(1))
	clone.Store(clone.Resolve(rootKey("added")).Slot, value.Real(2))
	if _, found := board.Find(rootKey("added")); found || board.HasValues() {
		t.Error("a write to the clone reached the board")
	}
	board.Replace(clone.Contents())
	var listed []string
	for key, entry := range board.All() {
		listed = append(listed, key.Name+"="+entry.Value.String())
	}
	if got := strings.Join(listed, " "); got != "loaded=1 added=2" {
		t.Error(got)
	}
}

func TestAnEnumIsACapitalisedNumberThatTheUserSet(t *testing.T) {
	board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
	set := func(name string, v value.Value) { board.Store(board.Resolve(rootKey(name)).Slot, v) }
	set("RED", value.Real(2))
	set("red", value.Real(2))
	set("TEXT", value.Text("2"))
	board.Writer.Author = 5
	set("WRITTEN", value.Real(2))
	for _, name := range []string{"RED", "red", "TEXT", "WRITTEN", "ABSENT"} {
		if _, isEnum := board.Enum(name); isEnum != (name == "RED") {
			t.Errorf("%s: %v", name, isEnum)
		}
	}
}
