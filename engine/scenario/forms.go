package scenario

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/script"
)

// only is the parser of a verb that takes nothing.
func only(command Command) func(*reader) Command {
	return func(*reader) Command { return command }
}

// onNode is the parser of a verb that takes a node and nothing else.
func onNode(command Command) func(*reader) Command {
	return func(c *reader) Command {
		c.selector()
		return command
	}
}

func parseTick(c *reader) Command    { return Tick{Count: c.numberOr(1, "the number of ticks")} }
func parseLoop(c *reader) Command    { return Loop{On: c.choice("on", "off") == 0} }
func parseWatch(c *reader) Command   { return Watch{Key: c.key()} }
func parseUnset(c *reader) Command   { return Unset{Key: c.key()} }
func parseDelete(c *reader) Command  { return Delete{Number: c.numberOr(0, "the breakpoint")} }
func parseLesson(c *reader) Command  { return Lesson{Title: c.prose()} }
func parseSay(c *reader) Command     { return Say{Text: c.prose()} }
func parseResume(c *reader) Command  { return Resume{Session: c.numberOr(1, "the session")} }
func parseInclude(c *reader) Command { return Include{Path: c.word("the file").Text} }

func parseAdvance(c *reader) Command {
	if c.accept("next") {
		return AdvanceNext{}
	}
	return Advance{c.duration()}
}

func parsePlay(c *reader) Command {
	switch {
	case c.done():
		return Play{}
	case c.accept("change"):
		return Play{End: AtChange}
	}
	play := PlayFor(c.duration())
	if c.accept("then") {
		play.Ticks = c.number("the number of ticks", 0)
		if !c.acceptSynonym("tick") {
			c.choice("ticks")
		}
	}
	return play
}

func parseBack(c *reader) Command {
	if c.accept("to") {
		return Back{Key: c.key()}
	}
	return Back{Ticks: c.numberOr(1, "the number of ticks")}
}

func parseGoto(c *reader) Command {
	switch {
	case c.accept("end"):
		return Goto{End: true}
	case strings.Trim(c.peek(), "0123456789") == "" && len(Split(c.rest)) < 2:
		return Goto{Tick: c.number("the tick", 0)}
	}
	return Goto{Time: engine.Time(c.duration()), Timed: true}
}

