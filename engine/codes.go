package engine

import (
	"slices"
	"strconv"
	"sync"

	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/value"
)

// Code is a named error code with which an action can fail.
type Code struct {
	Name   string
	Number int
	// Refusal is set if the code means that the server never took the request up. The leaf then leaves its
	// results as they were, so a search cannot take this failure for any other.
	Refusal bool
}

// The names of two codes that every action has.
const (
	UnknownCode = "UNKNOWN" // A failure has it when its mock names none.
	NoErrorCode = "NONE"    // A success has it, and its number is 0.
)

// CodeNumber returns the number of an error code given by name or number.
func (k *Kind) CodeNumber(code string) (int, bool) {
	if index := slices.IndexFunc(k.Codes, func(c Code) bool { return c.Name == code }); index >= 0 {
		return k.Codes[index].Number, true
	}
	number, err := strconv.ParseUint(code, 10, 16)
	return int(number), err == nil && len(k.Codes) > 0
}

// codeTable holds the error codes of a tree's actions. Two actions may have other numbers for the same name.
type codeTable struct {
	filling sync.Once
	all     []Code
	// bySlot holds those that can be reported to each entry.
	bySlot map[blackboard.Slot][]Code
}

func (t *Tree) codeTable() *codeTable {
	table := &t.codes
	table.filling.Do(func() {
		table.bySlot = map[blackboard.Slot][]Code{}
		for spec := range t.All() {
			if len(spec.Kind.Codes) == 0 {
				continue
			}
			table.all = withCodes(table.all, spec.Kind)
			for _, binding := range spec.Ports {
				if binding.Key != "" && binding.Port.Role == ReportsError {
					table.bySlot[binding.Ref.Slot] = withCodes(table.bySlot[binding.Ref.Slot], spec.Kind)
				}
			}
		}
	})
	return table
}

// withCodes adds those of a kind's codes that a list lacks.
func withCodes(list []Code, kind *Kind) []Code {
	for _, code := range append([]Code{{Name: NoErrorCode}}, kind.Codes...) {
		if !slices.Contains(list, code) {
			list = append(list, code)
		}
	}
	return list
}

// Codes returns the error codes of all the tree's actions.
func (t *Tree) Codes() []Code { return t.codeTable().all }

// CodesIn returns the error codes that the tree's actions can report to an entry.
func (t *Tree) CodesIn(slot blackboard.Slot) []Code { return t.codeTable().bySlot[slot] }

// CodeName returns the name of the error code that a value is in an entry, or "" if it is none. writer may be 0.
func (t *Tree) CodeName(slot blackboard.Slot, v value.Value, writer NodeID) string {
	codes := t.CodesIn(slot)
	if len(codes) == 0 || !v.Type().IsInteger() {
		return ""
	}
	if writer > 0 {
		codes = slices.Concat(t.Spec(writer).Kind.Codes, codes)
	}
	for _, code := range codes {
		if int64(code.Number) == v.Int() {
			return code.Name
		}
	}
	return ""
}

// codeNamed returns the error code that a name in an expression stands for, or the empty value. A key or an enum of
// that name outranks it. Where actions have other numbers for the name, the key that it is compared with decides.
func (m *Machine) codeNamed(use script.Use, scope blackboard.ScopeID) value.Value {
	codes := m.tree.Codes()
	if len(codes) == 0 || !blackboard.LooksLikeEnum(use.Name) {
		return value.Value{}
	}
	if _, isEnum := m.board.Enum(use.Name); isEnum || m.board.Lookup(blackboard.Key{Scope: scope, Name: use.Name}).Exists {
		return value.Value{}
	}
	var compared blackboard.Entry
	ref, isCompared := m.board.Find(blackboard.Key{Scope: scope, Name: use.ComparedWith})
	if isCompared {
		compared = *m.board.Entry(ref.Slot)
	}
	if isCompared && len(m.tree.CodesIn(ref.Slot)) > 0 {
		codes = m.tree.CodesIn(ref.Slot)
	}
	var numbers []value.Value
	for _, code := range codes {
		if code.Name == use.Name {
			numbers = append(numbers, value.Real(float64(code.Number)))
		}
	}
	switch {
	case len(numbers) == 0:
		return value.Value{}
	case compared.Declared == value.String: // It is the message, which holds the name itself.
		return value.Text(use.Name)
	case !compared.Value.Empty() && slices.Contains(numbers, value.Real(compared.Value.Float())):
		return value.Real(compared.Value.Float())
	case len(numbers) == 1 || use.ComparedWith != "":
		return numbers[0]
	}
	return value.Value{}
}
