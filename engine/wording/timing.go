package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/timing/bounds"
	"bttui/engine/prose"
)

// OnlyABound explains the question mark of Soonest and Latest.
const OnlyABound = "A time with ? is only a bound: no run goes beyond it, but none is known to reach it."

// Soonest returns a node's soonest time for a column, or "" if it never has a result.
func Soonest(bound bounds.Bound) string {
	if bound.Fate != bounds.MayFinish {
		return ""
	}
	return engine.Span(bound.Soonest) + doubtMark(bound.SoonestAttained)
}

// Latest returns a node's latest time for a column.
func Latest(bound bounds.Bound) string {
	switch {
	case bound.Fate == bounds.NeverStarts:
		return "never runs"
	case bound.Fate == bounds.NeverFinishes:
		return "no result"
	case bound.Latest == timing.Forever:
		return "forever" + doubtMark(bound.Attained)
	}
	return engine.Span(bound.Latest) + doubtMark(bound.Attained)
}

func doubtMark(isAttained bool) string {
	if isAttained {
		return ""
	}
	return "?"
}

// TimeRange returns both times in few cells, as a mock spells a range.
func TimeRange(bound bounds.Bound) string {
	latest := Latest(bound)
	if bound.Fate != bounds.MayFinish || bound.Soonest == bound.Latest {
		return latest
	}
	number, unit, _ := strings.Cut(engine.Span(bound.Soonest), " ")
	if bound.Latest >= time.Second {
		number = strconv.FormatFloat(bound.Soonest.Round(time.Millisecond).Seconds(), 'f', -1, 64)
		unit = "s"
	}
	if bound.Latest == timing.Forever && bound.Soonest > 0 { // The latest has no unit to share.
		number += " " + unit
	}
	return number + doubtMark(bound.SoonestAttained) + ".." + latest
}

// Takes says how long a node can take.
func Takes(times *timing.Times, node engine.NodeID) string {
	if bound := times.Of(node); bound.IsCutShort && bound.Fate == bounds.MayFinish {
		return takes(times, node) + " A run that would take longer is halted first."
	}
	return takes(times, node)
}

func takes(times *timing.Times, node engine.NodeID) string {
	bound, name := times.Of(node), times.Tree.Called(node)
	soonest, latest := engine.Span(bound.Soonest), engine.Span(bound.Latest)
	switch {
	case bound.Fate == bounds.NeverStarts:
		return name + " never runs."
	case bound.Fate == bounds.NeverFinishes && times.HangsRoot(node):
		return name + " never finishes."
	case bound.Fate == bounds.NeverFinishes:
		return name + " never has a result: it is always halted or skipped, or the run ends first."
	case bound.Latest == timing.Forever:
		return name + " " + mayNeverEnd(times, node)
	case bound.Latest == 0:
		return name + " finishes at once."
	case bound.Soonest == bound.Latest:
		return fmt.Sprintf("%s takes %s.", name, latest)
	case !bound.Attained:
		return fmt.Sprintf("%s takes at least %s and at most %s. That is only a bound: no run is known to take so long.", name, soonest, latest)
	case !bound.SoonestAttained:
		return fmt.Sprintf("%s takes at least %s, and up to %s.", name, soonest, latest)
	}
	return fmt.Sprintf("%s takes from %s to %s.", name, soonest, latest)
}

func mayNeverEnd(times *timing.Times, node engine.NodeID) string {
	bound := times.Of(node)
	opening := "may finish at once"
	if bound.Soonest > 0 {
		opening = "takes at least " + engine.Span(bound.Soonest)
	}
	switch {
	case !bound.Attained:
		return opening + ". bttui has found no limit to its time, but no run in which it never ends either."
	case !times.HangsRoot(node):
		return opening + ", and may run until something above halts it."
	}
	if leaves := times.HangsOn(node); len(leaves) > 0 && leaves[0] != node {
		return opening + ", and may run for ever because of " + prose.List(calledAll(times.Tree, leaves), mostNamed) + "."
	}
	return opening + ", and may run for ever."
}

func calledAll(tree *engine.Tree, nodes []engine.NodeID) []string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = tree.Called(node)
	}
	return names
}

// TimingPoint is one thing that matters about a tree's times.
type TimingPoint struct {
	// Node is the one that it is about, or 0.
	Node engine.NodeID
	Text string
	// IsWarning is set if it is likely to be a mistake, or to mislead.
	IsWarning bool
}

