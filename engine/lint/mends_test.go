package lint_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/lint"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/treetest"
)

// mend is a faulty file, and what its finding tells the user to do.
type mend struct {
	rule source.Rule
	xml  string
	// advice is what the message must say.
	advice string
	// Following the advice replaces old with new. If new is empty and the advice ends in what to write, that is
	// taken from the message itself.
	old, new string
}

func calls(format, main, called string) string {
	return `<root BTCPP_format="` + format + `" main_tree_to_execute="Main"><BehaviorTree ID="Main">` + main +
		`</BehaviorTree><BehaviorTree ID="Part">` + called + `</BehaviorTree>` + gripModel + `</root>`
}

func alone(body string) string { return calls("4", body, "<Idle/>") }

const gripModel = `<TreeNodesModel><Action ID="Grip"><input_port name="force" type="double" default="2"/><input_port name="pose" type="Pose"/>` +
	`<output_port name="width" type="double"/><output_port name="grasp"/></Action></TreeNodesModel>`

const (
	setsSpot   = `<Script code="spot := 3"/>`
	storesSpot = `<SetBlackboard output_key="spot" value="3"/>`
	throttled  = `<RateController hz="1"><Idle/></RateController>`
	readsSpot  = `<Grip force="{spot}"/>`
)

func inOrder(children ...string) string {
	return "<Sequence>" + strings.Join(children, "") + "</Sequence>"
}

