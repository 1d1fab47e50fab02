package btxml

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/nodes/nav2"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// kindOf decides what an element is: a kind that bttui has, or the team's own.
func (b *builder) kindOf(e element) *engine.Kind {
	name, category, stated := typeOf(e)
	declared := b.models[name]
	if declared != nil && declared.category == engine.SubTree {
		declared = nil
	}
	if declared != nil {
		category = declared.category
		stated = true
	}
	if kind := b.catalog.Kind(name); kind != nil && b.meansKind(kind, e, declared, category, stated) {
		if kind.Name != name {
			b.log.warn(WrongFormat, e.pos(), "%s does not register %s; bttui runs it as %s", b.dialect.LibraryName(), name, kind.Name)
		}
		if kind.Traits.Loading.FromNav2 {
			b.checkNav2Node(kind, e, declared)
		}
		return kind
	}
	if !stated {
		category = categoryByChildren(e)
	}
	key := unknownType{name: name, category: category}
	if b.unknown[key] == nil {
		b.unknown[key] = nodes.Unknown(name, category)
		if declared != nil {
			b.unknown[key].Ports = declared.ports
		}
		b.explainUnknown(e, name, category, declared != nil)
	}
	return b.unknown[key]
}

// categoryByChildren guesses what an element is when neither its tag nor a model says.
func categoryByChildren(e element) engine.Category {
	switch len(e.Child) {
	case 0:
		return engine.Action
	case 1:
		return engine.Decorator
	default:
		return engine.Control
	}
}

type unknownType struct {
	name     string
	category engine.Category
}

func isUnknown(unknown map[unknownType]*engine.Kind, spec *engine.Spec) bool {
	return unknown[unknownType{name: spec.Type, category: spec.Kind.Category}] == spec.Kind
}

// meansKind reports whether an element means bttui's kind of the same name. The library's names cannot
// be taken; the others can, by a team that never heard of them.
func (b *builder) meansKind(kind *engine.Kind, e element, declared *model, category engine.Category, stated bool) bool {
	name, _, _ := typeOf(e)
	sameCategory := category == kind.Category || category.IsLeaf() && kind.Category.IsLeaf()
	switch {
	case kind.Origin == engine.Library && kind.Name == name, kind.Origin == engine.Custom:
		return true
	case stated && !sameCategory:
		return false
	case kind.Traits.Loading.FromNav2:
		return b.meansNav2Kind(kind, e, declared)
	case declared != nil:
		isForeign := func(port engine.Port) bool { return !hasPort(kind, port.Name) }
		return len(declared.ports) > 0 && !slices.ContainsFunc(declared.ports, isForeign)
	}
	hasForeignPort := false
	for _, attribute := range e.Attr {
		if !isPort(attribute.Key) {
			continue
		}
		if hasPort(kind, attribute.Key) || nearestPort(kind.Ports, attribute.Key) != "" {
			return true
		}
		hasForeignPort = true
	}
	return !hasForeignPort && kind.Category.IsLeaf() == (len(e.Child) == 0)
}

func (b *builder) meansNav2Kind(kind *engine.Kind, e element, declared *model) bool {
	if !kind.Category.IsLeaf() {
		return len(e.Child) > 0
	}
	isNav2Port := func(port engine.Port) bool { return hasPort(kind, port.Name) || nav2.IsTypicalPort(port.Name) }
	modelledOtherwise := declared != nil && len(declared.ports) > 0 && !slices.ContainsFunc(declared.ports, isNav2Port)
	return !modelledOtherwise && len(e.Child) == 0 && (b.usesNav2 || !needsNav2Tree(kind))
}

// needsNav2Tree reports whether a kind is a leaf that bttui takes for Nav2's only in a tree that plainly is.
func needsNav2Tree(kind *engine.Kind) bool {
	return kind.Traits.Loading.FromNav2 && kind.Category.IsLeaf() && kind.Origin != engine.Added
}

