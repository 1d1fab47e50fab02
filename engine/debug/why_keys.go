package debug

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/value"
)

// explainKeys gives the values that a node's decision rested on, as they were at a fact.
func (c *chain) explainKeys(spec *engine.Spec, index int, raised bool) {
	var names []string
	for _, code := range c.scriptsOf(spec) {
		if code.Assigns && !raised { // it decides nothing
			continue
		}
		for i, name := range code.Names {
			if name.Read && !c.machine.Peek().Entry(code.Slots[i]).Private {
				names = append(names, name.Text)
			}
		}
	}
	decides := spec.Kind.Origin < engine.StandIn && spec.Kind.Category != engine.SubTree && c.machine.Mock(spec.ID) == nil
	const most = 4
	for _, name := range names[:min(len(names), most)] {
		c.explainKey(spec, blackboard.Key{Scope: spec.Scope, Name: name}, index, true)
	}
	for _, binding := range spec.Ports[:min(len(spec.Ports), 4*most)] {
		if binding.Key != "" && binding.Port.Direction != engine.Out && binding.Given {
			c.explainKey(spec, blackboard.Key{Scope: spec.Scope, Name: binding.Key}, index, decides)
		}
	}
}

// explainKey tells of a key that decided something. Of any other, such as a stand-in's, it tells only
// what would surprise the node's C++.
func (c *chain) explainKey(reader *engine.Spec, key blackboard.Key, index int, decides bool) {
	layout := c.built.Board.Layout()
	home := layout.Home(key)
	held, write := c.valueAt(home, index)
	at := c.now
	if index < len(c.facts) {
		at = c.facts[index].at
	}
	call := c.built.CallOf(home.Scope)
	if held.Empty() {
		outer := layout.Home(blackboard.Key{Scope: layout.Scope(home.Scope).Parent, Name: home.Name})
		if beyond, _ := c.valueAt(outer, index); call != 0 && !beyond.Empty() {
			c.say(call, at, `%s is not set inside %s, although its caller has it (%s): it was not remapped. Add %s="{%[4]s}" to the SubTree`,
				home.Name, c.label(call), beyond, home.Name)
		} else if decides && !c.isEnum(key.Name) {
			c.say(reader.ID, at, "%s is not set", key.Name)
		}
		return
	}
	text := fmt.Sprintf("%s is %s", key.Name, held)
	switch stamp := c.board.Lookup(home).Written; {
	case write == nil && stamp.Author == blackboard.Loader && held.Type() == value.String && isBoolean(held.Text()):
		c.say(call, at, "%s: text, not a boolean, because a constant on the SubTree %s arrives as text unless it is a number. Pass 1 or 0, or compare it with == true", text, c.label(call))
	case !decides:
	case write != nil:
		c.sayWritten(text, held, write.Node, write.Tick, write.at)
	case stamp.Author == blackboard.Loader:
		c.say(call, at, "%s, a constant on the SubTree %s", text, c.label(max(call, engine.Root)))
	case stamp.Author == blackboard.Host:
		c.say(reader.ID, at, "%s, which is bttui's assumption", text)
	default:
		c.sayWritten(text, held, engine.NodeID(stamp.Author), stamp.Tick, EndOfTick(stamp.Tick))
	}
}

func isBoolean(text string) bool {
	_, ok := value.ParseWhole(text, value.Bool)
	return ok
}

func (c *chain) sayWritten(text string, held value.Value, writer engine.NodeID, tick uint32, at Moment) {
	if writer == 0 {
		c.say(0, at, "%s, as you set it", text)
		return
	}
	codes := c.built.Spec(writer).Kind.Codes
	if i := slices.IndexFunc(codes, func(code engine.Code) bool { return int64(code.Number) == held.Int() }); i >= 0 && held.Type().IsInteger() {
		text += " (" + codes[i].Name + ")"
	}
	c.say(writer, at, "%s, written by %s in tick %d", text, c.label(writer), tick)
}

// explainStaleGuards looks, on the node and above it, for a guard that would now decide otherwise but
// is not read while its node runs.
func (c *chain) explainStaleGuards(id engine.NodeID) {
	for ; id != 0; id = c.built.Spec(id).Parent {
		spec := c.built.Spec(id)
		if c.machine.Status(id) != engine.Running {
			continue
		}
		stale := func(name string, code *script.Bound, matters bool, advice string) {
			if code == nil || code.Assigns {
				return
			}
			if holds, err := c.test(code.Program, spec.Scope); err == nil && holds == matters {
				c.say(id, c.now, `The %s="%s" of %s is %t now, but it is read only on entry, not while %[3]s runs. %[5]s`, name, code.Text, spec.Label(), holds, advice)
			}
		}
		for condition := engine.FailureIf; spec.ScriptAttributes != nil && condition < engine.While; condition++ {
			stale(engine.ScriptAttributeNames[condition], spec.ScriptAttributes[condition], true, "Only _while is read on every tick")
		}
		for _, binding := range spec.Ports {
			if spec.Kind.Category == engine.Decorator {
				stale(binding.Port.Name, binding.Script, false, "A ReactiveSequence with a ScriptCondition reads it on every tick")
			}
		}
	}
}