var mends = []mend{
	{rule: btxml.Structure, xml: alone(`<Sequence ID="Steps"><Idle/></Sequence>`), advice: "write", old: `ID="Steps"`},
	{rule: btxml.Structure, xml: alone(`<Sequence><SubTree ID="Part" name="p"/><SubTree name="p" ID="Part"/></Sequence>`), advice: "Rename either",
		old: `name="p"/>`, new: `name="q"/>`},
	{rule: btxml.Structure, xml: alone(`<Part/>`), advice: `to call it, write <SubTree ID="Part"/>`, old: "<Part/>", new: `<SubTree ID="Part"/>`},
	{rule: btxml.ScriptSyntax, xml: alone(`<Script code='a := "x"'/>`), advice: "single quotes", old: `'a := "x"'`, new: `"a := 'x'"`},
	{rule: lint.TextAsNumber, xml: calls("4", `<SubTree ID="Part" loud="1"/>`, `<Idle _skipIf="!loud"/>`), advice: "write (loud == 1) in place of loud",
		old: "!loud", new: "!(loud == 1)"},
	{rule: btxml.MissingPort, xml: alone(`<Repeat><Idle/></Repeat>`), advice: "needs the port num_cycles", old: "<Repeat", new: `<Repeat num_cycles="2"`},
	{rule: btxml.MissingPort, xml: calls("4", `<PipelineSequence><SubTree ID="Part" HERE=""/></PipelineSequence>`, `<Spin spin_dist="1"/>`), advice: "add", old: `HERE=""`},
	{rule: btxml.PortValue, xml: alone(inOrder(setsSpot, `<Grip force="spot"/>`)), advice: "for a key, write {spot}", old: `"spot"`, new: `"{spot}"`},
	{rule: btxml.PortValue, xml: alone(inOrder(setsSpot, `<Grip force=" {spot}"/>`)), advice: "for a key, write {spot}", old: `" {spot}"`, new: `"{spot}"`},
	{rule: btxml.PortValue, xml: alone(`<Grip force=""/>`), advice: "for its default of 2, remove it", old: ` force=""`, new: " "},
	{rule: btxml.PortValue, xml: alone(`<Grip width=""/>`), advice: "remove it", old: ` width=""`, new: " "},
	{rule: btxml.PortValue, xml: alone(`<RunOnce then_skip="flase"><Idle/></RunOnce>`), advice: "did you mean", old: "flase"},
	{rule: btxml.PortValue, xml: alone(`<Precondition if="true" else="FAILUR"><Idle/></Precondition>`), advice: "did you mean", old: "FAILUR"},
	{rule: btxml.UnknownPort, xml: alone(`<Timeout msecs="5"><Idle/></Timeout>`), advice: "did you mean", old: "msecs"},
	{rule: btxml.ScriptSyntax, xml: alone(`<Script code="a := ‘x’"/>`), advice: "straight quotes", old: "‘x’", new: "'x'"},
	{rule: btxml.WrongFormat, xml: alone(`<SubTree ID="Part" __shared_blackboard="true"/>`), advice: `write _autoremap="true" in its place`,
		old: `__shared_blackboard="true"`, new: `_autoremap="true"`},
	{rule: btxml.WrongFormat, xml: alone(`<SubTree ID="Part" _autoremap="true" __shared_blackboard="true"/>`), advice: "remove it", old: `__shared_blackboard="true"`, new: " "},
	{rule: btxml.WrongFormat, xml: alone(`<Parallel success_threshold="1"><Idle/></Parallel>`), advice: "calls this port success_count", old: "success_threshold", new: "success_count"},
	{rule: btxml.NearMiss, xml: alone(`<Sequnce><Idle/><Idle/></Sequnce>`), advice: "did you mean", old: "Sequnce"},
	{rule: btxml.NearMiss, xml: alone(`<Idle _skipif="true"/>`), advice: "did you mean", old: "_skipif"},
	{rule: btxml.NearMiss, xml: alone(`<SubTree ID="Part" _autoRemap="true"/>`), advice: "did you mean", old: "_autoRemap"},
	{rule: btxml.NearMiss, xml: alone(`<Grip forse="1"/>`), advice: "did you mean", old: "forse"},
	{rule: btxml.NearMiss, xml: strings.ReplaceAll(alone("<Idle/>"), "TreeNodesModel", "TreeNodeModel"), advice: "did you mean", old: "TreeNodeModel"},
	{rule: btxml.NearMiss, xml: strings.ReplaceAll(alone("<Idle/>"), "output_port", "outport_port"), advice: "did you mean", old: "outport_port"},
	{rule: btxml.NearMiss, xml: strings.ReplaceAll(alone("<Idle/>"), "BTCPP_format", "BTCPP_Format"), advice: "did you mean", old: "BTCPP_Format"},
	{rule: btxml.MissingSubtree, xml: alone(`<SubTree ID="Prat"/>`), advice: "did you mean", old: "Prat"},
	{rule: btxml.Ignored, xml: calls("3", inOrder(storesSpot, `<SubTree ID="Part" to="{spot}"/>`), "<Idle/>"), advice: "write", old: `to="{spot}"`},
	{rule: btxml.Ignored, xml: alone(`<!-- bttui: ignore unreachble --><Idle/>`), advice: "did you mean", old: "unreachble"},
	{rule: btxml.Encoding, xml: alone("<Idle name=\"\xb9\xa5\"/>"), advice: `<?xml version="1.0" encoding="NAME"?>, with a NAME such as GBK`,
		old: "<root", new: `<?xml version="1.0" encoding="GBK"?><root`},
	{rule: lint.TimerReset, xml: alone(`<ReactiveSequence><RateController hz="1"><Idle/></RateController><Idle/></ReactiveSequence>`),
		advice: "a PipelineSequence would not", old: "ReactiveSequence", new: "PipelineSequence"},
	{rule: lint.TimerReset, xml: calls("4", `<PipelineSequence><SubTree ID="Part" _autoremap="true"/><Idle/></PipelineSequence>`, throttled),
		advice: "put it directly under PipelineSequence", old: `<SubTree ID="Part" _autoremap="true"/>`, new: throttled},
	{rule: lint.UnsetKey, xml: alone(inOrder(setsSpot, `<Grip force="{sopt}"/>`)), advice: "did you mean", old: "sopt"},
	{rule: lint.NotRemapped, xml: calls("4", inOrder(setsSpot, `<SubTree ID="Part" HERE=""/>`), readsSpot), advice: "add", old: `HERE=""`},
	{rule: lint.NotRemapped, xml: calls("4", inOrder(`<SubTree ID="Part" HERE=""/>`, readsSpot), setsSpot), advice: "add", old: `HERE=""`},
	{rule: lint.NotRemapped, xml: calls("4", inOrder(`<SubTree ID="Part" HERE=""/>`, readsSpot), storesSpot), advice: "add", old: `HERE=""`},
	{rule: lint.NotRemapped, xml: calls("3", inOrder(storesSpot, `<SubTree ID="Part" HERE=""/>`), readsSpot), advice: "add", old: `HERE=""`},
	{rule: lint.NotRemapped, xml: calls("3", inOrder(storesSpot, `<SubTreePlus ID="Part" HERE=""/>`), readsSpot), advice: "add", old: `HERE=""`},
	{rule: lint.NotRemapped, xml: calls("3", inOrder(storesSpot, `<SubTree ID="Part" f="0" p="spot"/>`), `<Grip force="{f}" pose="{p}"/>`),
		advice: "write", old: `<SubTree ID="Part" f="0" p="spot"/>`},
	{rule: lint.OutputBraces, xml: alone(`<Grip grasp="held"/>`), advice: "write", old: `grasp="held"`},
	{rule: lint.OutputBraces, xml: alone(inOrder(`<SetBlackboard output_key="{spot}" value="3"/>`, "<Idle/>")), advice: "write", old: `output_key="{spot}"`},
	{rule: lint.InputBraces, xml: alone(inOrder(setsSpot, `<Switch2 variable="spot" case_1="3" case_2="4"><Idle/><Idle/><Idle/></Switch2>`)), advice: "write", old: `variable="spot"`},
	{rule: lint.InputBraces, xml: calls("4", inOrder(setsSpot, `<SubTree ID="Part" to="spot"/>`), `<Grip force="{to}"/>`), advice: "write", old: `to="spot"`},
	{rule: lint.InputBraces, xml: alone(inOrder(setsSpot, `<Grip pose="spot"/>`)), advice: "write", old: `pose="spot"`},
	{rule: lint.InputBraces, xml: alone(inOrder(setsSpot, `<SetBlackboard output_key="copy" value="spot"/>`)), advice: "write", old: `value="spot"`},
	{rule: lint.ScriptEffect, xml: alone(`<Script code="1 == 1"/>`), advice: "use a ScriptCondition", old: "<Script", new: "<ScriptCondition"},
	{rule: lint.ScriptEffect, xml: alone(`<Idle _onSuccess="done == true"/>`), advice: "write :=", old: "==", new: ":="},
	{rule: lint.ScriptEffect, xml: alone(inOrder(setsSpot, `<Idle _skipIf="spot = 1"/>`)), advice: "write ==", old: "spot = 1", new: "spot == 1"},
	{rule: lint.TextAsNumber, xml: calls("4", `<SubTree ID="Part" loud="true"/>`, `<Idle _skipIf="!loud"/>`), advice: "write (loud == true) in place of loud",
		old: "!loud", new: "!(loud == true)"},
	{rule: lint.TextAsNumber, xml: calls("4", `<SubTree ID="Part" loud="False"/>`, `<Idle _while="loud"/>`), advice: "write (loud == 'True') in place of loud",
		old: `"loud"/>`, new: `"(loud == 'True')"/>`},
	{rule: lint.TextAsNumber, xml: calls("4", `<SubTree ID="Part"/>`, inOrder(storesSpot, `<Idle _skipIf="(spot * 2) > 1"/>`)), advice: "set it with a Script",
		old: storesSpot, new: setsSpot},
	{rule: lint.StaleGuard, xml: alone(`<Parallel><Idle _post="hit := true"/><Drive _failureIf="hit"/></Parallel>`), advice: "only _while is read on every tick",
		old: `_failureIf="hit"`, new: `_while="!hit"`},
	{rule: lint.StaleGuard, xml: alone(`<Parallel><Idle _post="ok := true"/><Precondition if="ok"><Drive/></Precondition></Parallel>`),
		advice: "a ScriptCondition under a ReactiveSequence", old: `<Precondition if="ok"><Drive/></Precondition>`,
		new: `<ReactiveSequence><ScriptCondition code="ok"/><Drive/></ReactiveSequence>`},
	{rule: lint.SetScriptKey, xml: alone(inOrder(setsSpot, `<SetBlackboard output_key="spot" value="2"/>`)), advice: "use a Script",
		old: `<SetBlackboard output_key="spot" value="2"/>`, new: `<Script code="spot = 2"/>`},
}

