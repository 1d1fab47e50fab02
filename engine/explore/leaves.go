package explore

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/nodes"
)

// isFree reports whether a node's result hangs on the outside world, and no mock of the user's decides it.
func isFree(m *engine.Machine, spec *engine.Spec) bool {
	if mock := m.Mock(spec.ID); mock != nil {
		return mock.Asks() || mock.Rank == engine.Usual
	}
	return spec.IsLeaf() && spec.Fault == "" && spec.Kind.Origin >= engine.Model
}

// outputs is who reads each entry that a free leaf writes. It is nil where that cannot be told: a key's name
// is known only as the tree runs, or the scenario has scripts of its own.
type outputs map[blackboard.Slot][]*engine.Spec

func outputsOf(m *engine.Machine, scripted bool) outputs {
	written, read := outputs{}, outputs{}
	for spec := range m.Tree().All() {
		free, mock := isFree(m, spec), m.Mock(spec.ID)
		reads := func(slot blackboard.Slot) { read[slot] = append(read[slot], spec) }
		for code := range spec.AllScripts {
			for _, slot := range code.Slots {
				reads(slot)
			}
		}
		for i := 0; !free && mock != nil && i < len(mock.Plays); i++ {
			scripted = scripted || mock.Plays[i].Do != nil || mock.Plays[i].With != nil
		}
		for _, binding := range spec.Ports {
			switch {
			case binding.Key == "": // the text may be the name of a key
				if ref, known := m.Peek().Find(blackboard.Key{Scope: spec.Scope, Name: binding.Text}); known && !free {
					reads(ref.Slot)
				}
			case binding.Port.Script || binding.Port.Name == "output_key":
				scripted = true
			case free && binding.Port.Direction == engine.Out:
				written[binding.Ref.Slot] = nil
			case !free && mock == nil && spec.Kind.Category != engine.SubTree:
				reads(binding.Ref.Slot)
			}
		}
	}
	if scripted {
		return nil
	}
	for slot := range written {
		written[slot] = read[slot]
	}
	return written
}

func (o outputs) unread() map[blackboard.Slot]bool {
	unread := map[blackboard.Slot]bool{}
	for slot, readers := range o {
		unread[slot] = readers == nil
	}
	return unread
}

// tellsApart reports whether anything could act differently on two error codes in an entry.
func (o outputs) tellsApart(slot blackboard.Slot, a, b int) bool {
	return o == nil || slices.ContainsFunc(o[slot], func(reader *engine.Spec) bool {
		helpful := nodes.HelpfulCodes(reader)
		return helpful == nil || reader.ScriptAttributes != nil || slices.Contains(helpful, int64(a)) != slices.Contains(helpful, int64(b))
	})
}

// optionsOf returns what a free leaf can do, the most ordinary first. Of error codes that nothing tells
// apart, it gives one.
func (o outputs) optionsOf(leaf *engine.Spec) []engine.Play {
	options := []engine.Play{{Status: engine.Success}, {Status: engine.Failure}}
	if leaf.Kind.Usual != nil && leaf.Kind.Usual(leaf).Plays[0].Status == engine.Failure {
		slices.Reverse(options)
	}
	if !leaf.Kind.MayRun() {
		return options
	}
	options = append(options, engine.Play{Status: engine.Running})
	unknown, hasCodes := leaf.Kind.CodeNumber("UNKNOWN")
	if !hasCodes {
		return options
	}
	given := []int{unknown}
	for _, code := range leaf.Kind.Codes {
		if !slices.ContainsFunc(given, func(other int) bool { return other == code.Number || !o.differ(leaf, other, code.Number) }) {
			options[1].Code = "UNKNOWN"
			given, options = append(given, code.Number), append(options, engine.Play{Status: engine.Failure, Code: code.Name})
		}
	}
	return options
}

func (o outputs) differ(leaf *engine.Spec, a, b int) bool {
	return slices.ContainsFunc(leaf.Ports, func(port engine.Binding) bool {
		return port.Key != "" && strings.HasPrefix(port.Port.Name, "error_") && o.tellsApart(port.Ref.Slot, a, b)
	})
}
