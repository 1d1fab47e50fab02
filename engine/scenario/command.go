// Package scenario is the language of .bts files and of the : prompt: the commands, the one table
// that names and documents them, and the way from text to a command and back.
package scenario

import (
	"strconv"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/script"
	"bttui/engine/source"
)

// Line is a command with the node it is about.
type Line struct {
	Command Command
	Node    Word       // a selector; empty if the command names no node
	Text    string     // as written; empty if a key press made the line
	Pos     source.Pos // of its first word
	// FromProject is set on a line of the project file, or of a file that it includes.
	FromProject bool
}

// Word is a piece of a line, and where it stands.
type Word struct {
	Text string
	Pos  source.Pos
}

// String returns the line in a form that Parse reads back.
func (l Line) String() string { return l.Command.spell(Quote(l.Node.Text)) }

// Action returns what the line does: its command or, if that is an At, the command that it holds.
func (l Line) Action() Command {
	if at, later := l.Command.(At); later {
		return at.Then
	}
	return l.Command
}

// Wildcard is the selector of a mock for every stand-in that has no other.
const Wildcard = "*"

// On returns the line for a command about one node.
func On(id engine.NodeID, command Command) Line {
	return Line{Command: command, Node: Word{Text: strconv.Itoa(int(id))}}
}

// Command is one of the types below.
type Command interface {
	spell(node string) string
}

