package suite

import (
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/breakpoint"
	"bttui/engine/lint"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// gaps finds the reasons for which a scenario has not tested what it seems to, even if all its checks held.
type gaps struct {
	session *debug.Session
	// line is the one that is being done.
	line    scenario.Line
	stimuli stimuli
	mocks   *lateMocks
	found   source.Problems
	// stoppedAt is the position of the breakpoint at which the run stands, until a check looks at it or the run goes on.
	stoppedAt source.Pos
	// doubts are the lines that may have been meant to do nothing. They are known after finish.
	doubts source.Problems
}

func newGaps(session *debug.Session) *gaps {
	return &gaps{session: session, stimuli: stimuli{session: session, forces: map[engine.NodeID]pendingForce{}}, mocks: newLateMocks(session)}
}

// begin hears of a line before it is done.
func (g *gaps) begin(line scenario.Line) {
	g.line = line
	if line.IsCheck() || line.Is(scenario.RunsTree) {
		g.stoppedAt = source.Pos{}
	}
	g.stimuli.begin(line)
	g.mocks.begin(line)
}

// mostGaps bounds the list for a scenario or a tree that repeats one mistake.
const mostGaps = 20

func (g *gaps) add(pos source.Pos, format string, args ...any) {
	if problem := source.Problemf(pos, format, args...); len(g.found) < mostGaps && !slices.Contains(g.found, problem) {
		g.found = append(g.found, problem)
	}
}

// hear looks for a command that was cut short. `continue` and the steps are meant to stop at a breakpoint.
func (g *gaps) hear(entry *replay.LogEntry) {
	g.stimuli.hear(entry, g.line)
	g.mocks.hear(entry)
	switch message := entry.Message.(type) {
	case replay.PlayLimitReached:
		g.add(g.place(), "%s stopped at its limit of %d ticks with the tree still going; give it a duration, as in: play 10s", g.line, message.Ticks)
	case breakpoint.Stopped:
		stop := message.Breakpoint.Input
		_, continues := g.line.Command.(scenario.Continue)
		switch {
		case continues:
			g.stoppedAt = stop.Pos
		case g.line.Is(scenario.Journalled) && g.line.Is(scenario.Moves):
			g.add(stop.Pos, "this cut “%s” short; remove it, or write continue to stop here", g.line)
		}
	}
}

// place returns that of the line under way, or the whole scenario's for the play that follows a set-up.
func (g *gaps) place() source.Pos {
	if g.line.Pos.Known() {
		return g.line.Pos
	}
	return wholeFile(g.session.Files().Config.Scenario)
}

// finish is given what each node has returned, by uid, and returns all the gaps.
func (g *gaps) finish(returned []engine.Outcomes) source.Problems {
	run := g.session.Run()
	if g.stoppedAt.Known() {
		g.add(g.stoppedAt, "this cut the last “continue” short, and nothing is checked there; remove it, or add an expect")
	}
	neverMet, passedBy := g.mocks.finish()
	g.doubts = slices.Concat(passedBy, hiddenLines(g.session, returned))
	for _, missed := range slices.Concat(g.stimuli.finish(), neverMet) {
		g.add(missed.Pos, "%s", missed.Message)
	}
	for _, missing := range lint.MissingTrees(g.session.Built(), run.Machine()) {
		g.add(missing.Pos, "%s", missing.Message)
	}
	for spec := range run.Machine().Live() {
		if spec.Kind.Origin == engine.Guess && passedThrough(run.Machine(), spec, returned) {
			g.add(spec.Pos, "the run passed through %s, which bttui only guesses at; define it, or write: mock %s like KIND", spec.Type, scenario.Quote(spec.Type))
		}
	}
	return g.found
}

// passedThrough reports whether a node's own code has ticked anything. A node that was only skipped or forced has not,
// and one whose tick the scenario ends in may have.
func passedThrough(machine *engine.Machine, spec *engine.Spec, returned []engine.Outcomes) bool {
	for id := spec.ID + 1; id <= spec.Last; id++ {
		if returned[id] != 0 || machine.InTick(id) {
			return true
		}
	}
	return false
}
