package btxml

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/value"
)

// call builds a SubTree node and the tree that it calls.
func (b *builder) call(spec *engine.Spec, e element, id string) {
	spec.Type = cmp.Or(id, e.Tag)
	tree, defined := b.trees[id]
	if len(e.Child) > 0 {
		b.log.warn(Children, e.pos(), "a SubTree takes no children: bttui ignores them")
	}
	if e.Tag == "SubTreePlus" && !b.dialect.Has(dialect.HasSubTreePlus) {
		b.log.warn(WrongFormat, e.pos(), "%s has no SubTreePlus; bttui runs it as SubTree", b.dialect.LibraryName())
	}
	if cycle, recurses := b.cycles[e]; recurses {
		spec.Kind = nodes.MissingSubtree(spec.Type)
		b.log.faultAt(Recursion, spec, e.pos(), "the tree %s (%s) calls itself: %s", id, tree.pos().SeenFrom(e.pos()), cycle)
		return
	}
	if !defined {
		spec.Kind = nodes.MissingSubtree(spec.Type)
		b.bindPorts(spec, e, e.Attr)
		if id == "" {
			b.log.fault(Structure, spec, "<%s> needs an ID", e.Tag)
		} else {
			b.log.warn(MissingSubtree, e.pos(), "the tree %s was found nowhere, so it runs as a stand-in that you can mock%s", id, b.log.suggest(id, b.callableTrees))
		}
		return
	}
	spec.Kind = b.subtree
	scope := spec.Scope
	sharesBoard := b.dialect.Has(dialect.HasSubTreePlus) && e.Tag != "SubTreePlus" && b.flag(spec, e, "__shared_blackboard")
	if !sharesBoard {
		scope = b.newScope(spec, e)
	}
	b.expanding[id] = true
	b.node(rootOf(tree), spec.ID, scope)
	delete(b.expanding, id)
}

// callableTrees yields the IDs of the trees that the node being built could call without recursing.
func (b *builder) callableTrees(yield func(string) bool) {
	for id := range b.trees {
		if !b.expanding[id] && !yield(id) {
			return
		}
	}
}

// flag reads an attribute that is true or false. One that is not there is false.
func (b *builder) flag(spec *engine.Spec, e element, name string) bool {
	attribute := e.SelectAttr(name)
	if attribute == nil {
		return false
	}
	on, err := value.Parse(attribute.Value, value.Bool)
	if err != nil {
		b.log.faultAt(PortValue, spec, e.attribute(name).valuePos, "%s must be true or false, not %q%s", name, attribute.Value, suggestLiteral(attribute.Value, value.Bool))
	}
	return on.Int() != 0
}

// newScope makes the blackboard of a subtree, and gives the SubTree node a binding for each remapping.
func (b *builder) newScope(spec *engine.Spec, e element) blackboard.ScopeID {
	scope := blackboard.Scope{
		Parent:    spec.Scope,
		Call:      int32(spec.ID),
		Name:      cmp.Or(spec.Name, spec.Type+"::"+strconv.Itoa(int(spec.ID))),
		AutoRemap: b.autoRemaps(spec, e),
		BareKeys:  b.namesBareKeys(e),
	}
	for _, attribute := range e.Attr {
		if isPort(attribute.Key) {
			spec.Ports = append(spec.Ports, engine.Binding{Port: b.extraPort(attribute.Key), Text: attribute.Value, Given: true})
		}
	}
	if b.dialect.Has(dialect.SubTreeModelsGiveDefaults) && !scope.AutoRemap {
		b.addModelDefaults(spec, e)
	}
	shared := b.portsAfterAutoRemap(e)
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		name := binding.Port.Name
		if key, isKey := b.remappedKey(e, binding); isKey {
			binding.Key = key
			binding.Ref = b.board.Layout().Resolve(blackboard.Key{Scope: spec.Scope, Name: key})
			scope.Remap = with(scope.Remap, name, key)
		} else {
			binding.Literal = b.constant(binding.Text)
			scope.Local = with(scope.Local, name, !shared[name])
		}
	}
	id := b.board.Layout().AddScope(scope)
	b.storeConstants(spec, id)
	return id
}