type (
	// Tick ticks the root. A tick under way counts as the first.
	Tick struct{ Count int }
	// Advance moves the clock.
	Advance struct{ By time.Duration }
	// AdvanceNext moves the clock to the first pending timer.
	AdvanceNext struct{}
	// Play runs the host's loop until the root finishes, or until an earlier end.
	Play struct {
		End PlayEnd
		For time.Duration
		// Ticks, if not AllTicks, is how many ticks are made at the instant at which For ends.
		Ticks int
	}
	// Until runs a tick up to a point in it, or to the root's return if it never gets there.
	Until struct {
		Point engine.EventKind
		Visit uint32
		// Statement is the one to pause at, for the point Reached.
		Statement engine.Statement
	}
	// Halt halts the node, or the tree if the line names none.
	Halt struct{}
	// Force sets the result of the node's next tick; Idle takes that back.
	Force struct{ Status engine.Status }
	// Mock scripts every leaf that matches or, if none does, every branch; nil gives them back their own behaviour.
	Mock struct {
		Mock *engine.Mock
		// Optional is set if it is no error for nothing to match.
		Optional bool
	}
	// Like makes every node that matches behave as a known kind, from the start of the run.
	Like struct {
		Kind  string
		Ports []engine.PortValue
		// Optional is as for a Mock.
		Optional bool
	}
	// Set assigns to a key of the root, or of the subtree that the line names.
	Set struct {
		Key   string
		Value *script.Program
	}
	// Vary gives a key, named as for Set, the first of some values. A search may give it any of them between two ticks.
	Vary struct {
		Key    string
		Values []*script.Program
	}
	// Unset removes a key, as Set names it.
	Unset struct{ Key string }
	// Period sets the host's sleep between ticks, and how it ticks.
	Period struct {
		Period  time.Duration
		Ticking Ticking
	}
	// Loop sets whether Play goes on after the root finishes.
	Loop struct{ On bool }
	// Ros chooses the release, from the start of the run.
	Ros struct{ Release dialect.Release }
	// Btcpp chooses the library, from the start of the run.
	Btcpp struct{ Library dialect.Library }
	// At does a command when the clock gets there.
	At struct {
		Time engine.Time
		Then Command
	}
	// Print shows a value, or the root blackboard if Value is nil.
	Print struct{ Value *script.Program }
	// Say shows a text.
	Say struct{ Text string }
	// Expect asserts what the node did in the latest tick.
	Expect struct{ Outcome engine.Outcome }
	// ExpectThat asserts a condition.
	ExpectThat struct{ Condition *script.Program }
	// Invariant asserts from now on that a check always holds, or that it never does.
	Invariant struct {
		Never     bool
		Outcome   engine.Outcome // of the node, if Condition is nil
		Condition *script.Program
		While     Word // a selector; if not empty, the check counts only while that node is RUNNING
	}
	// Reach searches for the fewest ticks after which the node has done something.
	Reach struct {
		Outcome engine.Outcome // Unticked stands for any return
		While   Word           // as for Invariant
	}
	// Verify proves the rules so far for every run, or finds one that breaks them.
	Verify struct{}
	// Diff compares every run with those of another file or, if Path is empty, of the tree before the last reload.
	Diff struct{ Path string }
	// Move goes through the run without adding to it, except by ticks.
	Move struct{ Stride Stride }
	// MoveBack is a Move in reverse.
	MoveBack struct{ Stride Stride }
	// Continue goes on to a breakpoint, or until the root finishes.
	Continue struct{}
	// ContinueBack goes back to the last hit of a breakpoint, or to the start.
	ContinueBack struct{}
	// Forward goes to the end of the next tick: along the recorded run if there is any, else by ticking.
	Forward struct{}
	// Back returns to just before the latest tick began, Ticks times over, or else to the last write of
	// a key, which it names as Set does.
	Back struct {
		Ticks int
		Key   string
	}
	// Goto goes to the end of a recorded tick, to the last moment at a time, or to the end of the run.
	Goto struct {
		Tick       int
		Time       engine.Time
		Timed, End bool
	}
	// Break stops the run at the nodes that match.
	Break struct {
		On  engine.Outcome // Unticked stands for the node's entry
		Hit int            // if not 0, only that hit since the start of the run counts
		If  *script.Program
	}
	// Watch stops the run when a key, named as for Set, changes.
	Watch struct{ Key string }
	// Delete removes the breakpoint with a number, or all of them.
	Delete struct{ Number int }
	// Why explains what the node did or did not do.
	Why struct{}
	// Resume goes back to an earlier session on this tree; 1 is the latest.
	Resume struct{ Session int }
	// Define adds a kind of node to the tree's catalog. It holds from the start, wherever it stands.
	Define struct {
		Name     string
		Category engine.Category
		Body     string // the indented lines below it
		Kind     *engine.Kind
	}
	// Lesson makes the scenario one, with a title.
	Lesson struct{ Title string }
	// Predict asks a learner what the node will have done after the commands that follow.
	Predict struct{}
	// Show makes a lesson select the node, on this page and the later ones.
	Show struct{}
	// Restart goes back to the start, keeping the set-up and the mocks.
	Restart struct{}
	// Undo returns to the run as it was before a restart or a new future; Redo takes that back.
	Undo struct{ Redo bool }
	// Save writes the run as a scenario.
	Save struct {
		Path      string
		Expects   bool
		Overwrite bool
	}
	// Include stands for the lines of another file.
	Include struct{ Path string }
	// Help shows the help.
	Help struct{}
	// Quit leaves the debugger.
	Quit struct{}
)

// PlayEnd is what ends a Play, if the root does not finish first.
type PlayEnd uint8

// The ends of a Play.
const (
	AtResult PlayEnd = iota
	AtChange
	AtTime
)

// AllTicks is the Play.Ticks that stops short of none.
const AllTicks = -1

// PlayFor returns a Play of a duration.
func PlayFor(d time.Duration) Play { return Play{End: AtTime, For: d, Ticks: AllTicks} }

// Stride is how far a Move goes.
type Stride uint8

// The strides.
const (
	Step Stride = iota
	Next
	Finish
)

// Ticking is the call with which the host ticks the tree, and so which wake-ups it heeds.
type Ticking uint8

// The ways to tick, after the library's calls.
const (
	WhileRunning Ticking = iota // heeds every wake-up
	Once                        // heeds those from within a tick
	ExactlyOnce                 // heeds none
)

var tickingNames = [...]string{Once: "once", ExactlyOnce: "exactly-once"}
