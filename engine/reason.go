package engine

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Reason is one of the explanations that a kind or the engine has declared. 0 is none.
//
// Its low 32 bits number it among the engine's reasons and then those of its kind. The bits above hold the id of
// that kind, so that a node can refuse another kind's. A Cause keeps only the number.
type Reason uint64

const (
	reasonOwnerShift        = 32
	reasonNumber     Reason = 1<<reasonOwnerShift - 1
)

// isFor reports whether the reason is the engine's, or was declared by a kind.
func (r Reason) isFor(kind kindID) bool {
	return kindID(r>>reasonOwnerShift) == kind || r < kindReasons
}

// Cause is a reason with its particulars, recorded by the code that made the decision.
type Cause struct {
	A, B   int64
	By     NodeID // This node gave the reason. It is 0 for the user.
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
	mockAssumedToWait
	mockHolds
	mockDoesNotHold
	mockTookOver
	Answered
	Unanswered
	swallowsRunning
	abandonsChild
	starvesChild
	// MetQuirk is given by Node.Meets.
	MetQuirk
	kindReasons
)

var engineReasons = [kindReasons]string{
	HaltedByUser:      "you asked for it",
	ParentHalted:      "{self} was halted itself",
	ChildReturned:     "{node} returned {a:status}",
	Forced:            "you forced {a:status} on {self}",
	conditionTrue:     "its {a:condition} is true",
	conditionFalse:    "its {a:condition} is false",
	mockSays:          "its mock says so",
	mockWaits:         "its mock will be ready at {a:time}",
	mockCounts:        "its mock will be ready in tick {a}",
	mockReady:         "its mock was ready at {a:time}",
	mockFailsWith:     "its mock says so, with error code {a}",
	mockAssumed:       "that is bttui's default for it, until you mock it",
	mockAssumedToWait: "it is assumed to end at {a:time}",
	mockHolds:         "the condition of its mock is true",
	mockDoesNotHold:   "the condition of its mock is false",
	mockTookOver:      "a mock has taken the place of {self}",
	Answered:          "that was your answer",
	Unanswered:        "nobody answered its question, so this is a guess",
	swallowsRunning:   "it turned the RUNNING of {node} into {a:status}, so its parent takes unfinished work for done. Return RUNNING while the child does",
	abandonsChild:     "it returned {a:status} while {node} is still RUNNING, and nothing will ever halt that. Reset the child before returning",
	MetQuirk:          "{self} met a quirk of the library",
	starvesChild:      "it did not tick {node}, which is still RUNNING and so goes on unwatched. Reset the child when skipping it",
}

// Reason declares an explanation: a clause that can follow "NODE failed:" or "halted by NODE:".
// {self} and {node} stand for the node and for Cause.Other, and {a} and {b} for the numbers;
// {a:time}, {a:span} and {a:status} give one a unit, and {a:real} takes it for the bits of a float64.
func (k *Kind) Reason(text string) Reason {
	return k.declare(declaredReason{text: text})
}

// Note declares a whole sentence for Node.Note, with the placeholders of a Reason.
func (k *Kind) Note(text string, about Topic) Reason {
	return k.declare(declaredReason{text: text, about: about})
}

// Topic is what a note helps to explain.
type Topic uint8

// The topics.
const (
	ThisTick   Topic = iota
	ThisRun          // It holds until the node next finishes or is halted.
	PassedOver       // It says why the children before Cause.Other were not ticked.
)

type declaredReason struct {
	text  string
	about Topic
}

func (k *Kind) declare(reason declaredReason) Reason {
	k.reasons = append(k.reasons, reason)
	number := kindReasons + Reason(len(k.reasons)-1)
	return Reason(k.identity())<<reasonOwnerShift | number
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
	case "real":
		return strconv.FormatFloat(math.Float64frombits(uint64(number)), 'f', -1, 64)
	case "condition":
		return ScriptAttributeNames[number] + `="` + t.Spec(cause.By).ScriptAttributes[number].Text + `"`
	}
	return strconv.FormatInt(number, 10)
}
