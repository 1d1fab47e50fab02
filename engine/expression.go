package engine

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// A user's expression can name more than a script of the tree can: an error code and, in a mock, a port.

// BindExpression ties an expression that does not assign to a scope. The names of error codes become their numbers.
func (m *Machine) BindExpression(program *script.Program, scope blackboard.ScopeID) *script.Bound {
	return program.Replacing(func(use script.Use) value.Value { return m.codeNamed(use, scope) }).Bind(m.board, scope)
}

// evaluate works out an expression of the node's mock.
func (n *Node) evaluate(program *script.Program) value.Value {
	m, scope := n.machine, n.spec.Scope
	bound := program.Replacing(func(use script.Use) value.Value {
		if held := m.operandIn(n.spec.Binding(use.Name)); !held.Empty() && !program.Assigns {
			return held
		}
		if port := n.spec.Binding(use.ComparedWith); port != nil && port.Key != "" {
			use.ComparedWith = port.Key
		}
		return m.codeNamed(use, scope)
	}).Bind(m.board, scope)
	n.meetQuirksOf(bound)
	result, err := bound.Run(n.Board())
	if err != nil {
		n.raiseInMock(program.Text, err)
	}
	if result.Empty() {
		n.Raise("its mock needs %s, which has no value", program.Text)
	}
	return result
}

// raiseInMock reports an error in an expression of the node's mock. A port with no value is reported as its key, since
// that is what the user has to set.
func (n *Node) raiseInMock(expression string, err error) {
	unset, isUnset := errors.AsType[*script.UnsetError](err)
	if !isUnset {
		n.Raise("%w, in its mock's %q", err, expression)
	}
	if port := n.spec.Binding(unset.Name); port != nil && port.Key != "" {
		n.Raise("%w, and its mock's %q reads that through the port %s", &script.UnsetError{Name: port.Key}, expression, unset.Name)
	}
	var ports []string
	for _, binding := range n.spec.Ports {
		ports = append(ports, binding.Port.Name)
	}
	n.Raise("%w, in its mock's %q%s", err, expression, spelling.Suggest(unset.Name, slices.Values(ports)))
}

// operandIn returns what a port holds, as an expression sees it. Text that spells a number is one, since a port that no
// model describes has only text. The value is empty if binding is nil.
func (m *Machine) operandIn(binding *Binding) value.Value {
	if binding == nil {
		return value.Value{}
	}
	held, _ := m.Read(binding) // One that cannot be read is empty.
	if held.Type() != value.String || binding.Port.Type == value.String {
		return held
	}
	text := strings.TrimSpace(held.Text())
	if text == "true" || text == "false" {
		return value.Truth(text == "true")
	}
	for _, t := range []value.Type{value.Int, value.Double} {
		if number, spellsOne := value.ParseWhole(text, t); spellsOne {
			return number
		}
	}
	return held
}

// fixed returns a wait with its factor worked out for a node that starts now.
func (w Wait) fixed(n *Node) Wait {
	if w.Factor == nil {
		return w
	}
	given := n.evaluate(w.Factor)
	factor := given.Float()
	if given.Type() == value.String {
		number, _ := value.ParseWhole(strings.TrimSpace(given.Text()), value.Double)
		given, factor = cmp.Or(number, given), number.Float()
	}
	if !given.Type().IsNumber() || !(factor >= 0) {
		n.Raise("its mock cannot wait for {%s}, which is %s and no number from 0 up", w.Factor.Text, given)
	}
	if w.Ticks > 0 {
		return Wait{Ticks: int(min(math.Ceil(factor), math.MaxInt32))}
	}
	return Wait{Time: time.Duration(math.Round(min(factor*float64(w.Time), float64(MaxTime)*2)))}
}
