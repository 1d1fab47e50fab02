package views

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/robot"
	"bttui/engine/robot/link"
	"bttui/engine/robot/logfile"
	"bttui/engine/source"
	"bttui/engine/timeline"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/text"
)

// recorded is the subject of a model that shows a robot: a log, or a link.
type recorded struct {
	*model
	log   *logfile.Log
	link  *link.Link
	where link.Options
	watch link.Watch
	run   *link.Capture // of the watch, that is shown

	at          *robot.Cursor // stands in an empty recording until there is one
	pinned      bool          // it stays at the end as the recording grows
	breakpoints robot.Filter
	trouble     string // with the file
	forking     bool
	forkConfig  debug.Config
	drawn       robot.Revision // of the recording, when the timeline was drawn
}

// robotMsg is news for the robot's screen, and is dropped once that has given way to a fork.
type robotMsg struct{ deliver func(*recorded) tea.Cmd }

// RunLog shows a log until the user quits. config is for a fork, and may name the user's own tree.
func RunLog(log *logfile.Log, config debug.Config, options Options) error {
	return logModel(log, config, options).run()
}

func logModel(log *logfile.Log, config debug.Config, options Options) *model {
	r := &recorded{model: emptyModel(config, options), forkConfig: config, log: log}
	if r.robot = r; log.Recording == nil {
		r.page = r.runPicker()
	} else {
		r.show(log.Recording)
	}
	return r.model
}

// RunLink shows a running robot until the user quits. Its error may be that hooks are left on it.
func RunLink(where link.Options, config debug.Config, options Options) error {
	return linkModel(where, config, options).run()
}

func linkModel(where link.Options, config debug.Config, options Options) *model {
	r := &recorded{model: emptyModel(config, options), forkConfig: config, link: link.Attach(where), where: where}
	r.robot = r
	r.tint()
	r.show(robot.Placeholder())
	return r.model
}

// tint turns the whole frame red if keys can move the robot.
func (r *recorded) tint() {
	if t := r.theme; r.where.Control {
		t.accent, t.title, t.key = t.failure, t.bold+t.failure, t.bold+t.failure
	}
}

func (r *recorded) show(recording *robot.Recording) {
	if r.at == nil || r.at.Recording.Tree != recording.Tree {
		r.outline, r.breakpoints = newOutline(recording.Tree.Tree), robot.Filter{}
	}
	r.subject, r.at, r.timeline, r.menu, r.playing = r, robot.NewCursor(recording), timelinePane{}, keymap.Global, false
	if r.focus == whyPaneID {
		r.focus = treePane
	}
	r.seekTime(recording.End())
}

func (r *recorded) await() tea.Cmd {
	if r.log != nil {
		return tea.Tick(logfile.FollowEvery, func(time.Time) tea.Msg { return robotMsg{(*recorded).refresh} })
	}
	updates := r.link.Updates
	return func() tea.Msg {
		var batch []link.Update
		select {
		case update, open := <-updates:
			if !open {
				return nil
			}
			batch = append(batch, update)
		case <-time.After(time.Second / 4): // the age of the data has to keep counting
		}
		return robotMsg{func(r *recorded) tea.Cmd { return r.take(batch) }}
	}
}

func (r *recorded) refresh() tea.Cmd {
	change, err := r.log.Apply(r.log.Read())
	if r.trouble = ""; err != nil {
		r.trouble = "Not following: " + source.ProblemsOf(err, source.Pos{})[0].Message + "."
	}
	switch {
	case change == logfile.Unchanged || r.at == nil:
	case change == logfile.BegunAgain:
		r.show(r.log.Recording)
		r.inform("The file was begun again; this is the new run.")
	case change == logfile.RunAdded:
		r.inform("The robot has begun another run; " + r.bindings.Key(keymap.ChooseRun) + " lists them.")
		fallthrough
	default:
		r.grown()
	}
	return r.await()
}

