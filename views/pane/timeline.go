package pane

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/timeline"
	"bttui/keymap"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// Lanes is what the timeline needs of a subject.
type Lanes interface {
	// Clock returns the present, and the end of what has been recorded.
	Clock() (now, end engine.Time)
	// LeastSpan is how much time the whole run is given at least, so that it has room to grow.
	LeastSpan() time.Duration
	// Legend explains the signs in the run's own lane.
	Legend() text.Row
	// Fill brings the lanes of some nodes up to date, for a short while at most. moved is set if the window or the
	// nodes are not those of the lanes that it last returned.
	Fill(window timeline.Window, nodes []engine.NodeID, moved bool) Filling
	GoTo(to engine.Time) ui.Reply
}

// Filling is how far a call of Fill got.
type Filling struct {
	// Lanes is nil if those that were returned last are still good, or are the best to be had.
	Lanes *timeline.Timeline
	// Unfinished is set if there is more to do. Reply then asks for another frame, in which to do it.
	Unfinished bool
	Reply      ui.Reply
}

// timelineHead is the rows above the lanes: the times, and the run's own lane.
const timelineHead = 2

// timelinePane is the outline with a lane beside each row.
type timelinePane struct {
	branches
	lanes Lanes

	// zoomStep is the time that the user wants a column to be, or 0 to fit the whole run.
	zoomStep time.Duration
	window   timeline.Window
	view     Viewport
	// labelCells is the width of the branches. The lanes begin one cell after them.
	labelCells int

	// drawn is the lanes on the screen, or nil, and drawnNodes the nodes that they are of.
	drawn      *timeline.Timeline
	drawnNodes []engine.NodeID
	unfinished bool
}

func (*timelinePane) Scope() keymap.Scope { return keymap.Timeline }

func (p *timelinePane) Click(column, row int, view Viewport) bool {
	p.click(column, row-timelineHead, view)
	return false
}

// laneColumn turns a column of the pane into one of the lanes. It is negative among the labels.
func (p *timelinePane) laneColumn(column int) int { return column - p.labelCells - 1 }

func (p *timelinePane) Arrange(view Viewport) ui.Reply {
	const leastLabelCells, mostLabelCells = 12, 40
	p.view = view
	p.labelCells = min(max(view.Cells*37/100, leastLabelCells), mostLabelCells)
	rows := max(view.Rows-timelineHead, 1)
	p.arrange(rows, max(1, (p.labelCells-leastLabelCells)/levelCells), p.labelCells)
	p.placeWindow(max(p.laneColumn(view.Cells), 1))

	nodes := p.visible(rows)
	moved := p.drawn == nil || p.drawn.Window != p.window || !slices.Equal(nodes, p.drawnNodes)
	filling := p.lanes.Fill(p.window, nodes, moved)
	if filling.Lanes != nil {
		p.drawn = filling.Lanes
		p.drawnNodes = slices.Clone(nodes)
	}
	p.unfinished = filling.Unfinished
	return filling.Reply
}

// Round lengths of a column, in tenths of a power of ten. Zooming goes through the first, and a whole run is fitted
// with the closer ones of the second.
var (
	zoomSteps = []int{10, 20, 50}
	fitSteps  = []int{10, 15, 20, 30, 50}
)

// stepAbove returns the first round step that is longer than a duration.
func stepAbove(d time.Duration, steps []int) time.Duration {
	const longest = time.Duration(engine.MaxTime) / 1000
	for decade := time.Millisecond; decade < longest; decade *= 10 {
		for _, tenths := range steps {
			if step := decade / 10 * time.Duration(tenths); step > d {
				return step
			}
		}
	}
	return longest
}

// placeWindow settles the window so that the present is in it.
func (p *timelinePane) placeWindow(columns int) {
	now, end := p.lanes.Clock()
	if p.zoomStep == 0 {
		span := max(time.Duration(end), p.lanes.LeastSpan())
		p.window = timeline.Window{Step: stepAbove(span/time.Duration(columns), fitSteps), Columns: columns}
		return
	}
	column := p.window.Column(now)
	if p.window.Step == p.zoomStep && p.window.Columns == columns && column >= 0 && column < columns {
		return
	}
	firstColumn := max(int(time.Duration(now)/p.zoomStep)-columns/2, 0)
	p.window = timeline.Window{From: engine.Time(time.Duration(firstColumn) * p.zoomStep), Step: p.zoomStep, Columns: columns}
}

func (p *timelinePane) isPlaced() bool { return p.window.Step != 0 }

func (p *timelinePane) zoomOut() {
	if p.isPlaced() {
		p.zoomStep = stepAbove(p.window.Step, zoomSteps)
	}
}

func (p *timelinePane) zoomIn() {
	// No round step is less than two fifths of the next.
	if p.isPlaced() {
		p.zoomStep = stepAbove(p.window.Step*2/5-1, zoomSteps)
	}
}

// scrub goes to the last thing that happened in a column, or to its start if nothing did.
func (p *timelinePane) scrub(column int) ui.Reply {
	if !p.isPlaced() {
		return ui.Reply{}
	}
	to := p.window.From + engine.Time(time.Duration(column)*p.window.Step)
	if p.drawn != nil && p.drawn.Window == p.window && column >= 0 && column < p.window.Columns {
		to = max(to, p.drawn.Latest[column])
	}
	_, end := p.lanes.Clock()
	return p.lanes.GoTo(max(0, min(to, end)))
}

// scrubBy goes some columns away from the present.
func (p *timelinePane) scrubBy(columns int) ui.Reply {
	if !p.isPlaced() {
		return ui.Reply{}
	}
	now, _ := p.lanes.Clock()
	return p.scrub(p.window.Column(now) + columns)
}

func (p *timelinePane) Draw() Drawing {
	t := p.ctx.Theme
	drawn := p.drawn
	if drawn == nil {
		drawn = &timeline.Timeline{Window: p.window}
	}
	now, _ := p.lanes.Clock()
	present := drawn.Column(now)
	note := text.New(t.Dim, "a column is "+engine.Span(drawn.Step))
	switch {
	case p.unfinished:
		note = text.New(t.Accent, "drawing…").Pad(2).Join(note)
	case drawn.Coarse:
		note = text.New(t.Notice, "summary; zoom in for detail").Pad(2).Join(note)
	}
	rows := p.branches.window(func(node *scene.Node) text.Row {
		return p.draw(node).Fit(p.labelCells).Pad(1).Join(drawLane(t, drawn.Lanes[node.ID], present, node.Category == engine.Condition))
	})
	rows.head = []text.Row{
		text.Spaces(p.labelCells + 1).Join(drawAxis(t, drawn.Window, present)),
		text.Spaces(2).Join(p.lanes.Legend()).Fit(p.labelCells + 1).Join(drawLane(t, drawn.Run, present, false)),
	}
	return Drawing{Title: "Timeline", Note: note, Rows: rows.draw(t, p.view)}
}
