package simulation

import (
	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/replay"
	"bttui/views/scene"
)

// runScene is the session's run, with what the debugger has to add about each node.
type runScene struct {
	session  *debug.Session
	findings *findings
	halts    *haltTravel
	times    *times
	markOf   func(engine.NodeID) scene.Mark
}

func (s runScene) Node(id engine.NodeID) scene.Node {
	node := scene.OfRun(s.session.Run(), id)
	node.Takes = s.times.of(id)
	node.Mark = s.markOf(id)
	if finding := s.findings.byNode[id]; finding != nil {
		node.Finding = severityOf(finding)
	}
	if s.halts.isAt(id) && node.State != scene.Raised && node.State != scene.Asking {
		node.State = scene.BeingHalted
	}
	return node
}

// markOf returns the mark that matters most of those that a node has.
func (s *Simulation) markOf(id engine.NodeID) scene.Mark {
	switch effect := s.session.Effect(); {
	case s.differingNode() == id:
		return scene.Differs
	case s.session.Breakpoints().At(id) != nil:
		return scene.HasBreakpoint
	case effect != nil && effect.Added[id]:
		return scene.Added
	case effect != nil && effect.Changed[id]:
		return scene.Edited
	case s.workspace.Outline.IsMuted(id):
		return scene.Muted
	}
	return scene.Unmarked
}

func (s runScene) Active() engine.NodeID { return activeNode(s.session.Run()) }

func (s runScene) Pointer() engine.NodeID { return stoppedAt(s.session.Run()) }

// stoppedAt returns the node at which a run is paused or has raised an error, or 0.
func stoppedAt(run *replay.Run) engine.NodeID {
	if at, paused := run.Paused(); paused {
		return at.Node
	}
	if raised := run.Raised(); raised != nil {
		return raised.Node.ID
	}
	return 0
}

// activeNode returns the node that a run is about at this moment, or 0 before its first tick.
func activeNode(run *replay.Run) engine.NodeID {
	if stopped := stoppedAt(run); stopped != 0 {
		return stopped
	}
	if running := run.Running(1); len(running) > 0 {
		return running[0]
	}
	if run.Machine().Ticks() == 0 {
		return 0
	}
	return engine.Root
}
