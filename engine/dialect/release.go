package dialect

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bttui/engine/spelling"
)

// Nav2Period is the time between the ticks of a robot that keeps the default of Nav2's bt_loop_duration.
const Nav2Period = 10 * time.Millisecond

// Release is a release of ROS 2, and with it of Nav2. The zero Release means that none was chosen.
type Release uint8

// The releases, oldest first. Rolling is Nav2's main branch.
const (
	Foxy Release = iota + 1
	Galactic
	Humble
	Iron
	Jazzy
	Kilted
	Lyrical
	Rolling
)

// ReleaseNames are the releases as $ROS_DISTRO spells them, oldest first.
var ReleaseNames = []string{"foxy", "galactic", "humble", "iron", "jazzy", "kilted", "lyrical", "rolling"}

// String returns the name of the release, or "" for the zero Release.
func (r Release) String() string {
	if r == 0 {
		return ""
	}
	return ReleaseNames[r-1]
}

// ParseRelease reads the name of a release in any case. It takes "main" for Rolling.
func ParseRelease(name string) (Release, error) {
	name = strings.ToLower(name)
	if name == "main" {
		return Rolling, nil
	}
	if index := slices.Index(ReleaseNames, name); index >= 0 {
		return Release(index + 1), nil
	}
	hint := spelling.Suggest(name, slices.Values(ReleaseNames))
	return 0, fmt.Errorf("%q is not one of the ROS releases %s%s", name, strings.Join(ReleaseNames, ", "), hint)
}
