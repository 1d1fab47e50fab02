package diff

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/value"
)

// caster writes the mocks of a diary so that one scenario gives each node of either tree its own answers. A selector
// means other nodes in each tree, so it takes the first that gives none of them a wrong answer.
type caster struct {
	runs  [2]*replay.Run
	diary *diary
	lines []scenario.Line
	// standing holds the plays that each node has been given last.
	standing map[sideNode][]engine.Play
	// listsAll is set if each line has the plays of all of a node's starts.
	listsAll bool
}

// listedMocks returns a line or so for each leaf, with all its outcomes in a list. It reports false if there is no such way.
func listedMocks(runs [2]*replay.Run, d *diary) ([]scenario.Line, bool) {
	c := &caster{runs: runs, diary: d, standing: map[sideNode][]engine.Play{}, listsAll: true}
	possible := c.cast(0, func(engine.Time) bool { return true })
	return c.lines, possible
}

// scheduledMocks gives the leaves new mocks at each instant. That also serves where the trees look at a condition a
// different number of times.
func scheduledMocks(runs [2]*replay.Run, d *diary) ([]scenario.Line, bool) {
	c := &caster{runs: runs, diary: d, standing: map[sideNode][]engine.Play{}}
	for _, instant := range d.instants() {
		if !c.cast(instant, func(from engine.Time) bool { return from == instant }) {
			return nil, false
		}
	}
	return c.lines, true
}

// cast adds the lines, for a time, that give each node the deeds which are wanted.
func (c *caster) cast(at engine.Time, wanted func(engine.Time) bool) bool {
	needs := map[sideNode][]engine.Play{}
	for _, of := range c.diary.order {
		needs[of] = c.diary.playsOf(of, wanted)
	}
	served := map[sideNode]bool{}
	for _, of := range c.diary.order {
		if served[of] || c.hasAlready(of, needs[of]) {
			continue
		}
		line, matched, found := c.lineFor(of, needs)
		if !found {
			line, matched, found = c.lineByPort(of, needs)
		}
		if !found {
			return false
		}
		c.lines = append(c.lines, world.At(at, line))
		for _, node := range matched {
			served[node] = true
			c.standing[node] = line.Command.(scenario.Mock).Mock.Plays
		}
	}
	return true
}

func (c *caster) hasAlready(of sideNode, plays []engine.Play) bool {
	standing, isMocked := c.standing[of]
	if !isMocked {
		return len(plays) == 0 || world.NeedsNoMock(c.runs[of.side].Machine(), of.node, plays)
	}
	return len(standing) == 1 && !slices.ContainsFunc(plays, func(play engine.Play) bool { return play.String() != standing[0].String() })
}

func (c *caster) lineFor(of sideNode, needs map[sideNode][]engine.Play) (line scenario.Line, matched []sideNode, found bool) {
	for _, selector := range c.selectorsFor(of) {
		matched = c.match(selector)
		plays, agree := c.merge(matched, needs)
		if !agree || !slices.Contains(matched, of) {
			continue
		}
		if c.listsAll {
			plays = world.WithinMock(c.sharedMock(matched), plays)
		}
		mock := world.MockOf(plays)
		mock.Optional = matched[0].side == matched[len(matched)-1].side
		return scenario.Line{Command: mock, Node: scenario.Word{Text: selector}}, matched, true
	}
	return line, nil, false
}

// sharedMock returns the user's mock of some nodes, or nil if they do not all have the same.
func (c *caster) sharedMock(nodes []sideNode) *engine.Mock {
	mockOf := func(of sideNode) *engine.Mock { return c.runs[of.side].Machine().Mock(of.node) }
	first := mockOf(nodes[0])
	if slices.ContainsFunc(nodes, func(of sideNode) bool { return fmt.Sprint(mockOf(of)) != fmt.Sprint(first) }) {
		return nil
	}
	return first
}

// lineByPort is for a condition that gives each tree another answer, because the edit has changed one of its ports. No selector
// tells the two apart, but a mock that goes by that port does.
func (c *caster) lineByPort(of sideNode, needs map[sideNode][]engine.Play) (line scenario.Line, matched []sideNode, found bool) {
	for _, selector := range c.selectorsFor(of) {
		matched = c.match(selector)
		if len(matched) != 2 || !slices.Contains(matched, of) {
			continue
		}
		succeeds, fails := matched[0], matched[1]
		if plays := needs[succeeds]; len(plays) > 0 && plays[0].Status == engine.Failure {
			succeeds, fails = fails, succeeds
		}
		if condition := telling(c.runs[succeeds.side].Tree().Spec(succeeds.node), c.runs[fails.side].Tree().Spec(fails.node)); condition != nil {
			mock := world.MockOf([]engine.Play{{Status: engine.Success, When: condition}})
			return scenario.Line{Command: mock, Node: scenario.Word{Text: selector}}, matched, true
		}
	}
	return line, nil, false
}

// telling returns a condition on a port that is true of one node and false of another, or nil.
func telling(spec, otherSpec *engine.Spec) *script.Program {
	for _, binding := range spec.Ports {
		twin := otherSpec.Binding(binding.Port.Name)
		if twin == nil || binding.Literal.Empty() || twin.Literal.Empty() || binding.Literal == twin.Literal {
			continue
		}
		constant := script.Quote(binding.Text)
		if number := plainest(value.Text(binding.Text)); number.Type().IsNumber() {
			constant = number.String()
		}
		if condition, err := script.Parse(binding.Port.Name + " == " + constant); err == nil {
			return condition
		}
	}
	return nil
}

// selectorsFor returns those to try for a node, the plainest first.
func (c *caster) selectorsFor(of sideNode) []string {
	finder := c.runs[of.side].History().Finder()
	spec := finder.Tree().Spec(of.node)
	words := []string{spec.Type, spec.Label()}
	if !spec.IsLeaf() {
		words = words[1:]
	}
	selectors := append(slices.Clone(words), finder.Name(of.node))
	for _, word := range words {
		selectors = append(selectors, fmt.Sprintf("%s[%d]", word, slices.Index(finder.Find(word), of.node)+1))
	}
	return selectors
}

// match returns the nodes that a mock would reach, those of the old tree first.
func (c *caster) match(selector string) (matched []sideNode) {
	for side, run := range c.runs {
		ids, _ := run.History().Finder().Resolve(scenario.Line{Command: scenario.Mock{}, Node: scenario.Word{Text: selector}})
		for _, id := range ids {
			matched = append(matched, sideNode{side: side, node: id})
		}
	}
	return matched
}

// merge returns the one list of plays that serves some nodes. It reports false if they need different ones, or if one of
// them has a behaviour that is not the search's to choose.
func (c *caster) merge(nodes []sideNode, needs map[sideNode][]engine.Play) (longest []engine.Play, agree bool) {
	for _, of := range nodes {
		m, plays := c.runs[of.side].Machine(), needs[of]
		if mock := m.Mock(of.node); len(plays) == 0 && !world.IsFree(m, m.Tree().Spec(of.node)) && (mock == nil || !mock.IsOpen()) {
			return nil, false
		}
		for i := range min(len(plays), len(longest)) {
			if plays[i].String() != longest[i].String() {
				return nil, false
			}
		}
		if len(plays) > len(longest) {
			longest = plays
		}
	}
	return longest, true
}
