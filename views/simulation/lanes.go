package simulation

import (
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/lanes"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/timeline"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/ui"
)

// laneFiller is the pane.Lanes of a simulation. It fills a timeline a slice at a time, on a side run of its own.
type laneFiller struct {
	ctx     *ui.Context
	session *debug.Session
	worker  *worker
	do      func(scenario.Line) ui.Reply
	side    replay.SideRun

	// lanes are being filled by task, or are full if that is nil. They show the history at revision.
	lanes    *timeline.Timeline
	task     *task.Task[struct{}]
	revision replay.Revision
	// frameAsked is set while a request for another frame is under way.
	frameAsked bool
}

func (f *laneFiller) Clock() (now, end engine.Time) {
	run := f.session.Run()
	return run.Machine().Now(), run.History().End().Time
}

func (*laneFiller) LeastSpan() time.Duration { return time.Second }

func (f *laneFiller) Legend() text.Row {
	t := f.ctx.Theme
	return text.New(t.Dim, "╵ tick ").Add(t.Data, "◆").Add(t.Dim, " due ").Add(t.Accent, "▼").Add(t.Dim, " you")
}

// GoTo ignores a scrub while a command is under way, since the next one is not far off.
func (f *laneFiller) GoTo(to engine.Time) ui.Reply {
	if f.worker.working() {
		return ui.Reply{}
	}
	return f.do(scenario.Line{Command: scenario.Goto{Time: to, Timed: true}})
}

// Fill shows new lanes as they fill. Those that only bring the same window up to date show when they are done.
func (f *laneFiller) Fill(window timeline.Window, nodes []engine.NodeID, moved bool) pane.Filling {
	// The history is not settled in the middle of a command.
	if f.worker.busy() {
		return pane.Filling{Unfinished: f.task != nil}
	}
	history := f.session.Run().History()
	// Lanes that are being filled may fall behind a run that grows, or a playing run would never let them finish.
	now := history.Revision()
	if moved || !now.Continues(f.revision) || f.task == nil && now != f.revision {
		f.restart(history, timeline.New(window, nodes))
	}
	finished := f.task != nil && f.task.Work(shortTurn)
	if finished {
		f.task = nil
	}
	filling := pane.Filling{Unfinished: f.task != nil}
	if moved || finished {
		filling.Lanes = f.lanes
	}
	if filling.Unfinished && !f.frameAsked {
		f.frameAsked = true
		filling.Reply = whenReady(f.task.Ready(), func() ui.Reply {
			f.frameAsked = false
			return ui.Reply{}
		})
	}
	return filling
}

func (f *laneFiller) restart(history *replay.History, empty *timeline.Timeline) {
	f.cancel()
	f.lanes = empty
	f.revision = history.Revision()
	f.task = task.New(func(meter *task.Meter) (struct{}, error) {
		lanes.Fill(meter, empty, history, &f.side)
		return struct{}{}, nil
	})
}

func (f *laneFiller) cancel() {
	if f.task != nil {
		f.task.Cancel()
		f.task = nil
	}
}

func (f *laneFiller) close() {
	f.cancel()
	f.side.Close()
}
