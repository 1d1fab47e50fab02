package reach

import (
	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/selector"
	"bttui/engine/value"
)

// linesOf writes a way as the lines of a scenario.
func linesOf(finder *selector.Finder, goal explore.Goal, way explore.Way) []scenario.Line {
	const beforeFirstMove = -1
	mocksBefore := map[int][]explore.LeafMock{}
	for _, leaf := range way.Mocks {
		mocksBefore[leaf.Tick] = append(mocksBefore[leaf.Tick], leaf)
	}
	w := &lineWriter{finder: finder}
	w.addMocks(mocksBefore[beforeFirstMove])
	for i, move := range way.Moves {
		if move.Wait > 0 {
			w.add("", scenario.Advance{By: move.Wait})
			w.addMocks(mocksBefore[i])
		}
		for _, change := range move.Changes {
			w.addChange(change)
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

func (w *lineWriter) addMocks(leaves []explore.LeafMock) {
	for _, leaf := range leaves {
		mock := &engine.Mock{Plays: engine.Condensed(leaf.Plays), Rank: engine.Specific}
		w.add(w.finder.NameForMock(leaf.Leaf), scenario.Mock{Mock: mock})
	}
}

func (w *lineWriter) addChange(change explore.Change) {
	text := change.Value.String()
	if change.Value.Type() == value.String {
		text = script.Quote(change.Value.Text())
	}
	if program, err := script.Parse(text); err == nil {
		var subtree string
		if call := w.finder.Tree().CallOf(change.Key.Scope); call != 0 {
			subtree = w.finder.Name(call)
		}
		w.add(subtree, scenario.Set{Key: change.Key.Name, Value: program})
	}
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
