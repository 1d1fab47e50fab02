package statesets

import (
	"errors"
	"time"

	"bttui/engine"
	"bttui/engine/explore/world"
)

// rules learns what the code of each node does, by running it alone, and remembers that.
type rules struct {
	solo   *engine.Solo
	states map[nodeState]*ownState
	points uint64
	// charge is told of the work that is done.
	charge func(work int) bool

	// answers are those that the act under way is still to get. found is where it stopped for want of another.
	answers []answer
	found   *point
}

type nodeState struct {
	node engine.NodeID
	key  engine.OwnKey
}

// ownState is a node's state without those of its children. The first that is met stands for all with its key.
type ownState struct {
	engine.OwnState
	node   engine.NodeID
	number uint64
	// isAgeing is set if time alone changes it.
	isAgeing bool
	// starts holds the first point of each act on it.
	starts memo[cause, *point]
	later  memo[time.Duration, *ownState]
}

// cause is an act on a node, with the status that the node has before it.
type cause struct {
	act    engine.Act
	status engine.Status
	// above is for ActTimer, which fires only the timers that were set for longer than that.
	above time.Duration
}

// point is a place in an act where the node's code needs an answer, or the end of the act.
type point struct {
	sort pointSort
	// child and act are what a call is, options is how many a question has, and reply is that of an end.
	child   int
	act     engine.Act
	options int
	reply   engine.Reply
	// progress is what the node has done up to here, and own is the stored state of an end.
	progress engine.Progress
	own      *ownState

	// number tells it from all others, and depth counts the points before it.
	number uint64
	depth  int
	// earlier is the point before it, and given the answer that led from there.
	earlier *point
	given   answer
	next    memo[answer, *point]
	// isInLoop is set if the act can come back to it.
	isInLoop bool
}

type pointSort uint8

const (
	atEnd      pointSort = iota
	atCall               // The node acts on a child.
	atQuestion           // It is a leaf with a choice.
	atFault              // It has raised an error, or shared some state.
)

// answer is the reply to a call, or the option that is taken at a question.
type answer struct {
	reply  engine.Reply
	option int32
}

func newRules(solo *engine.Solo, charge func(work int) bool) *rules {
	r := &rules{solo: solo, states: map[nodeState]*ownState{}, charge: charge}
	solo.PlayChild = r.playChild
	return r
}

func (r *rules) intern(node engine.NodeID, state engine.OwnState) *ownState {
	key := nodeState{node: node, key: state.OwnKey}
	if r.states[key] == nil {
		isAgeing := state.Timer() != engine.NoTimer || r.solo.Later(node, state, 1).OwnKey != state.OwnKey
		r.states[key] = &ownState{OwnState: state, node: node, number: uint64(len(r.states)), isAgeing: isAgeing}
	}
	return r.states[key]
}

// after returns what becomes of a state in a time.
func (r *rules) after(before *ownState, elapsed time.Duration) *ownState {
	if !before.isAgeing {
		return before
	}
	after, found := before.later.lookUp(elapsed)
	if !found {
		r.charge(soloWork)
		after = r.intern(before.node, r.solo.Later(before.node, before.OwnState, elapsed))
		before.later.keep(elapsed, after)
	}
	return after
}

// first returns the first point of an act.
func (r *rules) first(own *ownState, by cause) *point {
	first, found := own.starts.lookUp(by)
	if !found {
		first = r.play(own, by, nil)
		own.starts.keep(by, first)
	}
	return first
}

// next returns the point to which an answer leads.
func (r *rules) next(own *ownState, by cause, from *point, given answer) *point {
	if next, found := from.next.lookUp(given); found {
		return next
	}
	answers := []answer{given}
	for at := from; at.earlier != nil; at = at.earlier {
		answers = append(answers, at.given)
	}
	next := r.play(own, by, answers)
	next.earlier = from
	next.given = given
	next.depth = len(answers)
	for at := from; at != nil && next.sort == atCall; at = at.earlier {
		if at.sort == atCall && at.child == next.child && at.act == next.act && at.progress == next.progress {
			at.isInLoop = true
			next = at
			break
		}
	}
	from.next.keep(given, next)
	return next
}

// play does an act from its start with some answers, of which the last comes first, and returns the point that it gets to.
func (r *rules) play(own *ownState, by cause, answers []answer) *point {
	r.answers = answers
	r.charge(soloWork + own.Size() + len(answers)*(1+own.Size()/bytesPerWork))
	reply, progress, err := r.solo.Do(own.node, own.OwnState, by.status, by.act)
	switch {
	case err == nil:
		return &point{sort: atEnd, reply: reply, progress: progress, own: r.intern(own.node, progress.State)}
	case errors.Is(err, engine.ErrAbandoned) && !r.solo.HasShared():
		return r.found
	}
	return &point{sort: atFault}
}

// answerAt returns the next of the answers. If there is none, it ends the act at a point.
func (r *rules) answerAt(at point) answer {
	at.progress = r.solo.Progress()
	last := len(r.answers) - 1
	if last < 0 {
		found := at
		r.points++
		found.number = r.points
		r.found = &found
		engine.Abandon()
	}
	given := r.answers[last]
	r.answers = r.answers[:last]
	return given
}

func (r *rules) playChild(child int, act engine.Act) engine.Reply {
	return r.answerAt(point{sort: atCall, child: child, act: act}).reply
}

// PickResult implements world.Decider.
func (r *rules) PickResult(_ engine.NodeID, options []engine.Play) *engine.Play {
	if len(options) == 1 {
		return &options[0]
	}
	return &options[r.answerAt(point{sort: atQuestion, options: len(options)}).option]
}

// PickValue implements world.Decider. The search applies to no world that has keys.
func (*rules) PickValue(*world.Key) {}
