package views

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/engine/robot/link"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/text"
)

func (r *recorded) header() text.Line {
	t, at := r.theme, r.at
	var left text.Line
	switch {
	case r.log != nil:
		left = text.New(t.pill, " LOG ").Add(t.bold, " "+filepath.Base(r.log.Path))
		if r.log.Runs != nil {
			left = left.Add(t.dim, fmt.Sprintf(" · run %d", r.log.RunNumber))
		}
	case r.where.Control:
		left = text.New(t.alarm, " CONTROL: keys move the robot ").Add(t.bold, " "+r.where.Address())
	default:
		left = text.New(t.pill, " OBSERVING ").Add(t.bold, " "+r.where.Address())
	}
	var right text.Line
	if r.width >= roomyWidth && at.Recording.Start != 0 {
		right = text.New(t.dim, time.UnixMicro(at.Recording.Start).Add(time.Duration(at.Now)).Format("2006-01-02 15:04:05.000")).Pad(3)
	}
	if r.log != nil || r.width >= roomyWidth {
		right = right.Add(t.bold, fmt.Sprint(at.Index)).Add(t.dim, fmt.Sprintf("/%d", at.Recording.Len())).Pad(2)
	}
	right = right.Add(t.bold, at.Now.String()).Pad(1)
	switch {
	case r.playing:
		right = right.Add(t.pill, " ▶ "+r.speedLabel()+" ")
	case r.link != nil && !r.pinned:
		right = right.Add(t.key, " past ")
	}
	return text.Spread(left, right.Join(r.linkState()), r.width)
}

// linkState is always on the screen, with the age of what it shows.
func (r *recorded) linkState() text.Line {
	const stale = time.Second
	t, age := r.theme, time.Since(r.watch.Heard)
	state, style := "● live", t.outcomes[engine.Success]
	switch {
	case r.link == nil:
		return nil
	case r.watch.State == link.Connecting:
		state, style = "○ connecting", t.notice
	case r.watch.State == link.HeldOff:
		state, style = "○ holding off", t.notice
	case r.watch.State == link.Down:
		state, style = "✗ down", t.failure
	case age > stale:
		state, style = "○ stalled", t.notice
	}
	if r.watch.Heard.IsZero() {
		return text.New(t.bold+style, " "+state).Add(style, ", no data ")
	}
	return text.New(t.bold+style, " "+state).Add(style, fmt.Sprintf(", %.1f s old ", age.Seconds()))
}

func (r *recorded) status(add func(text.Line, int, int), room func() int) {
	t, at := r.theme, r.at
	if paused := r.pausedAt(); paused != 0 {
		line := text.New(t.alarm, " THE ROBOT IS PAUSED ").Add(t.bold, " before "+r.watch.Current().Recording.Tree.Called(paused))
		if _, own := r.watch.Hooks.Own[*r.watch.Hooks.PausedAt]; own {
			add(line.Add(text.Plain, ". ").Add(t.key, r.bindings.Key(keymap.Proceed)).Add(text.Plain, " lets it go on."), 2, 0)
		} else {
			add(line.Add(text.Plain, ", by another client."), 2, 0)
		}
	}
	if r.link != nil && (r.watch.State != link.Live || r.watch.Why != "" || r.watch.Hooks.Foreign != nil) {
		line := text.New(t.notice, wording.LinkState(&r.watch))
		if r.watch.State == link.HeldOff {
			line = line.Pad(1).Add(t.key, r.bindings.Key(keymap.Proceed)).Add(t.notice, " watches anyway.")
		}
		add(line, 3, 0)
	}
	add(text.New(r.message.style, r.message.text), 3, 0)
	if r.log != nil {
		add(text.New(t.notice, cmp.Or(r.trouble, wording.CutOffLog(r.log.CutBytes))), 2, 0)
	}
	if last := len(at.Recording.Gaps) - 1; last >= 0 && room() > 0 {
		add(text.New(t.notice, fmt.Sprintf("%s, the last at %s. %s", prose.Count(last+1, "gap"), at.Recording.Gaps[last].Time, wording.Gap(at.Recording.Gaps[last]))), 1, 0)
	}
	if at.Index > 0 && room() > 0 {
		add(r.explanation(), room(), 0)
	}
}

func (r *recorded) explanation() text.Line {
	last := r.at.Index - 1
	if r.pinned && r.log != nil {
		return text.New(text.Plain, "This is the end of the log. ").Add(r.theme.key, r.bindings.Key(keymap.PlayPause)).Add(r.theme.dim, " plays it from the start, and ").
			Add(r.theme.key, r.bindings.Key(keymap.ToggleTimeline)).Add(r.theme.dim, " shows all of it.")
	}
	if r.pinned {
		return text.New(r.theme.key, r.bindings.Key(keymap.PlayPause)).Add(r.theme.dim, " holds the picture, not the robot; ").Add(r.theme.key, r.bindings.Key(keymap.GoToEnd)).Add(r.theme.dim, " returns to the present.")
	}
	if from, to := r.at.Recording.Burst(last); to == r.at.Index { // a burst's closing resets say nothing
		for last > from && r.at.Recording.At(last).Outcome() == engine.Unticked {
			last--
		}
	}
	line := text.New(text.Plain, wording.Transition(r.at.Recording, last)+".")
	if chain := r.at.Recording.Infer(last); len(chain) > 0 {
		line = line.Add(r.theme.dim, " Inferred: ").Add(text.Plain, wording.Inference(r.at.Recording, chain[0]))
	}
	return line
}

