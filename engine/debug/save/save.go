// Package save writes a session's run, up to its moment, as a scenario that reproduces it.
package save

import (
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/dialect"
	"bttui/engine/match"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Content is what a saved scenario holds besides the inputs that make the run.
type Content uint8

// The contents.
const (
	// AsGiven has the user's own checks and breakpoints.
	AsGiven Content = iota
	// WithExpectations also checks what each command that ticked or halted led to.
	WithExpectations
	// InputsOnly has nothing that could stop the run or fail in it, so that more can be added at its end.
	InputsOnly
)

// Scenario returns the text. It is not complete if the operation was cancelled.
func Scenario(meter *task.Meter, session *debug.Session, content Content) string {
	var out strings.Builder
	built := session.Built()
	if library, matters := libraryOf(session); matters {
		fmt.Fprintln(&out, scenario.Line{Command: scenario.Btcpp{Library: library}})
	}
	if built.Nav2 {
		fmt.Fprintln(&out, scenario.Line{Command: scenario.Ros{Release: built.Dialect.Release}})
	}
	for _, line := range session.Files().Scenario {
		if _, defines := line.Command.(scenario.Define); defines {
			fmt.Fprintln(&out, line)
		}
	}
	inputs := replay.Tidy(playedInputs(meter, session.Run(), content))
	if content != InputsOnly {
		// The breakpoints come last, where they cannot interrupt the run.
		for _, b := range session.Breakpoints().All() {
			inputs = append(inputs, b.Input)
			// The file that set it may be the one that this text replaces, and it must outlive that.
			b.Input.Origin = replay.FromUser
		}
	}
	for i := range inputs {
		for _, line := range inputs[i].ForFile(session.Finder()) {
			fmt.Fprintln(&out, line)
		}
	}
	return out.String()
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

// playedInputs returns the inputs that led to the run's moment, with any expectations after them.
func playedInputs(meter *task.Meter, run *replay.Run, content Content) (played []replay.Input) {
	checks := expecter{meter: meter, run: run}
	defer checks.side.Close()
	past, _ := run.Split()
	for i := range past {
		in := &past[i]
		_, choosesRelease := in.Command.(scenario.Ros)
		_, choosesLibrary := in.Command.(scenario.Btcpp)
		matters := run.History().HadEffect(i) || in.IsOrphanIn(run.Tree())
		if matters && !choosesRelease && !choosesLibrary && (content != InputsOnly || !in.IsCheck()) {
			played = append(played, *in)
		}
		// The input under way may have been cut into several, and only the last of those ends at a known moment.
		ended := i < run.InputsDone() || i == len(past)-1
		if content == WithExpectations && in.Is(scenario.Moves) && ended && !meter.Cancelled() {
			played = append(played, checks.after(i, in)...)
		}
	}
	return played
}

// expecter goes through a journal from its start, and writes expectations on the way.
type expecter struct {
	meter *task.Meter
	run   *replay.Run
	side  replay.SideRun
	// at is the side run, once it has been placed.
	at *replay.Run
	// checkedTick is the last tick that has expectations.
	checkedTick uint32
}

// after returns the expectations for the end of an input, if that ticked or halted.
func (e *expecter) after(index int, in *replay.Input) []replay.Input {
	run := e.runAfter(index)
	_, halts := in.Command.(scenario.Halt)
	if run.Moment().InTick() || !halts && run.Machine().Ticks() <= e.checkedTick {
		return nil
	}
	e.checkedTick = run.Machine().Ticks()
	return expectations(run.Machine())
}

// runAfter returns a run that has played the journal up to the end of an input.
func (e *expecter) runAfter(index int) *replay.Run {
	if index >= e.run.InputsDone() {
		return e.run
	}
	history := e.run.History()
	from := history.Snapshots().BeforeEndOfInput(index)
	if e.at == nil || e.at.Machine().Ticks() < history.Snapshots().At(from).Ticks() {
		e.at = e.side.At(history, from)
	}
	e.at.Play(e.meter, &replay.Goal{Limit: replay.Never, AfterUnit: func() bool { return e.at.InputsDone() > index }})
	return e.at
}

// expectations checks the root, and the first leaves that did something.
func expectations(m *engine.Machine) (checks []replay.Input) {
	const most = 20
	for spec := range m.Tree().All() {
		outcome := m.Outcome(spec.ID)
		if spec.ID != engine.Root && (outcome == engine.Unticked || !spec.IsLeaf()) {
			continue
		}
		line := scenario.On(spec.ID, scenario.Expect{Outcome: outcome})
		checks = append(checks, replay.Input{Line: line, Nodes: []match.Ref{{Tree: m.Tree(), ID: spec.ID}}})
		if len(checks) == most {
			break
		}
	}
	return checks
}
