package survey_test

import (
	"fmt"
	"slices"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/project/survey"
	"bttui/engine/treetest"
)

func TestEachProposalLoadsAndPlays(t *testing.T) {
	for xml, want := range map[string]string{
		`<Wait seconds="3"/>`:                                             "success after {seconds}s",
		`<Hold duration="500"/>`:                                          "success after {duration}ms",
		`<Beep length_ms="20"/>`:                                          "success after {length_ms}ms",
		`<Grasp timeout_ms="20"/>`:                                        "success",
		`<Locate msecs_interval="20"/>`:                                   "success",
		`<IsStill seconds="2"/>`:                                          "success",
		`<Sequence><Pause seconds="1"/><Pause/></Sequence>`:               "success after 1s",
		`<MoveArm/>`:                                                      "success after 1s",
		`<Share output_key="k" value="1"/>`:                               "like SetBlackboard",
		`<MyTimeout msec="50"><Sleep msec="9"/></MyTimeout>`:              "like Timeout",
		`<TimeLimit seconds="0.5"><Sleep msec="9"/></TimeLimit>`:          "like Timeout msec=seconds*1000",
		`<TimeLimit seconds="{t}"><Sleep msec="9"/></TimeLimit>`:          "like Sequence",
		`<RetryAFew tries="3"><Sleep msec="9"/></RetryAFew>`:              "like RetryUntilSuccessful num_attempts=tries",
		`<RetryForEver><Sleep msec="9"/></RetryForEver>`:                  "like Sequence",
		`<RetryBoth n="2"><Sleep msec="9"/><Sleep msec="9"/></RetryBoth>`: "like Sequence",
		`<TaskSelector><Sleep msec="9"/><Sleep msec="9"/></TaskSelector>`: "like Fallback",
		`<MyParallel><Sleep msec="9"/><Sleep msec="9"/></MyParallel>`:     "like Parallel",
	} {
		kind := survey.KindsOf(treetest.Build(t, xml))[0]
		if kind.Proposal.Answer != want {
			t.Errorf("%s gets %q; want %q", xml, kind.Proposal.Answer, want)
			continue
		}
		r := debugtest.Open(t, xml).Do("mock " + kind.Type + " " + want + "; play; expect root success")
		if warnings := r.Session.Warnings(); len(warnings) > 0 {
			t.Errorf("%s gives: %v", xml, warnings)
		}
	}
}

func file(format, id, node string) string {
	return fmt.Sprintf(`<root%s><BehaviorTree ID="%s">%s</BehaviorTree></root>`, format, id, node)
}

const format4 = ` BTCPP_format="4"`

func surveyOf(t *testing.T, config project.Config, pathsAndTexts ...string) *survey.Project {
	t.Helper()
	config.FS = treetest.Files(pathsAndTexts...)
	found, err := survey.Folder(config, "p")
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAFolderCountsEachTagOnce(t *testing.T) {
	found := surveyOf(t, project.Config{},
		"p/main.xml", file(format4, "Main", `<Sequence><SubTree ID="Part"/><SubTree ID="Part"/><SubTree ID="Gone"/><Go to="a"/><Go speed="1"/></Sequence>`),
		"p/lib/part.xml", file(format4, "Part", `<Sequence><Ready/><Go/></Sequence>`),
		"p/nodes.xml", `<root><TreeNodesModel><Condition ID="Ready"/></TreeNodesModel></root>`,
		"p/broken.xml", `<root><BehaviorTree>`,
		"p/install/COLCON_IGNORE", "", "p/install/share/main.xml", file(format4, "Main", `<Copy/>`),
		"p/other/bttui.bts", "", "p/other/t.xml", file("", "T", `<Theirs/>`),
	)
	var kinds []string
	for _, kind := range found.Kinds {
		kinds = append(kinds, fmt.Sprint(kind.Uses, " ", kind.Category, " ", kind.Type, " ", len(kind.Ports)))
	}
	if want := []string{"3 action Go 2", "1 condition Ready 0"}; !slices.Equal(kinds, want) {
		t.Errorf("the kinds are %q", kinds)
	}
	if got := fmt.Sprint(found.Files, found.Palettes, found.Folders, len(found.Problems)); got != "3 [nodes.xml] [lib] 1" {
		t.Errorf("the files, palettes, folders and problems are %s", got)
	}
}

func TestTheVersionNeverContradictsATree(t *testing.T) {
	const manifest = "<package>\n<depend>behaviortree_cpp_v3</depend>\n</package>"
	version, _ := dialect.ParseVersion("4.8.3")
	installed := project.Config{Choice: dialect.Choice{Installed: dialect.Installed{Version: version}}}
	older, newer := file("", "T", "<A/>"), file(format4, "U", "<A/>")
	for name, c := range map[string]struct {
		config project.Config
		files  []string
		want   dialect.Library
	}{
		"a manifest":             {files: []string{"p/package.xml", manifest, "p/t.xml", older}, want: dialect.Library{Format: dialect.Format3}},
		"a manifest gone stale":  {files: []string{"p/package.xml", manifest, "p/u.xml", newer}, want: dialect.Library{Format: dialect.Format4}},
		"the installed library":  {installed, []string{"p/u.xml", newer}, dialect.Library{Format: dialect.Format4, Version: version}},
		"a tree that says none":  {config: installed, files: []string{"p/t.xml", older}},
		"trees of either format": {files: []string{"p/u.xml", newer, "p/t.xml", file(` BTCPP_format="3"`, "T", "<A/>")}},
	} {
		if got := surveyOf(t, c.config, c.files...).Version.Library; got != c.want {
			t.Errorf("%s gives %v", name, got)
		}
	}
}
