package pane

import (
	"fmt"

	"bttui/engine"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/theme"
)

// statusSize is how much of a node's status a row has room for.
type statusSize uint8

const (
	signOnly statusSize = iota
	withWord
	withHistory
)

// rowEnd draws a node's status and perhaps its history.
func rowEnd(t *theme.Theme, node *scene.Node, size statusSize) text.Row {
	state := t.State(node)
	row := state.Row().Fit(statusCells)
	showsTimes := node.Takes.Cells > 0
	if size == signOnly || showsTimes && size < withHistory {
		row = text.New(state.Style, state.Sign)
	}
	switch {
	case showsTimes: // They take the room of the history.
		takes := t.Takes(node.Takes)
		return text.Spaces(node.Takes.Cells - takes.Width()).Join(takes).Pad(1).Join(row)
	case size < withHistory:
		return row
	case node.Counts != nil:
		return row.Join(drawCounts(t, node.Counts))
	}
	return row.Pad(2).Join(drawRecent(t, node.Recent))
}

// drawRecent colours a result only where it is news, so that a guard which says the same in every tick stays quiet.
func drawRecent(t *theme.Theme, recent []engine.Outcome) text.Row {
	row := make(text.Row, 0, scene.RecentTicks).Pad(scene.RecentTicks - len(recent))
	for i, outcome := range recent {
		isRepeat := i > 0 && recent[i-1] == outcome || i == 0 && len(recent) > 1 && recent[1] == outcome
		switch {
		case outcome == engine.Did(engine.Running):
			row = row.Add(t.Outcomes[outcome], "━")
		case isRepeat:
			row = row.Add(t.Faint, scene.Sign(outcome))
		default:
			row = row.Add(t.Outcomes[outcome], scene.Sign(outcome))
		}
	}
	return row
}

// CountedOutcomes are those that a recording's counts are shown for.
var CountedOutcomes = []engine.Outcome{engine.Did(engine.Success), engine.Did(engine.Failure), engine.Halted}

func drawCounts(t *theme.Theme, counts []uint32) (row text.Row) {
	const countCells = 5
	for _, outcome := range CountedOutcomes {
		var count text.Row
		if counts[outcome] > 0 {
			count = text.New(t.Outcomes[outcome], scene.Sign(outcome)).Add(t.Dim, briefCount(counts[outcome]))
		}
		row = row.Pad(1).Join(count.Fit(countCells))
	}
	return row
}

// briefCount writes a count in at most four cells.
func briefCount(count uint32) string {
	switch {
	case count < 10_000:
		return fmt.Sprint(count)
	case count < 1_000_000:
		return fmt.Sprint(count/1000, "k")
	}
	return fmt.Sprint(count/1_000_000, "M")
}
