// Package why explains what a node did in the latest tick, or why it did nothing.
//
// It plays the last stretch of the history again in full detail to gather evidence, and then follows the causes that
// the nodes gave as they decided. Each link of the answer restates such a cause, a note, or a value that was read.
package why

import (
	"errors"
	"slices"

	"bttui/engine"
	"bttui/engine/nodes"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// Link is one step of an explanation.
type Link struct {
	// Node is the one to select for it, or 0.
	Node engine.NodeID
	// At is the moment at which a user can see it.
	At    replay.Moment
	Claim Claim
}

// Explanation is the answer about one node.
type Explanation struct{ Links []Link }

// Class implements replay.Message.
func (Explanation) Class() replay.Class { return replay.ClassExplanation }

// Explainer answers questions about runs. The zero Explainer is ready.
type Explainer struct {
	// facts is the array of the last evidence, which is slow to make for a large tree.
	facts []fact
}

// Explain explains a node at a run's moment. It reports false if the operation was cancelled.
func (e *Explainer) Explain(meter *task.Meter, run *replay.Run, side *replay.SideRun, id engine.NodeID) (Explanation, bool) {
	explanations, finished := e.explainEach(meter, run, side, id)
	return explanations[0], finished
}

// explainEach returns an explanation for each node. They share their evidence where they can.
func (e *Explainer) explainEach(meter *task.Meter, run *replay.Run, side *replay.SideRun, ids ...engine.NodeID) ([]Explanation, bool) {
	explanations := make([]Explanation, len(ids))
	now := run.Moment()
	if now.Tick == 0 {
		for i, id := range ids {
			explanations[i].Links = []Link{{Node: id, At: now, Claim: NothingTicked{}}}
		}
		return explanations, true
	}
	c := &chain{run: run, tree: run.Tree(), machine: run.Machine(), now: now}
	var gatheredUpTo replay.Moment
	c.gatherUpTo = func(end replay.Moment) {
		if end != gatheredUpTo {
			c.evidence = gather(meter, run, side, end, e.facts)
			e.facts = c.facts
			gatheredUpTo = end
		}
		c.told = map[int]bool{}
	}
	meter.Report(func() task.Progress { return task.Progress{Stage: task.LookingBack, Tick: now.Tick} })
	if !side.Prepare(meter, run.History()) {
		return explanations, false
	}
	for i, id := range ids {
		c.gatherUpTo(now)
		if meter.Cancelled() {
			return explanations, false
		}
		c.links = nil
		c.explain(id)
		explanations[i].Links = shorten(c.links)
	}
	return explanations, !meter.Cancelled()
}

// At explains a node at any moment of a history, and disturbs none of its runs.
func At(history *replay.History, moment replay.Moment, id engine.NodeID) Explanation {
	var standing replay.SideRun
	defer standing.Close()
	return explainAll(standAt(&standing, history, moment), id)[0]
}

// explainAll is explainEach for a caller that has no side run, and does not cancel.
func explainAll(run *replay.Run, ids ...engine.NodeID) []Explanation {
	var side replay.SideRun
	defer side.Close()
	explanations, _ := new(Explainer).explainEach(task.Unlimited(), run, &side, ids...)
	return explanations
}

func standAt(side *replay.SideRun, history *replay.History, moment replay.Moment) *replay.Run {
	run := side.At(history, history.Snapshots().BeforeTick(moment.Tick))
	run.Play(task.Unlimited(), replay.To(moment))
	return run
}

// shorten cuts a long explanation in the middle of its descent, which says least.
func shorten(links []Link) []Link {
	const keptAtStart, keptAtEnd = 3, 9
	if len(links) <= keptAtStart+keptAtEnd {
		return links
	}
	return slices.Delete(links, keptAtStart, len(links)-keptAtEnd)
}

// chain builds one explanation. Its methods take the indexes of facts, and -1 stands for none.
type chain struct {
	*evidence
	run     *replay.Run
	tree    *engine.Tree
	machine *engine.Machine
	now     replay.Moment
	// gatherUpTo replaces the evidence.
	gatherUpTo func(replay.Moment)

	links []Link
	// told holds the outcomes that have been explained.
	told map[int]bool
}

func (c *chain) explain(id engine.NodeID) {
	last := c.outcomeOf(id, len(c.facts))
	raised := c.run.Raised()
	halt := c.haltBelow(id, last)
	switch {
	case raised != nil && c.tree.Spec(id).Contains(raised.Node.ID):
		c.add(raised.Node.ID, c.now, Raised{Err: raised})
		c.explainKeys(raised.Node, len(c.facts), allScripts)
		if errors.Is(raised, nodes.ErrNeverYields) {
			c.explainLoopKeepers(raised.Node.ID, c.now)
		}
	case c.run.IsEntered(id):
		c.explainEntry(id)
	case halt >= 0:
		c.add(id, c.now, AwaitsTick{Node: id})
		c.explainOutcome(halt)
	case c.machine.Outcome(id) != engine.Unticked && last >= 0:
		c.explainOutcome(last)
		c.explainRestart(last)
		c.explainAftermath(last)
	default:
		c.explainAbsence(id)
		c.explainLastTime(id, last)
	}
	c.explainStaleGuards(id)
}

// add appends a link, unless its claim has been made.
func (c *chain) add(node engine.NodeID, at replay.Moment, claim Claim) {
	if !slices.ContainsFunc(c.links, func(link Link) bool { return link.Claim == claim }) {
		c.links = append(c.links, Link{Node: node, At: at, Claim: claim})
	}
}

func (c *chain) addEvent(f *fact) {
	c.add(f.Node, f.at, Happened{When: c.when(f), Event: essence(f.Event)})
}

func (c *chain) addNote(f *fact) { c.add(f.Node, f.at, Noted{When: c.when(f), Cause: f.Cause}) }

// essence leaves out of an event what does not describe it, so that a repeat of it is the same claim.
func essence(event engine.Event) engine.Event {
	kept := engine.Event{Kind: event.Kind, Node: event.Node, Status: event.Status, Statement: event.Statement}
	if event.Status == engine.Running {
		kept.From = event.From
	}
	if event.Cause.Reason != 0 || event.Kind == engine.WasHalted {
		kept.Cause = event.Cause
	}
	return kept
}

func (c *chain) when(f *fact) When {
	switch {
	case f.at.InTick() && f.Tick < c.now.Tick:
		return When{Tick: f.Tick, Earlier: true}
	case !f.at.InTick() && f.Tick+1 < c.now.Tick:
		return When{Tick: f.Tick, Earlier: true, After: true}
	}
	return When{}
}
