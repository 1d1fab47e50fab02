package btxml

import (
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// holderFor returns the C++ type that a port gives the entry which it creates.
func (b *builder) holderFor(kind *engine.Kind, port *engine.Port) blackboard.Holder {
	switch {
	case port.NamesKey:
		return blackboard.Boxed
	case port.Items != value.Any && kind.Origin == engine.Library && b.quirks.Has(dialect.LoopPopsSharedQueue):
		return blackboard.Queue
	case port.Direction == engine.Unknown:
		return blackboard.Presumed
	case port.Type == value.Any && kind.Origin != engine.Library:
		return blackboard.Foreign
	}
	return blackboard.Open
}

// clashesWithQueue reports whether one of a port and an entry is a Loop's queue, and the other has another type.
func (b *builder) clashesWithQueue(kind *engine.Kind, port *engine.Port, entry *blackboard.Entry) bool {
	if b.holderFor(kind, port) == blackboard.Queue {
		return entry.Declared != value.Any && entry.Declared != value.String
	}
	return entry.Holder == blackboard.Queue && port.Type != value.Any
}

// parseLiteral is value.ParsePrefix as the library's version does it.
func (b *builder) parseLiteral(text string, t value.Type) (literal value.Value, ignored string, ok bool) {
	if t.IsReal() && b.quirks.Has(dialect.RealsMayHaveLeadingSigns) {
		text = strings.TrimPrefix(strings.TrimLeft(text, " \t\r\n"), "+")
	}
	return value.ParsePrefix(text, t)
}
