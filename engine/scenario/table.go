package scenario

import (
	"strings"

	"bttui/engine/dialect"
)

// This file is the table of verbs, in the order of the manual.

// Sets of traits that several verbs share.
const (
	stepping    = Moves | Steps | Navigates
	setting     = Journalled | SurvivesRestart
	immediate   = ReadOnly | Immediate
	inspecting  = immediate | Inspects | Schedulable
	lookingBack = Moves | ReadOnly | Inspects | Schedulable | Check | LooksBack
)

func runVerbs() []Verb {
	return []Verb{
		{
			Name: "tick", Group: run, parse: parseTick,
			makes: []declaration{declare[Tick](Moves | Journalled | RunsTree)},
			Forms: []Form{{Syntax: "[N]", Help: "Tick the root, or finish the tick under way. The clock stands still."}},
		},
		{
			Name: "advance", Group: run, parse: parseAdvance,
			makes: []declaration{
				declare[Advance](Moves | Journalled | RunsTree | BetweenTicks),
				declare[AdvanceNext](Moves | Journalled | RunsTree | BetweenTicks),
			},
			Forms: []Form{
				{Syntax: "DURATION", Help: "Move the clock. Timers fire; nothing is ticked."},
				{Syntax: "next", Help: "Move the clock to the next moment that matters."},
			},
		},
		{
			Name: "play", Group: run, parse: parsePlay,
			makes: []declaration{declare[Play](Moves | Journalled | RunsTree)},
			Forms: []Form{
				{Help: "Tick and sleep as a robot's loop does, until the root finishes."},
				{Syntax: "DURATION [then N ticks]", Help: "Play for at most that long, making all the ticks of the last instant or only N."},
				{Syntax: "change", Help: "Play until something happens that did not in the tick before."},
			},
		},
		{
			Name: "step", Group: run, parse: only(Move{Stride: Step}),
			makes: []declaration{declare[Move](stepping | RunsTree)},
			Forms: []Form{{Help: "Go to the next entry, return or halt of a node."}},
		},
		{
			Name: "next", Group: run, parse: only(Move{Stride: Next}),
			makes: []declaration{declare[Move](stepping | RunsTree)},
			Forms: []Form{{Help: "Like step, but go over the node that is about to tick."}},
		},
		{
			Name: "finish", Group: run, parse: only(Move{Stride: Finish}),
			makes: []declaration{declare[Move](stepping | RunsTree)},
			Forms: []Form{{Help: "Go on until the parent of this node returns."}},
		},
		{
			Name: "continue", Group: run, parse: only(Continue{}),
			makes: []declaration{declare[Continue](Moves | Navigates | RunsTree)},
			Forms: []Form{{Help: "Go on until the root finishes or a breakpoint is hit."}},
		},
		{
			Name: "until", Group: run, parse: parseUntil,
			makes: []declaration{declare[Until](stepping | Journalled | RunsTree)},
			Forms: []Form{
				{Syntax: "NODE enter|return|halt|ask [N]", Help: "Run a tick up to that point of the node's Nth visit, and pause there."},
				{Syntax: "NODE line LINE [N]", Help: "The same, up to a line of a node that a scenario defines."},
			},
		},
		{
			Name: "period", Group: run, parse: parsePeriod,
			makes: []declaration{declare[Period](setting | Schedulable)},
			Forms: []Form{
				{Syntax: "DURATION", Help: "Set how long play sleeps between ticks: 100ms, or 10ms for a Nav2 tree."},
				{Syntax: "DURATION once|exactly-once", Help: "The same, for a robot that calls tickOnce or tickExactlyOnce and sleeps through wake-ups."},
			},
		},
		{
			Name: "loop", Group: run, parse: parseLoop,
			makes: []declaration{declare[Loop](setting | Schedulable)},
			Forms: []Form{{Syntax: "on|off", Help: "Let play go on after the root finishes, memory kept."}},
		},
	}
}

