package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/wording"
	"bttui/views/scene"
)

// GoalHeading names the columns of GoalColumns.
var GoalHeading = [...]string{fmt.Sprintf("%4s  %-19s %9s  ", "run", "start", "length"), fmt.Sprintf("%-19s", "result"), "recoveries"}

// GoalColumns returns a goal's row in a list: when it was, its result, and the rest.
func GoalColumns(run robot.RunSummary) [3]string {
	goal := run.Goal
	sign := scene.Sign(goal.Result)
	if goal.Result == engine.Did(engine.Running) {
		sign = "?"
	}
	var rest string
	if count := goal.CountRecoveries(); count > 0 {
		rest = fmt.Sprint(count, ": ", wording.Recoveries(goal))
	}
	if caveats := wording.GoalCaveats(goal); caveats != "" {
		rest = strings.TrimSpace("(" + caveats + ") " + rest)
	}
	when := fmt.Sprintf("%4d  %-19s %9s  ", run.Number, run.Date, wording.GoalLength(run.Duration))
	return [...]string{when, fmt.Sprintf("%-19s", sign+" "+wording.GoalResult(goal)), rest}
}

// Runs lists a log's runs, a line each.
func Runs(out io.Writer, runs []robot.RunSummary) error {
	w := bufio.NewWriter(out)
	areGoals := runs[0].Goal != nil
	if areGoals {
		writeLine(w, strings.Join(GoalHeading[:], ""))
	}
	for _, run := range runs {
		line := wording.RunSummary(run)
		if areGoals {
			columns := GoalColumns(run)
			line = strings.TrimRight(strings.Join(columns[:], ""), " ")
		}
		writeLine(w, line)
	}
	if areGoals {
		writeLine(w, wording.GoalTally(runs)+". Times are in "+time.UnixMicro(runs[0].Goal.Start).Format("MST")+".")
	}
	return w.Flush()
}

// runLine is a run in JSON.
type runLine struct {
	Event       string  `json:"event"`
	Run         int     `json:"run"`
	Date        string  `json:"date"`
	Tree        string  `json:"tree"`
	Seconds     float64 `json:"seconds"`
	Transitions int     `json:"transitions"`
	*goalFields
}

type goalFields struct {
	Start        int64          `json:"us"`
	Result       string         `json:"result"`
	Recoveries   map[string]int `json:"recoveries"`
	BeganEarlier bool           `json:"began_earlier"`
	Gaps         int            `json:"gaps"`
	File         string         `json:"file,omitempty"`
}

// RunsAsJSON is Runs in JSON Lines.
func RunsAsJSON(out io.Writer, runs []robot.RunSummary) error {
	encoder := json.NewEncoder(out)
	for _, run := range runs {
		line := runLine{Event: "run", Run: run.Number, Date: run.Date, Tree: run.Tree, Seconds: run.Duration.Seconds(), Transitions: run.Transitions}
		if goal := run.Goal; goal != nil {
			line.goalFields = &goalFields{
				Start:        goal.Start,
				Result:       wording.GoalResult(goal),
				Recoveries:   map[string]int{},
				BeganEarlier: goal.BeganEarlier,
				Gaps:         goal.Gaps,
				File:         goal.Origin.File,
			}
			for _, recovery := range goal.Recoveries {
				line.Recoveries[recovery.Name] = recovery.Times
			}
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}
