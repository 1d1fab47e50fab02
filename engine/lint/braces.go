package lint

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/value"
)

// checkBraces finds a port that names a key without braces, or has them where a name is wanted.
func (c *checker) checkBraces(spec *engine.Spec) {
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		switch {
		case !binding.Given:
		case binding.Key != "":
			c.checkBracedName(spec, binding)
		case !script.IsName(binding.Text):
		case spec.Kind.Category == engine.SubTree:
			c.checkBareRemapping(spec, binding)
		case binding.Port.Direction == engine.Out:
			c.checkBareOutput(spec, binding)
		default:
			c.checkBareInput(spec, binding)
		}
	}
}

func (c *checker) checkBareOutput(spec *engine.Spec, binding *engine.Binding) {
	c.report(OutputBraces, spec, `%s is an output of %s, and without braces it is written nowhere; write %[1]s="{%[3]s}"`, binding.Port.Name, spec.Type, binding.Text)
}

// checkBareRemapping finds a constant of a call that is the name of one of the caller's keys, or of the port itself.
func (c *checker) checkBareRemapping(call *engine.Spec, binding *engine.Binding) {
	const message = `%s gets the text '%s' as its %s, and not the key of that name%s; write %[3]s="{%[2]s}"`
	if user := c.userOf(call.Scope, binding.Text); user != nil {
		c.report(InputBraces, call, message, call.Type, binding.Text, binding.Port.Name, " that "+c.placed(user, call)+" uses")
	} else if binding.Text == binding.Port.Name {
		c.report(InputBraces, call, message, call.Type, binding.Text, binding.Port.Name, "")
	}
}

// checkBareInput finds a text that chooses a case, which is then always the same one. On any other input a text is
// usual, and is reported only if it names a key which is written and never read.
func (c *checker) checkBareInput(spec *engine.Spec, binding *engine.Binding) {
	port := binding.Port
	if port.Role == engine.SelectsCase {
		c.report(InputBraces, spec, `the %s of %s is the text '%s', so it always takes the same child; for the key, write %[1]s="{%[3]s}"`, port.Name, spec.Label(), binding.Text)
		return
	}
	namesKey := port.NamesKey || port.Role != engine.NoRole
	isOwnLeaf := spec.Kind.Origin >= engine.StandIn && port.Type != value.String
	takesValue := isOwnLeaf || binding == spec.Port(spec.Kind.Traits.Data.Stores)
	if port.Direction != engine.In || namesKey || !takesValue || binding.Text == port.Default {
		return
	}
	ref, known := c.Board.Find(blackboard.Key{Scope: spec.Scope, Name: binding.Text})
	if !known || c.readers[ref.Slot] != nil || len(c.writers[ref.Slot]) == 0 || len(c.creators[ref.Slot]) > len(c.writers[ref.Slot]) {
		return
	}
	if writer := c.writers[ref.Slot][0]; writer != spec {
		c.report(InputBraces, spec, `the %s of %s is the text '%s', and nothing reads the key of that name that %s writes; write %[1]s="{%[3]s}"`,
			port.Name, spec.Label(), binding.Text, c.placed(writer, spec))
	}
}

// checkBracedName finds braces around the name of the key that a node is to write.
func (c *checker) checkBracedName(spec *engine.Spec, binding *engine.Binding) {
	if binding.Port.Role == engine.NamesOutput && spec.Kind.Traits.Data.Stores.IsSet() && !c.supplied(binding.Ref.Slot) {
		c.report(OutputBraces, spec, `with braces, %s looks in the key %s for the name of the key to write, and nothing sets that; write %s="%[2]s"`,
			spec.Type, binding.Key, binding.Port.Name)
	}
}

// userOf returns a node that writes or reads a key, or nil.
func (c *checker) userOf(scope blackboard.ScopeID, name string) *engine.Spec {
	ref, known := c.Board.Find(blackboard.Key{Scope: scope, Name: name})
	switch {
	case !known:
		return nil
	case len(c.creators[ref.Slot]) > 0:
		return c.creators[ref.Slot][0]
	}
	return c.readers[ref.Slot]
}
