package recording

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/logfile"
	"bttui/engine/robot/topic"
	"bttui/engine/source"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// logFeed follows a log. All its reading is done in the background.
type logFeed struct {
	ctx  *ui.Context
	head *playhead
	log  *logfile.Log
	// trouble is why the last read failed, or empty.
	trouble string
	// list is the last page of runs that was opened, or nil.
	list *overlay.Page
}

// start is also for coming back from a fork, when the user's place stays as it was.
func (f *logFeed) start() ui.Reply {
	switch {
	case f.isEmpty() || f.log.Recording == nil && len(f.log.Runs) > 0:
		return ui.Open(f.runsPage()).And(f.readLater())
	case f.log.Recording != nil && f.log.Recording != f.head.recording():
		f.showRun()
	}
	return f.readLater()
}

func (f *logFeed) readLater() ui.Reply {
	if f.log.HasEnded {
		return ui.Reply{}
	}
	return ui.After(logfile.FollowEvery, func(time.Time) ui.Reply {
		return ui.Background(ui.Computing, f.log.Read, func(update logfile.Update) ui.Reply {
			f.trouble = ""
			reply, err := f.apply(update)
			if err != nil {
				f.trouble = "Not following: " + source.ProblemsOf(err, source.Pos{})[0].Message + "."
			}
			return reply.And(f.readLater())
		})
	})
}

func (f *logFeed) apply(update logfile.Update) (ui.Reply, error) {
	_, hadLaterRun := f.log.NextRun()
	change, err := f.log.Apply(update)
	if change != logfile.Unchanged && f.list != nil {
		f.list.Invalidate()
	}
	switch {
	case f.log.Recording == nil:
	case change == logfile.RunChosen:
		f.showRun()
		return ui.Reply{}, err
	case change == logfile.BegunAgain && f.log.Recording.Start == f.head.recording().Start:
		f.head.showAgain(f.log.Recording)
	case change == logfile.BegunAgain:
		f.showRun()
		f.ctx.Inform("The file was begun again; this is the new run.")
	case change != logfile.Unchanged:
		f.head.noteGrowth()
	}
	_, hasLaterRun := f.log.NextRun()
	if !hasLaterRun || hadLaterRun && change != logfile.RunAdded {
		return ui.Reply{}, err
	}
	return f.noteNewRun(!hadLaterRun), err
}

// noteNewRun goes on to the newest run if the user was keeping up with the robot.
func (f *logFeed) noteNewRun(wasAtNewest bool) ui.Reply {
	isChoosing := f.list != nil && !f.list.Closed()
	switch {
	case isChoosing:
		return ui.Reply{}
	case !wasAtNewest || !f.head.atEnd:
		f.ctx.Inform("The robot has begun another run; " + f.ctx.Keys.Key(keymap.ChooseRun) + " lists them.")
		return ui.Reply{}
	}
	ended, isFirst := f.log.Run(), f.log.Recording == nil
	return f.readRun(f.log.Runs[len(f.log.Runs)-1].Number, func() ui.Reply {
		switch {
		case ended.Goal != nil:
			f.ctx.Inform(wording.Goal(ended) + " This is the newest.")
		case !isFirst:
			f.ctx.Inform("The robot has begun another run, and this is it.")
		}
		return ui.Reply{}
	})
}

// readRun shows a run, and then goes on.
func (f *logFeed) readRun(number int, then func() ui.Reply) ui.Reply {
	log := f.log
	return ui.Background(ui.Loading, func() logfile.Update { return log.ReadRun(number) }, func(update logfile.Update) ui.Reply {
		reply, err := f.apply(update)
		if err != nil {
			return ui.Fail(err)
		}
		return reply.And(then())
	})
}

// showRun shows the chosen run from its end.
func (f *logFeed) showRun() {
	f.ctx.ClearMessage()
	if err := f.head.show(f.log.Recording); err != nil {
		f.ctx.Complain(err)
	}
}

func (f *logFeed) stepRun(backward bool) ui.Reply {
	at, err := neighbouringRun(f.log.IndexOfRun(), len(f.log.Runs), backward)
	if err != nil {
		return ui.Fail(err)
	}
	return f.readRun(f.log.Runs[at].Number, func() ui.Reply { return ui.Reply{} })
}

// showMoment goes to the goal that was under way at a time, or else to the last before it.
func (f *logFeed) showMoment(moments []time.Time) (reply ui.Reply, found bool) {
	runs := f.log.Runs
	if len(runs) == 0 || runs[0].Goal == nil {
		return ui.Reply{}, false
	}
	newest := runs[len(runs)-1]
	start, end := time.UnixMicro(runs[0].Goal.Start), time.UnixMicro(newest.Goal.Start).Add(newest.Duration)
	at := slices.IndexFunc(moments, func(moment time.Time) bool { return !moment.Before(start) && !moment.After(end) })
	if at < 0 {
		return ui.Reply{}, false
	}
	moment := moments[at]
	for _, run := range slices.Backward(runs) {
		if run.Goal.Start > moment.UnixMicro() {
			continue
		}
		return f.readRun(run.Number, func() ui.Reply {
			since := moment.Sub(time.UnixMicro(run.Goal.Start))
			f.head.goTo(since)
			if since > run.Duration {
				f.ctx.Inform("No goal has a transition then. This is the last before it, " + engine.Span(since-run.Duration) + " earlier.")
			}
			return ui.Reply{}
		}), true
	}
	return ui.Reply{}, false
}

