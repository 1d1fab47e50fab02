package suite

import (
	"bttui/engine"
	"bttui/engine/nodes"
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
	byTree map[string]*tally
}

type tally struct {
	nodes   []*written
	byPlace map[place]*written
}

type place struct {
	path   string
	offset int
}

// written is a node as it stands in a file.
type written struct {
	Gap
	possible, seen engine.Outcomes
}

var results = []engine.Status{engine.Success, engine.Failure}

// Add takes in a test. One that checks nothing covers nothing.
func (c *Coverages) Add(test *Test) {
	if test.tree == nil {
		return
	}
	if c.byTree == nil {
		c.byTree = map[string]*tally{}
	}
	if c.byTree[test.Tree] == nil {
		c.order, c.byTree[test.Tree] = append(c.order, test.Tree), &tally{byPlace: map[place]*written{}}
	}
	t, outlook := c.byTree[test.Tree], nodes.Possible(test.tree)
	for spec := range test.tree.All() {
		at := place{spec.Pos.File.Path, spec.Pos.Offset}
		if t.byPlace[at] == nil {
			t.byPlace[at] = &written{Gap: Gap{Pos: spec.Pos, Label: spec.Label()}}
			t.nodes = append(t.nodes, t.byPlace[at])
		}
		for _, result := range results {
			if outlook.Can(spec.ID, result) {
				t.byPlace[at].possible |= engine.OutcomesOf(result)
			}
		}
		if test.Passed() || test.Failed() {
			t.byPlace[at].seen |= test.seen[spec.ID]
		}
	}
}

// Each returns the coverage of each tree.
func (c *Coverages) Each() (all []Coverage) {
	for _, tree := range c.order {
		coverage := Coverage{Tree: tree}
		for _, node := range c.byTree[tree].nodes {
			gap := node.Gap
			gap.Ticked = node.seen&^engine.OutcomesOf(engine.Skipped) != 0
			coverage.Nodes.count(gap.Ticked)
			for _, result := range results {
				if outcome := engine.Did(result); node.possible.Has(outcome) && !coverage.Outcomes.count(node.seen.Has(outcome)) {
					gap.Missing = append(gap.Missing, result)
				}
			}
			if !gap.Ticked || gap.Missing != nil {
				coverage.Gaps = append(coverage.Gaps, gap)
			}
		}
		all = append(all, coverage)
	}
	return all
}

func (s *Share) count(covered bool) bool {
	if s.Of++; covered {
		s.Covered++
	}
	return covered
}
