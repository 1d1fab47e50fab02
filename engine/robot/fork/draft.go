package fork

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// style is one way to write an incident down. The earlier ones hold up better when the tree is then changed.
type style struct {
	byTime  bool // a leaf that answers at once changes its answer at a time, and not after so many runs
	ticked  bool // each tick is spelled out, and not left to play
	ticking scenario.Ticking
}

var styles = []style{
	{byTime: true}, {}, {byTime: true, ticking: scenario.Once}, {byTime: true, ticking: scenario.ExactlyOnce},
	{ticking: scenario.Once}, {ticking: scenario.ExactlyOnce}, {byTime: true, ticked: true}, {ticked: true},
}

// draft is a scenario for an incident, on a tree that may not be the robot's own.
type draft struct {
	*incident
	style
	on     *target
	values map[string]string // guesses, by the path of their key
}

func (d *draft) text(opening ...string) string {
	var out strings.Builder
	line := func(command scenario.Command, node string) {
		fmt.Fprintln(&out, scenario.Line{Command: command, Node: scenario.Word{Text: node}})
	}
	for _, comment := range opening {
		fmt.Fprintln(&out, "#", source.Printable(comment))
	}
	if d.period > 0 {
		out.WriteString("\n# A guess, from the gaps between transitions.\n")
		line(scenario.Period{Period: d.period, Ticking: d.ticking}, "")
	}
	if len(d.values) > 0 {
		out.WriteString("\n# Guesses. A log holds no values; these are the ones that followed it furthest.\n")
		for _, key := range slices.Sorted(maps.Keys(d.values)) {
			fmt.Fprintln(&out, "set", scenario.Quote(key), d.values[key])
		}
	}
	out.WriteString("\n# What the leaves did. One that was halted is \"running\": the log cannot tell how long it needed.\n")
	for _, node := range slices.Sorted(maps.Keys(d.runs)) {
		if id := d.on.ids[node]; id != 0 && isMocked(d.on.Tree().Spec(id)) {
			for _, command := range d.mocks(d.runs[node]) {
				line(command, d.on.MockSelector(id))
			}
		}
	}
	out.WriteString("\n")
	for _, command := range d.moves() {
		line(command, "")
	}
	return out.String()
}

// isMocked is false for a leaf that bttui can run with no help: it hangs on the clock or on nothing, or
// what matters is what it writes.
func isMocked(spec *engine.Spec) bool {
	runsItself := []string{"AlwaysSuccess", "AlwaysFailure", "Sleep", "Script", "SetBlackboard", "UnsetBlackboard", "TimeExpired", "HasTimeoutElapsed"}
	return spec.IsLeaf() && (spec.Kind.Origin >= engine.StandIn || !slices.Contains(runsItself, spec.Kind.Name))
}

func (d *draft) mocks(runs []ending) (commands []scenario.Command) {
	mock := func(plays ...engine.Play) scenario.Command { return scenario.Mock{Mock: &engine.Mock{Plays: plays}} }
	if d.byTime && d.polled[runs[0].node] && changesBetweenTicks(runs) {
		commands = append(commands, mock(d.play(runs[0])))
		for i := 1; i < len(runs); i++ {
			if runs[i].outcome != runs[i-1].outcome { // half a period early, so that a tick which is a little early sees it too
				early := min(d.period, runs[i].time.Sub(runs[i-1].time)) / 2
				commands = append(commands, scenario.At{Time: engine.Time(round(time.Duration(runs[i].time) - early)), Then: mock(d.play(runs[i]))})
			}
		}
		return commands
	}
	plays := make([]engine.Play, len(runs))
	for i, run := range runs {
		plays[i] = d.play(run)
	}
	return []scenario.Command{mock(engine.Shortest(plays)...)}
}

func changesBetweenTicks(runs []ending) bool {
	for i, run := range runs {
		if run.ran || i > 0 && run.outcome != runs[i-1].outcome && run.time == runs[i-1].time {
			return false
		}
	}
	return true
}

func round(d time.Duration) time.Duration { return d.Round(100 * time.Microsecond) }

// play gives a run the time that the log shows, less the little by which a real sleep overshoots, which
// would cost the simulated one a whole period.
func (d *draft) play(run ending) engine.Play {
	status := engine.Status(run.outcome)
	if !status.Done() {
		return engine.Play{Status: engine.Running}
	}
	took := run.time.Sub(run.from).Truncate(time.Millisecond)
	switch {
	case run.ran && took == 0:
		return engine.Play{Status: status, Ticks: 1}
	case d.ticked && took > time.Millisecond: // the ticks' times are rounded
		took -= time.Millisecond
	case d.period > 0 && took > d.period && took%d.period < d.period/4:
		took = took.Truncate(d.period)
	}
	return engine.Play{Status: status, After: took}
}

func (d *draft) moves() (moves []scenario.Command) {
	if d.ticked {
		return d.spelledOut()
	}
	for i, run := range d.rounds {
		if i > 0 && run.from > d.rounds[i-1].time {
			moves = append(moves, scenario.Advance{By: round(run.from.Sub(d.rounds[i-1].time))})
		}
		if engine.Status(run.outcome).Done() {
			moves = append(moves, scenario.Play{})
		} else if moves = append(moves, scenario.PlayFor(round(run.time.Sub(run.from)))); run.outcome == engine.Halted {
			moves = append(moves, scenario.Halt{})
		}
	}
	if moves == nil { // the root was running before the recording began, and never changed
		return []scenario.Command{scenario.PlayFor(round(time.Duration(d.lasts)))}
	}
	return moves
}

// spelledOut ticks once wherever the log shows a tick.
func (d *draft) spelledOut() (moves []scenario.Command) {
	halts := slices.DeleteFunc(slices.Clone(d.rounds), func(run ending) bool { return run.outcome != engine.Halted })
	var now time.Duration
	for _, tick := range d.ticks {
		for ; len(halts) > 0 && halts[0].time < tick; halts = halts[1:] {
			moves = append(moves, scenario.Halt{})
		}
		if at := round(time.Duration(tick)); at > now {
			moves, now = append(moves, scenario.Advance{By: at - now}), at
		}
		moves = append(moves, scenario.Tick{Count: 1})
	}
	if len(halts) > 0 {
		moves = append(moves, scenario.Halt{})
	}
	return moves
}
