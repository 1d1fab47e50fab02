package keymap

import "slices"

// Scope is where a binding holds.
type Scope uint8

// The scopes. A pane's bindings are tried first, then those of the subject, then Global's; the menus and Typing stand alone.
const (
	Global     Scope = iota
	Simulation       // a tree that bttui runs
	Recording        // a robot's log or link
	Control          // a link that may change what the robot does
	MarkMenu
	HookMenu
	Tree
	Diagram // the tree, drawn from the top down
	Sheet   // a pane that only scrolls
	Blackboard
	List // the panes whose rows lead to a node
	Why
	Timeline
	BreakMenu
	ReachMenu
	MockMenu
	ForceMenu
	Question
	Prediction
	Quiz     // a lesson's question with numbered answers
	Exercise // a lesson's page on which the tree is edited
	Confirm
	Typing
	Form
	Kinds // the list of unknown kinds
	Tests // the page of a tree's tests
	Page  // help and other pages that cover the panes
)

// OnRobot reports whether a scope is only for a robot's log or link.
func (s Scope) OnRobot() bool {
	return slices.Contains([]Scope{Recording, Control, MarkMenu, HookMenu}, s)
}

// Simulated reports whether a scope is only for a tree that bttui runs.
func (s Scope) Simulated() bool {
	return slices.Contains([]Scope{Simulation, Blackboard, BreakMenu, ReachMenu, MockMenu, ForceMenu, Question, Prediction, Quiz, Exercise, Form, Kinds, Tests}, s)
}

// Asks reports whether a scope holds the answers to a question, which are all that matters while that is open.
func (s Scope) Asks() bool { return s == Question || s == Prediction || s == Quiz }

// overlaps reports whether a key can be looked up in both of two scopes at once. A question's keys are meant
// to hide the others while it is open.
func (s Scope) overlaps(other Scope) bool {
	switch {
	case s == other:
		return true
	case s.OnRobot() && other.Simulated(), s.Simulated() && other.OnRobot():
		return false
	case s.isSubject():
		return other.isSubject() || other.isPane()
	}
	return s.isPane() && other.isSubject()
}

// isSubject reports whether a scope holds whichever pane has the focus.
func (s Scope) isSubject() bool {
	return slices.Contains([]Scope{Global, Simulation, Recording, Control}, s)
}

func (s Scope) isPane() bool {
	return slices.Contains([]Scope{Tree, Diagram, Blackboard, List, Why, Timeline}, s)
}
