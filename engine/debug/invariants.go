package debug

import (
	"errors"
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/source"
)

// invariant is an `always` or a `never` that has held so far. Snapshots share their lists of them, so a
// list is never changed in place.
type invariant struct {
	input
	while engine.NodeID
	// unchecked is why it has not been put to the test yet, or empty once it has.
	unchecked string
}

// whileOf returns the selector after a command's `while`, or "".
func whileOf(command scenario.Command) string {
	switch command := command.(type) {
	case scenario.Invariant:
		return command.While
	case scenario.Reach:
		return command.While
	}
	return ""
}

func (r *Run) addInvariant(in *input) {
	added := invariant{input: *in, unchecked: "no tick came after it"}
	if selector := whileOf(in.Command); selector != "" {
		ids, _ := newFinder(r.built.Tree).find(selector)
		if len(ids) != 1 { // an edit has taken the node away, which the warnings say
			return
		}
		added.while = ids[0]
	}
	r.invariants = append(slices.Clip(r.invariants), added)
}

// glimpse notes an outcome that a later one in the same tick may hide.
func (r *Run) glimpse(node engine.NodeID, outcome engine.Outcome) {
	if len(r.invariants) > 0 {
		r.glimpsed[node] |= engine.OutcomesOf(outcome)
	}
}

// checkInvariants is called after each tick, and after a halt between ticks. It reports a breach once.
func (r *Run) checkInvariants(ticked bool) {
	for i := 0; i < len(r.invariants); i++ {
		held := &r.invariants[i]
		wanted := held.Command.(scenario.Invariant)
		if !ticked && (!wanted.Never || wanted.Outcome != engine.Halted && (r.open == nil || wanted.Outcome == engine.Unticked || held.while != 0)) {
			continue
		}
		breach, unchecked := r.judgeInvariant(held, wanted)
		switch {
		case breach != "":
			node := held.node(r.built.Tree)
			if wanted.Condition != nil {
				node = r.lastWriter(wanted.Condition)
			}
			r.record(Entry{What: Unmet, Event: engine.Event{Node: node}, Pos: held.Pos, Text: r.spell(&held.input) + ": " + breach})
			r.invariants = slices.Concat(r.invariants[:i], r.invariants[i+1:])
			i--
		case held.unchecked != "" && held.unchecked != unchecked:
			r.invariants = slices.Clone(r.invariants)
			r.invariants[i].unchecked = unchecked
		}
	}
	clear(r.glimpsed)
}

func (r *Run) judgeInvariant(held *invariant, wanted scenario.Invariant) (breach, unchecked string) {
	m := r.machine
	if held.while != 0 && m.Status(held.while) != engine.Running {
		return "", r.label(held.while) + " was never left running"
	}
	if wanted.Condition == nil {
		node := held.node(r.built.Tree)
		did := engine.OutcomesOf(m.Outcome(node))
		if held.while == 0 { // a node can do several things in one tick
			did |= r.glimpsed[node]
		}
		for got := engine.Unticked; got <= engine.Halted; got++ {
			if did.Has(got) && wanted.Never == (got == wanted.Outcome) {
				want := map[bool]string{true: "never "}[wanted.Never] + wanted.Outcome.String()
				return fmt.Sprintf("wanted %s, got %s in tick %d, at %s", want, got, m.Ticks(), m.Now()), ""
			}
		}
		return "", ""
	}
	holds, err := r.test(wanted.Condition, blackboard.Root)
	_, unset := errors.AsType[*script.UnsetError](err)
	switch {
	case unset && wanted.Never && !slices.ContainsFunc(wanted.Condition.Names, r.hasValue): // what has no value yet is not true yet
		return "", err.Error()
	case err != nil:
		return err.Error(), ""
	case holds == wanted.Never:
		return fmt.Sprintf("wanted %t, got %t%s in tick %d, at %s", !holds, holds, r.valuesIn(wanted.Condition), m.Ticks(), m.Now()), ""
	}
	return "", ""
}

func (r *Run) hasValue(name script.Name) bool {
	return !blackboard.LooksLikeEnum(name.Text) && !r.machine.Peek().Lookup(blackboard.Key{Name: name.Text}).Value.Empty()
}

// Invariants returns, by its position, each that has not been broken, with why nothing has put it to the
// test, or "" if something has. If a tick is under way, it first judges what that has done so far.
func (r *Run) Invariants() map[source.Pos]string {
	if r.open != nil {
		r.checkInvariants(false)
	}
	standing := map[source.Pos]string{}
	for _, held := range r.invariants {
		standing[held.Pos] = held.unchecked
	}
	return standing
}

// IsCheck reports whether a line is an expectation or an invariant, for now or for later.
func IsCheck(line scenario.Line) bool {
	switch (&input{Line: line}).command().(type) {
	case scenario.Expect, scenario.ExpectThat, scenario.Invariant:
		return true
	}
	return false
}

// lastWriter returns the node that most lately wrote a key that a condition reads, or 0.
func (r *Run) lastWriter(condition *script.Program) engine.NodeID {
	var last blackboard.Stamp
	for _, name := range condition.Names {
		if written := r.machine.Peek().Lookup(blackboard.Key{Name: name.Text}).Written; written.Author > blackboard.User && written.Tick >= last.Tick {
			last = written
		}
	}
	return engine.NodeID(last.Author)
}

// IsFailure reports whether an entry fails a test.
func (e *Entry) IsFailure() bool { return e.What == Unmet || e.What == Raised || e.What == Refused }

// FollowAll starts to do the scenario's further lines.
func (s *Session) FollowAll() {
	if _, left := s.Upcoming(); left > 0 && s.Follow() == nil {
		s.afterwards(s.FollowAll)
	}
}

// FollowToFailure starts to do the scenario's further lines, and stops at the moment of its nth failure.
func (s *Session) FollowToFailure(n int) {
	var failure Entry
	var at Moment
	s.listen = func(entry Entry) {
		if entry.IsFailure() {
			if n--; n == 0 {
				failure, at = entry, s.Moment()
			}
		}
	}
	var next func()
	next = func() {
		if _, left := s.Upcoming(); n > 0 && left > 0 && s.Follow() == nil {
			s.afterwards(next)
		} else if s.listen = nil; n > 0 {
			s.tell(Entry{What: Notice, Text: "The scenario has no such failure."})
		} else {
			s.seek(&goal{limit: at}, func() { s.tell(failure) })
		}
	}
	next()
}
