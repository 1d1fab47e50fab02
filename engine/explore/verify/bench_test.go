package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/verify"
	"bttui/engine/monitor"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/treetest"
)

var wideBounds = explore.Bounds{States: 100_000_000, Bytes: 4 << 30}

// verified loads a tree, and verifies the rules of a scenario on it.
func verified(t debugtest.Failer, xml, rules string) *verify.Report {
	t.Helper()
	session := debugtest.OpenWith(t, debug.Limits{Search: wideBounds}, xml, "tree.bts", rules).Session
	defer session.Close()
	report, err := session.VerifyScenario(task.Unlimited())
	if err != nil {
		t.Fatalf("%v", err)
	}
	return report
}

// ruleForEach returns a rule for each check of a checklist. In the format, THIS stands for its number and NEXT for that of the next.
func ruleForEach(checks int, format string) string {
	var rules strings.Builder
	for i := range checks {
		rules.WriteString(strings.NewReplacer("THIS", fmt.Sprint(i), "NEXT", fmt.Sprint((i+1)%checks)).Replace(format) + "\n")
	}
	return rules.String()
}

func BenchmarkChecklist(b *testing.B) {
	rules := map[string]string{
		"local":  "never FixTHIS running while CheckTHIS",
		"global": "whenever FixTHIS failure then root failure",
	}
	for _, control := range []string{"Parallel", "Sequence"} {
		for _, checks := range []int{16, 18, 100, 1_000, 10_000} {
			for _, reach := range []string{"local", "global"} {
				b.Run(fmt.Sprint(control, "/", checks, "/", reach), func(b *testing.B) {
					for b.Loop() {
						if report := verified(b, treetest.Checklist(control, checks), ruleForEach(checks, rules[reach])); report.Verdict != verify.Proved {
							b.Fatalf("got %+v", report)
						}
					}
				})
			}
		}
	}
}

// BenchmarkEveryState has a Parallel that tolerates one failure, so that no child can stand for the others. It times the
// whole of a `verify`, and by itself the last stage, which visits every state.
func BenchmarkEveryState(b *testing.B) {
	xml := strings.Replace(treetest.Checklist("Parallel", 15), "<Parallel>", `<Parallel success_count="-2" failure_count="2">`, 1)
	timeStates := func(b *testing.B, visit func() int) {
		states := 0
		for b.Loop() {
			states += visit()
		}
		b.ReportMetric(float64(states)/b.Elapsed().Seconds(), "states/s")
		b.ReportMetric(float64(states)/float64(b.N), "states")
	}
	b.Run("verify", func(b *testing.B) {
		timeStates(b, func() int {
			finding := verified(b, xml, "never root success while Fix0").Findings[0]
			return finding.Proof.States + finding.States
		})
	})
	b.Run("search", func(b *testing.B) {
		const firstFix = 4
		never := scenario.Invariant{Never: true, Outcome: engine.Did(engine.Success)}
		rule := proof.Rule{Invariant: &monitor.Invariant{Invariant: never, Node: engine.Root, During: firstFix}}
		prover := proof.NewProver(debugtest.Open(b, xml).Session.Opening(), wideBounds)
		timeStates(b, func() int { return prover.Prove(task.Unlimited(), rule, explore.Unlimited).States })
	})
}
