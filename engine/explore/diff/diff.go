// Package diff answers "does this edit change what the robot does?". Two trees are the same if, in every run, they start
// the same actions with the same port values in the same order, halt the same ones, and give the same result, all at the
// same times.
//
// Both play in one world, in step. A short search of the real runs finds most differences. A search that leaves time out
// then shows most refactorings to be the same, and guided or random runs find the differences that lie deep. A difference
// counts only once ordinary runs of both trees have shown it.
package diff

import (
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
)

// Verdict is what came of a comparison.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota
	Same
	Differ
)

// Method is how two trees were shown to be the same.
type Method uint8

// The methods.
const (
	EveryState      Method = iota
	AnyTiming              // They agree whenever each wait ends.
	Locally                // The nodes that differ do the same, whatever lies above and below them.
	LocallyWithKeys        // That is so with what the set-up and the rest of the tree can put in their keys.
	Identical              // They differ in nothing but names and layout.
)

// Comparison is the answer to a `diff`.
type Comparison struct {
	Verdict Verdict
	Method  Method
	// Old and New are the trees, each with its Premises unless the two are Identical.
	Old, New Subject

	// End is that of the search of the real runs. It saw so many States, and every run of so many Instants.
	End              explore.End
	States, Instants int

	// The rest is set if they Differ. Lines follow the set-up in either tree, and play up to the Difference.
	Lines      []scenario.Line
	Difference *Difference
	// MayBeLonger is set if an earlier difference has not been ruled out.
	MayBeLonger bool
}

// Subject is one of the two trees.
type Subject struct {
	Tree *engine.Tree
	// Name is what the user knows it by. It is empty if they know the two as the old tree and the new.
	Name string
	world.Premises
	// RestsOn is a node that keeps the trees from being shown the same although no run differs: a guess, or one that
	// hides its use of the clock. Raised is an error in which some runs of both end. Either may be zero.
	RestsOn engine.NodeID
	Raised  *engine.Error
	// Rewired is nil unless it passes on a value that bttui does not work out, in a way that the other tree does not.
	Rewired *Wire
	// Flaws are the reasons for which the tree is not one that a robot would run.
	Flaws source.Problems
	// Ending is how the run of the Lines ends if it is played on for a while, or else Nothing at the time that it has come to.
	Ending Deed
}

// Class implements replay.Message.
func (*Comparison) Class() replay.Class { return replay.ClassSearch }

// IsOfOneRun reports whether the trees were found to be the same only in the one run that their mocks allow.
func (c *Comparison) IsOfOneRun() bool {
	restsOnMocks := c.Method != Identical && c.Method != Locally
	return c.Verdict == Same && restsOnMocks && c.Old.MocksFixTheRun && c.New.MocksFixTheRun
}

// Withhold takes back the verdict Same if either tree has flaws, unless the two are identical and so have the same.
func (c *Comparison) Withhold(before, after source.Problems) {
	c.Old.Flaws = before
	c.New.Flaws = after
	if len(before)+len(after) > 0 && c.Verdict == Same && c.Method != Identical {
		c.Verdict = Undecided
	}
}

type comparer struct {
	meter  *task.Meter
	runs   [2]*replay.Run
	casts  [2]*cast
	bounds explore.Bounds
	// pairs are those that are in use, oldest first.
	pairs []*pair
	*Comparison
}

// Compare is given two runs that have played their set-ups and nothing more.
func Compare(meter *task.Meter, before, after *replay.Run, bounds explore.Bounds) *Comparison {
	c := &comparer{meter: meter, runs: [2]*replay.Run{before, after}, bounds: bounds, Comparison: &Comparison{}}
	for side, subject := range c.subjects() {
		subject.Tree = c.runs[side].Tree()
	}
	unlike := firstUnlike(before, after)
	if unlike == 0 {
		c.Verdict = Same
		c.Method = Identical
		return c.Comparison
	}
	c.casts = castsOf(c.runs)
	for side, subject := range c.subjects() {
		subject.Premises = world.PremisesOf(c.runs[side], c.casts[side].keys()...)
	}
	if method, proved := c.proveLocally(); proved {
		c.Verdict = Same
		c.Method = method
		c.End = explore.Exhausted
	} else {
		c.search(unlike)
	}
	c.closePairsFrom(0)
	return c.Comparison
}

func (c *Comparison) subjects() [2]*Subject { return [2]*Subject{&c.Old, &c.New} }

// attempt is one search with its worlds.
type attempt struct {
	*explore.Search
	worlds [2]*world.World
}

