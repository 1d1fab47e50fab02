package nav2

import (
	"bttui/engine"
	"bttui/engine/dialect"
)

// services returns the leaves that make one short call.
func services(r dialect.Release) []*engine.Kind {
	var kinds []*engine.Kind
	succeeds := engine.Play{Status: success}
	for _, name := range []string{"ClearEntireCostmap", "ClearCostmapExceptRegion", "ClearCostmapAroundRobot", "ClearCostmapAroundPose"} {
		k := newStandIn(r, name, engine.Action, succeeds)
		k.Client.Begin = k.recoveryCount()
		kinds = append(kinds, k.Kind)
	}
	for _, name := range []string{"ReinitializeGlobalLocalization", "ToggleCollisionMonitor"} {
		kinds = append(kinds, newStandIn(r, name, engine.Action, succeeds).Kind)
	}
	kinds = append(kinds, newStandIn(r, "CheckPoseOccupancy", engine.Action, engine.Play{Status: failure}).Kind)
	for _, name := range []string{
		"CancelControl", "CancelBackUp", "CancelDriveOnHeading", "CancelSpin", "CancelAssistedTeleop", "CancelWait",
		"CancelComputeAndTrackRoute", "CancelFollowObject",
	} {
		k := newStandIn(r, name, engine.Action, succeeds)
		k.Instant = true // It blocks the tick until the server has answered.
		kinds = append(kinds, k.Kind)
	}
	return kinds
}
