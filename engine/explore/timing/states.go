package timing

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore/world"
)

// The search of package explore finds a shortest way, and keeps nothing of the ways that join it. The longest time needs them
// all, so this one keeps the whole graph: its vertices are the states between ticks and at each choice inside one.

// vertex numbers the states in the order in which they were found.
type vertex int32

// runEnds is where an edge leads after which there is no tick.
const runEnds vertex = -1

// edge is a stretch of a run with no choice in it.
type edge struct {
	from, to vertex
	// option is the answer to the question at its start, or noQuestion if it starts between two ticks.
	option int32
	takes  time.Duration
	// opens holds the runs of nodes that start in it and outlast it, and closes those that end in it and started earlier.
	opens, closes []mark
}

const noQuestion = -1

// mark is the start or the end of a node's run, some time into an edge.
type mark struct {
	node      engine.NodeID
	hasResult bool
	after     time.Duration
}

type stateGraph struct {
	edges []edge
	// foundBy holds the edge that first led to each vertex.
	foundBy []int32
	// isComplete is set if every state has been visited.
	isComplete bool
}

// explorer makes the graph, breadth first. It is the steering of its player.
type explorer struct {
	stateGraph
	player   *player
	work     *budget
	vertices map[uint64]vertex
	stops    []*stop
	// trials are the ways through the step from the present stop that are still to be played.
	trials []trial

	// trial is the one under way, of whose answers so many have been given.
	trial trial
	given int
	// edge is the one under way, which began at a time. It counts only once the trial's answers have all been given.
	edge  edge
	began engine.Time
}

// stop is a state between two ticks, with the runs that are open in it.
type stop struct {
	vertex vertex
	state  world.State
	open   []engine.NodeID
	runs   []openRun
}

// trial is the answers that lead through a step to a vertex, and one more.
type trial struct {
	answers []int32
	from    vertex
}

func exploreStates(p *player, work *budget) *stateGraph {
	e := &explorer{player: p, work: work, vertices: map[uint64]vertex{}}
	p.begin(e, func() example { return e.exampleEndingIn(e.edge) })
	e.foundBy = []int32{-1}
	e.addStop(0, &p.beginning)
	for len(e.stops) > 0 {
		from := e.stops[0]
		e.stops[0] = nil
		e.stops = e.stops[1:]
		for e.trials = append(e.trials, trial{from: from.vertex}); len(e.trials) > 0; {
			if !e.playTrial(from) {
				return &e.stateGraph
			}
		}
	}
	e.isComplete = true
	return &e.stateGraph
}

func (e *explorer) addStop(at vertex, earlier *world.State) {
	const storeCost = 6 // It is so many times that of a hash.
	next := &stop{vertex: at}
	e.player.Store(&next.state, earlier)
	for node, run := range e.player.runs {
		if run.isOpen {
			next.open = append(next.open, engine.NodeID(node))
			next.runs = append(next.runs, run)
		}
	}
	e.stops = append(e.stops, next)
	e.work.spend(storeCost * e.player.hashWork())
}

// playTrial reports whether there is work left for another. Nothing is gained by going on after an error.
func (e *explorer) playTrial(from *stop) bool {
	p := e.player
	last := len(e.trials) - 1
	e.trial, e.trials = e.trials[last], e.trials[:last]
	e.given = 0
	p.Load(&from.state)
	p.reset()
	for i, node := range from.open {
		p.set(node, from.runs[i])
	}
	e.beginEdge(from.vertex, noQuestion)
	spent, goesOn := p.step()
	switch {
	case goesOn:
		if to, isNew := e.arrive(); isNew {
			e.addStop(to, &from.state)
		}
	case e.edge.from != runEnds:
		e.endEdge(runEnds)
	}
	return e.work.spend(spent+2*p.hashWork()) && p.Error == nil
}

func (e *explorer) beginEdge(from vertex, option int32) {
	e.edge = edge{from: from, option: option}
	e.began = e.player.Machine().Now()
}

// arrive ends the edge under way at the present state.
func (e *explorer) arrive() (at vertex, isNew bool) {
	const vertexWork = 8
	hash := e.player.hash()
	e.work.spend(e.player.hashWork() + vertexWork)
	at, isKnown := e.vertices[hash]
	if !isKnown {
		at = vertex(len(e.foundBy))
		e.vertices[hash] = at
		e.foundBy = append(e.foundBy, int32(len(e.edges)))
	}
	e.endEdge(at)
	return at, !isKnown
}

