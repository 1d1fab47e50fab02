package why

import (
	"time"

	"bttui/engine"
	"bttui/engine/script"
	"bttui/engine/value"
)

// Claim is what one link of an explanation says. It is one of the types below, all of which can be compared.
type Claim interface{ isClaim() }

// When places a claim about an earlier tick. It is zero for the latest tick.
type When struct {
	Tick uint32
	// Earlier is set if the claim is not about the latest tick, and After if it is about the time after Tick.
	Earlier, After bool
}

// Claims about what nodes did.
type (
	// NothingTicked is the only answer before the first tick.
	NothingTicked struct{}
	// Raised is the error that the run stopped at.
	Raised struct{ Err *engine.Error }
	// Happened is an entry, a return, a halt or a question. Its Event has only what describes that.
	Happened struct {
		When  When
		Event engine.Event
	}
	// Noted is a decision that a node's result does not show.
	Noted struct {
		When  When
		Cause engine.Cause
	}
	// HaltedAlongWith is a halt that began at a node above.
	HaltedAlongWith struct {
		When      When
		Node, Top engine.NodeID
	}
	// HaltedForThat is a halt whose cause the link before it has given.
	HaltedForThat struct {
		When     When
		Node, By engine.NodeID
	}
	// Missed is a leaf that was halted Short of being Ready. Short is 0 if it was ready, and no tick had seen that.
	Missed struct {
		Node  engine.NodeID
		Short time.Duration
		Ready engine.Time
	}
	// AwaitsTick is a running node that has yet to report a halt below it.
	AwaitsTick struct{ Node engine.NodeID }
	// WokeTree is a node whose wake-ups left no time between its ticks.
	WokeTree struct {
		Node  engine.NodeID
		Times int
		At    engine.Time
	}
	// FinishesAtOnce is a stand-in that keeps a Loop from yielding.
	FinishesAtOnce struct{ Node, Loop engine.NodeID }
	// WhileReadOnce is a node with a _while that finished in the tick in which it started.
	WhileReadOnce struct{ Node engine.NodeID }
	// Restarted is a run of a node that began in Tick, after a halt had ended the one before.
	Restarted struct {
		Node engine.NodeID
		Tick uint32
	}
	// TurnedTo is a node that is about to start, because a Parent ticks the Branch that is or holds it.
	TurnedTo struct {
		Node, Branch, Parent engine.NodeID
		// After is the child whose Result came just before, or 0.
		After  engine.NodeID
		Result engine.Status
		// IsFurtherUp is set if such a claim has been made of a smaller branch.
		IsFurtherUp bool
	}
	// StartsWithTree is a node that is about to start, as all those above it have just done, with no result before it.
	StartsWithTree struct{ Node engine.NodeID }
	// MidTick is a node whose tick is under way, and has Reached a node below it.
	MidTick struct{ Node, Reached engine.NodeID }
)

// Claims about what nodes did not do.
type (
	// CutOffByError is a node that a tick did not reach, because that ended in an error.
	CutOffByError struct {
		Node engine.NodeID
		Tick uint32
	}
	// NotReachedYet is a node below one that is still in its tick.
	NotReachedYet struct {
		Node, Above engine.NodeID
		Tick        uint32
	}
	// LeftOut is a node in a Branch, which may be the node itself, that the node Above did not tick.
	LeftOut struct {
		Node, Branch, Above engine.NodeID
		Tick                uint32
	}
	// AlreadyFinished is a child that its parent does not tick again.
	AlreadyFinished struct {
		Node, Parent engine.NodeID
		Status       engine.Status
	}
	// HaltedSince is a node that returned RUNNING in the latest tick, and was then halted.
	HaltedSince struct{ Node engine.NodeID }
	// NeverTicked is the node that was asked about.
	NeverTicked struct{ Node engine.NodeID }
	// LeftBehind is a Branch in which nothing has happened after a Tick.
	LeftBehind struct {
		Branch engine.NodeID
		Tick   uint32
	}
)

// Claims about keys.
type (
	// Unset is a key with no value.
	Unset struct{ Key string }
	// NotRemapped is a key with no value inside a subtree, although the caller's key of that name has one.
	NotRemapped struct {
		Key          string
		Call         engine.NodeID
		CallersValue value.Value
		// Mend is the attribute that the call lacks. It is empty if none can have the key's name.
		Mend string
	}
	// Holds is the value of a key, and where that came from.
	Holds struct {
		Key    string
		Value  value.Value
		Source Source
		// By is the SubTree of a constant, or the node that wrote the value in Tick.
		By   engine.NodeID
		Tick uint32
		// Code is the name of the writer's error code that the value is, if it is one.
		Code string
	}
	// ComparedAsText is two texts that a script compared letter by letter.
	ComparedAsText script.TextComparison
	// StaleGuard is a script that would now decide otherwise, but is not read while its node runs.
	StaleGuard struct {
		Node         engine.NodeID
		Name, Script string
		// InPort is set for a decorator's port, which is now false. Otherwise it is an attribute, which is now true.
		InPort bool
	}
)

// Source is where a key's value came from.
type Source uint8

// The sources.
const (
	FromNode         Source = iota
	FromUser                // a `set`
	FromAssumption          // what bttui takes the robot's program to supply
	FromConstant            // a constant on a SubTree
	FromTextConstant        // such a constant that looks like a boolean, and is text
)

func (NothingTicked) isClaim()   {}
func (Raised) isClaim()          {}
func (Happened) isClaim()        {}
func (Noted) isClaim()           {}
func (HaltedAlongWith) isClaim() {}
func (HaltedForThat) isClaim()   {}
func (Missed) isClaim()          {}
func (AwaitsTick) isClaim()      {}
func (WokeTree) isClaim()        {}
func (Restarted) isClaim()       {}
func (TurnedTo) isClaim()        {}
func (StartsWithTree) isClaim()  {}
func (MidTick) isClaim()         {}
func (CutOffByError) isClaim()   {}
func (NotReachedYet) isClaim()   {}
func (LeftOut) isClaim()         {}
func (AlreadyFinished) isClaim() {}
func (HaltedSince) isClaim()     {}
func (LeftBehind) isClaim()      {}
func (NeverTicked) isClaim()     {}
func (Unset) isClaim()           {}
func (NotRemapped) isClaim()     {}
func (Holds) isClaim()           {}
func (FinishesAtOnce) isClaim()  {}
func (WhileReadOnce) isClaim()   {}
func (ComparedAsText) isClaim()  {}
func (StaleGuard) isClaim()      {}
