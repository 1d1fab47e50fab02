package timing_test

import (
	"fmt"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing/statesets"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
)

// Most of this file puts package statesets to the judge directly, since timing calls on it for only a few of the samples.

// setsHorizon is the age up to which these tests time nodes by age.
const setsHorizon = 750 * time.Millisecond

// visitSets times every node: by paths if its uid is a multiple of a number above 0, and otherwise by age.
func visitSets(opening *replay.Run, every engine.NodeID) ([]statesets.Sighting, statesets.End) {
	timed := statesets.Timed{ByAge: map[engine.NodeID]time.Duration{}}
	for spec := range opening.Tree().All() {
		if every > 0 && spec.ID%every == 0 && len(timed.ByPaths) < statesets.MostByPaths {
			timed.ByPaths = append(timed.ByPaths, spec.ID)
		} else {
			timed.ByAge[spec.ID] = setsHorizon
		}
	}
	w := world.New(opening, world.Options{})
	if !statesets.Suits(w.NewPlayer(nil)) {
		return nil, statesets.Unsuited
	}
	workLeft := 200_000
	return statesets.Visit(w, timed, func(work int) bool {
		workLeft -= work
		return workLeft > 0
	})
}

// checkSets tries a property on the samples of which a search by sets visits every state.
func checkSets(t *testing.T, count, depth int, wrongWith func(opening *replay.Run, found []statesets.Sighting, seed uint64) string) {
	trees := 0
	checkSamples(t, count, depth, func(_ sample, opening *replay.Run, seed uint64) string {
		found, end := visitSets(opening, engine.NodeID(seed%4))
		if end != statesets.Complete {
			return ""
		}
		trees++
		return wrongWith(opening, found, seed)
	})
	if trees < count/4 {
		t.Errorf("only %d trees were searched to the end", trees)
	}
}

// leftOutOf says what ordinary runs have shown that is not in the sets, or returns "".
func (j *judge) leftOutOf(found []statesets.Sighting) string {
	for node, seen := range j.seen {
		of := &found[node]
		lacksRun := seen.started && of.Started == nil || seen.halted && of.Halted == nil || seen.skipped && of.Skipped == nil
		if lacksRun || lacksTime(of, seen) || seen.fired && !of.Fired {
			return fmt.Sprintf("the sets have %+v of node %d, but the runs show %+v", *of, node, seen)
		}
	}
	return ""
}

func lacksTime(of *statesets.Sighting, seen observed) bool {
	lacksShortest := seen.finished && (of.Fastest == nil || seen.shortest < of.Shortest)
	lacksLongest := seen.longest > of.Longest && of.Endless == nil
	switch of.Known {
	case statesets.AllTimes:
		return lacksShortest || lacksLongest
	case statesets.EarlyTimes:
		return lacksShortest && seen.shortest <= setsHorizon || lacksLongest && seen.longest <= setsHorizon
	}
	return false
}

func TestRandomPlayNeverLeavesTheSets(t *testing.T) {
	checkSets(t, 300, 5, func(opening *replay.Run, found []statesets.Sighting, seed uint64) string {
		j := newJudge(opening)
		j.playAtRandom(seed, 20, 2*time.Second)
		return j.leftOutOf(found)
	})
}

func TestTheSetsOfSmallTreesEqualBruteForce(t *testing.T) {
	checkSets(t, 300, 3, func(opening *replay.Run, found []statesets.Sighting, _ uint64) string {
		j := newJudge(opening)
		if !j.playAll(3*time.Second, 400) {
			return ""
		}
		for node, truth := range j.seen {
			of := &found[node]
			got := observed{started: of.Started != nil, finished: of.Fastest != nil, halted: of.Halted != nil, skipped: of.Skipped != nil,
				shortest: of.Shortest, longest: of.Longest, fired: of.Fired}
			if of.Known == statesets.EarlyTimes { // The test against random play has these.
				got.finished, got.shortest, got.longest = truth.finished, truth.shortest, truth.longest
			}
			truth.unfinished, truth.outlasted = false, 0
			if got != truth || of.Endless != nil {
				return fmt.Sprintf("the sets have %+v of node %d, but the runs show %+v", got, node, truth)
			}
		}
		return ""
	})
}

// asListed is a chooser that takes some options in turn, and then others again and again, or else the first.
type asListed struct{ left, again []int32 }

func (c *asListed) result(options []engine.Status) int { return c.value(len(options)) }

func (c *asListed) value(options int) int {
	if len(c.left) == 0 {
		c.left = c.again
	}
	if options == 1 || len(c.left) == 0 {
		return 0
	}
	next := c.left[0]
	c.left = c.left[1:]
	return int(next)
}

func TestEveryExampleOfTheSetsReplays(t *testing.T) {
	checkSets(t, 200, 5, func(opening *replay.Run, found []statesets.Sighting, _ uint64) string {
		for node, of := range found {
			for _, claim := range []struct {
				name    string
				example *statesets.Example
				holdsIn func(seen observed) bool
			}{
				{"starts", of.Started, func(seen observed) bool { return seen.started }},
				{"is halted", of.Halted, func(seen observed) bool { return seen.halted }},
				{"is skipped", of.Skipped, func(seen observed) bool { return seen.skipped }},
				{"is fastest", of.Fastest, func(seen observed) bool { return seen.finished && seen.shortest == of.Shortest }},
				{"is slowest", of.Slowest, func(seen observed) bool {
					return seen.finished && (seen.longest == of.Longest || of.Endless != nil || of.Known == statesets.EarlyTimes)
				}},
			} {
				if claim.example == nil {
					continue
				}
				choices := claim.example.Choices()
				j := newJudge(opening)
				j.end = replay.Moment{Tick: choices.Ticks + 1}
				j.play(playFor(time.Hour), &asListed{left: choices.First, again: choices.Again})
				if !claim.holdsIn(j.seen[node]) {
					return fmt.Sprintf("the run in which node %d %s shows %+v, against %+v", node, claim.name, j.seen[node], of)
				}
			}
		}
		return ""
	})
}

