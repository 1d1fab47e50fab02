package simulation

import (
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/views/ui"
)

// haltPause is how long play lingers when a timer halts a node. The tick that reports the halt comes at the same
// instant, and would hide it.
const haltPause = 700 * time.Millisecond

func (s *Simulation) togglePlay() ui.Reply {
	switch {
	case s.player.Playing():
		s.player.Stop()
		if s.worker.busy() && !s.worker.working() {
			return s.worker.cancel()
		}
		return ui.Reply{}
	case s.worker.working():
		return ui.Fail(errBusy)
	}
	s.ctx.ClearMessage()
	s.notices.clear()
	s.stepping = false
	return s.player.Start()
}

// pace plays one frame's worth of time, unless the run has to wait.
func (s *Simulation) pace(played time.Duration) ui.Reply {
	if s.worker.busy() || s.session.Run().Question() != 0 {
		return ui.Reply{}
	}
	op := func(meter *task.Meter) (debug.Result, error) {
		return s.session.Pace(meter, played.Round(time.Millisecond))
	}
	return s.worker.start(ui.ForNothing, op, func(end outcome) ui.Reply {
		run := s.session.Run()
		s.pair.noteMove(s.player.Playing())
		if end.err != nil || isOver(run) {
			s.player.Stop()
		}
		if end.Ending.TimerHalted {
			s.player.Linger(haltPause)
		}
		return ui.Fail(end.err).And(s.settle(end.Result))
	})
}

// isOver reports whether there is nothing more to play.
func isOver(run *replay.Run) bool {
	return !run.Host().Active() && !run.InPast() && run.Question() == 0
}

// stopPlayAfter ends play at an error or a breakpoint, and when a command has left the tree with nothing to go on with.
func (s *Simulation) stopPlayAfter(result debug.Result) {
	run := s.session.Run()
	stop := result.Ending.Stop
	if stop == replay.AtError || stop == replay.AtTrap || isOver(run) && run.Host().Result != engine.Running {
		s.player.Stop()
	}
}

// interrupt stops play, or else the work under way.
func (s *Simulation) interrupt() ui.Reply {
	if s.player.Playing() {
		return s.togglePlay()
	}
	s.ctx.Inform("Cancelled.")
	return s.worker.cancel()
}
