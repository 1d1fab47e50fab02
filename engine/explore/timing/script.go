package timing

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// linesSoFar returns the script up to where a player stands. Its play has a duration, since one without stops at a limit on ticks.
func linesSoFar(opening *replay.Run, p *player) []scenario.Line {
	script := scriptOf(opening, p)
	if p.Host().Active() || p.Error != nil {
		return script.PlayTo(p.Player)
	}
	return script.PlayUntil(p.Machine().Now(), scenario.AllTicks)
}

// scriptOf returns the choices that a player has recorded. Where it comes to the same, they keep to what the user's mocks allow.
func scriptOf(opening *replay.Run, p *player) *world.Script {
	recorded := world.Recorder{Changes: p.Recorder.Changes}
	for _, part := range p.Recorder.Parts {
		part.Attempts = slices.Clone(withoutCutOffRepeat(part.Attempts))
		if mock := opening.Machine().Mock(part.Node); mock != nil && mock.Rank != engine.Usual && part.Since == nil {
			for i := range part.Attempts {
				keepInRange(&part.Attempts[i], mock)
				giveAnEnd(&part.Attempts[i], mock)
			}
		}
		recorded.Parts = append(recorded.Parts, part)
	}
	return world.NewScript(opening, &recorded)
}

// giveAnEnd makes an attempt that was cut off take the longest time of a mock that cannot run for ever.
func giveAnEnd(attempt *world.Attempt, mock *engine.Mock) {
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
	*attempt = world.Attempt{Play: ending, From: attempt.From, Until: end, LastRunning: attempt.Until}
}

// keepInRange gives an attempt that ended at the first tick after the end of its range that end as its time.
func keepInRange(attempt *world.Attempt, mock *engine.Mock) {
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
func withoutCutOffRepeat(attempts []world.Attempt) []world.Attempt {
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
