package save

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/monitor"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/task"
)

// pins gathers what a run's actions did, and turns that into a few checks that another order or other times would fail.
//
// A long run is mostly repeats, so an event is pinned only if it follows the event before it in a new way: after another
// event, or after another pause. The last of each sort is pinned too, and the counts cover all the rest.
type pins struct {
	tree *engine.Tree
	// kept holds the events that are new in that sense, and last the latest of each sort.
	kept []pin
	last map[event]pin
	seen map[succession]bool
	// previous is the latest event, and starts counts those of each action.
	previous pin
	starts   map[engine.NodeID]int
	// raised holds the node of each error.
	raised []engine.NodeID
}

type event struct {
	node      engine.NodeID
	happening scenario.Happening
}

type pin struct {
	event
	time   engine.Time
	number int
}

type succession struct {
	before, after event
	pause         time.Duration
}

// These bound the checks of a run that never settles into a pattern, and those of a huge tree.
const (
	mostPins   = 400
	mostCounts = 200
)

// gatherPins plays a run's past again. What it returns is not complete if the operation was cancelled.
func gatherPins(meter *task.Meter, run *replay.Run) *pins {
	p := &pins{tree: run.Tree(), last: map[event]pin{}, seen: map[succession]bool{}, starts: map[engine.NodeID]int{}}
	var side replay.SideRun
	defer side.Close()
	again := side.At(run.History(), 0)
	again.Listen(replay.Listener{Hear: func(entry *replay.LogEntry) {
		if entry.Class() == replay.ClassError {
			p.raised = append(p.raised, entry.Node)
		}
	}})
	watched := actionsOf(run)
	again.SetTrap(replay.Trap{Nodes: slices.Sorted(maps.Keys(watched)), Check: func(e *engine.Event) int {
		if watched[e.Node] {
			p.hear(e)
		}
		return 0
	}})
	again.Play(meter, replay.To(run.Moment()))
	return p
}

// actionsOf returns the root, the mocked branches, and the actions other than those which only touch the blackboard.
// If a tree has nothing else, it returns those too.
func actionsOf(run *replay.Run) map[engine.NodeID]bool {
	actions := map[engine.NodeID]bool{}
	builtIn := map[engine.NodeID]bool{}
	for spec := range run.Tree().All() {
		kind := spec.Kind
		isMocked := run.Machine().Mock(spec.ID) != nil
		switch {
		case kind.Category == engine.Condition || !spec.IsLeaf() && !isMocked:
		case kind.Origin == engine.StandIn || kind.Origin == engine.Custom || isMocked || kind.Traits.Timing.Wait.IsSet():
			actions[spec.ID] = true
		default:
			builtIn[spec.ID] = true
		}
	}
	if len(actions) == 0 {
		actions = builtIn
	}
	actions[engine.Root] = true
	return actions
}

// hear leaves out the start of an action that ends at once, since its result says as much.
func (p *pins) hear(e *engine.Event) {
	did := monitor.HappeningsOf(e)
	isAction := e.Node != engine.Root || p.tree.Len() == 1
	switch {
	case did.Has(scenario.Started) && isAction:
		p.starts[e.Node]++
	case did.Has(scenario.Succeeded):
		p.add(e, scenario.Succeeded)
	case did.Has(scenario.Failed):
		p.add(e, scenario.Failed)
	case did.Has(scenario.Halted):
		p.add(e, scenario.Halted)
	case e.Kind == engine.Returned && e.Status == engine.Running && e.From != engine.Running && isAction:
		p.add(e, scenario.Started)
	}
}

func (p *pins) add(e *engine.Event, happening scenario.Happening) {
	latest := pin{event: event{node: e.Node, happening: happening}, time: e.Time, number: p.previous.number + 1}
	way := succession{before: p.previous.event, after: latest.event, pause: latest.time.Sub(p.previous.time)}
	if !p.seen[way] && len(p.kept) < mostPins {
		p.seen[way] = true
		p.kept = append(p.kept, latest)
	}
	p.last[latest.event] = latest
	p.previous = latest
}

// pinned returns the events to check, in order.
func (p *pins) pinned() []pin {
	byNumber := func(a, b pin) int { return cmp.Compare(a.number, b.number) }
	last := slices.SortedFunc(maps.Values(p.last), byNumber)
	all := slices.Concat(p.kept, last[max(len(last)-mostPins/4, 0):])
	slices.SortFunc(all, byNumber)
	return slices.Compact(all)
}

// lineWidth is about how long a line of checks may grow.
const lineWidth = 110

// lines returns the checks.
func (p *pins) lines(finder *selector.Finder) (lines []scenario.Line) {
	named := func(e event) scenario.Event {
		return scenario.Event{Node: scenario.Word{Text: finder.Name(e.node)}, Happening: e.happening}
	}
	var stages []scenario.Stage
	for _, pinned := range p.pinned() {
		stages = append(stages, scenario.Stage{Event: named(pinned.event), Timed: true, Time: pinned.time})
	}
	for len(stages) > 0 {
		length := fitting(stages)
		lines = append(lines, scenario.Line{Command: scenario.ExpectOrder{Stages: stages[:length]}})
		// Where only their order tells two events apart, the next line takes up the last of this one.
		if length < len(stages) && stages[length].Time == stages[length-1].Time {
			length--
		}
		stages = stages[length:]
	}
	var counts []scenario.Count
	started := slices.Sorted(maps.Keys(p.starts))
	for _, id := range started[:min(len(started), mostCounts)] {
		counts = append(counts, scenario.Count{Event: named(event{node: id, happening: scenario.Started}), Times: p.starts[id]})
	}
	for len(counts) > 0 {
		length := fitting(counts)
		lines = append(lines, scenario.Line{Command: scenario.ExpectCounts{Counts: counts[:length]}})
		counts = counts[length:]
	}
	return lines
}

// fitting returns how many of some items go on one line. That is at least three, if there are as many.
func fitting[T fmt.Stringer](items []T) int {
	const least = 3
	width := 0
	for i, item := range items {
		width += len(item.String()) + len(", ")
		if width > lineWidth && i >= least {
			return i
		}
	}
	return len(items)
}
