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
	upcoming     int
}

func (s *Session) here() branch {
	past, future := s.halves()
	return branch{slices.Clone(past), future, s.upcoming}
}

// replay plays a branch from the start on a run of its own. When that is done it takes the place of
// the session's, which until then stays as it is.
func (s *Session) replay(loaded *Loaded, b branch, then func()) error {
	past := tidy(b.past)
	journal := rebase(append(past, tidy(b.future)...), loaded.matcher, newFinder(loaded.built.Tree))
	built, err := loaded.shape(journal)
	if err != nil {
		return err
	}
	r := newRun(newHistory(built, journal, s.maxTicks))
	g, mark := &goal{limit: never}, never
	s.job = &job{run: r, what: "Replaying", target: s.end.Tick,
		unit: func() bool {
			if mark == never && r.cursor.index == len(past) {
				mark = r.Moment()
			}
			if g.limit == never && r.atEnd() {
				g.limit = mark
				r.approach(mark)
			}
			return r.pursue(g) || g.limit == never
		},
		end: func(cancelled bool) {
			if cancelled {
				r.abandonTick()
				return
			}
			r.listen, r.verbose, r.stop = s.listen, s.verbose, NotStopped
			s.abandonTick()
			s.Run, s.loaded, s.finder, s.logged, s.answer = r, loaded, newFinder(built.Tree), r.episodeFrom, nil
			s.interrupted = slices.DeleteFunc(s.interrupted, func(in input) bool { return len(in.nodes) > 0 })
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
	setUp := setUpInputs(s.loaded)
	return s.replay(s.loaded, branch{past: setUp}, func() { s.upcoming, s.logged = len(setUp), 0 })
}

func setUpInputs(loaded *Loaded) []input {
	var inputs []input
	for _, line := range loaded.setUp() {
		inputs = append(inputs, input{Line: line, origin: fromSetUp})
	}
	return inputs
}

func sameText(a, b []scenario.Line) bool {
	return slices.EqualFunc(a, b, func(x, y scenario.Line) bool { return x.Text == y.Text })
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
	if damaged := loaded.built.Project.Damaged; len(damaged) > len(s.built.Project.Damaged) {
		return damaged
	}
	b := s.here()
	b.upcoming = max(b.upcoming+len(loaded.setUp())-len(s.loaded.setUp()), len(loaded.setUp()))
	if !sameText(loaded.setUp(), s.loaded.setUp()) {
		b = b.withSetUp(loaded)
	}
	return s.replay(loaded, b, func() { s.upcoming = b.upcoming })
}

func (b branch) withSetUp(loaded *Loaded) branch {
	isSetUp := func(in input) bool { return in.origin == fromSetUp }
	b.past = append(setUpInputs(loaded), slices.DeleteFunc(b.past, isSetUp)...)
	b.future = slices.DeleteFunc(b.future, isSetUp)
	return b
}

// Carry returns the node of the running tree that a node of an earlier one has become, or 0.
func (s *Session) Carry(ref Ref) engine.NodeID {
	if ref.Tree == s.built.Tree {
		return ref.ID
	}
	if carried := s.loaded.matcher.Carry(ref); carried.Tree == s.loaded.built.Tree {
		return carried.ID
	}
	return 0
}

// Warnings returns what is doubtful about the files, and the inputs that name nodes the tree lacks.
func (s *Session) Warnings() source.Problems { return append(s.Orphans(), s.built.Warnings...) }

// Orphans reports the inputs whose nodes are gone.
func (s *Session) Orphans() source.Problems {
	var kept source.Problems
	for i := range s.journal {
		in := &s.journal[i]
		if _, pauses := in.Command.(scenario.Until); pauses || !in.gone(s.built.Tree) {
			continue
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
	return kept
}

// keepForUndo saves a run that is about to be replaced. Runs that were undone are kept below it.
func (s *Session) keepForUndo(replaced branch) {
	s.undos, s.redos = append(append(s.undos, s.redos...), replaced), nil
}

// restart keeps what came before the first move, and the user's later choices of behaviour.
func (s *Session) restart(from origin) error {
	var kept []input
	moved := false
	for _, in := range s.journal {
		moved = moved || scenario.Moves(in.Command)
		switch in.Command.(type) {
		case scenario.Mock, scenario.Like, scenario.Period, scenario.Loop, scenario.Ros, scenario.At:
			if !moved || in.origin == fromUser {
				kept = append(kept, in)
			}
		default:
			if !moved {
				kept = append(kept, in)
			}
		}
	}
	before := s.here()
	return s.replay(s.loaded, branch{past: kept}, func() {
		if moved {
			s.keepForUndo(before)
		}
		if from == fromUser {
			s.upcoming = len(s.loaded.setUp())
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
	before, wanted := s.here(), (*from)[len(*from)-1]
	return s.replay(s.loaded, wanted, func() {
		*from, *to = (*from)[:len(*from)-1], append(*to, before)
		s.upcoming = wanted.upcoming
	})
}
