package scenario

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"bttui/engine/dialect"
)

// Vocabulary is the words that the placeholders of a syntax can stand for.
type Vocabulary struct {
	Nodes    iter.Seq[string] // NODE
	Keys     iter.Seq[string] // KEY
	RootKeys iter.Seq[string] // the start of an EXPR
	SetKeys  iter.Seq[string] // further on in an EXPR: the keys that have a value
	Kinds    iter.Seq[string] // KIND
}

// mostCompletions bounds the cost of completing in a large tree.
const mostCompletions = 200

// Complete returns the words that could end a partly typed command, in order, and the offset at which the last
// word begins. It reads the syntax in the table of verbs.
func Complete(typed string, vocabulary Vocabulary) (start int, completions []string) {
	start = strings.LastIndexAny(typed, " ,") + 1
	if inQuotes := strings.Count(typed, `"`)%2 == 1; inQuotes {
		start = strings.LastIndexByte(typed, '"')
	}
	partial := strings.ToLower(strings.TrimPrefix(typed[start:], `"`))
	for _, candidates := range vocabulary.after(Split(typed[:start])) {
		for word := range candidates {
			if len(word) >= len(partial) && strings.EqualFold(word[:len(partial)], partial) {
				completions = append(completions, word)
			}
			if len(completions) >= mostCompletions {
				break
			}
		}
	}
	slices.Sort(completions)
	completions = slices.Compact(completions)
	for i, word := range completions {
		if strings.ContainsAny(word, " ,#") {
			completions[i] = strconv.Quote(word)
		}
	}
	return start, completions
}

// after returns the lists of words that can follow the first words of a command.
func (v Vocabulary) after(before []string) (lists []iter.Seq[string]) {
	if len(before) == 0 {
		return []iter.Seq[string]{slices.Values(VerbNames())}
	}
	verb := Lookup(before[0])
	if verb == nil {
		return nil
	}
	for _, form := range verb.Forms {
		lists = append(lists, v.inForm(form, before[1:])...)
	}
	return lists
}

var syntaxMarks = strings.NewReplacer("[", "", "]", "", ",", "")

func (v Vocabulary) inForm(form Form, arguments []string) (lists []iter.Seq[string]) {
	parts := strings.Fields(syntaxMarks.Replace(form.Syntax))
	beforeOptions, _, _ := strings.Cut(form.Syntax, "[")
	required := len(strings.Fields(beforeOptions))
	if inner := slices.Index(parts, "COMMAND"); inner >= 0 && len(arguments) >= inner {
		return v.after(arguments[inner:])
	}
	for i := range min(len(arguments), required) {
		if !isPlaceholder(parts[i]) && !slices.Contains(strings.Split(parts[i], "|"), arguments[i]) {
			return nil
		}
	}
	if len(arguments) < required || len(arguments) == 0 && len(parts) > 0 {
		return v.wordsFor(parts[len(arguments)])
	}
	// The optional parts may come in any order.
	for _, part := range parts[required:] {
		if !isPlaceholder(part) {
			lists = append(lists, v.wordsFor(part)...)
		}
	}
	switch {
	case len(parts) > 0 && parts[len(parts)-1] == "EXPR":
		lists = append(lists, v.SetKeys)
	case strings.HasSuffix(form.Syntax, ", ..."):
		lists = append(lists, v.wordsFor(parts[required-1])...)
	}
	return lists
}

func isPlaceholder(part string) bool { return part == strings.ToUpper(part) }

func (v Vocabulary) wordsFor(part string) []iter.Seq[string] {
	switch {
	case part == "NODE":
		return []iter.Seq[string]{slices.Values([]string{"root"}), v.Nodes}
	case part == "KEY":
		return []iter.Seq[string]{v.Keys}
	case part == "EXPR":
		return []iter.Seq[string]{v.RootKeys}
	case part == "VERSION":
		return []iter.Seq[string]{slices.Values(dialect.LibraryNames())}
	case part == "KIND":
		return []iter.Seq[string]{v.Kinds}
	case isPlaceholder(part):
		return nil
	}
	return []iter.Seq[string]{strings.SplitSeq(part, "|")}
}
