package scenario

import (
	"strings"

	"bttui/engine/dialect"
)

// Verb is the first word of a command. The parser, the prompt's completion, the help and the manual
// all read Verbs.
type Verb struct {
	Name  string
	Group string
	Forms []Form
	parse func(*cursor) Command
}

// Form is one way to go on after a verb.
type Form struct {
	// Syntax has keywords in lower case and placeholders in capitals; [ ] is optional and | a choice.
	Syntax string
	Help   string
}

// Usage returns the verb's forms on one line.
func (v *Verb) Usage() string {
	forms := make([]string, len(v.Forms))
	for i, form := range v.Forms {
		forms[i] = words(v.Name, form.Syntax)
	}
	return strings.Join(forms, "  or  ")
}

// Verbs returns the table of commands, in the order of the manual.
func Verbs() []Verb { return verbs }

// Lookup returns the verb of that name, in any case, or nil.
func Lookup(name string) *Verb {
	if name == "q" {
		name = "quit"
	}
	for i := range verbs {
		if strings.EqualFold(verbs[i].Name, name) {
			return &verbs[i]
		}
	}
	return nil
}

// VerbNames returns the verbs' names.
func VerbNames() []string {
	names := make([]string, len(verbs))
	for i, verb := range verbs {
		names[i] = verb.Name
	}
	return names
}

var verbs []Verb