// nearestPort returns the port whose name is spelt almost like another, or "".
func nearestPort(ports []engine.Port, name string) string {
	return spelling.Nearest(name, func(yield func(string) bool) {
		for _, port := range ports {
			if !port.World && !yield(port.Name) {
				return
			}
		}
	})
}

// otherNames are what books and other libraries call some of the nodes.
var otherNames = map[string]string{
	"Retry": "RetryUntilSuccessful", "Selector": "Fallback", "ReactiveSelector": "ReactiveFallback", "Not": "Inverter", "Invert": "Inverter",
	"Repeater": "Repeat", "Succeeder": "ForceSuccess", "Failer": "ForceFailure",
}

// explainUnknown warns, once for each type, of a guess or of a name that looks like a slip.
func (b *builder) explainUnknown(e element, name string, category engine.Category, modelled bool) {
	hint, rule := "", assumed
	if !modelled {
		hint, rule = b.hintForUnknown(name, category)
	}
	switch {
	case !modelled && b.options.ModelsComplete: // Each node of the type is reported as a fault.
	case category == engine.Control:
		b.log.warn(rule, e.pos(), "%s is an unknown control, guessed to act as a Sequence%s", name, hint)
	case category == engine.Decorator:
		b.log.warn(rule, e.pos(), "%s is an unknown decorator, guessed to pass its child's result on%s", name, hint)
	case hint != "":
		b.log.warn(rule, e.pos(), "%s is an unknown leaf and runs as a stand-in%s", name, hint)
	}
}

// hintForUnknown returns what the name of an unknown type may have been meant as, and the rule to report that under.
func (b *builder) hintForUnknown(name string, category engine.Category) (string, source.Rule) {
	hint := b.log.suggest(name, b.plausibleNames(name, category))
	if usual := otherNames[name]; usual != "" && !category.IsLeaf() {
		hint = fmt.Sprintf("; did you mean %q?", usual)
	}
	other := dialect.Of(b.Format.Other(), 0)
	if b.catalog.Kind(name) == nil && nodes.CatalogOf(other).Kind(name) != nil {
		hint = fmt.Sprintf("; only BT.CPP %d has a node of that name", other.Format)
		if other.Has(dialect.HasVersion3Nodes) { // The node was dropped from the library, so it is hardly the team's own.
			return hint, WrongFormat
		}
	}
	if hint == "" {
		return "", assumed
	}
	return hint, NearMiss
}

// plausibleNames yields the names of the kinds that an unknown type could be a slip for.
func (b *builder) plausibleNames(name string, category engine.Category) iter.Seq[string] {
	// Teams' leaves have all sorts of short names, so in one of those only the case or a separator counts as a slip.
	const longName = 12
	isShortLeaf := category.IsLeaf() && len(name) < longName
	bare := separators.Replace(name)
	return func(yield func(string) bool) {
		for kind := range b.catalog.All() {
			fits := kind.Category.IsLeaf() == category.IsLeaf() && (!needsNav2Tree(kind) || b.usesNav2)
			if fits && (!isShortLeaf || strings.EqualFold(bare, kind.Name)) && !yield(kind.Name) {
				return
			}
		}
	}
}

// hasNav2Node looks for a node that is unmistakably Nav2's. Only then do leaves with names as common as
// Wait and Spin take Nav2's defaults.
func (b *builder) hasNav2Node(id string, seen map[string]bool) bool {
	tree, defined := b.trees[id]
	if !defined || seen[id] {
		return false
	}
	seen[id] = true
	for e := range tree.descendants {
		if callee, calls := b.callee(e); calls {
			if b.hasNav2Node(callee, seen) {
				return true
			}
			continue
		}
		name, _, _ := typeOf(e)
		kind := b.catalog.Kind(name)
		if kind == nil || !kind.Traits.Loading.FromNav2 {
			continue
		}
		if !kind.Category.IsLeaf() && len(e.Child) > 0 {
			return true
		}
		for _, attribute := range e.Attr {
			if nav2.IsTypicalPort(attribute.Key) {
				return true
			}
		}
	}
	return false
}