// notes returns what had to be guessed about some runs, and what is wrong with the log.
func (f *logFeed) notes(runs []robot.RunSummary) (sentences []string) {
	for _, run := range runs {
		if run.Goal == nil {
			continue
		}
		sentence := wording.TreeOrigin(run.Goal.Origin)
		if run.Goal.Origin.Place == robot.Nowhere && f.log.Misfit != nil {
			sentence = f.log.Misfit.Error() + "."
		}
		if sentence != "" && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return append(sentences, f.log.Warnings...)
}

// isEmpty is false for a pipe, which goes to each goal as it comes.
func (f *logFeed) isEmpty() bool { return f.log.Recording == nil && !f.log.IsStream }

func (*logFeed) close() error      { return nil }
func (*logFeed) nature() ui.Nature { return ui.Observed }
func (*logFeed) isLive() bool      { return false }
func (*logFeed) holdsHooks() bool  { return false }
func (f *logFeed) name() string    { return f.log.Name() }

func (f *logFeed) caveats() []string { return wording.LogCaveats(f.log.Run(), f.log.Warnings) }

func (f *logFeed) isSource(path string) bool {
	other, otherErr := os.Stat(path)
	own, ownErr := os.Stat(f.log.Path)
	return otherErr == nil && ownErr == nil && os.SameFile(other, own)
}

func (f *logFeed) title() text.Row {
	t := f.ctx.Theme
	row := text.New(t.Pill, " LOG ").Add(t.Bold, " "+f.log.Title())
	if len(f.log.Topics) > 1 {
		row = row.Add(t.Dim, " · "+strings.TrimSuffix(f.log.Topic, topic.UsualName))
	}
	switch run := f.log.Run(); {
	case run.Goal != nil:
		row = row.Add(t.Dim, fmt.Sprintf(" · goal %d of %d ", run.Number, len(f.log.Runs)))
		return row.Add(f.resultStyle(run.Goal), wording.GoalResult(run.Goal))
	case f.log.RunNumber != 0:
		return row.Add(t.Dim, fmt.Sprintf(" · run %d", f.log.RunNumber))
	}
	return row
}

func (f *logFeed) resultStyle(goal *robot.Goal) text.Style {
	if goal.Result == engine.Did(engine.Running) {
		return f.ctx.Theme.Notice
	}
	return f.ctx.Theme.Outcomes[goal.Result]
}

func (f *logFeed) state() text.Row {
	switch {
	case f.log.HasEnded:
		return text.New(f.ctx.Theme.Dim, " pipe closed ")
	case f.log.IsStream:
		return text.New(f.ctx.Theme.Pill, " live ")
	}
	return nil
}

func (*logFeed) alerts(*ui.Status)    {}
func (*logFeed) annotate(*scene.Node) {}

func (f *logFeed) remarks(status *ui.Status) {
	t := f.ctx.Theme
	status.Add(text.New(t.Notice, cmp.Or(f.trouble, wording.CutOffLog(f.log.CutBytes))), 2)
	if f.log.IsStream && len(f.log.Runs) == 0 && !f.log.HasEnded {
		status.Add(text.New(t.Dim, "Waiting for the first message. Nav2 publishes only while it has a goal."), 2)
	}
	if f.log.Recording == nil && len(f.log.Runs) > 0 && f.runsLabel() != "" {
		status.Add(text.New(text.Plain, "Nothing is open yet. ").Join(f.ctx.KeyRow(keymap.ChooseRun)).Add(text.Plain, " lists the "+f.runsLabel()+"."), 2)
	}
	// Once the user moves, the rows are needed for what happened there.
	if !f.head.atEnd || f.ctx.Message.Text != "" {
		return
	}
	run := f.log.Run()
	if run.Goal != nil {
		status.Add(text.New(text.Plain, wording.Goal(run)), 2)
	}
	notes := append(f.notes([]robot.RunSummary{run}), wording.Doubts(f.head.recording().Doubts()))
	status.Add(text.New(t.Notice, strings.TrimSpace(strings.Join(notes, " "))), 2)
}

func (*logFeed) blackboards(pane.Request) pane.Content {
	return pane.Content{Title: "Blackboards", Empty: "A log holds none"}
}

func (*logFeed) order(keymap.Binding, engine.NodeID) error {
	return errors.New("this is a log, not a live robot")
}
