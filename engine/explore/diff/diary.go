package diff

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore/world"
	"bttui/engine/value"
)

// diary writes down what the world did in one run of a pair. All its methods do nothing on a nil diary.
type diary struct {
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

func newDiary() *diary { return &diary{deeds: [2]map[engine.NodeID][]*deed{{}, {}}} }

func (d *diary) add(side int, node engine.NodeID, added *deed) {
	if d.deeds[side][node] == nil {
		d.order = append(d.order, sideNode{side: side, node: node})
	}
	d.deeds[side][node] = append(d.deeds[side][node], added)
}

func (d *diary) start(nodes [2]engine.NodeID, now engine.Time) *deed {
	if d == nil {
		return nil
	}
	started := &deed{from: now}
	for side, node := range nodes {
		d.add(side, node, started)
	}
	return started
}

// learn takes in an answer to a poll. The deed may be nil.
func (d *deed) learn(answer engine.Play, now engine.Time) {
	if d == nil {
		return
	}
	d.play = answer
	if answer.Status.Done() {
		d.play.After = now.Sub(d.from)
	}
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
