// Package fork turns what a robot did into a tree and a scenario for the simulator.
//
// A log has no ticks and no values, so there is no one right scenario. The package reads an incident from the
// recording, writes drafts of it in several styles, plays each, and keeps the first that follows the log
// furthest. It guesses the values of keys in the same way.
//
// Where keys change during the run, and for Nav2's goals, a draft is first rehearsed: played a tick at a time with the
// log at hand, which finds the changes and the error codes that explain each tick.
package fork

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/match"
	"bttui/engine/project"
	"bttui/engine/robot"
)

// Fork is an incident, ready for the simulator.
type Fork struct {
	XML      string // empty if the user's own tree stands in
	Scenario string
	// Config loads the user's own tree.
	Config project.Config
	// Report says how far the simulation follows the log, and what it rests on.
	Report []string
}

// MaxTransitions is how many a fork may cover.
const MaxTransitions = 100_000

// Span returns the transitions to fork for the one at an index: the root's run that holds it or, with all,
// the whole recording. Either is cut down to its last MaxTransitions, from a start of the root if there is one.
func Span(r *robot.Recording, index int, all bool) (from, to int) {
	starts := robot.Filter{engine.Root: engine.OutcomesOf(engine.Running)}
	to = r.Len()
	if !all {
		from = max(r.Find(starts, min(index, to-1), -1), 0)
		if next := r.Find(starts, from+1, +1); next >= 0 {
			to = next
		}
	}
	if to-from <= MaxTransitions {
		return from, to
	}
	if next := r.Find(starts, to-MaxTransitions, +1); next >= 0 && next < to {
		return next, to
	}
	// A simulation can begin only where the root does, so it is the end that is cut off.
	return from, from + MaxTransitions
}

// Make forks some transitions. If config has a path, that tree stands in for the robot's. origin names the log,
// and folder is where the fork will be written, which decides the project file of a logged tree.
func Make(r *robot.Recording, from, to int, config project.Config, origin, folder string) (*Fork, error) {
	if from >= to {
		return nil, errors.New("there are no transitions to fork")
	}
	switch origin := r.Tree.Origin; origin.Place {
	case robot.InTheLog:
	case robot.Nowhere:
		return nil, errors.New("a fork needs the robot's tree; name it with --xml")
	default:
		config.Path = origin.File
		config.Tree = origin.Main
	}
	targets, err := newTargets(r.Tree, config, folder)
	if err != nil {
		return nil, err
	}
	in := readIncident(r, from, to)
	for _, target := range targets {
		target.findTurns(in)
	}
	best := findBest(in, targets)
	report := best.report()
	heading := append([]string{"Forked from " + origin + "."}, report...)
	return &Fork{XML: best.draft.target.simulator.xml, Scenario: best.draft.text(heading...), Config: config, Report: report}, nil
}

// target is a tree that a scenario may be written for, with the way from its nodes to the robot's and back.
type target struct {
	simulator *simulator
	// Each gives 0 for a node that the other tree lacks.
	fromLogged, toLogged []engine.NodeID
	// guessesAutoremap is set if every SubTree has been given _autoremap, which a log leaves out.
	guessesAutoremap bool
	// release is 0 unless the log is Nav2's. guessesRelease is set if nothing has named it.
	release        dialect.Release
	guessesRelease bool
	isVersion3     bool
	// turns are those that were taken before the incident.
	turns []turn
}

func (t *target) findTurns(in *incident) {
	for _, logged := range turnsTaken(in.story.tree, in.story.cues) {
		if control, child := t.fromLogged[logged.control], t.fromLogged[logged.child]; control != 0 && child != 0 && !in.beganEarlier {
			t.turns = append(t.turns, turn{control: control, child: child})
		}
	}
}

// targetsByRelease returns a goal's own tree under each release that its robot may have had, the likeliest first.
func targetsByRelease(logged *robot.Tree, config project.Config) (targets []*target, err error) {
	for _, release := range logged.Releases {
		config.Release = release
		config.PinRelease = true
		s, loadErr := newSimulator(config, "")
		if loadErr != nil {
			err = cmp.Or(err, loadErr)
			continue
		}
		t := newTarget(logged.Tree, s)
		t.release = release
		t.guessesRelease = len(logged.Releases) > 1
		targets = append(targets, t)
	}
	if len(targets) == 0 {
		return nil, err
	}
	return targets, nil
}

// newTargets returns the user's own tree, or else the readings of the logged one, the likeliest first.
func newTargets(logged *robot.Tree, config project.Config, folder string) ([]*target, error) {
	if len(logged.Releases) > 0 {
		return targetsByRelease(logged, config)
	}
	isVersion3 := logged.Dialect.Format == dialect.Format3
	if isVersion3 {
		config.Library = dialect.Library{Format: dialect.Format3}
	}
	versions := []string{""}
	if config.Path == "" {
		config.Path = filepath.Join(folder, "fork.xml")
		config.Tree = ""
		versions = []string{logged.XML}
		if logged.Logged != nil {
			versions = slices.Compact([]string{logged.Logged.XML(false), logged.Logged.XML(true)})
		}
	}
	var targets []*target
	for i, xml := range versions {
		s, err := newSimulator(config, xml)
		if err != nil {
			return nil, err
		}
		t := newTarget(logged.Tree, s)
		t.guessesAutoremap = i > 0
		t.isVersion3 = isVersion3
		targets = append(targets, t)
	}
	// The fewer keys there are to guess, the likelier it is that the robot's tree was so.
	slices.SortStableFunc(targets, func(a, b *target) int { return len(a.simulator.missing) - len(b.simulator.missing) })
	return targets, nil
}

func newTarget(logged *engine.Tree, s *simulator) *target {
	t := &target{simulator: s, toLogged: make([]engine.NodeID, s.tree.Len()+1)}
	isSameNode := func(a, b engine.Spec) bool { return a.Label() == b.Label() && a.Last == b.Last }
	if s.xml == "" && !slices.EqualFunc(logged.Specs, s.tree.Specs, isSameNode) {
		t.fromLogged = match.Trees(logged, s.tree)
	} else {
		for id := range engine.NodeID(logged.Len() + 1) {
			t.fromLogged = append(t.fromLogged, id)
		}
	}
	for loggedID, id := range t.fromLogged {
		if id != 0 {
			t.toLogged[id] = engine.NodeID(loggedID)
		}
	}
	return t
}
