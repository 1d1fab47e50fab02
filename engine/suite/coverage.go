package suite

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/outlook"
	"bttui/engine/project"
	"bttui/engine/source"
)

// Share is how many of some things were covered.
type Share struct{ Covered, Of int }

// Percent is 100 if there is nothing to cover.
func (s Share) Percent() float64 {
	if s.Of == 0 {
		return 100
	}
	return 100 * float64(s.Covered) / float64(s.Of)
}

// Describe gives "75.0% of nodes (3 of 4)".
func (s Share) Describe(things string) string {
	return fmt.Sprintf("%.1f%% of %s (%d of %d)", s.Percent(), things, s.Covered, s.Of)
}

// Gap is a node that was never ticked, or that never returned some results that it could.
type Gap struct {
	Pos     source.Pos
	Label   string
	Ticked  bool
	Missing []engine.Status
}

// Coverage is what the tests of one tree did to it. A node of a subtree counts once, however often that
// is called. Its outcomes are SUCCESS and FAILURE, as far as the tree's shape allows each.
type Coverage struct {
	Tree            string
	Nodes, Outcomes Share
	Gaps            []Gap
	// HasScenario is false for a tree that AddUntested took in.
	HasScenario bool
	// Err is why such a tree cannot be loaded, or nil.
	Err error
}

// Coverages gathers tests, tree by tree. The zero value is ready.
type Coverages struct {
	order  []string
	byTree map[string]*treeTally
}

// treeTally is what the tests so far have done to the nodes of one tree.
type treeTally struct {
	nodes       []*nodeTally
	byPlace     map[Place]*nodeTally
	hasScenario bool
	err         error
}

// Place is where a node stands in a file. Unlike a position, it is the same for each load of that file.
type Place struct {
	path   string
	offset int
}

// PlaceOf returns the place of a position.
func PlaceOf(pos source.Pos) Place { return Place{path: pos.File.Path, offset: pos.Offset} }

// nodeTally is about a node as it stands in a file, and so about all the calls of its subtree together.
type nodeTally struct {
	pos            source.Pos
	label          string
	possible, seen engine.Outcomes
}

var coveredResults = []engine.Status{engine.Success, engine.Failure}

// Add takes in a test. One that checks nothing covers nothing.
func (c *Coverages) Add(test *Test) {
	if test.tree == nil {
		return
	}
	tally := c.tallyOf(test.Tree)
	tally.hasScenario = true
	tally.addNodes(test.tree)
	if test.Passed() || test.Failed() {
		for spec := range test.tree.All() {
			tally.nodeAt(spec).seen |= test.seen[spec.ID]
		}
	}
}

// AddUntested takes in the files that have no scenario, once all the tests are in. It leaves out each tree that is a
// subtree of another, since its nodes count there.
func (c *Coverages) AddUntested(config project.Config, paths []string) {
	if len(paths) == 0 {
		return
	}
	used := newUsedNodes()
	for _, tally := range c.byTree {
		for place := range tally.byPlace {
			used.add(place)
		}
	}
	tested := len(c.order)
	for _, file := range loadTreeFiles(config, paths) {
		for _, tree := range used.claim(file) {
			c.tallyOf(file.path).addNodes(tree)
		}
		if file.err != nil {
			c.tallyOf(file.path).err = file.err
		}
	}
	slices.Sort(c.order[tested:])
}

func (t *treeTally) addNodes(tree *engine.Tree) {
	possible := outlook.Attainable(tree)
	for spec := range tree.All() {
		node := t.nodeAt(spec)
		for _, result := range coveredResults {
			if possible.Can(spec.ID, result) {
				node.possible |= engine.OutcomesOf(result)
			}
		}
	}
}

func (c *Coverages) tallyOf(tree string) *treeTally {
	if c.byTree == nil {
		c.byTree = map[string]*treeTally{}
	}
	if c.byTree[tree] == nil {
		c.byTree[tree] = &treeTally{byPlace: map[Place]*nodeTally{}}
		c.order = append(c.order, tree)
	}
	return c.byTree[tree]
}

func (t *treeTally) nodeAt(spec *engine.Spec) *nodeTally {
	place := PlaceOf(spec.Pos)
	if t.byPlace[place] == nil {
		t.byPlace[place] = &nodeTally{pos: spec.Pos, label: spec.Label()}
		t.nodes = append(t.nodes, t.byPlace[place])
	}
	return t.byPlace[place]
}

// Each returns the coverage of each tree.
func (c *Coverages) Each() []Coverage {
	var all []Coverage
	for _, tree := range c.order {
		coverage := Coverage{Tree: tree, HasScenario: c.byTree[tree].hasScenario, Err: c.byTree[tree].err}
		for _, node := range c.byTree[tree].nodes {
			coverage.add(node)
		}
		all = append(all, coverage)
	}
	return all
}

func (c *Coverage) add(node *nodeTally) {
	gap := Gap{Pos: node.pos, Label: node.label, Ticked: node.seen.HasAny(^engine.Skips)}
	c.Nodes.count(gap.Ticked)
	for _, result := range coveredResults {
		if !node.possible.Has(engine.Did(result)) {
			continue
		}
		seen := node.seen.Has(engine.Did(result))
		c.Outcomes.count(seen)
		if !seen {
			gap.Missing = append(gap.Missing, result)
		}
	}
	if !gap.Ticked || gap.Missing != nil {
		c.Gaps = append(c.Gaps, gap)
	}
}

func (s *Share) count(covered bool) {
	s.Of++
	if covered {
		s.Covered++
	}
}
