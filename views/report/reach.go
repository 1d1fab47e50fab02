package report

import (
	"bufio"
	"fmt"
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
func Reach(out, diagnostics io.Writer, files *project.Loaded, line scenario.Line, bounds explore.Bounds, timeLimit time.Duration) (suite.Verdict, error) {
	session := debug.NewSession(files, debug.Limits{Search: bounds})
	defer session.Close()
	err := session.CheckScenario()
	if err == nil {
		_, err = session.SetUp(task.Unlimited())
	}
	if err == nil {
		_, err = session.Finder().Resolve(line)
	}
	if err != nil {
		return suite.Unusable, err
	}
	warnOf(diagnostics, session)
	result, err := session.Do(patientMeter(diagnostics, timeLimit), line)
	if err != nil {
		return suite.Unusable, err
	}
	plan := result.Answer.Message.(*reach.Plan)
	sentences := planSentences(session.Built().Tree, plan, timeLimit)
	w := bufio.NewWriter(out)
	if plan.End != explore.Found {
		for _, sentence := range sentences {
			writeLine(w, sentence)
		}
		if plan.End != explore.Exhausted {
			return suite.Undecided, w.Flush()
		}
		return suite.Unmet, w.Flush()
	}
	for _, sentence := range sentences {
		writeLine(w, "# "+sentence)
	}
	// Flush reports any error.
	_, _ = w.WriteString(save.Scenario(task.Unlimited(), session, save.InputsOnly))
	for _, line := range plan.Lines {
		_, _ = fmt.Fprintln(w, line)
	}
	return suite.Done, w.Flush()
}

func planSentences(tree *engine.Tree, plan *reach.Plan, timeLimit time.Duration) []string {
	return append([]string{wording.Plan(tree, plan, timeLimit)}, wording.PlanNotes(tree, plan)...)
}

// patientMeter cancels its job after a time, and until then reports its progress at lengthening intervals.
func patientMeter(diagnostics io.Writer, timeLimit time.Duration) *task.Meter {
	const workBetweenLooks = 1 << 16
	began := time.Now()
	var reported time.Duration
	return task.Every(workBetweenLooks, func(progress task.Progress) bool {
		spent := time.Since(began)
		if spent > timeLimit {
			return false
		}
		if spent > reported+min(time.Second+reported/2, 10*time.Second) {
			// There is nowhere to report an error.
			_, _ = fmt.Fprintln(diagnostics, wording.Progress(progress))
			reported = spent
		}
		return true
	})
}
