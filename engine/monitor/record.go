package monitor

import (
	"iter"
	"maps"
	"slices"
	"unsafe"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// Questions are the counts and the orders that will be asked of a run. They look back to its start, so they have to be
// known by then. Once a run has begun, they do not change.
type Questions struct {
	finder   *selector.Finder
	subjects []subject
	// These hold indexes into subjects.
	byEvent map[string]int
	byNode  map[engine.NodeID][]int

	orders  []order
	byOrder map[string]int
	// limits counts the numbers that some count must not exceed.
	limits int
}

// subject is an event that some question is about.
type subject struct {
	Pattern
	// orders are the indexes of those that have the event.
	orders []int
	// limits holds, for each number of times that would be one too many, an index into Record.excesses.
	limits map[int]int
}

type order struct {
	stages []scenario.Stage
	// subjects holds the index of each stage's.
	subjects []int
}

// NewQuestions returns none.
func NewQuestions(finder *selector.Finder) *Questions {
	return &Questions{finder: finder, byEvent: map[string]int{}, byNode: map[engine.NodeID][]int{}, byOrder: map[string]int{}}
}

// Add takes in a command, if it is a count or an order.
func (q *Questions) Add(command scenario.Command) {
	switch command := command.(type) {
	case scenario.ExpectCounts:
		for _, count := range command.Counts {
			limits := q.subjects[q.subjectFor(count.Event)].limits
			if _, known := limits[count.Times+1]; !known {
				limits[count.Times+1] = q.limits
				q.limits++
			}
		}
	case scenario.ExpectOrder:
		q.addOrder(command)
	}
}

func (q *Questions) subjectFor(event scenario.Event) int {
	index, known := q.byEvent[event.String()]
	if known {
		return index
	}
	index = len(q.subjects)
	q.byEvent[event.String()] = index
	q.subjects = append(q.subjects, subject{Pattern: PatternOf(q.finder, event), limits: map[int]int{}})
	for _, id := range q.subjects[index].Nodes {
		q.byNode[id] = append(q.byNode[id], index)
	}
	return index
}

func orderKey(command scenario.ExpectOrder) string { return scenario.Line{Command: command}.String() }

func (q *Questions) addOrder(command scenario.ExpectOrder) {
	if _, known := q.byOrder[orderKey(command)]; known {
		return
	}
	number := len(q.orders)
	added := order{stages: command.Stages}
	for _, stage := range command.Stages {
		index := q.subjectFor(stage.Event)
		added.subjects = append(added.subjects, index)
		if about := &q.subjects[index]; len(about.orders) == 0 || about.orders[len(about.orders)-1] != number {
			about.orders = append(about.orders, number)
		}
	}
	q.byOrder[orderKey(command)] = number
	q.orders = append(q.orders, added)
}

// Has reports whether a record of the questions can answer a count or an order.
func (q *Questions) Has(command scenario.Command) bool {
	if order, isOrder := command.(scenario.ExpectOrder); isOrder {
		_, known := q.byOrder[orderKey(order)]
		return known
	}
	for _, count := range command.(scenario.ExpectCounts).Counts {
		index, known := q.byEvent[count.Event.String()]
		if !known {
			return false
		}
		if _, limited := q.subjects[index].limits[count.Times+1]; !limited {
			return false
		}
	}
	return true
}

// Nodes yields those whose events a record must hear.
func (q *Questions) Nodes() iter.Seq[engine.NodeID] { return maps.Keys(q.byNode) }

// Record is what a run has done so far, as far as some questions need to know.
type Record struct {
	questions *Questions
	tallies   []Tally
	excesses  []Occurrence
	progress  []progress
	// heard counts the occurrences, so that none can meet two stages of an order.
	heard uint64
}

// progress is how far a run has got through an order.
type progress struct {
	met   int
	metAt uint64
	// previous met the last stage. mistimed is the nearest since then that would have met the next, but for its time.
	previous, mistimed Occurrence
}

// NewRecord returns that of a run which has not begun.
func (q *Questions) NewRecord() Record {
	return Record{
		questions: q,
		tallies:   make([]Tally, len(q.subjects)),
		excesses:  make([]Occurrence, q.limits),
		progress:  make([]progress, len(q.orders)),
	}
}

// Clone returns a copy that shares nothing which can change.
func (r *Record) Clone() Record {
	clone := *r
	clone.tallies = slices.Clone(r.tallies)
	clone.excesses = slices.Clone(r.excesses)
	clone.progress = slices.Clone(r.progress)
	return clone
}

// Bytes estimates the memory of a clone.
func (r *Record) Bytes() int {
	occurrences := len(r.tallies)*2 + len(r.excesses) + len(r.progress)*3
	return occurrences * int(unsafe.Sizeof(Occurrence{}))
}

// Hear takes in the run's next occurrence.
func (r *Record) Hear(o *Occurrence) {
	r.heard++
	for _, index := range r.questions.byNode[o.Node] {
		about := &r.questions.subjects[index]
		if !o.Did.Has(about.Happening) {
			continue
		}
		r.tallies[index].add(o)
		if limit, exceeded := about.limits[r.tallies[index].Times]; exceeded {
			r.excesses[limit] = *o
		}
		for _, number := range about.orders {
			r.advance(number, index, o)
		}
	}
}

// advance takes each stage at its first chance, which finds the order if there is any way to.
func (r *Record) advance(number, subject int, o *Occurrence) {
	wanted, got := &r.questions.orders[number], &r.progress[number]
	if got.met == len(wanted.stages) || wanted.subjects[got.met] != subject || got.metAt == r.heard {
		return
	}
	switch stage := wanted.stages[got.met]; {
	case !stage.Timed || stage.Time == o.Time:
		*got = progress{met: got.met + 1, metAt: r.heard, previous: *o}
	case got.mistimed.Node == 0 || got.mistimed.Time < stage.Time && o.Time < stage.Time:
		got.mistimed = *o
	case got.mistimed.Time < stage.Time && o.Time-stage.Time < stage.Time-got.mistimed.Time:
		got.mistimed = *o
	}
}

// WrongCount is a count that does not hold.
type WrongCount struct {
	Count scenario.Count
	Nodes []engine.NodeID
	Tally Tally
	// Excess is the first occurrence that was one too many, if there were too many.
	Excess Occurrence
}

// JudgeCounts returns the first count that does not hold, or nil. The questions must have the command.
func (r *Record) JudgeCounts(command scenario.ExpectCounts) *WrongCount {
	for _, count := range command.Counts {
		index := r.questions.byEvent[count.Event.String()]
		about := &r.questions.subjects[index]
		if tally := r.tallies[index]; !count.Allows(tally.Times) {
			return &WrongCount{Count: count, Nodes: about.Nodes, Tally: tally, Excess: r.excesses[about.limits[count.Times+1]]}
		}
	}
	return nil
}

// WrongOrder is an order that does not hold.
type WrongOrder struct {
	Stages []scenario.Stage
	// Met counts the stages that were met, and Previous met the last of those.
	Met      int
	Previous Occurrence
	// The rest is about the next stage. Mistimed is the nearest occurrence that was in order, but at another time.
	Nodes    []engine.NodeID
	Tally    Tally
	Mistimed Occurrence
}

// JudgeOrder returns nil if an order holds. The questions must have the command.
func (r *Record) JudgeOrder(command scenario.ExpectOrder) *WrongOrder {
	number := r.questions.byOrder[orderKey(command)]
	got := r.progress[number]
	if got.met == len(command.Stages) {
		return nil
	}
	next := r.questions.orders[number].subjects[got.met]
	return &WrongOrder{
		Stages:   command.Stages,
		Met:      got.met,
		Previous: got.previous,
		Nodes:    r.questions.subjects[next].Nodes,
		Tally:    r.tallies[next],
		Mistimed: got.mistimed,
	}
}
