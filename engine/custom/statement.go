package custom

import (
	"errors"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/pattern"
	"bttui/engine/script"
	"bttui/engine/spelling"
)

type verb uint8

const (
	doScript verb = iota
	doIf
	doReturn
	doFor
	doBreak
	doTickChild
	doResetChild
	doResetChildren
	doWake
	doWakeAt
	doDueAt
)

type statement struct {
	verb verb
	line engine.Statement
	// code is an index into the kind's Scripts, or noCode.
	code   int
	reason engine.Reason
	// then is also the body of a loop.
	then, otherwise []statement
	// counter is the variable of a loop, as an index into the kind's Locals.
	counter int
	// recalls has one for each memory that the condition of an `if` reads.
	recalls []recall
}

// recall is the note that tells what a memory held when a condition on it was true. It may have changed by the time
// of the return.
type recall struct {
	local int
	note  engine.Reason
}

const noCode = -1

// block reads the statements that are indented below a row.
func (p *parser) block(heading row, depth int) []statement {
	var block []statement
	for len(p.rows) > 0 && p.rows[0].indent > heading.indent && len(p.problems) == 0 {
		r := p.takeRow()
		if rest, isElse := r.after("else"); !isElse {
			block = append(block, p.statement(r, p.list(depth, r.text), depth))
		} else if open := openIf(block); open == nil {
			p.fail(r.pos, "this else follows no if")
		} else {
			open.otherwise = p.branch(r, rest, "", p.list(depth, r.text), depth)
		}
	}
	if block == nil && len(p.problems) == 0 {
		p.fail(heading.pos, "expected indented lines below %q", heading.text)
	}
	return block
}

// openIf returns the `if` that an `else` after a block belongs to, or nil.
func openIf(block []statement) *statement {
	if len(block) == 0 || block[len(block)-1].verb != doIf {
		return nil
	}
	last := &block[len(block)-1]
	if last.otherwise == nil {
		return last
	}
	if len(last.otherwise) == 1 { // This may be an `else if`.
		return openIf(last.otherwise)
	}
	return nil
}

// branch reads what follows `then` or `else`: the rest of the row, or the block below it. guard is the
// condition that leads there, or "" after an `else`.
func (p *parser) branch(whole, rest row, guard string, line engine.Statement, depth int) []statement {
	outer := p.guard
	defer func() { p.guard = outer }()
	if rest.text == "" {
		p.guard = guard
		return p.block(whole, depth+1)
	}
	p.guard = "" // The line itself shows the condition.
	return []statement{p.statement(rest, line, depth)}
}

// keywords are the statements that begin with words of their own, apart from `if`. "wake at" must come before "wake".
var keywords = []struct {
	words string
	verb  verb
}{
	{words: "return", verb: doReturn},
	{words: "reset child", verb: doResetChild},
	{words: "wake at", verb: doWakeAt},
	{words: "due at", verb: doDueAt},
	{words: "wake", verb: doWake},
}

// beginsWithTwoWords matches a line that was meant to have a keyword, and not to be a script.
var beginsWithTwoWords = pattern.Lazy(`^\w+\s+\w`)

func (p *parser) statement(r row, line engine.Statement, depth int) statement {
	if rest, ok := r.after("if"); ok {
		return p.ifStatement(r, rest, line, depth)
	}
	if s, ok := p.controlStatement(r, line, depth); ok {
		return s
	}
	for _, keyword := range keywords {
		if rest, ok := r.after(keyword.words); ok {
			return p.keywordStatement(r, rest, keyword.verb, line)
		}
	}
	if _, err := script.Parse(r.text); err != nil && beginsWithTwoWords().MatchString(r.text) {
		p.fail(r.pos, "this line is no statement; %s", p.expectedStatements(r))
		return statement{line: line}
	}
	code := p.compile(r)
	if len(p.problems) == 0 && !p.Scripts[code].Assigns {
		p.fail(r.pos, "this line does nothing; %s", p.expectedStatements(r))
	}
	return statement{verb: doScript, line: line, code: code}
}