func (c *comparer) search(unlike engine.NodeID) {
	worlds := c.newWorlds(nil)
	exact := c.newAttempt(worlds, explore.Options{}, timedModel)
	if exact.Run(c.meter, explore.Look/4) != explore.Searching && c.take(exact) {
		return
	}
	if c.seekGuided(unlike, 0, fewSurprises) || c.seekTroubleBelow(unlike) {
		c.seekShorter(exact)
		return
	}
	var coarse attempt
	if canLeaveTimeOut(c.runs) {
		coarse = c.newAttempt(c.newWorlds(nil), explore.Options{}, func(p *pair) explore.Model { return newUntimed(p) })
		if c.proves(coarse, 4*explore.Look) {
			return
		}
	}
	if c.seekGuided(unlike, fewSurprises+1, mostSurprises) || c.wander(worlds) {
		c.seekShorter(exact)
		return
	}
	if coarse.Search != nil && c.proves(coarse, explore.Unlimited) {
		return
	}
	exact.Run(c.meter, explore.Unlimited)
	c.take(exact)
}

func timedModel(p *pair) explore.Model { return newTimed(p) }

// newWorlds gives each tree a guide, unless guideFor is nil.
func (c *comparer) newWorlds(guideFor func(*engine.Tree) []engine.Status) (worlds [2]*world.World) {
	for side, run := range c.runs {
		options := world.Options{Reads: c.casts[side].keys(), Watched: c.casts[side].actions, ChangesBetweenTicks: true}
		if guideFor != nil {
			options.Guide = guideFor(run.Tree())
		}
		worlds[side] = world.New(run, options)
	}
	return worlds
}

func (c *comparer) newPair(worlds [2]*world.World, casts [2]*cast) *pair {
	c.pairs = append(c.pairs, newPair(worlds, casts))
	return c.pairs[len(c.pairs)-1]
}

// closePairsFrom frees all but the first so many pairs. Each holds two machines, so a search closes its own when it is over.
func (c *comparer) closePairsFrom(first int) {
	for _, p := range c.pairs[first:] {
		p.close()
	}
	c.pairs = slices.Delete(c.pairs, first, len(c.pairs))
}

// newAttempt fills in those of the options that follow from the worlds.
func (c *comparer) newAttempt(worlds [2]*world.World, options explore.Options, model func(*pair) explore.Model) attempt {
	options.NewModel = func() explore.Model { return model(c.newPair(worlds, c.casts)) }
	options.Size = c.size()
	options.Bounds = c.bounds
	return attempt{Search: explore.New(options), worlds: worlds}
}

// size is that of a pair, for a search. Keeping the two in step costs about as much again as their ticks.
func (c *comparer) size() int { return 2 * (c.Old.Tree.Len() + c.New.Tree.Len()) }

// take makes what a search of the real runs came to the answer. It reports false if that settles nothing.
func (c *comparer) take(a attempt) bool {
	c.End = a.End
	c.States = a.States
	c.Instants = a.Depth
	switch a.End {
	case explore.Found:
		return c.showDifference(a.worlds, a.Path)
	case explore.Exhausted:
		c.agree(a, EveryState)
		return true
	default:
		return false
	}
}

// proves goes on with a search that leaves time out, and reports whether that has shown the trees to be the same. An
// error there may be no real one, so it proves nothing.
func (c *comparer) proves(coarse attempt, budget explore.Budget) bool {
	if coarse.Run(c.meter, budget) != explore.Exhausted || coarse.worlds[oldSide].FirstError() != nil {
		return false
	}
	c.End = explore.Exhausted
	c.States = coarse.States
	c.agree(coarse, AnyTiming)
	return true
}

// agree is for a search that has found no difference in any state.
func (c *comparer) agree(a attempt, method Method) {
	c.Verdict = Same
	c.Method = method
	for side, subject := range c.subjects() {
		subject.NoteDoubts(a.worlds[side])
		subject.Raised = a.worlds[side].FirstError()
		subject.RestsOn = a.worlds[side].HiddenClockReader()
		if subject.RestsOn == 0 && len(subject.Guesses) > 0 {
			subject.RestsOn = subject.Guesses[0]
		}
		subject.Rewired = firstWireOnlyIn(c.runs[side], c.runs[other(side)])
		if subject.RestsOn != 0 || subject.Raised != nil || subject.Rewired != nil {
			c.Verdict = Undecided
		}
	}
}

// A search with few surprises costs next to nothing, so it comes before any attempt at a proof.
const (
	fewSurprises  = 1
	mostSurprises = 3
)

