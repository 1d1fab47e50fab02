package diff

import (
	"fmt"
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore/world"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/script"
)

// firstUnlike returns the first uid at which two trees differ in anything but their nodes' names and their places in
// the files. It returns 0 if they do not, and the Root if what surrounds them differs.
func firstUnlike(a, b *replay.Run) engine.NodeID {
	for id := engine.Root; int(id) <= min(a.Tree().Len(), b.Tree().Len()); id++ {
		if !areAlike(a.Machine(), b.Machine(), id) {
			return id
		}
	}
	if a.Tree().Len() != b.Tree().Len() || !haveSameSurroundings(a, b) {
		return engine.Root
	}
	return 0
}

func areAlike(first, second *engine.Machine, id engine.NodeID) bool {
	a, b := first.Tree().Spec(id), second.Tree().Spec(id)
	sameKind := a.Kind.Name == b.Kind.Name && a.Kind.Origin == b.Kind.Origin && a.Kind.Category == b.Kind.Category
	isOpenCall := a.Kind.Category == engine.SubTree && first.Mock(id) == nil
	sameRole := isOpenCall || first.Mock(id) == nil && !a.IsLeaf() || nameOf(a) == nameOf(b)
	samePlace := a.Parent == b.Parent && a.Scope == b.Scope && a.Fault == b.Fault
	sameMock := fmt.Sprint(first.Mock(id)) == fmt.Sprint(second.Mock(id)) && world.IsFree(first, a) == world.IsFree(second, b)
	return sameKind && sameRole && samePlace && sameMock && first.ForcedResult(id) == second.ForcedResult(id) &&
		slices.EqualFunc(a.Ports, b.Ports, areAlikePorts) && haveSameCode(a, b)
}

func areAlikePorts(a, b engine.Binding) bool {
	samePort := a.Port.Name == b.Port.Name && a.Port.Type == b.Port.Type && a.Port.Direction == b.Port.Direction
	return samePort && a.Text == b.Text && a.Key == b.Key && a.Ref == b.Ref && a.Literal == b.Literal
}

func haveSameCode(a, b *engine.Spec) bool {
	sameScript := func(x, y *script.Bound) bool {
		return x == y || x != nil && y != nil && x.Text == y.Text && slices.Equal(x.Slots, y.Slots)
	}
	for attribute := range engine.ScriptAttribute(len(engine.ScriptAttributeNames)) {
		if !sameScript(a.Script(attribute), b.Script(attribute)) {
			return false
		}
	}
	if len(a.Kind.Locals) > 0 || len(b.Kind.Locals) > 0 {
		sameText := a.Kind.Algorithm != nil && b.Kind.Algorithm != nil && slices.Equal(a.Kind.Algorithm.Statements, b.Kind.Algorithm.Statements)
		if !sameText || !slices.Equal(a.Kind.Locals, b.Kind.Locals) {
			return false
		}
	}
	return slices.EqualFunc(slices.Collect(a.AllScripts), slices.Collect(b.AllScripts), sameScript)
}

// haveSameSurroundings is false if any input is still to come, since that may name other nodes in each tree.
func haveSameSurroundings(a, b *replay.Run) bool {
	first, second := a.Machine().Peek(), b.Machine().Peek()
	if a.Tree().Dialect != b.Tree().Dialect || !a.Host().TicksLike(b.Host()) || first.Slots() != second.Slots() ||
		first.Layout().Scopes() != second.Layout().Scopes() {
		return false
	}
	for slot := range blackboard.Slot(first.Slots()) {
		if first.Key(slot) != second.Key(slot) || *first.Entry(slot) != *second.Entry(slot) {
			return false
		}
	}
	for scope := range blackboard.ScopeID(first.Layout().Scopes()) {
		x, y := first.Layout().Scope(scope), second.Layout().Scope(scope)
		if x.AutoRemap != y.AutoRemap || !maps.Equal(x.Remap, y.Remap) || !maps.Equal(x.Local, y.Local) {
			return false
		}
	}
	sameVariation := func(x, y inspect.Variation) bool { return x.Slot == y.Slot && slices.Equal(x.Values, y.Values) }
	return slices.EqualFunc(a.Varied(), b.Varied(), sameVariation) && replay.NewProbe(a).Scheduled()+replay.NewProbe(b).Scheduled() == 0
}
