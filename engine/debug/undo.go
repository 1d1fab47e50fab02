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
	// inputs counts those whose memory it answers for.
	inputs int
}

func (s *Session) keepBranch() keptBranch {
	journal := s.Run().Keep()
	return keptBranch{rest: s.branchWithoutJournal(), journal: journal, inputs: journal.Size()}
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
	// inputs is the sum of theirs.
	inputs int
	// idle is the latest of those runs itself, or nil. Going back to it needs no replay.
	idle *idleVersion
	// junction is where the session's run left the last of the replaced runs by a new future, or nil.
	junction *replay.Junction
}

// idleVersion is one that has been set aside as it was.
type idleVersion struct {
	version
	// isUndone is set if it is the last of the undone runs, and not of the replaced.
	isUndone bool
}

// idleVersion returns nil if the session's version would not be the same after a time aside.
func (s *Session) idleVersion() *idleVersion {
	if !s.Run().IsAtRest() {
		return nil
	}
	idle := &idleVersion{version: s.current}
	idle.effect = nil
	return idle
}

// push saves a run that is about to be replaced. Runs that were undone are kept below it. The oldest runs are dropped
// only when all of them together are very long.
func (u *undoStack) push(replaced keptBranch) {
	u.replaced = append(u.replaced, u.undone...)
	u.replaced = append(u.replaced, replaced)
	u.undone = nil
	u.dropShortCuts()
	u.inputs += replaced.inputs
	for u.inputs > mostKeptInputs && len(u.replaced) > fewestKeptRuns {
		u.inputs -= u.replaced[0].inputs
		u.replaced[0] = keptBranch{}
		u.replaced = u.replaced[1:]
	}
}

func (u *undoStack) dropShortCuts() {
	u.idle = nil
	u.junction = nil
}

// beginNewFuture drops the rest of the run, in a way that can be undone.
func (s *Session) beginNewFuture(meter *task.Meter) {
	replaced := s.keepBranch()
	s.undos.push(replaced)
	s.undos.junction = new(s.Run().Junction(replaced.journal))
	s.mover(meter).DropFuture()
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
	replaced, idle := s.keepBranch(), s.idleVersion()
	wanted := (*from)[last]
	if origin != replay.FromUser {
		wanted.rest.Followed = replaced.rest.Followed
	}
	result, err := s.bringBack(meter, wanted, redo)
	if err == nil && !meter.Cancelled() {
		if idle != nil && idle.run != s.Run() {
			idle.isUndone = !redo
			s.undos.idle = idle
		}
		// The run that is put away may share most of its journal with the one that leaves the stack.
		replaced.inputs = max(replaced.inputs, wanted.inputs)
		s.undos.inputs += replaced.inputs - wanted.inputs
		(*from)[last] = keptBranch{}
		*from = (*from)[:last]
		*to = append(*to, replaced)
	}
	return result, err
}

// bringBack is given the last of the undone runs, or else of the replaced.
func (s *Session) bringBack(meter *task.Meter, wanted keptBranch, isUndone bool) (Result, error) {
	idle, files := s.undos.idle, s.Files()
	nextLine := len(files.SetUp()) + wanted.rest.Followed
	isAtHand := idle != nil && idle.isUndone == isUndone && idle.files == files && s.Breakpoints().IsUnchangedFrom(idle.breakpoints)
	if isAtHand && !meter.Cancelled() && idle.run.History().CanAnswerAll(files.QuestionsOfRun(nextLine)) {
		return s.adopt(idle.version, nextLine), nil
	}
	junction := s.undos.junction
	isNear := junction != nil && !isUndone && s.Run().IsNear(*junction)
	if isNear && !meter.Cancelled() && s.Run().History().CanAnswerAll(files.QuestionsOfRun(nextLine)) {
		return s.rejoin(*junction, nextLine), nil
	}
	return s.replay(meter, files, wanted.whole())
}

// rejoin gives the session's own run its old future back. That is little work, so it cannot be cancelled.
func (s *Session) rejoin(junction replay.Junction, nextLine int) Result {
	run := s.Run()
	run.Listen(replay.Listener{})
	run.ReturnTo(junction)
	s.mover(task.Unlimited()).DropFuture()
	run.AppendFutureOf(junction)
	playThrough(task.Unlimited(), run, 0, nil)
	s.current.effect = nil
	return s.goOnFrom(nextLine)
}
