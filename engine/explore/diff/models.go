package diff

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// timed is the exact model: each tree in its own host's loop. A step is the next instant at which either does anything.
type timed struct {
	*pair
	// instant is that of the step under way, and work is playInstant.
	instant engine.Time
	work    func(*side) error
}

func newTimed(p *pair) *timed {
	t := &timed{pair: p}
	t.work = t.playInstant
	return t
}

func (t *timed) Fingerprint() uint64 {
	var further [2]uint64
	for index, s := range t.sides {
		further[index] = explore.Mix(s.HostSum(), uint64(max(t.instant-s.Machine().Now(), 0)))
	}
	return t.fingerprint(further)
}

func (t *timed) Step(chooser *explore.Chooser) explore.Outcome {
	t.beginStep(chooser)
	first, second := t.sides[oldSide], t.sides[newSide]
	t.instant = min(first.NextWaking(), second.NextWaking())
	if t.diary != nil {
		t.diary.instant = t.instant
	}
	outcome := t.do(t.work)
	t.instant = 0
	if outcome == explore.GoesOn && (!first.Host().Active() || !second.Host().Active()) {
		return explore.Ends
	}
	return outcome
}

// Visits implements explore.LongStepper, since a tree that spins has a thousand ticks in an instant.
func (t *timed) Visits() uint64 {
	return t.sides[oldSide].Machine().Steps() + t.sides[newSide].Machine().Steps()
}

func (t *timed) playInstant(s *side) error {
	if !s.Host().IsDue() {
		if err := s.SleepUntil(t.instant); err != nil {
			return err
		}
	}
	for s.Host().IsDue() {
		if err := s.tick(); err != nil {
			return err
		}
		s.PlanNextTick()
	}
	return nil
}

// untimed is a model with no clock, for two trees whose hosts have one period. As long as both have the same waits and ask for
// the same wake-ups, or for none if their hosts take those differently, they are ticked at the same times, whichever those are.
// So if they agree whenever each wait ends, they agree in every run.
// Where they do not keep in step it Meets, which then proves nothing.
type untimed struct {
	*pair
	waits     [2]*world.Waits
	hasTokens bool
	// moving is the move that is being made; see Step.
	moving int
}

func newUntimed(p *pair) *untimed {
	u := &untimed{pair: p}
	for index, s := range p.sides {
		u.waits[index] = world.WaitsOf(s.Player, engine.Root)
		u.hasTokens = u.hasTokens || s.World.HasTokens()
	}
	return u
}

// canLeaveTimeOut reports whether the untimed model has every run of two trees.
func canLeaveTimeOut(runs [2]*replay.Run) bool {
	var times [2][]engine.Time
	for index, run := range runs {
		if !world.CanLeaveTimeOut(run.Machine(), engine.Root) {
			return false
		}
		for due, in := range run.Agenda() {
			if !scenario.Has(in.Action(), scenario.Inspects) {
				times[index] = append(times[index], due)
			}
		}
	}
	return runs[oldSide].Host().SleepsLike(runs[newSide].Host()) && slices.Equal(times[oldSide], times[newSide])
}

func (u *untimed) Fingerprint() uint64 { return u.fingerprintWithWakeUps(u.moving) }

// fingerprintWithWakeUps is for a model with no host. It takes in the number of the move that is being made.
func (p *pair) fingerprintWithWakeUps(moving int) uint64 {
	var further [2]uint64
	for index, s := range p.sides {
		further[index] = uint64(moving) << 1
		if s.Machine().WantsTick() {
			further[index]++
		}
	}
	return p.fingerprint(further)
}

// Step is one move: a tick, the end of a wait, a scheduled input or the passing of time.
func (u *untimed) Step(chooser *explore.Chooser) explore.Outcome {
	u.beginStep(chooser)
	first := u.sides[oldSide]
	u.moving = 0
	u.waits[oldSide].Look()
	moves := []func(*side) error{(*side).tick}
	for clock := range u.waits[oldSide].Clocks {
		moves = append(moves, func(s *side) error {
			u.waits[s.index].Look()
			return u.waits[s.index].RunOut(clock)
		})
	}
	if first.Scheduled() > 0 {
		moves = append(moves, (*side).PerformEarly)
	}
	if u.hasTokens {
		moves = append(moves, func(s *side) error {
			u.waits[s.index].PassTime()
			return nil
		})
	}
	const topic = 1
	chosen, goOn := first.Ask(topic, len(moves))
	if !goOn {
		return explore.Ends
	}
	u.moving = chosen + 1
	outcome := u.do(moves[chosen])
	u.moving = 0
	host, wasTick := first.Host(), chosen == 0
	switch {
	case outcome != explore.GoesOn:
		return outcome
	case !host.Active() || wasTick && host.Result != engine.Running && !host.Loops:
		return explore.Ends
	case !u.settle(u.waits, wasTick):
		return explore.Meets
	}
	return explore.GoesOn
}

// settle reports whether the two are still in step after a move.
func (p *pair) settle(waits [2]*world.Waits, wasTick bool) bool {
	first, second := waits[oldSide], waits[newSide]
	first.Look()
	second.Look()
	sameWaits := slices.EqualFunc(first.Clocks, second.Clocks, func(a, b engine.Clock) bool { return a.Left == b.Left })
	first.Settle()
	second.Settle()
	wakes := p.sides[oldSide].Machine().TakeWakeUp()
	sameWakeUp := wakes == p.sides[newSide].Machine().TakeWakeUp()
	return sameWaits && sameWakeUp && (!wakes || p.hostsWakeAlike(wasTick))
}

// hostsWakeAlike reports whether both hosts do the same on a wake-up during a tick, or else on any.
func (p *pair) hostsWakeAlike(duringTick bool) bool {
	first, second := *p.sides[oldSide].Host(), *p.sides[newSide].Host()
	if duringTick {
		return first.TicksAgainLike(second)
	}
	return first.TicksLike(second)
}
