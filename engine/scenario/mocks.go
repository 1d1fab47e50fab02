package scenario

import (
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/script"
)

// This file reads the lines that say how the world behaves: `mock` and `vary`.

func parseMock(c *reader) Command {
	c.selector()
	mock := &engine.Mock{Rank: engine.Specific}
	if c.node.Text == Wildcard {
		mock.Rank = engine.Wildcard
	}
	switch {
	case c.accept("off"):
		return Mock{}
	case c.accept("like"):
		c.offer(kindName)
		return Like{Kind: c.word("the kind").Text, Ports: c.portValues(passedOn)}
	case c.accept("ask"):
		return Mock{Mock: mock}
	case c.accept("when"):
		c.offer(portName)
		mock.Plays = []engine.Play{{Status: engine.Success, When: c.expression("the condition")}}
		return Mock{Mock: mock}
	}
	mock.Plays = append(mock.Plays, c.play())
	for c.accept(",") && !c.done() {
		mock.Plays = append(mock.Plays, c.play())
	}
	if pos := c.pos; strings.EqualFold(c.peek(), "when") {
		c.fail(pos, "a condition is the whole of its mock, which succeeds while it is true and else fails; write: mock %s when EXPR", Quote(c.node.Text))
	}
	return Mock{Mock: mock}
}

func parseOptionalMock(c *reader) Command { return MadeOptional(parseMock(c)) }

// MadeOptional returns the `mock?` for a `mock`, also under an `at`, and any other command as it is.
func MadeOptional(command Command) Command {
	switch command := command.(type) {
	case Mock:
		command.Optional = true
		return command
	case Like:
		command.Optional = true
		return command
	case At:
		command.Then = MadeOptional(command.Then)
		return command
	}
	return command
}

// IsOptional reports whether it is no error for nothing to match the line's node.
func (l Line) IsOptional() bool {
	mock, _ := l.Action().(Mock)
	like, _ := l.Action().(Like)
	return mock.Optional || like.Optional
}

// play reads one outcome. Its parts after the result may come in any order.
func (c *reader) play() engine.Play {
	if c.accept("any") {
		return engine.Play{Status: engine.Success, Choice: &engine.Choice{Any: true}}
	}
	var play engine.Play
	var choice engine.Choice
	play.Status, choice.Others = c.results()
	done := map[string]bool{}
	once := func(part string) bool {
		found := !done[part] && c.accept(part)
		done[part] = done[part] || found
		return found
	}
	for more := true; more; {
		switch {
		case once("after"):
			var shortest engine.Wait
			shortest, choice.Longest = c.waits()
			play.After, play.Ticks, play.Factor = shortest.Time, shortest.Ticks, shortest.Factor
		case once("with"):
			play.Code = c.errorCode(play.Status == engine.Failure || slices.Contains(choice.Others, engine.Failure))
			play.With = c.portValues(evaluated)
		case once("do"):
			code := c.word("the script")
			play.Do = c.compile(Word{code.Text, code.Pos.Add(1)})
		case !done["times"] && startsWithDigit(c.peek()):
			done["times"] = true
			play.Again = c.times(1) - 1
		default:
			more = false
		}
	}
	if choice.Others != nil || choice.Longest != (engine.Wait{}) {
		play.Choice = &choice
	}
	return play
}

