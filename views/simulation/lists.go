package simulation

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/ui"
)

// runLists is the sources of the panes that only list something of the run.
type runLists struct {
	ctx     *ui.Context
	session *debug.Session
}

// deadline is a node's timer, a scheduled input, or the last moment for an event that a check awaits.
type deadline struct {
	due       engine.Time
	node      engine.NodeID
	scheduled *replay.Input
	awaited   *scenario.Event
}

// firstDeadlines returns up to so many timers and as many of each other sort, in order, and how many of those
// others it found.
func firstDeadlines(run *replay.Run, most int) (list []deadline, scheduled int) {
	for timer := range run.Machine().Timers() {
		list = append(list, deadline{due: timer.Due, node: timer.Node})
		if len(list) >= most {
			break
		}
	}
	for due, in := range run.Agenda() {
		list = append(list, deadline{due: due, scheduled: in})
		scheduled++
		if scheduled >= most {
			break
		}
	}
	for _, obligation := range run.Obligations() {
		if due, limited := obligation.Due(); limited && scheduled < 2*most {
			list = append(list, deadline{due: due, node: obligation.Response.Nodes[0], awaited: &obligation.Response.Event})
			scheduled++
		}
	}
	slices.SortStableFunc(list, func(a, b deadline) int { return cmp.Compare(a.due, b.due) })
	return list, scheduled
}

func (l runLists) deadlines(request pane.Request) pane.Content {
	machine := l.session.Run().Machine()
	list, scheduled := firstDeadlines(l.session.Run(), request.RowsNeeded())
	return pane.Content{
		Title:  "Deadlines",
		Note:   request.CountNote(l.ctx.Theme, machine.TimerCount()+scheduled),
		Empty:  "None pending",
		Count:  len(list),
		Indent: len("+200 ms "),
		Node:   func(i int) engine.NodeID { return list[i].node },
		Row:    func(i int) text.Row { return l.drawDeadline(list[i], request.Cells) },
	}
}

func (l runLists) drawDeadline(d deadline, cells int) text.Row {
	t := l.ctx.Theme
	machine := l.session.Run().Machine()
	left := d.due.Sub(machine.Now()).Round(time.Millisecond)
	row := text.New(t.Data, fmt.Sprintf("%7s", "+"+engine.Span(left))).Pad(1)
	switch {
	case d.scheduled != nil:
		row = row.Add(text.Plain, d.scheduled.ForPeople().String())
	case d.awaited != nil:
		row = row.Add(t.Dim, "a check needs ").Add(text.Plain, d.awaited.String())
	default:
		row = row.Add(text.Plain, machine.Tree().Spec(d.node).Label()).Add(t.Dim, " "+machine.Describe(d.node).Waits)
	}
	if at := text.New(t.Dim, d.due.String()); row.Width()+at.Width() < cells {
		return text.Spread(row, at, cells)
	}
	return row
}

func (l runLists) running(request pane.Request) pane.Content {
	run := l.session.Run()
	return pane.RunningContent(l.ctx.Theme, run.Tree(), run.Running(request.RowsNeeded()), request.Cells)
}
