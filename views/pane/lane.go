package pane

import (
	"strconv"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/timeline"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/theme"
)

// drawAxis writes a time at every tenth column since the start of the run, and marks the present.
func drawAxis(t *theme.Theme, window timeline.Window, present int) text.Row {
	const every = 10
	cells := []rune(strings.Repeat(" ", window.Columns))
	columnsBefore := int(time.Duration(window.From) / window.Step % every)
	for column := (every - columnsBefore) % every; column < window.Columns; column += every {
		seconds := time.Duration(window.Start(column)).Seconds()
		label := []rune("╷" + strconv.FormatFloat(seconds, 'f', -1, 64) + "s")
		end := column + len(label)
		coversPresent := column < present && present < end
		if end <= window.Columns && cells[column] == ' ' && !coversPresent {
			copy(cells[column:], label)
		}
	}
	if present < 0 || present >= window.Columns {
		return text.New(t.Dim, string(cells))
	}
	return text.New(t.Dim, string(cells[:present])).Add(t.Key, "┃").Add(t.Dim, string(cells[present+1:]))
}

type glyph struct {
	marks timeline.Marks
	sign  string
	style text.Style
}

// laneGlyphs are in the order of what a reader would least want to miss.
func laneGlyphs(t *theme.Theme) []glyph {
	of := func(outcome engine.Outcome) glyph {
		return glyph{marks: timeline.MarkOf(outcome), sign: scene.Sign(outcome), style: t.Outcomes[outcome]}
	}
	return []glyph{
		{marks: timeline.Lost, sign: "?", style: t.Bold + t.Notice},
		{marks: timeline.Acted, sign: "▼", style: t.Accent},
		of(engine.Halted),
		of(engine.Did(engine.Failure)),
		of(engine.Did(engine.Success)),
		{marks: timeline.Due, sign: "◆", style: t.Data},
		{marks: timeline.Unnoticed, sign: "╍", style: t.Data},
		{marks: runningMark, sign: "━", style: t.Outcomes[engine.Running]},
		of(engine.Did(engine.Skipped)),
		{marks: timeline.Ticked, sign: "╵", style: t.Faint},
	}
}

var (
	runningMark   = timeline.MarkOf(engine.Did(engine.Running))
	failedWhenDue = timeline.Due | timeline.MarkOf(engine.Did(engine.Failure))
)

// drawLane draws one glyph a column. A condition's answer is coloured only where it changes.
func drawLane(t *theme.Theme, columns []timeline.Marks, present int, isCondition bool) (row text.Row) {
	glyphs := laneGlyphs(t)
	// Neighbours of one style share a span.
	var stretch strings.Builder
	var style text.Style
	for column, marks := range columns {
		// The failure that a deadline leads to would hide it, so the deadline is drawn in the column before.
		if marks == runningMark && column+1 < len(columns) && columns[column+1]&failedWhenDue == failedWhenDue {
			marks = timeline.Due
		}
		shown := firstGlyph(glyphs, marks)
		if isCondition && column > 0 && marks == columns[column-1] && marks&runningMark == 0 {
			shown.style = t.Faint
		}
		switch {
		case column != present:
		case shown.marks == 0:
			shown = glyph{sign: "│", style: t.Accent}
		default:
			shown.style += t.Present
		}
		if shown.style != style {
			row = row.Add(style, stretch.String())
			style = shown.style
			stretch.Reset()
		}
		stretch.WriteString(shown.sign)
	}
	return row.Add(style, stretch.String())
}

func firstGlyph(glyphs []glyph, marks timeline.Marks) glyph {
	for i := range glyphs {
		if marks&glyphs[i].marks != 0 {
			return glyphs[i]
		}
	}
	return glyph{sign: " "}
}
