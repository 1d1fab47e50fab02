package nodes

import (
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/spelling"
)

// Distro is a release of ROS 2, and with it of Nav2. The zero Distro is no choice.
type Distro uint8

// The releases, oldest first. Rolling is Nav2's main branch.
const (
	Foxy Distro = iota + 1
	Galactic
	Humble
	Iron
	Jazzy
	Kilted
	Lyrical
	Rolling
)

// DistroNames are the releases as $ROS_DISTRO spells them, oldest first.
var DistroNames = []string{"foxy", "galactic", "humble", "iron", "jazzy", "kilted", "lyrical", "rolling"}

func (d Distro) String() string {
	if d == 0 {
		return ""
	}
	return DistroNames[d-1]
}

// ParseDistro reads the name of a release; "main" is Rolling.
func ParseDistro(name string) (Distro, error) {
	name = strings.ToLower(name)
	if name == "main" {
		return Rolling, nil
	}
	if index := slices.Index(DistroNames, name); index >= 0 {
		return Distro(index + 1), nil
	}
	return 0, fmt.Errorf("%q is not one of the ROS releases %s%s", name, strings.Join(DistroNames, ", "), spelling.Suggest(name, slices.Values(DistroNames)))
}

// UsualDistro is the release to assume for a format when the user has chosen none.
func UsualDistro(format engine.Format) Distro {
	if format == engine.Format3 {
		return Humble
	}
	return Rolling
}

// SleepsThroughWakeUps reports whether Nav2's loop sleeps its full period even when a timer fires.
func (d Distro) SleepsThroughWakeUps() bool { return d < Kilted }
