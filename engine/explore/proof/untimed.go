package proof

import (
	"math"
	"math/bits"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
)

// untimed is a model with no host and no clock, which has every run of the real one and more. Any wait may run out
// between two ticks. If its scope has a free parent, that may also tick and reset the top node as often as it likes.
type untimed struct {
	*Judge
	top       engine.NodeID
	parent    parentage
	waits     *world.Waits
	hasTokens bool
	restarts  bool
	// moves is reused for the options of a wait.
	moves []move

	// numbers gives each node with a clock its bit of Debt.Waiting. It is shared, and never changes.
	numbers map[engine.NodeID]uint64
	// waiting has the bits of the waits that have been under way since TakeDebt was last called.
	waiting uint64
}

// The topics of the model's own questions.
const (
	parentsMove = iota + 1
	parentsFirstMove
	nextWait
)

// scheduledBit is that of the wait for the next scheduled input.
const scheduledBit = 1 << 63

func numberClocks(m *engine.Machine, top engine.NodeID) map[engine.NodeID]uint64 {
	numbers := map[engine.NodeID]uint64{}
	for spec := range m.Live() {
		mayWait := spec.HoldsMoments() || m.Mock(spec.ID) != nil && !world.IsFree(m, spec)
		// A wait with no bit is taken to be able to go on for ever, which can only cost a proof.
		if mayWait && m.Tree().Spec(top).Contains(spec.ID) && len(numbers) < bits.Len64(scheduledBit)-1 {
			numbers[spec.ID] = 1 << len(numbers)
		}
	}
	return numbers
}

func (u *untimed) Fingerprint() uint64 { return u.Player.Fingerprint(u.Sum()) }

func (u *untimed) Load(state explore.State) {
	u.Judge.Load(state)
	u.waiting = math.MaxUint64
	u.noteWaits()
}

// noteWaits must be called before each Settle, which makes every clock old.
func (u *untimed) noteWaits() {
	if u.Promise == nil {
		return
	}
	var old uint64
	if u.Player.Scheduled() > 0 {
		old = scheduledBit
	}
	u.waits.Look()
	for _, clock := range u.waits.Clocks {
		if world.IsOld(clock) {
			old |= u.numbers[clock.Node]
		}
	}
	u.waiting &= old
}

func (u *untimed) settle() {
	u.noteWaits()
	u.waits.Settle()
}

func (u *untimed) TakeDebt() explore.Debt {
	u.noteWaits()
	debt := explore.Debt{Unbroken: u.TakeUnbroken(), Waiting: u.waiting}
	u.waiting = math.MaxUint64
	u.noteWaits()
	return debt
}

// Step is the wait before a tick, and the tick.
func (u *untimed) Step(chooser *explore.Chooser) explore.Outcome {
	p := u.Player
	p.BeginStep(chooser)
	if outcome := u.playWait(); outcome != explore.GoesOn {
		return outcome
	}
	u.BeginTick()
	var finished bool
	var err error
	if u.parent == realParent {
		var result engine.Status
		result, err = p.Machine().AbandonableTick()
		finished = result != engine.Running && !p.Host().Loops && !u.restarts
	} else {
		err = u.playParent()
	}
	var broken bool
	if err == nil {
		u.settle()
		broken, err = u.EndTick()
	}
	switch {
	case err != nil:
		return u.afterError(err)
	case broken || u.Owed && (u.parent != realParent || finished || u.Promise.Deadline.Set):
		return explore.Meets
	case finished || u.IsSettled():
		return explore.Ends
	}
	return explore.GoesOn
}

// afterError does not let an error break an invariant, since that there is none is proved by itself.
func (u *untimed) afterError(err error) explore.Outcome {
	if u.Player.NoteError(err) && (u.Suspect != 0 || u.Owed) || u.EvenIfCutShort && u.seen != 0 {
		return explore.Meets
	}
	return explore.Ends
}

// move is something that a model can do at one of its own questions.
type move struct {
	sort  moveSort
	clock int
}

type moveSort uint8

const (
	goOn moveSort = iota
	tickTop
	resetTop
	runOut
	performInput
	passTime
)

func (u *untimed) play(m move) error {
	machine := u.Player.Machine()
	switch m.sort {
	case tickTop:
		_, err := machine.TickNode(u.top)
		return err
	case resetTop:
		return machine.ResetNode(u.top)
	case runOut:
		return u.waits.RunOut(m.clock)
	case performInput:
		u.waiting &^= scheduledBit
		return u.Player.PerformEarly()
	default:
		u.waits.PassTime()
		return nil
	}
}

// playParent makes a free parent's moves in one tick.
func (u *untimed) playParent() error {
	m := u.Player.Machine()
	moves := []move{{sort: goOn}, {sort: tickTop}, {sort: resetTop}}
	mustMove := u.parent == tendingParent && m.Status(u.top) == engine.Running
	for err := m.BeginTick(); ; mustMove = false {
		if err != nil {
			return err
		}
		options, topic := moves, uint64(parentsMove)
		if mustMove {
			options, topic = moves[1:], parentsFirstMove
		}
		u.settle()
		chosen, worthIt := u.Player.Ask(topic, len(options))
		switch {
		case !worthIt:
			return engine.ErrAbandoned
		case options[chosen].sort == goOn:
			return nil
		}
		err = u.play(options[chosen])
	}
}

// playWait is what comes between two ticks: any clocks run out, scheduled inputs are done in order, and a free parent may
// be halted.
func (u *untimed) playWait() explore.Outcome {
	p := u.Player
	_ = p.Machine().Advance(p.Machine().Now()) // This files what follows under the next tick. No timer is due.
	for {
		u.settle()
		u.listWaitMoves()
		chosen, worthIt := p.Ask(nextWait, len(u.moves))
		switch {
		case !worthIt:
			return explore.Ends
		case chosen == 0:
			return explore.GoesOn
		}
		if err := u.play(u.moves[chosen]); err != nil {
			return u.afterError(err)
		}
		stopped := !p.Host().Active()
		switch {
		case u.AfterWait() || u.Owed && (stopped || u.Promise.Deadline.Set):
			return explore.Meets
		case stopped && !u.restarts:
			return explore.Ends
		}
	}
}

func (u *untimed) listWaitMoves() {
	u.moves = append(u.moves[:0], move{sort: goOn})
	for i := range u.waits.Clocks {
		u.moves = append(u.moves, move{sort: runOut, clock: i})
	}
	if u.Player.Scheduled() > 0 {
		u.moves = append(u.moves, move{sort: performInput})
	}
	if u.parent != realParent {
		u.moves = append(u.moves, move{sort: resetTop})
	}
	if u.parent == anyParent {
		u.moves = append(u.moves, move{sort: tickTop}) // A halt can tick.
	}
	if u.hasTokens {
		u.moves = append(u.moves, move{sort: passTime})
	}
}
