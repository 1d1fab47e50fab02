package replay_test

import (
	"strings"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/wording"
)

func TestTheLogGivesTheDecidingFact(t *testing.T) {
	const choice = `<Switch2 variable="{mode}" case_1="a" case_2="b"><Dock/><Mow/><Idle/></Switch2>`
	const endless = `<Repeat num_cycles="-1"><Fallback><Step/><Rest/></Fallback></Repeat>`
	for _, c := range []struct{ xml, scenario, want string }{
		{xml: choice, scenario: "set mode z; tick", want: "no case matches its variable"},
		{xml: choice, scenario: "mock Idle running; tick 3", want: "its variable is not set"},
		{xml: `<ScriptCondition code="a &lt; b"/>`, scenario: "set a '9'; set b '10'; tick", want: "both sides of a comparison are text"},
		{xml: `<Script code="1 == 2"/>`, scenario: "tick", want: "a Script always succeeds"},
		{xml: `<ReactiveSequence><IsOk/><Move/></ReactiveSequence>`, scenario: "tick", want: "IsOk was ticked only once"},
		{xml: endless, scenario: "play 0s", want: "kept going by the stand-in for Step,"},
		{xml: debugtest.Format3(endless), scenario: "mock Step failure; tick", want: "kept going by the stand-in for Rest and the mock for Step"},
	} {
		r := debugtest.Open(t, c.xml).Do(c.scenario)
		var text strings.Builder
		for _, entry := range r.Run().Log().Since(0) {
			text.WriteString(wording.Entry(r.Tree(), entry) + "\n")
		}
		if strings.Count(text.String(), c.want) != 1 {
			t.Errorf("%s, after %s, should log %q once:\n%.1000s", c.xml, c.scenario, c.want, text.String())
		}
	}
}
