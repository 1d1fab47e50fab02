package scenario

import (
	"strings"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/script"
)

func parseAdvance(c *cursor) Command {
	if c.accept("next") {
		return AdvanceNext{}
	}
	return Advance{c.duration()}
}

func parsePlay(c *cursor) Command {
	switch {
	case c.done():
		return Play{}
	case c.accept("change"):
		return Play{End: AtChange}
	}
	play := PlayFor(c.duration())
	if c.accept("then") {
		play.Ticks = c.number("the number of ticks", 0)
		c.choice("ticks", "tick")
	}
	return play
}

func parseBack(c *cursor) Command {
	if c.accept("to") {
		return Back{Key: c.key()}
	}
	return Back{Ticks: c.numberOr(1, "the number of ticks")}
}

func parseGoto(c *cursor) Command {
	switch {
	case c.accept("end"):
		return Goto{End: true}
	case strings.Trim(c.peek(), "0123456789") == "" && len(Split(c.rest)) < 2:
		return Goto{Tick: c.number("the tick", 0)}
	}
	return Goto{Time: engine.Time(c.duration()), Timed: true}
}

func parseBreak(c *cursor) Command {
	c.selector()
	var b Break
	if c.accept("on") {
		b.On = engine.Outcome(c.choice("entry", "running", "success", "failure", "skipped", "halt"))
	}
	if c.accept("hit") {
		b.Hit = c.number("the hit", 1)
	}
	if c.accept("if") {
		b.If = c.expression("the condition")
	}
	return b
}

func parseUntil(c *cursor) Command {
	c.selector()
	until := Until{Point: [...]engine.EventKind{engine.Entered, engine.Returned, engine.WasHalted, engine.Asked, engine.Reached}[c.choice("enter", "return", "halt", "ask", "line")]}
	if until.Point == engine.Reached {
		until.Line = engine.Statement(min(c.number("the line", 1), engine.MaxStatements))
	}
	until.Visit = uint32(c.numberOr(1, "the visit"))
	return until
}

func parsePeriod(c *cursor) Command {
	pos := c.pos
	period := c.duration()
	if period == 0 {
		c.fail(pos, "the period must be above zero, or the clock would never move")
	}
	if c.done() {
		return Period{Period: period}
	}
	return Period{period, Once + Ticking(c.choice(tickingNames[Once:]...))}
}

func parseMock(c *cursor) Command {
	c.selector()
	mock := &engine.Mock{Rank: engine.Specific}
	if c.node.Text == "*" {
		mock.Rank = engine.Wildcard
	}
	switch {
	case c.accept("off"):
		return Mock{}
	case c.accept("like"):
		return Like{c.word("the kind").Text, c.portValues()}
	case c.accept("ask"):
		return Mock{mock}
	}
	for more := true; more; more = c.accept(",") && !c.done() {
		mock.Plays = append(mock.Plays, c.play())
	}
	return Mock{mock}
}

func (c *cursor) play() engine.Play {
	play := engine.Play{Status: [...]engine.Status{engine.Success, engine.Failure, engine.Running}[c.choice("success", "failure", "running")]}
	if c.accept("after") {
		ahead := *c
		if ahead.skip(len(ahead.peek())); ahead.accept("ticks") || ahead.accept("tick") {
			play.Ticks = c.number("the number of ticks", 0)
			c.skip(len(c.peek()))
		} else {
			play.After = c.duration()
		}
	}
	if c.accept("with") {
		if !strings.Contains(c.peek(), "=") {
			code := c.word("the error code or PORT=VALUE")
			if play.Code = code.Text; play.Status != engine.Failure {
				c.fail(code.Pos, "only a failure has an error code")
			} else if !script.IsName("_" + code.Text) {
				c.fail(code.Pos, "%q is neither an error code nor PORT=VALUE", code.Text)
			}
		}
		play.With = c.portValues()
	}
	if c.accept("do") {
		code := c.word("the script")
		play.Do = c.compile(Word{code.Text, code.Pos.Add(1)})
	}
	return play
}

func parseForce(c *cursor) Command {
	c.selector()
	return Force{[...]engine.Status{engine.Success, engine.Failure, engine.Running, engine.Skipped, engine.Idle}[c.choice("success", "failure", "running", "skipped", "off")]}
}

func parseHalt(c *cursor) Command {
	if !c.done() {
		c.selector()
	}
	return Halt{}
}

