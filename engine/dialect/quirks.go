package dialect

import "iter"

// Quirk is one way in which some versions of the library, or some releases of Nav2, differ from the others.
type Quirk uint8

// The quirks. The table below describes each.
const (
	// The host loop and the blackboard.

	TicksAgainOnWakeUp Quirk = iota
	BlackboardHoldsText
	KeysHaveNoPrefixes
	WritesLeaveTypeOpen
	GlobalOutputsAreLost
	RealsMayHaveLeadingSigns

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
	SetBlackboardWritesAsPort
	HasTryCatch
	PreconditionRereadsGuard
	AnyRunEndsSkipping
	SkippedCountPilesUp
	NoRunsMeansSkipped
	RetryReadsCountOnce
	DelayNeverWaits
	UpdatedDecoratorsAbandonChild
	LoopUsesUpLiteral
	LoopPopsSharedQueue
	LoopUsesUpText
	SwitchComparesFront

	// Scripts.

	ScriptsHaveOldSyntax
	ScriptsRefuseMixedOperators
	ComparisonsRefuseOperators
	ArithmeticGroupsFromRight
	AndBindsLikeOr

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
	RefusesLongFormBelowReactive
	VerifiesLongFormByID
	RefusesStrayAutoRemap
	RefusesTreeWithoutID
	RefusesOddNames
	RefusesTwinSubTrees

	// Nav2.

	Nav2SleepsThroughWakeUps
	RoundRobinAlwaysWraps
	RefusedGoalWritesNoCode
	PathLongerForgetsOnReset

	quirkCount
)

var (
	version3 = versions{before: Version{Major: 4}}
	version4 = versions{from: v4(0, 0)}
)

