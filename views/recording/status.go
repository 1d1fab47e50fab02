package recording

import (
	"fmt"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/text"
	"bttui/views/ui"
)

// Header says what is shown, and where in it the user is.
func (v *Viewer) Header() text.Row {
	t := v.ctx.Theme
	at := v.head.at
	roomy := v.ctx.Width >= ui.RoomyWidth
	var right text.Row
	if start := at.Recording.Start; roomy && start != 0 {
		wallClock := time.UnixMicro(start).Add(time.Duration(at.Now))
		right = text.New(t.Dim, wallClock.Format("2006-01-02 15:04:05.000")).Pad(3)
	}
	if v.head.filter.isOn() {
		right = right.Add(t.Notice, "filtered").Pad(2)
	}
	if roomy || !v.feed.isLive() {
		right = right.Add(t.Bold, fmt.Sprint(at.Index)).Add(t.Dim, fmt.Sprintf("/%d", at.Recording.Len())).Pad(2)
	}
	right = right.Add(t.Bold, at.Now.String()).Pad(1)
	switch {
	case v.head.player.Playing():
		right = right.Add(t.Pill, " ▶ "+v.ctx.Speed.String()+" ")
	case v.feed.isLive() && !v.head.atEnd:
		right = right.Add(t.Key, " past ")
	}
	return text.Spread(v.feed.title(), right.Join(v.feed.state()), v.ctx.Width)
}

// Status implements ui.Subject.
func (v *Viewer) Status(status *ui.Status) {
	v.feed.alerts(status)
	status.Add(v.ctx.MessageRow(), 3)
	v.feed.remarks(status)
	if gaps := v.head.recording().Gaps; len(gaps) > 0 && status.Spare() > 0 {
		last := gaps[len(gaps)-1]
		words := fmt.Sprintf("%s, the last at %s. %s", prose.Count(len(gaps), "gap"), last.Time, wording.Gap(last))
		status.Add(text.New(v.ctx.Theme.Notice, words), 1)
	}
	switch {
	case v.head.at.Index == 0 || status.Spare() == 0:
	case v.head.atEnd:
		status.Add(v.hintAtEnd(), status.Spare())
	default:
		status.Add(v.lastTransition(), status.Spare())
	}
}

func (v *Viewer) hintAtEnd() text.Row {
	dim := v.ctx.Theme.Dim
	play := v.ctx.KeyRow(keymap.PlayPause)
	if v.feed.isLive() {
		return play.Add(dim, " holds the picture, not the robot; ").Join(v.ctx.KeyRow(keymap.GoToEnd)).Add(dim, " returns to the present.")
	}
	return text.New(text.Plain, "This is the end of the log. ").Join(play).Add(dim, " plays it from the start, and ").
		Join(v.ctx.KeyRow(keymap.ToggleTimeline)).Add(dim, " shows all of it.")
}

// lastTransition tells of the transition that the user stands at, with its likely cause.
func (v *Viewer) lastTransition() text.Row {
	recording := v.head.recording()
	last := v.head.at.Index - 1
	// The resets that close a burst say nothing.
	if from, to := recording.Burst(last); to == v.head.at.Index {
		for last > from && recording.At(last).Outcome() == engine.Unticked {
			last--
		}
	}
	row := text.New(text.Plain, wording.Transition(recording, last)+".")
	if causes := recording.Infer(last); len(causes) > 0 {
		return row.Add(v.ctx.Theme.Dim, " Inferred: ").Add(text.Plain, wording.Inference(recording, causes[0]))
	}
	return row
}
