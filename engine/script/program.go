// Package script is BehaviorTree.CPP's script language. Parse compiles a Program once per text; Bind
// ties its names to one scope's slots; Run evaluates it without allocating, unless it joins strings.
package script

import (
	"slices"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// Program is a parsed script. It never changes.
type Program struct {
	Text  string
	Names []Name // each once, in order of appearance
	// Assigns is set if running the program can change the blackboard.
	Assigns bool
	// Quirks are those that change what it means.
	Quirks []dialect.Quirk

	statements  []*expr
	code        code
	typed       typedForms
	endsInValue bool
	comparisons []comparison
}

// Name is a blackboard key that a program mentions.
type Name struct {
	Text       string
	Read       bool // Its value is needed before the program has given it one.
	Created    bool // It is the target of a :=.
	Assigned   bool // It is the target of any assignment.
	Calculated bool // It is an operand of arithmetic, which takes no text for a number.
	Measured   bool // It is calculated with or put in order, so its size matters.
}

type operator uint8

const (
	opLiteral operator = iota
	opName
	opNegate
	opComplement
	opNot
	opChoose
	opCompare // a chain of the six below
	opEqual
	opUnequal
	opLess
	opGreater
	opAtMost
	opAtLeast
	opCalculate // a chain of the ten below
	opAdd
	opSubtract
	opMultiply
	opDivide
	opJoin
	opBitAnd
	opBitOr
	opBitXor
	opAnd
	opOr
	opCreate
	opAssign
	opUpdate // += and its kin; the one link holds the arithmetic
)

func (op operator) assigns() bool      { return opCreate <= op && op <= opUpdate }
func (op operator) isLogical() bool    { return op == opAnd || op == opOr }
func (op operator) isArithmetic() bool { return opAdd <= op && op <= opDivide }

// measures reports whether the size of the operands matters, and not only whether they are equal.
func (op operator) measures() bool {
	switch op {
	case opLess, opGreater, opAtMost, opAtLeast, opAdd, opSubtract, opMultiply, opDivide:
		return true
	}
	return false
}

// expr is a literal, a name, or a first operand with the operators and operands that follow it.
type expr struct {
	op      operator
	name    int32 // an index into Program.Names
	literal value.Value
	first   *expr
	links   []link
}

// link is an operator with its right operand. Chains are flat, so a long sum does not nest.
type link struct {
	op      operator
	symbol  string
	operand *expr
}

// Resolver gives keys their slots: a Layout while a tree loads, a Board afterwards.
type Resolver interface {
	Resolve(blackboard.Key) blackboard.Ref
}

// Bound is a program whose names are tied to the slots of one scope.
type Bound struct {
	*Program
	Slots []blackboard.Slot // one for each of Names
	// Quirks are the program's, and any that change what it means in this scope.
	Quirks []dialect.Quirk

	// A script is run on every tick and is short, so what it needs first lies here, in one piece of memory.
	typed       typedForms
	inlineSlots [4]blackboard.Slot // Slots lies here if it fits.
}

// Bind ties the program to a scope.
func (p *Program) Bind(keys Resolver, scope blackboard.ScopeID) *Bound {
	bound := &Bound{Program: p, Quirks: slices.Clip(p.Quirks)}
	bound.Slots = bound.inlineSlots[:0]
	for _, name := range p.Names {
		bound.Slots = append(bound.Slots, keys.Resolve(blackboard.Key{Scope: scope, Name: name.Text}).Slot)
	}
	bound.typed = p.typed.boundTo(bound.Slots)
	return bound
}

// Moved returns the same script for a board that has its keys in other slots.
func (b *Bound) Moved(newSlot func(blackboard.Slot) blackboard.Slot) *Bound {
	moved := &Bound{Program: b.Program, Quirks: b.Quirks}
	for _, slot := range b.Slots {
		moved.Slots = append(moved.Slots, newSlot(slot))
	}
	moved.typed = b.Program.typed.boundTo(moved.Slots)
	return moved
}
