package export

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/story"
	"bttui/engine/timeline"
	"bttui/views/scene"
)

// Stretch is the time that a chart shows. A To of 0 is the end of the run.
type Stretch struct{ From, To engine.Time }

// within fills the end in, and refuses a stretch that lies beyond it.
func (s Stretch) within(end engine.Time) (Stretch, error) {
	if s.From > 0 && s.From >= end {
		return s, fmt.Errorf("the run has only got to %s", end)
	}
	s.To = min(cmp.Or(s.To, end), end)
	return s, nil
}

// Chart is the timeline of a stretch of a run, with a lane for each node that did something in it.
type Chart struct {
	title    string
	captions []string
	tree     *engine.Tree
	stretch  Stretch
	// lanes has a column for each unit of the picture's width.
	lanes *timeline.Timeline
	// isShown is by uid. leftOut holds the nodes that came after the last lane was taken.
	isShown []bool
	leftOut map[engine.NodeID]bool
}

const (
	chartColumns = 801
	mostLanes    = 200
)

func newChart(tree *engine.Tree, stretch Stretch, folded Folds) *Chart {
	// A run that took no time still needs an axis.
	span := max(stretch.To.Sub(stretch.From), time.Millisecond)
	step := (span + chartColumns - 2) / (chartColumns - 1)
	c := &Chart{
		tree:    tree,
		stretch: stretch,
		lanes:   timeline.New(timeline.Window{From: stretch.From, Step: step, Columns: chartColumns}, nil),
		isShown: make([]bool, tree.Len()+1),
		leftOut: map[engine.NodeID]bool{},
	}
	for spec := range folded.shown(tree) {
		c.isShown[spec.ID] = true
	}
	return c
}

var runningMark = timeline.MarkOf(engine.Did(engine.Running))

func (c *Chart) add(stint story.Stint) {
	if stint.To < c.stretch.From || !c.isShown[stint.Node] {
		return
	}
	lane := c.laneOf(stint.Node)
	if lane == nil {
		return
	}
	if stint.To > stint.From || stint.Outcome == engine.Did(engine.Running) {
		c.lanes.Mark(lane, stint.From, stint.To, runningMark)
	}
	c.lanes.Mark(lane, stint.To, stint.To, timeline.MarkOf(stint.Outcome))
}

// laneOf returns nil if there is no room for another. A node's ancestors get theirs with it, so that its place shows.
func (c *Chart) laneOf(node engine.NodeID) []timeline.Marks {
	lanes := c.lanes.Lanes
	if lane := lanes[node]; lane != nil {
		return lane
	}
	if len(lanes) >= mostLanes {
		c.leftOut[node] = true
		return nil
	}
	for id := node; id != 0 && lanes[id] == nil; id = c.tree.Spec(id).Parent {
		lanes[id] = make([]timeline.Marks, chartColumns)
	}
	return lanes[node]
}

const (
	laneHeight  = 22
	barHeight   = 10
	levelIndent = 12
	iconWidth   = 22
	// overhang is the room beside the first and the last column, for a badge or a time.
	overhang = 24
)

// WriteSVG draws it.
func (c *Chart) WriteSVG(out io.Writer) error {
	const gap = 12
	var drawn canvas
	captions := c.captions
	if len(c.leftOut) > 0 {
		captions = append(slices.Clip(captions), fmt.Sprintf("There is no room for %s more. Fold the tree, or take a shorter stretch.", prose.Count(len(c.leftOut), "node")))
	}
	if len(c.lanes.Lanes) == 0 {
		captions = append(slices.Clip(captions), "No node did anything in this time.")
	}
	headingWidth, headingHeight := drawn.heading(margin, c.title, captions)
	rows, labelWidth := c.rows()
	left := margin + labelWidth + overhang
	top := margin + headingHeight + gap + captionFont.leading() + 4
	bottom := top + len(rows)*laneHeight
	right := left + chartColumns + overhang

	for i := 0; i < len(rows); i += 2 {
		drawn.add(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, margin, top+i*laneHeight, right-margin, laneHeight, shade)
	}
	c.drawAxis(&drawn, left, top, bottom)
	var seen timeline.Marks
	for i, row := range rows {
		middle := top + i*laneHeight + laneHeight/2
		drawn.add("<g><title>%s</title>", escaped(c.tree.Called(row.spec.ID)))
		drawn.icon(margin+row.indent+iconWidth/2, middle, scene.SymbolOf(row.spec.Kind))
		drawn.write(margin+row.indent+iconWidth, middle-8, row.font, atStart, row.name)
		seen |= drawn.lane(c.lanes.Lanes[row.spec.ID], left, middle)
		drawn.add("</g>")
	}
	for column, marks := range c.lanes.Run {
		if marks&timeline.Lost != 0 {
			drawn.gapLine(left+column, top, bottom)
			seen |= timeline.Lost
		}
	}
	_, legendHeight := drawn.legend(bottom+gap, right-margin, drawn.chartKeys(seen))
	return drawn.writeTo(out, c.title, max(right, margin+headingWidth)+margin, bottom+gap+legendHeight+margin)
}

// chartRow is the label of a lane.
type chartRow struct {
	spec   *engine.Spec
	name   string
	font   font
	indent int
}

func (c *Chart) rows() (rows []chartRow, width int) {
	const deepest, widestName = 14, 260
	for _, id := range slices.Sorted(maps.Keys(c.lanes.Lanes)) {
		spec := c.tree.Spec(id)
		row := chartRow{spec: spec, font: font{size: 12, fill: dimInk}, indent: min(int(spec.Depth), deepest) * levelIndent}
		if spec.IsLeaf() {
			row.font.fill = ink
		}
		row.name = row.font.cut(c.tree.Called(id), widestName)
		width = max(width, row.indent+iconWidth+row.font.width(row.name))
		rows = append(rows, row)
	}
	return rows, width
}

