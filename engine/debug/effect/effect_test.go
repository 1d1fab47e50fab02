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
