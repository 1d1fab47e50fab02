package match_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"bttui/engine"
	"bttui/engine/match"
	"bttui/engine/treetest"
)

func sequence(t *testing.T, children string) *engine.Tree {
	return treetest.Build(t, "<Sequence>"+children+"</Sequence>").Tree
}

func TestNodesAreFoundAfterAnEdit(t *testing.T) {
	for name, c := range map[string]struct {
		old, edited string
		want        string // the new uid of each old node
	}{
		"inserted":         {old: `<A/><B/>`, edited: `<C/><A/><B/>`, want: "[1 3 4]"},
		"removed":          {old: `<A/><B/>`, edited: `<B/>`, want: "[1 0 2]"},
		"swapped":          {old: `<A/><B/>`, edited: `<B/><A/>`, want: "[1 3 2]"},
		"wrapped":          {old: `<A/><B/>`, edited: `<Inverter><A/></Inverter><B/>`, want: "[1 3 4]"},
		"renamed":          {old: `<A name="x"/><B/>`, edited: `<A name="y"/><B/>`, want: "[1 2 3]"},
		"told by ports":    {old: `<A p="1"/><A p="2"/>`, edited: `<A p="2"/><A p="1"/>`, want: "[1 3 2]"},
		"twin put first":   {old: `<B/><A/><C/><A/>`, edited: `<A/><B/><A/><C/><A/>`, want: "[1 3 4 5 6]"},
		"twins keep order": {old: `<A/><A/>`, edited: `<A/><A/><A/>`, want: "[1 2 3]"},
	} {
		if got := fmt.Sprint(match.Trees(sequence(t, c.old), sequence(t, c.edited))[engine.Root:]); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestARefOutlivesAVersionThatLacksItsNode(t *testing.T) {
	ref := match.Ref{Tree: sequence(t, `<A/><B/>`), ID: 3}
	if got := match.NewMatcher(sequence(t, `<A/>`)).Carry(ref); got != ref {
		t.Errorf("a node that has gone became %d", got.ID)
	}
	restored := sequence(t, `<B/>`)
	if got := match.NewMatcher(restored).Carry(ref); got.Tree != restored || got.ID != 2 {
		t.Errorf("a node that is back became %d", got.ID)
	}
}

func TestCarryIsSafeForConcurrentUse(t *testing.T) {
	matcher := match.NewMatcher(sequence(t, `<C/><A/><B/>`))
	versions := []*engine.Tree{sequence(t, `<A/><B/>`), sequence(t, `<A/>`)}
	var group sync.WaitGroup
	for _, old := range slices.Repeat(versions, 4) {
		group.Go(func() {
			if got := matcher.Carry(match.Ref{Tree: old, ID: 2}); got.ID != 3 {
				t.Errorf("A became %d", got.ID)
			}
		})
	}
	group.Wait()
}

func TestAttributeHashIgnoresOrder(t *testing.T) {
	tree := sequence(t, `<A p="1" q="2"/><A q="2" p="1"/><A p="2" q="1"/><A p="1" q="2" _skipIf="x"/>`)
	hash := func(id engine.NodeID) uint64 { return match.AttributeHash(tree.Spec(id)) }
	if hash(2) != hash(3) || hash(2) == hash(4) || hash(2) == hash(5) {
		t.Error(hash(2), hash(3), hash(4), hash(5))
	}
}
