package suite

import (
	"bttui/engine"
	"bttui/engine/outlook"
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
}

// Coverages gathers tests, tree by tree. The zero value is ready.
type Coverages struct {
	order  []string
	byTree map[string]*treeTally
}

// treeTally is what the tests so far have done to the nodes of one tree.
type treeTally struct {
	nodes   []*nodeTally
	byPlace map[filePlace]*nodeTally
}

type filePlace struct {
	path   string
	offset int
}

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
	possible := outlook.Attainable(test.tree)
	for spec := range test.tree.All() {
		node := tally.nodeAt(spec)
		for _, result := range coveredResults {
			if possible.Can(spec.ID, result) {
				node.possible |= engine.OutcomesOf(result)
			}
		}
		if test.Passed() || test.Failed() {
			node.seen |= test.seen[spec.ID]
		}
	}
}

func (c *Coverages) tallyOf(tree string) *treeTally {
	if c.byTree == nil {
		c.byTree = map[string]*treeTally{}
	}
	if c.byTree[tree] == nil {
		c.byTree[tree] = &treeTally{byPlace: map[filePlace]*nodeTally{}}
		c.order = append(c.order, tree)
	}
	return c.byTree[tree]
}

func (t *treeTally) nodeAt(spec *engine.Spec) *nodeTally {
	place := filePlace{path: spec.Pos.File.Path, offset: spec.Pos.Offset}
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
		coverage := Coverage{Tree: tree}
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
