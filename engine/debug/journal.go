// Package debug is a debugging run: commands, the journal that records them, and what they showed.
//
// The journal holds what the user meant. A Run plays it on a machine, a unit at a time: one tick, one
// move of the clock or one instant input. Everything else is that one mechanism. A new command is
// appended and played. A reload plays the journal on the new tree. Going back restores a snapshot
// and plays on to the wanted Moment. A Session ties these together and knows no terminal.
package debug

import (
	"cmp"
	"math"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/match"
	"bttui/engine/scenario"
)

// origin is where an input came from.
type origin uint8

const (
	fromUser     origin = iota
	fromSetUp           // the start of the scenario file; replaced when that file changes
	fromScenario        // a later line of it
)

// input is one entry of the journal.
type input struct {
	scenario.Line
	nodes  []match.Ref
	origin origin
	// resumes is set on a play that went on with an earlier one. If the root has finished by then, as
	// it may after a reload, there is nothing to go on with.
	resumes bool
	faulted bool // it ended in an error when it was last played
	missed  bool // an until that fell back on the root's return then
	limited bool // a play that had no duration until it ran into the limit on ticks
}

func inputOf(command scenario.Command) input { return input{Line: scenario.Line{Command: command}} }

// command returns what the input does, looking through an `at`.
func (in *input) command() scenario.Command {
	if at, ok := in.Command.(scenario.At); ok {
		return at.Then
	}
	return in.Command
}

// node returns the one node that the input is about: 0 if it names none, or if that node is gone.
func (in *input) node(tree *engine.Tree) engine.NodeID {
	if len(in.nodes) == 0 || in.nodes[0].Tree != tree {
		return 0
	}
	return in.nodes[0].ID
}

// gone reports whether the input names nodes, and the tree has none of them.
func (in *input) gone(tree *engine.Tree) bool {
	for _, ref := range in.nodes {
		if ref.Tree == tree {
			return false
		}
	}
	return len(in.nodes) > 0 || in.Node.Text != "" && in.Node.Text != wildcard
}

// Moment is a place in a run. Each field only grows, and they order moments from first to last.
type Moment struct {
	Tick   uint32 // ticks begun
	Point  uint32 // in that tick; see engine.Event. As a limit, 0 is just before it begins.
	Time   engine.Time
	Inputs int // instant inputs so far
}

// afterTick is the Point of a tick that has ended.
const afterTick = math.MaxUint32

var never = Moment{Tick: math.MaxUint32}

// Before reports whether m comes earlier than other.
func (m Moment) Before(other Moment) bool {
	return cmp.Or(cmp.Compare(m.Tick, other.Tick), cmp.Compare(m.Point, other.Point), cmp.Compare(m.Time, other.Time), cmp.Compare(m.Inputs, other.Inputs)) < 0
}

func momentOf(event engine.Event) Moment { return Moment{Tick: event.Tick, Point: event.Point} }

// history is a journal on one tree, with what playing it has yielded. Runs share it.
type history struct {
	built         *btxml.Built
	journal       []input
	snapshots     []*snapshot
	spacing       uint64 // the work from one snapshot to the next
	snapshotBytes int
	cuts          int    // how often a future has been dropped
	end           Moment // of the journal, as far as it has been played
	maxTicks      uint32 // of a play with no duration
	uncertain     []engine.NodeID
	// idle holds the indexes of inputs that did nothing when they were played.
	idle map[int]bool
}

func newHistory(built *btxml.Built, journal []input, maxTicks uint32) *history {
	h := &history{built: built, journal: journal, maxTicks: maxTicks, idle: map[int]bool{}}
	h.spacing = uint64(max(snapshotSpacing, snapshotSpacingNodes*built.Len()))
	for spec := range built.All() {
		if spec.Kind.Origin >= engine.StandIn {
			h.uncertain = append(h.uncertain, spec.ID)
		}
	}
	return h
}

// add appends an input to the journal, at whose end the run stands. More of the same lengthens the
// last entry instead, so that a long run has a short journal.
func (r *Run) add(in input) {
	if _, plays := in.Command.(scenario.Play); plays {
		in.resumes = r.host != fresh
	}
	if last := len(r.journal) - 1; last >= 0 && r.previous.index == last && r.open == nil && r.raised == nil && !r.idle[last] && !r.journal[last].limited {
		if joined := r.join(r.journal[last].Command, in.Command); joined != nil {
			r.journal[last].Line = scenario.Line{Command: joined}
			r.cursor, r.previous = r.previous, cursor{index: -1}
			return
		}
	}
	r.journal = append(r.journal, in)
}