func startsWithDigit(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

// times reads `N times`.
func (c *reader) times(least int) int {
	count := c.number("the number of times", least)
	if !c.acceptSynonym("time") {
		c.choice("times")
	}
	return count
}

var resultWords = []string{"success", "failure", "running"}

var resultStatuses = []engine.Status{engine.Success, engine.Failure, engine.Running}

// results reads one result, or several with bars between them.
func (c *reader) results() (first engine.Status, others []engine.Status) {
	for {
		status := resultStatuses[c.choiceBefore("|", resultWords...)]
		switch {
		case first == engine.Idle:
			first = status
		case status != first && !slices.Contains(others, status):
			others = append(others, status)
		}
		if !c.acceptSign("|") {
			return first, others
		}
	}
}

// waits reads what follows `after`: a wait, or a range of them. longest is zero if there is no range.
func (c *reader) waits() (shortest, longest engine.Wait) {
	pos := c.pos
	first := c.amount()
	last := first
	if c.acceptSign("..") {
		last = c.amount()
	}
	inTicks := c.accept("ticks") || c.acceptSynonym("tick")
	shortest, longest = c.wait(first, inTicks), c.wait(last, inTicks)
	isFixed := shortest.Factor == nil && longest.Factor == nil
	if isFixed && (longest.Time < shortest.Time || longest.Ticks < shortest.Ticks) {
		c.fail(pos, "a range goes from the shortest to the longest; write: %s..%s", last.Text, first.Text)
	}
	if first == last || shortest == longest {
		return shortest, engine.Wait{}
	}
	return shortest, longest
}

// amount takes one end of a range, with its unit of time if it has one.
func (c *reader) amount() Word {
	c.offer(bracedPort)
	word := c.peek()
	afterBraces := max(strings.IndexByte(word, '}'), 0)
	if !strings.HasPrefix(word, "{") {
		afterBraces = 0
	}
	if dots := strings.Index(word[afterBraces:], ".."); dots >= 0 {
		word = word[:afterBraces+dots]
	}
	amount := Word{Text: word, Pos: c.pos}
	if word == "" {
		c.missing(c.pos, "the duration")
	}
	c.skip(len(word))
	unit, _, _ := strings.Cut(c.peek(), "..")
	if isUnit(unit) && (isBareNumber(word) || strings.HasSuffix(word, "}")) {
		amount.Text += unit
		c.skip(len(unit))
	}
	return amount
}

func (c *reader) wait(amount Word, inTicks bool) engine.Wait {
	braced, isComputed := strings.CutPrefix(amount.Text, "{")
	switch {
	case !isComputed && inTicks:
		return engine.Wait{Ticks: c.numberIn(amount, "the number of ticks", 0)}
	case !isComputed:
		return engine.Wait{Time: c.durationIn(amount)}
	}
	code, unit, _ := strings.Cut(braced, "}")
	wait := engine.Wait{Factor: c.compileExpression(Word{Text: strings.TrimSpace(code), Pos: amount.Pos.Add(1)}, "the duration")}
	switch {
	case inTicks && unit == "":
		wait.Ticks = 1
	case isUnit(unit) && !inTicks:
		wait.Time, _ = time.ParseDuration("1" + unit)
	default:
		c.fail(amount.Pos, "the braces need one unit after them: {%s}s, {%[1]s}ms or {%[1]s} ticks", code)
	}
	return wait
}

// errorCode reads the one that may follow `with`.
func (c *reader) errorCode(mayFail bool) string {
	if mayFail {
		c.offer(codeName)
	}
	c.offer(outputPort)
	if strings.Contains(c.peek(), "=") {
		return ""
	}
	code := c.word("the error code or PORT=VALUE")
	if !mayFail {
		c.fail(code.Pos, "only a failure has an error code")
	} else if !script.IsName("_" + code.Text) {
		c.fail(code.Pos, "%q is neither an error code nor PORT=VALUE", code.Text)
	}
	return code.Text
}

// braces says what becomes of a port's value that stands in braces.
type braces uint8

const (
	passedOn  braces = iota // It is a key, and stays text.
	evaluated               // It is an expression.
)

// portValues reads words of the form port=value. A value in double quotes or in braces may hold spaces.
func (c *reader) portValues(meaning braces) []engine.PortValue {
	var values []engine.PortValue
	for strings.Contains(c.peek(), "=") {
		pos, raw := c.pos, c.peek()
		c.skip(len(raw))
		port, text, _ := strings.Cut(raw, "=")
		pos = pos.Add(len(port) + 1)
		isBraced := strings.HasPrefix(text, "{")
		switch {
		case strings.HasPrefix(text, `"`):
			text = unquote(text)
		case isBraced && meaning == evaluated && strings.HasSuffix(text, "}"):
			text = strings.TrimSpace(text[1 : len(text)-1])
			pos = pos.Add(1)
		case isBraced:
			text = script.Quote(text)
		}
		values = append(values, engine.PortValue{Port: port, Value: c.compile(Word{text, pos})})
	}
	if meaning == evaluated {
		c.offer(outputPort)
	}
	return values
}

func parseVary(c *reader) Command {
	vary := Vary{Key: c.key()}
	for more := true; more; more = c.accept(",") && !c.done() {
		vary.Values = append(vary.Values, c.listedValue())
	}
	if len(vary.Values) == 1 {
		c.fail(c.pos, "vary needs two values or more, with commas between them, as in: vary %s 0.9, 0.1", Quote(vary.Key))
	}
	return vary
}

// listedValue reads a value as `set` does, but only one word of it.
func (c *reader) listedValue() *script.Program {
	word := Word{Text: c.peek(), Pos: c.pos}
	c.skip(len(word.Text))
	if canOnlyBeText(word.Text) {
		word.Text = script.Quote(word.Text)
	}
	return c.compileExpression(word, "the value")
}

func (c Vary) spell(node string) string {
	values := make([]string, len(c.Values))
	for i, program := range c.Values {
		values[i] = program.Text
	}
	return words("vary", keyPath(node, c.Key), strings.Join(values, ", "))
}
