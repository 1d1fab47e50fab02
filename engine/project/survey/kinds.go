// Package survey finds out what bttui has to be told about a team's trees: the kinds of node that it does not know,
// what their names and ports suggest, and the version, palettes and folders of a whole project.
//
// All that it proposes is a guess. Nothing here changes how a tree runs.
package survey

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/source"
)

// Kind is a type of node whose code bttui does not have.
type Kind struct {
	Type     string
	Category engine.Category
	// Uses counts its tags in the XML. A tag in a subtree counts once, however often that is called.
	Uses int
	// First is the place of the first of them.
	First source.Pos
	// Ports are those that its model declares or that any tag gives, in the order in which they were met.
	Ports    []Port
	Proposal Proposal

	dialect dialect.Dialect
}

// Port is what the tags of a kind do with one port.
type Port struct {
	Name      string
	Direction engine.Direction

	// given counts the tags that write the port out. keys and numbers count those in which it has such a value,
	// perhaps by default.
	given, keys, numbers int
	largest              float64
}

// KindsOf returns the unknown kinds of one tree, the most used first.
func KindsOf(built *btxml.Built) []Kind {
	c := newCensus()
	c.add(built)
	return c.sorted()
}

// census counts the unknown kinds of any number of trees.
type census struct {
	kinds   map[string]*Kind
	counted map[tag]bool
}

// tag is a place in a file that holds across loads.
type tag struct {
	path   string
	offset int
}

func newCensus() *census { return &census{kinds: map[string]*Kind{}, counted: map[tag]bool{}} }

func (c *census) add(built *btxml.Built) {
	for spec := range built.All() {
		place := tag{path: spec.Pos.File.Path, offset: spec.Pos.Offset}
		if !built.IsUnknown(spec) || c.counted[place] {
			continue
		}
		c.counted[place] = true
		if c.kinds[spec.Type] == nil {
			c.kinds[spec.Type] = &Kind{Type: spec.Type, Category: spec.Kind.Category, First: spec.Pos, dialect: built.Dialect}
		}
		c.kinds[spec.Type].add(spec)
	}
}

func (k *Kind) add(spec *engine.Spec) {
	k.Uses++
	// With no model, a control that has one child here looks like a decorator, and a condition like an action.
	if category := spec.Kind.Category; category == engine.Control || category == engine.Condition && k.Category.IsLeaf() {
		k.Category = category
	}
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		index := slices.IndexFunc(k.Ports, func(port Port) bool { return port.Name == binding.Port.Name })
		if index < 0 {
			index = len(k.Ports)
			k.Ports = append(k.Ports, Port{Name: binding.Port.Name, Direction: binding.Port.Direction})
		}
		k.Ports[index].add(binding)
	}
}

func (p *Port) add(binding *engine.Binding) {
	if binding.Given {
		p.given++
	}
	if binding.Key != "" {
		p.keys++
	} else if number, err := strconv.ParseFloat(binding.Text, 64); err == nil {
		p.numbers++
		p.largest = max(p.largest, number)
	}
}

func (c *census) sorted() []Kind {
	var kinds []Kind
	for kind := range maps.Values(c.kinds) {
		kind.Proposal = propose(kind)
		kinds = append(kinds, *kind)
	}
	slices.SortFunc(kinds, func(a, b Kind) int { return cmp.Or(cmp.Compare(b.Uses, a.Uses), cmp.Compare(a.Type, b.Type)) })
	return kinds
}
