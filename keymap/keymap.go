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

// Action is what a key does. Its text is part of the names in users' key files.
type Action string

// The actions. Run and Draft do the binding's Command; the screen does the others itself.
const (
	Run   Action = "run"
	Draft Action = "draft" // open the prompt with the command begun

	AdvancePeriod  Action = "advance-period"
	PlayPause      Action = "play-pause"
	Faster         Action = "faster"
	Slower         Action = "slower"
	FollowScenario Action = "follow-scenario"
	TurnBack       Action = "turn-back"
	Guess          Action = "guess"
	Decline        Action = "decline"
	ToggleEcho     Action = "toggle-echo"
	ChooseMock     Action = "choose-mock"
	EditMock       Action = "edit-mock"
	ChooseForce    Action = "choose-force"
	AddValue       Action = "add-value"
	EditValue      Action = "edit-value"
	DeleteValue    Action = "delete-value"
	Supply         Action = "supply"
	OpenEditor     Action = "open-editor"
	ChooseBreak    Action = "choose-break"
	ChooseReach    Action = "choose-reach"
	DeleteBreak    Action = "delete-break"
	ToggleWatch    Action = "toggle-watch"
	LastWrite      Action = "last-write"
	Breakpoints    Action = "breakpoints"
	ShowEffect     Action = "show-effect"

	// On a recording. The direction, where there is one, is the binding's.
	StepTransition Action = "step-transition"
	StepBurst      Action = "step-burst"
	StepNode       Action = "step-node"
	Continue       Action = "continue"
	GoToTime       Action = "go-to-time"
	GoToEnd        Action = "go-to-end"
	Infer          Action = "infer"
	ChooseMark     Action = "choose-mark"
	Mark           Action = "mark"
	Fork           Action = "fork"
	SaveLog        Action = "save-log"
	ChooseRun      Action = "choose-run"
	Proceed        Action = "proceed"
	PauseRobot     Action = "pause-robot"
	ChooseHook     Action = "choose-hook"
	ForceRobot     Action = "force-robot"
	RemoveHook     Action = "remove-hook"

	Up             Action = "up"
	Down           Action = "down"
	PageUp         Action = "page-up"
	PageDown       Action = "page-down"
	Top            Action = "top"
	Bottom         Action = "bottom"
	Fold           Action = "fold"
	Unfold         Action = "unfold"
	FoldAll        Action = "fold-all"
	UnfoldAll      Action = "unfold-all"
	Search         Action = "search"
	NextMatch      Action = "next-match"
	PreviousMatch  Action = "previous-match"
	ToggleFollow   Action = "toggle-follow"
	Jump           Action = "jump"
	Earlier        Action = "earlier"
	Later          Action = "later"
	MuchEarlier    Action = "much-earlier"
	MuchLater      Action = "much-later"
	ZoomIn         Action = "zoom-in"
	ZoomOut        Action = "zoom-out"
	ZoomToFit      Action = "zoom-to-fit"
	ToggleTimeline Action = "toggle-timeline"

	NextPane     Action = "next-pane"
	PreviousPane Action = "previous-pane"
	FocusPane    Action = "focus-pane" // its keys are in the order of the panes
	Zoom         Action = "zoom"
	Prompt       Action = "prompt"
	Warnings     Action = "warnings"
	Help         Action = "help"
	Accept       Action = "accept"
	Submit       Action = "submit"
	Keep         Action = "keep"
	Complete     Action = "complete"
	Cancel       Action = "cancel"
	Suspend      Action = "suspend"
	Quit         Action = "quit"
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

// Map is the table, with the user's changes. It never changes once made.
type Map struct{ sections []Section }

// Default returns the table as it comes.
func Default() *Map { return &Map{sections} }

// Sections returns what the help and the manual list.
func (m *Map) Sections() []Section { return m.sections[:len(m.sections)-1] }

// All yields every binding.
func (m *Map) All() iter.Seq[Binding] {
	return func(yield func(Binding) bool) {
		for _, section := range m.sections {
			for _, binding := range section.Bindings {
				if !yield(binding) {
					return
				}
			}
		}
	}
}

// Lookup returns what a key does in the first of the scopes that binds it.
func (m *Map) Lookup(key string, scopes ...Scope) (Binding, bool) {
	for _, scope := range scopes {
		for binding := range m.All() {
			if binding.Scope == scope && slices.Contains(binding.Keys, key) {
				return binding, true
			}
		}
	}
	return Binding{}, false
}

// Footer returns the labelled bindings of the scopes, without those that an earlier scope hides.
func (m *Map) Footer(scopes ...Scope) []Binding {
	var shown []Binding
	for i, scope := range scopes {
		for binding := range m.All() {
			if binding.Scope != scope || binding.Label == "" || len(binding.Keys) == 0 {
				continue
			}
			if _, hidden := m.Lookup(binding.Keys[0], scopes[:i]...); !hidden {
				shown = append(shown, binding)
			}
		}
	}
	return shown
}

// Key returns the first key of an action, for a message that mentions it.
func (m *Map) Key(action Action) string {
	return m.firstKey(func(b Binding) bool { return b.Action == action })
}

// KeyFor returns the first key that runs a command.
func (m *Map) KeyFor(command string) string {
	return m.firstKey(func(b Binding) bool { return b.Command == command })
}

func (m *Map) firstKey(wanted func(Binding) bool) string {
	for binding := range m.All() {
		if wanted(binding) && len(binding.Keys) > 0 {
			return binding.Keys[0]
		}
	}
	return "(no key)"
}
