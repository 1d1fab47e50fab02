package value

import (
	"slices"
	"strconv"
	"strings"
)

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
		isTrue := slices.Contains([]string{"true", "True", "TRUE", "1"}, text)
		isFalse := slices.Contains([]string{"false", "False", "FALSE", "0"}, text)
		return boolOf(isTrue), "", isTrue || isFalse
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
		return realOf(t, f), text[end:], err == nil
	}
	return Text(text), "", true
}

func signLength(text string) int { return len(text) - len(strings.TrimPrefix(text, "-")) }

func skipDigits(text string, at int) int {
	for at < len(text) && '0' <= text[at] && text[at] <= '9' {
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
	return skipExponent(text, end)
}

// skipExponent returns the end of the exponent that begins at an offset, or that offset if there is none.
func skipExponent(text string, at int) int {
	if at+1 >= len(text) || (text[at] != 'e' && text[at] != 'E') {
		return at
	}
	digits := at + 1
	if text[digits] == '+' || text[digits] == '-' {
		digits++
	}
	end := skipDigits(text, digits)
	if end == digits {
		return at
	}
	return end
}
