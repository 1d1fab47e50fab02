package wording

import (
	"bttui/engine"
	"bttui/engine/explore/timing"
)

// An answer about "every run" says little if the mocks allow only one, so its headline owns up to that.

// howToWiden follows such a headline.
const howToWiden = "To let a leaf do anything, write: mock NODE any"

// oneRun completes a sentence about what has been found.
const oneRun = "but there is only one run under these mocks."

// TakesInAll says how long the whole tree can take.
func TakesInAll(times *timing.Times) string {
	if times.Premises.MocksFixTheRun {
		return Takes(times, engine.Root) + " " + TimesOfOneRun
	}
	return Takes(times, engine.Root)
}

// TimesOfOneRun warns that some times are no worst case.
const TimesOfOneRun = "There is only one run under these mocks. " + howToWiden
