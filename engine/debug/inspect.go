package debug

import (
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// inspect answers an input that only shows or checks something. A count or an order that the user has typed, and that
// holds, also goes into the journal, so that a reload judges it again and `save` writes it. In the past it does not, since
// that would drop the future.
func (s *Session) inspect(meter *task.Meter, in replay.Input) (Result, error) {
	entry := s.Run().Answer(meter, &in)
	if meter.Cancelled() {
		return Result{}, nil
	}
	run := s.Run()
	isWorthKeeping := in.Origin == replay.FromUser && in.Is(scenario.LooksBack) && entry.Class() == replay.ClassMet
	canKeep := run.Machine().Ticks() > 0 && !run.InPast() && run.Question() == 0 && run.Raised() == nil
	if isWorthKeeping && canKeep {
		return s.keepCheck(meter, in)
	}
	return Result{Answer: s.answer(entry)}, nil
}

// keepCheck adds a check that holds to the end of the journal.
func (s *Session) keepCheck(meter *task.Meter, in replay.Input) (Result, error) {
	s.noteUserChange()
	if s.Run().History().CanAnswer(in.Command) {
		return s.enter(meter, in), nil
	}
	// Only a new run can hear the events that the check is about.
	branch := s.Branch()
	branch.Past = append(branch.Past, in)
	result, err := s.replay(meter, s.Files(), branch)
	// The user has seen all but the check's own entry.
	result.Entries = result.Entries[max(len(result.Entries)-1, 0):]
	return result, err
}
