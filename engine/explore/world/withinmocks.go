package world

import (
	"slices"

	"bttui/engine"
)

// WithinMocks returns the same choices in a form that keeps to what the user's mocks allow, wherever that comes to the
// same up to the end of the recording. The machine is the one from which the recording began.
func (r *Recorder) WithinMocks(opening *engine.Machine) *Recorder {
	recorded := &Recorder{Changes: r.Changes}
	for _, part := range r.Parts {
		part.Attempts = slices.Clone(withoutCutOffRepeat(part.Attempts))
		if mock := opening.Mock(part.Node); mock != nil && mock.Rank != engine.Usual && part.Since == nil {
			for i := range part.Attempts {
				keepInRange(&part.Attempts[i], mock)
				giveAnEnd(&part.Attempts[i], mock)
			}
		}
		recorded.Parts = append(recorded.Parts, part)
	}
	return recorded
}

// giveAnEnd makes an attempt that was cut off take the longest time of a mock that cannot run for ever.
func giveAnEnd(attempt *Attempt, mock *engine.Mock) {
	if attempt.Play.Status != engine.Running || len(mock.Plays) != 1 {
		return
	}
	play := &mock.Plays[0]
	end := attempt.From.Add(play.Longest().Time)
	if play.Results().HasAny(engine.Runs) || play.Longest().Factor != nil || end <= attempt.Until {
		return
	}
	ending := play.EndingIn(play.Status)
	ending.Ticks = attempt.Play.Ticks + 1
	*attempt = Attempt{Play: ending, From: attempt.From, Until: end, LastRunning: attempt.Until}
}

// keepInRange gives an attempt that ended at the first tick after the end of its range that end as its time.
func keepInRange(attempt *Attempt, mock *engine.Mock) {
	for _, play := range mock.Plays {
		longest := play.Longest()
		end := attempt.From.Add(longest.Time)
		if longest.Factor == nil && attempt.Play.Ticks > 0 && attempt.LastRunning < end && end < attempt.Until {
			attempt.Until = end
		}
	}
}

// withoutCutOffRepeat drops a last attempt that has not ended, if the one before went on for longer. A mock's last play
// repeats, which then comes to the same.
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