func (r *recorded) take(updates []link.Update) tea.Cmd {
	for _, update := range updates {
		before, wasPaused := r.watch.Current(), r.watch.Hooks.PausedAt != nil
		r.watch.Take(update)
		switch now := r.watch.Current(); {
		case now != before && (r.pinned || before == nil) && r.field == nil:
			r.run = now
			if r.show(now.Recording); before != nil {
				r.inform("The robot has a new run; " + r.bindings.Key(keymap.ChooseRun) + " lists the earlier ones.")
			}
		case now != before:
			r.inform("The robot has a new run; " + r.bindings.Key(keymap.ChooseRun) + " lists them.")
		}
		if r.grown(); update.Answer.Kind != link.NoAnswer {
			r.inform(wording.LinkAnswer(update.Answer))
		}
		if paused := r.pausedAt(); paused != 0 && !wasPaused && r.isCurrent() && r.menu == keymap.Global {
			r.outline.show(paused)
			r.message = message{}
		}
	}
	return r.await()
}

func (r *recorded) grown() {
	if r.pinned {
		r.seekTime(r.at.Recording.End())
	}
}

// isCurrent reports whether the run that is shown is the one that the robot is in.
func (r *recorded) isCurrent() bool { return r.run != nil && r.run == r.watch.Current() }

// pausedAt returns the node at which the robot waits, in the tree of its present run, which may not be the one shown.
func (r *recorded) pausedAt() engine.NodeID {
	if paused := r.watch.Hooks.PausedAt; paused != nil && r.watch.Current() != nil {
		return r.watch.Current().Recording.Tree.Node(*paused)
	}
	return 0
}

func (r *recorded) seek(index int) {
	r.at.Seek(index)
	r.moved(false)
}

func (r *recorded) seekTime(to engine.Time) {
	r.at.SeekTime(to)
	r.moved(to >= r.at.Recording.End())
}

// moved follows the run with the cursor, except where a key could then reach the wrong node of a robot.
func (r *recorded) moved(pinned bool) {
	r.pinned = pinned
	if active := r.active(); active != 0 && r.outline.follow && r.menu == keymap.Global && (!pinned || !r.where.Control) {
		r.outline.approach(active)
	}
}

func (r *recorded) play(d time.Duration) {
	to := r.at.Now.Add(d)
	if hit := r.at.Recording.Find(r.breakpoints, r.at.Index, +1); hit >= 0 && r.at.Recording.At(hit).Time <= to {
		r.stopAt(hit)
		return
	}
	r.seekTime(to)
	r.playing = !r.pinned
}

func (r *recorded) stopAt(transition int) {
	r.playing = false
	r.seek(transition + 1)
	r.outline.show(r.at.Recording.At(transition).Node)
}

func (r *recorded) active() engine.NodeID {
	if running := r.running(1); len(running) > 0 && (r.pinned || r.playing) {
		return running[0]
	}
	if r.at.Index == 0 || r.pinned {
		return 0
	}
	return r.at.Recording.At(r.at.Index - 1).Node
}

// running returns up to limit running nodes that have no running node below them.
func (r *recorded) running(limit int) (ends []engine.NodeID) {
	for id := engine.Root; int(id) < len(r.at.Nodes) && len(ends) <= limit; id++ {
		if r.isRunning(id) {
			if last := len(ends) - 1; last >= 0 && r.at.Recording.Tree.Spec(ends[last]).Contains(id) {
				ends = ends[:last]
			}
			ends = append(ends, id)
		}
	}
	return ends[:min(len(ends), limit)]
}

func (r *recorded) isRunning(id engine.NodeID) bool { return r.at.Nodes[id].Status == engine.Running }

func (r *recorded) clock() (now, end engine.Time) { return r.at.Now, r.at.Recording.End() }

func (r *recorded) lanes(window timeline.Window, nodes []engine.NodeID, changed bool) *timeline.Timeline {
	now := r.at.Recording.Revision()
	if !changed && r.drawn == now {
		return nil
	}
	r.drawn = now
	return r.at.Recording.Timeline(window, nodes)
}

func (r *recorded) laneLegend() text.Line {
	return text.New(r.theme.dim, "╵ changes ").Add(r.theme.bold+r.theme.notice, "?").Add(r.theme.dim, " lost")
}

func (r *recorded) goToTime(to engine.Time) tea.Cmd {
	r.playing = false
	r.seekTime(to)
	return nil
}
