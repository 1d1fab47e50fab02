package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/save"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/views/scene"
)

// openForTiming returns a session that has done the scenario's set-up. Warnings go to diagnostics.
func openForTiming(diagnostics io.Writer, files *project.Loaded) (*debug.Session, error) {
	session := debug.NewSession(files, debug.Limits{})
	err := setUpForSearch(session)
	if err != nil {
		session.Close()
		return nil, err
	}
	warnOf(diagnostics, session)
	Warn(diagnostics, beyondSetUp(files))
	return session, nil
}

// Timing prints the outline with how long each node can take, and then what matters about that.
func Timing(out, diagnostics io.Writer, files *project.Loaded) error {
	session, err := openForTiming(diagnostics, files)
	if err != nil {
		return err
	}
	defer session.Close()
	times := session.TimingQuestion().Measure(task.Unlimited())
	w := bufio.NewWriter(out)
	writeLine(w, fmt.Sprintf("%s · period %s", heading(session.Built()), engine.Span(times.Premises.Period)))
	writeTimes(w, session, times)
	writeLine(w, "")
	writeTimingSummary(w, times, "")
	return w.Flush()
}

func writeTimes(w *bufio.Writer, session *debug.Session, times *timing.Times) {
	tree := times.Tree
	digits := len(strconv.Itoa(tree.Len()))
	soonestCells, latestCells := len("soonest"), len("latest")
	hasBounds := false
	for spec := range tree.All() {
		bound := times.Of(spec.ID)
		soonestCells = max(soonestCells, len(wording.Soonest(bound)))
		latestCells = max(latestCells, len(wording.Latest(bound)))
		hasBounds = hasBounds || !bound.Attained || !bound.SoonestAttained
	}
	writeLine(w, fmt.Sprintf("%*s  %*s  %*s", digits, "", soonestCells, "soonest", latestCells, "latest"))
	for spec := range tree.All() {
		bound := times.Of(spec.ID)
		node := scene.Guides(tree, spec, int(spec.Depth)) + describe(scene.OfRun(session.Run(), spec.ID))
		writeLine(w, fmt.Sprintf("%*d  %*s  %*s  %s", digits, spec.ID, soonestCells, wording.Soonest(bound), latestCells, wording.Latest(bound), node))
	}
	if hasBounds {
		writeLine(w, wording.OnlyABound)
	}
}

func writeTimingSummary(w *bufio.Writer, times *timing.Times, indent string) {
	writeLine(w, indent+wording.TakesInAll(times))
	for _, section := range wording.TimingSections(times) {
		writeLine(w, "")
		writeLine(w, indent+section.Heading+":")
		for _, point := range section.Points {
			writeLine(w, indent+"  "+point.Text)
		}
	}
}

// nodeTimes is one node in the JSON form. Its times are in seconds.
type nodeTimes struct {
	UID     engine.NodeID   `json:"uid"`
	Name    string          `json:"name"`
	Soonest float64         `json:"soonest"`
	Latest  *float64        `json:"latest"`
	Exact   bool            `json:"exact"`
	HangsOn []engine.NodeID `json:"hangs_on"`
	// SoonestExact is to Soonest what Exact is to Latest.
	SoonestExact bool `json:"soonest_exact"`
	// Starts and Finishes are false if no run of the tree can make the node do that.
	Starts   bool `json:"starts"`
	Finishes bool `json:"finishes"`
}

// TimingJSON prints an array with an object for each node. What the times rest on that might mislead goes to diagnostics.
func TimingJSON(out, diagnostics io.Writer, files *project.Loaded) error {
	session, err := openForTiming(diagnostics, files)
	if err != nil {
		return err
	}
	defer session.Close()
	times := session.TimingQuestion().Measure(task.Unlimited())
	nodes := make([]nodeTimes, 0, times.Tree.Len())
	for spec := range times.Tree.All() {
		bound := times.Of(spec.ID)
		node := nodeTimes{
			UID:          spec.ID,
			Name:         spec.Label(),
			Soonest:      inSeconds(bound.Soonest),
			Exact:        bound.Attained,
			HangsOn:      append([]engine.NodeID{}, times.HangsOn(spec.ID)...),
			SoonestExact: bound.SoonestAttained,
			Starts:       bound.Fate != bounds.NeverStarts,
			Finishes:     bound.Fate == bounds.MayFinish,
		}
		if bound.Latest != timing.Forever {
			node.Latest = new(inSeconds(bound.Latest))
		}
		nodes = append(nodes, node)
	}
	for _, warning := range warningsOf(times) {
		_, _ = fmt.Fprintln(diagnostics, "note: "+source.Printable(warning)) // There is nowhere to report an error.
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(nodes)
}

// inSeconds divides once, so that 1.1 s is the number that is spelled so.
func inSeconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }

// WorstCase prints a scenario in which a node takes its longest. It is undecided if that is only the longest that is known.
func WorstCase(out, diagnostics io.Writer, files *project.Loaded, node scenario.Word) (suite.Verdict, error) {
	session, err := openForTiming(diagnostics, files)
	if err != nil {
		return suite.Unusable, err
	}
	defer session.Close()
	id, err := session.Finder().One(node)
	if err != nil {
		return suite.Unusable, err
	}
	worst := session.TimingQuestion().WorstCase(task.Unlimited(), id)
	comments, setUp := []string{wording.WorstCase(session.Built().Tree, worst)}, ""
	if worst.Lines != nil {
		comments = append(comments, warningsOf(worst.Times)...)
		setUp = save.Scenario(task.Unlimited(), session, save.InputsOnly)
	}
	err = writeScenario(out, comments, setUp, worst.Lines)
	switch {
	case worst.Attains:
		return suite.Done, err
	case worst.Bound.Fate == bounds.NeverStarts:
		return suite.Unmet, err
	}
	return suite.Undecided, err
}

// warningsOf returns what some times rest on that might mislead.
func warningsOf(times *timing.Times) (warnings []string) {
	for _, point := range wording.AssumedOfTimes(times) {
		if point.IsWarning {
			warnings = append(warnings, point.Text)
		}
	}
	return warnings
}
