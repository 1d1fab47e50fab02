package suite

import (
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// stimuli follows the lines that act later than they are given, `at` and `force`, to find those that never do. One that
// has acted stays done, even if the scenario then goes back to before it.
type stimuli struct {
	session *debug.Session
	// scheduled and forces have not acted yet. The scheduled are in the scenario's order.
	scheduled []scheduledInput
	forces    map[engine.NodeID]pendingForce
	// forcesGiven counts them all. onlyForced is set if the last line was a force between two ticks, which takes no other.
	forcesGiven int
	onlyForced  bool
	// jumping is set while a line that may go back is under way, and jumpedFrom is the moment at which that began.
	jumping    bool
	jumpedFrom replay.Moment
	missed     source.Problems
}

type scheduledInput struct {
	pos  source.Pos
	time engine.Time
	// dropped is set once the scenario has gone back to before the line.
	dropped bool
}

type pendingForce struct {
	pos  source.Pos
	node engine.NodeID
	// number gives its place in the scenario's order.
	number int
}

const wentBackTooSoon = "this never happened, because the scenario went back to before it; play on first, or remove it"

// begin hears of a line before it is done.
func (s *stimuli) begin(line scenario.Line) {
	s.land()
	if !s.onlyForced {
		s.forgetTakenForces()
	}
	_, forces := line.Command.(scenario.Force)
	s.onlyForced = forces && !s.session.Run().Moment().InTick()
	if at, later := line.Command.(scenario.At); later && !line.IsCheck() {
		s.scheduled = append(s.scheduled, scheduledInput{pos: line.Pos, time: at.Time})
	}
	s.jumping = mayGoBack(line)
	if s.jumping {
		s.forgetDoneInputs()
		s.jumpedFrom = s.session.Run().Moment()
	}
}

func mayGoBack(line scenario.Line) bool {
	return !line.Is(scenario.Journalled | scenario.ReadOnly | scenario.FileOnly | scenario.Breakpoint)
}

// land looks at what a line that went back has dropped.
func (s *stimuli) land() {
	run := s.session.Run()
	if !s.jumping || !run.Moment().Before(s.jumpedFrom) {
		return
	}
	onAgenda := map[source.Pos]bool{}
	for _, in := range run.Agenda() {
		onAgenda[in.Pos] = true
	}
	for i := range s.scheduled {
		s.scheduled[i].dropped = !onAgenda[s.scheduled[i].pos]
	}
	for _, force := range s.forcesInOrder() {
		if s.isGone(force) {
			s.missed = append(s.missed, source.Problemf(force.pos, wentBackTooSoon))
		}
	}
}

func (s *stimuli) isGone(force pendingForce) bool {
	return s.session.Run().Machine().ForcedResult(force.node) == engine.Idle
}

func (s *stimuli) forgetTakenForces() {
	maps.DeleteFunc(s.forces, func(_ engine.NodeID, force pendingForce) bool { return s.isGone(force) })
}

func (s *stimuli) forcesInOrder() []pendingForce {
	return slices.SortedFunc(maps.Values(s.forces), func(a, b pendingForce) int { return a.number - b.number })
}

func (s *stimuli) forgetDoneInputs() {
	now := s.session.Run().Machine().Now()
	s.scheduled = slices.DeleteFunc(s.scheduled, func(in scheduledInput) bool { return !in.dropped && in.time <= now })
}

// hear is given each entry, and the line that is under way.
func (s *stimuli) hear(entry *replay.LogEntry, underWay scenario.Line) {
	switch message := entry.Message.(type) {
	case replay.TreeReturned:
		s.forgetTakenForces()
	case replay.Configured:
		if force, forces := message.Line.Action().(scenario.Force); forces {
			s.force(pendingForce{pos: s.lineBehind(entry, force, underWay), node: entry.Node}, force.Status)
		}
	case replay.NothingToHalt:
		// A halt of the whole tree does something even to idle nodes.
		if entry.Node != engine.Root {
			called := s.session.Built().Called(entry.Node)
			pos := s.lineBehind(entry, scenario.Halt{}, underWay)
			s.missed = append(s.missed, source.Problemf(pos, "this halted nothing, because %s was not running at %s; move it, or remove it", called, entry.Time))
		}
	}
}

// force takes in a `force`, which takes the place of any other on its node. Idle takes that back on purpose.
func (s *stimuli) force(given pendingForce, status engine.Status) {
	if earlier, isPending := s.forces[given.node]; isPending && status != engine.Idle && earlier.pos != given.pos {
		s.missed = append(s.missed, source.Problemf(earlier.pos, "this never happened, because another force took its place before a tick reached the node; remove it"))
	}
	delete(s.forces, given.node)
	if status != engine.Idle {
		s.forcesGiven++
		given.number = s.forcesGiven
		s.forces[given.node] = given
	}
}

// lineBehind returns the position of the line that has done a force or a halt: the one under way, or an earlier `at`.
func (s *stimuli) lineBehind(entry *replay.LogEntry, done scenario.Command, underWay scenario.Line) source.Pos {
	if underWay.Action() == done {
		return underWay.Pos
	}
	for _, line := range slices.Backward(s.session.Files().Scenario[:s.session.LinesDone()]) {
		at, later := line.Command.(scenario.At)
		if later && at.Time == entry.Time && at.Then == done && slices.Contains(s.session.Finder().Find(line.Node.Text), entry.Node) {
			return line.Pos
		}
	}
	return underWay.Pos
}

// finish returns a problem for each stimulus that never happened.
func (s *stimuli) finish() source.Problems {
	s.land()
	s.forgetTakenForces()
	s.forgetDoneInputs()
	run := s.session.Run()
	for _, in := range s.scheduled {
		problem := source.Problemf(in.pos, "this never happened, because the run ended at %s; play on, or remove it", run.Machine().Now())
		if in.dropped {
			problem.Message = wentBackTooSoon
		}
		s.missed = append(s.missed, problem)
	}
	for _, force := range s.forcesInOrder() {
		called := run.Tree().Called(force.node)
		s.missed = append(s.missed, source.Problemf(force.pos, "this never happened, because no tick reached %s after it; play on, or remove it", called))
	}
	return s.missed
}
