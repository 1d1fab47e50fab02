package report

import (
	"bufio"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"time"
	"unicode/utf16"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/explore/verify"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/value"
	"bttui/engine/wording"
)

// jsonPrinter writes one object a line. A trace has millions, so it appends them field by field.
type jsonPrinter struct {
	w       *bufio.Writer
	session *debug.Session
	quiet   bool
	line    []byte
}

func (p *jsonPrinter) begin(event string) {
	p.line = append(append(append(p.line[:0], `{"event":"`...), event...), '"')
}

func (p *jsonPrinter) key(name string) {
	p.line = append(append(append(p.line, `,"`...), name...), `":`...)
}

func (p *jsonPrinter) text(name, text string) {
	p.key(name)
	p.line = appendString(p.line, text)
}

func (p *jsonPrinter) number(name string, n int64) {
	p.key(name)
	p.line = strconv.AppendInt(p.line, n, 10)
}

func (p *jsonPrinter) moment(name string, t engine.Time) {
	p.key(name)
	p.line = strconv.AppendFloat(p.line, time.Duration(t).Seconds(), 'f', -1, 64)
}

func (p *jsonPrinter) value(name string, v value.Value) {
	p.key(name)
	p.line = appendValue(p.line, v)
}

func (p *jsonPrinter) end() {
	p.line = append(p.line, "}\n"...)
	_, _ = p.w.Write(p.line) // Flush reports it
}

// appendString escapes all but printable ASCII, so that no name can command a terminal.
func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range source.SpellUndecoded(text) {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r >= ' ' && r <= '~':
			out = append(out, byte(r))
		case r > 0xa0 && strconv.IsPrint(r):
			out = append(out, string(r)...)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return append(out, '"')
}

// appendValue gives a number that JSON lacks as a string.
func appendValue(out []byte, v value.Value) []byte {
	switch {
	case v.Empty():
		return append(out, "null"...)
	case v.Type() == value.String || math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0):
		return appendString(out, v.Text())
	case v.Type() == value.Status:
		return appendString(out, v.String())
	}
	return append(out, v.String()...)
}

func (p *jsonPrinter) command(line scenario.Line) {
	p.begin("command")
	p.text("text", cmp.Or(line.Text, line.String()))
	p.end()
}

var eventNames = [...]string{
	engine.StatusChanged: "status",
	engine.Returned:      "return",
	engine.WasHalted:     "halt",
	engine.Asked:         "ask",
	engine.Wrote:         "write",
	engine.WokeUp:        "wake",
	engine.TimerSet:      "timer",
	engine.TimerFired:    "due",
	engine.Remarked:      "",
}

var classNames = [...]string{
	replay.ClassResult:      "result",
	replay.ClassNotice:      "notice",
	replay.ClassError:       "error",
	replay.ClassRefusal:     "error",
	replay.ClassNarration:   "say",
	replay.ClassValue:       "value",
	replay.ClassBlackboard:  "blackboard",
	replay.ClassMet:         "expect",
	replay.ClassUnmet:       "expect",
	replay.ClassStop:        "break",
	replay.ClassSearch:      "reach",
	replay.ClassProof:       "verify",
	replay.ClassExplanation: "why",
	replay.ClassTiming:      "timing",
}

// entry leaves out the events and the classes that have no name.
func (p *jsonPrinter) entry(entry *replay.LogEntry) {
	class := entry.Class()
	name := classNames[class]
	if class == replay.ClassEvent {
		name = eventNames[entry.Kind]
	}
	if name == "" {
		return
	}
	p.begin(name)
	tree := p.session.Built().Tree
	if entry.Node != 0 && class != replay.ClassResult {
		p.number("uid", int64(entry.Node))
	}
	switch class {
	case replay.ClassEvent:
		p.event(tree, entry)
	case replay.ClassResult:
		p.text("status", entry.Status.String())
	case replay.ClassError, replay.ClassRefusal:
		p.text("message", wording.Entry(tree, entry))
	case replay.ClassBlackboard:
		p.pairs(entry.Message.(replay.Listed).Pairs)
	case replay.ClassValue:
		printed := entry.Message.(replay.Printed)
		p.text("text", printed.Expression)
		p.value("value", printed.Value)
	case replay.ClassProof:
		p.key("ok")
		p.line = strconv.AppendBool(p.line, entry.Message.(*verify.Report).Verdict == verify.Proved)
		p.text("text", wording.Entry(tree, entry))
	case replay.ClassMet, replay.ClassUnmet:
		p.key("ok")
		p.line = strconv.AppendBool(p.line, class == replay.ClassMet)
		p.text("text", wording.Entry(tree, entry))
	default:
		p.text("text", wording.Entry(tree, entry))
	}
	p.number("tick", int64(entry.Tick))
	p.moment("time", entry.Time)
	p.end()
}

func (p *jsonPrinter) event(tree *engine.Tree, entry *replay.LogEntry) {
	switch entry.Kind {
	case engine.StatusChanged:
		p.text("from", entry.From.String())
		p.text("to", entry.Status.String())
	case engine.Returned:
		p.text("status", entry.Status.String())
	case engine.Wrote:
		p.text("key", tree.Board.Layout().Qualified(entry.Key))
		p.value("value", entry.Value)
	case engine.TimerSet:
		p.moment("due", entry.Due)
	default:
	}
	if entry.Node != 0 {
		p.text("name", tree.Spec(entry.Node).Label())
	}
	if entry.Notable && entry.Cause.Reason != 0 {
		p.text("cause", tree.Explain(entry.Cause))
	}
}

func (p *jsonPrinter) pairs(pairs []inspect.Pair) {
	p.key("values")
	p.line = append(p.line, '{')
	for i, pair := range pairs {
		if i > 0 {
			p.line = append(p.line, ',')
		}
		p.line = appendValue(append(appendString(p.line, pair.Key), ':'), pair.Value)
	}
	p.line = append(p.line, '}')
}

// outcome gives the root's last result if nothing else has been printed.
func (p *jsonPrinter) outcome() {
	if !p.quiet {
		return
	}
	run := p.session.Run()
	last := engine.Event{Status: run.Host().Result, Tick: run.Machine().Ticks(), Time: run.Machine().Now()}
	p.entry(&replay.LogEntry{Event: last, Message: replay.TreeReturned{}})
}
