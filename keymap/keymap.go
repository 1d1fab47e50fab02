// Package keymap is the one table of what the keys do. Dispatch, the footer, the help screen and the
// manual all read it.
package keymap

import (
	"iter"
	"slices"

	"bttui/engine"
)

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
	Sheet // a pane that only scrolls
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
	Confirm
	Typing
	Form
	Page // help and other pages that cover the panes
)

// Action is what a key does.
type Action uint8

// The actions. Run and Draft do the binding's Command; the screen does the others itself.
const (
	Run   Action = iota
	Draft        // open the prompt with the command begun

	AdvancePeriod
	PlayPause
	Faster
	Slower
	FollowScenario
	TurnBack
	Guess
	Decline
	ToggleEcho
	ChooseMock
	EditMock
	ChooseForce
	AddValue
	EditValue
	DeleteValue
	Supply
	OpenEditor
	ChooseBreak
	ChooseReach
	DeleteBreak
	ToggleWatch
	LastWrite
	Breakpoints
	ShowEffect

	// On a recording. The direction, where there is one, is the binding's.
	StepTransition
	StepBurst
	StepNode
	Continue
	GoToTime
	GoToEnd
	Infer
	ChooseMark
	Mark
	Fork
	SaveLog
	ChooseRun
	Proceed
	PauseRobot
	ChooseHook
	ForceRobot
	RemoveHook

	Up
	Down
	PageUp
	PageDown
	Top
	Bottom
	Fold
	Unfold
	FoldAll
	UnfoldAll
	Search
	NextMatch
	PreviousMatch
	ToggleFollow
	Jump
	Earlier
	Later
	MuchEarlier
	MuchLater
	ZoomIn
	ZoomOut
	ZoomToFit
	ToggleTimeline

	NextPane
	PreviousPane
	FocusPane // the key is the pane's number
	Zoom
	Prompt
	Warnings
	Help
	Accept
	Submit
	Keep
	Complete
	Cancel
	Suspend
	Quit
)

// Binding is one row of the table.
type Binding struct {
	Scope  Scope
	Keys   []string // as Bubble Tea names them; the first is the one shown
	Action Action
	// Command is a line of the scenario language, in which NODE stands for the selected node.
	Command  string
	Outcome  engine.Outcome // of a Guess, a Mark or a ForceRobot
	Backward bool
	// Label is the binding's word in the footer, and Rank its claim to room there: 0 is the best.
	Label string
	Rank  int
	Help  string
}

// Section is a heading of the help, with its bindings.
type Section struct {
	Title    string
	Bindings []Binding
}

// OnRobot reports whether a scope is only for a robot's log or link.
func (s Scope) OnRobot() bool { return s >= Recording && s <= HookMenu }

// Simulated reports whether a scope is only for a tree that bttui runs.
func (s Scope) Simulated() bool {
	return slices.Contains([]Scope{Simulation, Blackboard, BreakMenu, ReachMenu, MockMenu, ForceMenu, Question, Prediction, Form}, s)
}

// Sections returns what the help and the manual list.
func Sections() []Section { return sections[:len(sections)-1] }

// All yields every binding.
func All() iter.Seq[Binding] {
	return func(yield func(Binding) bool) {
		for _, section := range sections {
			for _, binding := range section.Bindings {
				if !yield(binding) {
					return
				}
			}
		}
	}
}

// Lookup returns what a key does in the first of the scopes that binds it.
func Lookup(key string, scopes ...Scope) (Binding, bool) {
	for _, scope := range scopes {
		for binding := range All() {
			if binding.Scope == scope && slices.Contains(binding.Keys, key) {
				return binding, true
			}
		}
	}
	return Binding{}, false
}

// Footer returns the labelled bindings of the scopes, without those that an earlier scope hides.
func Footer(scopes ...Scope) []Binding {
	var shown []Binding
	for i, scope := range scopes {
		for binding := range All() {
			if binding.Scope != scope || binding.Label == "" {
				continue
			}
			if _, hidden := Lookup(binding.Keys[0], scopes[:i]...); !hidden {
				shown = append(shown, binding)
			}
		}
	}
	return shown
}

// Key returns the first key of an action, for a message that mentions it.
func Key(action Action) string { return firstKey(func(b Binding) bool { return b.Action == action }) }

// KeyFor returns the first key that runs a command.
func KeyFor(command string) string {
	return firstKey(func(b Binding) bool { return b.Command == command })
}

func firstKey(wanted func(Binding) bool) string {
	for binding := range All() {
		if wanted(binding) {
			return binding.Keys[0]
		}
	}
	return ""
}
