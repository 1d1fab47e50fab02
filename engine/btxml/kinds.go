package btxml

import (
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/nodes/nav2"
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
		category, stated = declared.category, true
	}
	if kind := b.catalog.Kind(name); kind != nil && b.isOurs(kind, e, declared, category, stated) {
		if kind.Name != name {
			b.warn(WrongFormat, e.pos(), "%s does not register %s; bttui runs it as %s", b.dialect.LibraryName(), name, kind.Name)
		}
		return kind
	}
	if !stated {
		category = [...]engine.Category{engine.Action, engine.Decorator, engine.Control}[min(len(e.Child), 2)]
	}
	key := unknownType{name, category}
	if b.unknown[key] == nil {
		b.unknown[key] = nodes.Unknown(name, category)
		if declared != nil {
			b.unknown[key].Ports = declared.ports
		}
		b.explainUnknown(e, name, category, declared != nil)
	}
	return b.unknown[key]
}

type unknownType struct {
	name     string
	category engine.Category
}

// isOurs reports whether an element means bttui's kind of the same name. The library's names cannot
// be taken; the others can, by a team that never heard of them.
func (b *builder) isOurs(kind *engine.Kind, e element, declared *model, category engine.Category, stated bool) bool {
	name, _, _ := typeOf(e)
	if kind.Origin == engine.Library && kind.Name == name || kind.Origin == engine.Custom {
		return true
	}
	if stated && category != kind.Category && (!category.IsLeaf() || !kind.Category.IsLeaf()) {
		return false
	}
	known := func(port engine.Port) bool { return portIndex(kind.Ports, port.Name) >= 0 }
	if kind.Traits.Loading.FromNav2 {
		if !kind.Category.IsLeaf() {
			return len(e.Child) > 0
		}
		theirs := declared != nil && len(declared.ports) > 0 &&
			!slices.ContainsFunc(declared.ports, func(port engine.Port) bool { return known(port) || nav2.IsTypicalPort(port.Name) })
		return !theirs && len(e.Child) == 0 && (b.nav2 || kind.Origin == engine.Added)
	}
	if declared != nil {
		return len(declared.ports) > 0 && !slices.ContainsFunc(declared.ports, func(port engine.Port) bool { return !known(port) })
	}
	foreign := kind.Category.IsLeaf() != (len(e.Child) == 0)
	for _, attribute := range e.Attr {
		if isPort(attribute.Key) {
			if portIndex(kind.Ports, attribute.Key) >= 0 || nearestPort(kind.Ports, attribute.Key) != "" {
				return true
			}
			foreign = true
		}
	}
	return !foreign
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
		bare := separators.Replace(name)
		hint = b.suggest(name, func(yield func(string) bool) {
			for kind := range b.catalog.All() {
				plausible := kind.Category.IsLeaf() == category.IsLeaf() && (kind.Origin != engine.StandIn || b.nav2)
				// Teams' leaves have all sorts of short names, so only a slip in a long one or in its case counts.
				const longName = 12
				if category.IsLeaf() && len(name) < longName && !strings.EqualFold(bare, kind.Name) {
					plausible = false
				}
				if plausible && !yield(kind.Name) {
					return
				}
			}
		})
		if usual := otherNames[name]; usual != "" && !category.IsLeaf() {
			hint = fmt.Sprintf("; did you mean %q?", usual)
		}
		if hint != "" {
			rule = NearMiss
		}
		other := dialect.Of(b.Format.Other(), 0)
		if b.otherCatalog == nil {
			b.otherCatalog = nodes.CatalogOf(other)
		}
		if b.catalog.Kind(name) == nil && b.otherCatalog.Kind(name) != nil {
			hint, rule = "; only "+other.LibraryName()+" has a node of that name", NearMiss
			if other.Has(dialect.HasVersion3Nodes) {
				rule = WrongFormat
			}
		}
	}
	switch {
	case category == engine.Control:
		b.warn(rule, e.pos(), "%s is an unknown control, guessed to act as a Sequence%s", name, hint)
	case category == engine.Decorator:
		b.warn(rule, e.pos(), "%s is an unknown decorator, guessed to pass its child's result on%s", name, hint)
	case hint != "":
		b.warn(rule, e.pos(), "%s is an unknown leaf and runs as a stand-in%s", name, hint)
	}
}

// usesNav2 looks for a node that is unmistakably Nav2's. Only then do leaves with names as common as
// Wait and Spin take Nav2's defaults.
func (b *builder) usesNav2(id string, seen map[string]bool) bool {
	tree, defined := b.trees[id]
	if !defined || seen[id] {
		return false
	}
	seen[id] = true
	for e := range tree.descendants {
		if callee, calls := b.callee(e); calls {
			if b.usesNav2(callee, seen) {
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
