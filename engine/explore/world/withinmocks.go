package world

import (
	"slices"

	"bttui/engine"
)

// A search knows of a node's run only what the ticks showed: that it had ended by some tick, or had not ended yet. Written down as
// it is, that may be more than the user's mock allows, which shows as soon as the scenario is played on or made shorter.

// WithinMock returns plays that do the same as some that a search has chosen, one for each start of a node, and that keep to the
// node's mock however long they are played. The mock may be nil.
func WithinMock(mock *engine.Mock, chosen []engine.Play) []engine.Play {
	if mock == nil || mock.Rank == engine.Usual || !mock.IsOpen() {
		return chosen
	}
	var plays []engine.Play
	last := len(mock.Plays) - 1
	for _, own := range mock.Plays[:last] {
		starts := own.Again + 1
		taken := min(starts, len(chosen))
		for _, play := range chosen[:taken] {
			plays = append(plays, withinPlay(&own, play))
		}
		chosen = chosen[taken:]
		if taken < starts {
			rest := settled(own, own.Shortest())
			rest.Again = starts - taken - 1
			plays = append(plays, rest)
		}
	}
	repeating := &mock.Plays[last]
	if len(chosen) == 0 {
		return append(plays, settled(*repeating, repeating.Shortest()))
	}
	for _, play := range chosen {
		plays = append(plays, withinPlay(repeating, play))
	}
	return plays
}

// withinPlay gives the longest wait of a range to a run that had not ended, and to one that ended at the first tick after that.
func withinPlay(own *engine.Play, chosen engine.Play) engine.Play {
	longest := own.Longest()
	isAny := own.Choice != nil && own.Choice.Any
	switch {
	case chosen.Status == engine.Running && !own.Results().HasAny(engine.Runs):
		return settled(*own, longest)
	case !isAny && longest.Factor == nil && longest.Time > 0:
		chosen.After = min(chosen.After, longest.Time)
	}
	return chosen
}

// settled returns a play that has its first result after one wait, once.
func settled(play engine.Play, wait engine.Wait) engine.Play {
	play.After = wait.Time
	play.Ticks = wait.Ticks
	play.Factor = wait.Factor
	play.Again = 0
	play.Choice = nil
	return play
}

// WithoutCutOffRepeats returns the same choices without each last attempt that has not ended, if the one before went on for longer.
// A mock's last play repeats, which then mostly comes to the same. The machine is the one from which the recording began.
func (r *Recorder) WithoutCutOffRepeats(opening *engine.Machine) *Recorder {
	recorded := &Recorder{Changes: r.Changes, Parts: slices.Clone(r.Parts)}
	for i := range recorded.Parts {
		part := &recorded.Parts[i]
		if mock := opening.Mock(part.Node); mock == nil || len(mock.Plays) <= 1 {
			part.Attempts = withoutCutOffRepeat(part.Attempts)
		}
	}
	return recorded
}

func withoutCutOffRepeat(attempts []Attempt) []Attempt {
	if len(attempts) < 2 {
		return attempts
	}
	before, last := attempts[len(attempts)-2], attempts[len(attempts)-1]
	isShorter := last.Play.Ticks < before.Play.Ticks && last.Until.Sub(last.From) < before.Until.Sub(before.From)
	if last.Play.Status == engine.Running && isShorter {
		return attempts[:len(attempts)-1]
	}
	return attempts
}