func (r *Run) join(done, next scenario.Command) scenario.Command {
	switch done := done.(type) {
	case scenario.Tick:
		if next, ok := next.(scenario.Tick); ok && done.Count+next.Count <= scenario.MaxCount {
			return scenario.Tick{Count: done.Count + next.Count}
		}
	case scenario.Play:
		if next, ok := next.(scenario.Play); ok && done.End == scenario.AtTime && next.End == scenario.AtTime && r.host != fresh {
			next.For = r.previous.time.Add(done.For).Add(next.For).Sub(r.previous.time)
			return next
		}
	}
	return nil
}

// divide cuts the input under way at the run's moment. Playing done and then rest does what playing
// that input does, and after done the run stands where it stands now.
func (r *Run) divide() (done, rest []input) {
	if !r.atEnd() {
		in := r.journal[r.cursor.index]
		ticks, elapsed := int(r.completed()-r.cursor.ticks), r.machine.Now().Sub(r.cursor.time)
		past, future := in, in
		past.Line, past.limited, past.faulted = scenario.Line{}, false, false
		switch command := in.Command.(type) {
		case scenario.Tick:
			future.Line = scenario.Line{Command: scenario.Tick{Count: command.Count - ticks}}
		case scenario.Play:
			if ticks > 0 || elapsed > 0 {
				command.For = max(command.For-elapsed, 0)
				past.Command, future.Line, future.resumes, ticks = r.played(), scenario.Line{Command: command}, true, 0
			}
		case scenario.AdvanceNext:
			if elapsed > 0 {
				past.Command = scenario.Advance{By: elapsed}
			}
		case scenario.Advance:
			if elapsed > 0 {
				past.Command, future.Line = scenario.Advance{By: elapsed}, scenario.Line{Command: scenario.Advance{By: command.By - elapsed}}
			}
		}
		if ticks > 0 {
			done = append(done, input{Line: scenario.Line{Command: scenario.Tick{Count: ticks}}, origin: in.origin})
		}
		if past.Command != nil {
			done = append(done, past)
		}
		rest = []input{future}
	}
	if r.open != nil && r.open.at.Point != r.anchoredAt {
		at := r.open.at
		until := inputOf(scenario.Until{Point: at.Kind, Visit: at.Visit, Statement: at.Statement})
		until.nodes = []match.Ref{{Tree: r.built.Tree, ID: at.Node}}
		done = append(done, until)
	}
	return done, rest
}

// halves returns the journal before and after the run's moment.
func (r *Run) halves() (past, future []input) {
	done, rest := r.divide()
	index := r.cursor.index
	return append(r.journal[:index:index], done...), append(rest, r.journal[min(index+1, len(r.journal)):]...)
}

// truncate makes the run's moment the end of the journal, and returns the rest of the input that was
// under way. It writes over the journal's array.
func (r *Run) truncate() []input {
	done, rest := r.divide()
	index := r.cursor.index
	r.journal = append(r.journal[:index], done...)
	for i := range r.idle {
		if i >= index {
			delete(r.idle, i)
		}
	}
	r.cuts++
	r.dropSnapshotsFrom(r.completed())
	r.forgetHitsAfter(r.Moment())
	if len(done) > 0 {
		r.previous = cursor{index: -1}
		if len(done) == 1 {
			r.previous = r.cursor
		}
	}
	r.cursor = r.mark(len(r.journal))
	if r.end = r.Moment(); r.open != nil {
		r.anchoredAt = r.open.at.Point
	}
	return rest
}

// tidy drops each pause at which the user did nothing, and joins the ticks that it had kept apart. An
// input that ended in an error stays as it is, since the error is what ended it.
func tidy(journal []input) []input {
	var kept []input
	dropped := false
	for i, in := range journal {
		if is[scenario.Until](in.Line) && !in.faulted && i+1 < len(journal) {
			if next := journal[i+1]; is[scenario.Tick](next.Line) || is[scenario.Until](next.Line) && !next.missed {
				dropped = true
				continue
			}
		}
		tick, ticks := in.Command.(scenario.Tick)
		if ticks = ticks && dropped && len(kept) > 0; ticks {
			last := &kept[len(kept)-1]
			before, ok := last.Command.(scenario.Tick)
			if ticks = ok && !last.faulted && before.Count+tick.Count <= scenario.MaxCount; ticks {
				last.Line, last.faulted = scenario.Line{Command: scenario.Tick{Count: before.Count + tick.Count}}, in.faulted
			}
		}
		if dropped = false; !ticks {
			kept = append(kept, in)
		}
	}
	return kept
}
