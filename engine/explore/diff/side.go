package diff

import (
	"hash/maphash"
	"iter"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
)

// side is one of the two trees in a pair. It does its work in a coroutine, which it parks wherever it needs the other:
// to start an action, or to learn what the world answers. So the two keep in step even inside a tick, and states that
// differ only in what both have already done are the same.
type side struct {
	*world.Player
	pair  *pair
	index int
	cast  *cast

	resume func() (struct{}, bool)
	stop   func()
	park   func(struct{}) bool
	// work is what the coroutine does next, and err how that ended.
	work func(*side) error
	err  error
	// waits is what it is parked for. Its reply goes into answer, and nil there makes it abandon its work.
	waits  request
	answer *engine.Play
	given  engine.Play
	// result is the root's, if the work has finished it.
	result engine.Status
}

type request struct {
	sort    requestSort
	node    engine.NodeID
	call    Call
	options []engine.Play
	// deed sums up what a side is about to do, for toAgree.
	deed uint64
}

type requestSort uint8

const (
	isDone requestSort = iota
	toStart
	toAgree // It does something that the other must do too, under a strict cast.
	toPoll  // It ticks an action that has started.
	toAsk   // It ticks a condition.
)

func makeSide(p *pair, index int, w *world.World, c *cast) *side {
	s := &side{pair: p, index: index, cast: c}
	s.Player = w.NewPlayer(s.hear)
	s.Decider = s
	s.OnStart(s.start)
	s.resume, s.stop = iter.Pull(func(park func(struct{}) bool) {
		s.park = park
		for more := true; more; more = park(struct{}{}) {
			s.err = s.work(s)
			s.waits.sort = isDone
		}
	})
	return s
}

// begin does some work up to its first request.
func (s *side) begin(work func(*side) error) {
	s.work = work
	s.result = engine.Idle
	s.resume()
}

// reply answers the request, and goes on to the next.
func (s *side) reply(answer *engine.Play) {
	s.answer = answer
	s.resume()
}

// abandon unwinds the work, if it is not done.
func (s *side) abandon() {
	for s.waits.sort != isDone {
		s.reply(nil)
	}
}

func (s *side) request(sort requestSort, node engine.NodeID, options []engine.Play) *engine.Play {
	s.waits = request{sort: sort, node: node, options: options, call: s.waits.call}
	if sort != toPoll {
		s.waits.call = s.cast.callOf(s.Machine(), node, s.waits.call.Arguments)
	}
	return s.await()
}

// agree waits until the other side does the same. If there are options, it returns the one that both get.
func (s *side) agree(what engine.EventKind, detail uint64, node engine.NodeID, options []engine.Play) *engine.Play {
	deed := explore.Mix(uint64(what)<<32|uint64(s.cast.roles[node].part), detail)
	for _, slot := range s.cast.roles[node].reads {
		deed = explore.Mix(deed, maphash.Comparable(callSeed, s.contentsOf(slot)))
	}
	s.waits = request{sort: toAgree, node: node, options: options, deed: deed}
	return s.await()
}

// contentsOf returns an entry without the record of its writes.
func (s *side) contentsOf(slot blackboard.Slot) blackboard.Entry {
	entry := *s.Machine().Peek().Entry(slot)
	entry.Written = blackboard.Stamp{}
	entry.Version = 0
	return entry
}

func (s *side) await() *engine.Play {
	s.park(struct{}{})
	switch {
	case s.answer == nil && s.waits.options == nil:
		engine.Abandon()
	case s.answer == nil:
		return s.WindDown()
	}
	return s.answer
}

// granted is the reply to a start.
var granted = &engine.Play{}

func (s *side) start(node engine.NodeID) {
	if s.cast.roles[node].isAction {
		s.request(toStart, node, nil)
	}
}

// PickResult implements world.Decider.
func (s *side) PickResult(node engine.NodeID, options []engine.Play) *engine.Play {
	if s.cast.isStrict {
		return s.agree(engine.Entered, uint64(s.statusThatMatters(node)), node, options)
	}
	if s.cast.roles[node].isAction {
		return s.request(toPoll, node, options)
	}
	return s.request(toAsk, node, options)
}

// offer returns that of the request which the side waits for.
func (s *side) offer() (offered offer) {
	if s.Machine().Mock(s.waits.node).Asks() {
		return 0
	}
	for _, option := range s.waits.options {
		offered |= offer(engine.OutcomesOf(option.Status))
	}
	return offered
}

// question sums up a look at a condition.
func (s *side) question() uint64 { return explore.Mix(s.waits.call.hash(), uint64(s.offer())) }

// statusThatMatters is that of a common part that is about to be ticked. A mock asks only whether it is running.
func (s *side) statusThatMatters(node engine.NodeID) engine.Status {
	status := s.Machine().Status(node)
	original := s.cast.run.Machine()
	spec := original.Tree().Spec(node)
	if status.Done() && spec.ScriptAttributes == nil && (original.Mock(node) != nil || world.IsFree(original, spec)) {
		return engine.Idle
	}
	return status
}

// PickValue implements world.Decider.
func (s *side) PickValue(key *world.Key) { s.pair.pickValue(s, key) }

func (s *side) hear(event *engine.Event) {
	isHalt := event.Kind == engine.WasHalted
	switch {
	case !s.cast.isStrict:
	case isHalt && s.cast.roles[event.Node].part != 0:
		s.agree(event.Kind, 0, event.Node, nil)
	case event.Kind == engine.TimerSet:
		s.agree(event.Kind, uint64(event.Due-event.Time), event.Node, nil)
	}
	if (isHalt || event.Kind == engine.Returned && event.Status != engine.Running) && s.cast.roles[event.Node].isAction {
		s.pair.outside.end(s.index, event.Node, isHalt)
	}
}

// tick ticks the root once.
func (s *side) tick() error {
	s.MarkTick(true)
	err := s.TickTree()
	s.MarkTick(false)
	if result := s.Host().Result; err == nil && result != engine.Running {
		s.result = result
	}
	return err
}

// sum sums up where the side stands, besides what its player knows.
func (s *side) sum() uint64 {
	sum := uint64(s.waits.sort) | uint64(s.result)<<8
	if s.err != nil && s.waits.sort == isDone {
		sum |= 1 << 16
	}
	if s.waits.sort == toAgree {
		sum = explore.Mix(sum, s.waits.deed)
	}
	return sum
}
