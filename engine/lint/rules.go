package lint

import (
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/source"
)

// The rules that look at a whole tree. Package btxml names those of loading.
const (
	Threshold       source.Rule = "threshold"
	LibraryLimit    source.Rule = "library-limit"
	ReactiveRestart source.Rule = "reactive-restart"
	TimerReset      source.Rule = "timer-reset"
	UnsetKey        source.Rule = "unset-key"
	NotRemapped     source.Rule = "not-remapped"
	OutputBraces    source.Rule = "output-braces"
	InputBraces     source.Rule = "input-braces"
	ScriptEffect    source.Rule = "script-effect"
	TextAsNumber    source.Rule = "text-as-number"
	StaleGuard      source.Rule = "stale-guard"
	BusyLoop        source.Rule = "busy-loop"
	UselessTimeout  source.Rule = "useless-timeout"
	Unreachable     source.Rule = "unreachable"
	SetScriptKey    source.Rule = "set-script-key"
	KnownBug        source.Rule = "known-bug"
)

// Rule describes one. Its page in the manual comes from this, and a test checks both examples.
type Rule struct {
	Name           source.Rule
	Level          Level
	Help           string
	Failing, Fixed string
	// Library is the one that the examples need, if the newest will not do.
	Library dialect.Library
	// Project is the line of the project file that turns the rule on, if it needs one.
	Project string
}