// key reads KEY or SUBTREE/KEY. A key that has slashes of its own begins with one, or follows "./".
func (c *cursor) key() string {
	word := c.word("the key")
	if braced, ok := strings.CutPrefix(word.Text, "{"); ok {
		word.Text = strings.TrimSuffix(braced, "}")
	}
	if node, key, dotted := strings.Cut("/"+word.Text, "/./"); dotted {
		c.node, word.Text = Word{strings.TrimPrefix(node, "/"), word.Pos}, key
	} else if slash := strings.LastIndexByte(word.Text, '/'); slash > 0 && word.Text[0] != '/' {
		c.node, word.Text = Word{word.Text[:slash], word.Pos}, word.Text[slash+1:]
	}
	if word.Text == "" || strings.Contains(word.Text, "=") || word.Text[0] == '{' || strings.HasPrefix(c.node.Text, "{") {
		c.fail(word.Pos, "expected a key and then a space; usage: %s", c.verb.Usage())
	}
	return word.Text
}

func parseSet(c *cursor) Command {
	key := c.key()
	if !c.accept(":=") {
		c.accept("=")
	}
	// A lone word that no script could mean, such as /base_link or 주방, can only be text.
	if ahead, word := *c, c.peek(); word != "" && !strings.ContainsAny(word, `'"()`) && !strings.ContainsAny(word[:1], "0123456789+-.") {
		if ahead.skip(len(word)); ahead.done() {
			if _, err := script.Parse(word); err != nil {
				*c = ahead
				return Set{key, c.compile(Word{Text: script.Quote(word)})}
			}
		}
	}
	return Set{key, c.expression("the value")}
}

func parseAtTime(c *cursor) Command {
	at := At{Time: engine.Time(c.duration())}
	pos := c.pos
	if c.done() {
		c.missing(pos, "the command")
	}
	if c.accept("at") {
		c.fail(pos, "at cannot hold another at")
	}
	switch at.Then = c.command(); at.Then.(type) {
	case Halt, Force, Mock, Set, Unset, Period, Loop, Print, Say, Expect, ExpectThat:
	default:
		c.fail(pos, "at can hold only halt, force, mock, set, unset, period, loop, print, say and expect")
	}
	return at
}

func parseRos(c *cursor) Command {
	word := c.word("the release")
	distro, err := dialect.ParseRelease(word.Text)
	if err != nil {
		c.fail(word.Pos, "%s", err)
	}
	return Ros{distro}
}

func parsePrint(c *cursor) Command {
	if c.done() {
		return Print{}
	}
	return Print{c.expression("the value")}
}

func parseExpect(c *cursor) Command {
	if c.accept("that") {
		return ExpectThat{c.expression("the condition")}
	}
	c.selector()
	return Expect{c.outcome()}
}

func (c *cursor) outcome() engine.Outcome {
	return engine.Outcome(c.choice("unticked", "running", "success", "failure", "skipped", "halted"))
}

// while reads an optional `while NODE`.
func (c *cursor) while() string {
	if c.accept("while") {
		return c.word("the node after while").Text
	}
	return ""
}

func parseInvariant(never bool) func(*cursor) Command {
	return func(c *cursor) Command {
		invariant := Invariant{Never: never, While: c.while()}
		if c.accept("that") {
			invariant.Condition = c.expression("the condition")
			return invariant
		}
		c.selector()
		if invariant.Outcome = c.outcome(); invariant.While == "" {
			invariant.While = c.while()
		}
		return invariant
	}
}

func parseReach(c *cursor) Command {
	c.selector()
	reach := Reach{While: c.while()}
	if reach.While == "" && !c.done() {
		reach.Outcome = 1 + engine.Outcome(c.choice("running", "success", "failure", "skipped", "halted"))
		reach.While = c.while()
	}
	return reach
}

func (c *cursor) prose() string {
	text := strings.TrimSpace(c.rest)
	c.rest = ""
	return text
}

func parseDefine(c *cursor) Command {
	category := [...]engine.Category{engine.Decorator, engine.Condition}[c.choice("decorator", "condition")]
	return Define{Category: category, Name: strings.TrimSuffix(c.word("the name").Text, ":")}
}

func parseSave(overwrite bool) func(*cursor) Command {
	return func(c *cursor) Command {
		save := Save{Path: c.word("the file").Text, Overwrite: overwrite}
		if save.Expects = c.accept("with"); save.Expects {
			c.choice("expect")
		}
		return save
	}
}
