package custom

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/value"
)

// declareOutcomes tells coverage and `check` what an action or a control can return, if each of its returns names a status.
func (d *definition) declareOutcomes() {
	if outcomes, known := d.returnedBy(slices.Concat(d.start, d.before)); known && outcomes != 0 {
		d.Traits.Outcomes = engine.Always(outcomes)
	}
}

// returnedBy reports false if a return in a block works its status out.
func (d *definition) returnedBy(block []statement) (outcomes engine.Outcomes, known bool) {
	for _, s := range block {
		if s.verb == doReturn {
			status := slices.Index(value.StatusNames[:], strings.TrimSpace(d.Scripts[s.code].Text))
			if status < 0 {
				return 0, false
			}
			outcomes |= engine.OutcomesOf(engine.Status(status))
		}
		below, known := d.returnedBy(slices.Concat(s.then, s.otherwise))
		if !known {
			return 0, false
		}
		outcomes |= below
	}
	return outcomes, true
}
