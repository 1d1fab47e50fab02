package debug

import (
	"slices"
	"strconv"
	"strings"

	"bttui/engine/nodes"
	"bttui/engine/scenario"
)

// Complete returns the words that could end a partly typed command, in order, and the offset at which
// the last word begins. It reads the syntax of scenario.Verbs.
func (s *Session) Complete(typed string) (start int, words []string) {
	start = strings.LastIndexAny(typed, " ,") + 1
	if strings.Count(typed, `"`)%2 == 1 {
		start = strings.LastIndexByte(typed, '"')
	}
	partial := strings.ToLower(strings.TrimPrefix(typed[start:], `"`))
	s.candidates(scenario.Split(typed[:start]), func(word string) bool {
		if len(word) >= len(partial) && strings.EqualFold(word[:len(partial)], partial) {
			words = append(words, word)
		}
		return len(words) < 200
	})
	slices.Sort(words)
	words = slices.Compact(words)
	for i, word := range words {
		if strings.ContainsAny(word, " ,#") {
			words[i] = strconv.Quote(word)
		}
	}
	return start, words
}

func (s *Session) candidates(before []string, offer func(string) bool) {
	if len(before) == 0 {
		slices.Values(scenario.VerbNames())(offer)
		return
	}
	verb := scenario.Lookup(before[0])
	if verb == nil {
		return
	}
	before = before[1:]
	for _, form := range verb.Forms {
		syntax := strings.Fields(strings.NewReplacer("[", "", "]", "", ",", "").Replace(form.Syntax))
		required := len(strings.Fields(strings.Split(form.Syntax, "[")[0]))
		if command := slices.Index(syntax, "COMMAND"); command >= 0 && len(before) >= command {
			s.candidates(before[command:], offer)
			continue
		}
		fits := true
		for i := range min(len(before), required) {
			fits = fits && (isPlaceholder(syntax[i]) || slices.Contains(strings.Split(syntax[i], "|"), before[i]))
		}
		switch {
		case !fits:
		case len(before) < required || len(before) == 0 && len(syntax) > 0:
			s.offerFor(syntax[len(before)], offer)
		default: // the optional parts, in any order
			for _, part := range syntax[required:] {
				if !isPlaceholder(part) && part != "..." {
					s.offerFor(part, offer)
				}
			}
			if len(syntax) > 0 && syntax[len(syntax)-1] == "EXPR" {
				s.keyNames(offer)
			} else if strings.HasSuffix(form.Syntax, ", ...") {
				s.offerFor(syntax[required-1], offer)
			}
		}
	}
}

func isPlaceholder(part string) bool { return part == strings.ToUpper(part) }

func (s *Session) offerFor(part string, offer func(string) bool) {
	switch part {
	case "NODE":
		offer("root")
		s.finder.words(offer)
	case "KEY", "EXPR":
		for key := range s.machine.Peek().All() {
			if (part == "KEY" || key.Scope == 0) && !offer(s.machine.Peek().Layout().Qualified(key)) {
				return
			}
		}
	case "KIND":
		nodes.CatalogOf(s.built.Dialect).With(s.loaded.choices().Kinds).Names()(offer)
	default:
		if !isPlaceholder(part) {
			strings.SplitSeq(part, "|")(offer)
		}
	}
}
