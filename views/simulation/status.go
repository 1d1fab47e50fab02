package simulation

import (
	"errors"
	"fmt"

	"bttui/engine"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

// Notes implements ui.Subject.
func (s *Simulation) Notes() ui.Notes {
	return ui.Notes{
		Narration:      s.course.box(),
		ReplacesStatus: s.course.saysWhatHappened(),
		Alerts:         drawBroken(s.ctx.Theme, s.reloader.broken, s.ctx.Width-2),
	}
}

// Status implements ui.Subject.
func (s *Simulation) Status(status *ui.Status) {
	t := s.ctx.Theme
	keys := s.ctx.Keys
	run := s.session.Run()
	switch {
	case s.course.saysWhatHappened():
	case s.worker.working():
		status.Add(drawProgress(s.ctx, s.worker.task.Progress()), 3)
	case run.Raised() != nil:
		status.Add(drawError(s.ctx, run.Raised()), 3)
	default:
		status.Add(text.New(text.Plain, s.course.withoutRepeat(wording.Headline(run, s.player.Playing()))), 3)
	}
	if s.pair != nil {
		status.Add(s.pair.verdict(), 2)
	}
	status.Add(s.ctx.MessageRow(), 3)
	s.notices.addTo(status)
	status.Add(s.keeper.offer(), 1)

	// The hints take only rows that are spare.
	if run.InPast() && !s.worker.busy() && status.Spare() > 0 {
		status.Add(text.New(t.Dim, "In the past: ").
			Add(t.Key, keys.KeyFor("forward")).Add(t.Dim, " goes forward, ").
			Add(t.Key, keys.KeyFor("goto end")).Add(t.Dim, " to the end; a change starts a new future."), 1)
	}
	upcoming, found := s.session.Upcoming()
	// At the start, the scenario's own narration may have said what to do.
	mayWantIt := run.History().End().Tick == 0 && !s.notices.hasNarration || s.followsScenario
	if found && mayWantIt && !s.course.isLesson() && !s.player.Playing() && status.Spare() > 0 {
		status.Add(s.ctx.KeyRow(keymap.FollowScenario).Add(t.Dim, " follows the scenario: "+upcoming.Text), 1)
	}
	if !s.isAtStart() || s.course.isLesson() {
		return
	}
	if len(status.Rows) == 0 {
		status.Add(text.New(t.Key, keys.KeyFor("forward")).Add(t.Dim, " ticks the tree once."), 1)
	}
	if status.Spare() > 0 && s.ctx.Width < ui.SideBySideWidth {
		// There is no room for the guide.
		status.Add(s.ctx.KeyRow(keymap.Help).Add(t.Dim, " explains the signs; bttui learn has lessons."), 1)
	}
}

func drawProgress(ctx *ui.Context, progress task.Progress) text.Row {
	const barCells = 20
	row := text.New(ctx.Theme.Accent, wording.Progress(progress))
	if progress.LastTick > 0 {
		ticksDone := max(progress.Tick, 1) - 1
		row = row.Pad(1).Join(ctx.Theme.Bar(min(1, float64(ticksDone)/float64(progress.LastTick)), barCells))
	}
	return row.Pad(2).Join(ctx.KeyRow(keymap.Cancel)).Add(ctx.Theme.Dim, " cancels")
}

func drawError(ctx *ui.Context, raised *engine.Error) text.Row {
	t := ctx.Theme
	words := wording.Problem(source.Problem{Pos: raised.Node.Pos, Message: raised.Error()})
	row := text.New(t.Bold+t.Failure, "Error ").Add(t.Failure, words+".")
	if _, unset := errors.AsType[*script.UnsetError](raised); unset {
		return row.Pad(1).Join(ctx.KeyRow(keymap.Supply)).Add(t.Dim, " supplies missing keys.")
	}
	return row
}

// drawBroken shows the first of the problems that keep a saved file from running.
func drawBroken(t *theme.Theme, broken source.Problems, cells int) []text.Row {
	if len(broken) == 0 {
		return nil
	}
	words := wording.Problem(broken[0])
	if len(broken) > 1 {
		words += fmt.Sprintf(" (and %d more)", len(broken)-1)
	}
	rows := text.New(t.Bold+t.Failure, "Not reloaded: ").Add(t.Failure, words).Cut(2*cells).Wrap(cells, 2)
	if line, caret := broken[0].Excerpt(cells - 4); line != "" {
		rows = append(rows, text.New(t.Failure, "│ ").Add(text.Plain, line), text.New(t.Failure, "│ "+caret))
	}
	last := &rows[len(rows)-1]
	if reassurance := text.New(t.Dim, "(the last good version is still running)"); last.Width()+reassurance.Width()+2 <= cells {
		*last = text.Spread(*last, reassurance, cells)
	}
	return rows
}
