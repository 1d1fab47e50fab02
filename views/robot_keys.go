package views

import (
	"errors"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/engine/robot/link"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/text"
)

func (r *recorded) scopes() []keymap.Scope {
	scopes := []keymap.Scope{panes[r.focus].scope, keymap.Recording}
	if r.focus == boardPaneID { // it cannot be edited
		scopes = scopes[1:]
	}
	if r.where.Control {
		return append([]keymap.Scope{keymap.Control}, scopes...)
	}
	return scopes
}

func (r *recorded) act(binding keymap.Binding) (tea.Cmd, bool) {
	node := r.outline.cursor
	switch binding.Action {
	case keymap.PlayPause:
		if r.pinned && r.log != nil {
			r.seek(0)
		} else if r.pinned { // hold the picture
			r.pinned = false
			return nil, true
		}
		return r.togglePlay(), true
	case keymap.StepTransition, keymap.StepBurst, keymap.StepNode, keymap.Continue, keymap.GoToEnd:
		r.message, r.playing = message{}, false
		r.move(binding)
	case keymap.GoToTime:
		r.askTime()
	case keymap.Infer:
		r.infer(node)
	case keymap.ChooseMark:
		r.menu = keymap.MarkMenu
	case keymap.Mark:
		if r.breakpoints[node] |= engine.OutcomesOf(binding.Outcome); binding.Outcome == engine.Unticked {
			r.breakpoints[node] = robot.AnyOutcome
		}
	case keymap.DeleteBreak:
		delete(r.breakpoints, node)
	case keymap.Fork:
		return r.fork(), true
	case keymap.SaveLog:
		r.askToSave()
	case keymap.ChooseRun:
		r.page = r.runPicker()
	case keymap.Proceed, keymap.PauseRobot, keymap.ForceRobot, keymap.RemoveHook:
		r.order(binding)
	case keymap.ChooseHook:
		r.menu = keymap.HookMenu
	case keymap.Cancel:
		playing := r.playing
		r.playing = false
		return nil, playing
	default:
		return nil, binding.Action == keymap.EditValue
	}
	return nil, true
}

func (r *recorded) move(binding keymap.Binding) {
	at, direction, from := r.at, +1, r.at.Index
	if binding.Backward {
		direction, from = -1, at.Index-2
	}
	switch binding.Action {
	case keymap.StepTransition:
		r.outline.follow = true
		r.seek(at.Index + direction)
	case keymap.StepBurst:
		if r.outline.follow = true; binding.Backward {
			from, _ = at.Recording.Burst(max(at.Index-1, 0))
		} else {
			_, from = at.Recording.Burst(at.Index)
		}
		r.seek(from)
	case keymap.StepNode:
		if found := at.Recording.Find(robot.Filter{r.outline.cursor: robot.AnyOutcome}, from, direction); found >= 0 {
			r.stopAt(found)
		} else {
			r.complain(fmt.Errorf("there is no further outcome of %s that way", at.Recording.Tree.Called(r.outline.cursor)))
		}
	default:
		if found := at.Recording.Find(r.breakpoints, from, direction); found >= 0 && binding.Action == keymap.Continue {
			r.stopAt(found)
		} else if binding.Backward {
			r.seek(0)
		} else {
			r.seekTime(at.Recording.End())
		}
	}
}

func (r *recorded) askTime() {
	r.openField(&field{
		label: "go to ", hint: r.says("A time since the start, such as 1.5s or 2m10s; or the time of day, such as 14:03:27.5."),
		accept: func(typed string) (tea.Cmd, error) {
			since, err := time.ParseDuration(strings.ReplaceAll(typed, " ", ""))
			start := time.UnixMicro(r.at.Recording.Start)
			if clock, clockErr := time.ParseInLocation(time.DateTime, start.Format("2006-01-02 ")+strings.TrimSpace(typed), time.Local); clockErr == nil {
				if since, err = clock.Sub(start), nil; since < -time.Second { // it ran past midnight
					since += 24 * time.Hour
				}
			}
			const shown = time.Millisecond // as the screen rounds times
			if err != nil || engine.Time(since-shown) > r.at.Recording.End() {
				return nil, fmt.Errorf("expected a time from 0s to %s", time.Duration(r.at.Recording.End()))
			}
			return r.goToTime(engine.Time(since + shown/2 - 1)), nil
		},
	}, "")
}

