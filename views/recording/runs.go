package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/logfile"
	"bttui/engine/wording"
	"bttui/views/overlay"
	"bttui/views/report"
	"bttui/views/text"
	"bttui/views/ui"
)

// runList is the page on which the user chooses among a log's runs, and among a bag's topics.
type runList struct {
	*logFeed
	page  *overlay.Page
	cells int
}

func (f *logFeed) runsPage() *overlay.Page {
	list := &runList{logFeed: f}
	question := "Which run?"
	if f.log.Topic == "" && len(f.log.Topics) > 1 {
		question = "Which robot?"
	}
	list.page = overlay.NewChoice(f.ctx, f.log.Title()+" · "+question, list.layOut)
	f.list = list.page
	return list.page
}

func (f *logFeed) runsLabel() string {
	switch runs := f.log.Runs; {
	case len(runs) < 2 && len(f.log.Topics) < 2:
		return ""
	case len(runs) > 0 && runs[0].Goal != nil:
		return "goals"
	}
	return "runs"
}

func (l *runList) layOut(cells int) []overlay.Item {
	isResized := cells != l.cells
	l.cells = cells
	items := l.heading()
	// The cursor begins on the run that is shown, or else on the first. The rows above that depend on the width.
	shown, cursor := l.log.IndexOfRun(), 0
	for i, run := range l.log.Runs {
		if i == shown {
			cursor = len(items)
		}
		items = append(items, l.itemsOf(run)...)
	}
	if isResized {
		l.page.Select(cursor)
	}
	items = append(items, l.topics()...)
	if len(items) == 0 {
		return overlay.Items(text.New(l.ctx.Theme.Dim, noOtherRun))
	}
	return items
}

// heading returns what stands above the list of all the goals.
func (l *runList) heading() []overlay.Item {
	runs := l.log.Runs
	if len(runs) == 0 || runs[0].Goal == nil {
		return nil
	}
	t := l.ctx.Theme
	zone := time.UnixMicro(runs[0].Goal.Start).Format("MST")
	items := overlay.Items(text.New(t.Bold, wording.GoalTally(runs)+".").Add(t.Dim, " Times are in "+zone+".").Wrap(l.cells, 0)...)
	for _, sentence := range l.notes(runs) {
		items = append(items, overlay.Items(text.New(t.Notice, sentence).Wrap(l.cells, 0)...)...)
	}
	columns := text.New(t.Dim, strings.Join(report.GoalHeading[:], ""))
	if worst := worstOf(runs); len(worst) > 0 {
		items = append(items, overlay.Items(nil, text.New(t.Title, fmt.Sprintf("The worst %d", len(worst))), columns)...)
		for _, run := range worst {
			items = append(items, l.itemsOf(run)...)
		}
		return append(items, overlay.Items(nil, text.New(t.Title, "All of them"), columns)...)
	}
	return append(items, overlay.Items(nil, columns)...)
}

// worstOf returns the goals that went worst, if there are too many to take in at a glance: those that failed, and then
// those with the most recoveries.
func worstOf(runs []robot.RunSummary) []robot.RunSummary {
	const fewEnough, most = 15, 8
	if len(runs) <= fewEnough {
		return nil
	}
	badness := func(run robot.RunSummary) int {
		if run.Goal.Result == engine.Did(engine.Failure) {
			return robot.MaxTransitions + run.Goal.CountRecoveries()
		}
		return run.Goal.CountRecoveries()
	}
	bad := slices.DeleteFunc(slices.Clone(runs), func(run robot.RunSummary) bool { return badness(run) == 0 })
	slices.SortStableFunc(bad, func(a, b robot.RunSummary) int { return cmp.Compare(badness(b), badness(a)) })
	return bad[:min(len(bad), most)]
}

// itemsOf returns the row that chooses a run, and any that go on from it.
func (l *runList) itemsOf(run robot.RunSummary) []overlay.Item {
	rows := []text.Row{text.New(text.Plain, wording.RunSummary(run))}
	if run.Goal != nil {
		rows = l.goalRows(run)
	}
	choose := func() ui.Reply {
		return l.readRun(run.Number, func() ui.Reply {
			l.page.Close()
			return ui.Reply{}
		})
	}
	items := overlay.Items(rows...)
	items[0].Choose = choose
	return items
}

// goalRows puts the names of the recoveries below the goal if its own row has no room for them.
func (l *runList) goalRows(run robot.RunSummary) []text.Row {
	const indent = 6
	columns := report.GoalColumns(run)
	start := text.New(text.Plain, columns[0]).Add(l.resultStyle(run.Goal), columns[1])
	if whole := slices.Clone(start).Add(text.Plain, columns[2]); whole.Width() <= l.cells {
		return []text.Row{whole}
	}
	if count := run.Goal.CountRecoveries(); count > 0 {
		start = start.Add(text.Plain, fmt.Sprint(count))
	}
	rest := wording.Recoveries(run.Goal)
	if caveats := wording.GoalCaveats(run.Goal); caveats != "" {
		rest = "(" + caveats + ") " + rest
	}
	return append([]text.Row{start}, text.Spaces(indent).Add(l.ctx.Theme.Dim, rest).Wrap(l.cells, indent)...)
}

func (l *runList) topics() (items []overlay.Item) {
	if len(l.log.Topics) < 2 {
		return nil
	}
	if l.log.Topic != "" {
		items = overlay.Items(nil, text.New(l.ctx.Theme.Title, "Other robots"))
	}
	for _, name := range l.log.Topics {
		if name != l.log.Topic {
			items = append(items, overlay.Item{Row: text.New(text.Plain, name), Choose: func() ui.Reply { return l.readTopic(name) }})
		}
	}
	return items
}

// readTopic puts the list of a topic's runs in this one's place.
func (l *runList) readTopic(name string) ui.Reply {
	log := l.log
	return ui.Background(ui.Loading, func() logfile.Update { return log.ReadTopic(name) }, func(update logfile.Update) ui.Reply {
		if _, err := log.Apply(update); err != nil {
			return ui.Fail(err)
		}
		l.page.Close()
		return ui.Open(l.runsPage())
	})
}

const noOtherRun = "There is no other."
