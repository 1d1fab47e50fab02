package script

import (
	"slices"

	"bttui/engine/value"
)

// Use is one place at which a program mentions a name.
type Use struct {
	Name string
	// ComparedWith is the name on the other side, if the place is one side of a comparison between two names.
	ComparedWith string
}

// Replacing returns the program with a constant in place of each name for which valueOf returns one. The target of an
// assignment stays. If nothing is replaced, it returns the program itself.
func (p *Program) Replacing(valueOf func(Use) value.Value) *Program {
	r := replacer{original: p, valueOf: valueOf}
	statements := make([]*expr, len(p.statements))
	for i, statement := range p.statements {
		statements[i] = r.copy(statement, nil)
	}
	if !r.replaced {
		return p
	}
	replaced := &Program{Text: p.Text, Names: r.names, Assigns: p.Assigns, Quirks: p.Quirks, statements: statements, endsInValue: p.endsInValue}
	replaced.compile()
	return replaced
}

type replacer struct {
	original *Program
	valueOf  func(Use) value.Value
	// names are those that are left.
	names    []Name
	replaced bool
}

// copy is given what an expression is compared with, or nil.
func (r *replacer) copy(e, comparedWith *expr) *expr {
	switch e.op {
	case opLiteral:
		return e
	case opName:
		return r.replace(e, comparedWith)
	default:
	}
	made := &expr{op: e.op, links: slices.Clone(e.links)}
	isPair := e.op == opCompare && len(e.links) == 1
	switch {
	case isPair:
		made.first = r.copy(e.first, e.links[0].operand)
		made.links[0].operand = r.copy(e.links[0].operand, e.first)
		return made
	case e.op.assigns() && e.first.op == opName:
		made.first = r.keep(e.first)
	default:
		made.first = r.copy(e.first, nil)
	}
	for i := range made.links {
		made.links[i].operand = r.copy(e.links[i].operand, nil)
	}
	return made
}

func (r *replacer) replace(name, comparedWith *expr) *expr {
	use := Use{Name: r.original.Names[name.name].Text}
	if comparedWith != nil && comparedWith.op == opName {
		use.ComparedWith = r.original.Names[comparedWith.name].Text
	}
	constant := r.valueOf(use)
	if constant.Empty() {
		return r.keep(name)
	}
	r.replaced = true
	return &expr{op: opLiteral, literal: constant}
}

func (r *replacer) keep(name *expr) *expr {
	kept := r.original.Names[name.name]
	if !slices.Contains(r.names, kept) {
		r.names = append(r.names, kept)
	}
	return &expr{op: opName, name: int32(slices.Index(r.names, kept))}
}