func (r *recorded) infer(node engine.NodeID) {
	state := r.at.Nodes[node]
	type step struct {
		Index int
		Text  string
	}
	chain := []step{{Index: r.at.Index - 1, Text: r.at.Recording.Tree.Called(node) + " has left no trace so far. It was not reached, or was skipped; the library logs neither."}}
	if state.Last != engine.Unticked {
		chain = []step{{Index: int(state.Index), Text: fmt.Sprintf("%s at %s.", wording.Transition(r.at.Recording, int(state.Index)), state.Since)}}
		for _, in := range r.at.Recording.Infer(int(state.Index)) {
			chain = append(chain, step{Index: in.Index, Text: wording.Inference(r.at.Recording, in)})
		}
	}
	r.why = whyPane{title: "Why, as inferred: " + r.at.Recording.Tree.Called(node), visit: func(link int) tea.Cmd {
		r.seek(chain[link].Index + 1)
		return nil
	}}
	for i, inference := range chain {
		link := debug.Link{Node: node, Text: inference.Text}
		if i > 0 {
			link.Node = r.at.Recording.At(inference.Index).Node
		}
		r.why.links = append(r.why.links, link)
	}
	r.focus, r.scrolls[whyPaneID], r.outline.follow = whyPaneID, scroll{}, false
}

// order passes a key on to the robot. Only the present can be changed.
func (r *recorded) order(binding keymap.Binding) {
	command := link.Command{Tree: r.at.Recording.Tree, Node: r.outline.cursor, Result: engine.Status(binding.Outcome)}
	switch paused := r.pausedAt(); {
	case r.link == nil:
		r.complain(errors.New("this is a log, not a live robot"))
		return
	case binding.Action == keymap.Proceed && r.watch.State == link.HeldOff:
		command.Do = link.WatchAnyway
	case binding.Action == keymap.Proceed:
		if command.Do = link.Release; paused != 0 {
			command.Tree, command.Node = r.watch.Current().Recording.Tree, paused
		}
	case binding.Action == keymap.RemoveHook:
		command.Do = link.Remove
	case !r.pinned || !r.isCurrent():
		r.complain(fmt.Errorf("nothing was sent: the screen shows the past; %s returns to the present", r.bindings.Key(keymap.GoToEnd)))
		return
	case binding.Action == keymap.PauseRobot:
		command.Do = link.Pause
	case paused == command.Node:
		command.Do = link.Release
	default:
		command.Do = link.Force
	}
	if r.message = (message{}); r.watch.State == link.Connecting {
		r.complain(errors.New("nothing was sent: there is no link yet"))
	} else if err := r.link.Send(command); err != nil {
		r.complain(err)
	}
}

func (r *recorded) runPicker() *page {
	return &page{title: "Which run?", selects: true, lay: func(int) (items []item) {
		offer := func(label string, choose func() (*robot.Recording, error)) {
			items = append(items, item{line: text.New(text.Plain, label), open: func() (tea.Cmd, error) {
				recording, err := choose()
				if err == nil {
					r.page, r.message = nil, message{}
					r.show(recording)
				}
				return nil, err
			}})
		}
		for _, run := range r.watch.Captures {
			offer(fmt.Sprintf("%s  %s  %s", time.UnixMicro(run.Recording.Start).Format(time.DateTime), run.Recording.Tree.ID, prose.Count(run.Recording.Len(), "transition")), func() (*robot.Recording, error) {
				r.run = run
				return run.Recording, nil
			})
		}
		for i := 0; r.log != nil && i < len(r.log.Runs); i++ {
			run := r.log.Runs[i]
			offer(wording.RunSummary(run), func() (*robot.Recording, error) {
				_, err := r.log.Apply(r.log.ReadRun(run.Number))
				return r.log.Recording, err
			})
		}
		if items == nil {
			return []item{{line: text.New(r.theme.dim, "There is no other.")}}
		}
		return items
	}}
}
