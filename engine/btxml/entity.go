package btxml

import (
	"strconv"
	"strings"
)

var namedEntities = map[string]string{"amp": "&", "lt": "<", "gt": ">", "quot": `"`, "apos": "'"}

// entity decodes the entity that raw begins with, or else takes one byte as it is.
func entity(raw string) (text string, length int) {
	const longest = len("&#x0010FFFF;")
	name, _, closed := strings.Cut(raw[1:min(len(raw), longest)], ";")
	if raw[0] != '&' || !closed {
		return raw[:1], 1
	}
	if text, ok := namedEntities[name]; ok {
		return text, len(name) + 2
	}
	if digits, numeric := strings.CutPrefix(name, "#"); numeric {
		base := 10
		if hex, ok := strings.CutPrefix(digits, "x"); ok {
			digits, base = hex, 16
		}
		if code, err := strconv.ParseUint(digits, base, 21); err == nil {
			return string(rune(code)), len(name) + 2
		}
	}
	return raw[:1], 1
}

func unescape(raw string) string {
	if !strings.Contains(raw, "&") {
		return raw
	}
	var out strings.Builder
	for raw != "" {
		text, length := entity(raw)
		out.WriteString(text)
		raw = raw[length:]
	}
	return out.String()
}
