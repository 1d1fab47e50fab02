package debug

import (
	"errors"
	"slices"

	"bttui/engine"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// branch is a journal, cut at the place where the user stood.
type branch struct {
	past, future []input
	setUp        []scenario.Line // of the scenario file, as it was then
	followed     int             // how many of its further lines had been done
	breakpoints  []input         // to add to the session's
}

func (s *Session) here() branch {
	past, future := s.halves()
	return branch{past: slices.Clone(past), future: future, setUp: s.loaded.setUp(), followed: s.upcoming - len(s.loaded.setUp())}
}

func sameText(a, b []scenario.Line) bool {
	return slices.EqualFunc(a, b, func(x, y scenario.Line) bool { return x.Text == y.Text })
}

// setUpInputs returns the journal's part of a scenario's set-up, and its breakpoints.
func setUpInputs(loaded *Loaded) (journal, breakpoints []input) {
	for _, line := range loaded.setUp() {
		switch in := (input{Line: line, origin: fromSetUp}); line.Command.(type) {
		case scenario.Break, scenario.Watch:
			breakpoints = append(breakpoints, in)
		case scenario.Define, scenario.Lesson, scenario.Show: // these do nothing to the run
		default:
			journal = append(journal, in)
		}
	}
	return journal, breakpoints
}

// takeSetUp swaps in the scenario's set-up if its text has changed. If not, the inputs stay, and with
// them the nodes that they have been tied to.
func (s *Session) takeSetUp(b branch, loaded *Loaded) (past, future []input) {
	if sameText(b.setUp, loaded.setUp()) {
		return b.past, b.future
	}
	past, _ = setUpInputs(loaded)
	// If the run has been saved over its own scenario, the user's opening inputs are now the file's.
	unclaimed := map[string]int{}
	for _, in := range past {
		unclaimed[in.String()]++
	}
	moved := false
	for _, in := range b.past {
		if moved = moved || scenario.Has(in.Command, scenario.Moves); !moved {
			lines := s.linesFor(&in)
			if !slices.ContainsFunc(lines, func(line string) bool { return unclaimed[line] == 0 }) {
				for _, line := range lines {
					unclaimed[line]--
				}
				continue
			}
		}
		if in.origin != fromSetUp {
			past = append(past, in)
		}
	}
	return past, slices.DeleteFunc(slices.Clone(b.future), func(in input) bool { return in.origin == fromSetUp })
}

// carriedBreakpoints returns those that a replay starts with. New ones have no number yet.
func (s *Session) carriedBreakpoints(b branch, loaded *Loaded) (inputs []input, numbers []int) {
	fresh := !s.setUpDone || !sameText(s.loaded.setUp(), loaded.setUp())
	for _, old := range s.breakpoints {
		if !fresh || old.origin != fromSetUp {
			inputs, numbers = append(inputs, old.input), append(numbers, old.number)
		}
	}
	if _, ofSetUp := setUpInputs(loaded); fresh {
		inputs = append(inputs, ofSetUp...)
	}
	return append(inputs, b.breakpoints...), numbers
}

// replay plays a branch from the start on a run of its own. When that is done it takes the place of
// the session's, which until then stays as it is.
func (s *Session) replay(loaded *Loaded, b branch, then func()) error {
	past, future := s.takeSetUp(b, loaded)
	breakpoints, numbers := s.carriedBreakpoints(b, loaded)
	past, future = tidy(past), tidy(future)
	inputs := rebase(slices.Concat(past, future, breakpoints), loaded.matcher, newFinder(loaded.built.Tree))
	built, err := loaded.shape(inputs)
	if err != nil {
		return err
	}
	journal := slices.Clip(inputs[:len(past)+len(future)])
	r := newRun(newHistory(built, journal, s.maxTicks))
	for i, in := range inputs[len(journal):] {
		if i == len(numbers) {
			s.numbered++
			numbers = append(numbers, s.numbered)
		}
		r.breakpoints = append(r.breakpoints, &breakpoint{input: in, number: numbers[i]})
	}
	r.armBreakpoints()

	var differ *differ
	if loaded != s.loaded {
		differ = s.newDiffer(loaded, r)
	}
	g, mark := &goal{limit: never}, never
	s.job = &job{run: r, what: "Replaying", target: s.end.Tick,
		unit: func() bool {
			if mark == never && r.cursor.index == len(past) {
				mark = r.Moment()
			}
			if g.limit == never && r.atEnd() {
				g.limit = mark
				differ.finish()
				r.approach(mark)
			}
			more := r.pursue(g)
			differ.compare()
			return more || g.limit == never
		},
		end: func(cancelled bool) {
			if cancelled {
				r.abandonTick()
				return
			}
			r.listen, r.detail, r.stop = s.listen, s.detail, NotStopped
			s.abandonTick()
			s.dropScout()
			s.Run, s.loaded, s.finder, s.logged, s.answer = r, loaded, newFinder(built.Tree), r.episodeFrom, nil
			s.interrupted = slices.DeleteFunc(s.interrupted, func(in input) bool { return len(in.nodes) > 0 })
			s.upcoming, s.effect, s.setUpDone = len(loaded.setUp())+b.followed, differ.result(), true
			if then != nil {
				then()
			}
		},
	}
	return nil
}

// SetUp starts the scenario's commands that come before the first that moves the run. One that names
// no node is kept, in case the node appears.
func (s *Session) SetUp() error {
	s.setUpDone = false
	return s.replay(s.loaded, branch{}, func() { s.logged = 0 })
}

// Reload starts to replay the journal on files that have been loaded again. If it fails, the session
// goes on with the old ones.
func (s *Session) Reload(loaded *Loaded) error {
	if s.job != nil {
		return ErrBusy
	}
	if loaded.Err != nil {
		return loaded.Err
	}
	if damaged := loaded.built.File.Damaged; len(damaged) > len(s.built.File.Damaged) {
		return damaged
	}
	return s.replay(loaded, s.here(), nil)
}

// Carry returns the node of the running tree that a node of an earlier one has become, or 0.
func (s *Session) Carry(ref match.Ref) engine.NodeID {
	if ref.Tree == s.built.Tree {
		return ref.ID
	}
	return s.loaded.carry(ref)
}

func (l *Loaded) carry(ref match.Ref) engine.NodeID {
	if carried := l.matcher.Carry(ref); carried.Tree == l.built.Tree {
		return carried.ID
	}
	return 0
}

// Warnings returns what is doubtful about the files, and the inputs that name nodes the tree lacks.
func (s *Session) Warnings() source.Problems { return append(s.orphans(), s.built.Warnings...) }

// orphans reports the inputs and breakpoints whose nodes are gone.
func (s *Session) orphans() source.Problems {
	var kept source.Problems
	report := func(in *input) {
		if _, pauses := in.Command.(scenario.Until); pauses || !in.gone(s.built.Tree) {
			return
		}
		pos, reason := in.Pos, "its node is gone"
		if in.origin == fromUser {
			pos = source.Pos{}
		}
		if _, err := s.finder.resolve(in.Line); err != nil && len(in.nodes) == 0 {
			reason = source.ProblemsOf(err, pos)[0].Message
		}
		kept = append(kept, source.Problemf(pos, "“%s” does nothing for now, and is kept: %s", s.spell(in), reason))
	}
	for i := range s.journal {
		report(&s.journal[i])
	}
	for _, b := range s.breakpoints {
		report(&b.input)
	}
	return kept
}

// keepForUndo saves a run that is about to be replaced. Runs that were undone are kept below it.
func (s *Session) keepForUndo(replaced branch) {
	s.undos, s.redos = append(append(s.undos, s.redos...), replaced), nil
}

// restart keeps what came before the first move, and the user's later choices of behaviour.
func (s *Session) restart(from origin) error {
	before := s.here()
	after := branch{setUp: before.setUp}
	if from != fromUser {
		after.followed = before.followed
	}
	moved := false
	for _, in := range s.journal {
		moved = moved || scenario.Has(in.Command, scenario.Moves)
		switch in.Command.(type) {
		case scenario.Mock, scenario.Like, scenario.Period, scenario.Loop, scenario.Ros, scenario.At, scenario.Invariant:
			if !moved || in.origin == fromUser || is[scenario.Invariant](in.Line) {
				after.past = append(after.past, in)
			}
		default:
			if !moved {
				after.past = append(after.past, in)
			}
		}
	}
	return s.replay(s.loaded, after, func() {
		if moved {
			s.keepForUndo(before)
		}

	})
}

func (s *Session) undo(redo bool) error {
	from, to, nothing := &s.undos, &s.redos, "nothing to undo: no restart or new future has replaced a run"
	if redo {
		from, to, nothing = to, from, "nothing to redo"
	}
	if len(*from) == 0 {
		return errors.New(nothing)
	}
	before := s.here()
	return s.replay(s.loaded, (*from)[len(*from)-1], func() { *from, *to = (*from)[:len(*from)-1], append(*to, before) })
}
