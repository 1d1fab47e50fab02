package fork

import (
	"maps"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// style is one way to write an incident down. The earlier ones hold up better when the tree is then changed.
type style struct {
	// byTime makes a leaf that answers at once change its answer at a time, and not after so many ticks.
	byTime bool
	// spellsTicks writes each tick out, and does not leave them to play.
	spellsTicks bool
	ticking     scenario.Ticking
}

var styles = []style{
	{byTime: true},
	{},
	{byTime: true, ticking: scenario.Once},
	{byTime: true, ticking: scenario.ExactlyOnce},
	{ticking: scenario.Once},
	{ticking: scenario.ExactlyOnce},
	{byTime: true, spellsTicks: true},
	{spellsTicks: true},
}

// draft is a scenario for an incident, on a tree that may not be the robot's own.
type draft struct {
	incident *incident
	style    style
	target   *target
	values   map[string]string // guesses, by the path of their key
	period   time.Duration     // between ticks, or 0 for the tree's usual one

	// transcript is nil unless the draft has been rehearsed. It then has the leaves' times in place of the incident.
	transcript *transcript
	// runsItself says which leaves get no mock, by their NodeIDs in the robot's tree. If it is nil, isMocked decides.
	runsItself map[engine.NodeID]bool
}

// with returns a copy that has another guess for a key.
func (d draft) with(path, value string) draft {
	d.values = maps.Clone(d.values)
	d.values[path] = value
	return d
}

// isThrough reports whether it has been rehearsed, and met all the log's cues then.
func (d draft) isThrough() bool {
	return d.transcript != nil && d.transcript.agreed == len(d.incident.story.cues)
}

// scenarioText is a scenario that is being written.
type scenarioText struct{ strings.Builder }

func (s *scenarioText) line(command scenario.Command, node string) {
	s.WriteString(scenario.Line{Command: command, Node: scenario.Word{Text: node}}.String() + "\n")
}

// set writes the line that gives a key a value, at once if the time is 0.
func (s *scenarioText) set(at engine.Time, path, value string) {
	if at > 0 {
		s.WriteString("at " + time.Duration(at).String() + " ")
	}
	s.WriteString("set " + scenario.Quote(path) + " " + value + "\n")
}

// comment begins a paragraph.
func (s *scenarioText) comment(text string) { s.WriteString("\n# " + source.Printable(text) + "\n") }

// setUp writes the part of the scenario that comes before the mocks.
func (d draft) setUp() string {
	var out scenarioText
	if d.target.release != 0 {
		out.WriteString("\n")
		out.line(scenario.Ros{Release: d.target.release}, "")
	} else if d.target.isVersion3 {
		out.WriteString("\n")
		out.line(scenario.Btcpp{Library: dialect.Library{Format: dialect.Format3}}, "")
	}
	if d.period > 0 {
		out.comment("A guess, from the gaps between transitions.")
		out.line(scenario.Period{Period: d.period, Ticking: d.style.ticking}, "")
	}
	if len(d.values) > 0 {
		out.comment("Guesses. A log holds no values; these are the ones that followed it furthest.")
		for _, key := range slices.Sorted(maps.Keys(d.values)) {
			out.set(0, key, d.values[key])
		}
	}
	d.writeWarmUp(&out)
	return out.String()
}

// text writes the scenario, below some lines of comment.
func (d draft) text(heading ...string) string {
	var out scenarioText
	for _, comment := range heading {
		out.WriteString("# " + source.Printable(comment) + "\n")
	}
	out.WriteString(d.setUp())
	if d.transcript != nil && len(d.transcript.changes) > 0 {
		out.comment("Guesses. These changes explain what the nodes that read the keys did next.")
		for _, change := range d.transcript.changes {
			out.set(change.time, change.path, change.value.Text)
		}
	}
	out.comment(`What the leaves did. One that was halted is "running": the log cannot tell how long it needed.`)
	if len(d.guessedCodes()) > 0 {
		out.WriteString("# An error code is a guess: it is one of those that explain what the conditions answered.\n")
	}
	for _, leaf := range d.mockedLeaves() {
		for _, command := range d.mocks(leaf) {
			out.line(command, d.target.simulator.selector(d.target.fromLogged[leaf]))
		}
	}
	out.WriteString("\n")
	for _, command := range d.moves() {
		out.line(command, "")
	}
	return out.String()
}

// specOf returns the node that stands for one of the robot's. There must be one.
func (d draft) specOf(logged engine.NodeID) *engine.Spec {
	return d.target.simulator.tree.Spec(d.target.fromLogged[logged])
}

// mockedLeaves returns those of the robot's tree that get a mock, in order.
func (d draft) mockedLeaves() []engine.NodeID {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(d.incident.endingsOf)), func(node engine.NodeID) bool {
		switch {
		case d.target.fromLogged[node] == 0 || !d.specOf(node).IsLeaf():
			return true
		case d.runsItself != nil:
			return d.runsItself[node]
		}
		return !isMocked(d.specOf(node))
	})
}

// guessedCodes returns the names of the error codes in its mocks.
func (d draft) guessedCodes() (names []string) {
	for _, leaf := range d.mockedLeaves() {
		for _, e := range d.endingsOf(leaf) {
			if e.code != "" && !slices.Contains(names, e.code) {
				names = append(names, e.code)
			}
		}
	}
	return names
}

