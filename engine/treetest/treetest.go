// Package treetest makes trees for tests and benchmarks.
package treetest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/source"
)

// Files returns a file system that holds these texts, given as path, text, path, text.
func Files(pathsAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		files[pathsAndTexts[i]] = &fstest.MapFile{Data: []byte(pathsAndTexts[i+1])}
	}
	return files
}

// Wrap makes a format 4 file of one node, unless xml is a whole file already.
func Wrap(xml string) string {
	if strings.Contains(xml, "<BehaviorTree") {
		return xml
	}
	return `<root BTCPP_format="4"><BehaviorTree ID="Main">` + xml + `</BehaviorTree></root>`
}

// Build loads a tree that must be good. kinds are the test's own.
func Build(t testing.TB, xml string, kinds ...*engine.Kind) *btxml.Built {
	t.Helper()
	file, err := btxml.Open(source.NewFiles(Files("tree.xml", Wrap(xml))), "tree.xml", btxml.Options{})
	if err != nil {
		t.Fatal(err)
	}
	built, err := file.Build(btxml.Choices{Kinds: kinds})
	if err != nil {
		t.Fatal(err)
	}
	return built
}

// Shapes are the kinds of benchmark tree.
var Shapes = []string{"controls", "ports", "scripts"}

var units = map[string][]string{
	"controls": {
		`<AlwaysSuccess/>`,
		`<Inverter><AlwaysFailure/></Inverter>`,
		`<Fallback><AlwaysFailure/><AlwaysFailure/><AlwaysSuccess/></Fallback>`,
		`<ReactiveSequence><AlwaysSuccess/><ForceSuccess><AlwaysFailure/></ForceSuccess></ReactiveSequence>`,
	},
	"ports": {
		`<RetryUntilSuccessful num_attempts="3"><AlwaysSuccess/></RetryUntilSuccessful>`,
		`<Repeat num_cycles="1"><AlwaysSuccess/></Repeat>`,
		`<Parallel success_count="2" failure_count="1"><AlwaysSuccess/><AlwaysSuccess/></Parallel>`,
		`<Switch2 variable="{mode}" case_1="a" case_2="b"><AlwaysSuccess/><AlwaysSuccess/><AlwaysSuccess/></Switch2>`,
	},
	"scripts": {
		`<Script code="count += 1"/>`,
		`<ScriptCondition code="count >= 0 &amp;&amp; mode == 'b'"/>`,
		`<AlwaysSuccess _skipIf="count &lt; 0" _onSuccess="level = level * 0.5 + 1"/>`,
		`<SubTree ID="Work" total="{count}" step="2"/>`,
	},
}

// nodesIn counts the nodes of a unit, with the three of the tree Work for each call of that.
func nodesIn(unit string) int {
	elements := strings.Count(unit, "<") - strings.Count(unit, "</")
	return elements + 3*strings.Count(unit, "SubTree")
}

// Bench returns a tree of about that many built-in nodes, of which a tick visits nearly all and then
// succeeds. If $BTTUI_BENCH_TREES names a folder with SHAPE-NODES.xml in it, it returns that file, so
// that another program can be timed on the same one.
func Bench(shape string, nodes int) string {
	if given, err := os.ReadFile(fmt.Sprintf("%s/%s-%d.xml", os.Getenv("BTTUI_BENCH_TREES"), shape, nodes)); err == nil {
		return string(given)
	}
	var out strings.Builder
	random := rand.New(rand.NewPCG(1, uint64(nodes)))
	var branch func(budget int)
	branch = func(budget int) {
		out.WriteString("<Sequence>\n")
		const largestFlatBranch = 24
		parts := 3 + random.IntN(3)
		if budget > largestFlatBranch {
			for range parts {
				branch((budget - 1) / parts)
			}
			budget = 0
		}
		for budget > 1 {
			unit := units[shape][random.IntN(len(units[shape]))]
			out.WriteString(unit + "\n")
			budget -= nodesIn(unit)
		}
		out.WriteString("</Sequence>\n")
	}
	branch(nodes)
	return `<root BTCPP_format="4" main_tree_to_execute="Main">
<BehaviorTree ID="Work"><Sequence><Script code="total += step"/><ScriptCondition code="total > 0"/></Sequence></BehaviorTree>
<BehaviorTree ID="Main"><Sequence><Script code="count := 0; level := 0.5; mode := 'b'"/>
` + out.String() + `</Sequence></BehaviorTree></root>`
}

// Checklist returns a control over so many Fallbacks, each of a condition CheckN and an action FixN, numbered from 0.
func Checklist(control string, checks int) string {
	var out strings.Builder
	for i := range checks {
		fmt.Fprintf(&out, "<Fallback><Condition ID=\"Check%d\"/><Fix%[1]d/></Fallback>\n", i)
	}
	return Wrap("<" + control + ">" + out.String() + "</" + control + ">")
}
