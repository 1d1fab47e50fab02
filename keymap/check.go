package keymap

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bttui/engine/pattern"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// keyNames are the keys that type no character of their own, and the space.
var keyNames = strings.Fields("space enter esc tab backspace delete insert up down left right home end pgup pgdown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12")

// modifiedKey splits a key into its three modifiers and the rest.
var modifiedKey = pattern.Lazy(`^(ctrl\+)?(alt\+)?(shift\+)?(.+)$`)

// sentAs are the keys that a terminal sends as others.
var sentAs = map[string]string{"ctrl+i": "tab", "ctrl+m": "enter", "ctrl+[": "esc"}

// checkKeys returns what is wrong with a binding's keys, and the key at fault if there is one.
func (b Binding) checkKeys() (faulty string, err error) {
	isWayOut := b.Action == Cancel || (b.Action == Quit && b.Scope == Global)
	if isWayOut && len(b.Keys) == 0 {
		return "", fmt.Errorf("there must be a key to %s", b.Action)
	}
	for i, key := range b.Keys {
		isInside := 0 < i && i < len(b.Keys)-1
		beginsComment := key[0] == '#' && (len(key) > 1 || isInside)
		if beginsComment {
			return key, errors.New("a comment needs a line of its own, because # is a key")
		}
		if err := checkKey(key, b.Scope); err != nil {
			return key, err
		}
	}
	return "", nil
}

func checkKey(key string, scope Scope) error {
	parts := modifiedKey().FindStringSubmatch(key)
	held := parts[1] + parts[2]
	shifted := parts[3] != ""
	plain := parts[4]
	isCharacter := utf8.RuneCountInString(plain) == 1
	typesText := key == plain && (isCharacter || plain == "space")
	switch {
	case !isCharacter && !slices.Contains(keyNames, plain):
		hint := spelling.Suggest(key, slices.Values(likelyKeys(key)))
		return fmt.Errorf("%q is not a key such as g, G, ctrl+g, alt+g, enter or f5%s", key, hint)
	case isCharacter && shifted && held == "":
		return fmt.Errorf("for %s, write the character that it types", key)
	case held != "" && plain != strings.ToLower(plain):
		return fmt.Errorf("for %s, write %s%s or %[2]sshift+%[3]s", key, held, strings.ToLower(plain))
	case sentAs[key] != "":
		return fmt.Errorf("terminals send %s as %s", key, sentAs[key])
	case typesText && (scope == Typing || scope == Form):
		return fmt.Errorf("%s could then not be typed", key)
	}
	return nil
}

// likelyKeys returns what a word that is no key may stand for. It knows the spelling Ctrl-S.
func likelyKeys(wrong string) []string {
	respelt := strings.Replace(strings.ToLower(wrong), "-", "+", 1)
	if strings.HasPrefix(respelt, "ctrl+") || strings.HasPrefix(respelt, "alt+") {
		return []string{respelt}
	}
	return keyNames
}

// conflicts reports each key that the user's file gives two meanings at once, unless the defaults do too. given
// has the place of each binding that the file sets.
func (m *Map) conflicts(given map[string]source.Pos) source.Problems {
	bindings := slices.Collect(m.All())
	defaults := slices.Collect(Default().All())
	var problems source.Problems
	for i, binding := range bindings {
		pos, isGiven := given[binding.Name()]
		if !isGiven {
			continue
		}
		for j, other := range bindings {
			// If the file sets both bindings, the conflict is reported only at the later one in the table.
			reportedAtOther := j > i && given[other.Name()].Known()
			if j == i || reportedAtOther || !binding.Scope.overlaps(other.Scope) {
				continue
			}
			for _, key := range binding.Keys {
				sharedByDefault := slices.Contains(defaults[i].Keys, key) && slices.Contains(defaults[j].Keys, key)
				if slices.Contains(other.Keys, key) && !sharedByDefault {
					problems = append(problems, source.Problemf(pos, "%s is also the key of %s; give that one another, or none", key, other.Name()))
				}
			}
		}
	}
	return problems
}
