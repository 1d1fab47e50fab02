package scenario

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"bttui/engine"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// reader reads one line. After the first problem it reads nothing more, so a parser need not check.
type reader struct {
	pos  source.Pos
	rest string
	node Word
	verb *Verb
	err  error
}

func (c *reader) skip(n int) {
	rest := strings.TrimLeftFunc(c.rest[n:], unicode.IsSpace)
	c.pos = c.pos.Add(len(c.rest) - len(rest))
	c.rest = rest
}

func (c *reader) done() bool { return c.rest == "" || c.rest[0] == '#' }

func (c *reader) fail(pos source.Pos, format string, args ...any) {
	if c.err == nil {
		c.err = source.Problemf(pos, format, args...)
	}
	c.rest = ""
}

// peek returns the next word as written. Spaces and commas end it, except in quotes and brackets.
func (c *reader) peek() string {
	if c.done() {
		return ""
	}
	var closer rune
	escaped := false
	for i, r := range c.rest {
		switch {
		case escaped:
			escaped = false
		case closer == '"' && r == '\\':
			escaped = true
		case closer != 0:
			if r == closer {
				closer = 0
			}
		case r == '"' || r == '\'' && (i == 0 || c.rest[i-1] == '='):
			closer = r
		case script.IsTypographicQuote(r) && (i == 0 || c.rest[i-1] == '='):
			c.fail(c.pos.Add(i), "%s", script.TypographicQuoteMessage(r))
			return ""
		case r == '[':
			closer = ']'
		case unicode.IsSpace(r) || r == ',':
			return c.rest[:max(i, 1)]
		}
	}
	if closer != 0 {
		c.fail(c.pos, "the closing %c is missing", closer)
	}
	return c.rest
}

// pastNextWord returns a copy of the reader that has skipped a word, to look ahead with.
func (c *reader) pastNextWord() *reader {
	ahead := *c
	ahead.skip(len(ahead.peek()))
	return &ahead
}

func (c *reader) isLastWord() bool { return c.pastNextWord().done() }

// accept takes the next word if it is this keyword, in any case.
func (c *reader) accept(keyword string) bool {
	found := strings.EqualFold(c.peek(), keyword)
	if found {
		c.skip(len(c.peek()))
	}
	return found
}

// word takes the next word, which must be there, without its quotes.
func (c *reader) word(what string) Word {
	pos, raw := c.pos, c.peek()
	c.skip(len(raw))
	raw = unquote(raw)
	if raw == "" {
		c.missing(pos, what)
	}
	return Word{raw, pos}
}

func (c *reader) missing(pos source.Pos, what string) {
	c.fail(pos, "%s is missing; usage: %s", what, c.verb.Usage())
}

func unquote(raw string) string {
	if len(raw) < 2 || raw[0] != raw[len(raw)-1] || raw[0] != '"' && raw[0] != '\'' {
		return raw
	}
	if text, err := strconv.Unquote(raw); err == nil && raw[0] == '"' {
		return text
	}
	return raw[1 : len(raw)-1]
}

func (c *reader) selector() { c.node = c.word("the node") }

// choice takes one of several keywords and returns its index.
func (c *reader) choice(options ...string) int {
	wanted := options[len(options)-1]
	if others := options[:len(options)-1]; len(others) > 0 {
		wanted = strings.Join(others, ", ") + " or " + wanted
	}
	word := c.word(wanted)
	index := slices.Index(options, strings.ToLower(word.Text))
	if index < 0 {
		c.fail(word.Pos, "expected %s, found %q%s", wanted, word.Text, spelling.Suggest(word.Text, slices.Values(options)))
	}
	return max(index, 0)
}

// MaxCount is the largest number of ticks that a command takes.
const MaxCount = 1_000_000_000

func (c *reader) number(what string, least int) int {
	word := c.word(what)
	n, err := strconv.Atoi(word.Text)
	if err != nil || n < least || n > MaxCount {
		c.fail(word.Pos, "%s must be a whole number from %d to %d, not %q", what, least, MaxCount, word.Text)
	}
	return n
}

func (c *reader) numberOr(fallback int, what string) int {
	if c.done() {
		return fallback
	}
	return c.number(what, 1)
}

// duration reads Go's syntax, and also allows a space before the unit, as the screen prints it.
func (c *reader) duration() time.Duration {
	word := c.word("the duration")
	_, err := strconv.ParseFloat(word.Text, 64)
	bare := err == nil
	if unit := c.peek(); bare && slices.Contains([]string{"ns", "us", "µs", "ms", "s", "m", "h"}, unit) {
		c.skip(len(unit))
		word.Text += unit
		bare = false
	}
	d, err := time.ParseDuration(strings.ToLower(word.Text))
	switch {
	case err != nil && bare:
		c.fail(word.Pos, "%s needs a unit: %[1]sms or %[1]ss", word.Text)
	case err != nil:
		c.fail(word.Pos, "%q is not a duration such as 250ms or 1.5s, of at most 100 years", word.Text)
	case d < 0:
		c.fail(word.Pos, "a duration cannot be negative")
	case d > time.Duration(engine.MaxTime):
		c.fail(word.Pos, "%s is past the clock's limit of 100 years", word.Text)
	}
	return d
}

// expression takes the rest of the line, up to a comment, as a script.
func (c *reader) expression(what string) *script.Program {
	end := len(script.WithoutComment(c.rest))
	text := Word{strings.TrimRightFunc(c.rest[:end], unicode.IsSpace), c.pos}
	c.skip(end)
	if text.Text == "" {
		c.missing(text.Pos, what)
	}
	program := c.compile(text)
	if program != nil && program.Assigns {
		c.fail(text.Pos, "%s cannot assign; to compare, write ==", what)
	}
	return program
}

func (c *reader) compile(text Word) *script.Program {
	program, err := script.Parse(text.Text)
	if syntax, ok := errors.AsType[*script.SyntaxError](err); ok {
		c.fail(text.Pos.Add(syntax.Offset), "%s", syntax.Message)
	}
	return program
}

// portValues reads words of the form port=value. A value in double quotes may hold spaces.
func (c *reader) portValues() []engine.PortValue {
	var values []engine.PortValue
	for strings.Contains(c.peek(), "=") {
		pos, raw := c.pos, c.peek()
		c.skip(len(raw))
		port, text, _ := strings.Cut(raw, "=")
		if strings.HasPrefix(text, `"`) {
			text = unquote(text)
		} else if strings.HasPrefix(text, "{") { // a key, to be passed on as it is
			text = script.Quote(text)
		}
		values = append(values, engine.PortValue{Port: port, Value: c.compile(Word{text, pos.Add(len(port) + 1)})})
	}
	return values
}

func (c *reader) end() {
	if pos := c.pos; !c.done() {
		c.fail(pos, "unexpected %q; usage: %s", c.peek(), c.verb.Usage())
	}
}
