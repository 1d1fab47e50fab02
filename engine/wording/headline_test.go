package wording_test

import (
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/wording"
)

func TestHaltTellsItsPath(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp running; tick; halt").Says("You halted Sequence. The halt went on to Timeout → Grasp.")
	r.Do("tick; halt Timeout; expect Grasp halted; expect root running; halt A").Says("A was not running")
}

func TestATimerThatHasFiredIsToldApartFromTheLastTick(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp running; tick")
	r.Has("the Timeout", wording.LastOutcome(r.Run(), 3), "Timeout is running: Grasp returned RUNNING")
	r.Do("advance next").Has("the Timeout", wording.LastOutcome(r.Run(), 3), "Timeout returned RUNNING. Since then, its 1 s ran out")
}
