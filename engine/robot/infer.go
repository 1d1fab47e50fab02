package robot

import (
	"time"

	"bttui/engine"
)

// Cause is the sort of explanation that an inference gives.
type Cause uint8

// The causes. From HaltedByProgram on, they explain a halt.
const (
	ChildFinished      Cause = iota // a branch passed on the result of the child in Evidence
	ChildTimedOut                   // a Timeout failed to report the halt in Evidence, Elapsed earlier
	RanAsRecovery                   // a leaf ran in the recovery of By, whose main child failed in Evidence
	SkippedByGuards                 // a branch went back to IDLE because all its children were skipped
	HaltedByProgram                 // the robot's program stopped the root
	HaltedByTimeout                 // By had run for Elapsed, and allows Limit
	HaltedAfterSibling              // By reacted to its other child, in Evidence
	HaltedByWhile                   // the _while of Top turned false
	HaltedByParent                  // nothing shows why By did it
)

// Inference is the likely cause of a transition. It is only a guess, because the library records no causes.
type Inference struct {
	Index int // the transition that it explains
	Cause Cause
	// Evidence is the earlier transition that it rests on, or -1.
	Evidence int
	// For a halt, Top is the highest node that was halted along with it, and By is the parent of Top or 0.
	Top, By        engine.NodeID
	Elapsed, Limit time.Duration
}

// Infer goes back from a transition through its likely causes. Each inference explains the evidence of the one
// before it. There are none if nothing can be said, as when the tree is not known.
func (r *Recording) Infer(index int) []Inference {
	const longest = 16
	var chain []Inference
	for index >= 0 && len(chain) < longest && r.Tree.Origin.Place != Nowhere {
		inference, found := r.inferOne(index)
		if !found {
			break
		}
		chain = append(chain, inference)
		index = inference.Evidence
	}
	return chain
}

func (r *Recording) inferOne(index int) (Inference, bool) {
	t := r.At(index)
	spec := r.Tree.Spec(t.Node)
	hasChildren := spec.Last > spec.ID
	switch {
	case t.Outcome() == engine.Halted && hasChildren && r.looksSkipped(index):
		return Inference{Index: index, Cause: SkippedByGuards, Evidence: -1}, true
	case t.Outcome() == engine.Halted:
		return r.inferHalt(index), true
	case t.To.Done() && hasChildren:
		return r.inferResult(index)
	case t.To != engine.Idle && !hasChildren:
		return r.inferRecovery(index)
	}
	return Inference{}, false
}

// inferRecovery leads from a leaf of a recovery to the failure that called for it.
func (r *Recording) inferRecovery(index int) (Inference, bool) {
	by := r.Tree.RecoveryAbove(r.At(index).Node)
	if by == 0 {
		return Inference{}, false
	}
	failure := r.lastOutcome(by+1, AnyOutcome, index)
	if failure < 0 || r.At(failure).To != engine.Failure {
		return Inference{}, false
	}
	return Inference{Index: index, Cause: RanAsRecovery, Evidence: failure, By: by}, true
}

// inferResult explains the SUCCESS or FAILURE of a branch.
func (r *Recording) inferResult(index int) (Inference, bool) {
	t := r.At(index)
	spec := r.Tree.Spec(t.Node)
	if child := r.childInBurst(index, spec.ID, 0); child >= 0 && r.At(child).To.Done() {
		return Inference{Index: index, Cause: ChildFinished, Evidence: child}, true
	}
	if spec.Kind.Traits.Timing.Limit.IsSet() {
		child := r.lastOutcome(spec.ID+1, AnyOutcome, index)
		if child >= 0 && r.At(child).Outcome() == engine.Halted {
			return Inference{Index: index, Cause: ChildTimedOut, Evidence: child, Elapsed: t.Time.Sub(r.At(child).Time)}, true
		}
	}
	return Inference{}, false
}

