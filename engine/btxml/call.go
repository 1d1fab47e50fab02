package btxml

import (
	"cmp"
	"maps"
	"math"
	"strconv"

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
		b.warn(Children, e.pos(), "a SubTree takes no children: bttui ignores them")
	}
	if e.Tag == "SubTreePlus" && !b.dialect.Has(dialect.HasSubTreePlus) {
		b.warn(WrongFormat, e.pos(), "%s has no SubTreePlus; bttui runs it as SubTree", b.dialect.LibraryName())
	}
	if !defined {
		spec.Kind = nodes.MissingSubtree(spec.Type)
		b.bindPorts(spec, e, e.Attr)
		if id == "" {
			b.fault(Structure, spec, "<%s> needs an ID", e.Tag)
		} else {
			b.warn(MissingSubtree, e.pos(), "the tree %s was found nowhere, so it runs as a stand-in that you can mock%s", id, b.suggest(id, maps.Keys(b.trees)))
		}
		return
	}
	spec.Kind = b.subtree
	b.checkTreeName(id)
	scope := spec.Scope
	if !b.dialect.Has(dialect.HasSubTreePlus) || e.Tag == "SubTreePlus" || !b.flag(e, "__shared_blackboard") {
		scope = b.newScope(spec, e)
	}
	b.node(rootOf(tree), spec.ID, scope)
}

func (b *builder) checkTreeName(id string) {
	if kind := b.catalog.Kind(id); kind != nil && kind.Origin == engine.Library && kind.Name == id && b.dialect.Has(dialect.RefusesTreeNamedAsNode) {
		b.warn(Structure, b.trees[id].pos(), "%s is the name of a built-in node, and the library refuses a tree of that name", id)
	}
}

func (b *builder) flag(e element, name string) bool {
	attribute := e.SelectAttr(name)
	if attribute == nil {
		return false
	}
	on, err := value.Parse(attribute.Value, value.Bool)
	if err != nil {
		b.fail(PortValue, e.attribute(name).valuePos, "%s must be true or false, not %q%s", name, attribute.Value, suggestLiteral(attribute.Value, value.Bool))
	}
	return on.Int() != 0
}

// newScope makes the blackboard of a subtree, and gives the SubTree node a binding for each remapping.
func (b *builder) newScope(spec *engine.Spec, e element) blackboard.ScopeID {
	format3 := b.dialect.Has(dialect.HasSubTreePlus)
	bareKeys := format3 && e.Tag != "SubTreePlus" // there, port="key" is a remapping and not a constant
	scope := blackboard.Scope{Parent: spec.Scope, Call: int32(spec.ID), Name: cmp.Or(spec.Name, spec.Type+"::"+strconv.Itoa(int(spec.ID)))}
	switch {
	case !format3:
		scope.AutoRemap = b.flag(e, "_autoremap") || e.Tag == "SubTreePlus" && b.flag(e, "__autoremap")
		if b.flag(e, "__shared_blackboard") {
			b.warn(WrongFormat, e.attribute("__shared_blackboard").namePos, `%s ignores __shared_blackboard; write _autoremap="true"`, b.dialect.LibraryName())
		}
	case !bareKeys:
		scope.AutoRemap = b.flag(e, "__autoremap")
	}

	shared := map[string]bool{} // constants that 3.8 writes through an __autoremap that comes before them
	afterAutoRemap := false
	for _, attribute := range e.Attr {
		afterAutoRemap = afterAutoRemap || format3 && attribute.Key == "__autoremap"
		if isPort(attribute.Key) {
			spec.Ports = append(spec.Ports, engine.Binding{Port: b.extraPort(attribute.Key), Text: attribute.Value, Given: true})
			if afterAutoRemap {
				shared[attribute.Key] = true
			}
		}
	}
	if b.dialect.Has(dialect.SubTreeModelsGiveDefaults) && !scope.AutoRemap {
		b.addModelDefaults(spec, e)
	}

	for i := range spec.Ports {
		binding := &spec.Ports[i]
		name := binding.Port.Name
		key, isKey := keyIn(name, binding.Text)
		if bareKeys {
			if isKey {
				b.warn(Ignored, e.attribute(name).valuePos, "in format 3 a SubTree names keys without braces, so this is the key %q; use SubTreePlus, or --btcpp 4", binding.Text)
			}
			key = binding.Text
		} else if !isKey || binding.Text == "=" {
			binding.Literal = b.constant(binding.Text)
			scope.Local = with(scope.Local, name, !shared[name])
			continue
		}
		scope.Remap = with(scope.Remap, name, key)
		binding.Key, binding.Ref = key, b.board.Layout().Resolve(blackboard.Key{Scope: spec.Scope, Name: key})
	}

	id := b.board.Layout().AddScope(scope)
	b.board.Writer.Author = blackboard.Loader
	for _, binding := range spec.Ports {
		if constant := binding.Literal; !constant.Empty() {
			declared := constant.Type()
			if declared == value.String {
				declared = value.Any
			}
			ref, _ := b.board.Declare(blackboard.Key{Scope: id, Name: binding.Port.Name}, declared)
			b.board.Store(ref.Slot, constant)
		}
	}
	return id
}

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
		switch binding := spec.Binding(port.Name); {
		case binding != nil:
			binding.Port = &declared.ports[i]
		case port.Default != "":
			spec.Ports = append(spec.Ports, engine.Binding{Port: &declared.ports[i], Text: port.Default})
		default:
			b.warn(MissingPort, e.pos(), "the model of %s has a port %s with no default, and this call lacks it: the library would refuse the file", spec.Type, port.Name)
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
