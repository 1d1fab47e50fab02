package debug

import (
	"errors"

	"bttui/engine/replay"
	"bttui/engine/task"
)

// keptBranch is a Branch whose journal takes little memory.
type keptBranch struct {
	// rest has no Past and no Future.
	rest    Branch
	journal replay.Kept
}

func (s *Session) keepBranch() keptBranch {
	return keptBranch{rest: s.branchWithoutJournal(), journal: s.Run().Keep()}
}

func (k keptBranch) whole() Branch {
	branch := k.rest
	branch.Past, branch.Future = k.journal.Split()
	return branch
}

const (
	// mostKeptInputs bounds the memory of the undo stack, at about 25 MB.
	mostKeptInputs = 100_000
	// fewestKeptRuns can be undone however long their journals are.
	fewestKeptRuns = 20
)

// undoStack holds the runs that restarts and new futures have replaced, and those that have been undone.
type undoStack struct {
	replaced, undone []keptBranch
	// inputs is the sum of their journals' sizes.
	inputs int
}

// push saves a run that is about to be replaced. Runs that were undone are kept below it. The oldest runs are dropped
// only when all of them together are very long.
func (u *undoStack) push(replaced keptBranch) {
	u.replaced = append(u.replaced, u.undone...)
	u.replaced = append(u.replaced, replaced)
	u.undone = nil
	u.inputs += replaced.journal.Size()
	for u.inputs > mostKeptInputs && len(u.replaced) > fewestKeptRuns {
		u.inputs -= u.replaced[0].journal.Size()
		u.replaced[0] = keptBranch{}
		u.replaced = u.replaced[1:]
	}
}

// undo also brings back the replaced run's place in the scenario, unless the scenario itself has asked for it.
func (s *Session) undo(meter *task.Meter, redo bool, origin replay.Origin) (Result, error) {
	from, to := &s.undos.replaced, &s.undos.undone
	nothing := "nothing to undo: no restart or new future has replaced a run"
	if redo {
		from, to = to, from
		nothing = "nothing to redo"
	}
	last := len(*from) - 1
	if last < 0 {
		return Result{}, errors.New(nothing)
	}
	replaced := s.keepBranch()
	branch := (*from)[last].whole()
	if origin != replay.FromUser {
		branch.Followed = replaced.rest.Followed
	}
	result, err := s.replay(meter, s.Files(), branch)
	if err == nil && !meter.Cancelled() {
		s.undos.inputs += replaced.journal.Size() - (*from)[last].journal.Size()
		*from = (*from)[:last]
		*to = append(*to, replaced)
	}
	return result, err
}
