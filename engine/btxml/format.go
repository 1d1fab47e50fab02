package btxml

import (
	"cmp"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/nodes"
)

func (p *Project) chooseFormat(root element) {
	if p.Format = cmp.Or(p.options.Format, p.declared); p.Format != 0 {
		return
	}
	p.Format, p.FormatGuessed = engine.Format4, true
	if root.Parent() == nil { // there is no <root>
		return
	}
	older, newer := nodes.CatalogOf(engine.Format3, 0), nodes.CatalogOf(engine.Format4, 0)
	for _, tree := range p.trees {
		for e := range tree.descendants {
			if p.needsFormat4(e, older, newer) {
				return
			}
		}
	}
	p.Format = engine.Format3
}

func (p *Project) needsFormat4(e element, older, newer *nodes.Catalog) bool {
	name, _, _ := typeOf(e)
	old, kind := older.Kind(name), newer.Kind(name)
	// A team on version 3 may have a Sleep or a Script of its own: it then has a model, or other ports.
	onlyIn4 := kind != nil && old == nil && p.models[name] == nil && kind.Category.IsLeaf() == (len(e.Child) == 0)
	for _, attribute := range e.Attr {
		switch key := attribute.Key; {
		case key == "_autoremap" || slices.Contains(engine.ConditionNames[:], key) || strings.HasPrefix(attribute.Value, "{@"):
			return true
		case kind == nil || !isPort(key):
		case portIndex(kind.Ports, key) < 0:
			onlyIn4 = false
		case old != nil && portIndex(old.Ports, key) < 0:
			return true
		}
	}
	return onlyIn4 && !slices.ContainsFunc(kind.Ports, func(port engine.Port) bool { return port.Required && e.SelectAttr(port.Name) == nil })
}