func parseBreak(c *reader) Command {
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

func parseUntil(c *reader) Command {
	c.selector()
	points := []engine.EventKind{engine.Entered, engine.Returned, engine.WasHalted, engine.Asked, engine.Reached}
	until := Until{Point: points[c.choice("enter", "return", "halt", "ask", "line")]}
	if until.Point == engine.Reached {
		until.Statement = engine.Statement(min(c.number("the line", 1), engine.MaxStatements))
	}
	until.Visit = uint32(c.numberOr(1, "the visit"))
	return until
}

func parsePeriod(c *reader) Command {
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

func parseForce(c *reader) Command {
	c.selector()
	statuses := []engine.Status{engine.Success, engine.Failure, engine.Running, engine.Skipped, engine.Idle}
	return Force{Status: statuses[c.choice("success", "failure", "running", "skipped", "off")]}
}

func parseHalt(c *reader) Command {
	if !c.done() {
		c.selector()
	}
	return Halt{}
}

// key reads KEY or SUBTREE/KEY. A key that has slashes of its own begins with one, or follows "./".
func (c *reader) key() string {
	c.offer(keyName)
	word := c.word("the key")
	if braced, ok := strings.CutPrefix(word.Text, "{"); ok {
		word.Text = strings.TrimSuffix(braced, "}")
	}
	if node, key, dotted := strings.Cut("/"+word.Text, "/./"); dotted {
		c.node = Word{Text: strings.TrimPrefix(node, "/"), Pos: word.Pos}
		word.Text = key
	} else if slash := strings.LastIndexByte(word.Text, '/'); slash > 0 && word.Text[0] != '/' {
		c.node = Word{Text: word.Text[:slash], Pos: word.Pos}
		word.Text = word.Text[slash+1:]
	}
	if word.Text == "" || strings.Contains(word.Text, "=") || word.Text[0] == '{' || strings.HasPrefix(c.node.Text, "{") {
		c.fail(word.Pos, "expected a key and then a space; usage: %s", c.usage())
	}
	return word.Text
}

func parseSet(c *reader) Command {
	key := c.key()
	if !c.acceptSynonym(":=") {
		c.acceptSynonym("=")
	}
	if word := c.peek(); word != cursor && c.isLastWord() && canOnlyBeText(word) {
		c.skip(len(word))
		return Set{Key: key, Value: c.compile(Word{Text: script.Quote(word)})}
	}
	return Set{Key: key, Value: c.expression("the value")}
}

// canOnlyBeText reports whether no script could mean a word, as none could /base_link or 주방.
func canOnlyBeText(word string) bool {
	if word == "" || strings.ContainsAny(word, `'"()`) || strings.ContainsAny(word[:1], "0123456789+-.") {
		return false
	}
	// Editors turn a minus sign into a dash, and that is no reason to take a number for text.
	if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Dash, first) {
		return false
	}
	_, err := script.Parse(word)
	return err != nil
}

func parseAtTime(c *reader) Command {
	at := At{Time: engine.Time(c.duration())}
	pos := c.pos
	if c.done() {
		c.missing(pos, "the command")
	}
	if c.acceptSynonym("at") {
		c.fail(pos, "at cannot hold another at")
	}
	at.Then = c.command()
	if !Has(at.Then, Schedulable) {
		c.fail(pos, "at can hold only halt, force, mock, set, unset, period, loop, print, say and expect")
	}
	return at
}

func parseRos(c *reader) Command {
	c.offerKeywords(dialect.ReleaseNames...)
	word := c.word("the release")
	release, err := dialect.ParseRelease(word.Text)
	if err != nil {
		c.fail(word.Pos, "%s", err)
	}
	return Ros{release}
}

func parseBtcpp(c *reader) Command {
	c.offerKeywords(dialect.LibraryNames()...)
	word := c.word("the version")
	library, err := dialect.ParseLibrary(word.Text)
	if err != nil {
		c.fail(word.Pos, "%s", err)
	}
	return Btcpp{Library: library}
}

func parsePrint(c *reader) Command {
	if c.done() {
		return Print{}
	}
	return Print{c.expression("the value")}
}

func (c *reader) outcome() engine.Outcome {
	return engine.Outcome(c.choice("unticked", "running", "success", "failure", "skipped", "halted"))
}

// while reads an optional `while NODE`.
func (c *reader) while() Word {
	if c.accept("while") {
		return c.nodeWord("the node after while")
	}
	return Word{}
}

func parseAlways(c *reader) Command { return c.invariant(Invariant{}) }
func parseNever(c *reader) Command  { return c.invariant(Invariant{Never: true}) }

func (c *reader) invariant(invariant Invariant) Invariant {
	invariant.While = c.while()
	if c.accept("that") {
		invariant.Condition = c.expression("the condition")
		return invariant
	}
	c.selector()
	invariant.Outcome = c.outcome()
	if invariant.While.Text == "" {
		invariant.While = c.while()
	}
	return invariant
}

func parseReach(c *reader) Command {
	c.selector()
	reach := Reach{While: c.while()}
	if reach.While.Text == "" && !c.done() {
		reach.Outcome = 1 + engine.Outcome(c.choice("running", "success", "failure", "skipped", "halted"))
		reach.While = c.while()
	}
	return reach
}

func (c *reader) prose() string {
	text := strings.TrimSpace(c.rest)
	c.rest = ""
	return text
}

func parseDefine(c *reader) Command {
	categories := []engine.Category{engine.Action, engine.Condition, engine.Control, engine.Decorator}
	category := categories[c.choice("action", "condition", "control", "decorator")]
	return Define{Category: category, Name: strings.TrimSuffix(c.word("the name").Text, ":")}
}

func parseSave(c *reader) Command            { return c.save(Save{}) }
func parseOverwritingSave(c *reader) Command { return c.save(Save{Overwrite: true}) }

func (c *reader) save(save Save) Save {
	save.Path = c.word("the file").Text
	save.Expects = c.accept("with")
	if save.Expects {
		c.choice("expect")
	}
	return save
}

func parseDiff(c *reader) Command {
	if c.done() {
		return Diff{}
	}
	return Diff{Path: c.word("the file").Text}
}
