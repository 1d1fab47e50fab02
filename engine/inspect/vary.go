package inspect

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/scenario"
	"bttui/engine/value"
)

// Variation is a key with the values that the world may give it.
type Variation struct {
	Slot   blackboard.Slot
	Values []value.Value
}

// EvaluateVary works out what a `vary` would store for each of its values. subtree is the node that its line names, or 0.
// The key has the type that it has on the board typedBy.
func EvaluateVary(m *engine.Machine, typedBy *blackboard.Board, vary scenario.Vary, subtree engine.NodeID) (Variation, error) {
	var varied Variation
	for _, program := range vary.Values {
		slot, stored, err := EvaluateSetAs(m, typedBy, scenario.Set{Key: vary.Key, Value: program}, subtree)
		if err != nil {
			return varied, err
		}
		varied.Slot = slot
		varied.Values = append(varied.Values, stored)
	}
	// A new key would keep the type of its first value, so one real makes them all real.
	widest := varied.Values[0]
	if at := slices.IndexFunc(varied.Values, func(v value.Value) bool { return v.Type().IsReal() }); at >= 0 {
		widest = varied.Values[at]
	}
	for i, v := range varied.Values {
		converted, err := v.Into(widest)
		if err != nil {
			return varied, fmt.Errorf("the values of %s must be all numbers or all text, not %s and %s", vary.Key, widest, v)
		}
		varied.Values[i] = converted
	}
	return varied, nil
}
