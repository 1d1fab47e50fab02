package nav2

import (
	"bttui/engine"
	"bttui/engine/value"
)

// A node that reads a sensor, a topic or a service on a robot reads a key of the root blackboard here. The user sets
// that key, and so does a search.

// worldPort declares such a key, and the values that a search tries in it.
func (d *draft) worldPort(key string, initial value.Value, tries func(*engine.Machine, *engine.Spec) []value.Value) engine.PortID {
	port := d.Port(engine.Port{Name: key, World: true, Supplied: initial})
	d.varies(engine.WorldKey{Port: port, Tries: tries})
	return port
}

func (d *draft) varies(key engine.WorldKey) {
	d.Traits.Data.World = append(d.Traits.Data.World, key)
}

func trueAndFalse(*engine.Machine, *engine.Spec) []value.Value {
	return []value.Value{truth(false), truth(true)}
}

func worldNumber(n *engine.Node, port engine.PortID) float64 {
	number, err := n.Need(port).To(value.Double)
	if err != nil {
		n.Raise("cannot read %s: %w", n.Binding(port).Key, err)
	}
	return number.Float()
}

// worldFlag takes text too, since that is all that `set` stores in format 3.
func worldFlag(n *engine.Node, port engine.PortID) bool {
	on, err := n.Need(port).To(value.Bool)
	return err == nil && on.Int() != 0
}
