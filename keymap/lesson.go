package keymap

import (
	"slices"

	"bttui/engine"
)

// The actions of a lesson's own questions and exercises.
const (
	Pick        Action = "pick" // Its keys are in the order of the answers.
	GiveHint    Action = "hint"
	StartAfresh Action = "start-afresh"
)

var predictionKeys = Section{Title: "When a lesson asks", Bindings: slices.Concat(
	in(Prediction,
		guess("s", engine.Did(engine.Success), "it succeeds").shown("succeeds", 1),
		guess("f", engine.Did(engine.Failure), "it fails").shown("fails", 1),
		guess("r", engine.Did(engine.Running), "it returns RUNNING").shown("is running", 1),
		guess("h", engine.Halted, "it is halted").shown("is halted", 1),
		guess("n", engine.Unticked, "it is not ticked").shown("not ticked", 1),
		guess("o", engine.Did(engine.Skipped), "it is skipped").shown("skipped", 3),
		do("enter", FollowScenario, "just show me").shown("show me", 2),
		do("esc", Decline, "experiment first").shown("experiment", 1),
	),
	in(Quiz,
		do("1 2 3 4 5 6 7 8 9", Pick, "quiz: that answer").shown("answer", 1).yielding(),
		do("enter", FollowScenario, "quiz: just show me").shown("show me", 2).yielding(),
		do("esc", Decline, "quiz: experiment first").shown("experiment", 1).yielding(),
	),
	in(Exercise,
		do("i", GiveHint, "exercise: a hint").shown("hint", 1).yielding(),
		do("ctrl+o", StartAfresh, "exercise: the original tree again").shown("original tree", 5).yielding(),
	),
)}
