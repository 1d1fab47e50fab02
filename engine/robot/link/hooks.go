package link

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/robot"
)

// Action is what a Command does.
type Action uint8

// The actions. All but the first need Options.Control.
const (
	WatchAnyway Action = iota // leave HeldOff
	Pause                     // the robot before each tick of the node
	Force                     // the result of the node's next tick, once, in place of its own code
	Remove                    // the node's hook
	Release                   // a pause, with a Result or to carry on
)

// Command is something that the user wants of the robot. It is dropped if Tree is no longer the robot's.
type Command struct {
	Do     Action
	Tree   *robot.Tree
	Node   engine.NodeID
	Result engine.Status
}

// Send hands a command to the link, whose answer comes as an Update's Message.
func (l *Link) Send(command Command) error {
	if command.Do != WatchAnyway && !l.Control {
		return errors.New("this link only observes; attach with --control to pause the robot or force a result")
	}
	select {
	case l.commands <- command:
		return nil
	default:
		return errors.New("the robot has not answered the earlier commands")
	}
}

// Hooks is what is set on the robot, by its uids.
type Hooks struct {
	// Own gives the result that each of this link's forces, or Idle if it pauses.
	Own     map[uint16]engine.Status
	Foreign []uint16
	// PausedAt is set while the robot waits at a hook. Of another client's, the robot tells only that it began.
	PausedAt *uint16
}

// hookState is a Link's part about hooks. The robot does not tell clients apart, so a hook is this link's
// from just before it asks for it until it has seen it gone.
type hookState struct {
	own      map[uint16]hook
	foreign  []hook
	pausedAt *uint16
}

func (h *hookState) report() Hooks {
	hooks := Hooks{Own: map[uint16]engine.Status{}, PausedAt: h.pausedAt}
	for uid, own := range h.own {
		hooks.Own[uid] = map[string]engine.Status{"SUCCESS": engine.Success, "FAILURE": engine.Failure}[own.Desired]
	}
	for _, other := range h.foreign {
		hooks.Foreign = append(hooks.Foreign, other.UID)
	}
	return hooks
}

// listHooks sorts the robot's hooks into this link's and others'. One that has been replaced is no longer its own.
func (l *Link) listHooks() error {
	listed, err := l.client.hooks()
	if err != nil {
		return err
	}
	still := map[uint16]hook{}
	l.foreign = slices.DeleteFunc(listed, func(h hook) bool {
		own, known := l.own[h.UID]
		same := h.Position == 0 && h.Mode == own.Mode && h.Once == own.Once && (h.Mode == 0 || h.Desired == own.Desired) // a release changes a pause's result
		if known = known && same && l.client.treeID == l.treeID; known {
			still[h.UID] = own
		}
		return known
	})
	if l.own = still; l.pausedAt != nil && !l.isOwn(*l.pausedAt) {
		l.pausedAt = nil // nothing will tell of the end of another client's pause
	}
	return nil
}

func (l *Link) isOwn(uid uint16) bool {
	_, own := l.own[uid]
	return own
}

// takeStock is the first thing on each connection. Hooks of this link's from an earlier one are removed,
// because the robot may have paused at one unheard.
//
// Five seconds after a client dies the robot disables its hooks, and the next request from anyone enables them
// again. That has now happened; but with no further request they lapse again, and a paused robot carries on.
func (l *Link) takeStock() (restarted bool, err error) {
	if err := l.removeOwn(); err != nil {
		return false, err
	}
	if !l.daring && len(l.foreign) > 0 && !slices.ContainsFunc(l.foreign, func(h hook) bool { return h.Enabled }) {
		return false, errDormant
	}
	restarted = l.treeID != "" && l.treeID != l.client.treeID
	l.treeID, l.modern, l.daring = l.client.treeID, l.modern && !restarted, false
	return restarted, nil
}

func (l *Link) removeOwn() error {
	if err := l.listHooks(); err != nil {
		return err
	}
	for _, uid := range slices.Sorted(maps.Keys(l.own)) {
		if err := l.remove(uid); err != nil {
			return err
		}
	}
	return nil
}

