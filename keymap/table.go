package keymap

import (
	"slices"
	"strings"

	"bttui/engine"
)

func do(keys string, action Action, help string) Binding {
	return Binding{Keys: strings.Fields(keys), Action: action, Help: help}
}

func run(keys, command, help string) Binding {
	return Binding{Keys: strings.Fields(keys), Action: Run, Command: command, Help: help}
}

func draft(keys, command, help string) Binding {
	return Binding{Keys: strings.Fields(keys), Action: Draft, Command: command, Help: help}
}

func guess(keys string, outcome engine.Outcome, help string) Binding {
	return do(keys, Guess, help).of(outcome)
}

func (b Binding) of(outcome engine.Outcome) Binding {
	b.Outcome = outcome
	return b
}

func (b Binding) backward() Binding {
	b.Backward = true
	return b
}

// yielding is for a binding that is newer than the format of key files. A user's file may have given its key to another,
// and must go on working.
func (b Binding) yielding() Binding {
	b.yields = true
	return b
}

// shown puts the binding in the footer.
func (b Binding) shown(label string, rank int) Binding {
	b.Label = label
	b.Rank = rank
	return b
}

func in(scope Scope, bindings ...Binding) []Binding {
	for i := range bindings {
		bindings[i].Scope = scope
	}
	return bindings
}

