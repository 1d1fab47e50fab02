package diff

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/value"
)

// diary writes down what the world did in one run of a pair. All its methods do nothing on a nil diary.
type diary struct {
	runs [2]*replay.Run
	// deeds holds, for each side, what each node was answered, and order the nodes as they were first asked.
	deeds   [2]map[engine.NodeID][]*deed
	order   []sideNode
	changes []world.Change
	instant engine.Time
}

type sideNode struct {
	side int
	node engine.NodeID
}

// deed is one run of an action, or one look at a condition. Its play has no Status if the node has a mock that decides.
type deed struct {
	from engine.Time
	play engine.Play
}

func newDiary(runs [2]*replay.Run) *diary {
	return &diary{runs: runs, deeds: [2]map[engine.NodeID][]*deed{{}, {}}}
}

func (d *diary) add(side int, node engine.NodeID, added *deed) {
	if d.deeds[side][node] == nil {
		d.order = append(d.order, sideNode{side: side, node: node})
	}
	d.deeds[side][node] = append(d.deeds[side][node], added)
}

func (d *diary) start(nodes [2]engine.NodeID, now engine.Time) (started [2]*deed) {
	if d == nil {
		return started
	}
	for side, node := range nodes {
		started[side] = &deed{from: now}
		d.add(side, node, started[side])
	}
	return started
}

// learn takes in a side's answer to a poll. It holds for the other too, if that is mocked alike, so that one mock serves both.
func (d *diary) learn(j *job, side int, answer engine.Play, now engine.Time) {
	if answer.Status.Done() {
		answer.After = now.Sub(j.deeds[side].from)
	}
	j.deeds[side].play = answer
	if d.areMockedAlike(j.nodes) {
		j.deeds[other(side)].play = answer
	}
}

func (d *diary) areMockedAlike(nodes [2]engine.NodeID) bool {
	var mocks [2]string
	for side, run := range d.runs {
		if m := run.Machine(); !world.IsFree(m, run.Tree().Spec(nodes[side])) {
			mocks[side] = fmt.Sprint(m.Mock(nodes[side]))
		}
	}
	return mocks[oldSide] == mocks[newSide]
}

func (d *diary) look(side int, node engine.NodeID, answer engine.Play, now engine.Time) {
	if d != nil {
		d.add(side, node, &deed{from: now, play: answer})
	}
}

// change takes in one that a side is the first to need. Timers come before an `at` of the same time, so a change that a
// timer's halt needs is made just before.
func (d *diary) change(first *side, key *world.Key, to value.Value) {
	if d == nil {
		return
	}
	change := world.Change{Key: key.In(first.Machine()), Value: to, When: world.When{Time: d.instant}}
	if !first.IsInTick() {
		change.Time--
	}
	d.changes = append(d.changes, change)
}

// playsOf returns those of a node's deeds that the search chose and that began at times which are wanted.
func (d *diary) playsOf(of sideNode, wanted func(engine.Time) bool) (plays []engine.Play) {
	for _, done := range d.deeds[of.side][of.node] {
		if done.play.Status != engine.Idle && wanted(done.from) {
			plays = append(plays, done.play)
		}
	}
	return plays
}

// instants returns the times at which any deed began, in order.
func (d *diary) instants() (times []engine.Time) {
	for _, of := range d.order {
		for _, done := range d.deeds[of.side][of.node] {
			times = append(times, done.from)
		}
	}
	slices.Sort(times)
	return slices.Compact(times)
}
