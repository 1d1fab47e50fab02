package link

import (
	"bttui/engine"
	"bttui/engine/robot"
)

// Action is what a Command does.
type Action uint8

// The actions. All but the first need Options.Control.
const (
	WatchAnyway Action = iota // leaves the state HeldOff
	Pause                     // pauses the robot before each tick of the node
	Force                     // gives the node's next tick a Result, in place of its own code
	Remove                    // removes the node's hook
	Release                   // ends a pause, with a Result or to carry on
)

// Command is something that the user wants of the robot. It is dropped if Tree is no longer the robot's.
type Command struct {
	Do     Action
	Tree   *robot.Tree
	Node   engine.NodeID
	Result engine.Status
}

// Answer is what came of a command. The zero Answer has nothing to tell.
type Answer struct {
	Kind   AnswerKind
	Node   string        // what the command's node is called
	Result engine.Status // for WillForce and ResultForced
	Detail string        // the robot's words for Refused, and the address for NoNotices
}

// AnswerKind is the sort of an answer.
type AnswerKind uint8

// The kinds of answer. From NotConnected on, nothing was sent to the robot.
const (
	NoAnswer AnswerKind = iota
	WillPause
	WillForce
	ResultForced // this comes later, when the robot reaches the node
	HookRemoved
	Refused
	NotConnected
	TreeReplaced
	NotPaused
	NoOwnHook
	HasOwnHook
	HasForeignHook
	NoNotices    // the port on which the robot announces a pause does not answer
	AmbiguousUID // the tree is so large that the library's uids repeat
)

// obey carries out a command. Its error is one of the connection.
func (w *worker) obey(command Command) (Answer, error) {
	if command.Do == WatchAnyway {
		return Answer{}, nil
	}
	if command.Tree != w.tree {
		return Answer{Kind: TreeReplaced}, nil
	}
	if err := w.listHooks(); err != nil {
		return Answer{}, err
	}
	var answer Answer
	var err error
	uid := w.tree.UID(command.Node)
	switch command.Do {
	case Release:
		answer, err = w.release(uid, command.Result)
	case Remove:
		answer, err = w.remove(uid)
	default:
		answer, err = w.insert(uid, command)
	}
	if isRefusal(err) {
		return Answer{Kind: Refused, Detail: err.Error()}, nil
	}
	answer.Node = w.tree.Called(command.Node)
	return answer, err
}

// release sends nothing unless the robot waits there. It would remember the release, and run through the next
// pause.
func (w *worker) release(uid uint16, result engine.Status) (Answer, error) {
	if !w.hooks.isPausedAt(uid) {
		return Answer{Kind: NotPaused}, nil
	}
	w.hooks.pausedAt = nil
	_, err := w.client.ask(unlock(uid, result))
	return Answer{}, err
}

func (w *worker) remove(uid uint16) (Answer, error) {
	if !w.hooks.isOwn(uid) {
		return Answer{Kind: NoOwnHook}, nil
	}
	return Answer{Kind: HookRemoved}, w.removeOwnHook(uid)
}

// insert sets the hook of a Pause or a Force.
func (w *worker) insert(uid uint16, command Command) (Answer, error) {
	switch {
	case w.hooks.isOwn(uid):
		return Answer{Kind: HasOwnHook}, nil
	case w.hooks.isForeign(uid):
		return Answer{Kind: HasForeignHook}, nil
	case w.notices == nil:
		return Answer{Kind: NoNotices, Detail: w.options.noticeAddress()}, nil
	case w.tree.Node(uid) != command.Node:
		return Answer{Kind: AmbiguousUID}, nil
	}
	h := hook{Enabled: true, UID: uid, Mode: pauseMode, Desired: desired(engine.Idle)}
	answer := Answer{Kind: WillPause}
	if command.Do == Force {
		h = hook{Enabled: true, UID: uid, Mode: replaceMode, Once: true, Desired: desired(command.Result)}
		answer = Answer{Kind: WillForce, Result: h.result()}
	}
	w.hooks.own[uid] = h
	_, err := w.client.ask(insertHook(h))
	return answer, err
}
