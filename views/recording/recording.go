// Package recording is the subject of the screen for what a real robot did: a log, or a live link.
//
// A Viewer moves through one recording at a time. Where the recordings come from is a feed: a file that is followed,
// or a link that can also pass orders on to the robot.
package recording

import (
	"errors"
	"time"

	"bttui/engine"
	"bttui/engine/project"
	"bttui/engine/robot/link"
	"bttui/engine/robot/logfile"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// feed is where recordings come from. It shows them through the playhead that it was given.
type feed interface {
	// start begins to follow the source.
	start() ui.Reply
	close() error
	nature() ui.Nature
	// isLive reports whether its end is the robot's present.
	isLive() bool
	// isEmpty reports whether the user has yet to choose a recording.
	isEmpty() bool
	// name is for the files that are made from the recording.
	name() string
	// caveats are sentences on what the recording rests on, for those files.
	caveats() []string
	// isSource reports whether a path is what it reads. It may be called on any goroutine.
	isSource(path string) bool

	// title is the left of the header, and state its right end.
	title() text.Row
	state() text.Row
	// alerts and remarks add the rows of the status that stand before and after the message.
	alerts(status *ui.Status)
	remarks(status *ui.Status)
	// annotate adds what the feed knows of a node.
	annotate(node *scene.Node)
	blackboards(request pane.Request) pane.Content
	// runsPage lists the recordings to choose from. Choosing one closes it.
	runsPage() *overlay.Page
	// runsLabel is the word for that page in the footer. It is empty if there is nothing else to choose.
	runsLabel() string
	// stepRun shows the next recording, or the one before.
	stepRun(backward bool) ui.Reply
	// showMoment goes to the first of some moments that another recording has.
	showMoment(moments []time.Time) (reply ui.Reply, found bool)

	// order passes a key on to the robot.
	order(binding keymap.Binding, node engine.NodeID) error
	// holdsHooks reports whether the robot has hooks of the user's, which only this program can take off.
	holdsHooks() bool
}

// Viewer is a ui.Subject.
type Viewer struct {
	ctx       *ui.Context
	feed      feed
	head      *playhead
	workspace *pane.Workspace
	forker    *forker
}

// ForLog returns the viewer of a log. forkConfig is for a fork, and may name the user's own tree.
func ForLog(ctx *ui.Context, log *logfile.Log, forkConfig project.Config) *Viewer {
	head := newPlayhead(ctx)
	head.filter.selectors = log.Options.Nodes
	viewer := newViewer(ctx, head, &logFeed{ctx: ctx, head: head, log: log}, forkConfig)
	viewer.forker.log = viewer
	return viewer
}

// ForLink attaches to a robot, and returns its viewer.
func ForLink(ctx *ui.Context, options link.Options, forkConfig project.Config) *Viewer {
	head := newPlayhead(ctx)
	// A selection that moved by itself could make a key reach the wrong node of the robot.
	head.holdsSelectionAtEnd = options.Control
	return newViewer(ctx, head, &linkFeed{ctx: ctx, head: head, options: options, link: link.Attach(options)}, forkConfig)
}

func newViewer(ctx *ui.Context, head *playhead, source feed, forkConfig project.Config) *Viewer {
	lists := lists{ctx: ctx, head: head}
	head.workspace = pane.NewWorkspace(ctx, head.tree(), pane.Sources{
		Scene:    recordedScene{head: head, feed: source},
		Lanes:    &recordedLanes{ctx: ctx, head: head, live: source.isLive()},
		Warnings: func() int { return 0 },
		Lists: map[pane.ID]pane.Source{
			pane.Node:       lists.node,
			pane.Blackboard: source.blackboards,
			pane.Times:      lists.longestRunning,
			pane.Running:    lists.running,
			pane.Log:        lists.transitions,
		},
	})
	return &Viewer{
		ctx:       ctx,
		feed:      source,
		head:      head,
		workspace: head.workspace,
		forker:    &forker{ctx: ctx, feed: source, config: forkConfig},
	}
}

// Nature implements ui.Subject.
func (v *Viewer) Nature() ui.Nature { return v.feed.nature() }

// IsEmpty implements ui.Subject.
func (v *Viewer) IsEmpty() bool { return v.feed.isEmpty() }

// Start implements ui.Subject.
func (v *Viewer) Start() ui.Reply {
	// After a fork, the jobs that were under way have been dropped.
	v.head.player.Stop()
	v.head.filter.scanning = false
	return v.feed.start()
}

// Close takes the user's hooks off a robot. Its error may be that some are left.
func (v *Viewer) Close() error { return v.feed.close() }

// BeforeSuspend implements ui.Subject.
func (v *Viewer) BeforeSuspend() (work func() error, err error) {
	if v.feed.holdsHooks() {
		return nil, errors.New("a suspended bttui could not release the robot; remove your hooks first")
	}
	return nil, nil
}

// Wait implements ui.Subject. Moving in a recording takes no time.
func (*Viewer) Wait() ui.Wait { return ui.ForNothing }

// Point implements ui.Subject.
func (v *Viewer) Point(pointer ui.Pointer) ui.Reply { return v.workspace.Point(pointer) }

// Notes implements ui.Subject.
func (*Viewer) Notes() ui.Notes { return ui.Notes{} }

// The panes beside the tree.
var (
	logSide  = []pane.Share{{Pane: pane.Node, Weight: 14}, {Pane: pane.Times, Weight: 6}, {Pane: pane.Running, Weight: 2}}
	linkSide = []pane.Share{{Pane: pane.Node, Weight: 10}, {Pane: pane.Blackboard, Weight: 12}, {Pane: pane.Running, Weight: 1}}
)

// Arrange implements ui.Subject.
func (v *Viewer) Arrange(height int) ui.Reply {
	side := logSide
	if v.feed.isLive() {
		side = linkSide
	}
	return v.workspace.Arrange(pane.Layout{Side: side}, height).And(v.head.filter.catchUp(v.head.recording()))
}

// Draw implements ui.Subject.
func (v *Viewer) Draw() []text.Row { return v.workspace.Draw() }

// neighbouringRun returns the index of the run after or before the one that is shown, which is -1 if none is.
func neighbouringRun(shown, count int, backward bool) (int, error) {
	wanted := shown + 1
	if backward {
		wanted = shown - 1
	}
	if wanted < 0 || wanted >= count {
		return 0, errors.New("there is no further run that way")
	}
	return wanted, nil
}
