package value

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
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
	case v.kind == t || t == Any:
		return v, nil
	case t == String:
		return Text(v.Text()), nil
	case v.kind == String:
		return Parse(v.text, t)
	case t.IsReal():
		if v.Exact() {
			return Value{kind: t, bits: math.Float64bits(v.Float())}, nil
		}
	case v.kind.IsInteger():
		if t.holds(v.Int()) {
			return Integer(t, v.Int()), nil
		}
	case t == Bool:
		if truth, err := v.Bool(); err == nil {
			return Integer(Bool, int64(Truth(truth).Float())), nil
		}
	default:
		if f := v.Float(); f == math.Trunc(f) && f >= -1<<63 && f < 1<<63 && t.holds(int64(f)) {
			return Integer(t, int64(f)), nil
		}
	}
	return Value{}, v.notA(t)
}

// Exact reports whether the value is a number that Float returns without loss.
func (v Value) Exact() bool {
	return v.kind.IsReal() || v.kind.IsInteger() && v.bits+maxExact <= 2*maxExact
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
	case v.kind == Double && old.kind.IsInteger() && float64(int32(v.Float())) == v.Float(): // a count, as most are
		return Integer(old.kind, int64(v.Float())), nil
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

// Parse reads text as type t. As in the library, a number ends at the first character that cannot
// be part of it, so "1.5" read as an integer is 1, and "2s" is 2.
func Parse(text string, t Type) (Value, error) {
	parsed, _, ok := ParsePrefix(text, t)
	if !ok {
		return Value{}, Text(text).notA(t)
	}
	return parsed, nil
}

// ParseWhole is Parse for text that must be a value of the type and nothing more.
func ParseWhole(text string, t Type) (Value, bool) {
	parsed, rest, ok := ParsePrefix(text, t)
	return parsed, ok && rest == ""
}

// ParsePrefix is Parse, and returns the text that it ignored.
func ParsePrefix(text string, t Type) (parsed Value, rest string, ok bool) {
	switch {
	case t == Bool:
		index := slices.Index([]string{"false", "true", "False", "True", "FALSE", "TRUE", "0", "1"}, text)
		return Integer(Bool, int64(index%2)), "", index >= 0
	case t == Status:
		index := slices.Index(StatusNames[:], text)
		return Integer(Status, int64(index)), "", index >= 0
	case t.IsInteger():
		start := signLength(text)
		end := skipDigits(text, start)
		if end == start {
			return Value{}, text, false
		}
		i, err := strconv.ParseInt(text[:end], 10, 64)
		return Integer(t, i), text[end:], err == nil && t.holds(i)
	case t.IsReal():
		end := realLength(text)
		if end == 0 {
			return Value{}, text, false
		}
		f, err := strconv.ParseFloat(text[:end], 64)
		return Value{kind: t, bits: math.Float64bits(f)}, text[end:], err == nil
	}
	return Text(text), "", true
}

func signLength(text string) int { return len(text) - len(strings.TrimPrefix(text, "-")) }

func skipDigits(text string, at int) int {
	for at < len(text) && text[at]-'0' <= 9 {
		at++
	}
	return at
}

// realLength is the length of the real that text begins with, or 0.
func realLength(text string) int {
	start := signLength(text)
	for _, word := range [...]string{"infinity", "inf", "nan"} {
		if end := start + len(word); end <= len(text) && strings.EqualFold(text[start:end], word) {
			return end
		}
	}
	end := skipDigits(text, start)
	digits := end - start
	if end < len(text) && text[end] == '.' {
		fraction := end + 1
		end = skipDigits(text, fraction)
		digits += end - fraction
	}
	if digits == 0 {
		return 0
	}
	if end+1 < len(text) && text[end]|0x20 == 'e' {
		exponent := end + 1
		if text[exponent] == '+' || text[exponent] == '-' {
			exponent++
		}
		if after := skipDigits(text, exponent); after > exponent {
			return after
		}
	}
	return end
}

// MismatchError is a value that was offered where only another type will do.
type MismatchError struct{ Value Value }

func (e *MismatchError) Error() string { return fmt.Sprintf("%s is %s", e.Value, e.Value.Type()) }

// IsTruth reports whether Bool takes the value.
func (v Value) IsTruth() bool {
	if v.kind.IsReal() {
		return !(math.Float64frombits(v.bits) < 0)
	}
	return v.kind.IsInteger() && v.bits <= 1
}
