package recording

import (
	"fmt"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/ui"
)

// Scopes implements ui.Subject.
func (v *Viewer) Scopes() (scopes []keymap.Scope) {
	if v.Nature() == ui.Controlled {
		scopes = append(scopes, keymap.Control)
	}
	// A robot's blackboard cannot be edited.
	if v.workspace.Focus() != pane.Blackboard {
		scopes = append(scopes, v.workspace.Scope())
	}
	return append(scopes, keymap.Recording)
}

// Label implements ui.Subject.
func (v *Viewer) Label(binding keymap.Binding) string {
	switch {
	case binding.Action == keymap.ToggleFilter && v.head.filter.isOn():
		return "filter/all"
	case binding.Action == keymap.ChooseRun:
		return v.feed.runsLabel()
	case binding.Action != keymap.PlayPause:
	case v.feed.isLive() && v.head.atEnd:
		return "hold"
	case v.head.player.Playing():
		return "pause"
	}
	return binding.Label
}

// Press implements ui.Subject.
func (v *Viewer) Press(key ui.Key) ui.Reply {
	binding := key.Binding
	head := v.head
	node := head.selected()
	switch binding.Action {
	case keymap.PlayPause:
		return v.togglePlay()
	case keymap.StepTransition, keymap.StepBurst, keymap.StepNode, keymap.Continue, keymap.GoToEnd:
		v.ctx.ClearMessage()
		return ui.Fail(head.move(binding))
	case keymap.GoToTime:
		return v.askTime()
	case keymap.Infer:
		v.infer(node)
	case keymap.Cancel:
		if !head.player.Playing() {
			v.workspace.Back()
		}
		head.player.Stop()

	case keymap.ChooseMark:
		return v.openMenu(keymap.MarkMenu, v.breakpointQuestion)
	case keymap.Mark:
		head.breakpoints[node] |= engine.OutcomesOf(binding.Outcome)
		if binding.Outcome == engine.Unticked {
			head.breakpoints[node] = robot.AnyOutcome
		}
	case keymap.DeleteBreak:
		delete(head.breakpoints, node)

	case keymap.Fork:
		return v.forker.fork(head.at)
	case keymap.SaveLog:
		return askToSave(v.ctx, v.feed, head.recording())
	case keymap.Export:
		return v.offerExport()
	case keymap.ChooseRun:
		return ui.Open(v.feed.runsPage())
	case keymap.StepRun:
		return v.feed.stepRun(binding.Backward)
	case keymap.ToggleFilter:
		v.ctx.ClearMessage()
		return ui.Fail(head.toggleFilter())

	case keymap.ChooseHook:
		return v.openMenu(keymap.HookMenu, v.hookQuestion)
	case keymap.Proceed, keymap.PauseRobot, keymap.ForceRobot, keymap.RemoveHook:
		return ui.Fail(v.feed.order(binding, node))
	default:
		return v.workspace.Press(key)
	}
	return ui.Reply{}
}

// togglePlay plays a log that is at its end from its start. At the end of a link, it holds the picture.
func (v *Viewer) togglePlay() ui.Reply {
	head := v.head
	switch {
	case head.player.Playing():
		head.player.Stop()
		return ui.Reply{}
	case head.atEnd && v.feed.isLive():
		head.atEnd = false
		return ui.Reply{}
	case head.atEnd:
		head.seek(0)
	}
	v.ctx.ClearMessage()
	return head.player.Start()
}

func (v *Viewer) openMenu(scope keymap.Scope, question func(name text.Row) text.Row) ui.Reply {
	v.head.menu = overlay.NewMenu(scope, func() text.Row {
		return question(text.New(v.ctx.Theme.Bold, v.head.tree().Called(v.head.selected())))
	}, v.Press)
	return ui.Open(v.head.menu)
}

func (*Viewer) breakpointQuestion(name text.Row) text.Row {
	return text.New(text.Plain, "When should going through the recording stop at ").Join(name).Add(text.Plain, "?")
}

func (v *Viewer) hookQuestion(name text.Row) text.Row {
	return text.New(v.ctx.Theme.Alarm, " ON THE ROBOT ").Add(text.Plain, " what should the next tick of ").
		Join(name).Add(text.Plain, " return? Its own code is skipped, and not halted.")
}

func (v *Viewer) askTime() ui.Reply {
	return ui.Open(overlay.NewField(v.ctx, overlay.FieldSpec{
		Label: "go to ",
		Hint:  overlay.FixedHint(v.ctx, "A time since the start, such as 2m10s; the time of day, such as 14:03:27.5; or a ROS log's, such as 1798790011.87."),
		Accept: func(typed string) ui.Reply {
			recording := v.head.recording()
			start := time.UnixMicro(recording.Start)
			moments := parseTime(typed, start)
			for _, moment := range moments {
				if since := moment.Sub(start); since > -time.Second && engine.Time(since-timePrecision) <= recording.End() {
					v.head.goTo(since)
					return ui.Reply{}
				}
			}
			if _, notDuration := parseDuration(typed); notDuration != nil {
				if reply, found := v.feed.showMoment(moments); found {
					return reply
				}
			}
			return ui.Fail(fmt.Errorf("expected a time from 0s to %s", time.Duration(recording.End())))
		},
	}, ""))
}

func parseDuration(typed string) (time.Duration, error) {
	return time.ParseDuration(strings.ReplaceAll(typed, " ", ""))
}

// parseTime returns the moments that a text may mean, given the start of the run on show. A time of day may be on the
// same date, the next or the one before.
func parseTime(typed string, start time.Time) []time.Time {
	typed = strings.Trim(typed, " []")
	if since, err := parseDuration(typed); err == nil {
		return []time.Time{start.Add(since)}
	}
	if sinceEpoch, err := time.ParseDuration(typed + "s"); err == nil {
		return []time.Time{time.Unix(0, 0).Add(sinceEpoch)}
	}
	if dated, err := time.ParseInLocation(time.DateTime, typed, time.Local); err == nil {
		return []time.Time{dated}
	}
	if strings.Count(typed, ":") == 1 {
		typed += ":00"
	}
	clock, err := time.ParseInLocation(time.DateTime, start.Format("2006-01-02 ")+typed, time.Local)
	if err != nil {
		return nil
	}
	return []time.Time{clock, clock.AddDate(0, 0, 1), clock.AddDate(0, 0, -1)}
}

// infer shows what a node last did, and its likely causes.
func (v *Viewer) infer(node engine.NodeID) {
	head := v.head
	recording := head.recording()
	reason := func(words string, about engine.NodeID, transition int) pane.Reason {
		return pane.Reason{Text: words, Node: about, Visit: func() ui.Reply {
			head.seek(transition + 1)
			return ui.Reply{}
		}}
	}
	var reasons []pane.Reason
	name := head.tree().Called(node)
	if state := head.at.Nodes[node]; state.Last == engine.Unticked {
		words := name + " has left no trace so far. It was not reached, or was skipped; the library logs neither."
		reasons = append(reasons, reason(words, node, head.at.Index-1))
	} else {
		last := int(state.Index)
		reasons = append(reasons, reason(fmt.Sprintf("%s at %s.", wording.Transition(recording, last), state.Since), node, last))
		for _, cause := range wording.LikelyCauses(recording, last) {
			reasons = append(reasons, reason(cause.Text, recording.At(cause.Index).Node, cause.Index))
		}
	}
	v.workspace.ShowWhy("Why, as inferred: "+name, reasons)
	v.workspace.Outline.Following = false
}
