package recording

import (
	"fmt"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/robot/link"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/pane"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

func (f *linkFeed) title() text.Row {
	t := f.ctx.Theme
	mode := text.New(t.Pill, " OBSERVING ")
	if f.options.Control {
		mode = text.New(t.Alarm, " CONTROL: keys move the robot ")
	}
	return mode.Add(t.Bold, " "+f.options.Address())
}

// state is always on the screen, with the age of what it shows.
func (f *linkFeed) state() text.Row {
	const staleAfter = time.Second
	t := f.ctx.Theme
	age := time.Since(f.watch.Heard)
	draw := func(style text.Style, state string) text.Row {
		row := text.New(t.Bold+style, " "+state)
		if f.watch.Heard.IsZero() {
			return row.Add(style, ", no data ")
		}
		return row.Add(style, fmt.Sprintf(", %.1f s old ", age.Seconds()))
	}
	switch {
	case f.watch.State == link.Connecting:
		return draw(t.Notice, "○ connecting")
	case f.watch.State == link.HeldOff:
		return draw(t.Notice, "○ holding off")
	case f.watch.State == link.Down:
		return draw(t.Failure, "✗ down")
	case age > staleAfter:
		return draw(t.Notice, "○ stalled")
	}
	return draw(t.Outcomes[engine.Success], "● live")
}

func (f *linkFeed) alerts(status *ui.Status) {
	t := f.ctx.Theme
	watch := &f.watch
	if paused := f.pausedAt(); paused != 0 {
		row := text.New(t.Alarm, " THE ROBOT IS PAUSED ").Add(t.Bold, " before "+watch.Current().Recording.Tree.Called(paused))
		if _, own := watch.Hooks.Own[*watch.Hooks.PausedAt]; own {
			row = row.Add(text.Plain, ". ").Join(f.ctx.KeyRow(keymap.Proceed)).Add(text.Plain, " lets it go on.")
		} else {
			row = row.Add(text.Plain, ", by another client.")
		}
		status.Add(row, 2)
	}
	if watch.State != link.Live || watch.Why != "" || watch.Hooks.Foreign != nil {
		row := text.New(t.Notice, wording.LinkState(watch))
		if watch.State == link.HeldOff {
			row = row.Pad(1).Join(f.ctx.KeyRow(keymap.Proceed)).Add(t.Notice, " watches anyway.")
		}
		status.Add(row, 3)
	}
}

func (*linkFeed) remarks(*ui.Status) {}

func (f *linkFeed) annotate(node *scene.Node) {
	uid := f.head.recording().Tree.UID(node.ID)
	forced, own := f.watch.Hooks.Own[uid]
	own = own && f.showsPresentRun()
	switch {
	case own && forced == engine.Idle:
		node.Badge = scene.PausesRobot
	case own:
		node.Badge = scene.ForcedOnRobot
		node.Forced = forced
	case slices.Contains(f.watch.Hooks.Foreign, uid):
		node.Badge = scene.ForeignHook
	}
	node.HoldsRobot = f.showsPresentRun() && f.pausedAt() == node.ID
}

// blackboards lists the latest values that had been seen by the playhead's moment.
func (f *linkFeed) blackboards(request pane.Request) pane.Content {
	t := f.ctx.Theme
	content := pane.Content{Title: "Blackboards", Empty: "None seen by this moment"}
	if f.options.NoBoards {
		content.Empty = "Not asked for"
	}
	if f.shown == nil {
		return content
	}
	now := f.head.at.Now
	boards, seen := f.shown.BoardsAt(now)
	if seen {
		content.Empty = "Empty"
		content.Note = text.New(t.Dim, fmt.Sprintf("%.1f s older", max(now.Sub(boards.Until), 0).Seconds()))
	}
	entries := boards.Entries
	nameCells := 0
	top := min(request.Scroll.Top, len(entries))
	for _, entry := range entries[top:min(top+request.Rows, len(entries))] {
		nameCells = max(nameCells, min(text.Width(f.keyName(entry)), request.Cells/2))
	}
	content.Count = len(entries)
	content.Row = func(i int) text.Row {
		row := text.New(text.Plain, f.keyName(entries[i])).Fit(nameCells).Pad(1)
		if entries[i].Value == "" {
			return row.Add(t.Dim, "not set, or not convertible")
		}
		return row.Add(t.Data, entries[i].Value)
	}
	return content
}

// keyName leaves the name of the main blackboard out.
func (f *linkFeed) keyName(entry link.Entry) string {
	if entry.Board == f.head.recording().Tree.Logged.Boards[0] {
		return entry.Key
	}
	return entry.Board + "/" + entry.Key
}
