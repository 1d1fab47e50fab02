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
	rows   []int32 // This has the start of each node's row, by uid less one.
	// scripts has each node's script attributes, by uid less one. Nodes with the same ones share them.
	scripts []*ScriptAttributes
}

// sharedRow is a row of the table that is short enough to be looked up, and so to be shared.
type sharedRow struct {
	inputs [4]input
	length int
}

func (t *Tree) tabulateInputs() {
	table := inputTable{rows: make([]int32, t.Len()), scripts: make([]*ScriptAttributes, t.Len())}
	starts := map[sharedRow]int32{}
	shared := map[ScriptAttributes]*ScriptAttributes{}
	for spec := range t.All() {
		if len(spec.Ports) > 0 {
			table.rows[spec.ID-1] = table.addRow(spec.Ports, starts)
		}
		if own := spec.ScriptAttributes; own != nil {
			if shared[*own] == nil {
				shared[*own] = own
			}
			table.scripts[spec.ID-1] = shared[*own]
		}
	}
	t.inputs = table
}

// addRow returns where the row for some ports begins. It adds the row unless starts has one like it.
func (t *inputTable) addRow(ports []Binding, starts map[sharedRow]int32) int32 {
	start := int32(len(t.inputs))
	for i := range ports {
		b := &ports[i]
		t.inputs = append(t.inputs, input{literal: b.Literal, script: b.Script, slot: b.Ref.Slot, want: b.Port.Type, keyed: b.Key != ""})
	}
	row := sharedRow{length: len(ports)}
	if row.length > len(row.inputs) {
		return start
	}
	copy(row.inputs[:], t.inputs[start:])
	if earlier, known := starts[row]; known {
		t.inputs = t.inputs[:start]
		return earlier
	}
	starts[row] = start
	return start
}
