package script

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bttui/engine/dialect"
	"bttui/engine/value"
)

// This file has the ways in which older versions of the library parse a script.

// refuse fails for something that later versions take.
func (p *parser) refuse(quirk dialect.Quirk, what, mend string) {
	_, before := quirk.Versions()
	p.fail(fmt.Sprintf("before %s, the library cannot parse %s; %s", before.InFull(), what, mend))
}

// meet records that a quirk changes what the script means.
func (p *parser) meet(quirk dialect.Quirk) {
	if !slices.Contains(p.program.Quirks, quirk) {
		p.program.Quirks = append(p.program.Quirks, quirk)
	}
}

// infix returns the next token as an operator, at the level that it has in this version.
func (p *parser) infix() (infix, bool) {
	found, ok := infixes[p.next.text]
	switch {
	case found.op == opAnd && p.quirks.Has(dialect.AndBindsLikeOr):
		found.level = orLevel
	case found.op == opJoin && p.quirks.Has(dialect.ScriptsHaveOldSyntax):
		found.level = oldJoinLevel
	}
	return found, ok
}

// rightOperand parses what follows an operator.
func (p *parser) rightOperand(left infix) *expr {
	orderMatters := left.op == opSubtract || left.op == opDivide
	isArithmetic := orderMatters || left.op == opAdd || left.op == opMultiply
	if !isArithmetic || !p.quirks.Has(dialect.ArithmeticGroupsFromRight) {
		operand := p.expression(left.level + 1)
		if next, _ := p.infix(); orderMatters && next.level == left.level && next.op != opJoin {
			p.meet(dialect.ArithmeticGroupsFromRight)
		}
		return operand
	}
	start := p.mix.operators[left.level]
	operand := p.expression(left.level)
	if orderMatters && p.mix.operators[left.level] > start {
		p.meet(dialect.ArithmeticGroupsFromRight)
	}
	return operand
}

// mix is the operators so far in one expression, less those in its parentheses.
type mix struct {
	// first is the first operator that belongs to a group, or "".
	first string
	group operatorGroup

	// operators counts them at each level.
	operators [prefixLevel + 1]int32
	hasOr     bool
}

// operatorGroup is a set of operators that older versions take together without parentheses.
type operatorGroup uint8

const (
	mixesFreely operatorGroup = iota
	arithmetic
	bits
	joins
	comparisons
)

func (p *parser) groupOf(op operator, level int) operatorGroup {
	isEarliest := p.quirks.Has(dialect.ComparisonsRefuseOperators)
	switch {
	case level == compareLevel && isEarliest:
		return comparisons
	case level <= compareLevel:
		return mixesFreely
	case op == opJoin && !isEarliest:
		return joins
	case level == bitOrLevel || level == bitAndLevel || op == opNot || op == opComplement:
		return bits
	}
	return arithmetic
}

// checkMix is given the next token as an operator, and refuses it if this version does after those before it.
func (p *parser) checkMix(op operator, level int) {
	before := p.mix
	p.mix.hasOr = before.hasOr || op == opOr
	p.mix.operators[level]++
	if op == opAnd && before.hasOr {
		p.meet(dialect.AndBindsLikeOr)
	}
	if !p.quirks.Has(dialect.ScriptsRefuseMixedOperators) {
		return
	}
	const mend = "add parentheses"
	switch group := p.groupOf(op, level); {
	case level == chooseLevel && before.operators[level] > 0:
		p.refuse(dialect.ScriptsHaveOldSyntax, "a second ? in one expression", mend)
	case level == assignLevel && before.operators[level] > 0:
		p.refuse(dialect.ScriptsHaveOldSyntax, "a second assignment in one expression", mend)
	case group == mixesFreely || group == before.group:
		return
	case before.group == mixesFreely:
		p.mix.group = group
		p.mix.first = p.next.text
	case group == comparisons || before.group == comparisons:
		p.refuse(dialect.ComparisonsRefuseOperators, p.next.text+" in one expression with "+before.first, mend)
	default:
		p.refuse(dialect.ScriptsRefuseMixedOperators, p.next.text+" in one expression with "+before.first, mend)
	}
}

// checkSeparators is given the count of semicolons after a statement.
func (p *parser) checkSeparators(count int) {
	if !p.quirks.Has(dialect.ScriptsHaveOldSyntax) {
		return
	}
	isLast := p.next.kind == endToken
	switch {
	case isLast && count > 0 || count > 1:
		p.refuse(dialect.ScriptsHaveOldSyntax, "a semicolon with no statement after it", "remove it")
	case !isLast && count == 0:
		p.fail(fmt.Sprintf(`expected ";", found %s`, p.next))
	}
}

// atOldPlusSign reports whether the next token is the sign of a number.
func (p *parser) atOldPlusSign() bool {
	if !p.at("+") || !p.quirks.Has(dialect.ScriptsHaveOldSyntax) {
		return false
	}
	rest := p.program.Text[p.next.offset+1:]
	return rest != "" && isDigit(rest[0])
}

func isOldNameRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Nd, unicode.Mn, unicode.Mc)
}

// rescan changes the token that has just been scanned from an offset to what the older versions see there.
func (p *parser) rescan(at int) {
	text := p.program.Text
	at = skip(text, at, isSpace)
	first, size := utf8.DecodeRuneInString(text[at:])
	if first == '@' || first == '_' || unicode.IsLetter(first) {
		rest := strings.TrimLeftFunc(text[at+size:], isOldNameRune)
		p.oldWord(token{kind: nameToken, text: text[at : len(text)-len(rest)], offset: at})
		return
	}
	t := p.next
	isText := t.literal.Type() == value.String
	switch {
	case p.err != nil || t.kind != literalToken:
		return
	case isText && strings.ContainsFunc(t.text, func(r rune) bool { return r >= utf8.RuneSelf }):
		p.refuse(dialect.ScriptsHaveOldSyntax, "text that is not ASCII", "pass it in through a key")
	case !isText && strings.HasPrefix(text[t.offset+len(t.text):], "."):
		p.refuse(dialect.ScriptsHaveOldSyntax, "a dot straight after a number", "add a space")
	}
}

func (p *parser) oldWord(word token) {
	p.next = word
	p.err = nil
	switch {
	case word.text == "true":
		p.next.kind = literalToken
		p.next.literal = value.Integer(value.Int, 1)
	case word.text == "false":
		p.next.kind = literalToken
		p.next.literal = value.Integer(value.Int, 0)
	case strings.HasPrefix(word.text, "true") || strings.HasPrefix(word.text, "false"):
		p.refuse(dialect.ScriptsHaveOldSyntax, "a name that begins with true or false", "rename "+word.text)
	}
}
