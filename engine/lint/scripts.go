package lint

import (
	"fmt"
	"iter"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/value"
)

// givenScript is a script that the file gives a node.
type givenScript struct {
	*script.Bound
	attribute string
	// isCondition is set if the node goes by the script's value. Otherwise it runs the script for what that writes.
	isCondition bool
	isPort      bool
}

// givenScripts yields the scripts of a node's attributes and, for one of the library's nodes, of its ports.
func givenScripts(spec *engine.Spec) iter.Seq[givenScript] {
	return func(yield func(givenScript) bool) {
		for attribute := engine.FailureIf; attribute <= engine.Post; attribute++ {
			given := givenScript{Bound: spec.Script(attribute), attribute: engine.ScriptAttributeNames[attribute], isCondition: attribute <= engine.While}
			if given.Bound != nil && !yield(given) {
				return
			}
		}
		if spec.Kind.Origin != engine.Library {
			return
		}
		for i := range spec.Ports {
			binding := &spec.Ports[i]
			given := givenScript{Bound: binding.Script, attribute: binding.Port.Name, isCondition: spec.Kind.Category != engine.Action, isPort: true}
			if given.Bound != nil && !yield(given) {
				return
			}
		}
	}
}

// checkScripts finds a comparison where an assignment belongs, the reverse, and text where a number does.
func (c *checker) checkScripts(spec *engine.Spec) {
	for code := range givenScripts(spec) {
		assigned := code.EndsInAssignment()
		switch {
		case code.isCondition && assigned != "":
			c.report(ScriptEffect, spec, "the %s of %s is a condition, but it assigns to %s; to compare, write ==", code.attribute, spec.Label(), assigned)
		case code.isCondition:
		case code.isPort && code.EndsInValue():
			c.report(ScriptEffect, spec, "%s always succeeds, whatever the value of %q; to test that, use a ScriptCondition, and to assign, write :=", spec.Label(), code.Text)
		case code.HasIdleStatement():
			c.report(ScriptEffect, spec, "the %s of %s works out a value that nothing uses; to assign, write :=", code.attribute, spec.Label())
		}
		c.checkTextOperands(spec, code)
	}
}

func (c *checker) checkTextOperands(spec *engine.Spec, code givenScript) {
	for _, use := range code.NumericUses(code.isCondition) {
		text, giver := c.fixedText(code.Slots[use.Name])
		if giver == nil {
			continue
		}
		name := code.Names[use.Name].Text
		mend := "set it with a Script, which keeps a number a number"
		if test := testOfFlag(name, text); use.IsFlag && test != "" {
			mend = fmt.Sprintf("write %s in place of %s", test, name)
		}
		c.report(TextAsNumber, spec, "the %s of %s throws, since %s is the text '%s' that %s (%s) gives it; %s",
			code.attribute, spec.Label(), name, text, giver.Label(), giver.Pos.SeenFrom(spec.Pos), mend)
	}
}

// testOfFlag returns an expression for whether a key is true, if it holds a text that is spelt like this one.
// It returns "" for a text that is no boolean.
func testOfFlag(name, text string) string {
	switch text {
	case "true", "false":
		return "(" + name + " == true)"
	case "0", "1":
		return "(" + name + " == 1)"
	case "True", "False":
		return "(" + name + " == 'True')"
	case "TRUE", "FALSE":
		return "(" + name + " == 'TRUE')"
	}
	return ""
}

// fixedText returns a text that an entry gets from the file, and the node that gives it. That node is nil unless
// the entry can hold nothing but text.
func (c *checker) fixedText(slot blackboard.Slot) (string, *engine.Spec) {
	entry := c.Board.Entry(slot)
	if entry.Declared != value.Any && entry.Declared != value.String || c.mayHoldNumber[slot] {
		return "", nil
	}
	if entry.Written.Author == blackboard.Loader {
		call := c.CallOf(c.Board.Key(slot).Scope)
		if entry.Value.Type() != value.String || call == 0 {
			return "", nil
		}
		return entry.Value.Text(), c.Spec(call)
	}
	// The robot's program may have given a key of the root its type first, unless the whole tree is in view.
	if len(c.writers[slot]) == 0 || c.Board.Key(slot).Scope == blackboard.Root && !c.isAllInView() {
		return "", nil
	}
	writer := c.writers[slot][0]
	return writer.Port(writer.Kind.Traits.Data.Stores).Text, writer
}
