package nodes

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
)

const notUpdated = "nothing has written its entry since it last looked"

// watcher is the memory of a node that looks for writes to an entry.
type watcher struct {
	seen    blackboard.Version
	running bool
}

// watchEntry declares the port that names the entry, and returns a function that looks for a new write to it.
func watchEntry(k *engine.Kind) func(*engine.Node, *watcher) (updated bool) {
	port := k.Port(engine.Port{Name: "entry", NamesKey: true, Required: true, Help: "the key to watch"})
	return func(n *engine.Node, w *watcher) bool {
		entry := n.Board().Entry(n.Binding(port).Ref.Slot)
		if !entry.Exists || entry.Version == w.seen {
			return false
		}
		w.seen = entry.Version
		return true
	}
}

func describeWatcher(_ *engine.Node, w *watcher) engine.Insight {
	return engine.Insight{Fields: []engine.Field{parts.Number("writes seen", int32(w.seen))}}
}

func wasEntryUpdated() *engine.Kind {
	k := &engine.Kind{Name: "WasEntryUpdated", Category: engine.Action,
		Help: "Succeeds if an entry has been written since it last looked, even with the same value."}
	updated := watchEntry(k)
	k.Traits.Outcomes = engine.Always(engine.Finishes)
	written := k.Reason("its entry has been written since it last looked")
	unwritten := k.Reason(notUpdated)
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

func unlessUpdated(d dialect.Dialect, name string, otherwise engine.Status) *engine.Kind {
	k := &engine.Kind{Name: name, Category: engine.Decorator,
		Help: "Runs its child if an entry has been written since it last looked. Otherwise it returns " + otherwise.String() + "."}
	updated := watchEntry(k)
	k.Traits.Outcomes = engine.ChildOr(engine.OutcomesOf(otherwise))
	k.Traits.Flow.AbandonsChildren = d.Has(dialect.UpdatedDecoratorsAbandonChild)
	if !k.Traits.Flow.AbandonsChildren {
		k.Traits.Timing.Course = func(c engine.Course) engine.Stage { return childUnless(c, otherwise) }
	}
	k.Traits.Bug = func(*engine.Spec) dialect.Quirk { return dialect.UpdatedDecoratorsAbandonChild }
	unwritten := k.Reason(notUpdated)
	line := k.Describe("if child not running and no new write:\n  return " + otherwise.String() + parts.PassesOn)
	hold, pass := line("no new write")+1, line("return status")
	return engine.Define(k, engine.Behavior[watcher]{
		Tick: func(n *engine.Node, w *watcher) engine.Status {
			if !w.running && !updated(n, w) {
				n.Because(unwritten, nil, 0, 0)
				return n.Return(hold, otherwise)
			}
			result := parts.TickChild(n, 0)
			w.running = result == running
			return n.Return(pass, result)
		},
		Halt: func(n *engine.Node, w *watcher) {
			w.running = false
			if n.Child(0).Status() == running {
				n.Meets(dialect.UpdatedDecoratorsAbandonChild)
			}
		},
		Describe: describeWatcher,
	})
}
