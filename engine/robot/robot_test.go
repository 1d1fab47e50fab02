package robot_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/robottest"
	"bttui/engine/timeline"
)

// The shortcuts through blocks must give what going through every transition gives.
func TestSeekingAndFindingAgreeWithAPlainScan(t *testing.T) {
	r := robottest.Recording(t, robottest.Long(t, 30_000))
	random := rand.New(rand.NewPCG(7, 7))
	jumping := robot.NewCursor(r)
	for range 20 {
		index := random.IntN(r.Len())
		node := engine.NodeID(1 + random.IntN(r.Tree.Len()))
		walking := robot.NewCursor(r)
		last := -1
		for i := range index {
			walking.Seek(i + 1)
			if r.At(i).Node == node && r.At(i).Outcome() != engine.Unticked {
				last = i
			}
		}
		jumping.Seek(index)
		if !slices.Equal(jumping.Nodes, walking.Nodes) {
			t.Errorf("a jump to %d gives other states than a walk", index)
		}
		if found := r.Find(robot.Filter{node: robot.AnyOutcome}, index-1, -1); found != last {
			t.Errorf("the last outcome of node %d before %d is %d, not %d", node, index, last, found)
		}
	}
}

func TestAWideTimelineSumsUpAFineOne(t *testing.T) {
	r := robottest.Recording(t, robottest.Long(t, 30_000))
	nodes := []engine.NodeID{1, 3, 8, 11}
	wide := r.Timeline(timeline.Window{Step: 40 * time.Second, Columns: 3}, nodes)
	fine := r.Timeline(timeline.Window{Step: time.Second, Columns: 120}, nodes)
	for _, id := range nodes {
		merged := make([]timeline.Marks, 3)
		for column, marks := range fine.Lanes[id] {
			merged[column/40] |= marks
		}
		if !slices.Equal(merged, wide.Lanes[id]) {
			t.Errorf("node %d has %v, and in detail %v", id, wide.Lanes[id], merged)
		}
	}
}

func TestASnapshotStaysAsItWasUntilItCatchesUp(t *testing.T) {
	r := robot.Placeholder()
	if err := r.Add(0, 1, engine.Running); err != nil {
		t.Fatal(err)
	}
	snapshot := r.Snapshot()
	revision := snapshot.Revision()
	if err := r.Add(5000, 1, engine.Failure); err != nil {
		t.Fatal(err)
	}
	r.AddExtra("stuck")
	r.AddGap(robot.LinkWasDown, nil)
	if snapshot.Revision() != revision || snapshot.Totals()[engine.Root].Status != engine.Running {
		t.Error("the snapshot has changed")
	}
	snapshot.CatchUp(r.Snapshot())
	if snapshot.Revision() == revision || snapshot.Extra(0) != "" || snapshot.Extra(1) != "stuck" || len(snapshot.Gaps) != 1 {
		t.Error("the snapshot has not caught up")
	}
	if ran := snapshot.Totals()[engine.Root].Running(snapshot.End()); ran != 5*time.Millisecond {
		t.Errorf("the root ran for %s", ran)
	}
}

func TestAnInferenceRestsOnAnEarlierTransition(t *testing.T) {
	causes := map[robot.Cause]bool{}
	for _, name := range []string{"delivery.btlog", "patrol.btlog"} {
		r := robottest.Recording(t, robottest.Read(t, name))
		for index := range r.Len() {
			explained := index
			for _, inference := range r.Infer(index) {
				if inference.Index != explained || inference.Evidence >= explained {
					t.Errorf("%s: transition %d is explained by %+v", name, explained, inference)
				}
				explained = inference.Evidence
				causes[inference.Cause] = true
			}
		}
	}
	for _, want := range []robot.Cause{robot.ChildFinished, robot.ChildTimedOut, robot.SkippedByGuards, robot.HaltedByTimeout, robot.HaltedAfterSibling} {
		if !causes[want] {
			t.Errorf("cause %d was never inferred", want)
		}
	}
}

func TestATreeWithAUIDTwiceIsRefused(t *testing.T) {
	_, err := robot.ParseTree(`<root><BehaviorTree ID="M"><Inverter _uid="4"><A _uid="4"/></Inverter></BehaviorTree></root>`)
	if !strings.Contains(fmt.Sprint(err), "the uid 4 twice") {
		t.Error(err)
	}
}
