package debug

import (
	"errors"
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/explore/verify"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

var errNoRules = errors.New("there is no rule to verify; give one first, such as: eventually root finished")

// verify is the command, which takes the rules that the run has been given.
func (s *Session) verify(meter *task.Meter, given replay.Input) (Result, error) {
	report, err := s.verifyAmong(meter, s.Run().History().Journal())
	if report == nil {
		return Result{}, err
	}
	return Result{Answer: s.answer(replay.LogEntry{Pos: given.Pos, Message: report})}, nil
}

// VerifyScenario verifies every rule of the scenario, wherever it stands, on the runs from the session's opening.
func (s *Session) VerifyScenario(meter *task.Meter) (*verify.Report, error) {
	var inputs []replay.Input
	for _, line := range s.Files().Scenario {
		in, err := replay.Resolve(s.Finder(), line, replay.FromScenario)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return s.verifyAmong(meter, inputs)
}

// verifyAmong takes the rules from some inputs. The report is nil if the operation was cancelled.
func (s *Session) verifyAmong(meter *task.Meter, inputs []replay.Input) (*verify.Report, error) {
	var rules []replay.Input
	for _, in := range inputs {
		if !verify.IsRule(in.Line) {
			continue
		}
		if in.IsOrphanIn(s.Built().Tree) {
			return nil, fmt.Errorf("“%s” cannot be verified, because its node is gone", in.ForPeople())
		}
		rules = append(rules, in)
	}
	if len(rules) == 0 {
		return nil, errNoRules
	}
	start := s.opening()
	meter.Report(inspecting)
	report, _ := task.AwaitMetered(meter, func(meter *task.Meter) *verify.Report {
		run, flaws := start.playWithFlaws()
		defer run.Close()
		report := verify.Rules(meter, run, rules, start.limits.Search)
		report.Withhold(flaws)
		return report
	})
	return report, nil
}

// FollowCounterexample replaces the run by a counterexample, which ends at its failure. Undo takes that back.
func (s *Session) FollowCounterexample(meter *task.Meter, example *verify.Counterexample) (Result, error) {
	// The opening has the rule already.
	lines := slices.DeleteFunc(slices.Clone(example.Lines), scenario.Line.IsCheck)
	result, err := s.FollowFromOpening(meter, lines)
	if err != nil || meter.Cancelled() {
		return result, err
	}
	// The run has reported any other failure itself.
	if _, isStillOwed := example.Failure.Message.(replay.NeverCame); isStillOwed && s.Run().Host().Result == engine.Running {
		result.Answer = &example.Failure
	}
	return result, nil
}
