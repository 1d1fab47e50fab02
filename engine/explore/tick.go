package explore

import (
	"hash/maphash"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
)

// playedTick is the tick that is being played, with the wait before it.
type playedTick struct {
	trial      *trial      // This is nil while a way that has been found is played again.
	waitsUntil engine.Time // This is 0 once the tick itself has begun.

	// expected holds the trial's answers that are still to be given, with the next one last.
	expected []*answer
	asked    int32 // This counts the questions so far.
	hashed   int   // This counts those of them at which the state was hashed.

	// settled holds the keys of the world for which this tick has made its choice.
	settled []blackboard.Slot

	// frames holds a hash for each node that is in its tick; see Search.context.
	frames []uint64
	// returns is a hash of every return so far.
	returns uint64

	lastOutcome engine.Outcome // This is the latest outcome of the goal's node.
	hit         hit
}

// hit is the first time in a tick that the goal's node does what is sought.
type hit struct {
	happened       bool
	outcome        engine.Outcome
	visit          uint32
	questionsSince int
}

func (t *playedTick) begin(of *trial) {
	*t = playedTick{trial: of, expected: t.expected[:0], settled: t.settled[:0], frames: append(t.frames[:0], 0)}
	if of != nil {
		t.expect(of.answers)
	}
}

func (t *playedTick) expect(answers *answer) {
	for next := answers; next != nil; next = next.earlier {
		t.expected = append(t.expected, next)
	}
}

// takeExpected returns the option that the trial gives for the question that is being asked.
func (t *playedTick) takeExpected() int32 {
	last := len(t.expected) - 1
	next := t.expected[last]
	if next.question != t.asked {
		return 0
	}
	t.expected = t.expected[:last]
	return next.option
}

// mixIntoFrame adds numbers to the hash of the innermost node that is in its tick.
func (t *playedTick) mixIntoFrame(numbers ...uint64) {
	frame := &t.frames[len(t.frames)-1]
	*frame = mix(*frame, numbers...)
}

// abandonedTick is the panic that unwinds a tick which is not worth playing to its end.
type abandonedTick struct{}

// play waits and then, if it is to, ticks. It returns Idle for a tick that did not end, or did not begin
// because the wait had met the goal.
func (s *Search) play(wait time.Duration, ticks bool) (result engine.Status, err error) {
	defer func() {
		if cause := recover(); cause != nil && cause != (abandonedTick{}) {
			panic(cause)
		}
	}()
	t := &s.tick
	t.waitsUntil = s.machine.Now().Add(wait)
	for s.machine.Now() < t.waitsUntil && err == nil {
		_, err = s.advance(t.waitsUntil)
	}
	if err != nil || !ticks || s.metWithoutTick() {
		t.hit.happened = err == nil && s.goal.wants(t.lastOutcome)
		return engine.Idle, err
	}
	t.waitsUntil = 0
	t.hit.happened = false
	t.hit.questionsSince = 0
	return s.machine.Tick()
}

// question is one choice inside a tick.
type question struct {
	asker engine.NodeID
	// aboutKey is set if it is about a key that the asker touches, and not about what the asker returns.
	aboutKey bool
	options  int
	// endsTick is the option to take once the way has been found.
	endsTick int32
	// isFirst is set if the asker is known not to have asked since then, so that this is no sign of a loop.
	isFirst bool
}

// ask answers a question: as the trial says, and beyond that with the first option, leaving a trial for each other one.
func (s *Search) ask(q question) int32 {
	const mostQuestionsAfterHit = 1_000
	t := &s.tick
	var chosen int32
	switch {
	case len(t.expected) > 0:
		chosen = t.takeExpected()
	case t.hit.happened && s.goal.While == 0 && t.waitsUntil == 0:
		if !q.isFirst {
			t.hit.questionsSince++
		}
		if t.hit.questionsSince > mostQuestionsAfterHit {
			panic(abandonedTick{})
		}
		chosen = q.endsTick
	case t.trial != nil && t.asked >= t.trial.explored:
		s.queueOtherOptions(q)
	}
	t.asked++
	return chosen
}

// oracle is how the machine puts its questions to a search.
type oracle struct{ *Search }

// Choose picks among what a mock allows. The order of the statuses puts RUNNING first, which ends a tick soonest.
func (s oracle) Choose(node engine.NodeID, play *engine.Play, allowed engine.Outcomes) engine.Status {
	var options []engine.Status
	for status := engine.Running; status <= engine.Failure; status++ {
		if allowed.Has(engine.Did(status)) {
			options = append(options, status)
		}
	}
	chosen := options[0]
	if len(options) > 1 {
		chosen = options[s.ask(question{asker: node, options: len(options)})]
	}
	if s.recorder != nil {
		s.recorder.answered(node, play.EndingIn(chosen), s.machine.Status(node) == engine.Running)
	}
	return chosen
}

// Answer answers a free leaf. RUNNING, if the leaf can return that, ends a tick soonest.
func (s oracle) Answer(leaf engine.NodeID) *engine.Play {
	options := s.possibleOptions(leaf)
	running := slices.IndexFunc(options, func(option engine.Play) bool { return option.Status == engine.Running })
	asked := question{asker: leaf, options: len(options), endsTick: int32(max(running, 0))}
	if s.survey != nil {
		s.survey.steer(&asked, options)
	}
	play := &options[s.ask(asked)]
	if s.recorder != nil {
		s.recorder.answered(leaf, *play, s.machine.Status(leaf) == engine.Running)
	}
	return play
}

