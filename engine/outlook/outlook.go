// Package outlook judges from a tree's shape alone what each of its nodes could return, and which can never be
// ticked. It knows no kind by name: each says what it can do in its engine.Traits.
package outlook

import "bttui/engine"

// Outlook is what each node of a tree could do.
type Outlook struct {
	returns    []engine.Outcomes // The index is the uid.
	passedOver []bool            // The index is the uid.
}

// Possible returns all that the nodes might do. One whose kind does not declare its outcomes may do anything.
func Possible(tree *engine.Tree) *Outlook { return judge(tree, anything, false) }

// Attainable is like Possible, but leaves out the success of a leaf that its parent resets before every tick.
func Attainable(tree *engine.Tree) *Outlook { return judge(tree, anything, true) }

func anything(spec *engine.Spec) engine.Outcomes {
	switch {
	case !spec.Kind.MayRun():
		return engine.Finishes
	case spec.Kind.Category == engine.Action:
		return engine.Finishes | engine.Runs
	default:
		return engine.Finishes | engine.Runs | engine.Skips
	}
}

// AlwaysStartsOver reports whether a leaf fails when it has been reset, and its parent resets it after each failure.
func AlwaysStartsOver(tree *engine.Tree, leaf *engine.Spec) bool {
	if !leaf.IsLeaf() || !leaf.Kind.Traits.Timing.StartsOverOnReset || leaf.Parent == 0 {
		return false
	}
	parent := tree.Spec(leaf.Parent).Kind
	if parent.Category != engine.Control { // The base class of decorators resets a child that has finished.
		return parent.Origin != engine.Guess
	}
	flow := &parent.Traits.Flow
	// A control that takes its children in order ticks a failed one again only after it has finished and reset them.
	return flow.ResetsFailedChild || flow.GoesOnAfter != engine.Idle
}

// Evident is like Possible, but such a node runs only if its child does, or if its usual mock takes time.
func Evident(tree *engine.Tree) *Outlook {
	return judge(tree, func(spec *engine.Spec) engine.Outcomes {
		if play, known := spec.UsualPlay(); known && play.After > 0 {
			return engine.Finishes | engine.Runs
		}
		return engine.Finishes
	}, false)
}

// Can reports whether a node could return a status.
func (o *Outlook) Can(id engine.NodeID, status engine.Status) bool {
	return o.returns[id].Has(engine.Did(status))
}

// PassedOver reports whether a node's parent can never tick it.
func (o *Outlook) PassedOver(id engine.NodeID) bool { return o.passedOver[id] }

// judge works from the leaves up. assume gives the outcomes of a node whose kind does not declare them.
func judge(tree *engine.Tree, assume func(*engine.Spec) engine.Outcomes, heedsResets bool) *Outlook {
	o := &Outlook{returns: make([]engine.Outcomes, tree.Len()+1), passedOver: make([]bool, tree.Len()+1)}
	shape := &engine.Shape{} // One is reused for all the nodes.
	for id := engine.NodeID(tree.Len()); id >= engine.Root; id-- {
		shape.Spec = tree.Spec(id)
		shape.Children = shape.Children[:0]
		shape.PassedOver = shape.PassedOver[:0]
		for child := range tree.Children(id) {
			shape.Children = append(shape.Children, o.returns[child.ID])
			shape.PassedOver = append(shape.PassedOver, false)
		}
		own := ofKind(shape, assume)
		if heedsResets && AlwaysStartsOver(tree, shape.Spec) {
			own = engine.Fails
		}
		o.returns[id] = own | ofScriptAttributes(shape.Spec)
		index := 0
		for child := range tree.Children(id) {
			o.passedOver[child.ID] = shape.PassedOver[index]
			index++
		}
	}
	return o
}

func ofKind(shape *engine.Shape, assume func(*engine.Spec) engine.Outcomes) engine.Outcomes {
	declared := shape.Spec.Kind.Traits.Outcomes
	switch {
	case shape.Spec.Fault != "":
		return engine.Finishes | engine.Runs
	case declared == nil:
		return assume(shape.Spec) | shape.AnyChild()&(engine.Runs|engine.Skips)
	}
	return declared(shape)
}

// ofScriptAttributes returns what a node's scripts can make it return without a tick of its own code.
func ofScriptAttributes(spec *engine.Spec) engine.Outcomes {
	var outcomes engine.Outcomes
	if spec.Script(engine.FailureIf) != nil {
		outcomes |= engine.Fails
	}
	if spec.Script(engine.SuccessIf) != nil {
		outcomes |= engine.Succeeds
	}
	if spec.Script(engine.SkipIf) != nil || spec.Script(engine.While) != nil {
		outcomes |= engine.Skips
	}
	return outcomes
}
