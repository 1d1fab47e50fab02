package btxml

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// locals resolves a kind's own variables to a scope of the node's, and any other name as usual.
type locals struct {
	*blackboard.Layout
	own map[string]blackboard.Ref
}

func (l locals) Resolve(key blackboard.Key) blackboard.Ref {
	if ref, ok := l.own[key.Name]; ok {
		return ref
	}
	return l.Layout.Resolve(key)
}

// bindLocals gives a node the variables and the scripts that its kind declares.
func (b *builder) bindLocals(spec *engine.Spec) {
	if len(spec.Kind.Locals) == 0 {
		return
	}
	names := locals{Layout: b.board.Layout(), own: map[string]blackboard.Ref{}}
	scope := names.AddScope(blackboard.Scope{Name: spec.Label(), Parent: spec.Scope, Private: true})
	for i, local := range spec.Kind.Locals {
		ref, entry := b.board.Declare(blackboard.Key{Scope: scope, Name: local.Name}, value.Any)
		entry.Value = local.Initial
		entry.Private = true
		names.own[local.Name] = ref
		if i == 0 {
			spec.Locals = ref.Slot
		}
	}
	for _, program := range spec.Kind.Scripts {
		spec.Scripts = append(spec.Scripts, program.Bind(names, spec.Scope))
	}
}