func (c *comparer) seekGuided(target engine.NodeID, least, most int) bool {
	defer c.closePairsFrom(len(c.pairs))
	worlds := c.newWorlds(func(tree *engine.Tree) []engine.Status { return world.Steer(tree, []engine.NodeID{target}) })
	for surprises := least; surprises <= most && !c.meter.Cancelled(); surprises++ {
		guided := c.newAttempt(worlds, explore.Options{LimitsSurprises: true, MostSurprises: surprises}, timedModel)
		switch guided.Run(c.meter, explore.Look) {
		case explore.Found:
			return c.takeShortcut(worlds, guided.Path)
		case explore.Exhausted:
		default:
			return false
		}
	}
	return false
}

// wander reports whether random runs have shown a difference.
func (c *comparer) wander(worlds [2]*world.World) bool {
	defer c.closePairsFrom(len(c.pairs))
	path, found := explore.Wander(c.meter, newTimed(c.newPair(worlds, c.casts)), c.size(), 4*explore.Look)
	return found && c.takeShortcut(worlds, path)
}

// takeShortcut is showDifference for a path that was found without a look at every run, so that a shorter one may exist.
func (c *comparer) takeShortcut(worlds [2]*world.World, path explore.Path) bool {
	c.Instants = path.Steps() - 1
	return c.showDifference(worlds, path)
}

// seekTroubleBelow tries the run in which the leaves below a changed node hang, and the one in which they fail. Those show
// most edits of a time limit or a retry, in trees too large for a surprise to be tried at every leaf.
func (c *comparer) seekTroubleBelow(target engine.NodeID) bool {
	defer c.closePairsFrom(len(c.pairs))
	for _, trouble := range []engine.Status{engine.Running, engine.Failure} {
		worlds := c.newWorlds(func(tree *engine.Tree) []engine.Status {
			guide := world.Steer(tree, []engine.NodeID{target})
			for id := target; id <= tree.Spec(target).Last; id++ {
				guide[id] = trouble
			}
			return guide
		})
		single := c.newAttempt(worlds, explore.Options{LimitsSurprises: true}, timedModel)
		end := single.Run(c.meter, max(explore.Look, explore.Budget(leastStates*c.size())))
		if end == explore.Found && c.takeShortcut(worlds, single.Path) {
			return true
		}
	}
	return false
}

// seekShorter goes on with the search of every run for a while, unless no difference can come sooner than the one found.
func (c *comparer) seekShorter(exact attempt) {
	if exact.End == explore.Searching && exact.Depth < c.Instants {
		exact.Run(c.meter, explore.Look/2)
	}
	if exact.End != explore.Found || !c.showDifference(exact.worlds, exact.Path) {
		c.MayBeLonger = exact.Depth < c.Instants
	}
}

// showDifference writes down what a search has found, and reports whether ordinary runs differ on that.
func (c *comparer) showDifference(worlds [2]*world.World, path explore.Path) bool {
	model := newTimed(c.newPair(worlds, c.casts))
	model.diary = newDiary(c.runs)
	path.Follow(model)
	for _, write := range []func([2]*replay.Run, *diary) ([]scenario.Line, bool){listedMocks, scheduledMocks} {
		mocks, possible := write(c.runs, model.diary)
		if !possible {
			continue
		}
		var script world.Script
		for _, line := range mocks {
			script.Add(line)
		}
		script.AddChanges(c.runs[oldSide].History().Finder(), model.diary.changes)
		lines := script.PlayUntil(model.diary.instant, scenario.AllTicks)
		if c.tracesOf(lines).difference() == nil {
			continue
		}
		c.Verdict = Differ
		c.Lines = world.Shrink(c.runs[:], lines, func(fewer []scenario.Line) bool {
			// Two ticks that never end are stopped at different points, which is no difference of the trees'.
			played := c.tracesOf(fewer)
			return played.difference() != nil && !played.bothRaise()
		})
		c.Difference = c.tracesOf(c.Lines).difference()
		for side, subject := range c.subjects() {
			subject.NoteDoubts(worlds[side])
			subject.Ending = endingOf(c.casts[side], c.Lines)
		}
		return true
	}
	return false
}

// traces are what each tree does in an ordinary run of some lines. One is nil if the lines do not suit its tree.
type traces [2][]Deed

func (c *comparer) tracesOf(lines []scenario.Line) traces {
	return traces{traceOf(c.casts[oldSide], lines), traceOf(c.casts[newSide], lines)}
}

// difference returns nil if the trees do the same, or if the lines do not suit both.
func (t traces) difference() *Difference {
	if t[oldSide] == nil || t[newSide] == nil {
		return nil
	}
	return firstDifference(t[oldSide], t[newSide])
}

func (t traces) bothRaise() bool {
	raises := func(deed Deed) bool { return deed.Sort == Raises }
	return slices.ContainsFunc(t[oldSide], raises) && slices.ContainsFunc(t[newSide], raises)
}
