package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bttui/cmd/bttui/cli"
	"bttui/engine/treetest"
)

// inFolderOf makes a new working folder with these files, given as path, text, path, text.
func inFolderOf(t *testing.T, pathsAndTexts ...string) {
	t.Helper()
	t.Setenv("ROS_DISTRO", "")
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", treetest.Files(pathsAndTexts...)); err != nil {
		t.Fatal(err)
	}
}

// runTest runs `bttui test`, and checks its exit status.
func runTest(t *testing.T, wantStatus int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, diagnostics strings.Builder
	command := cli.Command()
	command.SetArgs(append([]string{"test"}, args...))
	command.SetOut(&out)
	command.SetErr(&diagnostics)
	status := 0
	if err := command.Execute(); err != nil {
		if _, scanErr := fmt.Sscanf(err.Error(), "exit status %d", &status); scanErr != nil {
			status = 2
			diagnostics.WriteString(err.Error())
		}
	}
	if status != wantStatus {
		t.Fatalf("test %v: exit status %d, want %d:\n%s%s", args, status, wantStatus, out.String(), diagnostics.String())
	}
	return out.String(), diagnostics.String()
}

func wantTimes(t *testing.T, text string, times int, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if got := strings.Count(text, part); got != times {
			t.Errorf("%q is %d times, and not %d, in:\n%s", part, got, times, text)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const dockSubtree = `<root BTCPP_format="4"><BehaviorTree ID="Docking"><Timeout msec="1000"><Dock/></Timeout></BehaviorTree></root>`

func inClassroom(t *testing.T) {
	inFolderOf(t,
		"spec.bts", "mock Dock success after 2s\nplay\nexpect Dock halted\nexpect root failure\n",
		"=sum(1).xml", dockSubtree,
		"class/ann/main.xml", treetest.Wrap(`<SubTree ID="Docking"/>`),
		"class/ann/docking.xml", dockSubtree,
		"class/ann/package.xml", "<package/>",
		"class/ann/palette.xml", `<root BTCPP_format="4"><TreeNodesModel/></root>`,
		"class/bob.xml", treetest.Wrap(`<Timeout msec="5000"><Dock/></Timeout>`),
		"class/cy.xml", `<root><BehaviorTree><Sequence></root>`,
		"class/di.xml", treetest.Wrap(`<Dok/>`),
		"class/ed.xml", "",
	)
}

func TestOneScenarioOnManyTreesAsCSV(t *testing.T) {
	inClassroom(t)
	out, _ := runTest(t, 2, "--scenario", "spec.bts", "--format", "csv", "--cover", "--junit", "r.xml", "class", "gone.xml", "=sum(1).xml")
	records, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, record := range records {
		got = append(got, filepath.ToSlash(record[0])+" "+record[1]+" "+record[5])
	}
	const want = "class/ann/main.xml pass 100.0|class/bob.xml fail 100.0|class/cy.xml error |class/di.xml error 0.0|class/ed.xml error |" +
		"gone.xml error |'=sum(1).xml pass 100.0"
	if strings.Join(got, "|") != want {
		t.Errorf("the rows are %q", got)
	}
	wantTimes(t, filepath.ToSlash(out), 1, "bttui class/bob.xml --scenario spec.bts --failure 1")
	wantTimes(t, readFile(t, "r.xml"), 1, `<testsuites tests="7" failures="1" errors="4"`)
}

func TestOneScenarioOnManyTreesAsATableAndAsJSON(t *testing.T) {
	inClassroom(t)
	out, _ := runTest(t, 1, "-s", "spec.bts", "class/ann", "class/bob.xml")
	wantTimes(t, filepath.ToSlash(out), 1, "class/ann/main.xml  pass    2\n", "class/bob.xml       fail    0     Dock: wanted halted, got success\n",
		"open: bttui class/bob.xml", "1 passed, 1 failed, 0 had an error")

	out, _ = runTest(t, 1, "-s", "spec.bts", "--format", "json", "--min-outcomes", "100", "class/ann")
	var rows []struct {
		Result   string
		Failures []struct{ Message string }
		Coverage struct{ Outcomes struct{ Covered, Of int } }
	}
	if err := json.Unmarshal([]byte(out), &rows); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(rows); got != "[{fail [{outcome coverage is 33.3%, below the required 100%}] {{2 6}}}]" {
		t.Error(got)
	}
}

func TestASpecificationMustBeReadableAndCheckSomething(t *testing.T) {
	inFolderOf(t, "a.xml", dockSubtree, "b.xml", treetest.Wrap("<A/>"), "typo.bts", "expct root success", "idle.bts", "play")
	out, diagnostics := runTest(t, 2, "-s", "typo.bts", ".")
	wantTimes(t, out+diagnostics, 1, "typo.bts:1:1")
	out, _ = runTest(t, 2, "-s", "idle.bts", "--format", "csv", ".")
	wantTimes(t, out, 2, ",error,", "it checks nothing")
	_, diagnostics = runTest(t, 2, "-s", "a.xml", "b.xml")
	wantTimes(t, diagnostics, 1, "--scenario takes a scenario's file")
}

func TestCoverageCountsTheTreesThatHaveNoScenario(t *testing.T) {
	inFolderOf(t,
		"main.xml", treetest.Wrap(`<SubTree ID="Docking"/>`), "main.bts", "play\nexpect root success",
		"docking.xml", dockSubtree,
		"package.xml", "<package/>",
		"palette.xml", `<root BTCPP_format="4"><TreeNodesModel/></root>`,
		"bttui.bts", "mock Dock success",
	)
	out, _ := runTest(t, 0, "--min-nodes", "100")
	wantTimes(t, out, 0, "bttui.bts")
	if err := os.CopyFS("more", treetest.Files("new.xml", treetest.Wrap("<A/>"), "broken.xml", "<root><BehaviorTree>")); err != nil {
		t.Fatal(err)
	}
	runTest(t, 0, "--cover")
	out, _ = runTest(t, 1, "--min-nodes", "1", "--junit", "r.xml")
	wantTimes(t, out, 1, "0.0% of nodes (0 of 1), 0.0% of outcomes (0 of 2) [no scenario]", "broken.xml\tit has no scenario, and cannot be loaded")
	wantTimes(t, readFile(t, "r.xml"), 1, `<testsuites tests="3" failures="2"`)
	out, _ = runTest(t, 1, "--min-nodes", "1", "--format", "csv", "more")
	wantTimes(t, out, 2, ".xml,fail,,")
}

func TestEachWarningComesOnceInTheOutputAndInJUnit(t *testing.T) {
	const scenario = "include leaky.bts\nmock Pour running\ntick\nexpect root success"
	inFolderOf(t,
		"t.xml", treetest.Wrap(`<Fallback><Sequence><Wave/><Leaky><Pour/></Leaky></Sequence><Odd><Script code="a := level"/></Odd></Fallback>`),
		"leaky.bts", "define decorator Leaky\n  after:\n    return SUCCESS",
		"t.1.bts", scenario, "t.2.bts", scenario, "orphan.bts", "expct root success",
	)
	out, _ := runTest(t, 2, "--junit", "r.xml")
	asJSON, _ := runTest(t, 2, "--format", "json")
	for _, text := range []string{out, readFile(t, "r.xml"), asJSON} {
		wantTimes(t, text, 1, "2 tests rested on stand-ins for Wave", "Odd is an unknown decorator", "reads level, which nothing sets", "turned the RUNNING of Pour")
	}
	wantTimes(t, readFile(t, "r.xml"), 1, `<testcase name="orphan.bts"`)
}

func TestFillPrintsOrWritesAndNeverReplaces(t *testing.T) {
	inFolderOf(t, "dock.xml", treetest.Wrap("<Dock/>"), "dock.dock-failure.bts", "# mine\n")
	out, diagnostics := runTest(t, 0, "--fill", "--btcpp", "4.8.3")
	wantTimes(t, out, 2, "# ==> dock.dock-", "btcpp 4.8.3\n")
	wantTimes(t, diagnostics, 1, "2 of 2 gaps closed by 2 scenarios")
	runTest(t, 1, "--min-nodes", "100")

	out, _ = runTest(t, 0, "--fill", "--write")
	wantTimes(t, out, 1, "dock.dock-failure-2.bts")
	wantTimes(t, readFile(t, "dock.dock-failure.bts"), 1, "# mine\n")
	runTest(t, 0, "--min-outcomes", "100")
	if out, diagnostics = runTest(t, 0, "--fill"); out != "" || diagnostics != "dock.xml: no gaps\n" {
		t.Errorf("a second fill gives %q and %q", out, diagnostics)
	}
}
