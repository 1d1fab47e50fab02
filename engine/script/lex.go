package script

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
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

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isHexDigit(c byte) bool { return isDigit(c) || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F' }
func isLetter(c byte) bool   { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isSpace(c byte) bool    { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }
func isWordByte(c byte) bool { return isDigit(c) || isLetter(c) || c == '_' }

// skip returns the offset of the first byte, from one on, that is not accepted.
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
	at = skip(text, at, isSpace)
	if at == len(text) {
		return token{offset: at}, nil
	}
	rest := text[at:]
	first := rest[0]
	switch {
	case first == '\'' || first == '"': // The newer versions dropped the double quote, and MoveIt Pro has kept it.
		length := strings.IndexByte(rest[1:], first)
		if length < 0 {
			return token{}, &SyntaxError{Offset: at, Message: "this string has no closing quote"}
		}
		return token{kind: literalToken, text: rest[:length+2], offset: at, literal: value.Text(rest[1 : length+1])}, nil
	case isDigit(first):
		return scanNumber(rest, at)
	case isWordByte(first) || first == '@':
		word := rest[:skip(rest, 1, isWordByte)]
		if word == "true" || word == "false" {
			return token{kind: literalToken, text: word, offset: at, literal: value.Truth(word == "true")}, nil
		}
		return token{kind: nameToken, text: word, offset: at}, nil
	case len(rest) > 1 && pairedSymbols[rest[:2]]:
		return token{kind: symbolToken, text: rest[:2], offset: at}, nil
	case strings.IndexByte("+-*/&|^~!<>=?:();", first) >= 0:
		return token{kind: symbolToken, text: rest[:1], offset: at}, nil
	}
	unknown, _ := utf8.DecodeRuneInString(rest)
	if IsTypographicQuote(unknown) {
		return token{}, &SyntaxError{Offset: at, Message: TypographicQuoteMessage(unknown)}
	}
	return token{}, &SyntaxError{Offset: at, Message: fmt.Sprintf("%q has no meaning in a script", unknown)}
}

// IsTypographicQuote reports whether a character is one that editors and input methods put in place of ' or ".
func IsTypographicQuote(r rune) bool {
	return r > unicode.MaxASCII && unicode.Is(unicode.Quotation_Mark, r)
}

// TypographicQuoteMessage says what is wrong with such a character where a text should begin.
func TypographicQuoteMessage(r rune) string {
	return fmt.Sprintf("%c is a curly or typographic quote; put text in straight quotes: 'text'", r)
}

// HasDoubleQuotes reports whether a script has a string in them.
func HasDoubleQuotes(text string) bool {
	for at := 0; ; {
		t, err := scan(text, at)
		if err != nil || t.kind == endToken {
			return false
		}
		if t.text[0] == '"' {
			return true
		}
		at = t.offset + len(t.text)
	}
}

// scanNumber takes everything that could belong to the number and then checks it, so that "3x" and
// "1." are errors and not two tokens.
func scanNumber(text string, offset int) (token, error) {
	isHex := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
	t := token{kind: literalToken, text: text[:numberLength(text, isHex)], offset: offset}
	var ok bool
	switch {
	case isHex:
		t.literal, ok = parseInteger(t.text[2:], 16, isHexDigit)
	case strings.ContainsAny(t.text, ".eE"):
		t.literal, ok = parseReal(t.text)
	default:
		t.literal, ok = parseInteger(t.text, 10, isDigit)
	}
	if !ok {
		return token{}, &SyntaxError{Offset: offset, Message: t.String() + " is not a number"}
	}
	return t, nil
}

func numberLength(text string, isHex bool) int {
	end := skip(text, 0, isWordByte)
	isJoin := !isHex && strings.HasPrefix(text[end:], "..")
	if strings.HasPrefix(text[end:], ".") && !isJoin {
		end = skip(text, end+1, isWordByte)
	}
	endsInE := text[end-1] == 'e' || text[end-1] == 'E'
	signFollows := strings.HasPrefix(text[end:], "+") || strings.HasPrefix(text[end:], "-")
	if !isHex && endsInE && signFollows {
		end = skip(text, end+1, isWordByte)
	}
	return end
}

func parseInteger(digits string, base int, isBaseDigit func(byte) bool) (value.Value, bool) {
	if digits == "" || skip(digits, 0, isBaseDigit) < len(digits) {
		return value.Value{}, false
	}
	whole, err := strconv.ParseInt(digits, base, 64)
	if err != nil {
		whole = 0 // The library ignores the overflow, and is left with its initial 0.
	}
	return value.Integer(value.Int64, whole), true
}

// parseReal needs a digit after the point, which a port's text does not.
func parseReal(text string) (value.Value, bool) {
	_, fraction, hasPoint := strings.Cut(text, ".")
	if hasPoint && (fraction == "" || !isDigit(fraction[0])) {
		return value.Value{}, false
	}
	return value.ParseWhole(text, value.Double)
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
