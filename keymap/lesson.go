package keymap

import "bttui/engine"

var predictionKeys = Section{Title: "When a lesson asks", Bindings: in(Prediction,
	guess("s", engine.Did(engine.Success), "it succeeds").shown("succeeds", 1),
	guess("f", engine.Did(engine.Failure), "it fails").shown("fails", 1),
	guess("r", engine.Did(engine.Running), "it returns RUNNING").shown("is running", 1),
	guess("h", engine.Halted, "it is halted").shown("is halted", 1),
	guess("n", engine.Unticked, "it is not ticked").shown("not ticked", 1),
	guess("o", engine.Did(engine.Skipped), "it is skipped").shown("skipped", 3),
	do("enter", FollowScenario, "just show me").shown("show me", 2),
	do("esc", Decline, "experiment first").shown("experiment", 1),
)}
