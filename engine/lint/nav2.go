package lint

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/nodes/nav2"
	"bttui/engine/prose"
)

// manifestOf returns the manifest of a node of Nav2's in a tree of Nav2's, or nil.
func (c *checker) manifestOf(spec *engine.Spec) *nav2.Manifest {
	if !c.Nav2 || !spec.Kind.Traits.Loading.FromNav2 || spec.Kind.Name != spec.Type {
		return nil
	}
	return nav2.ManifestOf(spec.Kind.Name)
}

// checkNavigatorKeys finds a SubTree that keeps the navigator's own keys from a node that cannot do without them.
// It names only the first such node of each call.
func (c *checker) checkNavigatorKeys(call *engine.Spec) {
	if !c.Nav2 || call.Kind.Category != engine.SubTree {
		return
	}
	for id := call.ID + 1; id <= call.Last; id++ {
		spec := c.Spec(id)
		missing := c.keysStoppedBy(call, spec)
		if len(missing) == 0 {
			continue
		}
		mend := `_autoremap="true"`
		if c.Dialect.Has(dialect.HasSubTreePlus) {
			mend = `__shared_blackboard="true" to a SubTree, or __autoremap="true" to a SubTreePlus`
		}
		c.report(btxml.MissingPort, call, "%s throws unless its blackboard has the navigator's %s, which this call does not pass on; add %s",
			c.placed(spec, call), prose.List(missing, len(missing)), mend)
		return
	}
}

// keysStoppedBy returns the keys that a node needs, and that get no further than the blackboard of a call.
func (c *checker) keysStoppedBy(call, spec *engine.Spec) []string {
	manifest := c.manifestOf(spec)
	if manifest == nil {
		return nil
	}
	var stopped []string
	for _, need := range manifest.Needs {
		key := blackboard.Key{Scope: spec.Scope, Name: need.Key}
		home := c.Board.Layout().Home(key)
		if need.Releases.Has(c.Dialect.Release) && c.CallOf(home.Scope) == call.ID && c.Board.Lookup(key).Value.Empty() {
			stopped = append(stopped, need.Key)
		}
	}
	return stopped
}

// checkReadOnce finds a port that is read only as the tree is built, from a key that the tree writes later.
func (c *checker) checkReadOnce(spec *engine.Spec) {
	for _, binding := range spec.Ports {
		if !binding.Port.ReadOnce || !binding.Given || binding.Key == "" {
			continue
		}
		if writers := c.writers[binding.Ref.Slot]; len(writers) > 0 {
			c.report(UnsetKey, spec, "%s reads %s only once, as the tree is built, so it never sees what %s writes to %s",
				spec.Label(), binding.Port.Name, c.placed(writers[0], spec), binding.Key)
		}
	}
}

// checkMessageTypes finds a key that Nav2's ports use for a message and for something else. It looks at the whole
// tree when it is given the root.
func (c *checker) checkMessageTypes(root *engine.Spec) {
	if root.ID != engine.Root || !c.Nav2 {
		return
	}
	type use struct {
		spec     *engine.Spec
		dataType nav2.DataType
	}
	firstUses := map[blackboard.Slot]use{}
	for spec := range c.All() {
		manifest := c.manifestOf(spec)
		if manifest == nil {
			continue
		}
		for _, binding := range spec.Ports {
			port, exists := manifest.Port(binding.Port.Name, nav2.Only(c.Dialect.Release))
			if !exists || !binding.Given || binding.Key == "" {
				continue
			}
			first, isUsed := firstUses[binding.Ref.Slot]
			if !isUsed {
				firstUses[binding.Ref.Slot] = use{spec: spec, dataType: port.Type}
				continue
			}
			if first.dataType.Excludes(port.Type) {
				c.report(btxml.KeyType, spec, "%s is used as %s here, but as %s by %s: the library would refuse the file",
					binding.Key, port.Type, first.dataType, c.placed(first.spec, spec))
			}
		}
	}
}
