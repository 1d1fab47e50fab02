package dialect

// Quirk is one way in which some versions of the library, or some releases of Nav2, differ from the others.
type Quirk uint8

// The quirks. The table below describes each.
const (
	// The host loop and the blackboard.

	TicksAgainOnWakeUp Quirk = iota
	BlackboardHoldsText
	KeysHaveNoPrefixes
	WritesLeaveTypeOpen

	// Which nodes there are, and how they tick.

	HasVersion3Nodes
	HasVersion4Nodes
	ParallelPortsAreThresholds
	ParallelRecountsEachTick
	RerunsWithinOneTick
	TimeoutSurvivesHalt
	WhileDoElseNeedsElse
	SwitchComparesOnlyText
	SetBlackboardCopiesUnchecked
	SetBlackboardDeclaresType
	SetBlackboardErasesScriptKeys

	// How a file is read.

	HasScriptAttributes
	OutputsNeedNoBraces
	TreeIDCanBeTag
	HasSubTreePlus
	SubTreeConstantsAreText
	SubTreeModelsGiveDefaults
	ConvertsPortsOnLoad
	RefusesTreeNamedAsNode
	RefusesDeepNesting
	RefusesTwoAsyncChildren

	// Nav2.

	Nav2SleepsThroughWakeUps
	RoundRobinAlwaysWraps
	RefusedGoalWritesNoCode
	PathLongerForgetsOnReset

	quirkCount
)

var (
	version3 = versions{before: Version{Major: 4}}
	version4 = versions{from: Version{Major: 4}}
)

var quirks = [quirkCount]declaration{
	TicksAgainOnWakeUp: {
		library:     version4,
		description: "When a node asks for a wake-up during a tick, the library ticks a running tree again at once.",
	},
	BlackboardHoldsText: {
		library:     version3,
		description: "A value that comes from outside the tree is stored as text, unless a port has declared the type of its key.",
	},
	KeysHaveNoPrefixes: {
		library:     version3,
		description: "A key that begins with @ is not global, and one that begins with _ is not private.",
	},
	WritesLeaveTypeOpen: {
		library:     version3,
		description: "The first write to a key does not fix its type.",
	},
	HasVersion3Nodes: {
		library:     version3,
		description: "The library has SequenceStar and the BlackboardCheck decorators.",
	},
	HasVersion4Nodes: {
		library:     version4,
		description: "The library has SequenceWithMemory, Sleep, the script nodes, the loops and the other nodes that came with version 4.",
	},
	ParallelPortsAreThresholds: {
		library:     version3,
		description: "Parallel calls its ports success_threshold and failure_threshold, and needs the first.",
	},
	ParallelRecountsEachTick: {
		library:     version3,
		description: "Parallel counts its finished children afresh on each tick, and looks at a threshold only when its count has just grown.",
	},
	RerunsWithinOneTick: {
		library:     version3,
		description: "RetryUntilSuccessful and Repeat start their child again inside the same tick, and never yield.",
	},
	TimeoutSurvivesHalt: {
		library:     version3,
		description: "A halted Timeout leaves its timer running, so its next run inherits the old deadline.",
	},
	WhileDoElseNeedsElse: {
		library:     version3,
		description: "WhileDoElse must have all three children.",
	},
	SwitchComparesOnlyText: {
		library:     version3,
		description: "A Switch compares its variable with a case as text, and not also as a number or an enum.",
	},
	SetBlackboardCopiesUnchecked: {
		library:     version3,
		description: "SetBlackboard copies another entry as it is, even if that is empty or of another type.",
	},
	SetBlackboardDeclaresType: {
		library:     version4,
		description: "An entry that SetBlackboard creates keeps the type of its first value.",
	},
	SetBlackboardErasesScriptKeys: {
		library:     version4,
		description: "SetBlackboard erases the value of a key that a script created. bttui writes the value, and only `check` reports the fault.",
	},
	HasScriptAttributes: {
		library:     version4,
		description: "Any node may carry scripts in _skipIf, _while, _post and the like.",
	},
	OutputsNeedNoBraces: {
		library:     version3,
		description: "An output port may name its key without braces.",
	},
	TreeIDCanBeTag: {
		library:     version3,
		description: "An element whose tag is the ID of a tree calls that tree.",
	},
	HasSubTreePlus: {
		library:     version3,
		description: "A SubTree names keys without braces and may have __shared_blackboard. Only a SubTreePlus takes braces, constants and __autoremap.",
	},
	SubTreeConstantsAreText: {
		library:     version3,
		description: "A constant that is passed to a subtree stays text, even if it spells a number.",
	},
	SubTreeModelsGiveDefaults: {
		library:     version4,
		description: "A call that leaves out a port of its tree's model gets the model's default, and is refused if there is none.",
	},
	ConvertsPortsOnLoad: {
		library:     version4,
		description: "The library refuses a file in which a typed port, even an output, has neither a {key} nor a text that converts. An empty text is no number.",
	},
	RefusesTreeNamedAsNode: {
		library:     version4,
		description: "The library refuses a tree whose ID is the name of a built-in node.",
	},
	RefusesDeepNesting: {
		library:     version4,
		description: "The library refuses a tree that nests deeper than 256 levels.",
	},
	RefusesTwoAsyncChildren: {
		library:     version4,
		description: "The library refuses a ReactiveSequence with more than one AsyncSequence among its children.",
	},
	Nav2SleepsThroughWakeUps: {
		nav2:        releases{through: Jazzy},
		description: "Nav2's loop sleeps its full period even when a node asks for a wake-up.",
	},
	RoundRobinAlwaysWraps: {
		nav2:        releases{through: Kilted},
		description: "RoundRobin goes on from its last child to its first, whatever wrap_around says.",
	},
	RefusedGoalWritesNoCode: {
		nav2:        releases{through: Kilted},
		description: "An action whose server refuses its goal fails and leaves the last error code as it was.",
	},
	PathLongerForgetsOnReset: {
		nav2:        releases{from: Iron, through: Iron},
		description: "PathLongerOnApproach forgets the earlier path whenever its parent resets it.",
	},
}

// Description says in a sentence or two what a dialect with the quirk does.
func (q Quirk) Description() string { return quirks[q].description }

// declaration says what a quirk is and who has it. A range that is left out does not restrict it.
type declaration struct {
	library     versions
	nav2        releases
	description string
}

func (q *declaration) appliesTo(d Dialect) bool {
	return q.library.contain(d.Library) && q.nav2.contain(d.Release)
}

// versions is a range of library versions. from is the first that has a quirk, and before is the first that
// no longer has it. A zero end is open.
type versions struct{ from, before Version }

func (r versions) contain(v Version) bool {
	return v.Compare(r.from) >= 0 && (r.before == Version{} || v.Compare(r.before) < 0)
}

// releases is a range of ROS releases that includes both of its ends. A zero end is open.
type releases struct{ from, through Release }

func (r releases) contain(release Release) bool {
	return release >= r.from && (r.through == 0 || release <= r.through)
}
