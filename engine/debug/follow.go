package debug

import (
	"errors"

	"bttui/engine/explore/reach"
	"bttui/engine/explore/verify"
	"bttui/engine/replay"
	"bttui/engine/scenario"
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

// ExpectsError reports whether the scenario's next line is an `expect NODE error`. An error of the line under way is then
// for that to judge, and is no failure by itself.
func (s *Session) ExpectsError() bool {
	line, _ := s.Upcoming()
	_, expects := line.Command.(scenario.ExpectError)
	return expects
}

// FollowToFailure plays the scenario as a test does, and then goes back to where its nth failure can be seen.
func (s *Session) FollowToFailure(meter *task.Meter, nth int) Result {
	var failures int
	var failure replay.LogEntry
	var at replay.Moment
	hear := func(entry *replay.LogEntry) {
		report, _ := entry.Message.(*verify.Report)
		isRefutation := report != nil && report.Counterexample != nil
		if !entry.IsFailure() && !isRefutation || entry.Class() == replay.ClassError && s.ExpectsError() {
			return
		}
		failures++
		if failures == nth {
			failure = *entry
			at = entry.ShowsAt(s.Run().Moment())
		}
	}
	before := s.listener
	s.Listen(replay.Listener{Hear: hear})
	result := s.followWhile(meter, func() bool { return failures < nth })
	if len(s.Files().SetUp()) == len(s.Files().Scenario) {
		result, _ = s.Do(meter, scenario.Line{Command: scenario.Play{}}) // Nothing can be asking yet.
	}
	for _, unkept := range s.Run().Unkept() {
		hear(&unkept)
	}
	s.Listen(before)
	report, _ := failure.Message.(*verify.Report)
	switch {
	case meter.Cancelled():
	case failures < nth:
		result.Answer = s.reply(0, NoSuchFailure{}).Answer
	case report != nil:
		result, _ = s.FollowCounterexample(meter, report.Counterexample) // Its lines were made for this tree.
	default:
		result = s.arrive(s.mover(meter).Seek(at))
		result.Answer = &failure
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
		s.undos.push(s.keepBranch())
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
