package views

import (
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/engine/timeline"
	"bttui/keymap"
	"bttui/views/text"
)

// timelinePane is the outline with a lane beside each row. It shares the tree's folds and cursor.
type timelinePane struct {
	window timeline.Window
	step   time.Duration // a column; 0 fits the whole run
	left   int           // the screen column of the window's first

	// What the last frame drew, and what it was made from.
	drawn    *timeline.Timeline
	revision debug.Revision
	nodes    []engine.NodeID
	// The lanes that are being drawn, if more is not nil.
	drawing *timeline.Timeline
	more    func() bool
}

// drawMsg asks for another frame, in which the timeline draws some more.
type drawMsg struct{}

// timelineHead is the rows above the lanes: the times, and the run's own lane.
const timelineHead = 2

// Round lengths of a column, in tenths of a power of ten: those that zooming goes through, and the
// closer ones from which a whole run is fitted.
var zoomSteps, fitSteps = []int64{10, 20, 50}, []int64{10, 15, 20, 30, 50}

// stepAbove returns the first round step that is longer than a duration.
func stepAbove(d time.Duration, steps []int64) time.Duration {
	const longest = time.Duration(engine.MaxTime) / 1000
	for decade := time.Millisecond; decade < longest; decade *= 10 {
		for _, tenths := range steps {
			if step := time.Duration(int64(decade) / 10 * tenths); step > d {
				return step
			}
		}
	}
	return longest
}

// place settles the window so that the present is in it.
func (p *timelinePane) place(now, end engine.Time, least time.Duration, columns int) {
	w := &p.window
	if p.step == 0 {
		*w = timeline.Window{Step: stepAbove(max(time.Duration(end), least)/time.Duration(columns), fitSteps), Columns: columns}
		return
	}
	column := w.Column(now)
	if w.Step != p.step || w.Columns != columns || column < 0 || column >= columns {
		w.Step, w.Columns = p.step, columns
		w.From = engine.Time(max(int64(now)/int64(w.Step)-int64(columns/2), 0) * int64(w.Step))
	}
}

func (p *timelinePane) zoom(in bool) {
	if p.window.Step == 0 {
		return
	}
	if p.step = stepAbove(p.window.Step, zoomSteps); in {
		p.step = stepAbove(p.window.Step*2/5-1, zoomSteps)
	}
}

func (m *model) timelineContent(place placement) content {
	p, o, t := &m.timeline, m.outline, m.theme
	present, end := m.subject.clock()
	labels := min(max(place.cells()*37/100, 12), 40)
	rows := max(place.rows()-timelineHead, 1)
	top := m.placeOutline(timelinePaneID, rows, max(1, (labels-12)/2), labels)
	p.left = place.x + 2 + labels + 1
	least := time.Second // room for a run to grow into
	if m.robot != nil && m.robot.log != nil {
		least = 0
	}
	p.place(present, end, least, max(place.cells()-labels-1, 1))

	nodes := o.rows[top:min(top+rows, len(o.rows))]
	if lanes := m.subject.lanes(p.window, nodes, p.drawn == nil || p.drawn.Window != p.window || !slices.Equal(nodes, p.nodes)); lanes != nil {
		p.drawn, p.nodes = lanes, slices.Clone(nodes)
	}
	drawn := p.drawn
	if drawn == nil {
		drawn = &timeline.Timeline{Window: p.window}
	}
	now := drawn.Column(present)
	note := text.New(t.dim, "a column is "+engine.Span(drawn.Step))
	if p.more != nil {
		note = text.New(t.accent, "drawing…").Pad(2).Join(note)
	} else if drawn.Coarse {
		note = text.New(t.notice, "summary; zoom in for detail").Pad(2).Join(note)
	}
	return content{
		title: "Timeline", note: note, count: len(o.rows),
		head: []text.Line{
			text.Line(nil).Pad(labels + 1).Join(m.axis(drawn.Window, now)),
			text.Line(nil).Pad(2).Join(m.subject.laneLegend()).Fit(labels + 1).Join(m.lane(drawn.Run, now)),
		},
		row: func(i int) text.Line {
			spec := o.tree.Spec(o.rows[i])
			return m.branch(spec).Fit(labels).Pad(1).Join(m.lane(drawn.Lanes[spec.ID], now))
		},
	}
}

// axis writes a time at every tenth column, and marks the present.
func (m *model) axis(w timeline.Window, now int) text.Line {
	cells := []rune(strings.Repeat(" ", w.Columns))
	const every = 10
	for column := int((every - time.Duration(w.From)/w.Step%every) % every); column < w.Columns; column += every {
		label := []rune("╷" + strconv.FormatFloat(time.Duration(w.Start(column)).Seconds(), 'f', -1, 64) + "s")
		if column+len(label) <= w.Columns && cells[column] == ' ' && (now <= column || now >= column+len(label)) {
			copy(cells[column:], label)
		}
	}
	if now < 0 || now >= w.Columns {
		return text.New(m.theme.dim, string(cells))
	}
	return text.New(m.theme.dim, string(cells[:now])).Add(m.theme.key, "┃").Add(m.theme.dim, string(cells[now+1:]))
}

