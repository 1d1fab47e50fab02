package engine

import (
	"hash/maphash"
	"slices"
	"unsafe"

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
	// isInteger is set if the file gives a whole number.
	isInteger bool
}

type inputTable struct {
	inputs []input
	rows   []int32 // This has the start of each node's row, by uid less one.
	// scripts has each node's script attributes, by uid less one. Nodes with the same ones share them.
	scripts []*ScriptAttributes
}

func (t *Tree) tabulateInputs() {
	table := inputTable{rows: make([]int32, t.Len()), scripts: make([]*ScriptAttributes, t.Len())}
	starts := map[uint64]int32{}
	shared := map[ScriptAttributes]*ScriptAttributes{}
	for spec := range t.All() {
		// A tick reads no ports by their IDs but those of the kind.
		if count := len(spec.Kind.Ports); count > 0 {
			ports := spec.Ports
			if len(ports) < count {
				ports = slices.Concat(ports, slices.Repeat([]Binding{{Port: &Port{}}}, count-len(ports)))
			}
			table.rows[spec.ID-1] = table.addRow(ports[:count], starts)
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

// rowOf returns the first input of a node, or nil if its kind has no ports.
func (t *inputTable) rowOf(spec *Spec) *input {
	if len(spec.Kind.Ports) == 0 {
		return nil
	}
	return &t.inputs[t.rows[spec.ID-1]]
}

// addRow returns where the row for some ports begins. It adds the row unless starts has one like it, by its hash.
func (t *inputTable) addRow(ports []Binding, starts map[uint64]int32) int32 {
	start := int32(len(t.inputs))
	var hash uint64
	for i := range ports {
		b := &ports[i]
		in := input{literal: b.Literal, script: b.Script, slot: b.Ref.Slot, want: b.Port.Type, keyed: b.Key != ""}
		in.isInteger = !in.keyed && in.literal.Type().IsInteger()
		t.inputs = append(t.inputs, in)
		const multiplier = 0x9e3779b97f4a7c15
		hash = (hash+maphash.String(rowSeed, b.Text)+uint64(b.Ref.Slot))*multiplier + uint64(uintptr(unsafe.Pointer(b.Script)))
	}
	earlier, known := starts[hash]
	if known && int(earlier)+len(ports) <= int(start) && slices.Equal(t.inputs[start:], t.inputs[earlier:][:len(ports)]) {
		t.inputs = t.inputs[:start]
		return earlier
	}
	starts[hash] = start
	return start
}

var rowSeed = maphash.MakeSeed()
