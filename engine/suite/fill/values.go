package fill

import (
	"regexp"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/inspect"
	"bttui/engine/script"
	"bttui/engine/value"
)

// A search leaves the keys as the set-up has them, so a branch that waits for a low battery seems out of reach. This file
// makes further set-ups, each of which gives one key a value that the tree compares it with.

// mostVariants bounds those set-ups.
const mostVariants = 64

// withOtherValues returns the variants of a set-up.
func (f *filler) withOtherValues(s setUp) (variants []setUp) {
	session, err := f.open(s)
	if err != nil {
		return nil // The set-up has passed as a test, so its files have changed since.
	}
	defer session.Close()
	board := session.Run().Machine().Peek()
	add := func(slot blackboard.Slot, literals []string) {
		held := board.Entry(slot)
		if held.Private || held.Value.Empty() || held.Written.Author != blackboard.User {
			return
		}
		for _, literal := range valuesToTry(held.Value, literals) {
			line := setLine(session, board.Key(slot), literal, "a guess, to get to this branch")
			variant := setUp{text: s.text + line, keepsMocks: s.keepsMocks, isVariant: true}
			if line != "" && len(variants) <= mostVariants && !slices.Contains(variants, variant) {
				variants = append(variants, variant)
			}
		}
	}
	for spec := range session.Built().All() {
		for code := range spec.AllScripts {
			for i, name := range code.Names {
				if name.Read {
					add(code.Slots[i], literal.FindAllString(code.Text, -1))
				}
			}
		}
		for _, binding := range spec.Ports {
			if binding.Key != "" && binding.Port.Role == engine.SelectsCase {
				add(binding.Ref.Slot, casesOf(spec))
			}
		}
	}
	if len(variants) > mostVariants {
		f.exhaustive = false
	}
	return variants
}

// literal matches a text or a number in a script.
var literal = regexp.MustCompile(`'[^']*'|"[^"]*"|-?\b\d+(\.\d+)?\b`)

func casesOf(spec *engine.Spec) (literals []string) {
	for _, binding := range spec.Ports {
		if binding.Port.Role == engine.Case && binding.Key == "" {
			literals = append(literals, binding.Text, script.Quote(binding.Text))
		}
	}
	return literals
}

// valuesToTry returns values for a key that hit each of some literals and miss it on either side, as a script spells them.
func valuesToTry(held value.Value, literals []string) (values []string) {
	isText := held.Type() == value.String
	for _, text := range literals {
		number, err := strconv.ParseFloat(text, 64)
		switch {
		case err == nil && !isText:
			for _, near := range []float64{number, number - 1, number + 1} {
				values = append(values, strconv.FormatFloat(near, 'g', 15, 64))
			}
		case text != "" && (text[0] == '\'' || text[0] == '"'):
			values = append(values, text, "'none of these'")
		}
	}
	if values == nil && !isText {
		return []string{"true", "false"}
	}
	return values
}

// setLine returns the line that gives a key a value, with a comment. It is "" if the value cannot be read.
func setLine(session *debug.Session, key blackboard.Key, typed, comment string) string {
	line, err := inspect.Assignment(session.Run().Machine(), key, typed)
	if err != nil {
		return ""
	}
	if call := session.Built().CallOf(key.Scope); call != 0 {
		line.Node.Text = session.Finder().Name(call)
	}
	return line.String() + "  # " + comment + "\n"
}
