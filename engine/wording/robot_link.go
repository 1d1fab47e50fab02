package wording

import (
	"bttui/engine/prose"
	"bttui/engine/robot/link"
)

// LinkState says how the link to a robot stands.
func LinkState(w *link.Watch) string {
	foreignHooks := prose.Count(len(w.Hooks.Foreign), "hook")
	switch w.State {
	case link.Connecting:
		return "Connecting."
	case link.Down:
		return "The link is down: " + w.Why + ". Trying again."
	case link.HeldOff:
		return "Holding off: a client that has gone left " + foreignHooks + " on the robot. " +
			"Any request wakes them, and they can pause it; with no more requests they lapse in 5 s."
	}
	text := "Connected."
	if len(w.Hooks.Foreign) > 0 {
		text = "Another client has " + foreignHooks + " on the robot. If it has gone, watching keeps them awake."
	}
	if w.Why != "" {
		text += " But " + w.Why + "."
	}
	return text
}

// LinkAnswer says what came of a command to a robot. It is empty for link.NoAnswer.
func LinkAnswer(a link.Answer) string {
	switch a.Kind {
	case link.WillPause:
		return "The robot will pause before each tick of " + a.Node + "."
	case link.WillForce:
		return "The next tick of " + a.Node + " will return " + a.Result.String() + " without running it, or halting it."
	case link.ResultForced:
		return "The robot took the forced " + a.Result.String() + "."
	case link.HookRemoved:
		return "Removed your hook from " + a.Node + "."
	case link.Refused:
		return "That failed: " + a.Detail + "."
	case link.NoOwnHook:
		return a.Node + " has no hook of yours."
	case link.HasOwnHook:
		return a.Node + " has a hook of yours already; remove that first."
	case link.HasForeignHook:
		return "Nothing was sent: another client has a hook on " + a.Node + "."
	case link.NotConnected:
		return "Nothing was sent: the link is down."
	case link.TreeReplaced:
		return "Nothing was sent: that is no longer the robot's tree."
	case link.NotPaused:
		return "Nothing was sent: the robot is not paused at a breakpoint of yours."
	case link.NoNotices:
		return "Nothing was sent: " + a.Detail + " does not answer, so a pause would go unheard."
	case link.AmbiguousUID:
		return "Nothing was sent: the library's uid for " + a.Node + " is another node's too."
	}
	return ""
}
