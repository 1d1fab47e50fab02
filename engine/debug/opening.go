package debug

import (
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// A question about every run starts from the session's opening: what a restart would keep, before any tick.

// openingInputs returns what came before the first move, the invariants, and the user's later choices of behaviour.
// moved is set if the journal has more than those.
func (s *Session) openingInputs() (inputs []replay.Input, moved bool) {
	for _, in := range s.Run().History().Journal() {
		moved = moved || in.Is(scenario.Moves)
		survives := in.Is(scenario.SurvivesRestart) && (in.Origin == replay.FromUser || in.Is(scenario.Check))
		if !moved || survives {
			inputs = append(inputs, in)
		}
	}
	return inputs, moved
}

// Opening returns a new run that has played the opening, and nothing more. It shares with the session only what never
// changes, so another goroutine may use it. The caller closes it.
func (s *Session) Opening() *replay.Run {
	inputs, _ := s.openingInputs()
	run := s.limits.newRun(s.Files(), s.Built(), inputs)
	run.Play(task.Unlimited(), replay.To(replay.Never))
	return run
}

// FollowFromOpening replaces the run by the opening and some lines after it, such as a counterexample. Undo takes that back.
func (s *Session) FollowFromOpening(meter *task.Meter, lines []scenario.Line) (Result, error) {
	inputs, _ := s.openingInputs()
	for _, line := range lines {
		in, err := replay.Resolve(s.Finder(), line, replay.FromUser)
		if err != nil {
			return Result{}, err
		}
		if in.Is(scenario.Journalled) {
			inputs = append(inputs, in)
		}
	}
	s.noteUserChange()
	return s.Switch(meter, Branch{SetUp: s.Files().SetUp(), Past: inputs}, true)
}
