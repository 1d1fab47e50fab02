package effect_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/wording"
)

func TestReloadSaysWhatChanged(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp success after 1500ms; tick; advance next; tick")
	effect := r.Edit(strings.Replace(debugtest.Limited, "1000", "2000", 1)).Session.Effect()
	r.Has("the effect", fmt.Sprint(effect.Changed, effect.Added, " ", wording.Difference(r.Tree(), effect)), "map[3:true] map[] tick 2: Grasp now succeeds; before, it was halted")
	effect = r.Edit(strings.NewReplacer("1000", "3000", "<A/>", "<New/><A/>").Replace(debugtest.Limited)).Session.Effect()
	if got := fmt.Sprint(effect.Changed, effect.Added, wording.Difference(r.Tree(), effect)); got != "map[4:true] map[2:true]tick 1: the new New is ticked" {
		t.Error(got)
	}
}

func TestReloadSaysWhenNothingChanged(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp success after 500ms; play")
	if effect := r.Edit(strings.Replace(debugtest.Limited, "1000", "2000", 1)).Session.Effect(); effect.Difference != nil {
		t.Error(effect.Difference)
	}
}

func TestReloadNamesTheDecoratorThatWasAdded(t *testing.T) {
	const tree = `<Sequence><A/><RetryUntilSuccessful num_attempts="2"><Sequence><B/>%s</Sequence></RetryUntilSuccessful></Sequence>`
	for added, want := range map[string]string{
		`<Timeout msec="450"><Grasp/></Timeout>`:                      "tick 6: the new Timeout halts Grasp",
		`<Delay delay_msec="450"><Grasp/></Delay>`:                    "tick 1: the new Delay does not tick Grasp",
		`<Inverter><Grasp/></Inverter>`:                               "tick 11: under the new Inverter, Grasp now runs",
		`<KeepRunningUntilFailure><Grasp/></KeepRunningUntilFailure>`: "tick 11: Grasp succeeded, and the new KeepRunningUntilFailure was running",
	} {
		r := debugtest.Open(t, fmt.Sprintf(tree, "<Grasp/>")).Do("mock Grasp success after 1s; play")
		effect := r.Edit(fmt.Sprintf(tree, added)).Session.Effect()
		r.Has("the effect", wording.Difference(r.Tree(), effect), want)
	}
}