func rewindVerbs() []Verb {
	return []Verb{
		{
			Name: "back", Group: rewind, parse: parseBack,
			makes: []declaration{declare[Back](Moves | OnSubtree)},
			Forms: []Form{
				{Syntax: "[N]", Help: "Return to just before the latest tick began. A new input there starts a new future."},
				{Syntax: "to KEY", Help: "Return to the last write of a key."},
			},
		},
		{
			Name: "forward", Group: rewind, parse: only(Forward{}),
			makes: []declaration{declare[Forward](Moves | RunsTree)},
			Forms: []Form{{Help: "Go to the end of the next tick, along the recorded run if there is any."}},
		},
		{
			Name: "goto", Group: rewind, parse: parseGoto,
			makes: []declaration{declare[Goto](Moves)},
			Forms: []Form{
				{Syntax: "TICK", Help: "Go to the end of a tick of the recorded run."},
				{Syntax: "TIME", Help: "Go to its last moment at a time."},
				{Syntax: "end", Help: "Go to its end."},
			},
		},
		{
			Name: "reverse-step", Group: rewind, parse: only(MoveBack{Stride: Step}),
			makes: []declaration{declare[MoveBack](stepping)},
			Forms: []Form{{Help: "Go back one entry, return or halt."}},
		},
		{
			Name: "reverse-next", Group: rewind, parse: only(MoveBack{Stride: Next}),
			makes: []declaration{declare[MoveBack](stepping)},
			Forms: []Form{{Help: "Like reverse-step, but go back over the node that has just returned."}},
		},
		{
			Name: "reverse-finish", Group: rewind, parse: only(MoveBack{Stride: Finish}),
			makes: []declaration{declare[MoveBack](stepping)},
			Forms: []Form{{Help: "Go back to the entry of this node's parent."}},
		},
		{
			Name: "reverse-continue", Group: rewind, parse: only(ContinueBack{}),
			makes: []declaration{declare[ContinueBack](stepping)},
			Forms: []Form{{Help: "Go back to the last hit of a breakpoint, or to the start."}},
		},
	}
}

func breakpointVerbs() []Verb {
	return []Verb{
		{
			Name: "break", Group: stop, parse: parseBreak,
			makes: []declaration{declare[Break](Breakpoint | immediate | ManyNodes)},
			Forms: []Form{{Syntax: "NODE [on running|success|failure|skipped|halt] [hit N] [if EXPR]", Help: "Stop when a node that matches is entered, returns that or is halted; with hit, only the Nth time since the start."}},
		},
		{
			Name: "watch", Group: stop, parse: parseWatch,
			makes: []declaration{declare[Watch](Breakpoint | immediate | OnSubtree)},
			Forms: []Form{{Syntax: "KEY", Help: "Stop when the key's value changes."}},
		},
		{
			Name: "delete", Group: stop, parse: parseDelete,
			makes: []declaration{declare[Delete](Moves | immediate)},
			Forms: []Form{{Syntax: "[N]", Help: "Remove that breakpoint or watchpoint, or all of them."}},
		},
	}
}

