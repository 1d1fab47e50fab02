package theme

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"bttui/engine"
	"bttui/views/scene"
	"bttui/views/text"
)

// This file draws the parts of a node that the outline and the diagram share.

// State is how a node's status is shown.
type State struct {
	Style      text.Style
	Sign, Word string
}

// Row gives the sign and then the word.
func (s State) Row() text.Row { return text.New(s.Style, strings.TrimSpace(s.Sign+" "+s.Word)) }

// State says what a node did in this tick or, dimly, how an earlier one left it.
func (t *Theme) State(node *scene.Node) State {
	switch node.State {
	case scene.Raised:
		return State{t.Bold + t.Failure, "!", "error"}
	case scene.Asking:
		return State{t.Key, "?", "asks"}
	case scene.BeingHalted:
		return State{t.Bold + t.Outcomes[engine.Halted], scene.Sign(engine.Halted), "halted"}
	case scene.InTick:
		return State{t.Accent, "◆", "in tick"}
	case scene.Fresh:
		if node.KeepsSayingNo() {
			return State{t.Dim, scene.Sign(node.Outcome), node.Outcome.String()}
		}
		return State{t.Outcomes[node.Outcome], scene.Sign(node.Outcome), node.Outcome.String()}
	case scene.StillRunning:
		return State{t.Dim, scene.Sign(engine.Did(engine.Running)), "running"}
	case scene.Earlier:
		return State{t.Dim, scene.Sign(node.Outcome), "earlier"}
	default:
		return State{Style: t.Faint, Sign: "·"}
	}
}

// Mark gives the one sign for what the user has done to a node, or nothing.
func (t *Theme) Mark(node *scene.Node) text.Row {
	switch node.Mark {
	case scene.HasBreakpoint:
		return text.New(t.Failure, "◉")
	case scene.Differs:
		return text.New(t.Bold+t.Notice, "≠")
	case scene.Added:
		return text.New(t.Key, "+")
	case scene.Edited:
		return text.New(t.Key, "~")
	case scene.Muted:
		return text.New(t.Dim, "∅")
	default:
		return nil
	}
}

// Finding gives the sign of a node that `check` has something to say of, or nothing.
func (t *Theme) Finding(node *scene.Node) text.Row {
	if node.Finding == scene.NoFinding {
		return nil
	}
	return text.New(t.Bold+t.Severity(node.Finding), "▲")
}

// Severity returns the colour of a finding.
func (t *Theme) Severity(severity scene.Severity) text.Style {
	if severity == scene.Error {
		return t.Failure
	}
	return t.Notice
}

// Takes says how long a node can take.
func (t *Theme) Takes(takes scene.Takes) text.Row {
	style := t.Data
	switch {
	case takes.IsStale:
		style = t.Faint
	case takes.IsRisky:
		style = t.Notice
	}
	return text.New(style, cmp.Or(takes.Words, "…"))
}

// NodeBadge gives the word that says that a node's behaviour is not simply its own, or nothing.
func (t *Theme) NodeBadge(node *scene.Node) text.Row {
	word := node.Badge.String()
	forced := engine.Did(node.Forced)
	switch node.Badge {
	case scene.Forced:
		return text.New(t.Outcomes[forced], word+" "+scene.Sign(forced))
	case scene.ForcedOnRobot:
		return text.New(t.Alarm, " "+word+" "+scene.Sign(forced)+" ")
	case scene.PausesRobot:
		return text.New(t.Alarm, " "+word+" ")
	case scene.ForeignHook:
		return text.New(t.Notice, word)
	case scene.Broken:
		return text.New(t.Failure, word)
	case scene.Guess, scene.StandIn:
		return text.New(t.Badge+t.Notice, word)
	default:
		return text.New(t.Badge, word)
	}
}

// Progress shows as much of a node's progress as fits: a bar of the time that it measures, and its words.
func (t *Theme) Progress(progress scene.Progress, room int) text.Row {
	words, shortWords := progress.Summary, progress.Summary
	switch {
	case progress.Timed:
		words = briefSpan(progress.RunningFor)
		shortWords = words
	case progress.Counter.Of != 0:
		words = progress.Counter.Join(" of ")
		shortWords = progress.Counter.Join("/")
	}
	if progress.Span > 0 {
		const shortestBar, longestBar = 5, 10
		left := briefSpan(progress.Span - progress.Passed)
		for _, caption := range []string{cmp.Or(words, left+" left"), cmp.Or(words, left), ""} {
			if length := min(room-len(caption)-1, longestBar); length >= shortestBar {
				share := float64(progress.Passed) / float64(progress.Span)
				return t.Bar(share, length).Add(t.Data, strings.TrimRight(" "+caption, " "))
			}
		}
	}
	candidates := []string{words, shortWords}
	if progress.Counter.Of != 0 {
		candidates = append(candidates, engine.Counter{At: progress.Counter.At, Of: progress.Counter.Of}.Join("/"))
	}
	for _, candidate := range candidates {
		if row := text.New(t.Data, candidate); row.Width() <= room {
			return row
		}
	}
	return nil
}

func briefSpan(span time.Duration) string {
	if span < 95*time.Millisecond {
		return engine.Span(span.Round(time.Millisecond))
	}
	return fmt.Sprintf("%.1f s", span.Seconds())
}
