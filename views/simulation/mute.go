package simulation

import (
	"cmp"
	"slices"

	"bttui/engine/debug"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/keymap"
	"bttui/views/ui"
)

// toggleMute mutes the selected branch, or lets it be heard again.
func (s *Simulation) toggleMute() ui.Reply {
	branch, isMuted := s.workspace.Outline.ToggleMute()
	name := s.session.Built().Called(branch)
	if isMuted {
		keys := s.ctx.Keys
		s.ctx.Inform(name + " is muted: " + keys.KeyFor("play change") + " and the log pass over its branch. " + keys.Key(keymap.ToggleMute) + " takes that back.")
	} else {
		s.ctx.Inform(name + " is no longer muted.")
	}
	return ui.Reply{}
}

// playPastMuted does a `play change` again and again, until something changes outside the muted branches. Like any play,
// it has a limit on its ticks.
func (s *Simulation) playPastMuted(line scenario.Line) ui.Reply {
	isHeard := func(entry *replay.LogEntry) bool { return !isMuted(s.workspace.Outline, entry) }
	return s.command(line.Command, func(meter *task.Meter) (debug.Result, error) {
		run := s.session.Run()
		lastTick := run.Machine().Ticks() + cmp.Or(s.limits.MaxTicks, replay.DefaultMaxTicks)
		newFuture := run.InPast()
		for {
			result, err := s.session.Do(meter, line)
			result.NewFuture = newFuture
			goesOn := err == nil && result.Ending.Stop == replay.NotStopped && run.Host().Active() && !meter.Cancelled()
			if !goesOn || slices.ContainsFunc(result.Entries, isHeard) || run.Machine().Ticks() >= lastTick {
				return result, err
			}
		}
	})
}
