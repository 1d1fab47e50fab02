package debug

import (
	"slices"

	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// restart keeps the opening.
func (s *Session) restart(meter *task.Meter, origin replay.Origin) (result Result, err error) {
	setUp := s.Files().SetUp()
	fresh := Branch{SetUp: setUp}
	if origin != replay.FromUser {
		fresh.Followed = s.nextLine - len(setUp)
	}
	kept := s.Run().WorthReopening()
	if kept > 0 && slices.ContainsFunc(s.Run().History().Journal()[kept:], changesTree) {
		kept = 0
	}
	var moved bool
	fresh.Past, moved = s.Run().History().Opening(kept)
	if kept > 0 {
		result = s.reopen(fresh, moved)
	} else if result, err = s.Switch(meter, fresh, moved); err != nil || meter.Cancelled() {
		return result, err
	}
	s.Run().MarkOpening()
	return result, nil
}

func changesTree(in replay.Input) bool { return in.Is(scenario.Rebuilds) }

// reopen is Switch for a branch that goes on from the run's own mark. Its inputs are few and none of them ticks, so it cannot
// be cancelled.
func (s *Session) reopen(rest Branch, undoable bool) Result {
	if undoable {
		s.undos.push(s.keepBranch())
	}
	old := s.current
	nextLine := len(rest.SetUp) + rest.Followed
	next := version{files: old.files, built: old.built, finder: old.finder, run: old.run.Reopen(rest.Past, old.files.QuestionsOfRun(nextLine))}
	breakpoints, numbers := breakpointsOf(old, func(replay.Input) bool { return true })
	next.succeedBreakpoints(old, breakpoints, numbers)
	next.run.Play(task.Unlimited(), replay.To(replay.Never))
	return s.adopt(next, nextLine)
}
