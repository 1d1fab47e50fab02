package btxml_test

import (
	"strings"
	"testing"

	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/source"
	"bttui/engine/treetest"
)

func withTrees(main, rest string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M">` + main + `</BehaviorTree>` + rest + `</root>`
}

func calling(id string) string {
	return withTrees(`<SubTree ID="`+id+`"/>`, `<BehaviorTree ID="`+id+`"><A/></BehaviorTree>`)
}

func TestEachVersionRefusesWhatItDoes(t *testing.T) {
	const sub = `<BehaviorTree ID="S"><A/></BehaviorTree>`
	const oldest, never = "4.6.0", "4.99"
	for _, c := range []struct{ xml, from, before, says string }{
		{withTrees(`<Sequence ID="x"><A/></Sequence>`, ""), oldest, never, `write name="x"`},
		{withTrees(`<A/>`, `<TreeNodesModel/><TreeNodesModel/>`), oldest, never, "a second <TreeNodesModel>"},
		{`<BehaviorTree ID="M"><A/></BehaviorTree>`, oldest, never, "not inside <root"},
		{withTrees(`<TryCatch><A/><B/></TryCatch>`, ""), oldest, "4.9.0", "has no TryCatch"},
		{`<root BTCPP_format="4"><BehaviorTree><A/></BehaviorTree><TreeNodesModel/></root>`, "4.6.2", never, "with no ID"},
		{calling("A"), "4.6.2", never, "also the node at t.xml:1:"},
		{calling("Sleep"), "4.6.2", never, "a built-in node"},
		{withTrees(`<ReactiveSequence><Action ID="A"/></ReactiveSequence>`, ""), "4.7.0", never, "write <A>"},
		{withTrees(`<Control ID="ReactiveSequence"><Action ID="A"/></Control>`, ""), "4.7.3", never, "write <A>"},
		{calling("go home"), "4.8.4", never, `the " " in the ID`},
		{calling("Root"), "4.8.4", never, "reserves the ID Root"},
		{withTrees(`<my.node/>`, ""), "4.8.4", never, `the "." in the ID`},
		{withTrees(`<A name="a&#7;"/>`, ""), "4.8.4", never, "a control character"},
		{withTrees(`<Sequence><SubTree ID="S" name="s"/><SubTree ID="S" name="s"/></Sequence>`, sub), "4.8.4", never, "the first is at line 1"},
		{withTrees(`<A/>`, `<TreeNodesModel><SubTree ID="S"><input_port name="1st"/></SubTree></TreeNodesModel>`), "4.8.4", never, `"1st" as the name of a port`},
		{withTrees(`<SubTree ID="S" name=""/>`, sub), "4.8.4", never, "an empty name"},
		{withTrees(`<AlwaysSuccess xml:lang="en"/>`, ""), oldest, "4.8.4", "takes xml:lang for a port"},
		{withTrees(`<LoopInt queue="1" value="item"><A/></LoopInt>`, ""), oldest, never, "write a {key}"},
		{withTrees(`<A _autoremap="true"/>`, ""), oldest, "4.7.0", "no SubTree"},
		{withTrees(`<A _post='k := "x"'/>`, ""), "4.9.0", never, "only single quotes"},
		{strings.Replace(calling("go home"), `ID="M"`, `ID="M" _favorite="true"`, 1), never, never, "MoveIt Pro has a library of its own"},
	} {
		from, _ := dialect.ParseVersion(c.from)
		before, _ := dialect.ParseVersion(c.before)
		for _, version := range dialect.Versions {
			found := refusalsIn(t, c.xml, version)
			refuses := version.Compare(from) >= 0 && version.Compare(before) < 0
			if refuses != (len(found) > 0) || refuses && !strings.Contains(found[0].Message, c.says) {
				t.Errorf("%s in %s gives %v", c.xml, version, found)
			}
		}
	}
}

func refusalsIn(t *testing.T, xml string, version dialect.Version) source.Problems {
	t.Helper()
	file, err := btxml.Open(source.NewFiles(treetest.Files("t.xml", xml)), "t.xml", btxml.Options{})
	if err != nil {
		t.Fatal(err)
	}
	built, err := file.Build(btxml.Choices{Choice: dialect.Choice{Library: dialect.Library{Format: dialect.Format4, Version: version}}})
	if err != nil {
		t.Fatal(err)
	}
	return built.Refusals()
}