var suggestion = regexp.MustCompile(`; (?:did you mean "(.*)"\?|(?:for the key, )?(?:write|add) (.*))$`)

func TestEachMendGivesAFileThatLoadsAndHasLostItsFault(t *testing.T) {
	for _, m := range mends {
		t.Run(string(m.rule), func(t *testing.T) {
			versionsAdvising := 0
			versions := []string{"4.6.2", "4.8", "4.10"}
			if strings.Contains(m.xml, `BTCPP_format="3"`) {
				versions = []string{"3"}
			}
			for _, version := range versions {
				library, err := dialect.ParseLibrary(version)
				if err != nil {
					t.Fatal(err)
				}
				if m.follow(t, btxml.Choices{Choice: dialect.Choice{Library: library}}) {
					versionsAdvising++
				}
			}
			if versionsAdvising == 0 {
				t.Errorf("%s\nwanted the advice %q, and got: %v", m.xml, m.advice, check(t, "t.xml", m.xml))
			}
		})
	}
}

// follow mends the file, and fails unless that is then clean and ticks. It reports false if the advice is not given.
func (m mend) follow(t *testing.T, choices btxml.Choices) bool {
	t.Helper()
	found := lint.File(loaderOf(m.xml), "t.xml", project.Settings{Choices: choices})
	index := slices.IndexFunc(found, func(p source.Problem) bool { return p.Rule == m.rule && strings.Contains(p.Message, m.advice) })
	if index < 0 {
		return false
	}
	if match := suggestion.FindStringSubmatch(found[index].Message); m.new == "" && match != nil {
		m.new = match[1] + match[2]
	}
	mended := strings.ReplaceAll(m.xml, m.old, m.new)
	if left := lint.File(loaderOf(mended), "t.xml", project.Settings{Choices: choices}); len(left) > 0 {
		t.Fatalf("in %v, after %q, this:\n%s\ngives: %v", choices.Library, found[index].Message, mended, left)
	}
	opened, err := loaderOf(mended).Open("t.xml")
	if err != nil {
		t.Fatal(err)
	}
	built, err := opened.Build(choices)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := engine.NewMachine(built.Tree).Tick(); err != nil {
		t.Errorf("in %v, this:\n%s\nthrows: %v", choices.Library, mended, err)
	}
	return true
}

