package engine

import (
	"strconv"
	"strings"
	"time"

	"bttui/engine/blackboard"
)

// EventKind says what an event reports.
type EventKind uint8

// The kinds of event. An observer of NotableEvents hears of all but the first four.
const (
	Entered       EventKind = iota // a node's tick begins
	StatusChanged                  // From and Status
	Reached                        // a node that steps line by line is about to do Statement
	Noted                          // a node took a decision that its result does not show
	Returned                       // a node's tick ends with Status
	WasHalted                      // a running node is about to be halted; Due is its timer
	Asked                          // a mock waits for Machine.Force to answer it
	Wrote                          // the value in Slot changed; Node is 0 if no node did it
	WokeUp                         // a node asked for another tick at once
	TimerSet                       // for Due
	TimerFired                     // the clock reached a node's timer
	Remarked                       // a node did something that would surprise its author
)

// Event is one thing that happened. It is small and holds no text.
type Event struct {
	Time  Time
	Due   Time
	Cause Cause
	Tick  uint32
	// Point counts the entries, returns, halts and questions of the tick so far, this one included.
	Point     uint32
	Visit     uint32 // how often the node has been entered in this tick
	Node      NodeID
	Slot      blackboard.Slot
	Kind      EventKind
	Status    Status
	From      Status
	Statement Statement
	// Notable is false for a return that only repeats what the node did in the tick before, and for
	// entries and status changes.
	Notable bool
}

// Detail is how much an observer hears.
type Detail uint8

// The levels of detail.
const (
	NotableEvents Detail = iota
	WithNotes            // those that last
	Everything
)

// Reason is one of the explanations that a kind or the engine has declared. 0 is none.
type Reason uint16

// Cause is a reason with its particulars, recorded by the code that made the decision.
type Cause struct {
	A, B   int64
	By     NodeID // whose reason it is; 0 for the user
	Other  NodeID
	Reason Reason
}

// The engine's own reasons. Those of a kind follow them.
const (
	HaltedByUser Reason = iota + 1
	ParentHalted
	// ChildReturned is for any kind to give: the child Cause.Other returned the status Cause.A. See Tree.PassesOn.
	ChildReturned
	Forced
	conditionTrue
	conditionFalse
	mockSays
	mockWaits
	mockCounts
	mockReady
	mockFailsWith
	mockAssumed
	Answered
	Unanswered
	swallowsRunning
	abandonsChild
	starvesChild
	kindReasons
)

var engineReasons = [kindReasons]string{
	HaltedByUser:    "you asked for it",
	ParentHalted:    "{self} was halted itself",
	ChildReturned:   "{node} returned {a:status}",
	Forced:          "you forced {a:status} on {self}",
	conditionTrue:   "its {a:condition} is true",
	conditionFalse:  "its {a:condition} is false",
	mockSays:        "its mock says so",
	mockWaits:       "its mock will be ready at {a:time}",
	mockCounts:      "its mock will be ready in tick {a}",
	mockReady:       "its mock was ready at {a:time}",
	mockFailsWith:   "its mock says so, with error code {a}",
	mockAssumed:     "that is bttui's default for it, until you mock it",
	Answered:        "that was your answer",
	Unanswered:      "nobody answered its question, so this is a guess",
	swallowsRunning: "it turned the RUNNING of {node} into {a:status}, so its parent takes unfinished work for done. Return RUNNING while the child does",
	abandonsChild:   "it returned {a:status} while {node} is still RUNNING, and nothing will ever halt that. Reset the child before returning",
	starvesChild:    "it did not tick {node}, which is still RUNNING and so goes on unwatched. Reset the child when skipping it",
}

// Reason declares an explanation: a clause that can follow "NODE failed:" or "halted by NODE:".
// {self} and {node} stand for the node and for Cause.Other, and {a} and {b} for the numbers;
// {a:time}, {a:span} and {a:status} give one a unit.
func (k *Kind) Reason(text string) Reason {
	return k.declare(declaredReason{text: text})
}

// Note declares a whole sentence for Node.Note, with the placeholders of a Reason.
func (k *Kind) Note(text string, about Topic) Reason { return k.declare(declaredReason{text, about}) }

// Topic is what a note helps to explain.
type Topic uint8

// The topics.
const (
	ThisTick   Topic = iota
	ThisRun          // until the node next finishes or is halted
	PassedOver       // why the children before Cause.Other were not ticked
)

type declaredReason struct {
	text  string
	about Topic
}

func (k *Kind) declare(reason declaredReason) Reason {
	k.reasons = append(k.reasons, reason)
	return kindReasons + Reason(len(k.reasons)-1)
}

func (t *Tree) reason(cause Cause) declaredReason {
	if cause.Reason < kindReasons {
		return declaredReason{text: engineReasons[cause.Reason]}
	}
	return t.Spec(cause.By).Kind.reasons[cause.Reason-kindReasons]
}

// Topic returns what a note is about.
func (t *Tree) Topic(note Cause) Topic { return t.reason(note).about }

// Lasts reports whether a note is about the rest of its node's run.
func (t *Tree) Lasts(note Cause) bool { return t.Topic(note) == ThisRun }

// PassesOn reports whether a cause says no more than that the child Cause.Other returned a status.
func (t *Tree) PassesOn(cause Cause, status Status) bool {
	return cause.Reason == ChildReturned && cause.Other != 0 && Status(cause.A) == status
}

// Explain puts a cause into words. It returns "" if there is none.
func (t *Tree) Explain(cause Cause) string {
	rest := t.reason(cause).text
	var out strings.Builder
	for {
		text, after, found := strings.Cut(rest, "{")
		out.WriteString(text)
		if !found {
			return out.String()
		}
		var placeholder string
		placeholder, rest, _ = strings.Cut(after, "}")
		out.WriteString(t.particular(cause, placeholder))
	}
}

func (t *Tree) particular(cause Cause, placeholder string) string {
	name, unit, _ := strings.Cut(placeholder, ":")
	number := cause.A
	switch name {
	case "self":
		return t.Called(cause.By)
	case "node":
		return t.Called(cause.Other)
	case "b":
		number = cause.B
	}
	switch unit {
	case "time":
		return Time(number).String()
	case "span":
		return Span(time.Duration(number))
	case "status":
		return Status(number).String()
	case "condition":
		return ScriptAttributeNames[number] + `="` + t.Spec(cause.By).ScriptAttributes[number].Text + `"`
	}
	return strconv.FormatInt(number, 10)
}
