package explore

import (
	"hash/maphash"
	"slices"
	"time"

	"bttui/engine"
)

// tick is the one that is being played.
type tick struct {
	trial    *trial // nil while a found way is played again
	given    []*answer
	asked    int32
	hashed   int // questions
	frames   []uint64
	trail    uint64         // of every return so far
	last     engine.Outcome // of the goal's node
	waiting  engine.Time    // until when; 0 once the tick has begun
	hit      bool
	firstHit engine.Outcome
	visit    uint32 // in which it was hit
	sinceHit int    // questions
	// retell, if set, hears of each answer, and with none of each leaf that becomes free.
	retell func(engine.NodeID, *engine.Play)
}

func (t *tick) begin(of *trial) {
	*t = tick{trial: of, given: t.given[:0], frames: append(t.frames[:0], 0), retell: t.retell}
	if of != nil {
		t.expect(of.answers)
	}
}

func (t *tick) expect(answers *answer) {
	for ; answers != nil; answers = answers.earlier {
		t.given = append(t.given, answers)
	}
}

// stepWork is about how many nodes one step may hash.
const stepWork = 200_000

// explored unwinds a tick that has come to a choice that another has been at.
type explored struct{}

// play waits and then, if it is to, ticks. It returns Idle for a tick that did not end, or did not begin
// because the wait had met the goal.
func (s *Search) play(wait time.Duration, ticks bool) (result engine.Status, err error) {
	defer func() {
		if cause := recover(); cause != nil && cause != (explored{}) {
			panic(cause)
		}
	}()
	for s.waiting = s.m.Now().Add(wait); s.m.Now() < s.waiting && err == nil; {
		_, err = s.advance(s.waiting)
	}
	if err != nil || !ticks || s.goal.While == 0 && s.wants(s.last) {
		s.hit = err == nil && s.wants(s.last)
		return engine.Idle, err
	}
	s.waiting, s.hit, s.sinceHit = 0, false, 0
	return s.m.Tick()
}

// choose answers a free leaf: as the trial says, and beyond that with the first option, leaving a trial
// for each other one.
func (s *Search) choose(leaf engine.NodeID) *engine.Play {
	options, chosen := s.options[leaf], int32(0)
	switch next := len(s.given) - 1; {
	case next >= 0 && s.given[next].question == s.asked:
		chosen, s.given = s.given[next].with, s.given[:next]
	case next >= 0:
	case s.hit && s.goal.While == 0 && s.waiting == 0: // the way is found, so end the tick soon
		chosen = int32(max(slices.IndexFunc(options, func(play engine.Play) bool { return play.Status == engine.Running }), 0))
		const patience = 1_000
		if s.sinceHit++; s.sinceHit > patience {
			panic(explored{})
		}
	case s.trial == nil || s.asked < s.trial.explored:
	case s.hashed*s.m.Tree().Len() > stepWork: // leave the rest of this tick to the next step
		s.resumed = &trial{s.trial.from, s.trial.wait, s.trial.answers, s.asked}
		panic(explored{})
	case !s.isNew(uint64(leaf), s.context()):
		panic(explored{})
	default:
		s.hashed++
		for other := range int32(len(options) - 1) {
			s.queue(trial{s.trial.from, s.trial.wait, &answer{s.trial.answers, s.asked, other + 1}, 0})
		}
	}
	if s.asked++; s.retell != nil {
		s.retell(leaf, &options[chosen])
	}
	return &options[chosen]
}

var seed = maphash.MakeSeed()

func mix(hash uint64, with ...uint64) uint64 {
	for _, number := range with {
		hash = maphash.Comparable(seed, [2]uint64{hash, number})
	}
	return hash
}

// context sums up what the nodes that are in their ticks hold in variables, which the state does not
// show: how each was entered, and which of its children it has seen skipped.
func (s *Search) context() uint64 {
	var further uint64
	if s.waiting != 0 {
		further = mix(1, uint64(s.waiting-s.m.Now()))
	}
	if s.goal.While != 0 {
		further = mix(further, uint64(s.last))
	}
	return mix(further, s.frames...)
}

func (s *Search) observe(event *engine.Event) {
	switch event.Kind {
	case engine.Entered:
		s.frames = append(s.frames, s.entryOf(event))
	case engine.Returned:
		s.frames, s.trail = s.frames[:len(s.frames)-1], s.trail*0x9e3779b97f4a7c15+uint64(event.Node)<<3+uint64(event.Status)
		if parent := &s.frames[len(s.frames)-1]; s.inUsersCode(event.Node) || event.Status == engine.Skipped {
			*parent = mix(*parent, uint64(event.Node), uint64(event.Status))
		}
		s.noteOutcome(event, engine.Did(event.Status))
	case engine.WasHalted:
		// A halt can tick a leaf, and by then the halter holds its own result where the state does not show it.
		if kind := s.m.Tree().Spec(event.Node).Kind; kind.Traits.Flow.TicksWhenHalted || kind.Origin == engine.Custom {
			s.frames[len(s.frames)-1] = mix(s.frames[len(s.frames)-1], s.trail)
		}
		s.noteOutcome(event, engine.Halted)
	case engine.TimerSet:
		if len(s.spans) < 1_000 {
			s.spans[event.Due.Sub(event.Time)] = true
		}
	default:
	}
}

// entryOf takes in the ports too, since a node may have read them before its children changed their keys.
func (s *Search) entryOf(event *engine.Event) uint64 {
	frame, spec := uint64(event.Status), s.m.Tree().Spec(event.Node)
	if spec.IsLeaf() || spec.Kind.Category == engine.SubTree {
		return frame
	}
	if spec.Kind.Origin == engine.Custom {
		return s.hash.Of(s.m)
	}
	for i := range spec.Ports {
		if binding := &spec.Ports[i]; binding.Key != "" && (binding.Port.Type.IsNumber() || binding.Port.Role == engine.SelectsCase) {
			frame = mix(frame, maphash.Comparable(seed, s.m.Peek().Entry(binding.Ref.Slot).Value))
		}
	}
	return frame
}

func (s *Search) inUsersCode(child engine.NodeID) bool {
	parent := s.m.Tree().Spec(child).Parent
	return parent != 0 && s.m.Tree().Spec(parent).Kind.Origin == engine.Custom
}

func (s *Search) noteOutcome(event *engine.Event, outcome engine.Outcome) {
	if event.Node == s.goal.Node {
		s.last = outcome
		if s.wants(outcome) && !s.hit {
			s.hit, s.firstHit, s.visit = true, outcome, event.Visit
		}
	}
	if s.goal.While != 0 && (event.Node == s.goal.Node || event.Node == s.goal.While) && event.Kind == engine.Returned {
		s.Overlaps = s.Overlaps || s.m.Status(s.goal.While) == engine.Running && s.m.Status(s.goal.Node) == engine.Running
	}
}

func (s *Search) wants(outcome engine.Outcome) bool {
	if s.goal.Outcome == engine.Unticked {
		return outcome != engine.Unticked && outcome != engine.Halted && outcome != engine.Did(engine.Skipped)
	}
	return outcome == s.goal.Outcome
}

func (s *Search) met() bool {
	if s.goal.While == 0 {
		return s.hit
	}
	return s.wants(s.last) && s.m.Status(s.goal.While) == engine.Running
}