// expectedStatements lists what could stand in place of a row, with the nearest first word.
func (p *parser) expectedStatements(r row) string {
	forms := []string{"if", "else", "return"}
	switch p.Category {
	case engine.Control:
		forms = append(forms, "for i in children", "break", "tick child N", "reset child N", "reset children")
	case engine.Decorator:
		forms = append(forms, "reset child")
	default:
	}
	forms = append(forms, "wake")
	var firstWords []string
	for _, form := range forms {
		firstWords = append(firstWords, row{text: form}.firstWord())
	}
	hint := spelling.Suggest(r.firstWord(), slices.Values(firstWords))
	return "expected an assignment, " + strings.Join(forms, ", ") + " or due at" + hint
}

func (p *parser) ifStatement(whole, rest row, line engine.Statement, depth int) statement {
	condition, then, found := strings.Cut(rest.text+" ", " then ")
	if !found {
		p.fail(whole.pos, "expected `if CONDITION then`")
		return statement{line: line}
	}
	s := statement{verb: doIf, line: line, code: p.compile(row{text: condition, pos: rest.pos})}
	s.recalls = p.recallsOf(p.Scripts[s.code])
	s.then = p.branch(whole, rest.tail(strings.TrimSpace(then)), strings.TrimSpace(condition), line, depth)
	return s
}

// recallsOf is given nil for a condition that does not parse.
func (p *parser) recallsOf(condition *script.Program) (recalls []recall) {
	if condition == nil {
		return nil
	}
	for _, local := range p.memories {
		memory := p.Locals[local].Name
		if slices.ContainsFunc(condition.Names, func(name script.Name) bool { return name.Text == memory }) {
			note := p.Note("{self} had {a:real} in its memory "+memory+" when it tested "+withoutBraces.Replace(condition.Text), engine.ThisTick)
			recalls = append(recalls, recall{local: local, note: note})
		}
	}
	return recalls
}

// withoutBraces keeps the text of a statement from being taken for the placeholders of a reason.
var withoutBraces = strings.NewReplacer("{", "(", "}", ")")

// reasonFor declares the explanation of what a line does: the line itself, and the condition that it stands below.
func (p *parser) reasonFor(line engine.Statement) engine.Reason {
	written := strings.TrimSpace(p.Algorithm.Statements[line-1])
	if p.guard != "" {
		written += ", as " + p.guard
	}
	return p.Reason("its definition says so: " + withoutBraces.Replace(written))
}

func (p *parser) keywordStatement(whole, rest row, v verb, line engine.Statement) statement {
	s := statement{verb: v, line: line, code: noCode, reason: p.reasonFor(line)}
	switch {
	case v == doReturn && p.part == haltPart:
		p.fail(whole.pos, "a halt returns nothing")
	case v == doResetChild && p.Category.IsLeaf():
		p.fail(whole.pos, "%s has no child", withArticle(p.Category))
	case v == doResetChild && p.Category == engine.Control:
		s.code = p.childNumber(whole, rest, "reset child")
	case v == doReturn:
		s.code = p.compile(rest)
	case v == doWakeAt || v == doDueAt:
		s.code = p.compile(rest)
		p.marksTimes = true
	case rest.text != "":
		keyword := strings.TrimSpace(strings.TrimSuffix(whole.text, rest.text))
		p.fail(rest.pos, "unexpected %q after %s", rest.text, keyword)
	}
	return s
}

// compile adds a script to the kind's, and returns its index. One that does not parse is added as nil.
func (p *parser) compile(r row) int {
	program, err := script.Parse(r.text)
	if syntax, ok := errors.AsType[*script.SyntaxError](err); ok {
		p.fail(r.pos.Add(syntax.Offset), "%s", syntax.Message)
	}
	if err == nil {
		for _, name := range program.Names {
			// "running" is a likely name for a variable, so it counts as a slip only when it stands alone.
			if name.Text == "success" || name.Text == "failure" || r.text == "running" {
				p.fail(r.pos, "a status is in capitals here: write %s", strings.ToUpper(name.Text))
			}
			if name.Assigned && p.isCounted(name.Text) {
				p.fail(r.pos, "%s counts the children, and cannot be assigned to", name.Text)
			}
		}
	}
	p.Scripts = append(p.Scripts, program)
	return len(p.Scripts) - 1
}
