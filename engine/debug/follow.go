package debug

import (
	"errors"

	"bttui/engine/explore/reach"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// FollowAll does the scenario's further lines, up to the first that is refused. Its result is that of the last.
func (s *Session) FollowAll(meter *task.Meter) Result {
	return s.followWhile(meter, func() bool { return true })
}

func (s *Session) followWhile(meter *task.Meter, wanted func() bool) (last Result) {
	for wanted() && !meter.Cancelled() {
		result, err := s.Follow(meter)
		if err != nil {
			break
		}
		last = result
	}
	return last
}

// FollowToFailure does the scenario's further lines, and then goes back to the moment of its nth failure.
func (s *Session) FollowToFailure(meter *task.Meter, nth int) Result {
	var failures int
	var failure replay.LogEntry
	var at replay.Moment
	before := s.listener
	s.Listen(replay.Listener{Hear: func(entry *replay.LogEntry) {
		if !entry.IsFailure() {
			return
		}
		failures++
		if failures == nth {
			failure = *entry
			at = s.Run().Moment()
		}
	}})
	result := s.followWhile(meter, func() bool { return failures < nth })
	s.Listen(before)
	switch {
	case meter.Cancelled():
	case failures < nth:
		result.Answer = s.reply(0, NoSuchFailure{}).Answer
	default:
		result = s.arrive(s.mover(meter).Seek(at))
		result.Answer = s.answer(failure)
	}
	return result
}

// FollowPlan does the lines of a plan. Undo takes them back.
func (s *Session) FollowPlan(meter *task.Meter, plan *reach.Plan) (Result, error) {
	if !plan.StartsAt(s.Run()) {
		return Result{}, errors.New("the run has changed since that search")
	}
	// In the past, the first line keeps the run for undo, as any new future does.
	newFuture := s.Run().InPast()
	if !newFuture {
		s.undos.push(s.Branch())
	}
	var last Result
	for i := 0; i < len(plan.Lines) && !meter.Cancelled(); i++ {
		result, err := s.Do(meter, plan.Lines[i])
		if err != nil {
			last.Answer = s.reply(0, replay.Refused{Err: err}).Answer
			break
		}
		last = result
	}
	last.NewFuture = newFuture
	return last, nil
}
