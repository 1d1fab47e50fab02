package engine

import (
	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/value"
)

// input is what a tick needs of a Binding. A large tree's specs do not fit in the processor's cache, so ticks
// read ports from one table, in which nodes with the same ports share a row.
type input struct {
	literal value.Value
	script  *script.Bound
	slot    blackboard.Slot
	want    value.Type
	keyed   bool
}

type inputTable struct {
	inputs []input
	rows   []int32 // where each node's begins, by uid less one
}

func (t *Tree) tabulateInputs() {
	type shortRow struct {
		inputs [4]input
		length int
	}
	table, known := inputTable{rows: make([]int32, t.Len())}, map[shortRow]int32{}
	for spec := range t.All() {
		if len(spec.Ports) == 0 {
			continue
		}
		row := int32(len(table.inputs))
		for i := range spec.Ports {
			b := &spec.Ports[i]
			table.inputs = append(table.inputs, input{b.Literal, b.Script, b.Ref.Slot, b.Port.Type, b.Key != ""})
		}
		if key := (shortRow{length: len(spec.Ports)}); copy(key.inputs[:], table.inputs[row:]) == key.length {
			if earlier, ok := known[key]; ok {
				table.inputs, row = table.inputs[:row], earlier
			} else {
				known[key] = row
			}
		}
		table.rows[spec.ID-1] = row
	}
	t.inputs = table
}

func (n *Node) input(port PortID) *input { return &n.machine.inputs[n.firstInput+int32(port)] }
