package pane

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"bttui/engine"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/theme"
)

// rowEnd draws the right of a node's row: its badge, its status and perhaps its history.
func rowEnd(t *theme.Theme, node *scene.Node, withHistory bool) text.Row {
	if node.Takes.Cells > 0 { // The times take the room of the badge and the history.
		return drawTakes(t, node.Takes).Pad(1).Join(drawState(t, node).Fit(statusCells))
	}
	row := drawBadge(t, node)
	if len(row) > 0 {
		row = row.Pad(1)
	}
	row = row.Join(drawState(t, node).Fit(statusCells))
	switch {
	case !withHistory:
		return row
	case node.Counts != nil:
		return row.Join(drawCounts(t, node.Counts))
	}
	return row.Pad(2).Join(drawRecent(t, node.Recent))
}

func drawTakes(t *theme.Theme, takes scene.Takes) text.Row {
	style := t.Data
	switch {
	case takes.IsStale:
		style = t.Faint
	case takes.IsRisky:
		style = t.Notice
	}
	words := text.New(style, cmp.Or(takes.Words, "…"))
	return text.Row{}.Pad(max(takes.Cells-words.Width(), 0)).Join(words)
}

func drawBadge(t *theme.Theme, node *scene.Node) text.Row {
	word := node.Badge.String()
	forced := engine.Did(node.Forced)
	switch node.Badge {
	case scene.Forced:
		return text.New(t.Outcomes[forced], word+" "+scene.Sign(forced))
	case scene.ForcedOnRobot:
		return text.New(t.Alarm, " "+word+" "+scene.Sign(forced)+" ")
	case scene.PausesRobot:
		return text.New(t.Alarm, " "+word+" ")
	case scene.ForeignHook:
		return text.New(t.Notice, word)
	case scene.Broken:
		return text.New(t.Failure, word)
	case scene.Guess, scene.StandIn:
		return text.New(t.Badge+t.Notice, word)
	default:
		return text.New(t.Badge, word)
	}
}

// drawState says what a node did in this tick or, dimly, how an earlier one left it.
func drawState(t *theme.Theme, node *scene.Node) text.Row {
	switch node.State {
	case scene.Raised:
		return text.New(t.Bold+t.Failure, "! error")
	case scene.Asking:
		return text.New(t.Key, "? asks")
	case scene.BeingHalted:
		return text.New(t.Flash, scene.Sign(engine.Halted)+" halted ")
	case scene.InTick:
		return text.New(t.Accent, "◆ in tick")
	case scene.Fresh:
		return t.Outcome(node.Outcome)
	case scene.StillRunning:
		return text.New(t.Dim, scene.Sign(engine.Did(engine.Running))+" running")
	case scene.Earlier:
		return text.New(t.Dim, scene.Sign(node.Outcome)+" earlier")
	default:
		return text.New(t.Faint, "·")
	}
}

func drawRecent(t *theme.Theme, recent []engine.Outcome) text.Row {
	row := make(text.Row, 0, scene.RecentTicks).Pad(scene.RecentTicks - len(recent))
	for _, outcome := range recent {
		sign := scene.Sign(outcome)
		if outcome == engine.Did(engine.Running) {
			sign = "━"
		}
		row = row.Add(t.Outcomes[outcome], sign)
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

// drawProgress shows as much of a node's progress as fits: a bar of the time that it measures, and its words.
func drawProgress(t *theme.Theme, progress scene.Progress, room int) text.Row {
	words, shortWords := progress.Summary, progress.Summary
	switch {
	case progress.Timed:
		words = briefSpan(progress.RunningFor)
		shortWords = words
	case progress.Counter.Of != 0:
		words = progress.Counter.Join(" of ")
		shortWords = progress.Counter.Join("/")
	}
	if progress.Span > 0 {
		const shortestBar, longestBar = 5, 10
		left := briefSpan(progress.Span - progress.Passed)
		for _, caption := range []string{cmp.Or(words, left+" left"), cmp.Or(words, left), ""} {
			if length := min(room-len(caption)-1, longestBar); length >= shortestBar {
				share := float64(progress.Passed) / float64(progress.Span)
				return t.Bar(share, length).Add(t.Data, strings.TrimRight(" "+caption, " "))
			}
		}
	}
	for _, candidate := range []string{words, shortWords} {
		if row := text.New(t.Data, candidate); row.Width() <= room {
			return row
		}
	}
	return nil
}

func briefSpan(span time.Duration) string {
	if span < 95*time.Millisecond {
		return engine.Span(span.Round(time.Millisecond))
	}
	return fmt.Sprintf("%.1f s", span.Seconds())
}
