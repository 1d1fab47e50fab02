package fork

import (
	"maps"
	"time"

	"bttui/engine"
)

// mostDirectingWork bounds the rehearsals of one draft to a few seconds.
const mostDirectingWork = 40_000_000

// direct rehearses a draft until that follows the log, or nothing takes it further. It returns the draft with the
// transcript of the best rehearsal.
//
// At first, each leaf runs its own code if bttui has that, so that the fork has the values which explain its answers.
// Where a rehearsal departs, it tries moving the cues nearby by a tick or two, and then mocking the leaves involved.
func direct(d draft) (directed draft, works bool) {
	d.runsItself = map[engine.NodeID]bool{}
	for leaf := range d.incident.endingsOf {
		if id := d.target.fromLogged[leaf]; id != 0 {
			kind := d.target.simulator.tree.Spec(id).Kind
			d.runsItself[leaf] = kind.Origin < engine.StandIn && (kind.Traits.Data.SelfContained || d.incident.isNav2s)
		}
	}
	best := direction{draft: d}
	best.transcript = rehearse(best)
	if best.transcript == nil {
		return d, false
	}
	budget := mostDirectingWork
	for improved := true; improved && !best.isThrough(); {
		improved = false
		for _, amended := range best.amendments() {
			if budget <= 0 {
				break
			}
			amended.transcript = rehearse(amended)
			budget -= amended.transcript.work
			improved = amended.transcript.agreed > best.transcript.agreed
			if improved {
				best = amended
				break
			}
		}
	}
	return best.draft, true
}

// amendments returns the directions that might get past the place where this one's rehearsal departed.
func (d direction) amendments() (amended []direction) {
	const mostCuesBack = 4
	cues, at := d.incident.story.cues, d.transcript.agreed
	nudge := func(index int, by time.Duration) {
		other := d
		other.nudges = map[int]time.Duration{}
		maps.Copy(other.nudges, d.nudges)
		other.nudges[index] += by
		amended = append(amended, other)
	}
	for _, by := range []time.Duration{d.period, 2 * d.period} {
		if cues[at].ran {
			nudge(at, -by)
		}
		for index, nudged := at-1, 0; index >= 0 && nudged < mostCuesBack; index-- {
			if cues[index].ran && engine.Status(cues[index].outcome).Done() {
				nudge(index, +by)
				nudge(index, -by)
				nudged++
			}
		}
	}
	var mocked []direction
	for _, leaf := range []engine.NodeID{cues[at].node, d.transcript.stray.node} {
		if d.runsItself[leaf] {
			other := d
			other.runsItself = maps.Clone(d.runsItself)
			other.runsItself[leaf] = false
			mocked = append(mocked, other)
		}
	}
	// No nudge helps a leaf that has given the wrong answer, unless it goes by the clock.
	if stray := d.transcript.stray; stray.node == cues[at].node && len(mocked) > 0 && isMocked(d.specOf(stray.node)) {
		return append(mocked[:1], amended...)
	}
	return append(amended, mocked...)
}
