package engine

import (
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// Traits are what a kind says about itself for the analyses that do not tick it: `check`, coverage, `reach`,
// and the explanations of a robot's log. Each trait is a promise that those rely on. The zero value of each
// promises nothing, and the analyses then assume that the node might do anything.
//
// What concerns a single port is declared on that Port.
type Traits struct {
	// Outcomes returns every status that a node could return, judged from its place in the tree.
	Outcomes func(*Shape) Outcomes
	// Bug returns the known bug that a node is likely to meet, under the dialects that have it.
	Bug func(*Spec) dialect.Quirk

	Flow    FlowTraits
	Timing  TimingTraits
	Data    DataTraits
	Loading LoadingTraits
}

// FlowTraits say how a node ticks and resets its children.
type FlowTraits struct {
	// GoesOnAfter is the result after which a control moves on to its next child: Success for a sequence,
	// and Failure for a fallback.
	GoesOnAfter Status
	// Reactive means that each tick begins at the first child, and that a child which returns RUNNING halts
	// the later ones.
	Reactive bool
	// Polls means that a child which has finished is ticked again on the next tick, while the node runs on.
	Polls bool
	// Beside says which other children are ticked while one is left running.
	Beside Siblings
	// TakesTurns means that each run of a control begins at the child after the last one that it tried, unless it has
	// failed or been halted since.
	TakesTurns bool
	// Converts is for a decorator that only changes the result of its child.
	Converts Conversion
	// Rerun is for a decorator that starts its child again after one result.
	Rerun Rerun
	// Recoveries is the port that says how often the second child may run after the first has failed.
	Recoveries PortID
	// EntryGuard is a port with a script that must be true for the child to start, and is not read while it runs.
	EntryGuard PortID
	// RefusesSkippedCondition means that it is an error for the first child to return SKIPPED.
	RefusesSkippedCondition bool
	// ResetsFailedChild means that a child which fails is reset before its next tick.
	ResetsFailedChild bool
	// ResetsOnSuccess means that the success of its children makes the node succeed and reset them.
	ResetsOnSuccess bool
	// TendsRunningChildren means that each tick of the node ticks or halts every child that is running, and that the
	// node leaves none running when it ends or is halted.
	TendsRunningChildren bool
	// Neutral returns the status with which a child has no say in what the node does, or Idle if there is none. A kind
	// that has one promises that several children in a row can do nothing to the others, or to its result, that the first of
	// them could not do alone while the rest return this status. Nor does it matter how many the rest are, as long as
	// Neutral gives the same for that number of children, with any CountsChildren port that named them all still doing so. It
	// may be nil.
	Neutral func(spec *Spec, children int) Status
	// TicksWhenHalted means that halting the node can tick one of its children.
	TicksWhenHalted bool
	// AbandonsChildren means that halting the node leaves its children as they are, and its own status to its parent.
	AbandonsChildren bool
}

// Siblings is a choice among the other children of a node's parent.
type Siblings uint8

// The choices of siblings.
const (
	NoSiblings Siblings = iota
	EarlierSiblings
	AllSiblings
)

// Conversion is what a decorator returns when its child succeeds, and when it fails.
type Conversion struct{ OnSuccess, OnFailure Status }

// Rerun says after which result a decorator starts its child again.
type Rerun struct {
	After Status
	// Limit is the port with the number of runs, where -1 is no limit. A decorator that has one may do
	// several runs without letting its host sleep.
	Limit PortID
}

// TimingTraits say how a node uses the clock, and how long it takes.
type TimingTraits struct {
	// Course describes how one run of a node goes, from which `timing` works out how long it can take. A node that
	// never returns RUNNING needs none.
	Course func(Course) Stage
	// Wait is the port with the milliseconds that the node lets pass before it does anything else.
	Wait PortID
	// Limit is the port with the milliseconds after which the node halts its child and fails. 0 is no limit.
	Limit PortID
	// Awaits says whose result a node that has just started must have before it returns the same one.
	Awaits Awaited
	// WaitsAddUp means that the node cannot succeed until its children have, one after the other.
	WaitsAddUp bool
	// StartsOverOnReset means that the node holds something back, and forgets how far it had got when its
	// parent resets it. A leaf fails while it holds back, and a decorator does not tick its child.
	StartsOverOnReset bool
	// Misses is for such a leaf. It says what comes of a reset on every tick, if that is not a lost count of time.
	Misses string
}

// Awaited is the children that a node waits for.
type Awaited uint8

// The children that a node can wait for.
const (
	NoChild    Awaited = iota
	FirstChild         // It waits for the first child's success or failure.
	EveryChild         // It waits for the success of each child, but not for a failure.
)

// DataTraits say what a node does with the blackboard.
type DataTraits struct {
	// Stores is the port whose value the node writes to the key that its Port.NamesOutput port names.
	Stores PortID
	// ToleratesUnsetKeys means that the node carries on when a port that is not Required has no value.
	ToleratesUnsetKeys bool
	// SelfContained is for a leaf that depends only on the clock, or whose point is what it writes. A
	// scenario that is made from a robot's log lets it run, and does not mock it.
	SelfContained bool
	// SucceedsOnCodes is for a condition that reads nothing but an error code. It succeeds on exactly these.
	SucceedsOnCodes []int64
	// World lists the ports whose keys something outside the tree can change between two ticks.
	World []WorldKey
}

// WorldKey is a port whose key stands for something outside the tree, with the values that a search tries in it.
type WorldKey struct {
	Port PortID
	// Tries returns values that the world could put in the key now. They must come from a finite set, or be
	// tokens; see Abstraction.Token. It may include the present value, and it changes nothing.
	Tries func(m *Machine, spec *Spec) []value.Value
	// Feeds, if set, is an output that passes the key's value on. A search then also tries the texts that the tree
	// compares that output with.
	Feeds PortID
}

// LoadingTraits say how a file's element is recognised as a node of the kind, and what is wrong with it.
type LoadingTraits struct {
	// FromNav2 means that a node of this name is taken to be of this kind only where it looks like Nav2's.
	FromNav2 bool
	// Edition tells apart the code that releases of Nav2 have for the kind. Two releases with the same one differ in nothing
	// but the kind's Ports and Codes.
	Edition uint8
	// AtMostOneChildOf is a type of which the library refuses to load two among the node's children.
	AtMostOneChildOf string
	// PortAliases are the names that other versions of the library have for the kind's ports.
	PortAliases []PortAlias
}

// PortAlias is another name of a port. A file that uses it gets a warning, and runs as it was meant to.
type PortAlias struct {
	Name string
	Port PortID
	// Implies, if set, is a further port whose default becomes ImpliedDefault when the alias is used.
	Implies        PortID
	ImpliedDefault string
}

// Shape is what Traits.Outcomes may know of one node.
type Shape struct {
	Spec *Spec
	// Children holds what each child could return.
	Children []Outcomes
	// PassedOver has a place for each child. Traits.Outcomes sets it for a child that the node can never tick.
	PassedOver []bool
}

// Child returns what a decorator's child could return.
func (s *Shape) Child() Outcomes { return s.Children[0] }

// AnyChild returns all that any of the children could return.
func (s *Shape) AnyChild() Outcomes {
	var all Outcomes
	for _, child := range s.Children {
		all |= child
	}
	return all
}

// InOrder returns the outcomes of a control that goes on to its next child after one result or a skip, and
// returns any other status at once. It marks the children that such a control cannot get to.
func (s *Shape) InOrder(goesOnAfter Status) Outcomes {
	movesOn := OutcomesOf(goesOnAfter, Skipped)
	var outcomes Outcomes
	getsHere, allMaySkip := true, true
	for i, child := range s.Children {
		if !getsHere {
			s.PassedOver[i] = true
			continue
		}
		outcomes |= child &^ movesOn
		getsHere = child.HasAny(movesOn)
		allMaySkip = allMaySkip && child.HasAny(Skips)
	}
	if getsHere {
		outcomes |= OutcomesOf(goesOnAfter)
	}
	if getsHere && allMaySkip {
		outcomes |= Skips
	}
	return outcomes
}

// StatusIn returns the status that the file gives a port, or every status if the port reads a key.
func (s *Shape) StatusIn(port PortID) Outcomes {
	if status, fixed := s.Spec.Constant(port); fixed {
		return OutcomesOf(Status(status))
	}
	return Finishes | Runs | Skips
}

// Always returns the Traits.Outcomes of a kind whose outcomes do not depend on its children or its ports.
func Always(outcomes Outcomes) func(*Shape) Outcomes {
	return func(*Shape) Outcomes { return outcomes }
}

// ChildOr returns the Traits.Outcomes of a kind that returns what a child does, or something of its own.
func ChildOr(own Outcomes) func(*Shape) Outcomes {
	return func(shape *Shape) Outcomes { return shape.AnyChild() | own }
}