// sections is the table. The last has no title, and the help leaves it out.
var sections = []Section{
	{Title: "Run", Bindings: in(Simulation,
		do("space p", PlayPause, "play or pause in real time").shown("play", 1),
		run("t", "forward", "tick once, or finish this tick").shown("tick", 1),
		run("s", "step", "step into a node").shown("step", 1),
		run("n", "next", "step over a node").shown("next", 5),
		run("f", "finish", "step out to the parent").shown("finish", 6),
		run(".", "play change", "play on to the next change").shown("next change", 4),
		do("M", ToggleMute, "mute this branch there and in the log").yielding(),
		run("c", "continue", "run on to a breakpoint"),
		do("+", Faster, "play faster"),
		do("-", Slower, "play slower"),
		do("enter", FollowScenario, "the scenario's next line or page"),
		do("backspace", TurnBack, "a lesson's previous page"),
	)},
	{Title: "Go back", Bindings: in(Simulation,
		run("T", "back", "to just before this tick").shown("back", 3),
		run("S", "reverse-step", "one step"),
		run("N", "reverse-next", "over the node that returned"),
		run("F", "reverse-finish", "to the parent's entry"),
		run("C", "reverse-continue", "to a breakpoint, or the start"),
		draft("#", "goto ", "go to any tick or time"),
		run("$", "goto end", "go to the end of the run"),
		run("r", "restart", "restart, keeping mocks and set-up").shown("restart", 6),
		run("u", "undo", "undo a restart or a new future"),
		run("ctrl+r", "redo", "redo"),
		run("R", "resume", "resume the last session"),
	)},
	{Title: "Find out", Bindings: slices.Concat(
		in(Simulation,
			run("w", "why NODE", "why did this node do that?").shown("why", 1),

			do("b", ChooseBreak, "a breakpoint on this node").shown("break", 5),
			do(">", ChooseReach, "find a way to this node").shown("reach", 6),
			do("d", ToggleTimes, "how long can each node take?").yielding(),
			run("P", "worst-case NODE", "play this node's worst case").yielding(),
			do("B", Breakpoints, "list the breakpoints"),
			do("O", Export, "export a picture or a summary").yielding(),
			do("W", Warnings, "list the warnings and findings"),
			do("D", ShowEffect, "go to where two runs first differ"),
			run("E", "diff", "did the edit change any run?").yielding(),
			run("V", "verify", "do the rules hold in every run?").yielding(),
		),
		in(Why, do("enter", Jump, "why: go to that link's moment").shown("go there", 1), do("esc", Cancel, "why: close").shown("close", 1)),
	)},
	{Title: "Clock", Bindings: in(Simulation,
		do("a", AdvancePeriod, "advance by one period").shown("+period", 2),
		draft("A", "advance ", "advance by any duration"),
		run("]", "advance next", "advance to the next deadline").shown("deadline", 3),
	)},
	{Title: "Change the world", Bindings: in(Simulation,
		run("x", "halt", "halt the tree").shown("halt", 2),
		run("X", "halt NODE", "halt the selected node"),
		do("m", ChooseMock, "mock the selected node").shown("mock", 2),
		do("!", ChooseForce, "force the selected node's result").shown("force", 7),
		do("=", AddValue, "add a blackboard value").shown("set", 5),
		do("i", Supply, "supply the keys that C++ would"),
		do("U", UnknownKinds, "settle the unknown kinds of node").yielding(),
		do("%", RunTests, "run the tree's tests, with coverage").yielding(),
		do(":", Prompt, "type a command").shown("cmd", 2),
		do("e", OpenEditor, "edit the XML here, in $EDITOR").shown("edit", 4),
	)},
	recordingKeys,
	controlKeys,
	{Title: "Move around", Bindings: slices.Concat(
		in(Global,
			do("j down", Down, "down"),
			do("k up", Up, "up"),
			do("pgdown ctrl+d", PageDown, "a page down"),
			do("pgup ctrl+u", PageUp, "a page up"),
			do("g home", Top, "to the top"),
			do("G end", Bottom, "to the bottom"),
		),
		in(Tree,
			do("h left", Fold, "fold, or go to the parent"),
			do("l right", Unfold, "unfold, or go to the first child"),
			do("H", FoldAll, "fold everything"),
			do("L", UnfoldAll, "unfold everything"),
		),
		in(Global,
			do("/", Search, "search the pane with the focus").shown("search", 7),
			do("; ctrl+n", NextMatch, "next match"),
			do(", ctrl+p", PreviousMatch, "previous match"),
			do("o", ToggleFollow, "follow the active node, or stop"),
		),
	)},
	{Title: "Panes", Bindings: slices.Concat(
		in(Global,
			do("tab", NextPane, "next pane").shown("pane", 3),
			do("shift+tab", PreviousPane, "previous pane"),
			do("1 2 3 4 5 6 7", FocusPane, "that pane"),
			do("z", Zoom, "zoom the pane to the full screen"),
			do("y", ToggleView, "the diagram, or the outline").shown("diagram", 2).yielding(),
			do("v", ToggleTimeline, "the timeline").shown("timeline", 4),
		),
		in(Blackboard,
			do("enter e", EditValue, "blackboard: edit the value").shown("edit", 1),
			do("a =", AddValue, "blackboard: add a value").shown("add", 1),
			do("d delete", DeleteValue, "blackboard: delete the value").shown("delete", 1),
			do("b", ToggleWatch, "blackboard: watch the key").shown("watch", 1),
			do("w", LastWrite, "blackboard: go to its last write").shown("last write", 1),
			do("Z", ToggleFold, "blackboard: list the unset keys").yielding(),
		),
		in(List,
			do("enter", Jump, "lists: go to the row's node").shown("go to node", 1),
			do("Z", ToggleFold, "log: show or join the repeats").yielding(),
		),
	)},
	{Title: "With two trees side by side", Bindings: in(Simulation,
		do("|", SwapSides, "pass the keys to the other tree").yielding(),
		do("\\", CloseSide, "close the other tree").yielding(),
	)},
	{Title: "In the diagram", Bindings: in(Diagram,
		do("h left", Left, "the node to the left").yielding(),
		do("l right", Right, "the node to the right").yielding(),
		do("Z", ToggleFold, "fold or unfold").shown("fold", 4).yielding(),
		do("H", FoldAll, "fold everything").yielding(),
		do("L", UnfoldAll, "unfold everything").yielding(),
		do("y", ToggleView, "back to the outline").shown("outline", 2).yielding(),
	)},
	{Title: "In the timeline", Bindings: in(Timeline,
		do("h left", Earlier, "a column earlier").shown("earlier", 1),
		do("l right", Later, "a column later").shown("later", 1),
		do("H", MuchEarlier, "ten columns earlier"),
		do("L", MuchLater, "ten columns later"),
		do("+ =", ZoomIn, "zoom in").shown("zoom", 1),
		do("-", ZoomOut, "zoom out").shown("out", 1),
		do("0", ZoomToFit, "show the whole run").shown("all", 2),
		do("v", ToggleTimeline, "back to the tree").shown("tree", 1),
	)},
	{Title: "Session", Bindings: in(Global,
		do("K", ToggleEcho, "show the keys that are pressed"),
		do("esc", Cancel, "cancel, pause, or back to the tree"),
		do("?", Help, "this help").shown("help", 0),
		do("ctrl+z", Suspend, "suspend"),
		do("q ctrl+c", Quit, "quit").shown("quit", 1),
	)},
	{Title: "After m", Bindings: in(MockMenu,
		run("s", "mock NODE success", "succeed at once").shown("success", 1),
		run("f", "mock NODE failure", "fail at once").shown("failure", 1),
		run("r", "mock NODE running", "run for ever").shown("running", 1),
		run("S", "mock NODE success after 1s", "succeed after 1 s").shown("success in 1 s", 3),
		run("F", "mock NODE failure after 1s", "fail after 1 s").shown("failure in 1 s", 3),
		do("c", ChooseCode, "fail with one of its error codes").shown("error code…", 1).yielding(),
		run("a", "mock NODE ask", "ask me each time").shown("ask me", 1),
		do("e m", EditMock, "type any mock").shown("type…", 1),
		run("o", "mock NODE off", "remove the mock").shown("off", 2),
		do("esc q ctrl+c", Cancel, "never mind").shown("cancel", 2),
	)},
	{Title: "After b", Bindings: in(BreakMenu,
		run("b enter", "break NODE", "stop on its entry").shown("entry", 1),
		run("s", "break NODE on success", "stop when it succeeds").shown("success", 1),
		run("f", "break NODE on failure", "stop when it fails").shown("failure", 1),
		run("r", "break NODE on running", "stop when it returns RUNNING").shown("running", 3),
		run("h x", "break NODE on halt", "stop when it is halted").shown("halt", 1),
		draft("e", "break NODE ", "type a condition or a hit count").shown("type…", 1),
		do("d", DeleteBreak, "delete its breakpoint").shown("delete", 1),
		do("esc q ctrl+c", Cancel, "never mind").shown("cancel", 2),
	)},
	markMenuKeys,
	hookMenuKeys,
	{Title: "After >", Bindings: in(ReachMenu,
		run("> enter", "reach NODE", "so that it is ticked").shown("ticked", 1),
		run("s", "reach NODE success", "so that it succeeds").shown("success", 1),
		run("f", "reach NODE failure", "so that it fails").shown("failure", 1),
		run("r", "reach NODE running", "so that it runs").shown("running", 1),
		run("h x", "reach NODE halted", "so that it is halted").shown("halted", 1),
		draft("w", "reach NODE running while ", "while another node runs").shown("while…", 1),
		do("esc q ctrl+c", Cancel, "never mind").shown("cancel", 2),
	)},
	{Title: "After !", Bindings: in(ForceMenu,
		run("s", "force NODE success", "SUCCESS on its next tick").shown("success", 1),
		run("f", "force NODE failure", "FAILURE on its next tick").shown("failure", 1),
		run("r", "force NODE running", "RUNNING on its next tick").shown("running", 1),
		run("k", "force NODE skipped", "SKIPPED on its next tick").shown("skipped", 1),
		run("o", "force NODE off", "take it back").shown("off", 1),
		do("esc q ctrl+c", Cancel, "never mind").shown("cancel", 1),
	)},
	{Title: "When a leaf asks", Bindings: in(Question,
		run("s y", "force NODE success", "it succeeds").shown("success", 1),
		run("f n", "force NODE failure", "it fails").shown("failure", 1),
		run("r", "force NODE running", "it is still running").shown("running", 1),
		do("m", ChooseMock, "give it a mock instead").shown("mock it instead", 1),
	)},
	predictionKeys,
	{Title: "While typing", Bindings: in(Typing,
		do("enter", Accept, "do it").shown("done", 1),
		do("tab", Complete, "complete the word").shown("complete", 1),
		do("up ctrl+p", Up, "earlier command or match"),
		do("down ctrl+n", Down, "later command or match"),
		do("esc ctrl+c", Cancel, "never mind").shown("cancel", 1),
	)},
	{Title: "After i", Bindings: in(Form,
		do("enter", Accept, "next key; on the last, apply").shown("next", 1),
		do("down tab", Down, "next key"),
		do("up shift+tab", Up, "previous key"),
		do("ctrl+d", Submit, "apply").shown("apply", 1),
		do("ctrl+s", Keep, "apply, and keep in the scenario").shown("apply and keep in the scenario", 1),
		do("esc ctrl+c", Cancel, "close; what you typed stays").shown("close", 1),
	)},
	{Title: "After U", Bindings: in(Kinds,
		do("enter", Jump, "answer for all nodes of the kind").shown("answer", 1),
		do("j down", Down, "next kind"),
		do("k up", Up, "previous kind"),
		do("space pgdown ctrl+d", PageDown, "a page down"),
		do("pgup ctrl+u", PageUp, "a page up"),
		do("p", KeepInProject, "keep the answers in bttui.bts").shown("keep in the project", 1),
		do("s ctrl+s", Keep, "keep them in the scenario").shown("keep in the scenario", 1),
		do("esc q U ctrl+c", Cancel, "close").shown("close", 1),
	)},
	testsGroup,
	{Bindings: slices.Concat(
		in(Confirm, do("y", Accept, "").shown("yes", 1), do("n esc q ctrl+c", Cancel, "").shown("no", 1)),
		in(Page,
			do("j down", Down, "").shown("down", 1), do("k up", Up, "").shown("up", 1),
			do("space pgdown ctrl+d", PageDown, "").shown("page", 1), do("pgup ctrl+u", PageUp, ""),
			do("g home", Top, ""), do("G end", Bottom, ""),
			do("enter", Jump, "").shown("open", 1), do("d delete", DeleteBreak, "").shown("delete", 1), do("esc q ? W B", Cancel, "").shown("close", 1), do("ctrl+c", Quit, ""),
		),
	)},
}
