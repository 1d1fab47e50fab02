package verify

import (
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
)

// hosted is the exact model: the tree in its host's real loop. A step is a tick and the sleep after it.
type hosted struct{ *proof.Judge }

func (h hosted) Fingerprint() uint64 {
	return h.Player.Fingerprint(explore.Mix(explore.Mix(h.Player.HostSum(), h.TimeLeft()), h.Sum()))
}

func (h hosted) ChooseAtRandom(seed uint64) { h.Player.ChooseAtRandom(seed) }

func (h hosted) TakeDebt() explore.Debt { return explore.Debt{Unbroken: h.TakeUnbroken()} }

func (h hosted) Step(chooser *explore.Chooser) explore.Outcome {
	p := h.Player
	p.BeginStep(chooser)
	h.BeginTick()
	var broken bool
	err := p.TickTree()
	if err == nil {
		broken, err = h.EndTick()
	}
	if err == nil {
		p.PlanNextTick()
	}
	for err == nil && !broken && p.Host().Active() && !p.Host().IsDue() {
		to := p.NextWaking()
		overdue := h.IsOverdue(to)
		err = p.SleepUntil(to)
		broken = overdue || err == nil && h.AfterWait()
	}
	switch {
	case broken || p.NoteError(err):
		return explore.Meets
	case err != nil || h.IsSettled():
		return explore.Ends
	case p.Host().Active():
		return explore.GoesOn
	case h.Owed:
		return explore.Meets
	}
	return explore.Ends
}
