package scenario

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"bttui/engine"
	"bttui/engine/prose"
)

var strideNames = [...]string{"step", "next", "finish"}

var pointNames = map[engine.EventKind]string{
	engine.Entered: "enter", engine.Returned: "return", engine.WasHalted: "halt", engine.Asked: "ask",
}

func words(parts ...string) string {
	kept := parts[:0]
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " ")
}

func either(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}

func when(condition bool, word string) string { return either(condition, word, "") }

// Quote protects a word that would otherwise be split, or be taken for a comment.
func Quote(word string) string {
	splits := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) || strings.ContainsRune(`"',`, r) }
	ahead := reader{rest: word + " "}
	if word != "" && (strings.ContainsFunc(word, splits) || ahead.peek() != word) {
		return strconv.Quote(word)
	}
	return word
}

func count(n int) string { return when(n != 1, strconv.Itoa(n)) }

func keyPath(node, key string) string {
	if unquoted, err := strconv.Unquote(node); err == nil {
		node = unquoted
	}
	if strings.Contains(key, "/") && (node != "" || key[0] != '/') {
		key = "./" + key
	}
	return Quote(node + when(node != "", "/") + key)
}

func (c Tick) spell(string) string      { return words("tick", count(c.Count)) }
func (c Advance) spell(string) string   { return "advance " + c.By.String() }
func (AdvanceNext) spell(string) string { return "advance next" }
func (Halt) spell(node string) string   { return words("halt", node) }
func (c Set) spell(node string) string  { return words("set", keyPath(node, c.Key), c.Value.Text) }
func (c Unset) spell(node string) string {
	return words("unset", keyPath(node, c.Key))
}
func (c Period) spell(string) string {
	return words("period", c.Period.String(), tickingNames[c.Ticking])
}
func (c Loop) spell(string) string  { return "loop " + either(c.On, "on", "off") }
func (c Ros) spell(string) string   { return "ros " + c.Release.String() }
func (c Btcpp) spell(string) string { return "btcpp " + c.Library.String() }
func (c At) spell(node string) string {
	return words("at", time.Duration(c.Time).String(), c.Then.spell(node))
}
func (c Say) spell(string) string         { return words("say", c.Text) }
func (c Expect) spell(node string) string { return words("expect", node, c.Outcome.String()) }
func (c ExpectThat) spell(string) string  { return "expect that " + c.Condition.Text }
func (c Move) spell(string) string        { return strideNames[c.Stride] }
func (c MoveBack) spell(string) string    { return "reverse-" + strideNames[c.Stride] }
func (Continue) spell(string) string      { return "continue" }
func (ContinueBack) spell(string) string  { return "reverse-continue" }
func (Restart) spell(string) string       { return "restart" }
func (c Undo) spell(string) string        { return either(c.Redo, "redo", "undo") }
func (c Include) spell(string) string     { return "include " + Quote(c.Path) }
func (Quit) spell(string) string          { return "quit" }

func (Help) spell(string) string         { return "help" }
func (Forward) spell(string) string      { return "forward" }
func (c Watch) spell(node string) string { return words("watch", keyPath(node, c.Key)) }
func (c Delete) spell(string) string {
	return words("delete", when(c.Number != 0, strconv.Itoa(c.Number)))
}
func (Why) spell(node string) string { return words("why", node) }
func (c Resume) spell(string) string { return words("resume", count(c.Session)) }

func (c Lesson) spell(string) string     { return words("lesson", c.Title) }
func (Predict) spell(node string) string { return words("predict", node) }
func (c Define) spell(string) string {
	return strings.TrimSpace(words("define", c.Category.String(), Quote(c.Name)) + "\n" + c.Body)
}

func (c Back) spell(node string) string {
	if c.Key != "" {
		return "back to " + keyPath(node, c.Key)
	}
	return words("back", count(c.Ticks))
}

func (c Goto) spell(string) string {
	switch {
	case c.End:
		return "goto end"
	case c.Timed:
		return "goto " + time.Duration(c.Time).String()
	}
	return "goto " + strconv.Itoa(c.Tick)
}

func (c Break) spell(node string) string {
	parts := []string{"break", node}
	if c.On != engine.Unticked {
		parts = append(parts, "on", either(c.On == engine.Halted, "halt", c.On.String()))
	}
	if c.Hit != 0 {
		parts = append(parts, "hit", strconv.Itoa(c.Hit))
	}
	if c.If != nil {
		parts = append(parts, "if", c.If.Text)
	}
	return words(parts...)
}

func (c Play) spell(string) string {
	switch {
	case c.End == AtChange:
		return "play change"
	case c.End == AtResult:
		return "play"
	case c.Ticks == AllTicks:
		return "play " + c.For.String()
	}
	return words("play", c.For.String(), "then", prose.Count(c.Ticks, "tick"))
}

func (c Until) spell(node string) string {
	if c.Point == engine.Reached {
		return words("until", node, "line", strconv.Itoa(int(c.Statement)), count(int(max(c.Visit, 1))))
	}
	return words("until", node, pointNames[c.Point], count(int(max(c.Visit, 1))))
}

func (c Force) spell(node string) string {
	if c.Status == engine.Idle {
		return words("force", node, "off")
	}
	return words("force", node, c.Status.Word())
}

func (c Mock) spell(node string) string {
	verb := "mock" + when(c.Optional, "?")
	if c.Mock == nil {
		return words(verb, node, "off")
	}
	return words(verb, node, c.Mock.String())
}

func (c Like) spell(node string) string {
	parts := []string{"mock" + when(c.Optional, "?"), node, "like", c.Kind}
	for _, port := range c.Ports {
		parts = append(parts, port.String())
	}
	return words(parts...)
}

func (c Print) spell(string) string {
	if c.Value == nil {
		return "print"
	}
	return "print " + c.Value.Text
}

func (c Save) spell(string) string {
	return words("save"+when(c.Overwrite, "!"), Quote(c.Path), when(c.Expects, "with expect"))
}

func (c Invariant) spell(node string) string {
	verb := either(c.Never, "never", "always")
	during := when(c.While.Text != "", "while "+Quote(c.While.Text))
	if c.Condition != nil {
		return words(verb, during, "that", c.Condition.Text)
	}
	return words(verb, node, c.Outcome.String(), during)
}

func (c Reach) spell(node string) string {
	return words("reach", node, when(c.Outcome != engine.Unticked, c.Outcome.String()), when(c.While.Text != "", "while "+Quote(c.While.Text)))
}

func (Show) spell(node string) string { return words("show", node) }

func (Verify) spell(string) string { return "verify" }
func (c Diff) spell(string) string { return words("diff", Quote(c.Path)) }
