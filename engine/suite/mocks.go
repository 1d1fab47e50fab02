package suite

import (
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// lateMocks follows the mocks that a scenario gives while the run is under way, to find those that no node plays.
//
// If no tick comes after such a mock, the tree cannot have met it, and the test fails. If ticks come and pass its nodes
// by, that may be the very thing that the test is about, as when a Sequence does not look at its condition again. That
// is only a warning, and a check that the node was not ticked silences it.
type lateMocks struct {
	session *debug.Session
	// all are in the scenario's order.
	all    []*lateMock
	byMock map[*engine.Mock]*lateMock
	// waiting holds the mock that each node has been given, until it is known whether the node has played it.
	waiting map[engine.NodeID]*lateMock
	// mayHaveGoneBack is set from the start of a line that can go back until the start of the next.
	mayHaveGoneBack bool
}

type lateMock struct {
	line scenario.Line
	// nodes is nil until the mock has been given.
	nodes []engine.NodeID
	time  engine.Time
	// firstTick is the first that can play it.
	firstTick uint32
	// sawTick is set once the tree has been ticked after it, and played once one of its nodes has.
	sawTick, played bool
	// dropped is set once the scenario has gone back to before it.
	dropped bool
}

func newLateMocks(session *debug.Session) *lateMocks {
	return &lateMocks{session: session, byMock: map[*engine.Mock]*lateMock{}, waiting: map[engine.NodeID]*lateMock{}}
}

// begin hears of a line before it is done.
func (l *lateMocks) begin(line scenario.Line) {
	l.land()
	command, mocks := line.Action().(scenario.Mock)
	_, scheduled := line.Command.(scenario.At)
	inSetUp := l.session.LinesDone() < len(l.session.Files().SetUp())
	if mocks && command.Mock != nil && !line.FromProject && (scheduled || !inSetUp) {
		late := &lateMock{line: line}
		l.all = append(l.all, late)
		l.byMock[command.Mock] = late
	}
	if mayGoBack(line) {
		l.lookAtAll()
		l.mayHaveGoneBack = true
	}
}

// land looks at what a line that went back has dropped.
func (l *lateMocks) land() {
	if !l.mayHaveGoneBack {
		return
	}
	l.mayHaveGoneBack = false
	machine := l.session.Run().Machine()
	for id, late := range l.waiting {
		if l.byMock[machine.Mock(id)] != late {
			late.dropped = true
			delete(l.waiting, id)
		}
	}
}

func (l *lateMocks) hear(entry *replay.LogEntry) {
	configured, isSetting := entry.Message.(replay.Configured)
	if !isSetting {
		return
	}
	command, mocks := configured.Line.Action().(scenario.Mock)
	late := l.byMock[command.Mock]
	if !mocks || late == nil {
		return
	}
	run := l.session.Run()
	late.time = entry.Time
	late.firstTick = run.Machine().Ticks()
	if !run.Moment().InTick() {
		late.firstTick++
	}
	late.nodes = l.nodesWith(command.Mock, late.line)
	for _, id := range late.nodes {
		l.lookAt(id)
		l.waiting[id] = late
	}
}

// nodesWith returns the nodes that a line has just given its mock.
func (l *lateMocks) nodesWith(mock *engine.Mock, line scenario.Line) []engine.NodeID {
	run := l.session.Run()
	candidates, _ := l.session.Finder().Resolve(line) // The line has been done, so it has no error.
	if line.Node.Text == scenario.Wildcard {
		candidates = run.History().Uncertain()
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(id engine.NodeID) bool { return run.Machine().Mock(id) != mock })
}

// lookAt notes what has come of a node's mock so far.
func (l *lateMocks) lookAt(id engine.NodeID) {
	late := l.waiting[id]
	if late == nil {
		return
	}
	machine := l.session.Run().Machine()
	late.sawTick = late.sawTick || machine.Ticks() >= late.firstTick
	late.played = late.played || machine.LastActive(id) >= late.firstTick || machine.InTick(id)
	if late.played {
		delete(l.waiting, id)
	}
}

func (l *lateMocks) lookAtAll() {
	for id := range l.waiting {
		l.lookAt(id)
	}
}

// finish returns a failure for each mock that no tick followed, and a warning for each that the ticks passed by.
func (l *lateMocks) finish() (failures, warnings source.Problems) {
	l.land()
	l.lookAtAll()
	isLast := map[*lateMock]bool{}
	for _, late := range l.waiting {
		isLast[late] = true
	}
	checked := l.checkedForTicks()
	for _, late := range l.all {
		switch {
		case len(late.nodes) == 0 || late.played:
		case !late.sawTick && late.dropped:
			failures = append(failures, source.Problemf(late.line.Pos, wentBackTooSoon))
		case !late.sawTick && isLast[late]:
			failures = append(failures, source.Problemf(late.line.Pos, "this never happened, because no tick came after it; play on, or remove it"))
		case late.sawTick && len(warnings) < mostGaps && !slices.ContainsFunc(late.nodes, func(id engine.NodeID) bool { return checked[id] }):
			name := scenario.Quote(l.session.Finder().Name(late.nodes[0]))
			warnings = append(warnings, source.Problemf(late.line.Pos,
				"this changed nothing, because no tick reached %s after %s; if that is the point, add: expect %[1]s unticked", name, late.time))
		}
	}
	return failures, warnings
}

// checkedForTicks returns the nodes of which the scenario checks that they were not ticked, or how often they were.
func (l *lateMocks) checkedForTicks() map[engine.NodeID]bool {
	var selectors []string
	for _, line := range l.session.Files().Scenario {
		switch check := line.Action().(type) {
		case scenario.Expect:
			if check.Outcome == engine.Unticked {
				selectors = append(selectors, line.Node.Text)
			}
		case scenario.Invariant:
			if check.Condition == nil && !check.Never && check.Outcome == engine.Unticked {
				selectors = append(selectors, line.Node.Text)
			}
		case scenario.ExpectCounts:
			for _, count := range check.Counts {
				selectors = append(selectors, count.Event.Node.Text)
			}
		}
	}
	checked := map[engine.NodeID]bool{}
	for _, selector := range selectors {
		for _, id := range l.session.Finder().Subjects(selector) {
			checked[id] = true
		}
	}
	return checked
}