func loaderOf(xml string) *btxml.Loader {
	return btxml.NewLoader(source.NewFiles(treetest.Files("t.xml", xml)), btxml.Options{})
}

var advises = regexp.MustCompile(`did you mean|; (write|add|use|remove|for|to|set|save|only|a) `)

func TestEachRuleThatAdvisesHasItsMendTested(t *testing.T) {
	for _, rule := range lint.Rules {
		isTested := slices.ContainsFunc(mends, func(m mend) bool { return m.rule == rule.Name })
		if found := check(t, "t.xml", file(rule.Failing)); !isTested && advises.MatchString(found.Error()) {
			t.Errorf("no case in mends follows this advice: %v", found)
		}
	}
}

func TestNoMendIsSuggestedThatWouldNotHelp(t *testing.T) {
	for name, xml := range map[string]string{
		"a tree that would call itself":  alone(`<SubTree ID="Mian"/>`),
		"an attribute that is there":     alone(`<Idle _skipIf="true" _skipif="true"/>`),
		"an attribute of format 4":       calls("3", `<Idle _skipif="true"/>`, "<Idle/>"),
		"a key that no attribute can be": calls("4", inOrder(`<Script code="_spot := 1"/>`, `<SubTree ID="Part"/>`), `<Idle _skipIf="_spot"/>`),
		"a sequence in between":          alone(`<Repeat num_cycles="2"><Sequence><RateController hz="1"><Idle/></RateController><Idle/></Sequence></Repeat>`),
	} {
		if found := check(t, "t.xml", xml); found == nil || advises.MatchString(found.Error()) {
			t.Errorf("%s gives: %v", name, found)
		}
	}
}