// Rules lists them, errors first.
var Rules = []Rule{
	{
		Name:  btxml.Structure,
		Level: Error,
		Help:  "The file cannot be read as trees: its XML is malformed, a tag lacks its ID, or it is past one of bttui's limits. A folder with no trees at all is reported too.",
		Failing: `<Sequence>
  <Drive>
</Sequence>`,
		Fixed: `<Sequence>
  <Drive/>
</Sequence>`,
	},
	{
		Name:  btxml.Children,
		Level: Error,
		Help:  "A node has the wrong number of children. A decorator takes exactly one, and a leaf or a SubTree none.",
		Failing: `<Inverter>
  <IsBlocked/>
  <IsDark/>
</Inverter>`,
		Fixed: `<Inverter>
  <Fallback>
    <IsBlocked/>
    <IsDark/>
  </Fallback>
</Inverter>`,
	},
	{
		Name:  btxml.MissingPort,
		Level: Error,
		Help:  "A known node lacks a port that has no default, or a call lacks one that its tree's model declares.",
		Failing: `<Repeat>
  <Wave/>
</Repeat>`,
		Fixed: `<Repeat num_cycles="3">
  <Wave/>
</Repeat>`,
	},
	{
		Name:    btxml.PortValue,
		Level:   Error,
		Help:    "A port has a text that does not convert to its type. The types of your own nodes come from a model. From version 4 on, the library converts every such text as it loads, so an empty one or an output without braces is refused too.",
		Failing: `<Sleep msec="pause"/>`,
		Fixed:   `<Sleep msec="500"/>`,
	},
	{
		Name:  btxml.UnknownPort,
		Level: Error,
		Help:  "A built-in node is given a port that it does not have.",
		Failing: `<Delay msec="500" delay_msec="500">
  <Beep/>
</Delay>`,
		Fixed: `<Delay delay_msec="500">
  <Beep/>
</Delay>`,
	},
	{
		Name:  btxml.KeyType,
		Level: Error,
		Help:  "Two ports of different types share a key.",
		Failing: `<Repeat num_cycles="{n}">
  <Sleep msec="{n}"/>
</Repeat>`,
		Fixed: `<Repeat num_cycles="2">
  <Sleep msec="200"/>
</Repeat>`,
	},
	{
		Name:    btxml.ScriptSyntax,
		Level:   Error,
		Help:    "A script does not parse, or a condition is empty.",
		Failing: `<Script code="speed := (1 + 2"/>`,
		Fixed:   `<Script code="speed := (1 + 2)"/>`,
	},
	{
		Name:  Threshold,
		Level: Error,
		Help:  "A Parallel or a ParallelAll counts to more children than it has. The library throws on its first tick.",
		Failing: `<Parallel success_count="3">
  <Scan/>
  <Drive/>
</Parallel>`,
		Fixed: `<Parallel success_count="2">
  <Scan/>
  <Drive/>
</Parallel>`,
	},
	{
		Name:  btxml.Recursion,
		Level: Error,
		Help:  "A tree calls itself, or a file includes itself, directly or through others.",
		Failing: `<Sequence>
  <Step/>
  <SubTree ID="Main"/>
</Sequence>`,
		Fixed: `<KeepRunningUntilFailure>
  <Step/>
</KeepRunningUntilFailure>`,
	},
	{
		Name:    btxml.UnknownNode,
		Level:   Error,
		Help:    "A node is neither built in nor modelled, in a project whose models are complete. A kind that the project file defines, or says is like another, counts as modelled.",
		Project: "models complete",
		Failing: `<Wave/>`,
		Fixed: `<BehaviorTree ID="Main">
  <Wave/>
</BehaviorTree>
<TreeNodesModel>
  <Action ID="Wave"/>
</TreeNodesModel>`,
	},
	{
		Name:  btxml.WrongFormat,
		Level: Error,
		Help:  "A name or a port is not the one that this file's library has: format 3's in a format 4 file, the reverse, an older spelling, or a C++ class name. If your program registers the name itself, describe it in a TreeNodesModel.",
		Failing: `<SequenceStar>
  <Pick/>
  <Place/>
</SequenceStar>`,
		Fixed: `<SequenceWithMemory>
  <Pick/>
  <Place/>
</SequenceWithMemory>`,
	},
	{
		Name:  LibraryLimit,
		Level: Error,
		Help:  "One tree nests deeper than 256 levels, which the library refuses from 4.9.0 on; a SubTree starts the count again. Or, with its subtrees expanded, it has more than 65,535 nodes, so that uids repeat and logs and Groot2 confuse the nodes.",
		Failing: `<!-- 256 times over: -->
<Inverter>
  <Check/>
</Inverter>`,
		Fixed: `<Inverter>
  <Check/>
</Inverter>`,
	},
	{
		Name:  btxml.NearMiss,
		Level: Warning,
		Help:  "An unknown node or attribute is spelt almost like a known one, or like one that only the other format has. With a model, that goes for the ports of your own nodes too. So does a key that lacks one of its braces, and a slip in the tags around the trees, such as TreeNodeModel.",
		Failing: `<inverter>
  <IsBlocked/>
</inverter>`,
		Fixed: `<Inverter>
  <IsBlocked/>
</Inverter>`,
	},
	{
		Name:  btxml.MissingSubtree,
		Level: Warning,
		Help:  "A tree that is called, or named as the main one, is not in the file, its includes, the files beside it or the other files that are being checked.",
		Failing: `<BehaviorTree ID="Main">
  <SubTree ID="Dokc"/>
</BehaviorTree>
<BehaviorTree ID="Dock">
  <Approach/>
</BehaviorTree>`,
		Fixed: `<BehaviorTree ID="Main">
  <SubTree ID="Dock"/>
</BehaviorTree>
<BehaviorTree ID="Dock">
  <Approach/>
</BehaviorTree>`,
	},
	{
		Name:  btxml.MissingInclude,
		Level: Warning,
		Help:  "An included file does not exist. With ros_pkg, source the workspace before checking.",
		Failing: `<include path="old.xml"/>
<BehaviorTree ID="Main">
  <Drive/>
</BehaviorTree>`,
		Fixed: `<BehaviorTree ID="Main">
  <Drive/>
</BehaviorTree>`,
	},
	{
		Name:  btxml.DuplicateTree,
		Level: Warning,
		Help:  "Two trees have one ID. The library silently uses the one that it reads last.",
		Failing: `<BehaviorTree ID="Main">
  <Dock/>
</BehaviorTree>
<BehaviorTree ID="Main">
  <Undock/>
</BehaviorTree>`,
		Fixed: `<BehaviorTree ID="Main">
  <Dock/>
</BehaviorTree>
<BehaviorTree ID="Leave">
  <Undock/>
</BehaviorTree>`,
	},
	{
		Name:    btxml.Ignored,
		Level:   Warning,
		Help:    "Part of what is written is read otherwise than it looks, or not at all: the rest of a number, braces on a format 3 SubTree, or a faulty bttui comment.",
		Failing: `<Sleep msec="2s"/>`,
		Fixed:   `<Sleep msec="2000"/>`,
	},
	{
		Name:  btxml.Encoding,
		Level: Warning,
		Help:  "A tag holds bytes that are not UTF-8 and the file declares no other encoding, or it declares one that bttui does not know. The bytes are kept and compared as in the library, but a scenario in UTF-8 cannot name them.",
		Failing: `<?xml version="1.0" encoding="ANSI"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Main"><Drive/></BehaviorTree>
</root>`,
		Fixed: `<?xml version="1.0" encoding="windows-1252"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Main"><Drive/></BehaviorTree>
</root>`,
	},
	{
		Name:  ReactiveRestart,
		Level: Warning,
		Help:  "A child of a reactive node takes time before it lets a later child run. On the next tick it starts again and halts that child, without end. Only what bttui knows to take time counts: Sleep, Delay and Nav2's actions, in the same tree and behind no guard.",
		Failing: `<ReactiveSequence>
  <Sleep msec="100"/>
  <Drive/>
</ReactiveSequence>`,
		Fixed: `<Sequence>
  <Sleep msec="100"/>
  <Drive/>
</Sequence>`,
	},
	{
		Name:  TimerReset,
		Level: Warning,
		Help:  "A Nav2 node that measures time or distance, or looks for a new goal, is reset by its parent on every pass, and so starts over.",
		Failing: `<ReactiveSequence>
  <RateController hz="1">
    <Plan/>
  </RateController>
  <Drive/>
</ReactiveSequence>`,
		Fixed: `<PipelineSequence>
  <RateController hz="1">
    <Plan/>
  </RateController>
  <Drive/>
</PipelineSequence>`,
	},
	{
		Name:  UnsetKey,
		Level: Warning,
		Help:  "A script or a known input reads a key that nothing in its scope writes. The robot's program can fill the root blackboard, so there it is reported only if it looks like a slip for a key that is written and never read, or if the main tree has no node of your own at all. A `set` or a `vary` in the project file says that the program fills that key.",
		Failing: `<Sequence>
  <Script code="speed := 2"/>
  <ScriptCondition code="sped > 1"/>
</Sequence>`,
		Fixed: `<Sequence>
  <Script code="speed := 2"/>
  <ScriptCondition code="speed > 1"/>
</Sequence>`,
	},
	{
		Name:  NotRemapped,
		Level: Warning,
		Help:  "A subtree reads a key that its caller has, or its caller reads one that the subtree writes, but the call does not share it. That includes a number on a format 3 SubTree, which takes it for the name of a key.",
		Failing: `<BehaviorTree ID="Main">
  <Sequence>
    <Script code="pause := 200"/>
    <SubTree ID="Rest"/>
  </Sequence>
</BehaviorTree>
<BehaviorTree ID="Rest">
  <Sleep msec="{pause}"/>
</BehaviorTree>`,
		Fixed: `<BehaviorTree ID="Main">
  <Sequence>
    <Script code="pause := 200"/>
    <SubTree ID="Rest" pause="{pause}"/>
  </Sequence>
</BehaviorTree>
<BehaviorTree ID="Rest">
  <Sleep msec="{pause}"/>
</BehaviorTree>`,
	},
	{
		Name:  OutputBraces,
		Level: Warning,
		Help:  "An output port names its key without braces. 3.8 allowed that; in format 4 the write fails, and most nodes do not look. The reverse goes for the output_key of SetBlackboard, which takes no braces.",
		Failing: `<LoopString queue="1;2" value="shelf">
  <Visit/>
</LoopString>`,
		Fixed: `<LoopString queue="1;2" value="{shelf}">
  <Visit/>
</LoopString>`,
	},
	{
		Name:  InputBraces,
		Level: Warning,
		Help:  "A port names a key without braces, and so gets that name as text. That is reported for the variable of a Switch, for a constant of a call that is the name of one of the caller's keys, and for an input that names a key which is written and never read.",
		Failing: `<Switch2 variable="mode" case_1="dock" case_2="mow">
  <Dock/>
  <Mow/>
  <Idle/>
</Switch2>`,
		Fixed: `<Switch2 variable="{mode}" case_1="dock" case_2="mow">
  <Dock/>
  <Mow/>
  <Idle/>
</Switch2>`,
	},
	{
		Name:  ScriptEffect,
		Level: Warning,
		Help:  "A script compares where it has to assign, or a condition assigns with = where it has to compare. A Script succeeds whatever its value is.",
		Failing: `<Sequence>
  <Script code="armed == true"/>
  <Fire/>
</Sequence>`,
		Fixed: `<Sequence>
  <ScriptCondition code="armed == true"/>
  <Fire/>
</Sequence>`,
	},
	{
		Name:  TextAsNumber,
		Level: Warning,
		Help:  "A script takes a key as a flag or calculates with it, and throws because the key holds text. A constant true on a SubTree is text, and so is what SetBlackboard writes to a new key.",
		Failing: `<BehaviorTree ID="Main">
  <SubTree ID="Greet" loud="true"/>
</BehaviorTree>
<BehaviorTree ID="Greet">
  <Shout _skipIf="!loud"/>
</BehaviorTree>`,
		Fixed: `<BehaviorTree ID="Main">
  <SubTree ID="Greet" loud="true"/>
</BehaviorTree>
<BehaviorTree ID="Greet">
  <Shout _skipIf="!(loud == true)"/>
</BehaviorTree>`,
	},
	{
		Name:  StaleGuard,
		Level: Warning,
		Help:  "A Precondition, _skipIf, _successIf or _failureIf is read only on entry, and a node that is ticked meanwhile changes its key. A node that is known never to stay RUNNING is not reported.",
		Failing: `<Parallel>
  <ReadBumper _post="hit := true"/>
  <Drive _failureIf="hit"/>
</Parallel>`,
		Fixed: `<Parallel>
  <ReadBumper _post="hit := true"/>
  <Drive _while="!hit"/>
</Parallel>`,
	},
	{
		Name:  BusyLoop,
		Level: Warning,
		Help:  "An unlimited Retry or Repeat has a child that never returns RUNNING. In format 4 the host spins without sleeping; in format 3 the tick never ends.",
		Failing: `<RetryUntilSuccessful num_attempts="-1">
  <Condition ID="IsDocked"/>
</RetryUntilSuccessful>`,
		Fixed: `<RetryUntilSuccessful num_attempts="-1">
  <Delay delay_msec="100">
    <Condition ID="IsDocked"/>
  </Delay>
</RetryUntilSuccessful>`,
	},
	{
		Name:  UselessTimeout,
		Level: Warning,
		Help:  "A Timeout is 0, which is no limit; or its child never returns RUNNING, so it cannot fire; or the Delays and Sleeps inside it take as long as it allows, so it always does. Under a ForceSuccess, that last is taken to be meant.",
		Failing: `<Timeout msec="1000">
  <Delay delay_msec="2000">
    <Release/>
  </Delay>
</Timeout>`,
		Fixed: `<Timeout msec="3000">
  <Delay delay_msec="2000">
    <Release/>
  </Delay>
</Timeout>`,
	},
	{
		Name:  Unreachable,
		Level: Warning,
		Help:  "A child can never be ticked, because the one before it never returns what would lead there.",
		Failing: `<Fallback>
  <ForceSuccess>
    <Dock/>
  </ForceSuccess>
  <CallForHelp/>
</Fallback>`,
		Fixed: `<Fallback>
  <Dock/>
  <CallForHelp/>
</Fallback>`,
	},
	{
		Name:  SetScriptKey,
		Level: Warning,
		Help:  "SetBlackboard writes a key that a script created. From 4.7.0 on, the library erases the value, and throws the next time.",
		Failing: `<Sequence>
  <Script code="tries := 1"/>
  <SetBlackboard output_key="tries" value="2"/>
</Sequence>`,
		Fixed: `<Sequence>
  <Script code="tries := 1"/>
  <Script code="tries = 2"/>
</Sequence>`,
	},
	{
		Name:    KnownBug,
		Level:   Warning,
		Help:    "A node or a script is likely to meet a known bug of the chosen version of the library. The finding names the version that mends it.",
		Library: dialect.Library{Format: dialect.Format4, Version: dialect.Version{Major: 4, Minor: 8, Patch: 4}},
		Failing: `<Script code="left := 10 - 3 - 2"/>`,
		Fixed:   `<Script code="left := (10 - 3) - 2"/>`,
	},
}
