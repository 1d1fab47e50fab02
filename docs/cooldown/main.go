// Command cooldown is bttui with one more kind of node. Try: go run ./docs/cooldown docs/cooldown/beep.xml
package main

import (
	"bttui/cmd/bttui/cli"
	"bttui/engine"
	"bttui/engine/value"
)

func cooldown() *engine.Kind {
	k := &engine.Kind{Name: "MyCooldown", Category: engine.Decorator, Help: "Fails for a while after its child succeeds."}
	pause := k.Port(engine.Port{Name: "cooldown_sec", Type: value.Double, Required: true})
	k.Traits.Outcomes = engine.ChildOr(engine.Fails) // So `check` knows that it runs only if its child does.
	tooSoon := k.Reason("{node} may not run again until {a:time}")
	type memory struct{ until engine.Time } // It is plain data, so the engine can rewind it.
	return engine.Define(k, engine.Behavior[memory]{
		Tick: func(n *engine.Node, m *memory) engine.Status {
			n.Start()
			if n.Now() < m.until {
				n.Because(tooSoon, n.Child(0), int64(m.until), 0)
				n.ResetChild(0)
				return engine.Failure
			}
			status := n.Child(0).Tick()
			if status == engine.Success {
				m.until = n.Now().Add(engine.Seconds(n.Need(pause).Float()))
				n.SetTimer(m.until) // This lists the moment among the deadlines.
			}
			return status
		},
	})
}

func main() { cli.Main(cooldown()) }
