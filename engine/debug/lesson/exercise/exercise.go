// Package exercise judges a tree by the goals of a lesson. Each goal is a test of its own, which is played after the
// lesson's set-up as `bttui test` would play it. Nothing here touches a session, so it can run beside one.
package exercise

import (
	"slices"

	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/task"
)

// Verdict is what came of a goal.
type Verdict uint8

// The verdicts.
const (
	Unchecked Verdict = iota
	Holds
	Fails
	// Undecided is for a `verify` that gave up. The goal is then not met.
	Undecided
)

// Mark is a goal with what came of it.
type Mark struct {
	Goal    scenario.Goal
	Verdict Verdict
	// Failure is the first reason for a verdict other than Holds.
	Failure suite.Failure

	// config loads the test that the goal stands for.
	config project.Config
}

// Judge plays a goal on one version of a lesson's files. If gone, which may be nil, returns true, it ends soon and its
// result is of no use.
func Judge(files *project.Loaded, goal scenario.Goal, gone func() bool) Mark {
	config := files.Config
	// The disk may have moved on since this version was loaded.
	config.Given = files.Files.Texts()
	config.Lines = slices.Concat(commonLines(files), *goal.Lines)
	test := suite.RunUnlessGone(config, suite.Case{Tree: config.Path, Scenario: config.Scenario, MustCheck: true}, gone)
	switch {
	case test.Passed():
		return Mark{Goal: goal, Verdict: Holds}
	case test.Verdict == suite.Undecided:
		return Mark{Goal: goal, Verdict: Undecided, Failure: test.Failures[0]}
	}
	return Mark{Goal: goal, Verdict: Fails, Failure: test.Failures[0], config: config}
}

// commonLines returns the lesson's set-up, and those of its later lines that hold wherever they stand. Loading adds
// the project file's.
func commonLines(files *project.Loaded) (lines []scenario.Line) {
	for i, line := range files.Scenario {
		holdsAnywhere := line.Is(scenario.Loads) || scenario.IsA[scenario.Define](line)
		if !line.FromProject && (i < len(files.SetUp()) || holdsAnywhere) {
			lines = append(lines, line)
		}
	}
	return lines
}

// FirstUnmet returns the first mark whose goal is not known to hold, or nil if the exercise is solved.
func FirstUnmet(marks []Mark) *Mark {
	if i := slices.IndexFunc(marks, func(mark Mark) bool { return mark.Verdict != Holds }); i >= 0 {
		return &marks[i]
	}
	return nil
}

// FailingRun plays an unmet goal again, and returns its run at the moment at which the failure shows. If the failure
// has no run, that is the error.
func (m *Mark) FailingRun(meter *task.Meter) (debug.Branch, error) {
	if m.Verdict != Fails || m.Failure.Number == 0 {
		return debug.Branch{}, source.Problems{m.Failure.Problem}
	}
	files, finished := task.Await(meter, func() *project.Loaded { return project.Load(m.config) })
	if !finished {
		return debug.Branch{}, nil
	}
	if files.Err != nil {
		return debug.Branch{}, files.Err
	}
	session := debug.NewSession(files, debug.Limits{})
	defer session.Close()
	session.FollowToFailure(meter, m.Failure.Number)
	return session.Branch(), nil
}