// TimingSection is some points under a heading.
type TimingSection struct {
	Heading string
	Points  []TimingPoint
}

// TimingSections says what can hang the root, how each time limit stands, and what the times rest on.
func TimingSections(times *timing.Times) []TimingSection {
	hangs, limits := TimingSection{Heading: "Can hang the root, with no limit above"}, TimingSection{Heading: "Time limits"}
	if !times.Of(engine.Root).Attained {
		hangs.Heading = "Might hang the root, though no such run is known"
	}
	for _, hang := range times.Hangs(engine.Root) {
		hangs.Points = append(hangs.Points, TimingPoint{Node: hang.Node, Text: hangOf(times, hang), IsWarning: true})
	}
	for _, limit := range times.Limits() {
		limits.Points = append(limits.Points, LimitPoint(times, limit))
	}
	sections := []TimingSection{hangs, limits, {Heading: "Assumed", Points: AssumedOfTimes(times)}}
	return slices.DeleteFunc(sections, func(section TimingSection) bool { return len(section.Points) == 0 })
}

func hangOf(times *timing.Times, hang bounds.Hang) string {
	tree := times.Tree
	name, leaves := tree.Called(hang.Node), prose.List(calledAll(tree, hang.Leaves), mostNamed)
	switch {
	case hang.Fault == bounds.NeverEnds && len(hang.Leaves) == 0:
		return name + " may hold its child back for ever."
	case hang.Fault == bounds.NeverEnds:
		return name + " may never finish."
	case hang.Fault == bounds.Loops:
		return fmt.Sprintf("%s has no limit on its rounds, and %s can keep it going.", name, leaves)
	case hang.Fault == bounds.Restarts && len(hang.Leaves) > 0:
		return fmt.Sprintf("%s starts %s again on every tick, which can keep a later child from ever finishing.", name, leaves)
	case hang.Fault == bounds.Restarts:
		return name + " can switch from one child to another for ever."
	case hang.Fault == bounds.Unreliable:
		return name + " may never fire."
	case tree.Spec(hang.Node).Kind.Origin == engine.Guess:
		return "bttui does not know " + name + ", so it cannot rule out that it runs for ever."
	}
	return "Too little is known of " + name + " to rule out that it runs for ever."
}

// LimitPoint says whether a time limit fires, and by what margin.
func LimitPoint(times *timing.Times, limit timing.Limit) TimingPoint {
	name, child := times.Tree.Called(limit.Node), times.Tree.Called(limit.Node+1)
	allows := name + " (" + engine.Span(limit.Limit) + ")"
	point := TimingPoint{Node: limit.Node, IsWarning: true}
	switch {
	case limit.Limit == engine.UnknownSpan:
		point.Text = name + " reads its limit from a key that is not set or can change, so it has no fixed margin."
	case limit.Unreliable:
		point.Text = allows + " can inherit the deadline of a run that was halted or skipped, and then fire early or never."
	case !limit.MayFire && limit.Margin() > 0:
		point.Text = fmt.Sprintf("%s can never fire: %s takes at most %s, a margin of %s.", allows, child, engine.Span(limit.ChildLatest), engine.Span(limit.Margin()))
	case !limit.MayFire && !limit.IsPreempted:
		point.Text = fmt.Sprintf("%s can never fire: %s always finishes in time.", allows, child)
	case !limit.MayFire:
		point.Text = allows + " can never fire: something above halts it first."
	case !limit.MayPass && limit.ChildSoonest == timing.Forever:
		point.Text = fmt.Sprintf("%s always fires: %s never finishes.", allows, child)
	case !limit.MayPass:
		point.Text = fmt.Sprintf("%s always fires: %s %s.", allows, child, needsAtLeast(limit))
	default:
		point.Text = fmt.Sprintf("%s may fire: %s %s.", allows, child, shortfall(limit))
		point.IsWarning = false
	}
	return point
}

const losesTies = "and a timer comes before a tick of the same instant"

func needsAtLeast(limit timing.Limit) string {
	switch {
	case limit.ChildSoonest < limit.Limit:
		return "never finishes in time"
	case limit.ChildSoonest == limit.Limit:
		return "needs just that long, " + losesTies
	}
	return "needs at least " + engine.Span(limit.ChildSoonest)
}

