package recording

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/robot/link"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/text"
	"bttui/views/ui"
)

// linkFeed watches a running robot, and passes the user's orders on to it.
type linkFeed struct {
	ctx     *ui.Context
	head    *playhead
	options link.Options
	link    *link.Link
	watch   link.Watch
	// shown is the run of the robot that is on the screen, or nil.
	shown *link.Capture
}

func (f *linkFeed) start() ui.Reply { return f.await() }

// await waits for the link's next update, but not for long, because the age of the data has to keep counting.
func (f *linkFeed) await() ui.Reply {
	const longest = time.Second / 4
	updates := f.link.Updates
	wait := func() ui.Continuation {
		select {
		case update, open := <-updates:
			if !open {
				return func() ui.Reply { return ui.Reply{} }
			}
			return func() ui.Reply {
				f.take(update)
				return f.await()
			}
		case <-time.After(longest):
			return f.await
		}
	}
	return ui.Reply{Jobs: []ui.Job{{Kind: ui.Timer, Run: wait}}}
}

func (f *linkFeed) take(update link.Update) {
	before := f.watch.Current()
	wasPaused := f.watch.Hooks.PausedAt != nil
	f.watch.Take(update)
	if now := f.watch.Current(); now != before {
		f.takeRun(now, before == nil)
	}
	f.head.noteGrowth()
	if answer := wording.LinkAnswer(update.Answer); answer != "" {
		f.ctx.Inform(answer)
	}
	if paused := f.pausedAt(); paused != 0 && !wasPaused && f.showsPresentRun() && !f.head.menu.IsOpen() {
		f.head.workspace.Outline.Select(paused)
		f.ctx.ClearMessage()
	}
}

// takeRun shows the robot's new run, unless the user is looking at the past or typing about it.
func (f *linkFeed) takeRun(run *link.Capture, isFirst bool) {
	key := f.ctx.Keys.Key(keymap.ChooseRun)
	if !f.head.atEnd && !isFirst || f.ctx.Typing {
		f.ctx.Inform("The robot has a new run; " + key + " lists them.")
		return
	}
	f.show(run)
	if !isFirst {
		f.ctx.Inform("The robot has a new run; " + key + " lists the earlier ones.")
	}
}

func (f *linkFeed) show(run *link.Capture) {
	f.shown = run
	if err := f.head.show(run.Recording); err != nil {
		f.ctx.Complain(err)
	}
}

func (f *linkFeed) showsPresentRun() bool { return f.shown != nil && f.shown == f.watch.Current() }

// pausedAt returns the node at which the robot waits, or 0. It is of the present run, which may not be the one shown.
func (f *linkFeed) pausedAt() engine.NodeID {
	if paused := f.watch.Hooks.PausedAt; paused != nil && f.watch.Current() != nil {
		return f.watch.Current().Recording.Tree.Node(*paused)
	}
	return 0
}

func (f *linkFeed) stepRun(backward bool) ui.Reply {
	at, err := neighbouringRun(slices.Index(f.watch.Captures, f.shown), len(f.watch.Captures), backward)
	if err != nil {
		return ui.Fail(err)
	}
	f.ctx.ClearMessage()
	f.show(f.watch.Captures[at])
	return ui.Reply{}
}

func (*linkFeed) caveats() []string { return nil }

func (*linkFeed) showMoment([]time.Time) (ui.Reply, bool) { return ui.Reply{}, false }

func (f *linkFeed) runsPage() *overlay.Page {
	var page *overlay.Page
	page = overlay.NewChoice(f.ctx, "Which run?", func(int) []overlay.Item {
		if items := f.runs(page); len(items) > 0 {
			return items
		}
		return overlay.Items(text.New(f.ctx.Theme.Dim, noOtherRun))
	})
	return page
}

func (f *linkFeed) runsLabel() string {
	if len(f.watch.Captures) < 2 {
		return ""
	}
	return "runs"
}

func (f *linkFeed) runs(page *overlay.Page) (items []overlay.Item) {
	for _, run := range f.watch.Captures {
		recording := run.Recording
		began := time.UnixMicro(recording.Start).Format(time.DateTime)
		label := fmt.Sprintf("%s  %s  %s", began, recording.Tree.ID, prose.Count(recording.Len(), "transition"))
		items = append(items, overlay.Item{Row: text.New(text.Plain, label), Choose: func() ui.Reply {
			page.Close()
			f.ctx.ClearMessage()
			f.show(run)
			return ui.Reply{}
		}})
	}
	return items
}

// order sends nothing that would change a moment other than the present.
func (f *linkFeed) order(binding keymap.Binding, node engine.NodeID) error {
	command := link.Command{Tree: f.head.recording().Tree, Node: node, Result: engine.Status(binding.Outcome)}
	switch paused := f.pausedAt(); {
	case binding.Action == keymap.Proceed && f.watch.State == link.HeldOff:
		command.Do = link.WatchAnyway
	case binding.Action == keymap.Proceed:
		command.Do = link.Release
		if paused != 0 {
			command.Tree = f.watch.Current().Recording.Tree
			command.Node = paused
		}
	case binding.Action == keymap.RemoveHook:
		command.Do = link.Remove
	case !f.head.atEnd || !f.showsPresentRun():
		return fmt.Errorf("nothing was sent: the screen shows the past; %s returns to the present", f.ctx.Keys.Key(keymap.GoToEnd))
	case binding.Action == keymap.PauseRobot:
		command.Do = link.Pause
	case paused == node:
		command.Do = link.Release
	default:
		command.Do = link.Force
	}
	f.ctx.ClearMessage()
	if f.watch.State == link.Connecting {
		return errors.New("nothing was sent: there is no link yet")
	}
	return f.link.Send(command)
}

func (f *linkFeed) close() error       { return f.link.Close() }
func (*linkFeed) isLive() bool         { return true }
func (*linkFeed) isEmpty() bool        { return false }
func (*linkFeed) isSource(string) bool { return false }
func (f *linkFeed) holdsHooks() bool   { return len(f.watch.Hooks.Own) > 0 }

func (f *linkFeed) nature() ui.Nature {
	if f.options.Control {
		return ui.Controlled
	}
	return ui.Observed
}

func (f *linkFeed) name() string {
	return "robot-" + time.UnixMicro(f.head.recording().Start).Format("20060102-150405")
}
