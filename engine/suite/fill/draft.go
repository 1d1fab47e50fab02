package fill

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/pattern"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
	"bttui/engine/suite"
)

// draft is a way to a gap, as a scenario.
type draft struct {
	setUp setUp
	aim   *entry
	// way is the lines after the set-up. They are kept as text, which takes a small part of the memory.
	way string
	// omitsRoot is set if the lines need no expectation of the root: they pause before it returns, or have one.
	omitsRoot bool

	// These are known once it has passed as a test. A gap may be in closes more than once.
	rootOutcome engine.Outcome
	closes      []*entry
}

func (d *draft) withWay(lines []scenario.Line) *draft {
	var out strings.Builder
	for _, line := range lines {
		fmt.Fprintln(&out, line)
	}
	spelled := *d
	spelled.way = out.String()
	return &spelled
}

// mostListedSuccesses is how many stand-ins that only succeed a scenario may name one by one.
const mostListedSuccesses = 20

// withWildcard puts `mock * success` in the place of a long list of such mocks. Without that, each test of a large tree would be
// as long as the tree.
func withWildcard(way []scenario.Line, finder *selector.Finder) (short []scenario.Line, isShorter bool) {
	wildcard, _ := scenario.Parse("mock * success") // It is well formed.
	success := wildcard.Command.(scenario.Mock).Mock.Plays
	short = []scenario.Line{wildcard}
	inSetUp := true
	for _, line := range way {
		inSetUp = inSetUp && !line.Is(scenario.Moves)
		if command, mocks := line.Command.(scenario.Mock); mocks && inSetUp && reflect.DeepEqual(command.Mock.Plays, success) {
			nodes, _ := finder.Resolve(line) // The finder has named them.
			if !slices.ContainsFunc(nodes, func(id engine.NodeID) bool { return !isStandIn(finder.Tree().Spec(id)) }) {
				continue
			}
		}
		short = append(short, line)
	}
	return short, len(way)-len(short) >= mostListedSuccesses
}

func (d *draft) body() string {
	var out strings.Builder
	if text := d.setUp.text(); text != "" {
		out.WriteString(text + "\n")
	}
	out.WriteString(d.way)
	if !d.omitsRoot && d.rootOutcome != engine.Unticked {
		fmt.Fprintln(&out, scenario.Line{Command: scenario.Expect{Outcome: d.rootOutcome}, Node: scenario.Word{Text: "root"}})
	}
	return out.String()
}

// fewest drops each draft whose gaps the others close too. Those that close least are the first to go.
func fewest(drafts []*draft) []*draft {
	closers := map[*entry]int{}
	for _, d := range drafts {
		d.closes = distinct(d.closes)
		for _, gap := range d.closes {
			closers[gap]++
		}
	}
	leastFirst := slices.Clone(drafts)
	slices.SortStableFunc(leastFirst, func(a, b *draft) int { return len(a.closes) - len(b.closes) })
	needless := map[*draft]bool{}
	for _, d := range leastFirst {
		if slices.ContainsFunc(d.closes, func(gap *entry) bool { return closers[gap] == 1 }) {
			continue
		}
		needless[d] = true
		for _, gap := range d.closes {
			closers[gap]--
		}
	}
	return slices.DeleteFunc(drafts, func(d *draft) bool { return needless[d] })
}

func distinct(gaps []*entry) []*entry {
	seen := map[*entry]bool{}
	return slices.DeleteFunc(gaps, func(gap *entry) bool {
		again := seen[gap]
		seen[gap] = true
		return again
	})
}

// finish gives each draft its path and its heading.
func (f *filler) finish(drafts []*draft) (scenarios []Scenario) {
	files := source.NewFiles(f.Config.FS)
	told := map[*entry]bool{}
	chosen := map[string]bool{}
	for _, d := range drafts {
		var s Scenario
		for _, gap := range d.closes {
			if !told[gap] {
				told[gap] = true
				s.Closes = append(s.Closes, gap.Gap)
			}
		}
		name := nameFor(d.aim.Gap)
		s.Path = pathFor(f.Config.Path, name)
		// A scenario belongs to the tree with the longest name that fits, which could be another.
		belongsElsewhere := func() bool { return suite.TreeOf(files, s.Path) != suite.TreeOf(files, pathFor(f.Config.Path, "")) }
		for number := 2; chosen[s.Path] || isTaken(f.Config.FS, s.Path) || belongsElsewhere(); number++ {
			s.Path = pathFor(f.Config.Path, fmt.Sprint(name, "-", number))
		}
		chosen[s.Path] = true
		s.Text = heading(s.Closes) + d.body()
		scenarios = append(scenarios, s)
	}
	return scenarios
}

func heading(closes []Gap) string {
	const mostNamed = 4
	var names []string
	for _, gap := range closes {
		names = append(names, source.Printable(gap.String()))
	}
	return "# Written by bttui test --fill. It records what the tree does; check that it should.\n" +
		"# Covers " + prose.List(names, mostNamed) + ".\n"
}

// String gives the gap as a node with its outcome, such as "Grasp failure".
func (g Gap) String() string {
	if g.Status == engine.Idle {
		return g.Label + " ticked"
	}
	return g.Label + " " + g.Status.Word()
}

var notInNames = pattern.Lazy(`[^a-z0-9]+`)

// nameFor returns the middle of a scenario's file name.
func nameFor(gap Gap) string {
	const longest = 60
	name := notInNames().ReplaceAllString(strings.ToLower(gap.String()), "-")
	return strings.Trim(name[max(len(name)-longest, 0):], "-")
}

func pathFor(tree, name string) string {
	return strings.TrimSuffix(tree, filepath.Ext(tree)) + "." + name + ".bts"
}
