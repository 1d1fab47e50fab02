// Package value is what ports, scripts and the blackboard hold, with BehaviorTree.CPP's rules for
// converting one type to another.
package value

import (
	"math"
	"strconv"
)

// Type is the C++ type of a value, a port or a blackboard entry.
type Type uint8

// The types. Bool to Int64 are stored as integers, Float and Double as reals.
const (
	Any Type = iota // A port or an entry of this type takes any value. A value of it is empty.
	Bool
	Status // BT::NodeStatus
	Uint16
	Int
	Unsigned
	Int64
	Float
	Double
	String
)

var typeNames = [...]string{"any", "bool", "status", "uint16", "int", "unsigned", "int64", "float", "double", "string"}

func (t Type) String() string { return typeNames[t] }

var cppNames = map[string]Type{
	"bool": Bool, "int": Int, "int32_t": Int, "unsigned int": Unsigned, "unsigned": Unsigned, "uint32_t": Unsigned,
	"unsigned short": Uint16, "uint16_t": Uint16, "long": Int64, "int64_t": Int64, "float": Float, "double": Double,
	"std::string": String, "string": String, "BT::NodeStatus": Status,
}

// TypeNamed returns the type that a node model spells this way. Types that only C++ knows are Any.
func TypeNamed(cpp string) Type { return cppNames[cpp] }

// IsInteger reports whether the type is stored as an integer.
func (t Type) IsInteger() bool { return Bool <= t && t <= Int64 }

// IsReal reports whether the type is stored as a real.
func (t Type) IsReal() bool { return Float <= t && t <= Double }

// IsNumber reports whether scripts can calculate with the type.
func (t Type) IsNumber() bool { return Bool <= t && t <= Double }

// Value is one number or text. The zero Value is empty. Values compare with ==.
type Value struct {
	bits uint64 // of the int64 or the float64
	kind Type
	text string
}

// Integer makes a value of an integer type.
func Integer(t Type, i int64) Value { return Value{kind: t, bits: uint64(i)} }

// Real makes a double.
func Real(f float64) Value { return Value{kind: Double, bits: math.Float64bits(f)} }

// Text makes a string.
func Text(s string) Value { return Value{kind: String, text: s} }

// Truth makes the double that scripts use for true and false.
func Truth(b bool) Value {
	if b {
		return Real(1)
	}
	return Real(0)
}

// Type returns the value's type.
func (v Value) Type() Type { return v.kind }

// Empty reports whether there is no value.
func (v Value) Empty() bool { return v.kind == Any }

// Int returns a value of an integer type. Use To first where the type is not known.
func (v Value) Int() int64 { return int64(v.bits) }

// Float returns a value of any number type. Use To first where the type is not known.
func (v Value) Float() float64 {
	if v.kind.IsReal() {
		return math.Float64frombits(v.bits)
	}
	return float64(int64(v.bits))
}

// Text returns the value as the library turns it into a string: a real has six decimals.
func (v Value) Text() string {
	if v.kind == String {
		return v.text
	}
	return v.numberText()
}

// numberText is apart from Text so that the compiler can inline that.
func (v Value) numberText() string {
	f := v.Float()
	switch {
	case v.kind == Any:
		return ""
	case v.kind.IsInteger():
		return strconv.FormatInt(v.Int(), 10)
	case math.IsNaN(f) || math.IsInf(f, 0):
		name := "inf"
		if math.IsNaN(f) {
			name = "nan"
		}
		if math.Signbit(f) {
			return "-" + name
		}
		return name
	}
	return strconv.FormatFloat(f, 'f', 6, 64)
}

// String returns the value for people to read: text in quotes, numbers at their shortest.
func (v Value) String() string {
	switch {
	case v.kind == String:
		return "'" + v.text + "'"
	case v.kind == Bool:
		return strconv.FormatBool(v.bits != 0)
	case v.kind == Status && v.bits < uint64(len(StatusNames)):
		return StatusNames[v.bits]
	case v.kind == Float:
		return strconv.FormatFloat(v.Float(), 'g', -1, 32)
	case v.kind == Double && isWhole(v.Float()) && math.Abs(v.Float()) < 1e15:
		return strconv.FormatFloat(v.Float(), 'f', -1, 64)
	case v.kind == Double:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	}
	return v.Text()
}

func isWhole(f float64) bool { return f == math.Trunc(f) }

// StatusNames spells BT::NodeStatus, in the order of its numbers.
var StatusNames = [...]string{"IDLE", "RUNNING", "SUCCESS", "FAILURE", "SKIPPED"}