// possibleOptions leaves out of a leaf's options those that its inputs rule out just now.
func (s *Search) possibleOptions(leaf engine.NodeID) []engine.Play {
	possible := s.machine.PossibleAnswers(leaf)
	if possible&engine.Finishes == engine.Finishes {
		return s.options[leaf]
	}
	return slices.DeleteFunc(slices.Clone(s.options[leaf]), func(option engine.Play) bool { return !possible.Has(engine.Did(option.Status)) })
}

// stepWork is about how many nodes one step may hash.
const stepWork = 200_000

// queueOtherOptions leaves a trial for each option of a question but the first. It abandons the tick if another has
// been at this choice before, or if the rest of it has to wait for the next step.
func (s *Search) queueOtherOptions(q question) {
	t := &s.tick
	if t.hashed*s.machine.Tree().Len() > stepWork {
		rest := *t.trial
		rest.explored = t.asked
		s.frontier.interrupted = &rest
		panic(abandonedTick{})
	}
	context := s.context()
	if q.aboutKey {
		context = mix(context, 1)
	}
	if !s.isNew(q.asker, context) {
		panic(abandonedTick{})
	}
	t.hashed++
	for option := 1; option < q.options; option++ {
		answers := &answer{earlier: t.trial.answers, question: t.asked, option: int32(option)}
		s.queue(trial{from: t.trial.from, wait: t.trial.wait, answers: answers})
	}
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
	var hash uint64
	if s.tick.waitsUntil != 0 {
		hash = mix(1, uint64(s.tick.waitsUntil-s.machine.Now()))
	}
	if s.goal.While != 0 {
		hash = mix(hash, uint64(s.tick.lastOutcome))
	}
	for _, slot := range s.tick.settled {
		hash = mix(hash, uint64(slot))
	}
	return mix(hash, s.tick.frames...)
}

func (s *Search) observe(event *engine.Event) {
	t := &s.tick
	switch event.Kind {
	case engine.Entered:
		s.letWorldAct(event.Node)
		t.frames = append(t.frames, s.frameOnEntry(event))
	case engine.Returned:
		t.frames = t.frames[:len(t.frames)-1]
		// This runs for every return, so it is a cheaper hash than mix.
		const multiplier, statusBits = 0x9e3779b97f4a7c15, 3
		t.returns = t.returns*multiplier + uint64(event.Node)<<statusBits + uint64(event.Status)
		if s.hasUsersParent(event.Node) || event.Status == engine.Skipped {
			t.mixIntoFrame(uint64(event.Node), uint64(event.Status))
		}
		s.noteOutcome(event, engine.Did(event.Status))
		if s.survey != nil {
			s.survey.noteReturn(event)
		}
	case engine.WasHalted:
		// A halt can tick a leaf, and by then the halter holds its own result where the state does not show it.
		if kind := s.machine.Tree().Spec(event.Node).Kind; kind.Traits.Flow.TicksWhenHalted || kind.Origin == engine.Custom {
			t.mixIntoFrame(t.returns)
		}
		s.noteOutcome(event, engine.Halted)
	case engine.TimerSet:
		s.grid.addSpan(event.Due.Sub(event.Time))
	default:
	}
}

// frameOnEntry takes in the ports too, since a node may have read them before its children changed their keys.
func (s *Search) frameOnEntry(event *engine.Event) uint64 {
	frame := uint64(event.Status)
	spec := s.machine.Tree().Spec(event.Node)
	if spec.IsLeaf() || spec.Kind.Category == engine.SubTree {
		return frame
	}
	if spec.Kind.Origin == engine.Custom {
		return s.hash.Of(s.machine)
	}
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		if binding.Key != "" && (binding.Port.Type.IsNumber() || binding.Port.Role == engine.SelectsCase) {
			frame = mix(frame, maphash.Comparable(seed, s.machine.Peek().Entry(binding.Ref.Slot).Value))
		}
	}
	return frame
}

// hasUsersParent reports whether a node returns into the user's own code, which may hold on to any result.
func (s *Search) hasUsersParent(child engine.NodeID) bool {
	tree := s.machine.Tree()
	parent := tree.Spec(child).Parent
	return parent != 0 && tree.Spec(parent).Kind.Origin == engine.Custom
}

func (s *Search) noteOutcome(event *engine.Event, outcome engine.Outcome) {
	t, goal := &s.tick, s.goal
	if event.Node == goal.Node {
		t.lastOutcome = outcome
		if goal.wants(outcome) && !t.hit.happened {
			t.hit = hit{happened: true, outcome: outcome, visit: event.Visit}
		}
	}
	oneOfTwoReturned := goal.While != 0 && event.Kind == engine.Returned && (event.Node == goal.Node || event.Node == goal.While)
	if oneOfTwoReturned && s.machine.Status(goal.While) == engine.Running && s.machine.Status(goal.Node) == engine.Running {
		s.Overlaps = true
	}
}

// met reports whether the tick so far meets the goal.
func (s *Search) met() bool {
	if s.goal.While == 0 {
		return s.tick.hit.happened
	}
	return s.goal.wants(s.tick.lastOutcome) && s.machine.Status(s.goal.While) == engine.Running
}

// metWithoutTick reports whether the wait before a tick has met the goal, as when a timer halts its node.
func (s *Search) metWithoutTick() bool {
	return s.goal.While == 0 && s.goal.wants(s.tick.lastOutcome)
}
