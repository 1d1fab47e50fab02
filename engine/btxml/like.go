package btxml

import (
	"slices"
	"strings"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// imitate gives a node the kind that the user says it is like, and returns its attributes with those
// that the user computed from them.
func (b *builder) imitate(spec *engine.Spec, e element, like Like) []etree.Attr {
	spec.Kind = b.catalog.Kind(like.Kind)
	if spec.Kind == nil {
		b.log.fail(Structure, like.Pos, "there is no kind %q%s", like.Kind, spelling.Suggest(like.Kind, b.catalog.Names()))
		spec.Kind = b.kindOf(e)
		return e.Attr
	}
	if !allowsChildren(spec.Kind, len(e.Child)) {
		b.log.fail(Structure, like.Pos, "%s cannot be like %s, which needs %s: it has %d", spec.Type, like.Kind, describeArity(spec.Kind), len(e.Child))
	}
	given := slices.Clone(e.Attr)
	for _, port := range like.Ports {
		if !hasPort(spec.Kind, port.Port) {
			b.log.fail(Structure, like.Pos, "%s has no port %s%s", like.Kind, port.Port, suggestPort(spec.Kind, port.Port))
			continue
		}
		text, err := compute(port, e)
		if err != nil {
			b.log.fail(Structure, like.Pos, "cannot compute %s from the ports of the %s at %s: %s", port.Port, spec.Type, spec.Pos, err)
			continue
		}
		given = append(given, etree.Attr{Key: port.Port, Value: text})
	}
	for _, port := range spec.Kind.Ports {
		if port.Required && !slices.ContainsFunc(given, func(a etree.Attr) bool { return a.Key == port.Name }) {
			b.log.fail(Structure, like.Pos, "%s needs its port %s: add %s=VALUE", like.Kind, port.Name, port.Name)
		}
	}
	return given
}

func suggestPort(kind *engine.Kind, name string) string {
	if nearest := nearestPort(kind.Ports, name); nearest != "" {
		return `; did you mean "` + nearest + `"?`
	}
	return ""
}

// compute evaluates a script whose names are the element's own ports. A lone name passes that port on
// as it is, key or not; one that is no port is a bare word, and so text.
func compute(port engine.PortValue, e element) (string, error) {
	program := port.Value
	if len(program.Names) == 1 && program.Names[0].Text == strings.TrimSpace(program.Text) {
		return e.SelectAttrValue(program.Names[0].Text, program.Names[0].Text), nil
	}
	board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
	bound := program.Bind(board, blackboard.Root)
	for i, name := range program.Names {
		if own := e.SelectAttr(name.Text); own != nil {
			v, isNumber := value.ParseWhole(own.Value, value.Double)
			if !isNumber {
				v = value.Text(own.Value)
			}
			board.Store(bound.Slots[i], v)
		}
	}
	result, err := bound.Run(board)
	if result.Type().IsReal() { // 0.29 * 1000 falls just short of 290, and a whole-number port would cut that to 289.
		return strings.TrimSuffix(strings.TrimRight(result.Text(), "0"), "."), err
	}
	return result.Text(), err
}
