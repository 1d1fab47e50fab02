package scenario

import "reflect"

// Traits is a set of facts about a sort of command. The table of verbs declares them, so that other code asks
// what a command is like and not which command it is.
type Traits uint32

// The traits.
const (
	// Moves marks a command that ends a scenario's set-up. The lines before the first such command are set-up.
	Moves Traits = 1 << iota
	// Journalled marks a command that a journal can hold, and so one that is played again on a reload.
	Journalled
	// PromptOnly marks a command that only the debugger's prompt accepts.
	PromptOnly
	// FileOnly marks a command that only a scenario file can hold. It does nothing to the run.
	FileOnly
	// Loads marks a command that changes which files a tree is read from. It holds wherever it stands.
	Loads
	// Schedulable marks a command that `at` can hold.
	Schedulable

	// ReadOnly marks a command that neither changes the run nor moves in it.
	ReadOnly
	// Immediate marks a ReadOnly command that answers at once, so that real-time play need not stop for it.
	Immediate
	// Inspects marks a command that only shows or checks something at the run's moment.
	Inspects
	// Check marks an expectation or an invariant.
	Check
	// LooksBack marks a check that needs to have heard the run from its start.
	LooksBack
	// Breakpoint marks a command that sets a breakpoint or a watchpoint.
	Breakpoint

	// RunsTree marks a command that cannot be done while a leaf waits for an answer.
	RunsTree
	// BetweenTicks marks a command that first finishes the tick under way.
	BetweenTicks
	// Steps marks a command that goes to a point inside a tick.
	Steps
	// Navigates marks a command after which the user wants to see where the run is.
	Navigates
	// Rebuilds marks a command that changes the tree, and so holds from the start of the run.
	Rebuilds
	// SurvivesRestart marks a choice of behaviour that a restart keeps, wherever in the run the user made it.
	SurvivesRestart

	// ManyNodes marks a command that applies to every node that its selector matches.
	ManyNodes
	// OnLeaves marks a command that applies to the leaves that match, and to other nodes only if none does.
	OnLeaves
	// OnSubtree marks a command about a key, whose node is the SubTree that has the key.
	OnSubtree
	// NotOnSubtree marks a command that applies to any node but a SubTree.
	NotOnSubtree
)

// Has reports whether a command has any of some traits. A nil command has none.
func Has(command Command, traits Traits) bool {
	return traitsByType[reflect.TypeOf(command)]&traits != 0
}

// Is reports whether the line's command has any of some traits.
func (l Line) Is(traits Traits) bool { return Has(l.Command, traits) }

// IsCheck reports whether the line is an expectation or an invariant, for now or for later.
func (l Line) IsCheck() bool { return Has(l.Action(), Check) }

// declaration gives the traits of one type of command.
type declaration struct {
	command reflect.Type
	traits  Traits
}

func declare[C Command](traits Traits) declaration {
	return declaration{command: reflect.TypeFor[C](), traits: traits}
}

var traitsByType = map[reflect.Type]Traits{}
