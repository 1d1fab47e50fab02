package lint

import (
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/prose"
	"bttui/engine/value"
)

// The library's own limits.
const (
	libraryDepth = 256
	libraryUIDs  = 1<<16 - 1
)

// firstChild returns a node's first child, or nil.
func (c *checker) firstChild(spec *engine.Spec) *engine.Spec {
	if spec.Last == spec.ID {
		return nil
	}
	return c.Spec(spec.ID + 1)
}

// parent returns a node's parent, or nil.
func (c *checker) parent(spec *engine.Spec) *engine.Spec {
	if spec.Parent == 0 {
		return nil
	}
	return c.Spec(spec.Parent)
}

func (c *checker) checkLimits() {
	if c.Len() > libraryUIDs {
		c.report(LibraryLimit, c.Spec(engine.Root), "with its subtrees expanded, %s has %d nodes, and the library's 16-bit uids number only 65,535", c.ID, c.Len())
	}
	if !c.Dialect.Has(dialect.RefusesDeepNesting) {
		return
	}
	depths := make([]int16, c.Len()+1)
	for spec := range c.All() {
		depths[spec.ID] = depths[spec.Parent] + 1
		if parent := c.parent(spec); parent != nil && parent.Kind.Category == engine.SubTree {
			depths[spec.ID] = 1 // The library measures each tree by itself.
		}
		if depths[spec.ID] == libraryDepth+1 {
			c.report(LibraryLimit, spec, "%s is nested deeper than the library's limit of 256 levels", spec.Label())
		}
	}
}

// checkLists finds a bad item in a list, on which a run would raise an error only when it gets to the node.
func (c *checker) checkLists(spec *engine.Spec) {
	for i := range spec.Ports {
		port := spec.Ports[i].Port
		if port.Items == value.Any {
			continue
		}
		for item := range strings.SplitSeq(spec.Ports[i].Literal.Text(), ";") {
			if _, err := value.Parse(item, port.Items); err != nil && item != "" {
				c.report(btxml.PortValue, spec, "each item in the %s of %s must be %s, not %q", port.Name, spec.Label(), port.Items.Describe(), item)
			}
		}
	}
}

// checkRefusedChildren finds children that the library rejects together, and that bttui runs all the same.
func (c *checker) checkRefusedChildren(spec *engine.Spec) {
	limited := spec.Kind.Traits.Loading.AtMostOneChildOf
	if limited == "" {
		return
	}
	seenOne := false
	for child := range c.Children(spec.ID) {
		if child.Type != limited {
			continue
		}
		if seenOne {
			c.report(btxml.Children, child, "the library refuses a %s with more than one %s among its children", spec.Kind.Name, limited)
			return
		}
		seenOne = true
	}
}

func (c *checker) checkThresholds(spec *engine.Spec) {
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		wanted, fixed := binding.Constant()
		if !fixed || binding.Port.Role != engine.CountsChildren {
			continue
		}
		children := 0
		for range c.Children(spec.ID) {
			children++
		}
		if wanted > int64(children) {
			c.report(Threshold, spec, "%s of %s is %d, but it has only %s", binding.Port.Name, spec.Label(), wanted, prose.Count(children, "child"))
		}
	}
}

// checkLoop finds a decorator that can rerun its child for ever without letting the host sleep.
func (c *checker) checkLoop(spec *engine.Spec) {
	rerun, child := spec.Kind.Traits.Flow.Rerun, c.firstChild(spec)
	limit, _ := spec.Constant(rerun.Limit)
	if limit != -1 || child == nil || c.possible.Can(child.ID, engine.Running) || !c.possible.Can(child.ID, rerun.After) {
		return
	}
	effect := "the host ticks again at once and keeps a core busy"
	if c.Dialect.Has(dialect.RerunsWithinOneTick) {
		effect = "the tick never ends, and nothing above can interrupt it"
	}
	c.report(BusyLoop, spec, "%s has no limit and %s never returns RUNNING, so while that returns %s %s", spec.Label(), child.Label(), rerun.After, effect)
}

// checkReached finds the first child that a node can never tick.
func (c *checker) checkReached(spec *engine.Spec) {
	var previous *engine.Spec
	for child := range c.Children(spec.ID) {
		if c.possible.PassedOver(child.ID) {
			c.reportUnreachable(spec, child, previous)
			return
		}
		previous = child
	}
}

func (c *checker) reportUnreachable(parent, child, previous *engine.Spec) {
	flow := &parent.Kind.Traits.Flow
	decider := previous
	if flow.GoesOnAfter == engine.Idle { // The children do not go in turn, so the first one chooses among them.
		decider = c.firstChild(parent)
	}
	if decider == nil {
		return
	}
	if retries, fixed := parent.Constant(flow.Recoveries); fixed && retries == 0 {
		c.report(Unreachable, child, "%s is never ticked: %s allows no retries", child.Label(), c.placed(parent, child))
		return
	}
	never := "finishes"
	if c.possible.Can(decider.ID, engine.Success) {
		never = "fails"
	} else if c.possible.Can(decider.ID, engine.Failure) {
		never = "succeeds"
	}
	c.report(Unreachable, child, "%s is never ticked: %s, before it in %s, never %s", child.Label(), c.placed(decider, child), parent.Label(), never)
}