// version4Before is the range of the releases of version 4 before one.
func version4Before(minor, patch uint8) versions {
	return versions{from: v4(0, 0), before: v4(minor, patch)}
}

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
	GlobalOutputsAreLost: {
		rare:        true,
		library:     version4Before(6, 1),
		bug:         true,
		description: "A port or a SetBlackboard that writes an @key does not reach the root blackboard.",
	},
	RealsMayHaveLeadingSigns: {
		library:     versions{before: v4(9, 0)},
		description: "A real number in a port may begin with spaces or a plus sign.",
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
		library:     versions{before: v4(7, 0)},
		description: "SetBlackboard copies another entry as it is, even if that is empty or of another type, and the copy does not count as an update.",
	},
	SetBlackboardDeclaresType: {
		library:     versions{from: v4(7, 0)},
		description: "An entry that SetBlackboard creates keeps the type of its first value.",
	},
	SetBlackboardErasesScriptKeys: {
		library:     versions{from: v4(7, 0)},
		bug:         true,
		description: "SetBlackboard erases the value when it writes text to a key that has no declared type, such as one that a script created. The next time, it throws.",
	},
	SetBlackboardWritesAsPort: {
		library:     version4Before(7, 0),
		description: "SetBlackboard writes text as an output port does, so a key that has no declared type becomes text.",
	},
	HasTryCatch: {
		library:     versions{from: v4(9, 0)},
		description: "The library has TryCatch.",
	},
	PreconditionRereadsGuard: {
		library:     version4Before(7, 0),
		description: "Precondition reads its script on every tick, and not only on entry. If that turns false, it leaves its child running.",
	},
	AnyRunEndsSkipping: {
		library:     version4Before(7, 0),
		description: "A Sequence or a Fallback is not SKIPPED once a child has returned RUNNING, even if that child is then skipped.",
	},
	SkippedCountPilesUp: {
		library:     versions{from: v4(7, 0), before: v4(7, 2)},
		bug:         true,
		description: "A Sequence or a Fallback whose children are all skipped is SKIPPED only the first time, unless its parent resets it.",
	},
	NoRunsMeansSkipped: {
		library:     version4Before(7, 0),
		description: "Repeat and RetryUntilSuccessful are SKIPPED if their count is 0, and not SUCCESS and FAILURE.",
	},
	RetryReadsCountOnce: {
		library:     version4Before(7, 0),
		description: "RetryUntilSuccessful reads num_attempts once in a tick, and not again after each attempt.",
	},
	DelayNeverWaits: {
		rare:        true,
		library:     versions{from: v4(8, 3), before: v4(9, 0)},
		bug:         true,
		description: "Delay does not read delay_msec, and waits for 0 ms.",
	},
	UpdatedDecoratorsAbandonChild: {
		library:     version4Before(9, 0),
		bug:         true,
		description: "SkipUnlessUpdated and WaitValueUpdate do not pass a halt on, so their child goes on running.",
	},
	LoopUsesUpLiteral: {
		library:     version4Before(7, 0),
		bug:         true,
		description: "A Loop uses up a queue that is written in its port, so that is empty on its next run.",
	},
	LoopPopsSharedQueue: {
		library:     version4Before(9, 0),
		description: "A Loop makes its key a queue, and takes the items out of that. It throws on a key that was text before, such as a constant of a SubTree.",
	},
	LoopUsesUpText: {
		library:     versions{from: v4(9, 0), before: v4(9, 1)},
		bug:         true,
		description: "A Loop reads the text in its key only once, so its queue is used up on its next run.",
	},
	SwitchComparesFront: {
		library:     version4Before(10, 0),
		bug:         true,
		description: "A Switch compares only the numbers at the front of two texts, and first as integers, so 1.5 matches 1.7.",
	},
	ScriptsHaveOldSyntax: {
		library:     version4Before(9, 0),
		description: "Scripts need a semicolon between statements and take none after the last. They refuse `a = b = 1`, a second `?` without parentheses, and text that is not ASCII. They take double quotes, `+1` and names that are not ASCII, and `true` is an integer.",
	},
	ScriptsRefuseMixedOperators: {
		library:     version4Before(9, 0),
		description: "A script needs parentheses to have arithmetic in one expression with `!` or a bit operator and, from 4.7.0, either of those with `..`.",
	},
	ComparisonsRefuseOperators: {
		library:     version4Before(7, 0),
		description: "A script needs parentheses to have a comparison in one expression with any operator but `&&` and `||`, so `a == -1` does not parse.",
	},
	ArithmeticGroupsFromRight: {
		library:     versions{from: v4(7, 0), before: v4(9, 0)},
		bug:         true,
		description: "Scripts calculate from the right, so `10-3-2` is 9 and `12/3*2` is 2.",
	},
	AndBindsLikeOr: {
		library:     version4Before(9, 0),
		description: "In scripts `&&` binds no tighter than `||`, so `a || b && c` means `(a || b) && c`.",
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
		library:     versions{before: v4(9, 1)},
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
		library:     versions{from: v4(6, 2)},
		description: "The library refuses a tree whose ID is the name of a node.",
	},
	RefusesDeepNesting: {
		library:     versions{from: v4(9, 0)},
		description: "The library refuses a tree that nests deeper than 256 levels.",
	},
	RefusesTwoAsyncChildren: {
		library:     versions{from: v4(7, 0)},
		description: "The library refuses a ReactiveSequence with more than one AsyncSequence among its children.",
	},
	RefusesLongFormBelowReactive: {
		library:     versions{from: v4(7, 0)},
		bug:         true,
		description: "The library refuses an `<Action>`, `<Condition>`, `<Decorator>` or `<Control>` tag directly below a ReactiveSequence.",
	},
	VerifiesLongFormByID: {
		library:     versions{from: v4(7, 3)},
		description: "The library checks a tag such as `<Control ID=\"ReactiveSequence\">` as it does the node of that ID.",
	},
	RefusesStrayAutoRemap: {
		library:     version4Before(7, 0),
		description: "The library refuses `_autoremap` on a node that is no SubTree.",
	},
	RefusesTreeWithoutID: {
		library:     versions{from: v4(6, 2)},
		description: "The library refuses a tree with no ID, unless it is the only element in its file.",
	},
	RefusesOddNames: {
		library:     versions{from: v4(8, 4)},
		description: "The library refuses the ID Root, an ID with a space, a dot or certain other signs, and a name with a control character.",
	},
	RefusesTwinSubTrees: {
		library:     versions{from: v4(8, 4)},
		description: "The library refuses two SubTree nodes of one name in a tree.",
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

// Quirks yields them all, in the order of the manual.
func Quirks() iter.Seq[Quirk] {
	return func(yield func(Quirk) bool) {
		for quirk := range quirkCount {
			if !yield(quirk) {
				return
			}
		}
	}
}

// IsBug reports whether the quirk is plainly a mistake, as against a choice that has changed.
func (q Quirk) IsBug() bool { return quirks[q].bug }

// Versions returns the first version that has the quirk, and the first that no longer has it. A zero end is open.
func (q Quirk) Versions() (from, before Version) {
	return quirks[q].library.from, quirks[q].library.before
}

// Releases returns the first and the last release that have the quirk. A zero end is open.
func (q Quirk) Releases() (from, through Release) { return quirks[q].nav2.from, quirks[q].nav2.through }

// declaration says what a quirk is and who has it. A range that is left out does not restrict it.
type declaration struct {
	library versions
	nav2    releases
	bug     bool
	// rare marks a quirk that so few robots have that a guess needs no word on it, unless their ROS release is known.
	rare        bool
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
