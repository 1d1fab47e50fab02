package engine

import (
	"reflect"
	"unsafe"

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

const wordBytes = 8

// Tally is a count in a node's memory that is only ever shown. A search takes states that differ in nothing else for one.
type Tally int32

// memoryLayout is where things lie in a kind's memory.
type memoryLayout struct {
	bytes, words int
	// These are the offsets of each Time, each blackboard.Version, each Tally, and each byte that belongs to no field.
	times, versions, tallies, padding []uintptr
}

// layoutOf reports false if the type is not plain data.
func layoutOf(memory reflect.Type) (layout memoryLayout, plain bool) {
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
		case reflect.TypeFor[Tally]():
			layout.tallies = append(layout.tallies, offset)
		}
	})
	padTo(memory.Size())
	return layout, plain
}

// markPlain sets all the bits of the bytes that are no padding, Time, Version or Tally, in a list as long as the memory or longer.
func (l *memoryLayout) markPlain(bytes []byte) {
	for i := range l.bytes {
		bytes[i] = 0xff
	}
	l.clearUnused(bytes)
	for _, offset := range l.times {
		clear(bytes[offset:][:unsafe.Sizeof(Time(0))])
	}
	for _, offset := range l.versions {
		clear(bytes[offset:][:unsafe.Sizeof(blackboard.Version(0))])
	}
}

// clearUnused clears what decides nothing in a copy of a node's memory.
func (l *memoryLayout) clearUnused(memory []byte) {
	for _, offset := range l.padding {
		memory[offset] = 0
	}
	for _, offset := range l.tallies {
		clear(memory[offset:][:unsafe.Sizeof(Tally(0))])
	}
}
