package keymap

import (
	"cmp"
	"slices"
	"strings"

	"bttui/engine"
)

// scopeNames are part of the names in users' key files.
var scopeNames = map[Scope]string{
	Global:     "all",
	Simulation: "debugger",
	Recording:  "robot",
	Control:    "control",
	MarkMenu:   "robot-break",
	HookMenu:   "robot-force",
	Tree:       "tree",
	Diagram:    "diagram",
	Blackboard: "blackboard",
	List:       "list",
	Why:        "why",
	Timeline:   "timeline",
	BreakMenu:  "break",
	ReachMenu:  "reach",
	MockMenu:   "mock",
	ForceMenu:  "force",
	Question:   "ask",
	Prediction: "lesson",
	Quiz:       "quiz",
	Exercise:   "exercise",
	Confirm:    "confirm",
	Typing:     "typing",
	Form:       "form",
	Kinds:      "kinds",
	Tests:      "tests",
	Page:       "page",
}

// Name is what a key file calls the binding, such as "debugger.step" or "robot.step-burst-backward".
func (b Binding) Name() string {
	var words []string
	switch b.Action {
	case Run:
		words = b.commandWords()
	case Draft:
		words = append([]string{"type"}, b.commandWords()...)
	default:
		words = []string{string(b.Action)}
	}
	if b.Outcome != engine.Unticked || b.Action == Guess {
		words = append(words, b.Outcome.String())
	}
	if b.Backward {
		words = append(words, "backward")
	}
	return scopeNames[b.Scope] + "." + cmp.Or(strings.ToLower(strings.Join(words, "-")), "any")
}

// commandWords leaves out what the scope says already: its own name and, in a menu, that a node is meant.
func (b Binding) commandWords() []string {
	return slices.DeleteFunc(strings.Fields(b.Command), func(word string) bool {
		if word == "NODE" {
			return b.Scope != Simulation
		}
		return word == scopeNames[b.Scope]
	})
}
