package nodes_test

import (
	"reflect"
	"testing"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/treetest"
)

func TestEachDialectHasItsOwnKinds(t *testing.T) {
	for _, c := range []struct {
		format     dialect.Format
		name, want string
	}{
		{format: dialect.Format3, name: "SequenceStar", want: "SequenceStar"},
		{format: dialect.Format4, name: "SequenceStar", want: "SequenceWithMemory"},
		{format: dialect.Format3, name: "Sleep"},
		{format: dialect.Format4, name: "BlackboardCheckInt"},
		{format: dialect.Format3, name: "RecoveryNode", want: "RecoveryNode"},
	} {
		got := ""
		if kind := nodes.CatalogOf(dialect.Of(c.format, 0)).Kind(c.name); kind != nil {
			got = kind.Name
		}
		if got != c.want {
			t.Errorf("in format %d, %s is %q, want %q", c.format, c.name, got, c.want)
		}
	}
}

func TestAUsersKindOutranksWithoutChangingTheCatalog(t *testing.T) {
	catalog := nodes.CatalogOf(dialect.Of(dialect.Format4, 0))
	extended := catalog.With([]*engine.Kind{{Name: "Timeout"}})
	if extended.Kind("Timeout").Origin != engine.Custom || catalog.Kind("Timeout").Origin != engine.Library {
		t.Error("the user's Timeout is not in the new catalog alone")
	}
}

func TestEachKindWithKnownCodeDeclaresItsOutcomes(t *testing.T) {
	for _, format := range []dialect.Format{dialect.Format3, dialect.Format4} {
		for kind := range nodes.CatalogOf(dialect.Of(format, 0)).All() {
			dependsOnWorld := kind.Origin >= engine.Model && kind.Category.IsLeaf()
			if !dependsOnWorld && kind.Traits.Outcomes == nil {
				t.Errorf("%s of format %d declares no outcomes", kind.Name, format)
			}
		}
	}
}

func TestAGuessPromisesNothing(t *testing.T) {
	for _, category := range []engine.Category{engine.Control, engine.Decorator} {
		if traits := nodes.Unknown("Mystery", category).Traits; !reflect.ValueOf(traits).IsZero() {
			t.Errorf("an unknown %s has the traits %+v", category, traits)
		}
	}
}

func TestProgressIsACounterWhereThereIsALimit(t *testing.T) {
	const wait = `<Sleep msec="9"/>`
	for _, c := range []struct {
		xml, text string
		of        int
	}{
		{xml: `<Repeat num_cycles="3">` + wait + `</Repeat>`, text: "cycle 1 of 3", of: 3},
		{xml: `<Repeat num_cycles="-1">` + wait + `</Repeat>`, text: "cycle 1"},
		{xml: `<Sequence><A/>` + wait + `</Sequence>`, text: "child 2 of 2", of: 2},
		{xml: `<Parallel><A/>` + wait + `</Parallel>`, text: "1 of 2 done", of: 2},
	} {
		m := engine.NewMachine(treetest.Build(t, c.xml).Tree)
		if _, err := m.Tick(); err != nil {
			t.Fatal(err)
		}
		if insight := m.Describe(engine.Root); insight.Text() != c.text || insight.Counter.Of != c.of {
			t.Errorf("%s shows %+v, want %q", c.xml, insight, c.text)
		}
	}
}
