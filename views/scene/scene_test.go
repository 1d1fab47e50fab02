package scene_test

import (
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/views/scene"
)

func TestANodeIsDescribedAtTheRunsMoment(t *testing.T) {
	const a, timeout, grasp = 2, 3, 4
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp running; tick; advance 400ms; tick")
	for id, want := range map[engine.NodeID]scene.Node{
		a:       {State: scene.Earlier, Outcome: engine.Did(engine.Success), Badge: scene.StandIn},
		timeout: {State: scene.Fresh, Outcome: engine.Did(engine.Running)},
		grasp:   {State: scene.Fresh, Outcome: engine.Did(engine.Running), Badge: scene.Mocked},
	} {
		if got := scene.OfRun(r.Run(), id); got.State != want.State || got.Outcome != want.Outcome || got.Badge != want.Badge {
			t.Errorf("node %d is %+v", id, got)
		}
	}
	node := scene.OfRun(r.Run(), timeout)
	if node.Attributes != "msec=1000" || node.Progress.Span != time.Second || node.Progress.Passed != 400*time.Millisecond {
		t.Errorf("the Timeout is %+v", node)
	}
	if got := scene.OfRun(r.Do("until Grasp enter").Run(), timeout).State; got != scene.InTick {
		t.Errorf("inside its tick, its state is %d", got)
	}
}
