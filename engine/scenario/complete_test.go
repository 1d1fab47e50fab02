package scenario_test

import (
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
	}
	for typed, want := range map[string][]string{
		"re":           {"reach", "redo", "restart", "resume", "reverse-continue", "reverse-finish", "reverse-next", "reverse-step"},
		"halt ":        {"Grasp", `"my job"`, "root"},
		"at 1s set d":  {"dock/tries"},
		"print d":      nil,
		"loop ":        {"off", "on"},
		"mock A like ": {"Inverter"},
		"nonsense ":    nil,
	} {
		if _, got := scenario.Complete(typed, vocabulary); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
