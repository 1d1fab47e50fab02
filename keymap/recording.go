package keymap

import "bttui/engine"

// The actions on a recording. The direction, where there is one, is the binding's.
const (
	StepTransition Action = "step-transition"
	StepBurst      Action = "step-burst"
	StepNode       Action = "step-node"
	Continue       Action = "continue"
	GoToTime       Action = "go-to-time"
	GoToEnd        Action = "go-to-end"
	Infer          Action = "infer"
	ChooseMark     Action = "choose-mark"
	Mark           Action = "mark"
	Fork           Action = "fork"
	SaveLog        Action = "save-log"
	ChooseRun      Action = "choose-run"
	StepRun        Action = "step-run"
	ToggleFilter   Action = "toggle-filter"
	Proceed        Action = "proceed"
	PauseRobot     Action = "pause-robot"
	ChooseHook     Action = "choose-hook"
	ForceRobot     Action = "force-robot"
	RemoveHook     Action = "remove-hook"
)

var recordingKeys = Section{Title: "A robot's log or link", Bindings: in(Recording,
	do("space p", PlayPause, "play or pause in real time").shown("play", 2),
	do("s", StepTransition, "the next transition").shown("step", 1),
	do("S", StepTransition, "the one before").backward().shown("back", 1),
	do("t", StepBurst, "the next burst: likely a tick").shown("burst", 3),
	do("T", StepBurst, "the burst before").backward(),
	do("n", StepNode, "this node's next outcome").shown("next here", 4),
	do("N", StepNode, "its outcome before").backward(),
	do("c", Continue, "on to a breakpoint").shown("continue", 5),
	do("C", Continue, "back to a breakpoint").backward(),
	do("+", Faster, "play faster"),
	do("-", Slower, "play slower"),
	do("#", GoToTime, "go to a time"),
	do("$", GoToEnd, "go to the end, and stay with it").shown("end", 3),
	do("r", GoToEnd, "go to the start").backward(),
	do("w", Infer, "what probably caused that?").shown("why", 1),
	do("b", ChooseMark, "a breakpoint in the recording").shown("break", 4),
	do("F", Fork, "fork this run into the simulator").shown("fork", 1),
	do("ctrl+s", SaveLog, "save it as a .btlog").shown("save", 5),
	do("O", Export, "export a picture or a summary").yielding(),
	do("R", ChooseRun, "choose another run").shown("runs", 1),
	do("]", StepRun, "the next run").yielding(),
	do("[", StepRun, "the run before").backward().yielding(),
	do("f", ToggleFilter, "only this subtree's transitions, or all").shown("filter", 4).yielding(),
	do("u", Proceed, "release the robot; or watch anyway"),
)}

var controlKeys = Section{Title: "With --control", Bindings: in(Control,
	do("P", PauseRobot, "pause the robot at this node").shown("pause robot", 0),
	do("!", ChooseHook, "force this node's result").shown("force", 0),
	do("X", RemoveHook, "remove your hook from this node").shown("unhook", 1),
)}

var markMenuKeys = Section{Title: "After b, in a recording", Bindings: in(MarkMenu,
	do("b enter", Mark, "stop at any outcome").shown("any", 1),
	do("r", Mark, "stop when it starts").of(engine.Did(engine.Running)).shown("start", 1),
	do("s", Mark, "stop when it succeeds").of(engine.Did(engine.Success)).shown("success", 1),
	do("f", Mark, "stop when it fails").of(engine.Did(engine.Failure)).shown("failure", 1),
	do("h x", Mark, "stop when it is halted").of(engine.Halted).shown("halt", 1),
	do("d", DeleteBreak, "delete its breakpoint").shown("delete", 1),
	do("esc q ctrl+c", Cancel, "never mind").shown("cancel", 2),
)}

var hookMenuKeys = Section{Title: "After !, on a robot", Bindings: in(HookMenu,
	do("s", ForceRobot, "SUCCESS, in place of its code").of(engine.Did(engine.Success)).shown("success", 1),
	do("f", ForceRobot, "FAILURE, in place of its code").of(engine.Did(engine.Failure)).shown("failure", 1),
	do("esc q ctrl+c", Cancel, "never mind").shown("cancel", 1),
)}
