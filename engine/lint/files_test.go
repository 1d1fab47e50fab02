package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/lint"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/treetest"
)

func checkPath(t *testing.T, path string, pathsAndTexts ...string) (findings source.Problems) {
	t.Helper()
	reports, err := lint.Paths(project.Config{FS: treetest.Files(pathsAndTexts...)}, []string{path})
	if err != nil {
		t.Fatal(err)
	}
	for report := range reports {
		findings = append(findings, report.Findings...)
	}
	return findings
}

func TestWhichFilesArePassedOver(t *testing.T) {
	for text, want := range map[string]struct{ named, inFolder string }{
		``:                                                {named: "structure"},
		`<package><name>broken`:                           {named: "structure"},
		`<root BTCPP_format="4"><Behav`:                   {named: "structure", inFolder: "structure"},
		`<root BTCPP_format="4"/>`:                        {named: "structure", inFolder: "structure"},
		`<package><name>x</name></package>`:               {},
		`<root><child/></root>`:                           {},
		`<launch><include file="x"/></launch>`:            {},
		`<root BTCPP_format="4"><TreeNodesModel/></root>`: {},
		`<root BTCPP_format="4"><BehaviorTre><A/></BehaviorTre></root>`: {named: "structure near-miss", inFolder: "structure near-miss"},
	} {
		files := []string{"d/t.xml", text, "d/good.xml", treetest.Wrap("<A/>")}
		if found := checkPath(t, "d/t.xml", files...); rulesOf(found) != want.named {
			t.Errorf("%q, when named, gives: %v", text, found)
		}
		if found := checkPath(t, "d", files...); rulesOf(found) != want.inFolder {
			t.Errorf("%q, in a folder, gives: %v", text, found)
		}
	}
	if found := checkPath(t, "d", "d/package.xml", "<package/>"); rulesOf(found) != "structure" {
		t.Errorf("a folder without trees gives: %v", found)
	}
}

func TestATreeIsFoundAnywhereInTheFolderAndTheNearestCounts(t *testing.T) {
	defining := func(body string) string {
		return `<root BTCPP_format="4"><BehaviorTree ID="Rest">` + body + `</BehaviorTree></root>`
	}
	found := check(t,
		"robot/missions/main.xml", treetest.Wrap(`<SubTree ID="Rest" pause="5"/>`),
		"robot/parts/rest.xml", defining(`<Nap _skipIf="pause > 1"/>`),
		"other/rest.xml", defining(`<Nap _skipIf="tired"/>`))
	if found != nil {
		t.Error(found)
	}
}

func TestValuesOfModelledPorts(t *testing.T) {
	const model = `<TreeNodesModel><Action ID="Grip">
<input_port name="force" type="double" default="2.0"/><input_port name="tries" type="int"/><input_port name="soft" type="bool"/>
<input_port name="label" type="std::string"/><input_port name="pose" type="Pose"/><output_port name="width" type="double"/>
<input_port name="gains" type="std::vector&lt;double, std::allocator&lt;double&gt; &gt;"/></Action></TreeNodesModel>`
	for ports, want := range map[string]struct{ format3, format4 string }{
		`force="1.5" tries="{n}" soft="True" width="{w}" gains="1;2.5"`: {},
		`label="" pose="" gains=""`:                                     {},
		`force=""`:                                                      {format3: "ignored", format4: "port-value"},
		`tries=""`:                                                      {format4: "port-value"},
		`soft="yes"`:                                                    {format3: "port-value", format4: "port-value"},
		`tries="MANY"`:                                                  {format3: "port-value", format4: "port-value"},
		`tries="1.5"`:                                                   {format3: "ignored", format4: "ignored"},
		`tries=" {n} "`:                                                 {format4: "port-value"},
		`width=""`:                                                      {format4: "port-value"},
		`gains="1;x"`:                                                   {format3: "port-value", format4: "port-value"},
	} {
		for format, rules := range map[int]string{3: want.format3, 4: want.format4} {
			xml := fmt.Sprintf(`<root BTCPP_format="%d"><BehaviorTree ID="T"><Grip %s/></BehaviorTree>%s</root>`, format, ports, model)
			if found := check(t, "t.xml", xml); rulesOf(found) != rules {
				t.Errorf("%s in format %d gives: %v", ports, format, found)
			}
		}
	}
}

func TestMoveItProsSpellingsAreErrorsOnlyInOtherFiles(t *testing.T) {
	const body = `<Control ID="Sequence"><Script code="side := &quot;left&quot;"/><Action ID="Grip" force=""/></Control>`
	const metadata = `<SubTree ID="Pick Up"><MetadataFields><Metadata runnable="true"/></MetadataFields></SubTree>`
	for _, c := range []struct {
		attribute, model string
		isRefused        bool
	}{
		{isRefused: true},
		{attribute: `_favorite="false"`},
		{attribute: `_description="Picks a part up"`},
		{model: metadata},
	} {
		models := strings.Replace(gripModel, "<Action", c.model+"<Action", 1)
		xml := `<root BTCPP_format="4"><BehaviorTree ID="Pick Up" ` + c.attribute + `>` + body + `</BehaviorTree>` + models + `</root>`
		if found := check(t, "t.xml", xml); (found != nil) != c.isRefused {
			t.Errorf("%+v gives: %v", c, found)
		}
	}
}

func TestTheProjectFileFillsKeysOfTheRootOnly(t *testing.T) {
	const xml = `<root BTCPP_format="4" main_tree_to_execute="Main">
		<BehaviorTree ID="Main"><Sequence><Sleep msec="{pause}"/><SubTree ID="Part"/></Sequence></BehaviorTree>
		<BehaviorTree ID="Part"><ScriptCondition code="late"/></BehaviorTree></root>`
	for setUp, pauseIsUnset := range map[string]bool{
		"":                             true,
		"set pause 5":                  false,
		"vary pause 5, 6":              false,
		"set pause 5\nset Part/late 1": false,
		"set late 1":                   true,
	} {
		found := fmt.Sprint(checkPath(t, "t.xml", "t.xml", xml, "bttui.bts", setUp))
		if strings.Contains(found, "reads pause") != pauseIsUnset || !strings.Contains(found, "reads late") {
			t.Errorf("with %q: %s", setUp, found)
		}
	}
}
