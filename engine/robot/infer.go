package robot

import (
	"fmt"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/nodes"
)

var verbs = [...]string{"was reset", "started", "succeeded", "failed", "was skipped", "was halted"}

// Tell puts a transition into words. It says only what was recorded.
func (r *Recording) Tell(index int) string {
	t := r.At(index)
	text := r.Called(t.Node) + " " + verbs[t.Outcome()]
	switch {
	case t.From == t.To:
		text = r.Called(t.Node) + " is still " + t.To.String()
	case t.Outcome() == engine.Halted:
		text = r.Called(t.Node) + " went from RUNNING to IDLE"
	}
	if extra := r.Extras[index]; extra != "" {
		text += " (" + extra + ")"
	}
	return text
}

// Inference is a likely cause, with the transition that it rests on.
type Inference struct {
	Index int
	Text  string
}

// Infer goes back from a transition through its likely causes. Each is worded as a likelihood, because the
// library records none.
func (r *Recording) Infer(index int) (chain []Inference) {
	const longest = 8
	for index >= 0 && len(chain) < longest {
		text, cause := r.inferOne(index)
		if text != "" {
			chain = append(chain, Inference{index, text})
		}
		if cause == index {
			break
		}
		index = cause
	}
	return chain
}

// before returns the last outcome in a transition's burst, and before it, of a child of a node, or -1.
func (r *Recording) before(index int, parent, except engine.NodeID) int {
	from, _ := r.Burst(index)
	for i := index - 1; i >= from; i-- {
		if t := r.At(i); t.Node != except && r.Spec(t.Node).Parent == parent && t.To != engine.Idle {
			return i
		}
	}
	return -1
}

func (r *Recording) lastOutcome(node engine.NodeID, outcomes engine.Outcomes, before int) int {
	return r.Find(Wanted{node: outcomes}, before-1, -1)
}

func (r *Recording) inferOne(index int) (text string, cause int) {
	t := r.At(index)
	spec, who := r.Spec(t.Node), r.Called(t.Node)
	if t.Outcome() == engine.Halted {
		return r.inferHalt(index)
	}
	if !t.To.Done() || spec.Last == spec.ID {
		return "", -1
	}
	if cause = r.before(index, t.Node, 0); cause >= 0 && r.At(cause).To.Done() {
		child := r.At(cause)
		return fmt.Sprintf("%s %s, probably because %s %s.", who, verbs[t.Outcome()], r.Called(child.Node), verbs[child.Outcome()]), cause
	}
	if cause = r.lastOutcome(t.Node+1, AnyOutcome, index); spec.Kind.Name == "Timeout" && cause >= 0 && r.At(cause).Outcome() == engine.Halted {
		return fmt.Sprintf("%s failed, probably to report the halt of %s, %s earlier.", who, r.Called(t.Node+1), engine.Span(t.Time.Sub(r.At(cause).Time))), cause
	}
	return "", -1
}

// inferHalt follows a halt up the tree: the library logs it from the bottom.
func (r *Recording) inferHalt(index int) (text string, cause int) {
	t := r.At(index)
	began := r.lastOutcome(t.Node, AnyOutcome, index)
	if spec := r.Spec(t.Node); spec.Last > spec.ID && began >= 0 && r.childrenAreSilent(spec, began, index) && r.guardedBelow(spec) {
		return fmt.Sprintf("%s was probably not halted but skipped: its children left no trace, and have guards.", r.Called(t.Node)), -1
	}
	top, topIndex := r.Spec(t.Node), index
	_, end := r.Burst(index)
	for i := index + 1; i < end; i++ {
		if next := r.At(i); next.Node == top.Parent && next.Outcome() == engine.Halted {
			top, topIndex = r.Spec(next.Node), i
		} else if !r.Spec(max(top.Parent, engine.Root)).Contains(next.Node) || next.To != engine.Idle {
			break
		}
	}
	who := r.Called(t.Node) + " was probably halted"
	if top.ID != t.Node {
		who += ", along with " + r.Called(top.ID) + ","
	}
	if top.Parent == 0 {
		return who + " by the robot's program, since the root stopped.", -1
	}
	parent := r.Spec(top.Parent)
	who += " by " + r.Called(parent.ID)
	if started := r.lastOutcome(parent.ID, engine.OutcomesOf(engine.Running), index); parent.Kind.Name == "Timeout" && started >= 0 {
		after := t.Time.Sub(r.At(started).Time)
		msec, fixed := nodes.Constant(parent, "msec")
		if limit := time.Duration(msec) * time.Millisecond; fixed && after >= limit-quiet {
			return fmt.Sprintf("%s: that had run for %s, and allows %s.", who, engine.Span(after), engine.Span(limit)), -1
		}
	}
	if cause = r.before(topIndex, parent.ID, top.ID); cause >= 0 {
		return fmt.Sprintf("%s, because %s %s just before.", who, r.Called(r.At(cause).Node), verbs[r.At(cause).Outcome()]), cause
	}
	if top.ScriptAttributes != nil && top.ScriptAttributes[engine.While] != nil {
		return fmt.Sprintf("%s was probably halted because the _while of %s turned false.", r.Called(t.Node), r.Called(top.ID)), -1
	}
	return strings.TrimSuffix(who, ",") + ".", -1
}

func (r *Recording) childrenAreSilent(spec *engine.Spec, from, to int) bool {
	wanted := Wanted{}
	for child := range r.Children(spec.ID) {
		wanted[child.ID] = AnyOutcome
	}
	first := r.Find(wanted, from, +1)
	return first < 0 || first > to
}

func (r *Recording) guardedBelow(spec *engine.Spec) bool {
	for id := spec.ID + 1; id <= spec.Last; id++ {
		if guards := r.Spec(id).ScriptAttributes; guards != nil && (guards[engine.SkipIf] != nil || guards[engine.While] != nil) {
			return true
		}
	}
	return false
}