func (r *recorded) menuTitle() text.Line {
	name := text.New(r.theme.bold, r.at.Recording.Tree.Called(r.outline.cursor))
	if r.menu == keymap.HookMenu {
		return text.New(r.theme.alarm, " ON THE ROBOT ").Add(text.Plain, " what should the next tick of ").Join(name).Add(text.Plain, " return? Its own code is skipped, and not halted.")
	}
	return text.New(text.Plain, "When should going through the recording stop at ").Join(name).Add(text.Plain, "?")
}

func (r *recorded) gutter(id engine.NodeID) text.Line {
	line := text.Line(nil).Pad(1)
	if r.breakpoints[id] != 0 {
		line = text.New(r.theme.failure, "◉")
	}
	if o := r.outline; r.isCurrent() && r.pausedAt() == id || !r.pinned && !r.playing && r.at.Index > 0 && o.rows[o.rowOf(r.at.Recording.At(r.at.Index-1).Node)] == id {
		return line.Add(r.theme.key, "▶")
	}
	return line.Pad(1)
}

func (r *recorded) rowEnd(spec *engine.Spec, cells int) text.Line {
	t, state := r.theme, &r.at.Nodes[spec.ID]
	var line text.Line
	if forced, own := r.watch.Hooks.Own[r.at.Recording.Tree.UID(spec.ID)]; own && r.isCurrent() {
		line = text.New(t.alarm, map[bool]string{true: " pauses ", false: " forced " + text.Sign(engine.Did(forced)) + " "}[forced == engine.Idle]).Pad(1)
	} else if slices.Contains(r.watch.Hooks.Foreign, r.at.Recording.Tree.UID(spec.ID)) {
		line = text.New(t.notice, "another's hook ")
	}
	switch {
	case state.Last == engine.Unticked:
		line = line.Join(text.New(t.faint, "·").Fit(statusWidth))
	case state.Status != engine.Idle || r.at.Now.Sub(state.Since) < time.Millisecond:
		line = line.Join(t.outcome(state.Last).Fit(statusWidth))
	default:
		line = line.Join(text.New(t.dim, text.Sign(state.Last)+" earlier").Fit(statusWidth))
	}
	if cells >= stripFrom {
		for _, outcome := range counted {
			count := text.New(t.outcomes[outcome], text.Sign(outcome)).Add(t.dim, brief(state.Counts[outcome]))
			if state.Counts[outcome] == 0 {
				count = nil
			}
			line = line.Pad(1).Join(count.Fit(5))
		}
	}
	return line
}

var counted = []engine.Outcome{engine.Did(engine.Success), engine.Did(engine.Failure), engine.Halted}

// brief writes a count in at most four cells.
func brief(count uint32) string {
	switch {
	case count < 10_000:
		return fmt.Sprint(count)
	case count < 1_000_000:
		return fmt.Sprint(count/1000, "k")
	}
	return fmt.Sprint(count/1_000_000, "M")
}

func (r *recorded) memory(id engine.NodeID, room int) text.Line {
	if line := text.New(r.theme.data, timeLeft(r.at.Now.Sub(r.at.Nodes[id].Since))); r.isRunning(id) && line.Width() <= room {
		return line
	}
	return nil
}

func (r *recorded) sidePanes() []share {
	if r.link == nil {
		return []share{{nodePane, 14}, {deadlinesPane, 6}, {runningPane, 2}}
	}
	return []share{{nodePane, 10}, {boardPaneID, 12}, {runningPane, 1}}
}

func (r *recorded) paneContent(place placement) content {
	switch place.pane {
	case nodePane:
		return r.nodeContent(place.cells())
	case boardPaneID:
		return r.boardContent(place)
	case deadlinesPane:
		return r.busiestContent(place)
	case runningPane:
		return r.runningContent(place, r.running(r.reach(place)))
	default:
		return r.logContent()
	}
}

