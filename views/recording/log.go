package recording

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"bttui/engine"
	"bttui/engine/robot/logfile"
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
}

func (f *logFeed) start() ui.Reply {
	if f.log.Recording == nil {
		return ui.Open(runsPage(f.ctx, f)).And(f.readLater())
	}
	f.head.show(f.log.Recording)
	return f.readLater()
}

func (f *logFeed) readLater() ui.Reply {
	return ui.After(logfile.FollowEvery, func(time.Time) ui.Reply {
		return ui.Background(ui.Computing, f.log.Read, func(update logfile.Update) ui.Reply {
			f.trouble = ""
			if err := f.apply(update); err != nil {
				f.trouble = "Not following: " + source.ProblemsOf(err, source.Pos{})[0].Message + "."
			}
			return f.readLater()
		})
	})
}

func (f *logFeed) apply(update logfile.Update) error {
	change, err := f.log.Apply(update)
	switch {
	case f.log.Recording == nil:
	case change == logfile.RunChosen:
		f.head.show(f.log.Recording)
		f.ctx.ClearMessage()
	case change == logfile.BegunAgain:
		f.head.show(f.log.Recording)
		f.ctx.Inform("The file was begun again; this is the new run.")
	case change == logfile.RunAdded:
		f.ctx.Inform("The robot has begun another run; " + f.ctx.Keys.Key(keymap.ChooseRun) + " lists them.")
		f.head.noteGrowth()
	case change == logfile.Grown:
		f.head.noteGrowth()
	}
	return err
}

func (f *logFeed) runs(page *overlay.Page) (items []overlay.Item) {
	for _, run := range f.log.Runs {
		read := func() logfile.Update { return f.log.ReadRun(run.Number) }
		show := func(update logfile.Update) ui.Reply {
			err := f.apply(update)
			if err == nil {
				page.Close()
			}
			return ui.Fail(err)
		}
		items = append(items, overlay.Item{
			Row:    text.New(text.Plain, wording.RunSummary(run)),
			Choose: func() ui.Reply { return ui.Background(ui.Loading, read, show) },
		})
	}
	return items
}

func (f *logFeed) isEmpty() bool { return f.log.Recording == nil }

func (*logFeed) close() error      { return nil }
func (*logFeed) nature() ui.Nature { return ui.Observed }
func (*logFeed) isLive() bool      { return false }
func (*logFeed) holdsHooks() bool  { return false }
func (f *logFeed) name() string    { return f.log.Name() }

func (f *logFeed) isSource(path string) bool {
	other, otherErr := os.Stat(path)
	own, ownErr := os.Stat(f.log.Path)
	return otherErr == nil && ownErr == nil && os.SameFile(other, own)
}

func (f *logFeed) title() text.Row {
	t := f.ctx.Theme
	row := text.New(t.Pill, " LOG ").Add(t.Bold, " "+filepath.Base(f.log.Path))
	if f.log.Runs != nil {
		return row.Add(t.Dim, fmt.Sprintf(" · run %d", f.log.RunNumber))
	}
	return row
}

func (*logFeed) state() text.Row      { return nil }
func (*logFeed) alerts(*ui.Status)    {}
func (*logFeed) annotate(*scene.Node) {}

func (f *logFeed) remarks(status *ui.Status) {
	status.Add(text.New(f.ctx.Theme.Notice, cmp.Or(f.trouble, wording.CutOffLog(f.log.CutBytes))), 2)
}

func (*logFeed) blackboards(pane.Request) pane.Content {
	return pane.Content{Title: "Blackboards", Empty: "A log holds none"}
}

func (*logFeed) order(keymap.Binding, engine.NodeID) error {
	return errors.New("this is a log, not a live robot")
}
