package wording_test

import (
	"testing"

	"bttui/engine/debug/debugtest"
)

func TestHaltTellsItsPath(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited).Do("mock Grasp running; tick; halt").Says("You halted Sequence. The halt went on to Timeout → Grasp.")
	r.Do("tick; halt Timeout; expect Grasp halted; expect root running; halt A").Says("A was not running")
}
