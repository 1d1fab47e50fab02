package script

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"bttui/engine/value"
)

// SyntaxError is a script that cannot be parsed.
type SyntaxError struct {
	Offset  int // in bytes, from the start of the script
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

type tokenKind uint8

const (
	endToken tokenKind = iota
	literalToken
	nameToken
	symbolToken
)

type token struct {
	kind    tokenKind
	text    string
	offset  int
	literal value.Value
}

func (t token) String() string {
	if t.kind == endToken {
		return "the end of the script"
	}
	return strconv.Quote(t.text)
}

var pairedSymbols = map[string]bool{
	"..": true, "&&": true, "||": true, "==": true, "!=": true, "<=": true, ">=": true,
	":=": true, "+=": true, "-=": true, "*=": true, "/=": true,
}

func isDigit(c byte) bool    { return c-'0' <= 9 }
func isWordByte(c byte) bool { return isDigit(c) || c|0x20-'a' < 26 || c == '_' }

func skip(text string, at int, accept func(byte) bool) int {
	for at < len(text) && accept(text[at]) {
		at++
	}
	return at
}

// IsName reports whether a script can refer to a key by this name.
func IsName(name string) bool {
	t, err := scan(name, 0)
	return err == nil && t.kind == nameToken && t.text == name
}

// scan returns the first token at or after an offset.
func scan(text string, at int) (token, error) {
	at = skip(text, at, func(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' })
	if at == len(text) {
		return token{offset: at}, nil
	}
	first, rest := text[at], text[at:]
	switch {
	case first == '\'' || first == '"': // the double quote is MoveIt Pro's addition
		length := strings.IndexByte(rest[1:], first)
		if length < 0 {
			return token{}, &SyntaxError{at, "this string has no closing quote"}
		}
		return token{literalToken, rest[:length+2], at, value.Text(rest[1 : length+1])}, nil
	case isDigit(first):
		return scanNumber(rest, at)
	case isWordByte(first) || first == '@':
		word := rest[:skip(rest, 1, isWordByte)]
		if word == "true" || word == "false" {
			return token{literalToken, word, at, value.Truth(word == "true")}, nil
		}
		return token{kind: nameToken, text: word, offset: at}, nil
	case len(rest) > 1 && pairedSymbols[rest[:2]]:
		return token{kind: symbolToken, text: rest[:2], offset: at}, nil
	case strings.IndexByte("+-*/&|^~!<>=?:();", first) >= 0:
		return token{kind: symbolToken, text: rest[:1], offset: at}, nil
	}
	stray, _ := utf8.DecodeRuneInString(rest)
	return token{}, &SyntaxError{at, fmt.Sprintf("%q has no meaning in a script", stray)}
}

// scanNumber takes everything that could belong to the number and then checks it, so that "3x" and
// "1." are errors and not two tokens.
func scanNumber(text string, offset int) (token, error) {
	hex := len(text) > 1 && text[0] == '0' && text[1]|0x20 == 'x'
	end := skip(text, 0, isWordByte)
	if strings.HasPrefix(text[end:], ".") && (hex || !strings.HasPrefix(text[end:], "..")) {
		end = skip(text, end+1, isWordByte)
	}
	if !hex && text[end-1]|0x20 == 'e' && end < len(text) && (text[end] == '+' || text[end] == '-') {
		end = skip(text, end+1, isWordByte)
	}
	t := token{kind: literalToken, text: text[:end], offset: offset}
	digits, base := t.text, 10
	if hex {
		digits, base = digits[2:], 16
	}
	isBaseDigit := func(c byte) bool { return isDigit(c) || hex && c|0x20-'a' < 6 }
	if digits != "" && skip(digits, 0, isBaseDigit) == len(digits) {
		whole, err := strconv.ParseInt(digits, base, 64)
		if err != nil {
			whole = 0 // the library ignores the overflow and is left with its initial 0
		}
		t.literal = value.Integer(value.Int64, whole)
		return t, nil
	}
	_, fraction, dotted := strings.Cut(t.text, ".")
	parsed, ok := value.ParseWhole(t.text, value.Double)
	if !ok || dotted && (fraction == "" || !isDigit(fraction[0])) {
		return token{}, &SyntaxError{offset, t.String() + " is not a number"}
	}
	t.literal = parsed
	return t, nil
}

// WithoutComment returns a line up to the first # that is not in a string.
func WithoutComment(line string) string {
	var quote byte
	for i := range len(line) {
		switch c := line[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '#':
			return line[:i]
		}
	}
	return line
}

// Quote returns an expression for a text. Scripts have no escapes, so a text with both kinds of
// quote becomes a sum.
func Quote(text string) string {
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `' + "'" + '`) + "'"
}
