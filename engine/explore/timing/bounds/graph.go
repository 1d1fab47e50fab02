package bounds

import (
	"time"

	"bttui/engine"
	"bttui/engine/replay"
)

// step is the code of one sort of stage. Each method is one pass over the graph.
type step interface {
	// survey returns the stage's nature, from those of its parts.
	survey(g *graph) nature
	// spread gives its parts their settings.
	spread(g *graph, s setting)
	// ends returns how it can end, from how its parts can.
	ends(v *view, s setting) ends
	// share gives its parts the time that they have before something halts them.
	share(v *view, self engine.Stage, room time.Duration)
	// hangsIn returns the parts that can keep a stage which hangs running, and whether it can do so itself.
	hangsIn(v *view, s setting) (parts []engine.Stage, own Fault)
	// plan gives its parts the goals that make it reach one.
	plan(p *planner, goal Goal)
}

// graph is the courses of all the nodes of a tree. The parts of a stage come before it, and may be shared.
type graph struct {
	host
	stages []stage
	// grain divides every time at which a tick can come.
	grain time.Duration
	// disturbed is set if a wake-up can come from a node that is not running.
	disturbed bool
}

type stage struct {
	step
	nature
	setting setting
	owner   engine.NodeID
}

// host is what matters here of the loop that ticks the tree.
type host struct {
	period time.Duration
	// timersWake is set if a timer cuts its sleep short, and yieldsWake if a wake-up from within a tick does.
	timersWake, yieldsWake bool
	// loops is set if it may start the root again after a result.
	loops bool
}

// results are the statuses with which a stage can end.
var results = [...]engine.Status{engine.Success, engine.Failure, engine.Skipped}

const anyResult = engine.Finishes | engine.Skips

// byResult has a place for each of the results.
type byResult[T any] [len(results)]T

func (b *byResult[T]) of(result engine.Status) *T { return &b[result-engine.Success] }

func holds(outcomes engine.Outcomes, status engine.Status) bool {
	return outcomes.Has(engine.Did(status))
}

// nature is what a stage might do, wherever it stands.
type nature struct {
	// outcomes is all that a tick of it might return. atOnce is the results that might come in its first tick, and
	// timeless those that might come before the clock moves.
	outcomes, atOnce, timeless engine.Outcomes
	// staysRunning is set if a skip may leave its node RUNNING.
	staysRunning bool
	wakeUps
}

func (n *nature) runs() bool { return n.outcomes.HasAny(engine.Runs) }

// wakeUps is how a stage might change the host's beat.
type wakeUps struct {
	// yields bounds the further ticks that it asks for at one instant.
	yields int32
	// yieldsInLoop is set if further ticks from elsewhere could make it ask for more than that.
	yieldsInLoop bool
	// timers is set if one of its timers can wake the host, and offPeriod if that may be between two periods.
	timers, offPeriod bool
	// inherits is set if such a timer may have been set in an earlier run.
	inherits bool
	// strays is set if it can leave a wake-up pending, which then gives another stage a tick that it did not ask for.
	strays bool
}

// spinning is more yields than a host answers at one instant.
const spinning = 2 * replay.MaxBurst

// or returns the wake-ups of two stages of which one is taken.
func (w wakeUps) or(other wakeUps) wakeUps {
	return wakeUps{
		yields:       max(w.yields, other.yields),
		yieldsInLoop: w.yieldsInLoop || other.yieldsInLoop,
		timers:       w.timers || other.timers,
		offPeriod:    w.offPeriod || other.offPeriod,
		inherits:     w.inherits || other.inherits,
		strays:       w.strays || other.strays,
	}
}

// and returns the wake-ups of two stages that are both taken.
func (w wakeUps) and(other wakeUps) wakeUps {
	both := w.or(other)
	both.yields = min(w.yields+other.yields, spinning)
	return both
}

func (n nature) or(other nature) nature {
	return nature{
		outcomes: n.outcomes | other.outcomes,
		atOnce:   n.atOnce | other.atOnce,
		timeless: n.timeless | other.timeless,
		wakeUps:  n.wakeUps.or(other.wakeUps),

		staysRunning: n.staysRunning || other.staysRunning,
	}
}

