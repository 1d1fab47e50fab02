package btxml

import (
	"strings"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/pattern"
	"bttui/engine/value"
)

// The functions in this file judge the texts that bttui does not need for a run, but that the library converts.

var halfBraced = pattern.Lazy(`^(\{[\w@]+|[\w@]+\})$`)

// checkAgainstModel looks at a port that only the robot's code will read. Palettes go stale, so a port that
// the model lacks is reported only if it looks like a slip.
func (b *builder) checkAgainstModel(spec *engine.Spec, e element, attribute etree.Attr) {
	name, text := attribute.Key, attribute.Value
	declared := b.models[spec.Type]
	if declared == nil || declared.category == engine.SubTree {
		declared = &model{}
	}
	index := portIndex(declared.ports, name)
	if index >= 0 && !b.checkModelledValue(spec, e, &declared.ports[index], text) {
		return
	}
	if strings.HasPrefix(text, "{") != strings.HasSuffix(text, "}") && halfBraced().MatchString(text) {
		b.log.warn(NearMiss, e.attribute(name).valuePos, "%s=%q lacks a brace, so it is text and not a key", name, text)
		return
	}
	if index >= 0 {
		return
	}
	if nearest := nearestPort(declared.ports, name); nearest != "" && e.SelectAttr(nearest) == nil {
		b.log.warn(NearMiss, e.attribute(name).namePos, "the model of %s (%s) has no port %s; did you mean %q?", spec.Type, declared.pos, name, nearest)
	}
}

// isConverted reports whether the library can tell that a text is no value of a port's type.
func isConverted(port *engine.Port) bool { return port.Type != value.Any && port.Type != value.String }

// isPlainKey is the library's test for a key while it loads a file. It is stricter than keyIn, the test in a tick.
func isPlainKey(text string) bool {
	return len(text) >= len("{k}") && text[0] == '{' && text[len(text)-1] == '}'
}

// checkModelledValue reports a text that does not convert to the type that a model gives its port, and then returns false.
func (b *builder) checkModelledValue(spec *engine.Spec, e element, port *engine.Port, text string) bool {
	_, isKey := keyIn(port.Name, text)
	if b.dialect.Has(dialect.ConvertsPortsOnLoad) {
		isKey = isPlainKey(text)
	} else if port.Direction != engine.In {
		return true // Without braces, it is still the name of a key.
	}
	if isKey || !isConverted(port) {
		return true
	}
	literal, rest, converts := b.parseLiteral(text, port.Type)
	if converts && strings.Trim(rest, ".0 ") == "" {
		return true
	}
	pos, modelPos := e.attribute(port.Name).valuePos, b.models[spec.Type].pos
	switch {
	case converts:
		b.log.warn(Ignored, pos, "the model of %s (%s) makes %s %s, so the library reads %q as %s and ignores the rest",
			spec.Type, modelPos, port.Name, port.Type.Describe(), text, literal)
	case text == "" && e.in.isFromMoveItPro:
		return true // Its editor saves such ports, and its library is not the public one.
	case text == "" && !b.dialect.Has(dialect.ConvertsPortsOnLoad):
		if port.Default != "" {
			b.log.warn(Ignored, pos, "%s of %s is empty, so the node cannot read it and does not get the default in its model (%s)%s",
				port.Name, spec.Type, modelPos, suggestValue(port, text))
		}
	default:
		b.log.warn(PortValue, pos, "by its model (%s), "+wrongPortValue, modelPos, port.Name, spec.Type, port.Type.Describe(), text, suggestValue(port, text))
	}
	return false
}

// checkKeySpelling finds a key with spaces around its braces, or a lone =, on a port that the library converts.
func (b *builder) checkKeySpelling(spec *engine.Spec, e element, port *engine.Port, attribute etree.Attr) {
	text := attribute.Value
	_, isKey := keyIn(port.Name, text)
	// The library converts no enum while it loads, and a status is one.
	if isKey && !isPlainKey(text) && isConverted(port) && port.Type != value.Status && b.dialect.Has(dialect.ConvertsPortsOnLoad) {
		b.log.warn(PortValue, e.attribute(attribute.Key).valuePos, wrongPortValue, port.Name, spec.Type, port.Type.Describe(), text, suggestValue(port, text))
	}
}
