package export_test

import (
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/views/export"
)

// timedOut is a robot's run in which a Timeout halts a grasp. Then some transitions are lost, and the call for help fails.
func timedOut(t *testing.T) export.Recorded {
	tree, err := robot.ParseTree(`<root BTCPP_format="4"><BehaviorTree ID="Pick"><Fallback _uid="1"><Timeout msec="1000" _uid="2"><Grasp _uid="3"/></Timeout>` +
		`<Call _uid="4"/></Fallback></BehaviorTree></root>`)
	if err != nil {
		t.Fatal(err)
	}
	recording := robot.NewRecording(tree, 0)
	add := func(milliseconds int64, to engine.Status, uids ...uint16) {
		for _, uid := range uids {
			if err := recording.Add(milliseconds*1000, uid, to); err != nil {
				t.Fatal(err)
			}
		}
	}
	add(0, engine.Running, 1, 2, 3)
	add(1000, engine.Idle, 3)
	add(1000, engine.Failure, 2)
	add(1000, engine.Running, 4)
	recording.AddGap(robot.LinkWasDown, nil)
	add(4000, engine.Failure, 4, 1)
	return export.RecordedToEnd(recording, "pick.btlog")
}

func TestARobotsSummarySaysThatItsCausesAreInferred(t *testing.T) {
	page := written(t, timedOut(t).Summary().WriteMarkdown)
	for _, phrase := range []string{
		"# Pick: FAILURE at 4 s\n",
		"Fallback failed, probably because Call failed.",
		"| 0.000 s | 1.000 s | Grasp | was halted, probably by Timeout |",
		"| 1.000 s | 4.000 s | Call | failed |",
		"There is a gap at 1.000 s.",
	} {
		if !strings.Contains(page, phrase) {
			t.Errorf("it lacks %q:\n%s", phrase, page)
		}
	}
}

func TestARecordingCanBeNarrowedAndKeepsItsCaveats(t *testing.T) {
	run := timedOut(t)
	run.Only = robot.SubtreesOf(run.At.Recording.Tree.Tree, 4)
	run.Caveats = []string{"The tree is a guess."}
	for _, svg := range []string{diagramOf(t, run, nil), chartOf(t, run, export.Stretch{})} {
		texts := textsOf(t, svg)
		if slices.Contains(texts, "Grasp") || !slices.Contains(texts, "Call") || !slices.Contains(texts, run.Caveats[0]) {
			t.Errorf("it has %q", texts)
		}
	}
	if texts := textsOf(t, chartOf(t, run, export.Stretch{})); !slices.Contains(texts, "a gap in the recording") {
		t.Errorf("the timeline has %q", texts)
	}
	if page := written(t, run.Summary().WriteMarkdown); strings.Contains(page, "Grasp") || !strings.Contains(page, run.Caveats[0]) {
		t.Error(page)
	}
}
