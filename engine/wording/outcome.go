// Package wording puts results into English. The packages below it return data, and the screen and the
// commands that print both take their sentences from here.
//
// A sentence holds users' own names and values, so make it printable before it reaches a terminal.
package wording

import "bttui/engine"

// verb is how a sentence tells of an outcome, after the name of a node.
type verb struct{ present, past, changed string }

var verbs = [...]verb{
	engine.Unticked: {present: "is not ticked", past: "was not ticked", changed: "is now not ticked"},
	engine.Running:  {present: "returns RUNNING", past: "was running", changed: "now runs"},
	engine.Success:  {present: "succeeds", past: "succeeded", changed: "now succeeds"},
	engine.Failure:  {present: "fails", past: "failed", changed: "now fails"},
	engine.Skipped:  {present: "is skipped", past: "was skipped", changed: "is now skipped"},
	engine.Halted:   {present: "is halted", past: "was halted", changed: "is now halted"},
}

// Does gives an outcome in the present tense: "succeeds".
func Does(outcome engine.Outcome) string { return verbs[outcome].present }

// Did gives an outcome in the past tense: "succeeded".
func Did(outcome engine.Outcome) string { return verbs[outcome].past }
