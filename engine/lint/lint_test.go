package lint_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/lint"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/treetest"
)

func check(t testing.TB, pathsAndTexts ...string) source.Problems {
	t.Helper()
	return checkAs(t, dialect.Library{}, pathsAndTexts...)
}

func checkAs(t testing.TB, library dialect.Library, pathsAndTexts ...string) (findings source.Problems) {
	t.Helper()
	reports, err := lint.Paths(project.Config{FS: treetest.Files(pathsAndTexts...), Choice: dialect.Choice{Library: library}}, []string{"."})
	if err != nil {
		t.Fatal(err)
	}
	for report := range reports {
		findings = append(findings, report.Findings...)
	}
	return findings
}

func file(xml string) string {
	if strings.HasPrefix(xml, "<?xml") {
		return xml
	}
	if strings.Contains(xml, "<BehaviorTree") && !strings.HasPrefix(xml, "<root") {
		return `<root BTCPP_format="4" main_tree_to_execute="Main">` + xml + `</root>`
	}
	return treetest.Wrap(xml)
}

func rulesOf(findings source.Problems) string {
	var rules []string
	for _, finding := range findings {
		rules = append(rules, string(finding.Rule))
	}
	return strings.Join(slices.Compact(rules), " ")
}

func nested(levels int) string {
	return strings.Repeat("<Inverter>", levels-1) + "<Check/>" + strings.Repeat("</Inverter>", levels-1)
}

func TestEachRulesExamples(t *testing.T) {
	for _, rule := range lint.Rules {
		t.Run(string(rule.Name), func(t *testing.T) {
			failing := rule.Failing
			if rule.Name == lint.LibraryLimit {
				failing = nested(257)
			}
			// The example of a key's two types can only read it.
			found := slices.DeleteFunc(checkAs(t, rule.Library, project.FileName, rule.Project, "t.xml", file(failing)), func(p source.Problem) bool { return rule.Name == btxml.KeyType && p.Rule == lint.UnsetKey })
			if rulesOf(found) != string(rule.Name) {
				t.Errorf("the failing example gives: %v", found)
			}
			if found := checkAs(t, rule.Library, project.FileName, rule.Project, "t.xml", file(rule.Fixed)); found != nil {
				t.Errorf("the fixed example gives: %v", found)
			}
			silenced := fmt.Sprintf("<!-- bttui: ignore %s, unset-key: on purpose -->\n%s", rule.Name, file(failing))
			canBeSilenced := rule.Name != btxml.Structure
			if rule.Name == btxml.Encoding {
				return // Its example has to begin the file.
			}
			if found := checkAs(t, rule.Library, project.FileName, rule.Project, "t.xml", silenced); (found == nil) != canBeSilenced {
				t.Errorf("silenced, it gives: %v", found)
			}
		})
	}
}

func TestFindings(t *testing.T) {
	const wait = `<Timeout msec="0"><A/></Timeout>`
	wide := `<BehaviorTree ID="S"><Sequence>` + strings.Repeat("<A/>", 300) + `</Sequence></BehaviorTree><BehaviorTree ID="Main"><Sequence>` + strings.Repeat(`<SubTree ID="S"/>`, 220) + `</Sequence></BehaviorTree>`
	for name, c := range map[string]struct{ xml, want string }{
		"a negative Timeout":      {xml: `<Timeout msec="-1"><A/></Timeout>`, want: "port-value"},
		"an item of a queue":      {xml: `<LoopInt queue="1;x" value="{v}"><A/></LoopInt>`, want: "port-value"},
		"a tree named as a node":  {xml: `<root BTCPP_format="4"><BehaviorTree ID="Timeout"><A/></BehaviorTree></root>`, want: "structure"},
		"a misspelt BehaviorTree": {xml: `<root BTCPP_format="4"><BehaviourTree><A/></BehaviourTree><!-- <BehaviorTree --></root>`, want: "structure near-miss"},
		"another library's name":  {xml: `<Selector><A/><B/></Selector>`, want: "near-miss"},
		"half a key":              {xml: `<A p="{path"/>`, want: "near-miss"},
		"a model's ports": {xml: `<BehaviorTree ID="Main"><Go sped="1" time="soon" extra="1"/></BehaviorTree><TreeNodesModel><Action ID="Go"><input_port name="speed"/>
<input_port name="time" type="double"/></Action></TreeNodesModel>`, want: "near-miss port-value"},
		"many warnings hide no error":       {xml: "<Sequence>" + strings.Repeat(wait, 1100) + `<Parallel success_count="3"><A/></Parallel></Sequence>`, want: "useless-timeout threshold"},
		"256 levels":                        {xml: nested(256), want: ""},
		"more nodes than uids":              {xml: wide, want: "library-limit"},
		"an unknown leaf":                   {xml: `<ReactiveSequence><IsOk key="{k}"/><Drive out="x"/></ReactiveSequence>`, want: ""},
		"a key from the host":               {xml: `<Sequence><Sleep msec="{pause}"/><Drive/></Sequence>`, want: ""},
		"a key with no host in sight":       {xml: `<Sleep msec="{pause}"/>`, want: "unset-key"},
		"Nav2's goal":                       {xml: `<PipelineSequence><ComputePathToPose goal="{goal}" path="{p}"/><FollowPath path="{p}"/></PipelineSequence>`, want: ""},
		"a subtree's own key":               {xml: `<BehaviorTree ID="Main"><SubTree ID="S"/></BehaviorTree><BehaviorTree ID="S"><Go _skipIf="late"/></BehaviorTree>`, want: "unset-key"},
		"a guarded branch that takes time":  {xml: `<ReactiveFallback><Sequence><Low/><Sleep msec="9"/></Sequence><Patrol/></ReactiveFallback>`, want: ""},
		"nothing runs after the wait":       {xml: `<ReactiveSequence><Sleep msec="9"/><Inverter><Condition ID="Ok"/></Inverter></ReactiveSequence>`, want: ""},
		"TimeExpired under a fallback":      {xml: `<ReactiveFallback><TimeExpired seconds="1"/><A/></ReactiveFallback>`, want: "timer-reset"},
		"an instant child":                  {xml: `<Timeout msec="9"><AlwaysSuccess/></Timeout>`, want: "useless-timeout"},
		"waits add up":                      {xml: `<Timeout msec="9"><Sequence><Sleep msec="4"/><A/><Sleep msec="5"/></Sequence></Timeout>`, want: "useless-timeout"},
		"a skip lets the next child run":    {xml: `<Sequence><Script code="a := 1"/><AlwaysFailure _skipIf="a"/><A/></Sequence>`, want: ""},
		"after an endless loop":             {xml: `<Sequence><Repeat num_cycles="-1"><A/></Repeat><B/></Sequence>`, want: "unreachable"},
		"format 3 needs no braces":          {xml: `<root><BehaviorTree><FollowPath server_name="s" error_code_id="code"/></BehaviorTree></root>`, want: ""},
		"an error hides no other finding":   {xml: `<Sequence><Sleep msec="x y"/>` + wait + `</Sequence>`, want: "port-value useless-timeout"},
		"a comment is for one element":      {xml: "<Sequence>\n<!-- bttui: ignore useless-timeout -->" + wait + "<Inverter>" + wait + "</Inverter></Sequence>", want: "useless-timeout"},
		"a comment after the tag":           {xml: "<Sequence>\n<Sleep msec=\"2s\"/> <!-- bttui: ignore ignored -->\n" + wait + "</Sequence>", want: "useless-timeout"},
		"a comment that names no rule":      {xml: "<Sequence>\n<!-- bttui: ignore useles-timeout -->" + wait + "</Sequence>", want: "ignored useless-timeout"},
		"a tree that the main does not use": {xml: `<BehaviorTree ID="Main"><A/></BehaviorTree><BehaviorTree ID="S">` + wait + `</BehaviorTree>`, want: "useless-timeout"},
	} {
		if found := check(t, "t.xml", file(c.xml)); rulesOf(found) != c.want {
			t.Errorf("%s gives: %v", name, found)
		}
	}
}

