package report

import (
	"bufio"
	"io"
	"strings"
	"time"

	"bttui/engine/debug"
	"bttui/engine/explore"
	"bttui/engine/scenario"
	"bttui/engine/suite"
)

// Reach does a `reach` line after the scenario's set-up, and prints the scenario that it finds or why there
// is none. Progress goes to diagnostics.
func Reach(out, diagnostics io.Writer, loaded *debug.Loaded, line scenario.Line, patience time.Duration) (suite.Verdict, error) {
	session := debug.NewSession(loaded)
	defer session.Close()
	err := session.CheckScenario()
	if err == nil {
		err = session.SetUp()
	}
	if session.Finish(); err == nil {
		err = session.Do(line)
	}
	if err != nil {
		return suite.Unusable, err
	}
	warnOf(diagnostics, session)
	began, told := time.Now(), time.Duration(0)
	for session.Pump(1 << 16); session.Busy(); session.Pump(1 << 16) {
		if spent := time.Since(began); spent > patience {
			session.Cancel()
		} else if spent > told+min(time.Second+told/2, 10*time.Second) {
			what, _ := session.Progress()
			_, _ = io.WriteString(diagnostics, what+"\n") // there is nowhere to report this
			told = spent
		}
	}
	plan, w := session.Plan(), bufio.NewWriter(out)
	if plan.End == explore.Found {
		_, _ = w.WriteString(session.PlanScenario()) // Flush reports it
		return suite.Done, w.Flush()
	}
	if plan.End == explore.Cancelled {
		plan.Text = strings.Replace(plan.Text, "was stopped", "hit its bound on time, "+patience.String()+",", 1)
	}
	for _, text := range append([]string{plan.Text}, plan.Notes...) {
		writeLine(w, text)
	}
	return suite.Unmet, w.Flush()
}
