package verify

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/world"
	"bttui/engine/monitor"
)

// A bound on time proves a `whenever` without showing that its trigger ever comes. This file looks for the triggers in real runs.

// isEverTested reports whether some run has been found that puts a `whenever` to the test.
func (v *verifier) isEverTested(rule proof.Rule) bool {
	if v.sightings == nil {
		v.seekAllTriggers()
	}
	if v.sightings.include(rule.Promise.Trigger) {
		return true
	}
	judge := proof.NewJudge(rule, v.worldFor(rule, world.Steer(v.run.Tree(), rule.Nodes())))
	_, found := explore.Wander(v.meter, untilTested{hosted{judge}}, v.run.Tree().Len(), explore.Look)
	return found
}

// untilTested is a model that seeks a run in which a promise falls due.
type untilTested struct{ hosted }

func (u untilTested) Step(chooser *explore.Chooser) explore.Outcome {
	u.WasTested = false
	outcome := u.hosted.Step(chooser)
	switch {
	case u.WasTested || u.Owed:
		return explore.Meets
	case outcome == explore.GoesOn:
		return explore.GoesOn
	}
	return explore.Ends
}

// sightings holds, by uid, what each node is known to do in some run.
type sightings []monitor.Happenings

func (s sightings) include(event *monitor.Pattern) bool {
	return slices.ContainsFunc(event.Nodes, func(id engine.NodeID) bool { return s[id].Has(event.Happening) })
}

// seekAllTriggers plays a few tours, each of which is steered past all the triggers that are still unseen. One mostly does for
// the rules of a whole tree.
func (v *verifier) seekAllTriggers() {
	const mostTours = 4
	v.sightings = make(sightings, v.run.Tree().Len()+1)
	var toured []engine.NodeID
	for range mostTours {
		var unseen []engine.NodeID
		for _, finding := range v.report.Findings {
			if promise := finding.rule.Promise; promise != nil && promise.Trigger != nil && !v.sightings.include(promise.Trigger) {
				unseen = append(unseen, promise.Trigger.Nodes...)
			}
		}
		if len(unseen) == 0 || slices.Equal(unseen, toured) {
			return
		}
		v.tour(unseen)
		toured = unseen
	}
}

// tour plays one run in which each leaf does what leads on to some nodes.
func (v *verifier) tour(targets []engine.NodeID) {
	const visitsPerNode = 200
	tree := v.run.Tree()
	judge := proof.NewJudge(proof.Rule{}, world.New(v.run, world.Options{Watched: targets}))
	judge.Overhear = func(event *engine.Event) { v.sightings[event.Node] |= monitor.HappeningsOf(event) }
	judge.Player.Decider = tourGuide{tree: tree, wanted: world.Steer(tree, targets), sightings: v.sightings}
	m := judge.Player.Machine()
	mostVisits := uint64(explore.Glance) + visitsPerNode*uint64(tree.Len())
	for goesOn := true; goesOn && m.Steps() < mostVisits; {
		before := m.Steps()
		outcome := hosted{judge}.Step(&explore.Chooser{})
		goesOn = outcome == explore.GoesOn && v.meter.Spend(m.Steps()-before)
	}
}

// tourGuide makes the choices of a tour. It changes no key.
type tourGuide struct {
	tree      *engine.Tree
	wanted    []engine.Status
	sightings sightings
}

func (tourGuide) PickValue(*world.Key) {}

// PickResult also notes the results that it passes over, since there is a run for each of them too.
func (g tourGuide) PickResult(node engine.NodeID, options []engine.Play) *engine.Play {
	if returnsItsPlay := g.tree.Spec(node).Kind.Client.Result == nil; returnsItsPlay {
		for _, option := range options {
			g.sightings[node] |= monitor.HappeningsOf(&engine.Event{Kind: engine.Returned, Status: option.Status})
		}
	}
	wanted := slices.IndexFunc(options, func(option engine.Play) bool { return option.Status == g.wanted[node] })
	return &options[max(wanted, 0)]
}
