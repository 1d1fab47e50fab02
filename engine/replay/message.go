package replay

import (
	"bttui/engine"
	"bttui/engine/inspect"
	"bttui/engine/monitor"
	"bttui/engine/scenario"
	"bttui/engine/value"
)

// Message is the content of a log entry that is not one of the machine's events. It holds data and no sentence;
// package wording makes that. The node that it is about is the entry's.
type Message interface{ Class() Class }

// Class is how the screen and the reports treat an entry.
type Class uint8

// The classes.
const (
	ClassEvent       Class = iota // an event of the machine
	ClassResult                   // the end of a tick of the root
	ClassInput                    // something that the user did
	ClassNotice                   // something that might mislead
	ClassError                    // an error that the tree raised
	ClassRefusal                  // a command that could not be done
	ClassNarration                // a `say`
	ClassValue                    // a printed value
	ClassBlackboard               // a printed blackboard
	ClassMet                      // a check that held
	ClassUnmet                    // a check that did not hold
	ClassStop                     // a stop at a breakpoint
	ClassSearch                   // the result of a search
	ClassProof                    // the answer to a `verify`
	ClassExplanation              // the answer to a `why`
	ClassTiming                   // the answer to a `timing` or a `worst-case`
)

// Results, inputs and answers.
type (
	// TreeReturned is the end of a tick of the root, whose result is the entry's Status.
	TreeReturned struct{}
	// Configured is an input that changed how nodes or the host behave.
	Configured struct{ Line scenario.Line }
	// NothingToHalt is a halt of a node that was not running.
	NothingToHalt struct{}
	// Raised is an error of the tree.
	Raised struct{ Err *engine.Error }
	// Refused is a command that could not be done. Line has no Command if Err says enough.
	Refused struct {
		Line scenario.Line
		Err  error
	}
	// Said is a line of narration.
	Said struct{ Text string }
	// Printed is the value of an expression.
	Printed struct {
		Expression string
		Value      value.Value
	}
	// Listed is the root blackboard.
	Listed struct{ Pairs []inspect.Pair }
)

// Checks.
type (
	// Met is an expectation that held.
	Met struct{ Line scenario.Line }
	// WrongOutcome is an expectation of a node that did not hold.
	WrongOutcome struct{ Wanted, Got engine.Outcome }
	// WrongError is an expectation of an error that did not hold. Got is the error of another node, or nil.
	WrongError struct{ Got *engine.Error }
	// FalseCondition is an expectation that was false with these Values, or that could not be evaluated for Err.
	FalseCondition struct {
		Condition string
		Values    []inspect.Pair
		Err       error
	}
	// InvariantBroken is the first breach of an `always` or a `never`.
	InvariantBroken struct {
		Line scenario.Line
		monitor.Breach
	}
)

// Notices.
type (
	// Remark is something surprising that a node did, for the entry's Cause.
	Remark struct{}
	// NothingDue is an `advance next` with no deadline to go to.
	NothingDue struct{}
	// PlayLimitReached is the end of a play that had no duration, with the tree still going.
	PlayLimitReached struct{ Ticks uint32 }
	// Spins is a node that has asked for MaxBurst ticks at one instant.
	Spins struct{}
	// KeptGoing lists the leaves whose results start the child of a loop again and again, with no pause.
	KeptGoing struct{ StandIns, Mocked []engine.NodeID }
	// HaltedWhenReady is the halt of a leaf that no tick had reached since it was ready.
	HaltedWhenReady struct{ Ready engine.Time }
	// NearMiss is the halt of a leaf less than one period before it would have been ready.
	NearMiss struct{ Ready engine.Time }
	// ClockJumped is a move of the clock well past the time at which a node was due, with no tick then.
	ClockJumped struct {
		Due    engine.Time
		Mocked bool
	}
	// RestsOn lists the types of the guesses and the stand-ins that had a part in the root's result.
	RestsOn struct {
		Result            engine.Status
		Guesses, StandIns []string
	}
)

// Class implements Message.
func (TreeReturned) Class() Class { return ClassResult }

// Class implements Message.
func (Configured) Class() Class { return ClassInput }

// Class implements Message.
func (NothingToHalt) Class() Class { return ClassInput }

// Class implements Message.
func (Raised) Class() Class { return ClassError }

// Class implements Message.
func (Refused) Class() Class { return ClassRefusal }

// Class implements Message.
func (Said) Class() Class { return ClassNarration }

// Class implements Message.
func (Printed) Class() Class { return ClassValue }

// Class implements Message.
func (Listed) Class() Class { return ClassBlackboard }

// Class implements Message.
func (Met) Class() Class { return ClassMet }

// Class implements Message.
func (WrongOutcome) Class() Class { return ClassUnmet }

// Class implements Message.
func (WrongError) Class() Class { return ClassUnmet }

// Class implements Message.
func (FalseCondition) Class() Class { return ClassUnmet }

// Class implements Message.
func (InvariantBroken) Class() Class { return ClassUnmet }

// Class implements Message.
func (Remark) Class() Class { return ClassNotice }

// Class implements Message.
func (NothingDue) Class() Class { return ClassNotice }

// Class implements Message.
func (PlayLimitReached) Class() Class { return ClassNotice }

// Class implements Message.
func (Spins) Class() Class { return ClassNotice }

// Class implements Message.
func (KeptGoing) Class() Class { return ClassNotice }

// Class implements Message.
func (HaltedWhenReady) Class() Class { return ClassNotice }

// Class implements Message.
func (NearMiss) Class() Class { return ClassNotice }

// Class implements Message.
func (ClockJumped) Class() Class { return ClassNotice }

// Class implements Message.
func (RestsOn) Class() Class { return ClassNotice }
