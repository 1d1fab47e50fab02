package wording

import (
	"fmt"

	"bttui/engine/lint"
	"bttui/engine/prose"
)

// Finding gives the message of a finding. For a mistake that is repeated, it adds the count and the first few places.
func Finding(finding *lint.Finding) string {
	const mostPlaces = 3
	if len(finding.Also) == 0 {
		return finding.Message
	}
	places := make([]string, len(finding.Also))
	for i, pos := range finding.Also[:min(len(places), mostPlaces)] {
		places[i] = pos.SeenFrom(finding.Pos)
	}
	return fmt.Sprintf("%s (%d times: also at %s)", finding.Message, finding.Count(), prose.List(places, mostPlaces))
}
