package btxml

import (
	"cmp"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
)

// Dialect returns what the file runs as, unless a release of ROS is chosen.
func (p *TreeFile) Dialect() dialect.Dialect { return dialect.Of(p.Format, 0) }

func (p *TreeFile) chooseFormat(root element) {
	if p.Format = cmp.Or(p.options.Format, p.declared); p.Format != 0 {
		return
	}
	p.Format, p.FormatGuessed = dialect.Format4, true
	if root.Parent() == nil { // there is no <root>
		return
	}
	older, newer := nodes.CatalogOf(dialect.Of(dialect.Format3, 0)), nodes.CatalogOf(dialect.Of(dialect.Format4, 0))
	for _, tree := range p.trees {
		for e := range tree.descendants {
			if p.needsFormat4(e, older, newer) {
				return
			}
		}
	}
	p.Format = dialect.Format3
}

func (p *TreeFile) needsFormat4(e element, older, newer *nodes.Catalog) bool {
	name, _, _ := typeOf(e)
	old, kind := older.Kind(name), newer.Kind(name)
	// A team on version 3 may have a Sleep or a Script of its own: it then has a model, or other ports.
	onlyIn4 := kind != nil && old == nil && p.models[name] == nil && kind.Category.IsLeaf() == (len(e.Child) == 0)
	for _, attribute := range e.Attr {
		switch key := attribute.Key; {
		case key == "_autoremap" || slices.Contains(engine.ScriptAttributeNames[:], key) || strings.HasPrefix(attribute.Value, "{@"):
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