// endingsOf returns how a leaf is to end. After the place where a rehearsal departed, that is as in the log.
func (d draft) endingsOf(leaf engine.NodeID) []ending {
	logged := d.incident.endingsOf[leaf]
	if d.transcript == nil {
		return logged
	}
	rehearsed := d.transcript.endingsOf[leaf]
	if d.isThrough() && len(rehearsed) > 0 {
		return rehearsed
	}
	cues := d.incident.story.cues
	departure := cues[min(d.transcript.agreed, len(cues)-1)].time
	isBefore := func(e ending) bool { return e.time < departure && e.outcome != running }
	joined := slices.Clone(logged)
	for i := 0; i < min(len(joined), len(rehearsed)) && isBefore(joined[i]) && joined[i].isLike(rehearsed[i]); i++ {
		joined[i] = rehearsed[i]
	}
	return joined
}

// isMocked is false for a leaf that bttui can run with no help: it hangs on the clock or on nothing, or
// what matters is what it writes.
func isMocked(spec *engine.Spec) bool {
	return spec.IsLeaf() && !spec.Kind.Traits.Data.SelfContained
}

// mocks returns the commands that make a leaf of the robot's tree end as it did.
func (d draft) mocks(leaf engine.NodeID) []scenario.Command {
	endings := d.endingsOf(leaf)
	if d.style.byTime && d.incident.story.polled[leaf] && changesOnlyBetweenTicks(endings) {
		return d.timedMocks(endings)
	}
	plays := make([]engine.Play, len(endings))
	for i, e := range endings {
		plays[i] = d.playOf(e)
	}
	return []scenario.Command{mockOf(engine.Condensed(plays)...)}
}

func mockOf(plays ...engine.Play) scenario.Command {
	return scenario.Mock{Mock: &engine.Mock{Plays: plays}}
}

// changesOnlyBetweenTicks reports whether a leaf always answered at once, and never in two ways in one tick.
func changesOnlyBetweenTicks(endings []ending) bool {
	previous := endings[0]
	for _, e := range endings {
		changedInTick := e.outcome != previous.outcome && e.time == previous.time
		if e.ran || changedInTick {
			return false
		}
		previous = e
	}
	return true
}

// timedMocks replaces the mock at each time that the leaf's answer changed. Each comes half a period early, so
// that a tick which is a little early sees it too.
func (d draft) timedMocks(endings []ending) []scenario.Command {
	previous := endings[0]
	commands := []scenario.Command{mockOf(d.playOf(previous))}
	for _, e := range endings[1:] {
		if e.outcome != previous.outcome || e.code != previous.code {
			early := min(d.period, e.time.Sub(previous.time)) / 2
			at := engine.Time(round(time.Duration(e.time) - early))
			commands = append(commands, scenario.At{Time: at, Then: mockOf(d.playOf(e))})
		}
		previous = e
	}
	return commands
}

func round(d time.Duration) time.Duration { return d.Round(100 * time.Microsecond) }

// playOf gives a leaf the time that the log shows, less the little by which a real sleep overshoots, which
// would cost the simulated one a whole period.
func (d draft) playOf(e ending) engine.Play {
	status := engine.Status(e.outcome)
	if !status.Done() {
		return engine.Play{Status: engine.Running}
	}
	took := e.time.Sub(e.started).Truncate(time.Millisecond)
	period := d.period
	switch {
	case e.ran && took == 0:
		return engine.Play{Status: status, Ticks: 1, Code: e.code}
	case d.transcript != nil:
	case d.style.spellsTicks && took > time.Millisecond: // The times of the ticks are rounded.
		took -= time.Millisecond
	case period > 0 && took > period && took%period < period/4:
		took = took.Truncate(period)
	}
	return engine.Play{Status: status, After: took, Code: e.code}
}

// moves returns the commands that tick the tree.
func (d draft) moves() []scenario.Command {
	switch {
	case d.isThrough():
		return d.transcript.moves
	case d.style.spellsTicks:
		return d.incident.spelledOutTicks()
	}
	return d.incident.playedRuns()
}

// playedRuns plays each run of the root, and lets the time between two of them pass.
func (in *incident) playedRuns() []scenario.Command {
	runs := in.runs()
	var moves []scenario.Command
	for i, run := range runs {
		if i > 0 && run.started > runs[i-1].time {
			moves = append(moves, scenario.Advance{By: round(run.started.Sub(runs[i-1].time))})
		}
		if engine.Status(run.outcome).Done() {
			moves = append(moves, scenario.Play{})
		} else {
			moves = append(moves, scenario.PlayFor(round(run.time.Sub(run.started))))
		}
		if run.outcome == engine.Halted {
			moves = append(moves, scenario.Halt{})
		}
	}
	return moves
}

// spelledOutTicks ticks once wherever the log shows a tick, and halts the root wherever it was halted.
func (in *incident) spelledOutTicks() []scenario.Command {
	var halts []engine.Time
	for _, run := range in.endingsOf[engine.Root] {
		if run.outcome == engine.Halted {
			halts = append(halts, run.time)
		}
	}
	var moves []scenario.Command
	var now time.Duration
	for _, tick := range in.ticks {
		for len(halts) > 0 && halts[0] < tick {
			moves = append(moves, scenario.Halt{})
			halts = halts[1:]
		}
		if at := round(time.Duration(tick)); at > now {
			moves = append(moves, scenario.Advance{By: at - now})
			now = at
		}
		moves = append(moves, scenario.Tick{Count: 1})
	}
	if len(halts) > 0 {
		moves = append(moves, scenario.Halt{})
	}
	return moves
}
