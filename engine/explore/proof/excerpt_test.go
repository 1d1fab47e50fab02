package proof_test

import (
	"testing"

	"bttui/engine/explore"
	"bttui/engine/explore/exploretest"
	"bttui/engine/explore/proof"
	"bttui/engine/replay"
)

func TestAnExcerptProvesWhatItsScopeDoesInTheWholeTree(t *testing.T) {
	compared, proved := 0, 0
	exploretest.ForSamples(t, 60, 3, func(s *exploretest.Sample) {
		s.Widen()
		for range 3 {
			line := s.RandomRule()
			session := s.Open(t, line).Session
			lines := session.Files().Scenario
			in, err := replay.Resolve(session.Finder(), lines[len(lines)-1], replay.FromScenario)
			if err != nil {
				t.Fatal(err)
			}
			opening := session.Opening()
			for onExcerpt, onWhole := range proof.NewProver(opening, explore.Bounds{}).BothWays(proof.RuleOf(opening, &in)) {
				compared++
				if onExcerpt.Proved {
					proved++
				}
				if onExcerpt.Proved != onWhole.Proved || onExcerpt.WasTested != onWhole.WasTested || onExcerpt.MetError != onWhole.MetError {
					t.Fatalf("got %+v, and in the whole tree %+v\n%s\n%s", onExcerpt, onWhole, s, line)
				}
			}
			opening.Close()
			session.Close()
		}
	})
	if proved < compared/20 || proved == 0 {
		t.Errorf("%d of %d scopes were proved, which tests too little", proved, compared)
	}
}
