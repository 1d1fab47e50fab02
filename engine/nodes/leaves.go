package nodes

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

func always(name string, result engine.Status) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Action, Help: "Returns " + result.String() + "."}
	return engine.Stateless(k, func(*engine.Node) engine.Status { return result })
}

func scriptAction() *engine.Kind {
	k := &engine.Kind{Name: "Script", Category: engine.Action, Help: "Runs a script and succeeds."}
	code := k.Port(engine.Port{Name: "code", Type: value.String, Script: true, Required: true, Help: "the script"})
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Run(n.Script(code))
		return success
	})
}

func scriptCondition() *engine.Kind {
	k := &engine.Kind{Name: "ScriptCondition", Category: engine.Condition, Help: "Succeeds if a script is true, and fails if it is false."}
	code := k.Port(engine.Port{Name: "code", Script: true, Required: true, Help: "the script"})
	isTrue, isFalse := k.Reason("its script is true"), k.Reason("its script is false")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		if n.Test(n.Script(code)) {
			n.Because(isTrue, nil, 0, 0)
			return success
		}
		n.Because(isFalse, nil, 0, 0)
		return failure
	})
}

// KeyWrittenBy returns the key that a SetBlackboard node writes, or "" for any other node.
func KeyWrittenBy(spec *engine.Spec) string {
	if spec.Kind.Origin != engine.Library || spec.Kind.Name != "SetBlackboard" {
		return ""
	}
	return spec.Binding("output_key").Literal.Text()
}

func setBlackboard() *engine.Kind {
	k := &engine.Kind{Name: "SetBlackboard", Category: engine.Action, Help: "Writes a text, or a copy of another entry, to a key."}
	from := k.Port(engine.Port{Name: "value", Required: true, Help: "the text, or a {key} to copy"})
	to := k.Port(engine.Port{Name: "output_key", Required: true, Help: "the name of the key to write, without braces"})
	nothing := k.Reason("the entry to copy has no value")
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		target, board := n.Key(n.Need(to).Text()), n.Board()
		v, _ := n.Input(from)
		entry := board.Entry(target.Slot)
		if source := &n.Spec().Ports[from]; source.Key != "" {
			original := board.Entry(source.Ref.Slot)
			if !original.Exists {
				n.Need(from)
			}
			if !entry.Exists {
				*entry = blackboard.Entry{Exists: true, Declared: original.Declared}
			}
			if n.Has(dialect.SetBlackboardCopiesUnchecked) {
				board.Store(target.Slot, v)
				return success
			}
		}
		if v.Empty() {
			n.Because(nothing, nil, 0, 0)
			return failure
		}
		if !entry.Exists && n.Has(dialect.SetBlackboardDeclaresType) {
			entry.Declared = v.Type()
		}
		stored, err := convertForEntry(v, *entry)
		if err != nil {
			n.Raise("cannot write %s, which is declared %s: %w", board.Key(target.Slot).Name, entry.Declared, err)
		}
		board.Store(target.Slot, stored)
		return success
	})
}

// convertForEntry gives a value the type of the entry that SetBlackboard writes it to.
func convertForEntry(v value.Value, entry blackboard.Entry) (value.Value, error) {
	switch {
	case v.Type() == value.String && entry.Declared == value.Any:
		// The library erases an entry that a script made. bttui writes it, keeping a number a number.
		if number, ok := value.ParseWhole(v.Text(), entry.Value.Type()); ok {
			return number, nil
		}
		return v, nil
	case v.Type() == value.String || entry.Declared == value.Any || entry.Declared == v.Type():
		return v.To(entry.Declared)
	}
	return value.Value{}, &value.MismatchError{Value: v}
}

func unsetBlackboard() *engine.Kind {
	k := &engine.Kind{Name: "UnsetBlackboard", Category: engine.Action,
		Help: "Removes an entry from the blackboard of its own tree. A remapped or global key is left alone."}
	key := k.Port(engine.Port{Name: "key", Type: value.String, Required: true, Help: "the name of the key, without braces"})
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		name := n.Need(key).Text()
		ref, board := n.Key(name), n.Board()
		if board.Key(ref.Slot) == (blackboard.Key{Scope: n.Spec().Scope, Name: name}) {
			board.Unset(ref.Slot)
		}
		return success
	})
}

const notUpdated = "nothing has written its entry since it last looked"

// watcher is the memory of a node that looks for writes to an entry.
type watcher struct {
	seen    blackboard.Version
	running bool
}

// watchEntry declares the port that names the entry, and returns the look at it.
func watchEntry(k *engine.Kind) func(*engine.Node, *watcher) (updated bool) {
	port := k.Port(engine.Port{Name: "entry", NamesKey: true, Required: true, Help: "the key to watch"})
	return func(n *engine.Node, w *watcher) bool {
		entry := n.Board().Entry(n.Spec().Ports[port].Ref.Slot)
		if !entry.Exists || entry.Version == w.seen {
			return false
		}
		w.seen = entry.Version
		return true
	}
}

func describeWatcher(_ *engine.Node, w *watcher) engine.Insight {
	return engine.Insight{Fields: []engine.Field{field("writes seen", int32(w.seen))}}
}

func wasEntryUpdated() *engine.Kind {
	k := &engine.Kind{Name: "WasEntryUpdated", Category: engine.Action,
		Help: "Succeeds if an entry has been written since it last looked, even with the same value."}
	updated := watchEntry(k)
	written, unwritten := k.Reason("its entry has been written since it last looked"), k.Reason(notUpdated)
	return engine.Define(k, engine.Behavior[watcher]{
		Tick: func(n *engine.Node, w *watcher) engine.Status {
			if updated(n, w) {
				n.Because(written, nil, 0, 0)
				return success
			}
			n.Because(unwritten, nil, 0, 0)
			return failure
		},
		Describe: describeWatcher,
	})
}

func unlessUpdated(name string, otherwise engine.Status) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Decorator,
		Help: "Runs its child if an entry has been written since it last looked. Otherwise it returns " + otherwise.String() + "."}
	updated := watchEntry(k)
	returned, unwritten := engine.ChildReturned, k.Reason(notUpdated)
	line := k.Describe("if child not running and no new write:\n  return " + otherwise.String() + passesOn)
	hold, pass := line("no new write")+1, line("return status")
	return engine.Define(k, engine.Behavior[watcher]{
		Tick: func(n *engine.Node, w *watcher) engine.Status {
			if !w.running && !updated(n, w) {
				n.Because(unwritten, nil, 0, 0)
				return n.Return(hold, otherwise)
			}
			result := tickChild(n, returned)
			w.running = result == running
			return n.Return(pass, result)
		},
		Halt:     func(_ *engine.Node, w *watcher) { w.running = false },
		Describe: describeWatcher,
	})
}
