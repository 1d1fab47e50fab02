package simulation

import (
	"slices"
	"sync/atomic"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/explore/timing"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// times is how long each node can take, as the outline shows it. While it is shown, it follows the session's tree and mocks.
type times struct {
	ctx     *ui.Context
	session *debug.Session
	isShown bool
	// askedByLesson is set while the lesson has got past a `timing` line.
	askedByLesson bool

	// question is the latest one, and job is working on it unless that is nil.
	question debug.TimingQuestion
	job      *timesJob
	// answer is the latest that has come, which may be for an earlier question or an earlier tree, or nil.
	answer *timesAnswer
}

type timesJob struct{ isDropped atomic.Bool }

// timesAnswer is all that takes time to work out, so that drawing need only look it up.
type timesAnswer struct {
	*timing.Times
	// cells is the width of the widest range.
	cells  int
	limits map[engine.NodeID]wording.TimingPoint
}

func newTimesAnswer(measured *timing.Times) *timesAnswer {
	answer := &timesAnswer{Times: measured, limits: map[engine.NodeID]wording.TimingPoint{}}
	for spec := range measured.Tree.All() {
		answer.cells = max(answer.cells, len(wording.TimeRange(measured.Of(spec.ID))))
	}
	for _, limit := range measured.Limits() {
		answer.limits[limit.Node] = wording.LimitPoint(measured, limit)
	}
	return answer
}

func (t *times) toggle() ui.Reply {
	t.isShown = !t.isShown
	if t.isShown {
		keys := t.ctx.Keys
		t.ctx.Inform("The soonest and the latest that each node can finish. " + keys.KeyFor("worst-case NODE") + " plays the selected node's worst case.")
	} else {
		t.ctx.ClearMessage()
	}
	return t.refresh()
}

// followLesson shows the times when a lesson first asks for them.
func (t *times) followLesson() {
	done := t.session.Files().Scenario[:t.session.LinesDone()]
	asks := slices.ContainsFunc(done, func(line scenario.Line) bool {
		_, isTiming := line.Command.(scenario.Timing)
		return isTiming
	})
	if asks != t.askedByLesson {
		t.askedByLesson = asks
		t.isShown = asks
	}
}

// refresh measures in the background if the times are shown, and the tree or its mocks have changed.
func (t *times) refresh() ui.Reply {
	if !t.isShown {
		return ui.Reply{}
	}
	question := t.session.TimingQuestion()
	if question.IsLike(t.question) {
		return ui.Reply{}
	}
	if t.job != nil {
		t.job.isDropped.Store(true)
	}
	job := &timesJob{}
	t.question = question
	t.job = job
	measure := func() *timesAnswer {
		const workBetweenLooks = 1 << 14
		return newTimesAnswer(question.Measure(task.Every(workBetweenLooks, func(task.Progress) bool { return !job.isDropped.Load() })))
	}
	return ui.Background(ui.Computing, measure, func(answer *timesAnswer) ui.Reply {
		if t.job == job {
			t.job = nil
			t.answer = answer
		}
		return ui.Reply{}
	})
}

// current returns the answer if it is shown and is about the running tree, or else nil.
func (t *times) current() *timesAnswer {
	if !t.isShown || t.answer == nil || t.answer.Tree != t.session.Built().Tree {
		return nil
	}
	return t.answer
}

// of describes one node's for the scene.
func (t *times) of(id engine.NodeID) scene.Takes {
	answer := t.current()
	switch {
	case !t.isShown:
		return scene.Takes{}
	case answer == nil && t.answer != nil: // The column keeps its width, so that a save does not make the rows jump.
		return scene.Takes{Cells: t.answer.cells, IsStale: true}
	case answer == nil:
		return scene.Takes{Cells: 1, IsStale: true}
	}
	return scene.Takes{
		Words:   wording.TimeRange(answer.Of(id)),
		Cells:   answer.cells,
		IsStale: t.job != nil,
		IsRisky: answer.HangsRoot(id) || answer.limits[id].IsWarning,
	}
}

// addTo begins a node's sheet with its times.
func (t *times) addTo(sheet *pane.Sheet, id engine.NodeID) {
	answer := t.current()
	if answer == nil || t.job != nil {
		return
	}
	sheet.Paragraph(t.ctx.Theme.Data, wording.Takes(answer.Times, id))
	if answer.Premises.MocksFixTheRun {
		sheet.Paragraph(t.ctx.Theme.Notice, wording.TimesOfOneRun)
	}
	if point, hasLimit := answer.limits[id]; hasLimit {
		sheet.Paragraph(t.styleOf(point), point.Text)
	}
	sheet.Gap()
}

func (t *times) styleOf(point wording.TimingPoint) text.Style {
	if point.IsWarning {
		return t.ctx.Theme.Notice
	}
	return text.Plain
}

// take shows the times that a `timing` asked for. For the whole tree it opens a page, on which a point leads to its node.
func (t *times) take(answer timing.Answer, showNode func(engine.NodeID)) ui.Reply {
	t.isShown = true
	if answer.Node != 0 {
		return ui.Reply{}
	}
	const widest, mostPoints = 110, 500
	var page *overlay.Page
	page = overlay.NewChoice(t.ctx, "Timing", func(cells int) (items []overlay.Item) {
		theme := t.ctx.Theme
		cells = min(cells, widest)
		items = overlay.Items(text.New(theme.Bold, wording.TakesInAll(answer.Times)).Wrap(cells, 0)...)
		for _, section := range wording.TimingSections(answer.Times) {
			items = append(items, overlay.Item{}, overlay.Item{Row: text.New(theme.Accent, section.Heading)})
			for _, point := range section.Points[:min(len(section.Points), mostPoints)] {
				rows := overlay.Items(text.New(t.styleOf(point), point.Text).Wrap(cells, 2)...)
				rows[0].Choose = func() ui.Reply {
					page.Close()
					if point.Node != 0 && answer.Tree == t.session.Built().Tree {
						showNode(point.Node)
					}
					return ui.Reply{}
				}
				items = append(items, rows...)
			}
		}
		return items
	})
	return ui.Open(page)
}
