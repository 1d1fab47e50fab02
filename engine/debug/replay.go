package debug

import (
	"errors"
	"slices"

	"bttui/engine"
	"bttui/engine/debug/scenario"
	"bttui/engine/source"
)

// branch is a journal, cut at the place where the user stood.
type branch struct {
	past, future []input
	setUp        []scenario.Line // of the scenario file, as it was then
	followed     int             // how many of its further lines had been done
}

func (s *Session) here() branch {
	past, future := s.halves()
	return branch{slices.Clone(past), future, s.loaded.setUp(), s.upcoming - len(s.loaded.setUp())}
}

// takeSetUp swaps in the scenario's set-up if its text has changed. If not, the inputs stay, and with
// them the nodes that they have been tied to.
func (s *Session) takeSetUp(b branch, loaded *Loaded) (past, future, breakpoints []input) {
	for _, b := range s.breakpoints {
		breakpoints = append(breakpoints, b.input)
	}
	if slices.EqualFunc(b.setUp, loaded.setUp(), func(x, y scenario.Line) bool { return x.Text == y.Text }) {
		return b.past, b.future, breakpoints
	}
	without := func(inputs []input) []input {
		return slices.DeleteFunc(slices.Clone(inputs), func(in input) bool { return in.origin == fromSetUp })
	}
	breakpoints = without(breakpoints)
	for _, line := range loaded.setUp() {
		switch in := (input{Line: line, origin: fromSetUp}); line.Command.(type) {
		case scenario.Break, scenario.Watch:
			breakpoints = append(breakpoints, in)
		case scenario.Define, scenario.Lesson: // loading has seen to these
		default:
			past = append(past, in)
		}
	}
	return append(past, without(b.past)...), without(b.future), breakpoints
}

// replay plays a branch from the start on a run of its own. When that is done it takes the place of
// the session's, which until then stays as it is.
func (s *Session) replay(loaded *Loaded, b branch, then func()) error {
	past, future, breakpoints := s.takeSetUp(b, loaded)
	past, future = tidy(past), tidy(future)
	inputs := rebase(slices.Concat(past, future, breakpoints), loaded.matcher, newFinder(loaded.built.Tree))
	built, err := loaded.shape(inputs)
	if err != nil {
		return err
	}
	journal := slices.Clip(inputs[:len(past)+len(future)])
	r := newRun(newHistory(built, journal, s.maxTicks))
	for i, in := range inputs[len(journal):] {
		number := s.numbered + 1
		if i < len(s.breakpoints) && s.breakpoints[i].Line == in.Line {
			number = s.breakpoints[i].number
		}
		r.breakpoints, s.numbered = append(r.breakpoints, &breakpoint{input: in, number: number}), max(s.numbered, number)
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
			s.upcoming, s.effect = len(loaded.setUp())+b.followed, differ.result()
			if then != nil {
				then()
			}
		},
	}
	return nil
}

// SetUp starts the scenario's commands that come before the first that moves the run. One that names
// no node is kept, in case the node appears.
func (s *Session) SetUp() error { return s.replay(s.loaded, branch{}, func() { s.logged = 0 }) }

// Reload starts to replay the journal on files that have been loaded again. If it fails, the session
// goes on with the old ones.
func (s *Session) Reload(loaded *Loaded) error {
	if s.job != nil {
		return ErrBusy
	}
	if loaded.Err != nil {
		return loaded.Err
	}
	if damaged := loaded.built.Project.Damaged; len(damaged) > len(s.built.Project.Damaged) {
		return damaged
	}
	return s.replay(loaded, s.here(), nil)
}

// Carry returns the node of the running tree that a node of an earlier one has become, or 0.
func (s *Session) Carry(ref Ref) engine.NodeID {
	if ref.Tree == s.built.Tree {
		return ref.ID
	}
	return s.loaded.carry(ref)
}

func (l *Loaded) carry(ref Ref) engine.NodeID {
	if carried := l.matcher.Carry(ref); carried.Tree == l.built.Tree {
		return carried.ID
	}
	return 0
}

// Warnings returns what is doubtful about the files, and the inputs that name nodes the tree lacks.
func (s *Session) Warnings() source.Problems { return append(s.Orphans(), s.built.Warnings...) }

// Orphans reports the inputs and breakpoints whose nodes are gone.
func (s *Session) Orphans() source.Problems {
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
		moved = moved || scenario.Moves(in.Command)
		switch in.Command.(type) {
		case scenario.Mock, scenario.Like, scenario.Period, scenario.Loop, scenario.Ros, scenario.At:
			if !moved || in.origin == fromUser {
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
		if from == fromUser {
			s.lessonState = lessonState{}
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
