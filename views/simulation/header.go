package simulation

import (
	"fmt"
	"path/filepath"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/replay"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

// Header says what is being simulated, and where the run stands.
func (s *Simulation) Header() text.Row {
	t := s.ctx.Theme
	built := s.session.Built()
	run := s.session.Run()
	roomy := s.ctx.Width >= ui.RoomyWidth
	var left text.Row
	if roomy {
		left = text.New(t.Pill, " bttui ")
	}
	right := drawPlace(t, run, roomy).Join(s.mode())
	left = left.Pad(1).Add(t.Bold, filepath.Base(built.File.Path))
	for _, setting := range settingsOf(built, run.Host(), roomy) {
		if left.Width()+text.Width(" · "+setting)+right.Width() >= s.ctx.Width {
			left = left.Add(t.Dim, " …")
			break
		}
		left = left.Add(t.Dim, " · "+setting)
	}
	return text.Spread(left, right, s.ctx.Width)
}

// settingsOf lists what the simulation assumes, with what matters most first.
func settingsOf(built *btxml.Built, host replay.Host, roomy bool) []string {
	library := built.Dialect.LibraryName()
	if built.File.FormatGuessed {
		library += "?"
	}
	period := engine.Span(host.Period)
	if roomy {
		period = "period " + period
	}
	settings := []string{library}
	// The release makes no difference to a tree that has none of Nav2's nodes.
	if built.Nav2 {
		settings = append(settings, "Nav2 "+built.Dialect.Release.String())
	}
	settings = append(settings, period)
	if host.Loops {
		settings = append(settings, "loop")
	}
	return settings
}

// drawPlace gives the tick, the time and the root's result.
func drawPlace(t *theme.Theme, run *replay.Run, roomy bool) text.Row {
	gap := 1
	if roomy {
		gap = 3
	}
	tick := fmt.Sprint(run.Machine().Ticks())
	// While a new tick is under way, the history has yet to count it.
	if last := run.History().End().Tick; run.InPast() && last >= run.Machine().Ticks() {
		tick += fmt.Sprintf("/%d", last)
	}
	row := text.New(t.Dim, "tick ").Add(t.Bold, tick).Pad(max(gap, 2)).Add(t.Bold, run.Machine().Now().String()).Pad(gap)
	if result := run.Host().Result; result != engine.Idle {
		row = row.Add(t.Bold+t.Outcomes[result], scene.Sign(engine.Did(result))+" "+result.String()).Pad(gap - 1)
	}
	return row
}

func (s *Simulation) mode() text.Row {
	t := s.ctx.Theme
	switch run := s.session.Run(); {
	case run.Question() != 0:
		return text.New(t.Pill, " asking ")
	case s.player.Playing():
		return text.New(t.Pill, " ▶ "+s.ctx.Speed.String()+" ")
	case s.worker.busy():
		return text.New(t.Pill, " busy ")
	case run.Raised() != nil:
		return text.New(t.Bold+t.Failure, " error ")
	case run.Moment().InTick():
		return text.New(t.Key, " in tick ")
	}
	return text.New(t.Dim, " paused ")
}
