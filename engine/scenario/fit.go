package scenario

import (
	"slices"
	"strings"
	"unicode"
)

// FormsFitting returns the forms of the verb that a partly typed line can still become. If it fits none, that is all of them.
func (v *Verb) FormsFitting(typed string) []Form {
	words := Split(strings.ToLower(typed))
	words = words[min(1, len(words)):]
	lastIsWhole := strings.HasSuffix(typed, " ")
	var fitting []Form
	most := 0
	for _, form := range v.Forms {
		keywords, fits := form.fit(words, lastIsWhole)
		// A keyword outweighs a placeholder that could stand for the same word, as in `expect that`.
		if fits && keywords > most {
			most = keywords
			fitting = nil
		}
		if fits && keywords == most {
			fitting = append(fitting, form)
		}
	}
	if fitting == nil {
		return v.Forms
	}
	return fitting
}

// fit compares words with the form, as far as each part of that is one word, and counts the keywords among them.
func (f Form) fit(words []string, lastIsWhole bool) (keywords int, fits bool) {
	parts := strings.Fields(f.Syntax)
	for i, word := range words {
		if i == len(parts) {
			return keywords, false
		}
		part := parts[i]
		// A result may have others after a bar.
		word, _, hasBar := strings.Cut(word, "|")
		isWhole := hasBar || lastIsWhole || i < len(words)-1
		options := strings.Split(part, "|")
		switch {
		case part == "NODE" || part == "KEY":
		case !unicode.IsLower(rune(part[0])):
			return keywords, true
		case isWhole && slices.Contains(options, word):
			keywords++
		case isWhole || !slices.ContainsFunc(options, func(option string) bool { return strings.HasPrefix(option, word) }):
			return keywords, false
		}
	}
	return keywords, true
}
