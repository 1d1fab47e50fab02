package lint_test

import (
	"strings"
	"testing"

	"bttui/engine/lint"
	"bttui/engine/treetest"
	"bttui/engine/wording"
)

func TestAFindingAboutTwoFilesNamesBoth(t *testing.T) {
	const call = `<SubTree ID="Part" _autoremap="true"/>`
	for rule, c := range map[string]struct{ main, part string }{
		"key-type":       {main: `<Repeat num_cycles="{n}">` + call + `</Repeat>`, part: `<Sleep msec="{n}"/>`},
		"not-remapped":   {main: inOrder(setsSpot, `<SubTree ID="Part"/>`), part: `<Go _skipIf="spot"/>`},
		"unset-key":      {main: `<SubTree ID="Part"/>`, part: `<Go _skipIf="spot"/>`},
		"stale-guard":    {main: `<Parallel><Look _post="hit := true"/>` + call + `</Parallel>`, part: `<Go _failureIf="hit"/>`},
		"set-script-key": {main: inOrder(setsSpot, call), part: storesSpot},
		"text-as-number": {main: `<SubTree ID="Part" loud="true"/>`, part: `<Go _skipIf="loud"/>`},
		"recursion":      {main: call, part: `<SubTree ID="Main"/>`},
	} {
		found := checkPath(t, "main.xml", "main.xml", file(`<BehaviorTree ID="Main">`+c.main+`</BehaviorTree>`),
			"part.xml", `<root BTCPP_format="4"><BehaviorTree ID="Part">`+c.part+`</BehaviorTree></root>`)
		namesBoth := false
		for _, finding := range found {
			text := finding.Error()
			namesBoth = namesBoth || string(finding.Rule) == rule && strings.Contains(text, "main.xml:1:") && strings.Contains(text, "part.xml:1:")
		}
		if !namesBoth {
			t.Errorf("%s gives: %v", rule, found)
		}
	}
}

func TestARepeatedMistakeIsOneFinding(t *testing.T) {
	const gone = `<SubTree ID="Gone"/>`
	findings := lint.Gather(check(t,
		"a.xml", treetest.Wrap(inOrder(gone, "\n", gone, `<SubTree ID="Other"/>`)),
		"sub/b.xml", treetest.Wrap(inOrder(gone, gone, gone))))
	if len(findings) != 2 || findings[0].Count() != 5 || findings[1].Count() != 1 {
		t.Fatal(findings)
	}
	if text := wording.Finding(&findings[0]); !strings.Contains(text, "(5 times: also at line 2, sub/b.xml:1:") || !strings.HasSuffix(text, " and 1 more)") {
		t.Error(text)
	}
}

func TestWhatIsRightIsLeftAlone(t *testing.T) {
	beside := func(guarded string) string {
		return alone(`<Parallel><Look _post="hit := true"/>` + guarded + `</Parallel>`)
	}
	for name, xml := range map[string]string{
		"a guard on a script":            beside(`<Script code="a := 1" _skipIf="hit"/>`),
		"a guard that waits":             beside(`<Precondition if="hit" else="RUNNING"><AlwaysSuccess/></Precondition>`),
		"a guard on an unknown wrapper":  beside(`<Wrapper _skipIf="hit"><AlwaysSuccess/></Wrapper>`),
		"a guard on children that skip":  beside(`<ParallelAll _skipIf="hit"><AlwaysSuccess _skipIf="true"/></ParallelAll>`),
		"a text that names no key":       calls("4", `<SubTree ID="Part" side="left"/>`, `<Go to="{side}"/>`),
		"an unknown leaf's text":         alone(inOrder(setsSpot, `<Go frame="spot"/>`)),
		"a text flag that is compared":   calls("4", `<SubTree ID="Part" loud="true"/>`, `<Go _skipIf="loud == true"/>`),
		"texts that are joined":          calls("4", `<SubTree ID="Part" side="left"/>`, `<Script code="arm := side + '_arm'"/>`),
		"a key that the host may type":   alone(inOrder(`<SetBlackboard output_key="on" value="1"/>`, `<Go _skipIf="on"/>`)),
		"a subtree's private key":        calls("4", inOrder(`<SubTree ID="Part"/>`, `<Go _skipIf="_n"/>`), `<Script code="_n := 1"/>`),
		"a condition that keeps a count": alone(`<Go _skipIf="n := 1; n > 0"/>`),
	} {
		if found := check(t, "t.xml", xml); found != nil {
			t.Errorf("%s gives: %v", name, found)
		}
	}
}