// shortfall says how long a child can take that is sometimes in time, and what margin that leaves.
func shortfall(limit timing.Limit) string {
	best := "The margin is " + engine.Span(limit.Limit-limit.ChildSoonest) + " at best"
	switch {
	case limit.ChildLatest == timing.Forever:
		return "may never finish. " + best
	case limit.Margin() == 0:
		return "may need just that long, " + losesTies + ". " + best + " and 0 s at worst"
	}
	return fmt.Sprintf("may need %s. %s and %s at worst", engine.Span(limit.ChildLatest), best, engine.Span(limit.Margin()))
}

// AssumedOfTimes says what the times rest on.
func AssumedOfTimes(times *timing.Times) (points []TimingPoint) {
	tree, premises := times.Tree, &times.Premises
	add := func(text string) { points = append(points, TimingPoint{Text: text}) }
	warn := func(node engine.NodeID, text string) {
		points = append(points, TimingPoint{Node: node, Text: text, IsWarning: true})
	}
	add(hostOf(times))
	mayRun := func(id engine.NodeID) bool { return tree.Spec(id).Kind.MayRun() }
	if actions := those(premises.Free, mayRun); len(actions) > 0 {
		add("Any result at any time, or never, from: " + typesOf(tree, actions, mostListed) + ".")
	}
	if conditions := those(premises.Free, func(id engine.NodeID) bool { return !mayRun(id) }); len(conditions) > 0 {
		add("Any result, at once, from: " + typesOf(tree, conditions, mostListed) + ".")
	}
	if len(premises.Mocked) > 0 {
		add("As mocked: " + typesOf(tree, premises.Mocked, mostListed) + ".")
	}
	if len(premises.Keys) > 0 {
		add("The world may change " + prose.List(premises.Keys, mostListed) + " between ticks.")
	}
	if output := premises.UnwrittenOutput; output != nil {
		warn(output.Leaf, fmt.Sprintf("Unmocked leaves write nothing, but %s may write %s, which the tree reads.", tree.Called(output.Leaf), output.Key))
	}
	if len(premises.Guesses) > 0 {
		warn(premises.Guesses[0], "Guessed: "+typesOf(tree, premises.Guesses, mostListed)+". Such a node might do anything, so the times in it are wide. Settle each with: mock NODE like KIND")
	}
	if raised := times.Error; raised != nil {
		warn(raised.Node.ID, fmt.Sprintf("Some runs end in an error, and so give no time: %s: %s.", raised.Node.Pos, raised))
	}
	for _, doubt := range doubts(tree, premises) {
		warn(0, doubt)
	}
	return points
}

const mostListed = 12

func those(nodes []engine.NodeID, keeps func(engine.NodeID) bool) []engine.NodeID {
	return slices.DeleteFunc(slices.Clone(nodes), func(id engine.NodeID) bool { return !keeps(id) })
}

func hostOf(times *timing.Times) string {
	ticks := "The host ticks every " + engine.Span(times.Premises.Period)
	switch {
	case times.Host.WakesBetweenTicks():
		ticks += ", and at once when a node wakes it."
	case times.Host.WakesAfterTick():
		ticks += ", and at once when a node yields. No timer wakes it."
	default:
		ticks += ", and nothing wakes it."
	}
	return ticks + " A tick takes no time."
}

// WorstCase says what a worst case shows, or why there is none.
func WorstCase(tree *engine.Tree, worst *timing.WorstCase) string {
	name := tree.Called(worst.Node)
	switch {
	case worst.Bound.Fate == bounds.NeverStarts:
		return name + " never runs, so it has no worst case."
	case worst.Lines == nil:
		return "No run is known in which " + name + " starts and comes to an end."
	case !worst.Attains && worst.Bound.Latest == timing.Forever:
		return fmt.Sprintf("The slowest run that is known: %s. No limit to its time is known.", worstRun(name, worst))
	case !worst.Attains:
		return fmt.Sprintf("The slowest run that is known: %s. Its bound is %s.", worstRun(name, worst), engine.Span(worst.Bound.Latest))
	}
	return fmt.Sprintf("Worst case: %s.", worstRun(name, worst))
}

func worstRun(name string, worst *timing.WorstCase) string {
	starts := name + " starts at " + engine.Span(time.Duration(worst.Starts))
	if worst.Outcome == engine.Did(engine.Running) {
		return fmt.Sprintf("%s and is still running %s later", starts, engine.Span(worst.Takes))
	}
	return fmt.Sprintf("%s and %s %s later", starts, Does(worst.Outcome), engine.Span(worst.Takes))
}

func timingAnswer(answer timing.Answer) string {
	return Takes(answer.Times, cmp.Or(answer.Node, engine.Root))
}
