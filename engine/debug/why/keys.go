package why

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/script"
	"bttui/engine/value"
)

// scriptFilter is the scripts of a node whose keys are wanted.
type scriptFilter uint8

const (
	decidingScripts scriptFilter = iota // those that do not assign
	allScripts
)

// Bounds on what an explanation looks at in one node.
const (
	mostScriptKeys = 4
	mostPorts      = 16
)

// explainKeys gives the values that a node's decision rested on, as they were at a fact.
func (c *chain) explainKeys(spec *engine.Spec, index int, wanted scriptFilter) {
	var names []string
	var deciding []*script.Bound
	for code := range inspect.Scripts(c.machine, spec) {
		if code.Assigns && wanted == decidingScripts {
			continue
		}
		deciding = append(deciding, code)
		for i, name := range code.Names {
			if name.Read && !c.machine.Peek().Entry(code.Slots[i]).Private {
				names = append(names, name.Text)
			}
		}
	}
	for _, name := range names[:min(len(names), mostScriptKeys)] {
		c.explainKey(spec, name, index, true)
	}
	for _, code := range deciding {
		c.explainTextComparison(spec, code, index)
	}
	portsDecide := spec.Kind.Origin < engine.StandIn && spec.Kind.Category != engine.SubTree && c.machine.Mock(spec.ID) == nil
	for _, binding := range spec.Ports[:min(len(spec.Ports), mostPorts)] {
		if binding.Key != "" && binding.Port.Direction != engine.Out && binding.Given {
			c.explainKey(spec, binding.Key, index, portsDecide)
		}
	}
}

// momentOf returns the moment of a fact, or the present for the index after the last.
func (c *chain) momentOf(index int) replay.Moment {
	if index < len(c.facts) {
		return c.facts[index].at
	}
	return c.now
}

// explainTextComparison says when a script went by the letters of two texts.
func (c *chain) explainTextComparison(reader *engine.Spec, code *script.Bound, index int) {
	compared, found := code.ComparesTexts(func(name int) value.Value {
		held, _ := c.valueAt(c.machine.Peek().Key(code.Slots[name]), index)
		return held
	})
	if found {
		c.add(reader.ID, c.momentOf(index), ComparedAsText(compared))
	}
}

// explainKey tells of a key that decided something. Of any other, such as a stand-in's, it tells only what would
// surprise the node's C++.
func (c *chain) explainKey(reader *engine.Spec, name string, index int, decides bool) {
	layout := c.tree.Board.Layout()
	home := layout.Home(blackboard.Key{Scope: reader.Scope, Name: name})
	call := c.tree.CallOf(home.Scope)
	held, written := c.valueAt(home, index)
	at := c.momentOf(index)
	if held.Empty() {
		callers, _ := c.valueAt(layout.Home(blackboard.Key{Scope: layout.Scope(home.Scope).Parent, Name: home.Name}), index)
		if call != 0 && !callers.Empty() {
			mend, _ := layout.Scope(home.Scope).Remapping(home.Name)
			c.add(call, at, NotRemapped{Key: home.Name, Call: call, CallersValue: callers, Mend: mend})
		} else if decides && !inspect.IsEnum(c.machine, name) {
			c.add(reader.ID, at, Unset{Key: name})
		}
		return
	}
	claim := Holds{Key: name, Value: held}
	stamp := c.board.Lookup(home).Written
	isConstant := written == nil && stamp.Author == blackboard.Loader
	switch {
	case isConstant && isBooleanText(held):
		claim.Source = FromTextConstant
		claim.By = call
		c.add(call, at, claim)
	case !decides:
	case written != nil:
		c.addWrite(claim, written.Node, written.Tick, written.at)
	case isConstant:
		claim.Source = FromConstant
		claim.By = max(call, engine.Root)
		c.add(call, at, claim)
	case stamp.Author == blackboard.Host:
		claim.Source = FromAssumption
		c.add(reader.ID, at, claim)
	default:
		c.addWrite(claim, engine.NodeID(stamp.Author), stamp.Tick, replay.EndOfTick(stamp.Tick))
	}
}

func isBooleanText(v value.Value) bool {
	if v.Type() != value.String {
		return false
	}
	_, parses := value.ParseWhole(v.Text(), value.Bool)
	return parses
}

// addWrite adds a value that a node wrote or, if writer is 0, that the user set.
func (c *chain) addWrite(claim Holds, writer engine.NodeID, tick uint32, at replay.Moment) {
	if writer == 0 {
		claim.Source = FromUser
		c.add(0, at, claim)
		return
	}
	claim.By = writer
	claim.Tick = tick
	for _, code := range c.tree.Spec(writer).Kind.Codes {
		if claim.Value.Type().IsInteger() && int64(code.Number) == claim.Value.Int() {
			claim.Code = code.Name
			break
		}
	}
	c.add(writer, at, claim)
}

// explainStaleGuards looks, on a node and above it, for a guard that would now decide otherwise but is not read while
// its node runs.
func (c *chain) explainStaleGuards(from engine.NodeID) {
	for id := from; id != 0; id = c.tree.Spec(id).Parent {
		spec := c.tree.Spec(id)
		if c.machine.Status(id) != engine.Running {
			continue
		}
		for attribute := engine.FailureIf; spec.ScriptAttributes != nil && attribute < engine.While; attribute++ {
			if code := spec.ScriptAttributes[attribute]; c.evaluatesTo(true, code, spec) {
				c.add(id, c.now, StaleGuard{Node: id, Name: engine.ScriptAttributeNames[attribute], Script: code.Text})
			}
		}
		for _, binding := range spec.Ports {
			if spec.Kind.Category == engine.Decorator && c.evaluatesTo(false, binding.Script, spec) {
				c.add(id, c.now, StaleGuard{Node: id, Name: binding.Port.Name, Script: binding.Script.Text, InPort: true})
			}
		}
	}
}

// evaluatesTo reports whether a script is a condition that now has a result. The script may be nil.
func (c *chain) evaluatesTo(result bool, code *script.Bound, spec *engine.Spec) bool {
	if code == nil || code.Assigns {
		return false
	}
	holds, err := inspect.Test(c.machine, code.Program, spec.Scope)
	return err == nil && holds == result
}