// The table is filled here because `at` parses a command, and so refers back to it.
func init() {
	const run, rewind, stop, world, look, teach, session = "Run", "Rewind", "Breakpoints", "Change the world", "Look", "Lessons and custom nodes", "Session"
	only := func(command Command) func(*cursor) Command { return func(*cursor) Command { return command } }
	verbs = []Verb{
		{"tick", run, []Form{{"[N]", "Tick the root, or finish the tick under way. The clock stands still."}},
			func(c *cursor) Command { return Tick{c.numberOr(1, "the number of ticks")} }},
		{"advance", run, []Form{
			{"DURATION", "Move the clock. Timers fire; nothing is ticked."},
			{"next", "Move the clock to the next moment that matters."},
		}, parseAdvance},
		{"play", run, []Form{
			{"", "Tick and sleep as a robot's loop does, until the root finishes."},
			{"DURATION [then N ticks]", "Play for at most that long, making all the ticks of the last instant or only N."},
			{"change", "Play until something happens that did not in the tick before."},
		}, parsePlay},
		{"step", run, []Form{{"", "Go to the next entry, return or halt of a node."}}, only(Move{Stride: Step})},
		{"next", run, []Form{{"", "Like step, but go over the node that is about to tick."}}, only(Move{Stride: Next})},
		{"finish", run, []Form{{"", "Go on until the parent of this node returns."}}, only(Move{Stride: Finish})},
		{"continue", run, []Form{{"", "Go on until the root finishes or a breakpoint is hit."}}, only(Move{Stride: Continue})},
		{"until", run, []Form{
			{"NODE enter|return|halt|ask [N]", "Run a tick up to that point of the node's Nth visit, and pause there."},
			{"NODE line LINE [N]", "The same, up to a line of a node that a scenario defines."},
		}, parseUntil},
		{"period", run, []Form{
			{"DURATION", "Set how long play sleeps between ticks: 100ms, or 10ms for a Nav2 tree."},
			{"DURATION once|exactly-once", "The same, for a robot that calls tickOnce or tickExactlyOnce and sleeps through wake-ups."},
		}, parsePeriod},
		{"loop", run, []Form{{"on|off", "Let play go on after the root finishes, memory kept."}},
			func(c *cursor) Command { return Loop{c.choice("on", "off") == 0} }},

		{"back", rewind, []Form{
			{"[N]", "Return to just before the latest tick began. A new input there starts a new future."},
			{"to KEY", "Return to the last write of a key."},
		}, parseBack},
		{"forward", rewind, []Form{{"", "Go to the end of the next tick, along the recorded run if there is any."}}, only(Forward{})},
		{"goto", rewind, []Form{{"TICK", "Go to the end of a tick of the recorded run."}, {"TIME", "Go to its last moment at a time."}, {"end", "Go to its end."}}, parseGoto},
		{"reverse-step", rewind, []Form{{"", "Go back one entry, return or halt."}}, only(Move{Step, true})},
		{"reverse-next", rewind, []Form{{"", "Like reverse-step, but go back over the node that has just returned."}}, only(Move{Next, true})},
		{"reverse-finish", rewind, []Form{{"", "Go back to the entry of this node's parent."}}, only(Move{Finish, true})},
		{"reverse-continue", rewind, []Form{{"", "Go back to the last hit of a breakpoint, or to the start."}}, only(Move{Continue, true})},

		{"break", stop, []Form{{"NODE [on running|success|failure|skipped|halt] [hit N] [if EXPR]",
			"Stop when a node that matches is entered, returns that or is halted; with hit, only the Nth time since the start."}}, parseBreak},
		{"watch", stop, []Form{{"KEY", "Stop when the key's value changes."}}, func(c *cursor) Command { return Watch{c.key()} }},
		{"delete", stop, []Form{{"[N]", "Remove that breakpoint or watchpoint, or all of them."}},
			func(c *cursor) Command { return Delete{c.numberOr(0, "the breakpoint")} }},

		{"mock", world, []Form{
			{"NODE success|failure|running [after TIME] [with OUTPUTS] [do SCRIPT], ...", "Script every leaf that matches, one outcome for each run. * is every stand-in with no other mock."},
			{"NODE ask|off", "Stop at the leaf and ask, or remove its mock."},
			{"NODE like KIND [PORT=VALUE ...]", "Make an unknown node behave as a known kind, from the start of the run."},
		}, parseMock},
		{"force", world, []Form{{"NODE success|failure|running|skipped|off", "Make the node's next tick return this, halting what runs below it. It also answers a mock that asks."}}, parseForce},
		{"halt", world, []Form{{"[NODE]", "Halt the tree, or one running node without telling its parent."}}, parseHalt},
		{"set", world, []Form{{"KEY EXPR", "Assign to a key. SUBTREE/KEY reaches a subtree's. A lone word that is no key is text."}}, parseSet},
		{"unset", world, []Form{{"KEY", "Remove a key, and with it its type."}}, func(c *cursor) Command { return Unset{c.key()} }},
		{"at", world, []Form{{"TIME COMMAND", "When the clock gets there, do a command that neither ticks nor moves the clock."}}, parseAtTime},
		{"ros", world, []Form{{strings.Join(dialect.ReleaseNames, "|"), "Choose the ROS release whose Nav2 is followed, from the start of the run."}}, parseRos},

		{"why", look, []Form{{"NODE", "Explain what the node did in the latest tick, or why it did nothing."}},
			func(c *cursor) Command { c.selector(); return Why{} }},
		{"print", look, []Form{{"[EXPR]", "Show a value, or the root blackboard."}}, parsePrint},
		{"expect", look, []Form{
			{"NODE success|failure|running|skipped|halted|unticked", "Check what the node did in the latest tick."},
			{"that EXPR", "Check a condition on the root blackboard."},
		}, parseExpect},

		{"always", look, []Form{
			{"NODE success|failure|running|skipped|halted|unticked [while NODE]", "From now on, check that the node does this in every tick, or in each that leaves another running."},
			{"[while NODE] that EXPR", "The same for a condition."},
		}, parseInvariant(false)},
		{"never", look, []Form{
			{"NODE success|failure|running|skipped|halted|unticked [while NODE]", "From now on, check that the node never does this."},
			{"[while NODE] that EXPR", "The same for a condition."},
		}, parseInvariant(true)},
		{"reach", look, []Form{{"NODE [success|failure|running|skipped|halted] [while NODE]",
			"Search for the fewest ticks, from here, in which the node is ticked or does that."}}, parseReach},
		{"lesson", teach, []Form{{"TITLE", "In a file: make the scenario a lesson."}}, func(c *cursor) Command { return Lesson{c.prose()} }},
		{"say", teach, []Form{{"TEXT", "Show a line of narration."}}, func(c *cursor) Command { return Say{c.prose()} }},
		{"predict", teach, []Form{{"NODE", "In a lesson: ask what the node will have done after the commands that follow."}},
			func(c *cursor) Command { c.selector(); return Predict{} }},
		{"show", teach, []Form{{"NODE", "In a lesson: select the node, and so show its inside, on this page and the later ones."}},
			func(c *cursor) Command { c.selector(); return Show{} }},
		{"define", teach, []Form{{"decorator|condition NAME", "In a file: define a kind of node, in the indented lines below."}}, parseDefine},

		{"restart", session, []Form{{"", "Go back to the start, keeping the set-up and the mocks."}}, only(Restart{})},
		{"undo", session, []Form{{"", "Bring back the run that a restart or a new future replaced."}}, only(Undo{})},
		{"redo", session, []Form{{"", "Take an undo back."}}, only(Undo{Redo: true})},
		{"resume", session, []Form{{"[N]", "At the prompt: go back to the last session on this tree, or to the Nth last."}},
			func(c *cursor) Command { return Resume{c.numberOr(1, "the session")} }},
		{"include", session, []Form{{"FILE", "In a scenario file: the lines of another, found beside it."}},
			func(c *cursor) Command { return Include{c.word("the file").Text} }},
		{"save", session, []Form{{"FILE [with expect]", "At the prompt: write the run as a scenario, optionally with checks of what happened."}}, parseSave(false)},
		{"save!", session, []Form{{"FILE [with expect]", "Like save, but replace a file without asking."}}, parseSave(true)},
		{"help", session, []Form{{"", "At the prompt: list the keys and the commands."}}, only(Help{})},
		{"quit", session, []Form{{"", "At the prompt: leave the debugger."}}, only(Quit{})},
	}
}
