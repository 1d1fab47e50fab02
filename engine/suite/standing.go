package suite

import (
	"bttui/engine/internal/parallel"
	"bttui/engine/project"
	"bttui/engine/source"
)

// Standing is how one tree stands with its tests.
type Standing struct {
	Tests    []*Test
	Coverage Coverage
	Warnings source.Problems
}

// StandingOf runs the tests of the tree at a config's Path. gone is as in an Observer, and once it has returned true
// the result is of no use. The error is source.Problems.
func StandingOf(config project.Config, gone func() bool) (Standing, error) {
	cases, untested, err := FindWithUntested(config, []string{config.Path})
	if err != nil {
		return Standing{}, err
	}
	var standing Standing
	var coverages Coverages
	var warnings Warnings
	for test := range parallel.Map(cases, func(c Case) *Test { return RunUnlessGone(config, c, gone) }) {
		if gone() {
			return Standing{}, nil
		}
		standing.Tests = append(standing.Tests, test)
		coverages.Add(test)
		warnings.Add(test)
	}
	coverages.AddUntested(config, untested)
	// There is none if no test got as far as the tree.
	if each := coverages.Each(); len(each) > 0 {
		standing.Coverage = each[0]
		standing.Warnings = warnings.Of(each[0].Tree)
	}
	return standing, nil
}

// Scenarios returns the paths of the tests.
func (s Standing) Scenarios() (paths []string) {
	for _, test := range s.Tests {
		paths = append(paths, test.Scenario)
	}
	return paths
}
