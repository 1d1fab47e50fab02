package lint

import (
	"bttui/engine/btxml"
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
	StaleGuard      source.Rule = "stale-guard"
	BusyLoop        source.Rule = "busy-loop"
	UselessTimeout  source.Rule = "useless-timeout"
	Unreachable     source.Rule = "unreachable"
	SetScriptKey    source.Rule = "set-script-key"
)

// Rule describes one. Its page in the manual comes from this, and a test checks both examples.
type Rule struct {
	Name           source.Rule
	Level          Level
	Help           string
	Failing, Fixed string
}

// Rules lists them, errors first.
var Rules = []Rule{
	{btxml.Structure, Error,
		"The file cannot be read as trees: its XML is malformed, a tag lacks its ID, or it is past one of bttui's limits.",
		`<Sequence>
  <Drive>
</Sequence>`,
		`<Sequence>
  <Drive/>
</Sequence>`},
	{btxml.Children, Error,
		"A node has the wrong number of children. A decorator takes exactly one, and a leaf or a SubTree none.",
		`<Inverter>
  <IsBlocked/>
  <IsDark/>
</Inverter>`,
		`<Inverter>
  <Fallback>
    <IsBlocked/>
    <IsDark/>
  </Fallback>
</Inverter>`},
	{btxml.MissingPort, Error,
		"A known node lacks a port that has no default, or a call lacks one that its tree's model declares.",
		`<Repeat>
  <Wave/>
</Repeat>`,
		`<Repeat num_cycles="3">
  <Wave/>
</Repeat>`},
	{btxml.PortValue, Error,
		"A port has a text that does not convert to its type. The types of Nav2's leaves and of your own come from a model.",
		`<Sleep msec="pause"/>`,
		`<Sleep msec="500"/>`},
	{btxml.UnknownPort, Error,
		"A built-in node is given a port that it does not have.",
		`<Delay msec="500" delay_msec="500">
  <Beep/>
</Delay>`,
		`<Delay delay_msec="500">
  <Beep/>
</Delay>`},
	{btxml.KeyType, Error,
		"Two ports of different types share a key.",
		`<Repeat num_cycles="{n}">
  <Sleep msec="{n}"/>
</Repeat>`,
		`<Repeat num_cycles="2">
  <Sleep msec="200"/>
</Repeat>`},
	{btxml.ScriptSyntax, Error,
		"A script does not parse, or a condition is empty.",
		`<Script code="speed := (1 + 2"/>`,
		`<Script code="speed := (1 + 2)"/>`},
	{Threshold, Error,
		"A Parallel or a ParallelAll counts to more children than it has. The library throws on its first tick.",
		`<Parallel success_count="3">
  <Scan/>
  <Drive/>
</Parallel>`,
		`<Parallel success_count="2">
  <Scan/>
  <Drive/>
</Parallel>`},
	{btxml.Recursion, Error,
		"A tree calls itself, or a file includes itself, directly or through others.",
		`<Sequence>
  <Step/>
  <SubTree ID="Main"/>
</Sequence>`,
		`<KeepRunningUntilFailure>
  <Step/>
</KeepRunningUntilFailure>`},
	{btxml.WrongFormat, Error,
		"A name or a port is not the one that this file's library has: format 3's in a format 4 file, the reverse, an older spelling, or a C++ class name. If your program registers the name itself, describe it in a TreeNodesModel.",
		`<SequenceStar>
  <Pick/>
  <Place/>
</SequenceStar>`,
		`<SequenceWithMemory>
  <Pick/>
  <Place/>
</SequenceWithMemory>`},
	{LibraryLimit, Error,
		"One tree nests deeper than 256 levels, which 4.10 refuses; a SubTree starts the count again. Or, with its subtrees expanded, it has more than 65,535 nodes, so that uids repeat and logs and Groot2 confuse the nodes.",
		`<!-- 256 times over: -->
<Inverter>
  <Check/>
</Inverter>`,
		`<Inverter>
  <Check/>
</Inverter>`},
	{btxml.NearMiss, Warning,
		"An unknown node or attribute is spelt almost like a known one, or like one that only the other format has. With a model, that goes for the ports of your own nodes too. So does a key that lacks one of its braces.",
		`<inverter>
  <IsBlocked/>
</inverter>`,
		`<Inverter>
  <IsBlocked/>
</Inverter>`},
	{btxml.MissingSubtree, Warning,
		"A tree that is called, or named as the main one, is not in the file, its includes or the files beside it.",
		`<BehaviorTree ID="Main">
  <SubTree ID="Dokc"/>
</BehaviorTree>
<BehaviorTree ID="Dock">
  <Approach/>
</BehaviorTree>`,
		`<BehaviorTree ID="Main">
  <SubTree ID="Dock"/>
</BehaviorTree>
<BehaviorTree ID="Dock">
  <Approach/>
</BehaviorTree>`},
	{btxml.MissingInclude, Warning,
		"An included file does not exist. With ros_pkg, source the workspace before checking.",
		`<include path="old.xml"/>
<BehaviorTree ID="Main">
  <Drive/>
</BehaviorTree>`,
		`<BehaviorTree ID="Main">
  <Drive/>
</BehaviorTree>`},
	{btxml.DuplicateTree, Warning,
		"Two trees have one ID. The library silently uses the later.",
		`<BehaviorTree ID="Main">
  <Dock/>
</BehaviorTree>
<BehaviorTree ID="Main">
  <Undock/>
</BehaviorTree>`,
		`<BehaviorTree ID="Main">
  <Dock/>
</BehaviorTree>
<BehaviorTree ID="Leave">
  <Undock/>
</BehaviorTree>`},
	{btxml.Ignored, Warning,
		"Part of what is written is read otherwise than it looks, or not at all: the rest of a number, braces on a format 3 SubTree, or a faulty bttui comment.",
		`<Sleep msec="2s"/>`,
		`<Sleep msec="2000"/>`},
	{ReactiveRestart, Warning,
		"A child of a reactive node takes time before it lets a later child run. On the next tick it starts again and halts that child, without end. Only what bttui knows to take time counts: Sleep, Delay and Nav2's actions, in the same tree and behind no guard.",
		`<ReactiveSequence>
  <Sleep msec="100"/>
  <Drive/>
</ReactiveSequence>`,
		`<Sequence>
  <Sleep msec="100"/>
  <Drive/>
</Sequence>`},
	{TimerReset, Warning,
		"A Nav2 node that measures time or distance is reset by its parent on every pass, and so starts over.",
		`<ReactiveSequence>
  <RateController hz="1">
    <Plan/>
  </RateController>
  <Drive/>
</ReactiveSequence>`,
		`<PipelineSequence>
  <RateController hz="1">
    <Plan/>
  </RateController>
  <Drive/>
</PipelineSequence>`},
	{UnsetKey, Warning,
		"A script or a known input reads a key that nothing in its scope writes. The robot's program can fill the root blackboard, so there it is reported only if it looks like a slip for a key that is written and never read, or if the main tree has no node of your own at all.",
		`<Sequence>
  <Script code="speed := 2"/>
  <ScriptCondition code="sped > 1"/>
</Sequence>`,
		`<Sequence>
  <Script code="speed := 2"/>
  <ScriptCondition code="speed > 1"/>
</Sequence>`},
	{NotRemapped, Warning,
		"A subtree reads a key that its caller has, but the call does not pass it on.",
		`<BehaviorTree ID="Main">
  <Sequence>
    <Script code="pause := 200"/>
    <SubTree ID="Rest"/>
  </Sequence>
</BehaviorTree>
<BehaviorTree ID="Rest">
  <Sleep msec="{pause}"/>
</BehaviorTree>`,
		`<BehaviorTree ID="Main">
  <Sequence>
    <Script code="pause := 200"/>
    <SubTree ID="Rest" pause="{pause}"/>
  </Sequence>
</BehaviorTree>
<BehaviorTree ID="Rest">
  <Sleep msec="{pause}"/>
</BehaviorTree>`},
	{OutputBraces, Warning,
		"An output port names its key without braces. 3.8 allowed that; in format 4 the write fails, and most nodes do not look.",
		`<LoopInt queue="1;2" value="shelf">
  <Visit/>
</LoopInt>`,
		`<LoopInt queue="1;2" value="{shelf}">
  <Visit/>
</LoopInt>`},
	{StaleGuard, Warning,
		"A Precondition, _skipIf, _successIf or _failureIf is read only on entry, and a node that is ticked meanwhile changes its key.",
		`<Parallel>
  <ReadBumper _post="hit := true"/>
  <Drive _failureIf="hit"/>
</Parallel>`,
		`<Parallel>
  <ReadBumper _post="hit := true"/>
  <Drive _while="!hit"/>
</Parallel>`},
	{BusyLoop, Warning,
		"An unlimited Retry or Repeat has a child that never returns RUNNING. In format 4 the host spins without sleeping; in format 3 the tick never ends.",
		`<RetryUntilSuccessful num_attempts="-1">
  <Condition ID="IsDocked"/>
</RetryUntilSuccessful>`,
		`<RetryUntilSuccessful num_attempts="-1">
  <Delay delay_msec="100">
    <Condition ID="IsDocked"/>
  </Delay>
</RetryUntilSuccessful>`},
	{UselessTimeout, Warning,
		"A Timeout is 0, which is no limit; or its child never returns RUNNING, so it cannot fire; or the Delays and Sleeps inside it take as long as it allows, so it always does. Under a ForceSuccess, that last is taken to be meant.",
		`<Timeout msec="1000">
  <Delay delay_msec="2000">
    <Release/>
  </Delay>
</Timeout>`,
		`<Timeout msec="3000">
  <Delay delay_msec="2000">
    <Release/>
  </Delay>
</Timeout>`},
	{Unreachable, Warning,
		"A child can never be ticked, because the one before it never returns what would lead there.",
		`<Fallback>
  <ForceSuccess>
    <Dock/>
  </ForceSuccess>
  <CallForHelp/>
</Fallback>`,
		`<Fallback>
  <Dock/>
  <CallForHelp/>
</Fallback>`},
	{SetScriptKey, Warning,
		"SetBlackboard writes a key that a script created. 4.10 erases the value, and throws the next time. bttui writes it, so only this rule shows the fault.",
		`<Sequence>
  <Script code="tries := 1"/>
  <SetBlackboard output_key="tries" value="2"/>
</Sequence>`,
		`<Sequence>
  <Script code="tries := 1"/>
  <Script code="tries = 2"/>
</Sequence>`},
}
