package scenario_test

import (
	"iter"
	"slices"
	"testing"

	"bttui/engine/scenario"
)

func TestCompletionFollowsTheSyntax(t *testing.T) {
	vocabulary := scenario.Vocabulary{
		Nodes:    slices.Values([]string{"Grasp", "my job"}),
		Keys:     slices.Values([]string{"speed", "dock/tries"}),
		RootKeys: slices.Values([]string{"speed"}),
		SetKeys:  slices.Values([]string{"speed"}),
		Kinds:    slices.Values([]string{"Inverter"}),
		Codes:    func(node string) iter.Seq[string] { return slices.Values([]string{node + "_ERROR"}) },
		Ports:    func(string) iter.Seq[string] { return slices.Values([]string{"seconds"}) },
		Outputs:  func(string) iter.Seq[string] { return slices.Values([]string{"pose"}) },
	}
	for typed, want := range map[string][]string{
		"re":                          {"reach", "redo", "restart", "resume", "reverse-continue", "reverse-finish", "reverse-next", "reverse-step"},
		"halt ":                       {"Grasp", `"my job"`, "root"},
		"at 1s set d":                 {"dock/tries"},
		"print d":                     nil,
		"loop ":                       {"off", "on"},
		"mock A like ":                {"Inverter"},
		"mock TF failure with ":       {"TF_ERROR", "pose="},
		"mock TF success with ":       {"pose="},
		"mock A success|f":            {"failure"},
		"mock A success after ":       {"{seconds}"},
		"mock A success after 1s, r":  {"running"},
		"mock A when s":               {"seconds", "speed"},
		"expect o":                    {"order"},
		"expect order A started, G":   {"Grasp"},
		"expect A started at ":        {"least", "most"},
		"expect A started 2 ":         {"times"},
		"whenever A failure ":         {"then"},
		"whenever A failure then B s": {"skipped", "started", "success"},
		"eventually A success ":       {"within"},
		"expect that 1 < s":           {"speed"},
		"vary s":                      {"speed"},
		"nonsense ":                   nil,
	} {
		if _, got := scenario.Complete(typed, vocabulary); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