func (r *Recording) inferHalt(index int) Inference {
	top, topIndex := r.topOfHalt(index)
	inference := Inference{Index: index, Evidence: -1, Top: top.ID, By: top.Parent}
	if top.Parent == 0 {
		inference.Cause = HaltedByProgram
		return inference
	}
	if elapsed, limit, expired := r.timedOut(r.Tree.Spec(top.Parent), index); expired {
		inference.Cause = HaltedByTimeout
		inference.Elapsed = elapsed
		inference.Limit = limit
		return inference
	}
	inference.Evidence = r.childInBurst(topIndex, top.Parent, top.ID)
	switch {
	case inference.Evidence >= 0:
		inference.Cause = HaltedAfterSibling
	case top.ScriptAttributes != nil && top.ScriptAttributes[engine.While] != nil:
		inference.Cause = HaltedByWhile
	default:
		inference.Cause = HaltedByParent
	}
	return inference
}

// topOfHalt follows a halt up the tree, since the library logs it from the bottom. It returns the highest node
// that was halted, and that node's transition.
func (r *Recording) topOfHalt(index int) (top *engine.Spec, topIndex int) {
	top = r.Tree.Spec(r.At(index).Node)
	topIndex = index
	_, end := r.Burst(index)
	for i := index + 1; i < end; i++ {
		next := r.At(i)
		if next.Node == top.Parent && next.Outcome() == engine.Halted {
			top = r.Tree.Spec(next.Node)
			topIndex = i
			continue
		}
		parent := r.Tree.Spec(max(top.Parent, engine.Root))
		if next.To != engine.Idle || !parent.Contains(next.Node) {
			break
		}
	}
	return top, topIndex
}

// timedOut reports whether a node is a Timeout whose time had run out by a transition.
func (r *Recording) timedOut(parent *engine.Spec, index int) (elapsed, limit time.Duration, expired bool) {
	if !parent.Kind.Traits.Timing.Limit.IsSet() {
		return 0, 0, false
	}
	started := r.lastOutcome(parent.ID, engine.OutcomesOf(engine.Running), index)
	msec, fixed := parent.Constant(parent.Kind.Traits.Timing.Limit)
	if started < 0 || !fixed {
		return 0, 0, false
	}
	elapsed = r.At(index).Time.Sub(r.At(started).Time)
	limit = time.Duration(msec) * time.Millisecond
	return elapsed, limit, elapsed >= limit-tickPause
}

// looksSkipped reports whether a branch's change from RUNNING to IDLE is better read as a skip, which the
// library logs just as it does a halt.
func (r *Recording) looksSkipped(index int) bool {
	spec := r.Tree.Spec(r.At(index).Node)
	started := r.lastOutcome(spec.ID, AnyOutcome, index)
	return started >= 0 && r.childrenAreSilent(spec, started, index) && r.hasGuardsBelow(spec)
}

func (r *Recording) childrenAreSilent(spec *engine.Spec, from, to int) bool {
	children := Filter{}
	for child := range r.Tree.Children(spec.ID) {
		children[child.ID] = AnyOutcome
	}
	first := r.Find(children, from, +1)
	return first < 0 || first > to
}

func (r *Recording) hasGuardsBelow(spec *engine.Spec) bool {
	for id := spec.ID + 1; id <= spec.Last; id++ {
		guards := r.Tree.Spec(id).ScriptAttributes
		if guards != nil && (guards[engine.SkipIf] != nil || guards[engine.While] != nil) {
			return true
		}
	}
	return false
}

// childInBurst goes back from a transition through its burst, to where a child of a node took a status other
// than IDLE. It passes over the child except, and returns -1 if there is no such transition.
func (r *Recording) childInBurst(index int, parent, except engine.NodeID) int {
	from, _ := r.Burst(index)
	for i := index - 1; i >= from; i-- {
		t := r.At(i)
		if t.Node != except && r.Tree.Spec(t.Node).Parent == parent && t.To != engine.Idle {
			return i
		}
	}
	return -1
}

// lastOutcome returns the last transition before an index in which a node had one of some outcomes, or -1.
func (r *Recording) lastOutcome(node engine.NodeID, outcomes engine.Outcomes, before int) int {
	return r.Find(Filter{node: outcomes}, before-1, -1)
}
