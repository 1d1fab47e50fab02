package engine

import (
	"reflect"

	"bttui/engine/blackboard"
)

// fieldsOf calls visit for each number in a plain type, with its offset.
func fieldsOf(t reflect.Type, offset uintptr, visit func(reflect.Type, uintptr)) {
	switch t.Kind() {
	case reflect.Array:
		for i := range t.Len() {
			fieldsOf(t.Elem(), offset+uintptr(i)*t.Elem().Size(), visit)
		}
	case reflect.Struct:
		for field := range t.Fields() {
			fieldsOf(field.Type, offset+field.Offset, visit)
		}
	default:
		visit(t, offset)
	}
}

// memoryLayout is where things lie in a kind's memory.
type memoryLayout struct {
	bytes, words int
	// These are the offsets of each Time, each blackboard.Version, and each byte that belongs to no field.
	times, versions, padding []uintptr
}

// layoutOf reports false if the type is not plain data.
func layoutOf(memory reflect.Type) (layout memoryLayout, plain bool) {
	const wordBytes = 8
	layout.bytes = int(memory.Size())
	layout.words = (layout.bytes + wordBytes - 1) / wordBytes
	plain = true
	var end uintptr
	padTo := func(offset uintptr) {
		for ; end < offset; end++ {
			layout.padding = append(layout.padding, end)
		}
	}
	fieldsOf(memory, 0, func(t reflect.Type, offset uintptr) {
		padTo(offset)
		end = offset + t.Size()
		isNumber := reflect.Bool <= t.Kind() && t.Kind() <= reflect.Float64
		plain = plain && isNumber
		switch t {
		case reflect.TypeFor[Time]():
			layout.times = append(layout.times, offset)
		case reflect.TypeFor[blackboard.Version]():
			layout.versions = append(layout.versions, offset)
		}
	})
	padTo(memory.Size())
	return layout, plain
}
