package scenario

import (
	"cmp"
	"errors"
	"fmt"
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
	line string // all of it
	rest string
	node Word
	verb *Verb
	err  error

	// here is what could have stood at the reader's place. atCursor is nil unless the line is being completed.
	here     expectation
	atCursor *expectation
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

// peek returns the next word as written. Spaces and commas end it, except in quotes, brackets and the braces
// round an expression.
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
		case r == '{' && (i == 0 || c.rest[i-1] == '=' || c.rest[i-1] == '.'):
			closer = '}'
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
	ahead := reader{pos: c.pos, rest: c.rest}
	ahead.skip(len(ahead.peek()))
	return &ahead
}

func (c *reader) isLastWord() bool { return c.pastNextWord().done() }

// accept takes the next word if it is this keyword, in any case.
func (c *reader) accept(keyword string) bool {
	c.offerKeywords(keyword)
	return c.acceptSynonym(keyword)
}

// acceptSynonym is accept for a word that need not be offered, since another says the same.
func (c *reader) acceptSynonym(keyword string) bool {
	found := strings.EqualFold(c.peek(), keyword)
	if found {
		c.skip(len(c.peek()))
	}
	return found
}

// acceptSign takes a sign that needs no space round it.
func (c *reader) acceptSign(sign string) bool {
	found := strings.HasPrefix(c.rest, sign)
	if found {
		c.skip(len(sign))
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
	c.fail(pos, "%s is missing; usage: %s", what, c.usage())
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

func (c *reader) selector() { c.node = c.nodeWord("the node") }

func (c *reader) nodeWord(what string) Word {
	c.offerKeywords("root")
	c.offer(nodeName)
	return c.word(what)
}

// choice takes one of several keywords and returns its index.
func (c *reader) choice(options ...string) int { return c.choiceBefore(" ", options...) }

// choiceBefore is choice for a keyword that a sign may follow with no space.
func (c *reader) choiceBefore(sign string, options ...string) int {
	c.offerKeywords(options...)
	pos := c.pos
	raw, _, _ := strings.Cut(c.peek(), sign)
	if index := slices.Index(options, strings.ToLower(unquote(raw))); index >= 0 {
		c.skip(len(raw))
		return index
	}
	wanted := options[len(options)-1]
	if others := options[:len(options)-1]; len(others) > 0 {
		wanted = strings.Join(others, ", ") + " or " + wanted
	}
	if raw == "" {
		c.missing(pos, wanted)
	}
	c.fail(pos, "expected %s, found %q%s", wanted, unquote(raw), cmp.Or(c.suggestKeyword(unquote(raw)), "; usage: "+c.usage()))
	return 0
}

// suggestKeyword returns the end of a message that names the keyword which may have been meant here, or "".
func (c *reader) suggestKeyword(word string) string {
	keywords := c.expectations().keywords
	if keyword := keywordsByEnglish[strings.ToLower(word)]; slices.Contains(keywords, keyword) {
		return fmt.Sprintf("; did you mean %q?", keyword)
	}
	return spelling.Suggest(word, slices.Values(keywords))
}

// keywordsByEnglish holds the keywords for words that people write in a sentence, and that are spelt too differently to be
// found as slips.
var keywordsByEnglish = map[string]string{
	"succeed": "success", "succeeds": "success", "succeeded": "success",
	"fail": "failure", "fails": "failure", "failed": "failure",
	"start": "started", "starts": "started",
	"halt": "halted", "halts": "halted",
	"in": "within",
}

// usage returns the form of the verb that has the most of the line's words so far, or all of them if none stands out.
func (c *reader) usage() string {
	typed := strings.Fields(strings.ToLower(c.line))
	var nearest []Form
	most := 0
	for _, form := range c.verb.Forms {
		shared := form.keywordsAmong(typed)
		if shared > most {
			most = shared
			nearest = nil
		}
		if shared == most {
			nearest = append(nearest, form)
		}
	}
	return c.verb.usageOf(nearest)
}

// MaxCount is the largest number of ticks that a command takes.
const MaxCount = 1_000_000_000

func (c *reader) number(what string, least int) int { return c.numberIn(c.word(what), what, least) }

func (c *reader) numberIn(word Word, what string, least int) int {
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
	if unit := c.peek(); isBareNumber(word.Text) && isUnit(unit) {
		c.skip(len(unit))
		word.Text += unit
	}
	return c.durationIn(word)
}

func isBareNumber(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err == nil
}

func isUnit(word string) bool {
	return slices.Contains([]string{"ns", "us", "µs", "ms", "s", "m", "h"}, word)
}

// durationIn reads a word that has just been taken.
func (c *reader) durationIn(word Word) time.Duration {
	d, err := time.ParseDuration(strings.ToLower(word.Text))
	decimals, afterComma := strings.CutPrefix(c.rest, ",")
	switch {
	case isBareNumber(word.Text) && afterComma && startsWithDigit(decimals):
		c.fail(c.pos, "a number takes a point, not a comma; write: %s.%s", word.Text, strings.Fields(decimals)[0])
	case err != nil && isBareNumber(word.Text):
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
	c.offerExpression()
	end := len(script.WithoutComment(c.rest))
	text := Word{strings.TrimRightFunc(c.rest[:end], unicode.IsSpace), c.pos}
	c.skip(end)
	return c.compileExpression(text, what)
}

// compileExpression refuses a script that is empty or that assigns.
func (c *reader) compileExpression(text Word, what string) *script.Program {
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

func (c *reader) end() {
	if pos := c.pos; !c.done() {
		c.fail(pos, "unexpected %q%s", c.peek(), cmp.Or(c.suggestKeyword(c.peek()), "; usage: "+c.usage()))
	}
}