// lane draws one glyph a column: of all that happened there, what a reader would least want to miss.
func (m *model) lane(columns []timeline.Marks, now int) text.Line {
	t := m.theme
	of := func(status engine.Status) timeline.Marks { return timeline.MarkOf(engine.Did(status)) }
	glyphs := [...]struct {
		marks timeline.Marks
		sign  string
		style text.Style
	}{
		{timeline.Lost, "?", t.bold + t.notice},
		{timeline.Acted, "▼", t.accent},
		{timeline.MarkOf(engine.Halted), text.Sign(engine.Halted), t.outcomes[engine.Halted]},
		{of(engine.Failure), text.Sign(engine.Did(engine.Failure)), t.outcomes[engine.Failure]},
		{of(engine.Success), text.Sign(engine.Did(engine.Success)), t.outcomes[engine.Success]},
		{timeline.Due, "◆", t.data},
		{timeline.Unnoticed, "╍", t.data},
		{of(engine.Running), "━", t.outcomes[engine.Running]},
		{of(engine.Skipped), text.Sign(engine.Did(engine.Skipped)), t.outcomes[engine.Skipped]},
		{timeline.Ticked, "╵", t.faint},
	}
	var line text.Line
	var run strings.Builder
	var current text.Style
	for column, marks := range columns {
		// The result that a deadline leads to would hide it, so the deadline is drawn where its column begins.
		if next := column + 1; next < len(columns) && marks == of(engine.Running) && columns[next]&timeline.Due != 0 && columns[next]&of(engine.Failure) != 0 {
			marks = timeline.Due
		}
		sign, style := " ", text.Plain
		if column == now {
			sign, style = "│", t.accent
		}
		for _, glyph := range glyphs {
			if marks&glyph.marks != 0 {
				sign, style = glyph.sign, glyph.style
				break
			}
		}
		if column == now && sign != "│" {
			style += t.present
		}
		if style != current {
			line, current = line.Add(current, run.String()), style
			run.Reset()
		}
		run.WriteString(sign)
	}
	return line.Add(current, run.String())
}

// scrub goes to the last thing that happened in a column, or to its start if nothing did.
func (m *model) scrub(column int) tea.Cmd {
	w := m.timeline.window
	if w.Step == 0 {
		return nil
	}
	to := w.From + engine.Time(time.Duration(column)*w.Step)
	if drawn := m.timeline.drawn; drawn != nil && drawn.Window == w && column >= 0 && column < w.Columns {
		to = max(to, drawn.Latest[column])
	}
	_, end := m.subject.clock()
	return m.subject.goToTime(max(0, min(to, end)))
}

func (m *model) scrubBy(action keymap.Action) tea.Cmd {
	const leap = 10
	if m.timeline.window.Step == 0 { // it has not been drawn
		return nil
	}
	by := map[keymap.Action]int{keymap.Earlier: -1, keymap.Later: 1, keymap.MuchEarlier: -leap, keymap.MuchLater: leap}[action]
	now, _ := m.subject.clock()
	return m.scrub(m.timeline.window.Column(now) + by)
}

func (m simulation) clock() (now, end engine.Time) {
	return m.session.Machine().Now(), m.session.End().Time
}

// lanes draws for a slice of time. New lanes show as they fill; ones that only bring the same window up to
// date show when they are done.
func (m simulation) lanes(window timeline.Window, nodes []engine.NodeID, changed bool) *timeline.Timeline {
	p, s := &m.timeline, m.session
	if s.Busy() {
		return nil
	}
	if now := s.Revision(); changed || !now.Continues(p.revision) || p.more == nil && now != p.revision {
		p.revision = now
		p.drawing, p.more = s.Timeline(window, nodes)
	}
	for began := time.Now(); p.more != nil && time.Since(began) < workSlice; {
		if !p.more() {
			p.more, changed = nil, true
		}
	}
	if changed {
		return p.drawing
	}
	return nil
}

func (m simulation) laneLegend() text.Line {
	t := m.theme
	return text.New(t.dim, "╵ tick ").Add(t.data, "◆").Add(t.dim, " due ").Add(t.accent, "▼").Add(t.dim, " you")
}

func (m simulation) goToTime(to engine.Time) tea.Cmd {
	if m.session.Busy() && !m.pacing {
		return nil
	}
	return m.command(scenario.Line{Command: scenario.Goto{Time: to, Timed: true}})
}
