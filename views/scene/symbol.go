package scene

import "bttui/engine"

// Symbol is what sort of node the field's notation takes a kind for.
type Symbol uint8

// The symbols.
const (
	ActionSymbol Symbol = iota
	ConditionSymbol
	DecoratorSymbol
	SubTreeSymbol
	SequenceSymbol
	FallbackSymbol
	ParallelSymbol
	RecoverySymbol // It tries its first child again after its second has run.
	ControlSymbol  // It is any other control.
)

// Shape is the outline that is drawn around a node.
type Shape uint8

// The shapes.
const (
	Square Shape = iota
	Rounded
	Diamond
	Doubled // It is a square with a second line around it.
)

var symbols = [...]struct {
	sign, name string
	shape      Shape
}{
	ActionSymbol:    {"□", "action", Square},
	ConditionSymbol: {"○", "condition", Rounded},
	DecoratorSymbol: {"◇", "decorator", Diamond},
	SubTreeSymbol:   {"▣", "subtree", Doubled},
	SequenceSymbol:  {"→", "sequence", Square},
	FallbackSymbol:  {"?", "fallback", Square},
	ParallelSymbol:  {"⇉", "parallel", Square},
	RecoverySymbol:  {"↻", "recovery", Square},
	ControlSymbol:   {"⋔", "other control", Square},
}

// SymbolOf goes by a kind's traits, so a user's own sequence gets the arrow too.
func SymbolOf(kind *engine.Kind) Symbol {
	switch flow := &kind.Traits.Flow; {
	case kind.Category == engine.Action:
		return ActionSymbol
	case kind.Category == engine.Condition:
		return ConditionSymbol
	case kind.Category == engine.Decorator:
		return DecoratorSymbol
	case kind.Category == engine.SubTree:
		return SubTreeSymbol
	case flow.Beside == engine.AllSiblings:
		return ParallelSymbol
	case flow.GoesOnAfter == engine.Success:
		return SequenceSymbol
	case flow.GoesOnAfter == engine.Failure:
		return FallbackSymbol
	case flow.Recoveries != engine.PortID{}:
		return RecoverySymbol
	}
	return ControlSymbol
}

// Sign returns one character that stands for the symbol.
func (s Symbol) Sign() string { return symbols[s].sign }

// Shape returns the outline of its nodes.
func (s Symbol) Shape() Shape { return symbols[s].shape }

// IsControl reports whether the shape alone does not tell the symbol, so that a picture writes the sign in it.
func (s Symbol) IsControl() bool { return s >= SequenceSymbol }

func (s Symbol) String() string { return symbols[s].name }