// autoRemaps reports whether a call shares all the keys that it does not name.
func (b *builder) autoRemaps(spec *engine.Spec, call element) bool {
	isPlus := call.Tag == "SubTreePlus"
	if b.dialect.Has(dialect.HasSubTreePlus) {
		return isPlus && b.flag(spec, call, "__autoremap")
	}
	on := b.flag(spec, call, "_autoremap") || isPlus && b.flag(spec, call, "__autoremap")
	if b.flag(spec, call, "__shared_blackboard") {
		mend := `write _autoremap="true" in its place`
		if call.SelectAttr("_autoremap") != nil {
			mend = "remove it"
		}
		b.log.warn(WrongFormat, call.attribute("__shared_blackboard").namePos, "%s ignores __shared_blackboard; %s", b.dialect.LibraryName(), mend)
	}
	return on
}

// portsAfterAutoRemap returns the attributes that follow a SubTreePlus's __autoremap. The library reads them in
// order, and so writes a constant among them through to the caller's blackboard.
func (b *builder) portsAfterAutoRemap(call element) map[string]bool {
	at := slices.IndexFunc(call.Attr, func(attribute etree.Attr) bool { return attribute.Key == "__autoremap" })
	if at < 0 || !b.dialect.Has(dialect.HasSubTreePlus) {
		return nil
	}
	after := map[string]bool{}
	for _, attribute := range call.Attr[at+1:] {
		after[attribute.Key] = true
	}
	return after
}

// namesBareKeys reports whether every port of a call is the name of a key, written without braces.
func (b *builder) namesBareKeys(call element) bool {
	return b.dialect.Has(dialect.HasSubTreePlus) && call.Tag != "SubTreePlus"
}

// remappedKey returns the caller's key that a port of a call stands for. It reports false for a constant.
func (b *builder) remappedKey(call element, binding *engine.Binding) (string, bool) {
	name := binding.Port.Name
	key, isKey := keyIn(name, binding.Text)
	if !b.namesBareKeys(call) {
		return key, isKey && binding.Text != "="
	}
	if isKey {
		b.log.warn(Ignored, call.attribute(name).valuePos, `in format 3 a SubTree names keys without braces, so this is the key %q; write %s="%s"`, binding.Text, name, key)
	}
	return binding.Text, true
}

// storeConstants puts the constants of a call on the blackboard of its subtree.
func (b *builder) storeConstants(call *engine.Spec, scope blackboard.ScopeID) {
	b.board.Writer.Author = blackboard.Loader
	for _, binding := range call.Ports {
		if binding.Literal.Empty() {
			continue
		}
		declared := binding.Literal.Type()
		if declared == value.String {
			declared = value.Any
		}
		ref, _ := b.board.Declare(blackboard.Key{Scope: scope, Name: binding.Port.Name}, declared)
		b.board.Store(ref.Slot, binding.Literal)
		b.typedAt[ref.Slot] = call.Pos
	}
}

// with sets a key of a map, which it makes if that is nil.
func with[K comparable, V any](m map[K]V, key K, v V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = v
	return m
}

func (b *builder) addModelDefaults(spec *engine.Spec, e element) {
	declared := b.models[spec.Type]
	if declared == nil || declared.category != engine.SubTree {
		return
	}
	for i, port := range declared.ports {
		binding := spec.Binding(port.Name)
		switch {
		case binding != nil:
			binding.Port = &declared.ports[i]
		case port.Default != "":
			spec.Ports = append(spec.Ports, engine.Binding{Port: &declared.ports[i], Text: port.Default})
		default:
			b.log.warn(MissingPort, e.pos(), "the model of %s (%s) has a port %s with no default, and this call lacks it: the library would refuse the file",
				spec.Type, declared.pos.SeenFrom(e.pos()), port.Name)
		}
	}
}

// constant types a SubTree's constant as the library does. A number stays a number, but a boolean
// arrives as text.
func (b *builder) constant(text string) value.Value {
	if b.dialect.Has(dialect.SubTreeConstantsAreText) {
		return value.Text(text)
	}
	if whole, ok := value.ParseWhole(text, value.Int64); ok {
		if whole.Int() < math.MinInt32 || whole.Int() > math.MaxInt32 {
			return whole
		}
		return value.Integer(value.Int, whole.Int())
	}
	if number, ok := value.ParseWhole(text, value.Double); ok {
		return number
	}
	return value.Text(text)
}
