package verify_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/task"
)

func BenchmarkTmp(b *testing.B) {
	xml, _ := os.ReadFile(os.Getenv("X"))
	for b.Loop() {
		s := debugtest.OpenWith(b, debug.Limits{}, string(xml), "tree.bts", strings.ReplaceAll(os.Getenv("S"), ";", "\n")).Session
		r, _ := s.VerifyScenario(task.Unlimited())
		fmt.Println(r.Verdict, r.MayRaise, r.Findings[0].States, r.Findings[0].Proof.States)
	}
}
