package source_test

import (
	"testing"

	"bttui/engine/source"
)

func TestQuotaListsEachProblemOnceAndLimitsEachRule(t *testing.T) {
	const common, rare source.Rule = "common", "rare"
	var quota source.Quota
	var list source.Problems
	for i := range 1_500 {
		problem := common.Problemf(source.Pos{}, "fault %d", i)
		list = quota.Append(list, problem)
		list = quota.Append(list, problem)
	}
	list = quota.Append(list, rare.Problemf(source.Pos{}, "another"))
	if len(list) != 1_001 {
		t.Fatalf("%d problems are listed", len(list))
	}
	for index, want := range map[int]string{998: "fault 998", 999: "fault 999; no more than 1,000 of these are listed", 1_000: "another"} {
		if got := list[index].Message; got != want {
			t.Errorf("problem %d is %q, want %q", index, got, want)
		}
	}
	if !quota.IsFull(common) || quota.IsFull(rare) {
		t.Error("only the common rule should be full")
	}
}
