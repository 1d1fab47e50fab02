// Package save writes a session's run, up to its moment, as a scenario that reproduces it.
package save

import (
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/dialect"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/task"
)

// Content is what a saved scenario holds besides the inputs that make the run.
type Content uint8

// The contents.
const (
	// AsGiven has the user's own checks and breakpoints.
	AsGiven Content = iota
	// WithExpectations also checks the order, the times and the counts of the actions, and the root's result.
	WithExpectations
	// InputsOnly has nothing that could stop the run or fail in it, so that more can be added at its end.
	InputsOnly
)

// Scenario is ScenarioIn for a text that may be put anywhere.
func Scenario(meter *task.Meter, session *debug.Session, content Content) string {
	return ScenarioIn("", meter, session, content)
}

// ScenarioIn returns the text for a file in a folder. It leaves out what the project file says. It is not complete if
// the operation was cancelled.
func ScenarioIn(folder string, meter *task.Meter, session *debug.Session, content Content) string {
	var out strings.Builder
	for _, line := range slices.Concat(dialectLines(session), session.Files().Declarations(folder)) {
		fmt.Fprintln(&out, line)
	}
	inputs := replay.Tidy(playedInputs(session.Run(), content))
	if content == WithExpectations {
		inputs = withoutLastStimuli(inputs)
		pinned := gatherPins(meter, session.Run())
		writeInputs(&out, session.Finder(), inputs, pinned.raised, content)
		writeExpectations(&out, session, pinned)
	} else {
		writeInputs(&out, session.Finder(), inputs, nil, content)
	}
	if content != InputsOnly {
		// The breakpoints come last, where they cannot interrupt the run.
		for _, b := range session.Breakpoints().All() {
			writeInputs(&out, session.Finder(), []replay.Input{b.Input}, nil, content)
			// The file that set it may be the one that this text replaces, and it must outlive that.
			b.Input.Origin = replay.FromUser
		}
	}
	return out.String()
}

// dialectLines returns the `btcpp` and the `ros` line that a scenario of the session needs.
func dialectLines(session *debug.Session) (lines []scenario.Line) {
	if library, matters := libraryOf(session); matters {
		lines = append(lines, scenario.Line{Command: scenario.Btcpp{Library: library}})
	}
	if built := session.Built(); built.Nav2 {
		lines = append(lines, scenario.Line{Command: scenario.Ros{Release: built.Dialect.Release}})
	}
	return lines
}

func choosesDialect(command scenario.Command) bool {
	_, choosesRelease := command.(scenario.Ros)
	_, choosesLibrary := command.(scenario.Btcpp)
	return choosesRelease || choosesLibrary
}

// libraryOf returns the session's library. It reports false if the scenario would run the same without naming that.
func libraryOf(session *debug.Session) (dialect.Library, bool) {
	built := session.Built()
	if built.Dialect.Format == dialect.Format3 {
		return dialect.Library{Format: dialect.Format3}, built.File.FormatOverridden()
	}
	isUsual := built.Guessed.Version && built.Dialect.Library == dialect.Newest && !built.File.FormatOverridden()
	return dialect.Library{Format: dialect.Format4, Version: built.Dialect.Library}, !isUsual || session.Run().RestsOnVersion()
}

// playedInputs returns the inputs that led to the run's moment.
func playedInputs(run *replay.Run, content Content) (played []replay.Input) {
	past, _ := run.Split()
	for i := range past {
		in := &past[i]
		matters := run.History().HadEffect(i) || in.IsOrphanIn(run.Tree())
		// A test fails on an `at` whose time never comes.
		isToCome := content == WithExpectations && isScheduledAfter(in, run.Machine().Now())
		if matters && !choosesDialect(in.Command) && !isToCome && (content != InputsOnly || !in.IsCheck()) {
			played = append(played, *in)
		}
	}
	return played
}

// withoutLastStimuli drops the mocks and the forces that no tick followed, since a test fails on those. A run with no
// tick keeps them, as its set-up.
func withoutLastStimuli(inputs []replay.Input) []replay.Input {
	afterTicks := 0
	for i := range inputs {
		if inputs[i].Is(scenario.RunsTree) && !inputs[i].Is(scenario.BetweenTicks) {
			afterTicks = i + 1
		}
	}
	if afterTicks == 0 {
		return inputs
	}
	if _, pauses := inputs[afterTicks-1].Command.(scenario.Until); pauses {
		// What was given during the pause may have acted in the rest of that tick.
		return inputs
	}
	return slices.Concat(inputs[:afterTicks], slices.DeleteFunc(inputs[afterTicks:], waitsForTick))
}

func waitsForTick(in replay.Input) bool {
	switch in.Action().(type) {
	case scenario.Mock, scenario.Force:
		return true
	}
	return false
}

func isScheduledAfter(in *replay.Input, now engine.Time) bool {
	at, scheduled := in.Command.(scenario.At)
	return scheduled && at.Time > now
}

// writeInputs follows each input that ended in an error by a line that expects it, since a scenario would end there.
// raised holds the nodes of those errors, as far as they are known. A run that was left at its error stays so, if it is
// to be written as it was given.
func writeInputs(out *strings.Builder, finder *selector.Finder, inputs []replay.Input, raised []engine.NodeID, content Content) {
	for i := range inputs {
		for _, line := range inputs[i].ForFile(finder) {
			fmt.Fprintln(out, line)
		}
		if !inputs[i].Faulted || content == AsGiven && i == len(inputs)-1 {
			continue
		}
		node := engine.Root
		if len(raised) > 0 {
			node, raised = raised[0], raised[1:]
		}
		fmt.Fprintln(out, scenario.Line{Command: scenario.ExpectError{}, Node: scenario.Word{Text: finder.Name(node)}})
	}
}

func writeExpectations(out *strings.Builder, session *debug.Session, pinned *pins) {
	run := session.Run()
	for _, line := range pinned.lines(session.Finder()) {
		fmt.Fprintln(out, line)
	}
	if machine := run.Machine(); machine.Ticks() > 0 && !run.Moment().InTick() {
		fmt.Fprintln(out, scenario.Line{Command: scenario.Expect{Outcome: machine.Outcome(engine.Root)}, Node: scenario.Word{Text: "root"}})
	}
}