func worldVerbs() []Verb {
	return []Verb{
		{
			Name: "mock", Group: world, parse: parseMock,
			makes: []declaration{
				declare[Mock](setting | Schedulable | ManyNodes | OnLeaves),
				declare[Like](setting | Rebuilds | ManyNodes | NotOnSubtree),
			},
			Forms: []Form{
				{Syntax: "NODE success|failure|running [after TIME] [with OUTPUTS] [do SCRIPT] [N times], ...", Help: "Script every leaf that matches, or else a whole branch, one outcome for each run. * is every stand-in with no other mock."},
				{Syntax: "NODE when EXPR", Help: "Succeed while that is true, and fail otherwise. A name is a port of the node, or else a key."},
				{Syntax: "NODE any", Help: "Let a search try any result at any time. A plain run succeeds at once."},
				{Syntax: "NODE ask|off", Help: "Stop at the leaf and ask, or remove its mock."},
				{Syntax: "NODE like KIND [PORT=VALUE ...]", Help: "Make an unknown node behave as a known kind, from the start of the run."},
			},
		},
		{
			Name: "mock?", Group: world, parse: parseOptionalMock,
			makes: []declaration{
				declare[Mock](setting | Schedulable | ManyNodes | OnLeaves),
				declare[Like](setting | Rebuilds | ManyNodes | NotOnSubtree),
			},
			Forms: []Form{{Syntax: "NODE ...", Help: "Any form of mock, but it is no error if nothing matches. It is for a scenario that several trees share."}},
		},
		{
			Name: "force", Group: world, parse: parseForce,
			makes: []declaration{declare[Force](Journalled | Schedulable)},
			Forms: []Form{{Syntax: "NODE success|failure|running|skipped|off", Help: "Make the node's next tick return this, halting what runs below it. It also answers a mock that asks."}},
		},
		{
			Name: "halt", Group: world, parse: parseHalt,
			makes: []declaration{declare[Halt](Moves | Journalled | Schedulable | RunsTree | BetweenTicks)},
			Forms: []Form{{Syntax: "[NODE]", Help: "Halt the tree, or one running node without telling its parent."}},
		},
		{
			Name: "set", Group: world, parse: parseSet,
			makes: []declaration{declare[Set](Journalled | Schedulable | OnSubtree | ManyNodes)},
			Forms: []Form{{Syntax: "KEY EXPR", Help: "Assign to a key. SUBTREE/KEY reaches a subtree's, in every call that matches. A lone word that is no key is text."}},
		},
		{
			Name: "vary", Group: world, parse: parseVary,
			makes: []declaration{declare[Vary](setting | OnSubtree)},
			Forms: []Form{{Syntax: "KEY VALUE, VALUE, ...", Help: "Set a key to the first value, and let a search give it any of them between two ticks."}},
		},
		{
			Name: "unset", Group: world, parse: parseUnset,
			makes: []declaration{declare[Unset](Journalled | Schedulable | OnSubtree)},
			Forms: []Form{{Syntax: "KEY", Help: "Remove a key, and with it its type."}},
		},
		{
			Name: "at", Group: world, parse: parseAtTime,
			makes: []declaration{declare[At](setting)},
			Forms: []Form{{Syntax: "TIME COMMAND", Help: "When the clock gets there, do a command that neither ticks nor moves the clock."}},
		},
		{
			Name: "ros", Group: world, parse: parseRos,
			makes: []declaration{declare[Ros](setting | Rebuilds)},
			Forms: []Form{{Syntax: strings.Join(dialect.ReleaseNames, "|"), Help: "Choose the ROS release whose Nav2 is followed, from the start of the run."}},
		},
		{
			Name: "btcpp", Group: world, parse: parseBtcpp,
			makes: []declaration{declare[Btcpp](setting | Rebuilds)},
			Forms: []Form{{Syntax: "VERSION", Help: "Choose the library, from the start of the run: 3, 4, 4.8 or a release such as 4.8.3."}},
		},
	}
}

func lookVerbs() []Verb {
	return []Verb{
		{
			Name: "why", Group: look, parse: onNode(Why{}),
			makes: []declaration{declare[Why](Moves | ReadOnly)},
			Forms: []Form{{Syntax: "NODE", Help: "Explain what the node did in the latest tick, or why it did nothing."}},
		},
		{
			Name: "timing", Group: look, parse: perhapsOnNode(Timing{}),
			makes: []declaration{declare[Timing](Moves | ReadOnly)},
			Forms: []Form{{Syntax: "[NODE]", Help: "Say how long the node can take over every run. With no node, also what can hang the tree, and each Timeout's margin."}},
		},
		{
			Name: "worst-case", Group: look, parse: perhapsOnNode(WorstCase{}),
			makes: []declaration{declare[WorstCase](Moves | Navigates)},
			Forms: []Form{{Syntax: "[NODE]", Help: "Start over, and play a run in which the node, or the root, takes its longest."}},
		},
		{
			Name: "print", Group: look, parse: parsePrint,
			makes: []declaration{declare[Print](Moves | inspecting)},
			Forms: []Form{{Syntax: "[EXPR]", Help: "Show a value, or the root blackboard."}},
		},
		{
			Name: "reach", Group: look, parse: parseReach,
			makes: []declaration{declare[Reach](Moves | ReadOnly | RunsTree)},
			Forms: []Form{{Syntax: "NODE [success|failure|running|skipped|halted] [while NODE]", Help: "Search for the fewest ticks, from here, in which the node is ticked or does that."}},
		},
		{
			Name: "diff", Group: look, parse: parseDiff,
			makes: []declaration{declare[Diff](Moves | ReadOnly | PromptOnly)},
			Forms: []Form{{Syntax: "[FILE]", Help: "At the prompt: find a run in which the tree differs from what it was before the last reload, or from another file."}},
		},
	}
}