func (r *recorded) nodeContent(cells int) content {
	t, spec := r.theme, r.at.Recording.Tree.Spec(r.outline.cursor)
	state, total := &r.at.Nodes[spec.ID], &r.at.Recording.Totals()[spec.ID]
	page := &sheet{theme: t, cells: cells}
	soFar := func(now, all string) text.Line {
		if now == all {
			return text.New(t.data, now)
		}
		return text.New(t.data, now).Add(t.dim, " of "+all)
	}
	for _, outcome := range counted {
		page.pair(outcome.String(), soFar(fmt.Sprint(state.Counts[outcome]), fmt.Sprint(total.Counts[outcome])))
	}
	page.pair("running", soFar(engine.Span(state.Running(r.at.Now)), engine.Span(total.Running(r.at.Recording.End()))))
	if state.Last != engine.Unticked {
		page.paragraph(text.Plain, fmt.Sprintf("At %s: %s.", state.Since, wording.Transition(r.at.Recording, int(state.Index))))
		page.gap()
	}
	page.pair("type", text.New(text.Plain, spec.Type))
	page.pair("path", text.New(text.Plain, r.at.Recording.Tree.Path(spec.ID)))
	if page.flush(); text.Attributes(spec) != "" {
		page.add(text.New(t.dim, text.Attributes(spec)), 2)
	}
	if spec.Kind.Origin <= engine.Added {
		page.paragraph(t.dim, spec.Kind.Help)
	}
	return content{title: spec.Label(), note: text.New(t.dim, fmt.Sprint("uid ", r.at.Recording.Tree.UID(spec.ID))), count: len(page.lines), row: func(i int) text.Line { return page.lines[i] }}
}

// busiestContent ranks the leaves by their time spent running so far.
func (r *recorded) busiestContent(place placement) content {
	spent := func(id engine.NodeID) time.Duration { return r.at.Nodes[id].Running(r.at.Now) }
	var ranked []engine.NodeID
	wanted := r.reach(place)
	for id := engine.Root; int(id) < len(r.at.Nodes); id++ {
		if took := spent(id); took > 0 && r.at.Recording.Tree.Spec(id).Last == id && (len(ranked) < wanted || took > spent(ranked[wanted-1])) {
			at := sort.Search(len(ranked), func(i int) bool { return spent(ranked[i]) < took })
			ranked = slices.Insert(ranked, at, id)[:min(len(ranked)+1, wanted)]
		}
	}
	return content{title: "Longest running", empty: "No leaf has run", count: len(ranked),
		node: func(i int) engine.NodeID { return ranked[i] },
		row: func(i int) text.Line {
			return text.New(r.theme.data, fmt.Sprintf("%9s", engine.Time(spent(ranked[i])))).Pad(1).Add(text.Plain, r.at.Recording.Tree.Called(ranked[i]))
		},
	}
}

func (r *recorded) boardContent(place placement) content {
	c := content{title: "Blackboards", empty: "A log holds none"}
	if r.link == nil {
		return c
	}
	if c.empty = "None seen by this moment"; r.where.NoBoards {
		c.empty = "Not asked for"
	}
	if r.run == nil {
		return c
	}
	boards, kept := r.run.BoardsAt(r.at.Now)
	if age := r.at.Now.Sub(boards.Until); kept {
		c.empty, c.note = "Empty", text.New(r.theme.dim, fmt.Sprintf("%.1f s older", max(age, 0).Seconds()))
	}
	name := func(entry link.Entry) string {
		if entry.Board == r.at.Recording.Tree.Logged.Boards[0] {
			return entry.Key
		}
		return entry.Board + "/" + entry.Key
	}
	names, top := 0, min(r.scrolls[boardPaneID].top, len(boards.Entries))
	for _, entry := range boards.Entries[top:min(top+place.rows(), len(boards.Entries))] {
		names = max(names, min(text.New(text.Plain, name(entry)).Width(), place.cells()/2))
	}
	c.count, c.row = len(boards.Entries), func(i int) text.Line {
		line := text.New(text.Plain, name(boards.Entries[i])).Fit(names).Pad(1)
		if boards.Entries[i].Value == "" {
			return line.Add(r.theme.dim, "not set, or not convertible")
		}
		return line.Add(r.theme.data, boards.Entries[i].Value)
	}
	return c
}

func (r *recorded) logContent() content {
	t, at := r.theme, r.at
	return content{title: "Transitions", empty: "None yet", count: at.Index, home: max(at.Index-1, 0),
		node: func(i int) engine.NodeID { return at.Recording.At(i).Node },
		row: func(i int) text.Line {
			change, words := at.Recording.At(i), text.Plain
			if change.Outcome() == engine.Unticked {
				words = t.dim
			}
			line := text.New(t.dim, fmt.Sprintf("%10.4f s ", time.Duration(change.Time).Seconds())).Add(t.outcomes[change.Outcome()], text.Sign(change.Outcome())+" ")
			if _, afterGap := slices.BinarySearchFunc(at.Recording.Gaps, i, func(gap robot.Gap, i int) int { return gap.Before - i }); afterGap {
				line = line.Add(t.bold+t.notice, "after a gap: ")
			}
			return line.Add(words, wording.Transition(at.Recording, i))
		},
	}
}
