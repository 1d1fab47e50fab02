package report

import (
	"io"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/save"
	"bttui/engine/explore"
	"bttui/engine/explore/reach"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/suite"
	"bttui/engine/task"
	"bttui/engine/wording"
)

// Reach does a `reach` line after the scenario's set-up, and prints the scenario that it finds or why there is none.
// Progress goes to diagnostics.
func Reach(out, diagnostics io.Writer, files *project.Loaded, line scenario.Line, patience Patience) (suite.Verdict, error) {
	session := debug.NewSession(files, debug.Limits{Search: patience.Bounds})
	defer session.Close()
	err := setUpForSearch(session)
	if err == nil {
		_, err = session.Finder().Resolve(line)
	}
	if err != nil {
		return suite.Unusable, err
	}
	warnOf(diagnostics, session)
	watch := patience.begin(diagnostics)
	defer watch.stop()
	result, err := session.Do(watch.meter, line)
	if err != nil {
		return suite.Unusable, err
	}
	plan := result.Answer.Message.(*reach.Plan)
	sentences := planSentences(session.Built().Tree, plan, watch.timeLimitHit())
	switch plan.End {
	case explore.Found:
		return suite.Done, writeScenario(out, sentences, save.Scenario(task.Unlimited(), session, save.InputsOnly), plan.Lines)
	case explore.Exhausted:
		return suite.Unmet, writeSentences(out, sentences)
	default:
		return suite.Undecided, writeSentences(out, sentences)
	}
}

func planSentences(tree *engine.Tree, plan *reach.Plan, timeLimit time.Duration) []string {
	return append([]string{wording.Plan(tree, plan, timeLimit)}, wording.PlanNotes(tree, plan)...)
}
