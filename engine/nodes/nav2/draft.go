package nav2

import (
	"cmp"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// draft is a kind that is being made for one release. It begins with the ports of its manifest.
//
// It has the ports of the other releases too, so that a tree still runs as it was meant to when its release is
// only a guess. Loading reports those that the release lacks.
type draft struct {
	*engine.Kind
	release dialect.Release
	ports   map[string]engine.PortID
}

// newDraft gives a kind the ports that Nav2 registers under its name.
func newDraft(k *engine.Kind, release dialect.Release) *draft {
	d := &draft{Kind: k, release: release, ports: map[string]engine.PortID{}}
	manifest := ManifestOf(k.Name)
	for _, listed := range manifest.Ports {
		if d.ports[listed.Name].IsSet() {
			continue
		}
		port, inRelease := manifest.Port(listed.Name, Only(max(release, dialect.Humble)))
		if !inRelease {
			port = listed
		}
		declared := engine.Port{
			Name:      port.Name,
			Type:      port.Type.Plain,
			Items:     port.Type.items,
			Direction: port.direction,
			ReadOnce:  port.readOnceIn.Has(release),
		}
		if port.fallbackIn.Has(release) {
			declared.Default = port.fallback
		}
		d.ports[port.Name] = k.Port(declared)
	}
	return d
}

func newControl(release dialect.Release, name, help string) *draft {
	return newDraft(&engine.Kind{Name: name, Help: help, Category: engine.Control, Origin: engine.Added}, release)
}

func newDecorator(release dialect.Release, name string, origin engine.Origin, help string) *draft {
	return newDraft(&engine.Kind{Name: name, Help: help, Category: engine.Decorator, Origin: origin}, release)
}

// newCondition makes a condition that bttui runs, and that can end either way.
func newCondition(release dialect.Release, name string, origin engine.Origin, help string) *draft {
	d := newDraft(&engine.Kind{Name: name, Help: help, Category: engine.Condition, Origin: origin}, release)
	d.Traits.Outcomes = engine.Always(engine.Finishes)
	return d
}

// variesBy declares a way in which the kind's code differs among the releases, and returns its argument: whether this
// release is so. Without it, `diff` would take two releases to have the same code.
func (d *draft) variesBy(isSo bool) bool {
	d.Traits.Loading.Edition <<= 1
	if isSo {
		d.Traits.Loading.Edition++
	}
	return isSo
}

// quirk is variesBy for a quirk that the kind's code asks for.
func (d *draft) quirk(quirk dialect.Quirk) dialect.Quirk {
	d.variesBy(dialect.Dialect{Release: d.release}.Has(quirk))
	return quirk
}

// port returns one of the manifest's ports.
func (d *draft) port(name string) engine.PortID {
	d.declaration(name)
	return d.ports[name]
}

// declaration returns a port of the kind to be changed. The pointer is good until the next port is declared.
func (d *draft) declaration(name string) *engine.Port {
	for i := range d.Ports {
		if d.Ports[i].Name == name {
			return &d.Ports[i]
		}
	}
	panic("nav2: the manifest of " + d.Name + " has no port " + name)
}

// consulted returns a port that the leaf reads for its own work, whatever its mock says.
func (d *draft) consulted(name string) engine.PortID {
	d.declaration(name).Role = engine.Consulted
	return d.port(name)
}

// keep reserves one more of the values that the engine holds for each node, and returns its index for Node.Kept.
func (d *draft) keep() int {
	d.Keeps++
	return d.Keeps - 1
}

// onConstruct adds to what the node's constructor does.
func (d *draft) onConstruct(step func(*engine.Node)) {
	earlier := d.Construct
	d.Construct = func(n *engine.Node) {
		if earlier != nil {
			earlier(n)
		}
		step(n)
	}
}

// setting is a plain input of a node, which is read when the release reads it.
type setting struct {
	port engine.PortID
	want value.Type
	// unreadable is what the node goes on with if the port's key has no value. Nav2 does not look at whether it has.
	unreadable value.Value
	// kept is where the constructor keeps the value, or readAfresh.
	kept int
}

const readAfresh = -1

// setting declares that the node uses a port, and falls back on the port's default.
func (d *draft) setting(name string) setting {
	port := d.declaration(name)
	s := setting{port: d.port(name), want: port.Type, kept: readAfresh}
	s.unreadable, _ = value.Parse(port.Default, port.Type) // A port with no default falls back on no value.
	if port.ReadOnce {
		s.kept = d.keep()
		d.onConstruct(func(n *engine.Node) { *n.Kept(s.kept), _ = n.Input(s.port) })
	}
	return s
}

// orElse returns a setting that falls back on another value than the port's default.
func (s setting) orElse(unreadable value.Value) setting {
	s.unreadable = unreadable
	return s
}

func (s setting) read(n *engine.Node) value.Value {
	if s.kept != readAfresh {
		return s.typed(*n.Kept(s.kept))
	}
	held, _ := n.Input(s.port)
	return s.typed(held)
}

// inFile returns what the setting is if no key has a value.
func (s setting) inFile(spec *engine.Spec) value.Value { return s.typed(spec.Port(s.port).Literal) }

// onBoard returns what the setting's port holds now, for a search.
func (s setting) onBoard(m *engine.Machine, spec *engine.Spec) value.Value {
	held, _ := m.Read(spec.Port(s.port))
	return s.typed(held)
}

// steady returns what the setting is, and reports whether it has that value throughout every run.
func (s setting) steady(c engine.Course) (value.Value, bool) {
	held, steady := c.Steady(s.port)
	return s.typed(held), steady
}

// typed converts a value, since a stand-in's literals are only text.
func (s setting) typed(v value.Value) value.Value {
	converted, _ := v.To(s.want)
	return cmp.Or(converted, s.unreadable)
}

func (s setting) number(n *engine.Node) float64 { return s.read(n).Float() }

func (s setting) isOn(n *engine.Node) bool { return s.read(n).Int() != 0 }
