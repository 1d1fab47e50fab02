package value

import (
	"fmt"
	"math"
)

// Epsilon is how close two reals must be for scripts and Switch to call them equal.
const Epsilon = 1.0 / (1 << 23)

// maxExact is the largest integer that the library lets become a real.
const maxExact = 1<<53 - 1

// Describe says in plain words which values the type takes.
func (t Type) Describe() string {
	switch t {
	case Bool:
		return "true or false"
	case Status:
		return "SUCCESS, FAILURE, RUNNING or SKIPPED"
	case Uint16:
		return "a whole number from 0 to 65535"
	case Unsigned:
		return "a whole number from 0 to 4294967295"
	case Int:
		return "a whole number that fits 32 bits"
	case Int64:
		return "a whole number"
	case Float, Double:
		return "a number"
	case String:
		return "text"
	default:
		return "a value"
	}
}

// holds reports whether an integer type's range has a number.
func (t Type) holds(i int64) bool {
	switch t {
	case Bool:
		return i == 0 || i == 1
	case Status:
		return i >= 0 && i < int64(len(StatusNames))
	case Uint16:
		return i >= 0 && i <= math.MaxUint16
	case Unsigned:
		return i >= 0 && i <= math.MaxUint32
	case Int:
		return i >= math.MinInt32 && i <= math.MaxInt32
	default:
		return true
	}
}

func (v Value) notA(t Type) error {
	if v.Empty() {
		return fmt.Errorf("there is no value where %s is needed", t.Describe())
	}
	return fmt.Errorf("%s is not %s", v, t.Describe())
}

// To converts the value as reading a port of type t does. Text is parsed; a number converts only if
// nothing is lost.
func (v Value) To(t Type) (Value, error) {
	switch {
	case v.Empty():
		return Value{}, v.notA(t)
	case v.kind == t || t == Any:
		return v, nil
	case t == String:
		return Text(v.Text()), nil
	case v.kind == String:
		return Parse(v.text, t)
	case t.IsReal():
		if f, isExact := v.Number(); isExact {
			return realOf(t, f), nil
		}
	case v.kind.IsInteger():
		if t.holds(v.Int()) {
			return Integer(t, v.Int()), nil
		}
	case t == Bool:
		if v.IsTruth() {
			return boolOf(v.Float() != 0), nil
		}
	default:
		f := v.Float()
		fitsInt64 := -1<<63 <= f && f < 1<<63
		if isWhole(f) && fitsInt64 && t.holds(int64(f)) {
			return Integer(t, int64(f)), nil
		}
	}
	return Value{}, v.notA(t)
}

func realOf(t Type, f float64) Value { return Value{kind: t, bits: math.Float64bits(f)} }

func boolOf(b bool) Value {
	if b {
		return Integer(Bool, 1)
	}
	return Integer(Bool, 0)
}

// Number returns the value as a real, and reports whether it is a number that loses nothing by that.
func (v Value) Number() (float64, bool) {
	if v.kind.IsReal() {
		return math.Float64frombits(v.bits), true
	}
	return float64(v.Int()), v.kind.IsInteger() && v.bits+maxExact <= 2*maxExact
}

// Exact reports whether the value is a number that Float returns without loss.
func (v Value) Exact() bool {
	_, isExact := v.Number()
	return isExact
}

// TakeNumber makes a number equal to another of the same type, and reports whether that has changed it.
func (v *Value) TakeNumber(other Value) bool {
	changes := v.bits != other.bits
	v.bits = other.bits
	return changes
}

// WithNumber returns a number of the same type as v. It reports false unless that is a real, or the number is a small whole one.
func (v Value) WithNumber(f float64) (Value, bool) {
	if v.kind.IsReal() {
		return realOf(v.kind, f), true
	}
	small := int32(f)
	return Integer(v.kind, int64(small)), float64(small) == f
}

// Bool returns the value as a condition. The library is strict: it throws on text, on a negative
// number, and on an integer other than 0 and 1.
func (v Value) Bool() (bool, error) {
	if v.IsTruth() {
		return v.Float() != 0, nil
	}
	return false, v.notA(Bool)
}

// Into returns what a variable that holds old holds once v is assigned to it: it keeps its type.
func (v Value) Into(old Value) (Value, error) {
	switch {
	case old.Empty() || old.kind == v.kind:
		return v, nil
	case v.kind == Double && old.kind.IsInteger():
		if same, isSmall := old.WithNumber(v.Float()); isSmall {
			return same, nil
		}
	case old.kind == String || v.kind == String:
		return Value{}, v.notA(old.kind)
	}
	storage := Int64
	if old.kind.IsReal() {
		storage = Double
	}
	converted, err := v.To(storage)
	converted.kind = old.kind
	return converted, err
}

// MismatchError is a value that was offered where only another type will do.
type MismatchError struct{ Value Value }

func (e *MismatchError) Error() string { return fmt.Sprintf("%s is %s", e.Value, e.Value.Type()) }

// IsTruth reports whether Bool takes the value.
func (v Value) IsTruth() bool {
	if v.kind.IsReal() {
		return !(math.Float64frombits(v.bits) < 0) // NaN passes, as it does in the library.
	}
	return v.kind.IsInteger() && v.bits <= 1
}