func (l *Link) remove(uid uint16) error {
	_, err := l.client.ask(removeHook(uid))
	if _, wasGone := errors.AsType[refusal](err); err != nil && !wasGone {
		return err
	}
	if delete(l.own, uid); l.pausedAt != nil && *l.pausedAt == uid {
		l.pausedAt = nil
	}
	return nil
}

// leave makes a new connection if it has hooks to remove and the old one fails.
func (l *Link) leave() (err error) {
	for attempt := 0; attempt < 2 && len(l.own) > 0; attempt++ {
		if l.client == nil {
			if err = l.connect(context.Background()); err != nil {
				continue
			}
		}
		if err = l.removeOwn(); err != nil {
			_ = l.client.Close() // it has failed already
			l.client = nil
		}
	}
	if l.client != nil {
		l.client.patience /= 8
		_, _ = l.client.ask(stopRecording) // a recording that goes on does no harm
		_ = l.client.Close()
	}
	if len(l.own) > 0 { // even if nothing listens, for that may be a tunnel which has closed
		return fmt.Errorf("%s of bttui's may still be on the robot, if its program still runs (%s). It disables them after 5 s of silence, but the next client to connect wakes them; restart its program to be rid of them",
			prose.Count(len(l.own), "hook"), describe(err, l.Patience))
	}
	return nil
}

// fired takes in the robot's notice that it has come to a hook, or that there will be no more notices.
func (l *Link) fired(uid uint16, open bool) (message string) {
	own, isOwn := l.own[uid]
	switch {
	case !open:
		l.notices = nil
	case isOwn && own.Once:
		delete(l.own, uid)
		return "The robot took the forced " + own.Desired + "."
	case isOwn || slices.ContainsFunc(l.foreign, func(h hook) bool { return h.UID == uid && h.Mode == 0 }):
		l.pausedAt = &uid
	}
	return ""
}

// obey returns what to tell the user. Its error is one of the connection.
func (l *Link) obey(command Command) (message string, err error) {
	if command.Do == WatchAnyway {
		return "", nil
	}
	if command.Tree != l.tree {
		return "Nothing was sent: that is no longer the robot's tree.", nil
	}
	if err := l.listHooks(); err != nil {
		return "", err
	}
	uid, name := l.tree.UID(command.Node), l.tree.Called(command.Node)
	switch {
	case command.Do == Release && (l.pausedAt == nil || *l.pausedAt != uid): // the robot would remember it, and run through the next pause
		return "Nothing was sent: the robot is not paused at a breakpoint of yours.", nil
	case command.Do == Release:
		l.pausedAt = nil
		_, err = l.client.ask(unlock(uid, command.Result))
	case command.Do == Remove && !l.isOwn(uid):
		return name + " has no hook of yours.", nil
	case command.Do == Remove:
		return "Removed your hook from " + name + ".", l.remove(uid)
	case l.isOwn(uid):
		return name + " has a hook of yours already; remove that first.", nil
	case slices.ContainsFunc(l.foreign, func(h hook) bool { return h.UID == uid }):
		return "Nothing was sent: another client has a hook on " + name + ".", nil
	case l.notices == nil:
		return "Nothing was sent: " + l.Address(1) + " does not answer, so a pause would go unheard.", nil
	case l.tree.Node(uid) != command.Node:
		return "Nothing was sent: the library's uid for " + name + " is another node's too.", nil
	default:
		h := hook{Enabled: true, UID: uid, Desired: desired(engine.Idle)}
		if message = "The robot will pause before each tick of " + name + "."; command.Do == Force {
			h.Mode, h.Once, h.Desired = 1, true, desired(command.Result)
			message = "The next tick of " + name + " will return " + h.Desired + " without running it, or halting it."
		}
		l.own[uid] = h
		_, err = l.client.ask(insertHook(h))
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		return "That failed: " + refused.Error() + ".", nil
	}
	return message, err
}
