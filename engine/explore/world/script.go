package world

import (
	"slices"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// Script is the lines that make the choices of a recorded run again, in the host's loop.
type Script struct {
	// opening comes before the first play.
	opening []scenario.Line
	// interruptions are the changes that fall between two ticks of one instant, where no `at` can be.
	interruptions []interruption
}

type interruption struct {
	When
	line scenario.Line
}

// NewScript is given the run from which the recording began, at time 0.
func NewScript(run *replay.Run, recorder *Recorder) *Script {
	s := &Script{}
	finder := run.History().Finder()
	for _, part := range recorder.Parts {
		plays := part.ByTime()
		if part.Since == nil {
			plays = WithinMock(run.Machine().Mock(part.Node), plays)
		}
		line := scenario.Line{Command: MockOf(plays), Node: scenario.Word{Text: finder.NameForMock(part.Node)}}
		switch {
		case part.Since != nil:
			s.Add(At(part.Since.Time, line))
		case !NeedsNoMock(run.Machine(), part.Node, plays):
			s.Add(line)
		}
	}
	s.AddChanges(finder, recorder.Changes)
	return s
}

// Add puts a line before the first play.
func (s *Script) Add(line scenario.Line) { s.opening = append(s.opening, line) }

// AddChanges schedules what the world did to its keys.
func (s *Script) AddChanges(finder *selector.Finder, changes []Change) {
	for _, change := range changes {
		line := change.Line(finder)
		if change.Burst == 0 {
			s.Add(At(change.Time, line))
		} else {
			s.interruptions = append(s.interruptions, interruption{When: change.When, line: line})
		}
	}
}

// PlayTo returns the whole script, which plays up to where a player stands.
func (s *Script) PlayTo(player *Player) []scenario.Line {
	host, now := player.Host(), player.Machine().Now()
	switch {
	case !host.Active() || player.Error != nil:
		lines, _ := s.upToLastInterruption()
		return append(lines, scenario.Line{Command: scenario.Play{}})
	case host.IsDue():
		return s.PlayUntil(now, host.Burst())
	}
	return s.PlayUntil(now, scenario.AllTicks)
}

// PlayUntil returns the whole script, which plays up to a time and makes so many of the ticks of that instant.
func (s *Script) PlayUntil(end engine.Time, ticks int) []scenario.Line {
	lines, now := s.upToLastInterruption()
	return append(lines, scenario.Line{Command: scenario.Play{End: scenario.AtTime, For: end.Sub(now), Ticks: ticks}})
}

func (s *Script) upToLastInterruption() (lines []scenario.Line, now engine.Time) {
	lines = slices.Clone(s.opening)
	var last When
	for _, next := range s.interruptions {
		if next.When != last {
			lines = append(lines, scenario.Line{Command: scenario.Play{End: scenario.AtTime, For: next.Time.Sub(last.Time), Ticks: next.Burst}})
		}
		lines = append(lines, next.line)
		last = next.When
	}
	return lines, last.Time
}
