package report

import (
	"io"

	"bttui/engine/debug"
	"bttui/engine/debug/save"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/task"
	"bttui/engine/wording"
)

// Verify proves the rules of the loaded scenario, or prints a scenario that breaks one. Progress goes to diagnostics.
func Verify(out, diagnostics io.Writer, files *project.Loaded, patience Patience) (suite.Verdict, error) {
	session := debug.NewSession(files, debug.Limits{Search: patience.Bounds})
	defer session.Close()
	err := setUpForSearch(session)
	if err != nil {
		return suite.Unusable, err
	}
	warnOf(diagnostics, session)
	Warn(diagnostics, beyondSetUp(files))
	watch := patience.begin(diagnostics)
	defer watch.stop()
	report, err := session.VerifyScenario(watch.meter)
	if err != nil {
		return suite.Unusable, err
	}
	answer := wording.Verified(session.Built().Tree, report, watch.timeLimitHit())
	if report.Counterexample == nil {
		return suite.VerdictOf(report), writeAnswer(out, answer)
	}
	opening := save.Scenario(task.Unlimited(), session, save.InputsOnly)
	return suite.Unmet, writeScenario(out, answer.Sentences(), opening, report.Counterexample.Lines)
}

// beyondSetUp warns of the first line after the set-up that changes the world, since a question about every run leaves it out.
func beyondSetUp(files *project.Loaded) source.Problems {
	for _, line := range files.Scenario[len(files.SetUp()):] {
		if line.Is(scenario.Journalled) && !line.Is(scenario.Moves) && !line.IsCheck() {
			return source.Problems{source.Problemf(line.Pos, "this comes after the run has begun, so it is no part of the set-up, and is left out")}
		}
	}
	return nil
}