func (e *explorer) endEdge(to vertex) {
	e.edge.to = to
	e.edge.takes = e.player.Machine().Now().Sub(e.began)
	e.edges = append(e.edges, e.edge)
	e.edge = edge{from: runEnds}
}

func (e *explorer) isReplaying() bool { return e.given < len(e.trial.answers) }

func (e *explorer) started(node engine.NodeID, now engine.Time) {
	if !e.isReplaying() {
		e.edge.opens = append(e.edge.opens, mark{node: node, after: now.Sub(e.began)})
	}
}

func (e *explorer) ended(node engine.NodeID, outcome engine.Outcome, now engine.Time) {
	if e.isReplaying() {
		return
	}
	for i, opened := range slices.Backward(e.edge.opens) {
		if opened.node == node { // The player has timed this one.
			e.edge.opens = slices.Delete(e.edge.opens, i, i+1)
			return
		}
	}
	e.edge.closes = append(e.edge.closes, mark{node: node, hasResult: engine.Finishes.Has(outcome), after: now.Sub(e.began)})
}

func (e *explorer) result(_ engine.NodeID, options []engine.Play, _ engine.Time) int {
	return e.value(len(options))
}

// value gives the trial's next answer. Beyond those it takes the first option, and leaves a trial for each other.
func (e *explorer) value(options int) int {
	if options < 2 {
		return 0
	}
	if e.isReplaying() {
		answer := e.trial.answers[e.given]
		e.given++
		if !e.isReplaying() {
			e.beginEdge(e.trial.from, answer)
		}
		return int(answer)
	}
	at, isNew := e.arrive()
	if !isNew || e.work.left <= 0 {
		engine.Abandon()
	}
	for option := int32(1); int(option) < options; option++ {
		e.trials = append(e.trials, trial{answers: append(slices.Clip(e.trial.answers), option), from: at})
	}
	e.trial.answers = append(e.trial.answers, 0)
	e.given++
	e.beginEdge(at, 0)
	return 0
}

// pathTo returns the edges by which a vertex was first found.
func (g *stateGraph) pathTo(at vertex) (path []edge) {
	for g.foundBy[at] >= 0 {
		found := g.edges[g.foundBy[at]]
		path = append(path, found)
		at = found.from
	}
	slices.Reverse(path)
	return path
}

// exampleEndingIn returns the run by which an edge was found.
func (g *stateGraph) exampleEndingIn(last edge) example {
	return func() (steering, uint32) { return exampleAlong(append(g.pathTo(last.from), last), nil)() }
}

// exampleAlong returns the run that takes a path, and then goes round a loop if there is one.
func exampleAlong(path, loop []edge) example {
	first, firstTicks := answersAlong(path)
	again, loopTicks := answersAlong(loop)
	return exampleGiving(first, again, firstTicks+loopTicks)
}

// exampleGiving returns the run with some answers, and then with others again and again.
func exampleGiving(first, again []int32, ticks uint32) example {
	return func() (steering, uint32) { return &byAnswers{left: first, loop: again}, ticks }
}

func answersAlong(edges []edge) (answers []int32, ticks uint32) {
	for _, taken := range edges {
		if taken.option == noQuestion {
			ticks++
		} else {
			answers = append(answers, taken.option)
		}
	}
	return answers, ticks
}

// byAnswers is the steering that gives a list of answers, then another again and again, and without one the first option.
type byAnswers struct{ left, loop []int32 }

func (*byAnswers) started(engine.NodeID, engine.Time)               {}
func (*byAnswers) ended(engine.NodeID, engine.Outcome, engine.Time) {}

func (s *byAnswers) result(_ engine.NodeID, options []engine.Play, _ engine.Time) int {
	return s.value(len(options))
}

func (s *byAnswers) value(options int) int {
	if len(s.left) == 0 {
		s.left = s.loop
	}
	if options < 2 || len(s.left) == 0 {
		return 0
	}
	answer := int(s.left[0])
	s.left = s.left[1:]
	return min(answer, options-1)
}
