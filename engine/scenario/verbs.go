package scenario

import (
	"slices"
	"strings"
	"unicode"
)

// Verb is the first word of a command. The parser, the help and the manual all read Verbs.
type Verb struct {
	Name  string
	Group Group
	Forms []Form
	parse func(*reader) Command
	// makes declares each type of command that parse can return, with its traits.
	makes []declaration
}

// Group is a heading under which the help and the manual list verbs.
type Group string

const (
	run     Group = "Run"
	rewind  Group = "Rewind"
	stop    Group = "Breakpoints"
	world   Group = "Change the world"
	look    Group = "Look"
	check   Group = "Check"
	teach   Group = "Lessons and custom nodes"
	files   Group = "Palettes and folders"
	session Group = "Session"
)

// Form is one way to go on after a verb.
type Form struct {
	// Syntax has keywords in lower case and placeholders in capitals; [ ] is optional and | a choice.
	Syntax string
	Help   string
}

// keywordsAmong counts the form's keywords that are among some words.
func (f Form) keywordsAmong(words []string) (count int) {
	for keyword := range strings.FieldsFuncSeq(f.Syntax, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains(words, keyword) {
			count++
		}
	}
	return count
}

// usageOf returns some of the verb's forms on one line.
func (v *Verb) usageOf(forms []Form) string {
	texts := make([]string, len(forms))
	for i, form := range forms {
		texts[i] = words(v.Name, form.Syntax)
	}
	return strings.Join(texts, "  or  ")
}

// Verbs returns the table of commands, in the order of the manual.
func Verbs() []Verb { return verbs }

// Lookup returns the verb of that name, in any case, or nil.
func Lookup(name string) *Verb {
	if name == "q" {
		name = "quit"
	}
	for i := range verbs {
		if strings.EqualFold(verbs[i].Name, name) {
			return &verbs[i]
		}
	}
	return nil
}

// VerbNames returns the verbs' names.
func VerbNames() []string {
	names := make([]string, len(verbs))
	for i, verb := range verbs {
		names[i] = verb.Name
	}
	return names
}

var verbs []Verb

// The table is filled here because `at` parses a command, and so refers back to it.
func init() {
	verbs = slices.Concat(runVerbs(), rewindVerbs(), breakpointVerbs(), worldVerbs(), lookVerbs(), checkVerbs(), lessonVerbs(), projectVerbs(), exportVerbs(), sessionVerbs())
	for _, verb := range verbs {
		for _, declared := range verb.makes {
			traitsByType[declared.command] = declared.traits
		}
	}
}