// drawAxis rules the chart at round times, and writes them above it.
func (c *Chart) drawAxis(drawn *canvas, left, top, bottom int) {
	const mostRules = 10
	window := c.lanes.Window
	end := window.Start(chartColumns) - 1
	step := roundStep(end.Sub(window.From) / mostRules)
	first := engine.Time((time.Duration(window.From) + step - 1).Truncate(step))
	for at := first; at <= end; at = at.Add(step) {
		x := left + window.Column(at)
		drawn.add(`<path d="M%d %dV%d" stroke="%s"/>`, x, top-3, bottom, paleInk)
		drawn.write(x, top-4-captionFont.leading(), captionFont, atMiddle, strconv.FormatFloat(float64(at)/float64(time.Second), 'f', -1, 64)+" s")
	}
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is not shorter than a duration.
func roundStep(least time.Duration) time.Duration {
	for decade := time.Microsecond; ; decade *= 10 {
		for _, step := range []time.Duration{decade, 2 * decade, 5 * decade} {
			if step >= least {
				return step
			}
		}
	}
}

// endings are the outcomes that end a bar, with the one that matters most last, since that is drawn over the others.
var endings = []engine.Outcome{engine.Did(engine.Success), engine.Unticked, engine.Halted, engine.Did(engine.Failure)}

// lane draws a node's bars and how each ended. It returns all the marks that it has.
func (c *canvas) lane(columns []timeline.Marks, left, middle int) (seen timeline.Marks) {
	for _, run := range runsOf(columns, runningMark) {
		c.bar(left+run.first, middle, max(run.last-run.first, 2))
		seen |= runningMark
	}
	for _, outcome := range endings {
		runs := runsOf(columns, timeline.MarkOf(outcome))
		for i, run := range runs {
			seen |= timeline.MarkOf(outcome)
			if isCrowded(runs, i) {
				c.strokes(left+run.first, middle, run.last-run.first+1, outcome)
				seen |= crowdedMark
			} else {
				c.badge(left+run.last, middle, 0.85, &outcomeLooks[outcome], false)
			}
		}
	}
	return seen
}

// crowdedMark is no mark of a timeline. It tells the legend that some ends were drawn as strokes.
const crowdedMark timeline.Marks = 1 << 15

// columnRun is some neighbouring columns.
type columnRun struct{ first, last int }

func runsOf(columns []timeline.Marks, mark timeline.Marks) (runs []columnRun) {
	for column, marks := range columns {
		switch last := len(runs) - 1; {
		case marks&mark == 0:
		case last >= 0 && runs[last].last == column-1:
			runs[last].last = column
		default:
			runs = append(runs, columnRun{first: column, last: column})
		}
	}
	return runs
}

// isCrowded reports whether a badge would cover its like, or be one of so many that they drown the rare ones.
func isCrowded(runs []columnRun, i int) bool {
	const badgeWidth, mostBadges = 9, 16
	nearEarlier := i > 0 && runs[i].first-runs[i-1].last < badgeWidth
	nearLater := i+1 < len(runs) && runs[i+1].first-runs[i].last < badgeWidth
	return len(runs) > mostBadges || nearEarlier || nearLater || runs[i].last-runs[i].first > 1
}

func (c *canvas) bar(x, middle, length int) {
	c.add(`<rect x="%d" y="%d" width="%d" height="%d" rx="2" fill="#f7c66b" stroke="%s" stroke-width="0.75"/>`,
		x, middle-barHeight/2, length, barHeight, outcomeLooks[engine.Running].ink)
}

// strokes stands for ends that have no room for badges. Without colour, a success is low, a failure high, and any other
// end crosses the lane.
func (c *canvas) strokes(x, middle, width int, outcome engine.Outcome) {
	const half, widestStroke = 7, 3
	// A band in full colour would be the loudest thing in the picture.
	opacity := 1.0
	if width > widestStroke {
		opacity = 0.45
	}
	top, height := middle-half, 2*half
	switch outcome {
	case engine.Did(engine.Success):
		top, height = middle, half
	case engine.Did(engine.Failure):
		height = half
	default:
	}
	c.add(`<rect x="%d" y="%d" width="%g" height="%d" fill="%s" fill-opacity="%g"/>`, x, top, float64(width)+1, height, outcomeLooks[outcome].ink, opacity)
}

func (c *canvas) gapLine(x, top, bottom int) {
	c.add(`<path d="M%d %dV%d" stroke="%s" stroke-width="1.5" stroke-dasharray="4 3"/>`, x, top, bottom, ink)
}

func (c *canvas) chartKeys(seen timeline.Marks) (keys []key) {
	if seen&runningMark != 0 {
		keys = append(keys, key{word: "running", draw: func(x, y int) { c.bar(x-8, y, 16) }})
	}
	for _, outcome := range endings {
		if shown := &outcomeLooks[outcome]; seen&timeline.MarkOf(outcome) != 0 {
			keys = append(keys, key{word: shown.word, draw: func(x, y int) { c.badge(x, y, 0.85, shown, false) }})
		}
	}
	if seen&crowdedMark != 0 {
		keys = append(keys, key{word: "many close together: successes low, failures high", draw: func(x, y int) {
			for offset := -8; offset < 0; offset += 4 {
				c.strokes(x+offset, y, 1, engine.Did(engine.Success))
				c.strokes(x+offset+9, y, 1, engine.Did(engine.Failure))
			}
		}})
	}
	if seen&timeline.Lost != 0 {
		keys = append(keys, key{word: "a gap in the recording", draw: func(x, y int) { c.gapLine(x, y-8, y+8) }})
	}
	return keys
}