func TestAFolder(t *testing.T) {
	caller := treetest.Wrap(`<SubTree ID="Shared"/>`)
	found := check(t, "package.xml", "<package><name>broken", "models.xml", `<root BTCPP_format="4"><TreeNodesModel/></root>`, ".git/old.xml", "<BehaviorTree>",
		"a.xml", caller, "b.xml", caller, "shared.xml", `<root BTCPP_format="4"><BehaviorTree ID="Shared"><Inverter/></BehaviorTree></root>`)
	if len(found) != 1 || found[0].Pos.String() != "shared.xml:1:50" {
		t.Error(found)
	}
}

// BenchmarkCorpus checks the folder that $BTTUI_CORPUS names.
func BenchmarkCorpus(b *testing.B) {
	for b.Loop() {
		reports, err := lint.Paths(project.Config{FS: source.Disk}, []string{os.Getenv("BTTUI_CORPUS")})
		if err != nil {
			b.Skip(err)
		}
		files := 0
		for report := range reports {
			files += report.Files
		}
		b.ReportMetric(float64(files), "files")
	}
}

func TestAKnownBugIsReportedOnlyInItsVersions(t *testing.T) {
	for xml, versions := range map[string][2]string{
		`<Delay delay_msec="5"><A/></Delay>`:                          {"4.8.3", "4.9.0"},
		`<LoopInt queue="1;2" value="{v}"><A/></LoopInt>`:             {"4.6.2", "4.7.0"},
		`<WaitValueUpdate entry="k"><A out="{k}"/></WaitValueUpdate>`: {"4.8.4", "4.9.0"},
		`<SetBlackboard output_key="@k" value="1"/>`:                  {"4.6.0", "4.6.1"},
	} {
		for i, want := range []string{"known-bug", ""} {
			library, _ := dialect.ParseLibrary(versions[i])
			if found := checkAs(t, library, "t.xml", file(xml)); rulesOf(found) != want {
				t.Errorf("%s in %s gives %v", xml, library, found)
			}
		}
	}
}

func TestAQueueClashesWithAnotherTypeOnlyWhereItIsAType(t *testing.T) {
	for version, want := range map[string]string{"4.8.4": "key-type", "4.9.1": ""} {
		library, _ := dialect.ParseLibrary(version)
		if found := checkAs(t, library, "t.xml", file(`<LoopInt queue="{v}" value="{v}"><A/></LoopInt>`)); rulesOf(found) != want {
			t.Errorf("%s gives %v", version, found)
		}
	}
}

func TestSpacesRoundAKeyMatterOnlyWhereThePortIsConvertedOnLoading(t *testing.T) {
	for xml, want := range map[string]string{
		`<Repeat num_cycles=" {k} "><A out="{k}"/></Repeat>`:                 "port-value",
		`<Precondition if="true" else=" {k} "><A out="{k}"/></Precondition>`: "",
	} {
		if found := check(t, "t.xml", file(xml)); rulesOf(found) != want {
			t.Errorf("%s gives %v", xml, found)
		}
	}
}
