package world

import (
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/selector"
	"bttui/engine/value"
)

// Recorder writes down the choices of one run, so that a scenario can make them again.
type Recorder struct {
	// Parts are in the order in which their nodes were first asked.
	Parts   []Part
	Changes []Change

	player *Player
	// lastTick is the time of the latest tick.
	lastTick engine.Time
	// open holds the index of the part that takes each node's next answer.
	open map[engine.NodeID]int
	// mocks holds the one that each node had at the last look, and since when it has had it.
	mocks map[engine.NodeID]heldMock
}

// When is a place in a run: after so many ticks, of which Burst were at that Time.
type When struct {
	Ticks uint32
	Time  engine.Time
	Burst int
}

// Part is what a node did under one mock of the user's, or under none.
type Part struct {
	Node engine.NodeID
	// Since is when a scheduled input gave the node that mock. It is nil if the node had it from the start.
	Since    *When
	Attempts []Attempt
	// Wildcard is set, in place of any attempts, if that input was a `mock *`. It would pass over a node that a scenario has
	// mocked by name, so the scenario has to say it again.
	Wildcard *engine.Mock
}

// Attempt is one run of a node, from its start to its result or its halt.
type Attempt struct {
	// Play is its last answer. Its Ticks count the answers before that.
	Play engine.Play
	// These are the times of its first tick, its last, and the one before that.
	From, Until, LastRunning engine.Time
}

// Change is a value that the world gives a key.
type Change struct {
	Key   blackboard.Key
	Value value.Value
	When
}

type heldMock struct {
	mock  *engine.Mock
	since *When
}

// Record gives the player a recorder.
func (p *Player) Record() {
	r := &Recorder{player: p, open: map[engine.NodeID]int{}, mocks: map[engine.NodeID]heldMock{}}
	for spec := range p.World.Tree.All() {
		r.mocks[spec.ID] = heldMock{mock: p.machine.Mock(spec.ID)}
	}
	p.Recorder = r
}

// now counts a tick that is under way as still to come.
func (r *Recorder) now() When {
	m := r.player.machine
	now := When{Ticks: m.Ticks(), Time: m.Now(), Burst: r.player.Host().Burst()}
	if r.player.place.inTick {
		now.Ticks--
	}
	return now
}

// changed takes in a change. One that a halt or an input needs between two ticks comes just after the first.
func (r *Recorder) changed(key blackboard.Key, to value.Value) {
	change := Change{Key: key, Value: to, When: r.now()}
	if !r.player.place.inTick {
		change.Time = r.lastTick.Add(time.Nanosecond)
		change.Burst = 0
	}
	r.Changes = append(r.Changes, change)
}

// noteMocks looks for the nodes that have been given another mock, so that their next answers go into a new part.
func (r *Recorder) noteMocks() {
	now := r.now()
	isNamed := map[engine.NodeID]bool{}
	for _, part := range r.Parts {
		isNamed[part.Node] = true
	}
	for spec := range r.player.World.Tree.All() {
		mock := r.player.machine.Mock(spec.ID)
		if mock == r.mocks[spec.ID].mock {
			continue
		}
		r.mocks[spec.ID] = heldMock{mock: mock, since: &now}
		delete(r.open, spec.ID)
		if isNamed[spec.ID] && mock != nil && mock.Rank == engine.Wildcard && !mock.Asks() {
			r.Parts = append(r.Parts, Part{Node: spec.ID, Since: &now, Wildcard: mock})
		}
	}
}

// answered adds an answer to a node's part: as a new attempt, or as one more tick of the one that is running.
func (r *Recorder) answered(node engine.NodeID, answer engine.Play) {
	m := r.player.machine
	index, isOpen := r.open[node]
	if !isOpen {
		index = len(r.Parts)
		r.open[node] = index
		r.Parts = append(r.Parts, Part{Node: node, Since: r.mocks[node].since})
	}
	part := &r.Parts[index]
	if !isOpen || m.Status(node) != engine.Running {
		part.Attempts = append(part.Attempts, Attempt{Play: answer, From: m.Now(), Until: m.Now()})
		return
	}
	last := &part.Attempts[len(part.Attempts)-1]
	answer.Ticks = last.Play.Ticks + 1
	*last = Attempt{Play: answer, From: last.From, Until: m.Now(), LastRunning: last.Until}
}

// ByTicks returns the plays that do a part again under the same ticks.
func (p *Part) ByTicks() []engine.Play {
	if p.Wildcard != nil {
		return p.Wildcard.Plays
	}
	plays := make([]engine.Play, len(p.Attempts))
	for i, attempt := range p.Attempts {
		plays[i] = attempt.Play
	}
	return plays
}

// ByTime is ByTicks with a duration in place of a count of ticks wherever that comes to the same.
func (p *Part) ByTime() []engine.Play {
	plays := p.ByTicks()
	for i, attempt := range p.Attempts {
		switch {
		case attempt.Play.Status == engine.Running:
			plays[i].Ticks = 0
		case attempt.Play.Ticks > 0 && attempt.LastRunning < attempt.Until:
			plays[i].Ticks = 0
			plays[i].After = attempt.Until.Sub(attempt.From)
		}
	}
	return plays
}

// MockOf returns the command that gives a node some plays.
func MockOf(plays []engine.Play) scenario.Mock {
	return scenario.Mock{Mock: &engine.Mock{Plays: engine.Condensed(plays), Rank: engine.Specific}}
}

// NeedsNoMock reports whether a node of a run would do some plays anyway, as a stand-in does that only ever succeeds.
func NeedsNoMock(m *engine.Machine, id engine.NodeID, plays []engine.Play) bool {
	isBare := m.Mock(id) == nil && m.Tree().Spec(id).Kind.Origin == engine.StandIn
	return isBare && !slices.ContainsFunc(plays, func(play engine.Play) bool {
		return play.Status != engine.Success || play.Shortest() != engine.Wait{}
	})
}

// Line returns the `set` that makes a change.
func (c *Change) Line(finder *selector.Finder) scenario.Line {
	text := c.Value.String()
	if c.Value.Type() == value.String || c.Value.Type() == value.Status {
		text = script.Quote(strings.Trim(text, "'"))
	}
	program, err := script.Parse(text)
	if err != nil { // No literal spells it, as none does an infinity.
		program, _ = script.Parse(script.Quote(c.Value.Text()))
	}
	line := scenario.Line{Command: scenario.Set{Key: c.Key.Name, Value: program}}
	if call := finder.Tree().CallOf(c.Key.Scope); call != 0 {
		line.Node.Text = finder.Name(call)
	}
	return line
}

// At returns a line that is done at a time. At the start, that is the line itself.
func At(time engine.Time, line scenario.Line) scenario.Line {
	if time > 0 {
		line.Command = scenario.At{Time: time, Then: line.Command}
	}
	return line
}
