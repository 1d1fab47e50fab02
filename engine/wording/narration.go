package wording

import "bttui/engine/pattern"

// keyBlank is how narration names a key: by the one that it is unless the user has bound another.
var keyBlank = pattern.Lazy(`\{key:([^\s{}]+)\}`)

// Narration fills in the keys that a `say` names, as in "Press {key:space} to play". keyFor gives the key that does what
// a default one would. It may be nil, for the defaults themselves.
func Narration(said string, keyFor func(usual string) string) string {
	return keyBlank().ReplaceAllStringFunc(said, func(blank string) string {
		usual := keyBlank().FindStringSubmatch(blank)[1]
		if keyFor == nil {
			return usual
		}
		return keyFor(usual)
	})
}
