package recording

import (
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/timeline"
	"bttui/views/pane"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// recordedScene is the playhead's moment, with the user's breakpoints and what the feed knows.
type recordedScene struct {
	head *playhead
	feed feed
}

func (s recordedScene) Node(id engine.NodeID) scene.Node {
	node := scene.OfRecording(s.head.at, id)
	if s.head.breakpoints[id] != 0 {
		node.Mark = scene.HasBreakpoint
	}
	s.feed.annotate(&node)
	return node
}

func (s recordedScene) Active() engine.NodeID { return s.head.active() }

func (s recordedScene) Pointer() engine.NodeID {
	if s.head.atEnd || s.head.player.Playing() {
		return 0
	}
	return s.head.lastChanged()
}

// recordedLanes is the pane.Lanes of a recording, which fills a timeline at once.
type recordedLanes struct {
	ctx  *ui.Context
	head *playhead
	live bool
	// filled is the recording as it was at the last Fill.
	filled robot.Revision
}

func (l *recordedLanes) Clock() (now, end engine.Time) {
	return l.head.at.Now, l.head.recording().End()
}

func (l *recordedLanes) LeastSpan() time.Duration {
	if l.live {
		return time.Second
	}
	return 0
}

func (l *recordedLanes) Legend() text.Row {
	t := l.ctx.Theme
	return text.New(t.Dim, "╵ changes ").Add(t.Bold+t.Notice, "?").Add(t.Dim, " lost")
}

func (l *recordedLanes) Fill(window timeline.Window, nodes []engine.NodeID, moved bool) pane.Filling {
	recording := l.head.recording()
	if !moved && recording.Revision() == l.filled {
		return pane.Filling{}
	}
	l.filled = recording.Revision()
	return pane.Filling{Lanes: recording.Timeline(window, nodes)}
}

func (l *recordedLanes) GoTo(to engine.Time) ui.Reply {
	l.head.player.Stop()
	l.head.seekTime(to)
	return ui.Reply{}
}
