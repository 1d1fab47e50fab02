package btxml

import (
	"slices"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/nav2"
)

// nav2Element is an element that means one of Nav2's nodes.
type nav2Element struct {
	element
	kind     *engine.Kind
	manifest *nav2.Manifest
	// model is what the user's own palette says of the node, or nil.
	model *model
	// releases are those that the robot may have: the one that was named, or else all that read the file's format.
	releases nav2.Releases
}

// checkNav2Node reports what Nav2 would refuse in one of its nodes. While the release is a guess, that is only what
// every release would.
func (b *builder) checkNav2Node(kind *engine.Kind, e element, declared *model) {
	node := nav2Element{element: e, kind: kind, manifest: nav2.ManifestOf(kind.Name), model: declared, releases: b.possibleReleases()}
	if !b.usesNav2 || node.releases == 0 || b.isLookalike(node) {
		return
	}
	if node.manifest.Releases&node.releases == 0 {
		if declared == nil {
			b.log.warn(WrongFormat, e.pos(), "Nav2 has no %s in %s, only in %s; if your program registers one, describe it in a TreeNodesModel",
				kind.Name, node.releases, node.manifest.Releases)
		}
		return
	}
	for _, attribute := range e.Attr {
		if isPort(attribute.Key) {
			b.checkNav2Attribute(node, attribute)
		}
	}
	for _, port := range node.manifest.Ports {
		if port.Essential && e.get(port.Name) == "" {
			b.log.warn(MissingPort, e.pos(), "%s needs the port %s, and throws without it", kind.Name, port.Name)
		}
	}
}

// isLookalike reports whether an element is more likely a team's own node that shares a name with Nav2's. It is if its
// model has a port that it is given and that Nav2 never had. Away from Nav2's controls, such a port is enough
// without a model, unless a release is named and the element has some of Nav2's ports too.
func (b *builder) isLookalike(node nav2Element) bool {
	hasForeignPort, hasNav2Port := false, false
	for _, attribute := range node.Attr {
		name := attribute.Key
		switch {
		case !isPort(name):
		case node.manifest.ReleasesWith(name) != 0:
			hasNav2Port = true
		case node.model != nil && portIndex(node.model.ports, name) >= 0:
			return true
		case nearestPort(node.kind.Ports, name) != "":
			hasNav2Port = true
		default:
			hasForeignPort = true
		}
	}
	isVouchedFor := hasNav2Port && !b.guessed.Release
	return hasForeignPort && !isVouchedFor && node.kind.Category.IsLeaf() && !b.isBelowNav2Control()
}

// isBelowNav2Control is about the node that is being built.
func (b *builder) isBelowNav2Control() bool {
	for id := b.specs[len(b.specs)-1].Parent; id != 0; id = b.specs[id-1].Parent {
		if b.specs[id-1].Kind.Traits.Loading.FromNav2 {
			return true
		}
	}
	return false
}

func (b *builder) possibleReleases() nav2.Releases {
	if b.guessed.Release {
		return nav2.Reading(b.dialect.Format)
	}
	return nav2.Only(b.dialect.Release)
}

func (b *builder) checkNav2Attribute(node nav2Element, attribute etree.Attr) {
	name := attribute.Key
	if port, exists := node.manifest.Port(name, node.releases); exists {
		b.checkNav2Literal(node, port, attribute.Value)
		return
	}
	pos, elsewhere := node.attribute(name).namePos, node.manifest.ReleasesWith(name)
	nearest := nearestPort(node.kind.Ports, name)
	isSlip := nearest != "" && node.SelectAttr(nearest) == nil
	switch {
	case node.model != nil && portIndex(node.model.ports, name) >= 0:
		b.log.warn(NearMiss, pos, "the model of %s has a port %s, but Nav2's own node has none in %s; unless yours differs, the library would refuse the file",
			node.kind.Name, name, node.releases)
	case elsewhere != 0:
		b.log.warn(UnknownPort, pos, "%s has no port %s in %s, only in %s: the library would refuse the file", node.kind.Name, name, node.releases, elsewhere)
	case isSlip && runsOwnCode(node.kind): // Binding the ports reports this.
	case isSlip:
		b.log.warn(UnknownPort, pos, "%s has no port %s; did you mean %q?", node.kind.Name, name, nearest)
	default:
		b.log.warn(UnknownPort, pos, "Nav2's %s has no port %s in %s: the library would refuse the file", node.kind.Name, name, node.releases)
	}
}

// checkNav2Literal reports a text that does not convert to the type of its port.
func (b *builder) checkNav2Literal(node nav2Element, port nav2.PortManifest, text string) {
	own := &node.kind.Ports[portIndex(node.kind.Ports, port.Name)]
	convertsOnLoad := b.dialect.Has(dialect.ConvertsPortsOnLoad)
	_, isKey := keyIn(port.Name, text)
	switch {
	case isKey, port.Type.Spells(text), node.isCheckedElsewhere(own, text):
	case convertsOnLoad:
		b.log.warn(PortValue, node.attribute(port.Name).valuePos, wrongPortValue, port.Name, node.kind.Name, port.Type, text, suggestNav2Value(own, text))
	case own.Direction != engine.Out && text != "":
		hint := suggestNav2Value(own, text) + ". Nav2 goes on without the value"
		b.log.warn(Ignored, node.attribute(port.Name).valuePos, wrongPortValue, port.Name, node.kind.Name, port.Type, text, hint)
	}
}

// isCheckedElsewhere reports whether binding the port converts its text anyway, for the node's own code or for its model.
func (n nav2Element) isCheckedElsewhere(port *engine.Port, text string) bool {
	if !isConverted(port) {
		return false
	}
	if runsOwnCode(n.kind) {
		return text != "" && port.Direction != engine.Out
	}
	isSamePort := func(modelled engine.Port) bool { return modelled.Name == port.Name && modelled.Type == port.Type }
	return n.model != nil && slices.ContainsFunc(n.model.ports, isSamePort)
}

func suggestNav2Value(port *engine.Port, text string) string {
	if text == "" && port.Default == "" {
		return "; if it is not needed, remove it"
	}
	return suggestValue(port, text)
}