func TestEveryEndlessExampleOfTheSetsGoesOn(t *testing.T) {
	const rounds = 3
	checkSets(t, 200, 5, func(opening *replay.Run, found []statesets.Sighting, _ uint64) string {
		for node, of := range found {
			if of.Endless == nil {
				continue
			}
			choices := of.Endless.Choices()
			outlasts := func(ticks uint32) time.Duration {
				j := newJudge(opening)
				j.end = replay.Moment{Tick: ticks + 1}
				j.play(playFor(time.Hour), &asListed{left: choices.First, again: choices.Again})
				return j.seen[node].outlasted
			}
			if early, late := outlasts(choices.Ticks), outlasts(rounds*choices.Ticks); early == 0 || late <= early {
				return fmt.Sprintf("the run in which node %d is endless has it going for %v, and later for %v", node, early, late)
			}
		}
		return ""
	})
}

func TestTheSetsHoldRareRuns(t *testing.T) {
	for name, s := range map[string]sample{
		"a node counts from a moment that has passed": {
			xml: `<KeepRunningUntilFailure><Inverter><ResettableTimeout timeout_sec="0.3"/></Inverter></KeepRunningUntilFailure>`,
		},
		"a timer falls due with an older one below it": {
			xml:   `<RetryUntilSuccessful num_attempts="2"><Timeout msec="100"><Timeout msec="200"><A/></Timeout></Timeout></RetryUntilSuccessful>`,
			setUp: "btcpp 3",
		},
		"a node is skipped": {xml: `<Sequence><Repeat num_cycles="0"><A/></Repeat><B/></Sequence>`, setUp: "btcpp 4.6.2"},
	} {
		opening := s.open(t)
		found, end := visitSets(opening, 0)
		j := newJudge(opening)
		j.playAtRandom(0, 10, time.Second)
		if wrong := j.leftOutOf(found); wrong != "" || end != statesets.Complete {
			t.Errorf("%s: the search ends with %d. %s", name, end, wrong)
		}
		opening.Close()
	}
}

// TestHangsThatNoPlanFindsAreExact has trees with too many states to visit one by one.
func TestHangsThatNoPlanFindsAreExact(t *testing.T) {
	for name, s := range map[string]sample{
		"a loop goes round beside others": {
			xml: `<ParallelAll>
				<Fallback><A/><RetryUntilSuccessful num_attempts="-1"><A/></RetryUntilSuccessful><Timeout msec="600"><A/></Timeout></Fallback>
				<RetryUntilSuccessful num_attempts="3"><RetryUntilSuccessful num_attempts="3"><B/></RetryUntilSuccessful></RetryUntilSuccessful>
				<ReactiveFallback><ParallelAll><C/><Free/><D/></ParallelAll><Fallback><B/><A/><D/></Fallback></ReactiveFallback>
			</ParallelAll>`,
			setUp: "btcpp 4.6.0\nperiod 100ms once\nmock A success|failure\nmock B success|failure after 300ms\n" +
				"mock C failure after 300ms\nmock D failure after 100ms",
		},
		"a tick never ends": {
			xml: `<ReactiveSequence>
				<Repeat num_cycles="2"><A/></Repeat>
				<Parallel success_threshold="-1"><RetryUntilSuccessful num_attempts="-1"><Free/></RetryUntilSuccessful><AlwaysFailure/></Parallel>
			</ReactiveSequence>`,
			setUp: "btcpp 3\nperiod 100ms once\nmock A success|failure after 50ms..250ms",
		},
	} {
		opening := s.open(t)
		if wrong := wrongWithPlainTree(opening, 0); wrong != "" {
			t.Errorf("%s: %s", name, wrong)
		}
		opening.Close()
	}
}

func TestSetsRefuseWhatTheyCannotStandFor(t *testing.T) {
	for name, s := range map[string]sample{
		"a script":             {xml: `<Script code="a := 1"/>`},
		"an attribute":         {xml: `<A _skipIf="true"/>`},
		"a write":              {xml: `<SetBlackboard output_key="a" value="1"/>`},
		"a key that changes":   {xml: `<Sleep msec="{limit}"/>`, setUp: "vary limit 100, 200"},
		"a scheduled line":     {xml: `<A/>`, setUp: "at 1s halt"},
		"an error":             {xml: `<Sleep msec="{unset}"/>`},
		"a kind of one's own":  {xml: `<Twice><A/></Twice>`},
		"a mock with a script": {xml: `<A/>`, setUp: `mock A success do "a := 1"`},
		"a timer that is set with an older one below it that is as long": {
			xml: `<Repeat num_cycles="2"><Timeout msec="200">
				<Parallel success_threshold="1"><Timeout msec="200"><A/></Timeout><B/></Parallel>
			</Timeout></Repeat>`,
			setUp: "btcpp 3",
		},
	} {
		opening := s.open(t)
		if _, end := visitSets(opening, 0); end != statesets.Unsuited {
			t.Errorf("%s: the search ends with %d", name, end)
		}
		opening.Close()
	}
}