func checkVerbs() []Verb {
	return []Verb{
		{
			Name: "expect", Group: check, parse: parseExpect,
			makes: []declaration{
				declare[Expect](Moves | inspecting | Check),
				declare[ExpectThat](Moves | inspecting | Check),
				declare[ExpectCounts](lookingBack),
				declare[ExpectOrder](lookingBack),
				declare[ExpectError](Moves | immediate | Inspects | Check),
			},
			Forms: []Form{
				{Syntax: "NODE success|failure|running|skipped|halted|unticked", Help: "Check what the node did in the latest tick."},
				{Syntax: "that EXPR", Help: "Check a condition on the root blackboard."},
				{Syntax: "NODE started|success|failure|finished|halted|skipped [at least|at most] N times, ...", Help: "Check how often that event has happened since the start."},
				{Syntax: "order EVENT [at TIME], EVENT [at TIME], ...", Help: "Check that the events have happened in this order, with anything in between."},
				{Syntax: "NODE error", Help: "Check that the line before ended in an error of the node or below it, and go on."},
			},
		},
		{
			Name: "always", Group: check, parse: parseAlways,
			makes: []declaration{declare[Invariant](setting | Check)},
			Forms: []Form{
				{Syntax: "NODE success|failure|running|skipped|halted|unticked [while NODE]", Help: "From now on, check that the node does this in every tick, or in each that leaves another running."},
				{Syntax: "[while NODE] that EXPR", Help: "The same for a condition."},
			},
		},
		{
			Name: "never", Group: check, parse: parseNever,
			makes: []declaration{declare[Invariant](setting | Check)},
			Forms: []Form{
				{Syntax: "NODE success|failure|running|skipped|halted|unticked [while NODE]", Help: "From now on, check that the node never does this."},
				{Syntax: "[while NODE] that EXPR", Help: "The same for a condition."},
			},
		},
		{
			Name: "eventually", Group: check, parse: parseEventually,
			makes: []declaration{declare[Eventually](setting | Check)},
			Forms: []Form{{Syntax: "EVENT [within DURATION]", Help: "Check that it happens from now on, in time and before the scenario ends."}},
		},
		{
			Name: "whenever", Group: check, parse: parseWhenever,
			makes: []declaration{declare[Whenever](setting | Check)},
			Forms: []Form{{Syntax: "EVENT then EVENT [within DURATION]", Help: "From now on, check that each of the first is followed by the second, in time and before the scenario ends."}},
		},
		{
			Name: "verify", Group: check, parse: only(Verify{}),
			makes: []declaration{declare[Verify](Moves | ReadOnly | Check)},
			Forms: []Form{{Help: "Prove the always, never, eventually and whenever lines so far for every run from the set-up, or find one that breaks them."}},
		},
	}
}

func sessionVerbs() []Verb {
	return []Verb{
		{
			Name: "restart", Group: session, parse: only(Restart{}),
			makes: []declaration{declare[Restart](Moves)},
			Forms: []Form{{Help: "Go back to the start, keeping the set-up and the mocks."}},
		},
		{
			Name: "undo", Group: session, parse: only(Undo{}),
			makes: []declaration{declare[Undo](Moves)},
			Forms: []Form{{Help: "Bring back the run that a restart or a new future replaced."}},
		},
		{
			Name: "redo", Group: session, parse: only(Undo{Redo: true}),
			makes: []declaration{declare[Undo](Moves)},
			Forms: []Form{{Help: "Take an undo back."}},
		},
		{
			Name: "resume", Group: session, parse: parseResume,
			makes: []declaration{declare[Resume](Moves | PromptOnly)},
			Forms: []Form{{Syntax: "[N]", Help: "At the prompt: go back to the last session on this tree, or to the Nth last."}},
		},
		{
			Name: "include", Group: session, parse: parseInclude,
			makes: []declaration{declare[Include](FileOnly)},
			Forms: []Form{{Syntax: "FILE", Help: "In a scenario file: the lines of another, found beside it."}},
		},
		{
			Name: "save", Group: session, parse: parseSave,
			makes: []declaration{declare[Save](PromptOnly | immediate)},
			Forms: []Form{{Syntax: "FILE [with expect]", Help: "At the prompt: write the run as a scenario, optionally with checks of what happened."}},
		},
		{
			Name: "save!", Group: session, parse: parseOverwritingSave,
			makes: []declaration{declare[Save](PromptOnly | immediate)},
			Forms: []Form{{Syntax: "FILE [with expect]", Help: "Like save, but replace a file without asking."}},
		},
		{
			Name: "help", Group: session, parse: only(Help{}),
			makes: []declaration{declare[Help](PromptOnly | immediate)},
			Forms: []Form{{Help: "At the prompt: list the keys and the commands."}},
		},
		{
			Name: "quit", Group: session, parse: only(Quit{}),
			makes: []declaration{declare[Quit](PromptOnly | immediate)},
			Forms: []Form{{Help: "At the prompt: leave the debugger."}},
		},
	}
}
