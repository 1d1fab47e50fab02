package simulation

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/ui"
)

// runLog is the source of the log's pane. It leaves out the muted branches, and joins what repeats.
type runLog struct {
	ctx     *ui.Context
	session *debug.Session
	outline *pane.Outline
	course  *course
	// showsRepeats is set while the user wants every round.
	showsRepeats bool

	// rows were made when things stood as madeAt says.
	rows   []logRow
	madeAt logVersion
}

// logVersion changes whenever the rows would.
type logVersion struct {
	revision     replay.Revision
	position     replay.LogPosition
	entries      int
	muteChanges  int
	showsRepeats bool
}

// logRow is an entry of the log or, if rounds is not 0, stands for that many rounds that begin with the entry.
type logRow struct {
	entry int
	// rounds went like the next one, which has so many lines.
	rounds, lines int
}

// isMuted reports whether an entry is an event in a muted branch. Errors and notices are never muted.
func isMuted(outline *pane.Outline, entry *replay.LogEntry) bool {
	return entry.Class() == replay.ClassEvent && outline.IsMuted(entry.Node)
}

func (l *runLog) currentRows() []logRow {
	run := l.session.Run()
	log := run.Log()
	now := logVersion{
		revision:     run.History().Revision(),
		position:     log.Position(),
		entries:      log.Len(),
		muteChanges:  l.outline.MuteChanges(),
		showsRepeats: l.showsRepeats,
	}
	if now == l.madeAt {
		return l.rows
	}
	l.madeAt = now
	l.rows = l.rows[:0]
	for i := range log.Len() {
		// A lesson's box has its narration.
		isPage := log.At(i).Class() == replay.ClassNarration && l.course.isLesson()
		if !isPage && !isMuted(l.outline, log.At(i)) {
			l.rows = append(l.rows, logRow{entry: i})
		}
	}
	if !l.showsRepeats {
		l.rows = joinRepeats(log, l.rows)
	}
	return l.rows
}

func sameInstant(a, b *replay.LogEntry) bool { return a.Time == b.Time && a.Tick == b.Tick }

// goesLike reports whether two entries tell of the same, but for times and values.
func goesLike(a, b *replay.LogEntry) bool {
	sameEvent := a.Node == b.Node && a.Kind == b.Kind && a.Status == b.Status
	if a.Class() == replay.ClassResult {
		return sameEvent && b.Class() == replay.ClassResult
	}
	sameDetail := a.Kind == engine.Wrote && a.Key == b.Key || a.Kind != engine.Wrote && a.Cause.Reason == b.Cause.Reason
	return sameEvent && a.Message == nil && b.Message == nil && sameDetail
}

// joinRepeats replaces all but the last of some rounds that go alike by one row. A round is a few whole instants.
func joinRepeats(log *replay.Log, rows []logRow) (joined []logRow) {
	const mostInstants, leastRounds = 12, 3
	entry := func(row int) *replay.LogEntry { return log.At(rows[row].entry) }
	beginsInstant := func(row int) bool { return row == 0 || row == len(rows) || !sameInstant(entry(row-1), entry(row)) }
	for start := 0; start < len(rows); {
		var best logRow
		for end, instants := start+1, 0; beginsInstant(start) && end < len(rows) && instants < mostInstants; end++ {
			if !beginsInstant(end) {
				continue
			}
			instants++
			lines := end - start
			alike := 0
			for end+alike < len(rows) && goesLike(entry(start+alike), entry(end+alike)) {
				alike++
			}
			if rounds := alike / lines; rounds+1 >= leastRounds && rounds*lines > best.rounds*best.lines {
				best = logRow{entry: rows[start].entry, rounds: rounds, lines: lines}
			}
		}
		if best.rounds > 0 {
			start += best.rounds * best.lines
			joined = append(joined, best)
		}
		kept := max(best.lines, 1)
		joined = append(joined, rows[start:start+kept]...)
		start += kept
	}
	return joined
}

func (l *runLog) content(request pane.Request) pane.Content {
	const cellsForTick = 80
	t := l.ctx.Theme
	run := l.session.Run()
	rows := l.currentRows()
	entry := func(i int) *replay.LogEntry { return run.Log().At(rows[i].entry) }
	stampOf := func(entry *replay.LogEntry) string {
		if request.Cells < cellsForTick {
			return fmt.Sprintf("%8s", entry.Time)
		}
		return fmt.Sprintf("%8s  tick %-*d", entry.Time, len(fmt.Sprint(run.Machine().Ticks())), entry.Tick)
	}
	stampCells := len(stampOf(&replay.LogEntry{Event: engine.Event{Time: run.Machine().Now()}}))
	draw := func(i int, stamped bool) text.Row {
		var stamp text.Row
		if stamped {
			stamp = text.New(t.Dim, stampOf(entry(i)))
		}
		row := text.Spaces(stampCells - stamp.Width()).Join(stamp).Pad(1)
		if rows[i].rounds > 0 {
			return row.Add(t.Accent, "⋯ "+prose.Count(rows[i].rounds, "round")+" like the next "+linesWord(rows[i].lines))
		}
		return row.Join(drawEntry(t, entry(i), entryWords(l.ctx, run.Tree(), entry(i))))
	}
	const signCells = 3
	return pane.Content{
		Title:      "Log",
		Note:       l.note(request.Focused),
		Empty:      "Nothing has happened yet",
		Count:      len(rows),
		Home:       max(len(rows)-1, 0),
		Indent:     stampCells + signCells,
		Node:       func(i int) engine.NodeID { return entry(i).Node },
		TopRow:     func(i int) text.Row { return draw(i, true) },
		Row:        func(i int) text.Row { return draw(i, i == 0 || !sameInstant(entry(i), entry(i-1))) },
		ToggleFold: func() { l.showsRepeats = !l.showsRepeats },
	}
}

func linesWord(count int) string {
	if count == 1 {
		return "line"
	}
	return prose.Count(count, "line")
}

// note says what is left out, or how to leave out what repeats.
func (l *runLog) note(isFocused bool) text.Row {
	t := l.ctx.Theme
	hasRepeats := slices.ContainsFunc(l.rows, func(row logRow) bool { return row.rounds > 0 })
	switch muted := l.outline.MutedCount(); {
	case isFocused && l.showsRepeats:
		return l.ctx.KeyRow(keymap.ToggleFold).Add(t.Dim, " joins repeats")
	case isFocused && hasRepeats:
		return l.ctx.KeyRow(keymap.ToggleFold).Add(t.Dim, " shows every round")
	case muted > 0:
		return text.New(t.Dim, fmt.Sprintf("∅ %d muted", muted))
	case hasRepeats:
		return l.ctx.KeyRow(keymap.ToggleMute).Add(t.Dim, " mutes a branch")
	}
	return nil
}

// entryWords is wording.Entry, with the user's own keys in narration.
func entryWords(ctx *ui.Context, tree *engine.Tree, entry *replay.LogEntry) string {
	if said, narrates := entry.Message.(replay.Said); narrates {
		return ctx.Narration(said.Text)
	}
	return wording.Entry(tree, entry)
}
