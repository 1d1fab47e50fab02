package outlook_test

import (
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/outlook"
	"bttui/engine/treetest"
)

func resultsOfRoot(o *outlook.Outlook) string {
	var words []string
	for _, status := range []engine.Status{engine.Success, engine.Failure, engine.Running, engine.Skipped} {
		if o.Can(engine.Root, status) {
			words = append(words, status.Word())
		}
	}
	return strings.Join(words, " ")
}

func TestWhatARootCanReturn(t *testing.T) {
	for xml, want := range map[string]string{
		`<A/>`:                                                                "success failure running",
		`<Condition ID="A"/>`:                                                 "success failure",
		`<Inverter><AlwaysSuccess/></Inverter>`:                               "failure",
		`<AlwaysFailure _skipIf="a"/>`:                                        "failure skipped",
		`<Timeout msec="5"><Sleep msec="9"/></Timeout>`:                       "success failure running",
		`<Timeout msec="5"><Sleep msec="0"/></Timeout>`:                       "success",
		`<Repeat num_cycles="-1"><AlwaysSuccess/></Repeat>`:                   "running",
		`<Repeat num_cycles="0"><AlwaysFailure/></Repeat>`:                    "success",
		`<IfThenElse><AlwaysFailure/><A/></IfThenElse>`:                       "failure",
		`<Precondition if="a" else="SKIPPED"><AlwaysSuccess/></Precondition>`: "success skipped",
		`<Mystery><AlwaysSuccess/></Mystery>`:                                 "success failure running skipped",
	} {
		if got := resultsOfRoot(outlook.Possible(treetest.Build(t, xml).Tree)); got != want {
			t.Errorf("%s can return %q, want %q", xml, got, want)
		}
	}
}

func TestOnlyALeafThatIsKnownToTakeTimeEvidentlyRuns(t *testing.T) {
	for xml, want := range map[string]bool{`<A/>`: false, `<FollowPath controller_id="c"/>`: true, `<Sleep msec="9"/>`: true} {
		if outlook.Evident(treetest.Build(t, xml).Tree).Can(engine.Root, engine.Running) != want {
			t.Errorf("%s: want %t", xml, want)
		}
	}
}

func TestAChildAfterACertainResultIsPassedOver(t *testing.T) {
	o := outlook.Possible(treetest.Build(t, `<Fallback><A/><AlwaysSuccess/><B/></Fallback>`).Tree)
	if o.PassedOver(2) || o.PassedOver(3) || !o.PassedOver(4) {
		t.Error("B is not the only node that is passed over")
	}
}
