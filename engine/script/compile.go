package script

import (
	"errors"

	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// code evaluates one expression. A program's code is made once, as it is parsed, and serves all its Bounds. After an error
// it writes nothing more.
type code func(b *Bound, board *blackboard.Board) (value.Value, error)

// compile gives the program its code.
func (p *Program) compile() {
	statements := make([]code, len(p.statements))
	for i, statement := range p.statements {
		statements[i] = statement.compile(&p.typed)
	}
	p.code = statements[0]
	if len(statements) == 1 {
		p.typed.isCondition = p.statements[0].asChecks() != nil
		p.typed.isAssignment = p.statements[0].asAssignment() != nil
		return
	}
	p.code = func(b *Bound, board *blackboard.Board) (result value.Value, err error) {
		for i := 0; i < len(statements) && err == nil; i++ {
			result, err = statements[i](b, board)
		}
		return result, err
	}
}

// compile adds the typed forms in the expression to those of its script. With nil for these, it makes general code only.
func (e *expr) compile(forms *typedForms) code {
	if forms != nil && e.isTyped() {
		return forms.codeFor(e, e.compile(nil))
	}
	switch e.op {
	case opLiteral:
		return func(*Bound, *blackboard.Board) (value.Value, error) { return e.literal, nil }
	case opName:
		return compileName(e.name)
	case opCompare:
		return e.compileComparisons(forms)
	case opCalculate:
		return e.compileCalculation(forms)
	case opChoose:
		return e.compileChoice(forms)
	case opCreate, opAssign, opUpdate:
		if e.first.op != opName {
			return func(*Bound, *blackboard.Board) (value.Value, error) {
				return value.Value{}, errors.New("only a key can be assigned to")
			}
		}
		return e.compileAssignment(forms)
	default:
		return e.compilePrefix(forms)
	}
}

// compileOperands returns the code of the first operand, and that of each link's.
func (e *expr) compileOperands(forms *typedForms) (first code, rest []code) {
	for _, l := range e.links {
		rest = append(rest, l.operand.compile(forms))
	}
	return e.first.compile(forms), rest
}

//go:noinline
func compileName(name int32) code {
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		if entry := b.entry(board, name); entry.Exists {
			return entry.Value, nil
		}
		text := b.Names[name].Text
		if enum, ok := board.Enum(text); ok {
			return enum, nil
		}
		return value.Value{}, &UnsetError{Name: text}
	}
}

// compileComparisons reads a < b < c as mathematics does, and stops at the first pair that fails.
func (e *expr) compileComparisons(forms *typedForms) code {
	first, rest := e.compileOperands(forms)
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		left, err := first(b, board)
		if err != nil {
			return value.Value{}, err
		}
		for i, operand := range rest {
			right, err := operand(b, board)
			if err != nil {
				return value.Value{}, err
			}
			isTrue, err := b.compare(board, e, &e.links[i], left, right)
			switch {
			case err != nil:
				return value.Value{}, err
			case !isTrue:
				return value.Truth(false), nil
			}
			left = right
		}
		return value.Truth(true), nil
	}
}

// compileCalculation evaluates every operand. In the library, even && and || do.
func (e *expr) compileCalculation(forms *typedForms) code {
	first, rest := e.compileOperands(forms)
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		left, err := first(b, board)
		for i := 0; i < len(rest) && err == nil; i++ {
			var right value.Value
			right, err = rest[i](b, board)
			if err != nil {
				return value.Value{}, err
			}
			left, err = b.combine(board, e, &e.links[i], left, right)
		}
		return left, err
	}
}

func (e *expr) compileChoice(forms *typedForms) code {
	condition, arms := e.compileOperands(forms)
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		chosen, err := condition(b, board)
		if err == nil {
			chosen, err = chosen.To(value.Double)
		}
		switch {
		case err != nil:
			return value.Value{}, err
		case chosen.Float() != 0:
			return arms[0](b, board)
		}
		return arms[1](b, board)
	}
}

func (e *expr) compilePrefix(forms *typedForms) code {
	first := e.first.compile(forms)
	return func(b *Bound, board *blackboard.Board) (value.Value, error) {
		operand, err := first(b, board)
		if err != nil {
			return value.Value{}, err
		}
		return b.prefix(e, operand)
	}
}
