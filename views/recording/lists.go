package recording

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/wording"
	"bttui/views/pane"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// lists is the sources of the panes that show something of the playhead's moment.
type lists struct {
	ctx  *ui.Context
	head *playhead
}

// node says what the selected node has done so far, and in the whole recording.
func (l lists) node(request pane.Request) pane.Content {
	t := l.ctx.Theme
	at := l.head.at
	recording := at.Recording
	spec := l.head.tree().Spec(l.head.selected())
	state := &at.Nodes[spec.ID]
	total := &recording.Totals()[spec.ID]
	soFar := func(now, all string) text.Row {
		if now == all {
			return text.New(t.Data, now)
		}
		return text.New(t.Data, now).Add(t.Dim, " of "+all)
	}
	sheet := pane.NewSheet(t, request.Cells)
	for _, outcome := range pane.CountedOutcomes {
		sheet.Pair(outcome.String(), soFar(fmt.Sprint(state.Counts[outcome]), fmt.Sprint(total.Counts[outcome])))
	}
	sheet.Pair("running", soFar(engine.Span(state.Running(at.Now)), engine.Span(total.Running(recording.End()))))
	if state.Last != engine.Unticked {
		sheet.Paragraph(text.Plain, fmt.Sprintf("At %s: %s.", state.Since, wording.Transition(recording, int(state.Index))))
		sheet.Gap()
	}
	sheet.Pair("type", text.New(text.Plain, spec.Type))
	sheet.Pair("path", text.New(text.Plain, recording.Tree.Path(spec.ID)))
	if attributes := scene.Attributes(spec); attributes != "" {
		sheet.Add(text.New(t.Dim, attributes), 2)
	}
	// The help of any other kind speaks of how bttui stands in for it.
	if spec.Kind.Origin <= engine.Added {
		sheet.Paragraph(t.Dim, spec.Kind.Help)
	}
	return sheet.Content(spec.Label(), text.New(t.Dim, fmt.Sprint("uid ", recording.Tree.UID(spec.ID))))
}

// longestRunning ranks the leaves by their time spent running so far.
func (l lists) longestRunning(request pane.Request) pane.Content {
	at := l.head.at
	tree := l.head.tree()
	spent := func(id engine.NodeID) time.Duration { return at.Nodes[id].Running(at.Now) }
	most := request.RowsNeeded()
	var ranked []engine.NodeID
	for id := engine.Root; int(id) < len(at.Nodes); id++ {
		took := spent(id)
		if took <= 0 || tree.Spec(id).Last != id || len(ranked) == most && took <= spent(ranked[most-1]) {
			continue
		}
		place := sort.Search(len(ranked), func(i int) bool { return spent(ranked[i]) < took })
		ranked = slices.Insert(ranked, place, id)
		ranked = ranked[:min(len(ranked), most)]
	}
	return pane.Content{
		Title: "Longest running",
		Empty: "No leaf has run",
		Count: len(ranked),
		Node:  func(i int) engine.NodeID { return ranked[i] },
		Row: func(i int) text.Row {
			took := fmt.Sprintf("%9s", engine.Time(spent(ranked[i])))
			return text.New(l.ctx.Theme.Data, took).Pad(1).Add(text.Plain, tree.Called(ranked[i]))
		},
	}
}

func (l lists) running(request pane.Request) pane.Content {
	return pane.RunningContent(l.ctx.Theme, l.head.tree(), l.head.running(request.RowsNeeded()), request.Cells)
}

func (l lists) transitions(pane.Request) pane.Content {
	at := l.head.at
	count := at.Index
	transitionIn := func(row int) int { return row }
	var note text.Row
	if filter := l.head.filter; filter.isOn() {
		count = filter.countBefore(at.Index)
		transitionIn = func(row int) int { return int(filter.passed[row]) }
		note = text.New(l.ctx.Theme.Notice, "only "+filter.String())
	}
	return pane.Content{
		Title: "Transitions",
		Note:  note,
		Empty: "None yet",
		Count: count,
		Home:  max(count-1, 0),
		Node:  func(row int) engine.NodeID { return at.Recording.At(transitionIn(row)).Node },
		Row:   func(row int) text.Row { return l.drawTransition(transitionIn(row)) },
	}
}

func (l lists) drawTransition(index int) text.Row {
	t := l.ctx.Theme
	recording := l.head.recording()
	transition := recording.At(index)
	outcome := transition.Outcome()
	row := text.New(t.Dim, fmt.Sprintf("%10.4f s ", time.Duration(transition.Time).Seconds())).Add(t.Outcomes[outcome], scene.Sign(outcome)+" ")
	// The logs that a goal is compared with have the time of day.
	if recording.Tree.Origin.Place != robot.InTheLog && l.ctx.Width >= ui.SideBySideWidth {
		row = text.New(t.Dim, time.UnixMicro(recording.Stamp(index)).Format("15:04:05.000")).Join(row)
	}
	_, afterGap := slices.BinarySearchFunc(recording.Gaps, index, func(gap robot.Gap, index int) int { return gap.Before - index })
	if afterGap {
		row = row.Add(t.Bold+t.Notice, "after a gap: ")
	}
	style := text.Plain
	if outcome == engine.Unticked {
		style = t.Dim
	}
	if !transition.IsLogged() || recording.Doubt(index) != nil {
		style = t.Notice
	}
	return row.Add(style, wording.Transition(recording, index))
}
