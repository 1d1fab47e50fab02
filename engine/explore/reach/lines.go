package reach

import (
	"cmp"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore/world"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// Way is how to get to a goal: give the nodes their mocks, and make the moves.
type Way struct {
	*world.Recorder
	Moves []Move
	// Outcome is what the goal's node then has done, and WhileOutcome what the other has.
	Outcome, WhileOutcome engine.Outcome
	// Visit, if not 0, says that the last tick must be paused at that visit of the node, since the rest of
	// it hides the outcome or does not end.
	Visit uint32
}

// Move is a wait and then, unless it is the last, a tick.
type Move struct {
	// After counts the ticks of the run before the move.
	After uint32
	Wait  time.Duration
	Ticks bool
	// Again is set if the root had finished, so that this tick starts it anew.
	Again bool
}

// linesOf writes a way as the lines of a scenario.
func linesOf(finder *selector.Finder, goal Goal, way Way) []scenario.Line {
	w := &lineWriter{finder: finder}
	later := map[uint32][]world.Part{}
	for _, part := range slices.SortedStableFunc(slices.Values(way.Parts), byNode) {
		if part.Since == nil {
			w.addMock(part)
		} else {
			later[part.Since.Ticks] = append(later[part.Since.Ticks], part)
		}
	}
	changes := way.Changes
	for i, move := range way.Moves {
		if move.Wait > 0 {
			w.add("", scenario.Advance{By: move.Wait})
		}
		for _, part := range later[move.After] {
			w.addMock(part)
		}
		for ; len(changes) > 0 && changes[0].Ticks == move.After; changes = changes[1:] {
			w.lines = append(w.lines, changes[0].Line(finder))
		}
		switch {
		case !move.Ticks:
		case i == len(way.Moves)-1 && way.Visit != 0:
			until := scenario.Until{Point: engine.Returned, Visit: way.Visit}
			if way.Outcome == engine.Halted {
				until.Point = engine.WasHalted
			}
			w.add(finder.Name(goal.Node), until)
		default:
			w.addTick()
		}
	}
	if goal.While != 0 {
		w.add(finder.Name(goal.While), scenario.Expect{Outcome: way.WhileOutcome})
	}
	w.add(finder.Name(goal.Node), scenario.Expect{Outcome: way.Outcome})
	return w.lines
}

type lineWriter struct {
	finder *selector.Finder
	lines  []scenario.Line
}

func (w *lineWriter) add(node string, command scenario.Command) {
	w.lines = append(w.lines, scenario.Line{Command: command, Node: scenario.Word{Text: node}})
}

func byNode(a, b world.Part) int { return cmp.Compare(a.Node, b.Node) }

func (w *lineWriter) addMock(part world.Part) {
	w.add(w.finder.NameForMock(part.Node), world.MockOf(part.ByTicks()))
}

// addTick lengthens the last line if that ticks too.
func (w *lineWriter) addTick() {
	if last := len(w.lines) - 1; last >= 0 {
		if tick, ticks := w.lines[last].Command.(scenario.Tick); ticks {
			w.lines[last].Command = scenario.Tick{Count: tick.Count + 1}
			return
		}
	}
	w.add("", scenario.Tick{Count: 1})
}