// timer returns the wake-ups of a timer that is set for a span, which may be unknown.
func (g *graph) timer(span time.Duration) wakeUps {
	if !g.timersWake { // The wake-up waits for the end of the next tick.
		return wakeUps{strays: g.yieldsWake}
	}
	if span == engine.UnknownSpan {
		span = 1
	}
	for a, b := g.grain, span; b != 0; {
		a, b = b, a%b
		g.grain = a
	}
	return wakeUps{timers: true, offPeriod: span%g.period != 0}
}

// shifts reports whether some wake-ups can move the ticks off the beat that they had.
func (g *graph) shifts(w wakeUps) bool { return w.offPeriod || w.inherits && g.grain < g.period }

// setting is what the rest of the tree might do to a stage.
type setting struct {
	// starts bounds how often it starts in a run of the root, unless endless is set.
	starts  int64
	endless bool
	// resumes is set if it may be halted and then start again.
	resumes bool
	// offBeat is set if a timer elsewhere may move the ticks while it runs, and strays if it may get further ticks at one instant.
	offBeat, strays bool
	// neglected is set if it may be left RUNNING without ticks.
	neglected bool
	// exposed is set if it may be halted, or anything else may run while it does. raced is set if a stage beside it may end it.
	exposed, raced bool
	// yieldsBefore bounds the ticks that others have asked for at the instant of one of its own.
	yieldsBefore int32
}

// mostStarts keeps the count of starts from overflowing.
const mostStarts = 1 << 40

func (s setting) startsMoreThan(count int64) bool { return s.endless || s.starts > count }

// irregular reports whether its ticks may be less than a period apart, although it has not asked for that.
func (s setting) irregular() bool { return s.offBeat || s.strays }

// halting returns the setting of a part that the stage may halt.
func (s setting) halting() setting {
	s.resumes = s.resumes || s.startsMoreThan(1)
	s.exposed = true
	return s
}

// after returns the setting of a stage that follows some wake-ups.
func (s setting) after(earlier wakeUps) setting {
	s.strays = s.strays || earlier.strays
	s.yieldsBefore = min(s.yieldsBefore+earlier.yields, spinning)
	return s
}

// enter adds one way of getting to a stage to its setting.
func (g *graph) enter(id engine.Stage, s setting) {
	merged := &g.stages[id].setting
	merged.starts = min(merged.starts+s.starts, mostStarts)
	merged.endless = merged.endless || s.endless
	merged.resumes = merged.resumes || s.resumes
	merged.offBeat = merged.offBeat || s.offBeat
	merged.strays = merged.strays || s.strays
	merged.neglected = merged.neglected || s.neglected
	merged.exposed = merged.exposed || s.exposed
	merged.raced = merged.raced || s.raced
	merged.yieldsBefore = max(merged.yieldsBefore, s.yieldsBefore)
}

// spreadFrom works out the settings of all the stages from the root's.
func (g *graph) spreadFrom(root engine.Stage) {
	first := setting{starts: 1, endless: g.loops}
	if g.loops && g.stages[root].strays { // A wake-up that is left over starts the next round at once.
		first = first.after(wakeUps{yields: spinning, strays: true})
	}
	if g.disturbed {
		first.offBeat = g.grain < g.period
		first.strays = g.yieldsWake
		first.yieldsBefore = spinning
	}
	g.enter(root, first)
	for id := root; id > 0; id-- {
		if at := &g.stages[id]; at.setting.starts > 0 {
			at.spread(g, at.setting)
		}
	}
}

// isTooLarge reports whether a tick might pass the engine's limit on the nodes that it visits.
func (g *graph) isTooLarge() bool {
	var visits int64
	for i := range g.stages {
		if _, isNode := g.stages[i].step.(nodeRun); isNode {
			visits = min(visits+g.stages[i].setting.starts, mostStarts)
		}
	}
	return visits > engine.MaxSteps/2
}
