package diff

import (
	"fmt"
	"iter"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/value"
)

// Wire is a way by which a value that bttui does not work out can get from one node to another: what a stand-in writes, or a
// path or a pose of Nav2's. No run shows such a value, so two trees are the same only if they have the same wires.
type Wire struct {
	From, To engine.NodeID
	// FromPort is the writer's. ToPort is empty if a script reads the value.
	FromPort, ToPort string
}

// firstWireOnlyIn returns a wire of one tree that another lacks, or nil. It prefers one that leads to a later node.
func firstWireOnlyIn(run, otherRun *replay.Run) (found *Wire) {
	others := map[string]bool{}
	for description := range wiresOf(otherRun.Machine()) {
		others[description] = true
	}
	for description, wire := range wiresOf(run.Machine()) {
		switch {
		case others[description]:
		case wire.From < wire.To:
			return &wire
		case found == nil:
			found = &wire
		}
	}
	return found
}

// wireSource is one end of some wires.
type wireSource struct {
	node        engine.NodeID
	port        string
	description string
}

// wiresOf yields each wire with a description that means the same in another tree.
func wiresOf(m *engine.Machine) iter.Seq2[string, Wire] {
	sources := map[blackboard.Slot][]wireSource{}
	for spec := range m.Live() {
		for i := range spec.Ports {
			binding := &spec.Ports[i]
			if !writesUnknownValue(m, spec, binding) {
				continue
			}
			added := wireSource{node: spec.ID, port: binding.Port.Name, description: binding.Port.Name + " of " + describeWriter(m, spec)}
			// Two that are alike are enough, since each node is then the source of a wire to any other.
			alike := 0
			for _, listed := range sources[binding.Ref.Slot] {
				if listed.description == added.description {
					alike++
				}
			}
			if alike < 2 {
				sources[binding.Ref.Slot] = append(sources[binding.Ref.Slot], added)
			}
		}
	}
	return func(yield func(string, Wire) bool) {
		for spec := range m.Live() {
			for port, slot := range readsOf(m, spec) {
				for _, from := range sources[slot] {
					wire := Wire{From: from.node, FromPort: from.port, To: spec.ID, ToPort: port}
					if from.node != spec.ID && !yield(from.description+" to "+describeReader(spec, port), wire) {
						return
					}
				}
			}
		}
	}
}

// writesUnknownValue is true of a port whose direction nothing declares, since that may be an output.
func writesUnknownValue(m *engine.Machine, spec *engine.Spec, binding *engine.Binding) bool {
	kind, port := spec.Kind, binding.Port
	switch {
	case binding.Key == "" || port.Direction == engine.In || port.World || !m.IsEndpoint(spec.ID):
		return false
	case kind.Traits.Loading.FromNav2:
		isChoice := slices.ContainsFunc(kind.Traits.Data.World, func(key engine.WorldKey) bool { return spec.Port(key.Feeds) == binding })
		return port.Role != engine.ReportsError && port.Direction != engine.Unknown && !port.Type.IsNumber() && !isChoice
	}
	return kind.Origin >= engine.StandIn
}

// describeWriter takes in the inputs that the file gives, since the value is made from them.
func describeWriter(m *engine.Machine, spec *engine.Spec) string {
	var inputs []string
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		switch {
		case !binding.Given || binding.Port.Direction == engine.Out:
		case binding.Key == "":
			inputs = append(inputs, fmt.Sprintf("%s=%s", binding.Port.Name, plainest(value.Text(binding.Text))))
		case binding.Port.Direction == engine.In && m.Peek().Entry(binding.Ref.Slot).Value.Empty():
			inputs = append(inputs, fmt.Sprintf("%s={%s}", binding.Port.Name, homeOf(m.Peek(), binding.Ref.Slot).name))
		}
	}
	slices.Sort(inputs)
	return fmt.Sprintf("%s%q", spec.Type, inputs)
}

func describeReader(spec *engine.Spec, port string) string {
	if port == "" {
		return "a script"
	}
	return port + " of " + spec.Type
}

// readsOf yields the entries that a node reads, each with the name of the port, or with none for a script.
func readsOf(m *engine.Machine, spec *engine.Spec) iter.Seq2[string, blackboard.Slot] {
	return func(yield func(string, blackboard.Slot) bool) {
		for _, binding := range portsOf(m, spec) {
			if binding.Key != "" && binding.Given && binding.Port.Direction != engine.Out && !yield(binding.Port.Name, binding.Ref.Slot) {
				return
			}
		}
		for code := range inspect.Scripts(m, spec) {
			for i, name := range code.Names {
				if name.Read && !yield("", code.Slots[i]) {
					return
				}
			}
		}
	}
}
