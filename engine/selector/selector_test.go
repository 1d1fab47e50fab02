package selector_test

import (
	"fmt"
	"testing"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/treetest"
)

func TestSelectors(t *testing.T) {
	r := debugtest.Open(t, "<Sequence name=\"Move\">\n<Move goal=\"home\"/>\n<Fallback name=\"try it\"><Move goal=\"dock\"/></Fallback></Sequence>")
	r.Do("mock Move failure; mock Move[goal=home] success; tick; expect tree.xml:2 success; expect \"try it/Move\" failure; expect Move::4 failure")
	r.Refuses("halt Move", `matches 2 nodes; name one of them: Move[goal=home] (tree.xml:2) and "try it/Move" (tree.xml:3)`)
	r.Refuses("halt Mvoe", `did you mean "Move"?`).Refuses("halt 9", "from 1 to 4").Refuses("halt Move[4]", "Move matches only 3 nodes")
	r.Refuses("mock 2 success with goal=1", "no port goal with a {key}").Refuses("mock Fallback like Timout", `did you mean "Timeout"?`)
	r.Has("the selector", r.Session.Finder().Name(4), "try it/Move")
}

func TestACheckMeansTheLeafThatSharesItsParentsName(t *testing.T) {
	r := debugtest.Open(t, `<Inverter name="Go"><Go/></Inverter>`)
	r.Do("never root success while Go; tick; expect Go success; expect Go failure 0 times; expect Inverter failure")
}

const twins = `<root BTCPP_format="4" main_tree_to_execute="Main">
<BehaviorTree ID="Dock"><Sequence><Beep/><Beep/></Sequence></BehaviorTree>
<BehaviorTree ID="Main"><Sequence>%s
<Sequence name="Fetch"><Move to="/a/b"/><Grasp/><Move to="c"/></Sequence>
<Sequence name="Bring"><Grasp/></Sequence>
<SubTree ID="Dock"/><SubTree ID="Dock"/>
</Sequence></BehaviorTree></root>`

func TestNamesSurviveAnEditElsewhere(t *testing.T) {
	before := debugtest.Open(t, fmt.Sprintf(twins, "")).Session.Finder()
	after := debugtest.Open(t, fmt.Sprintf(twins, `<Sequence><Beep/><Grasp/></Sequence>`)).Session.Finder()
	const inserted = 3
	for id, want := range map[engine.NodeID]string{3: "Move[to=/a/b]", 4: "Fetch/Grasp", 7: "Bring/Grasp", 12: "Dock[2]", 15: "Dock[2]/Beep[2]"} {
		name := before.Name(id)
		if found := after.Find(name); name != want || len(found) != 1 || found[0] != id+inserted {
			t.Errorf("node %d is called %s, not %s, and that then matches %v", id, name, want, found)
		}
	}
}

func TestEveryNodeHasANameWithoutAUID(t *testing.T) {
	debugtest.ForRandomRuns(t, func(r *debugtest.RandomRun) {
		finder := r.Session.Finder()
		for spec := range r.Tree().All() {
			name := finder.Name(spec.ID)
			if found, err := finder.One(scenario.Word{Text: name}); found != spec.ID || !finder.IsStable(name) {
				r.Story.Fatalf("node %d is called %s, which matches %d: %v", spec.ID, name, found, err)
			}
		}
	})
}

func BenchmarkNamingEveryNode(b *testing.B) {
	tree := treetest.Build(b, treetest.Bench("controls", 50_000)).Tree
	for b.Loop() {
		finder := selector.NewFinder(tree)
		for spec := range tree.All() {
			finder.Name(spec.ID)
		}
	}
}
