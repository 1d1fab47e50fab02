package project_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/treetest"
)

func TestTheNearestFileCountsUpToTheTopOfARepository(t *testing.T) {
	top := t.TempDir()
	err := os.CopyFS(top, treetest.Files(
		"bttui.bts", "", "a/b/c/t.xml", "", "a/near/bttui.bts", "", "a/near/d/t.xml", "",
		"repository/.git/HEAD", "", "repository/e/t.xml", "",
		"worktree/.git", "gitdir: elsewhere", "worktree/f/t.xml", "",
		"own/.git", "", "own/bttui.bts", "", "own/g/t.xml", "",
	))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ from, folder, want string }{
		{".", "a/b/c", "bttui.bts"},
		{"a/b/c", ".", "../../../bttui.bts"},
		{"a/b/c", "../../near/d", "../../near/bttui.bts"},
		{"a/b", "not/made/yet", "../../bttui.bts"},
		{"own", filepath.Join(top, "a/b"), filepath.Join(top, "bttui.bts")},
		{"repository/e", ".", ""},
		{".", "worktree/f", ""},
		{"own/g", ".", "../bttui.bts"},
	} {
		t.Chdir(filepath.Join(top, c.from))
		if got := project.Find(source.NewFiles(source.Disk), c.folder); got != c.want {
			t.Errorf("from %s, the file for %s is %q; want %q", c.from, c.folder, got, c.want)
		}
	}
}

func load(pathsAndTexts ...string) *project.Loaded {
	return project.Load(project.Config{FS: treetest.Files(pathsAndTexts...), Path: "a/t.xml", Scenario: "a/t.bts", OptionalScenario: true})
}

func TestALineThatDoesNotBelongIsAnErrorAtItsPlace(t *testing.T) {
	for line, want := range map[string]string{
		"tick":             "bttui.bts:2:1: bttui.bts holds only set-up, and this line moves the run",
		"expect A success": "bttui.bts:2:1: bttui.bts holds only set-up, and this line looks at a moment",
		"lesson One":       "bttui.bts:2:1: bttui.bts holds only set-up, and this line belongs to a lesson",
		"include more.bts": "more.bts:1:1: bttui.bts holds only set-up",
		"model p.xml":      `bttui.bts:2:1: there is no command "model"; did you mean "models"?`,
		"models palete":    `bttui.bts:2:1: cannot read the palette palete: no such file; did you mean "palette"?`,
		"models complte":   `bttui.bts:2:1: cannot read the palette complte: no such file; did you mean "models complete"?`,
		"trees nowhere":    "bttui.bts:2:1: cannot look for trees in nowhere: no such file",
	} {
		loaded := load("a/t.xml", treetest.Wrap("<A/>"), "bttui.bts", "period 1s\n"+line, "more.bts", "play", "palette", "")
		if !strings.Contains(fmt.Sprint(loaded.Err), want) {
			t.Errorf("%s gives: %v", line, loaded.Err)
		}
	}
}

func TestOnlyAnAbsentCheckGetsAWarning(t *testing.T) {
	loaded := load("a/t.xml", treetest.Wrap("<A/>"), "bttui.bts",
		"mock B failure\nmock C like Inverter\nset Sub/k 1\nmock A running\nnever B running\nalways A running while D")
	if loaded.Err != nil || len(loaded.Scenario) != 1 || loaded.Scenario[0].Text != "mock A running" {
		t.Fatalf("the lines are %v; error %v", loaded.Scenario, loaded.Err)
	}
	if got := loaded.Warnings.Error(); len(loaded.Warnings) != 2 || !strings.Contains(got, "bttui.bts:5:1: “never B running” is not checked") {
		t.Errorf("the warnings are: %s", got)
	}
}

func TestWhoChoosesTheRelease(t *testing.T) {
	for name, c := range map[string]struct {
		scenario string
		pinned   bool
		want     dialect.Release
	}{
		"the project, over the environment": {want: dialect.Jazzy},
		"the scenario, over the project":    {scenario: "ros kilted", want: dialect.Kilted},
		"the flag, over both":               {scenario: "ros kilted", pinned: true, want: dialect.Iron},
	} {
		files := treetest.Files("t.xml", treetest.Wrap("<A/>"), "t.bts", c.scenario, "bttui.bts", "ros jazzy")
		config := project.Config{FS: files, Path: "t.xml", Scenario: "t.bts", PinRelease: c.pinned}
		config.Release = dialect.Iron
		if got := project.Load(config).Built.Dialect.Release; got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func tree(id, node string) string {
	return fmt.Sprintf(`<root BTCPP_format="4"><BehaviorTree ID="%s">%s</BehaviorTree></root>`, id, node)
}

func palette(category string) string {
	return `<root><TreeNodesModel><` + category + ` ID="A"/></TreeNodesModel></root>`
}

func TestARegisteredTreeOutranksASiblingAndIsNoGuess(t *testing.T) {
	loaded := load("a/t.xml", tree("Main", `<SubTree ID="Part"/>`), "a/old.xml", tree("Part", "<Old/>"),
		"lib/deep/part.xml", tree("Part", "<New/>"), "bttui.bts", "include conf/shared.bts", "conf/shared.bts", "trees ../lib")
	if loaded.Err != nil || loaded.Built.Spec(2).Type != "New" || len(loaded.Built.Warnings) > 0 {
		t.Errorf("got %v; error %v", loaded.Built, loaded.Err)
	}
}

func TestTheScenariosPaletteOutranksTheProjects(t *testing.T) {
	loaded := load("a/t.xml", tree("Main", "<A/>"), "bttui.bts", "models p.xml", "p.xml", palette("Action"),
		"a/t.bts", "tick\nmodels p.xml", "a/p.xml", palette("Condition"))
	if got := loaded.Built.Spec(1).Kind.Category.String(); got != "condition" {
		t.Errorf("A is of the category %s", got)
	}
	if got := fmt.Sprint(loaded.Declarations("b/c")); got != "[models ../../a/p.xml]" {
		t.Errorf("a scenario in another folder needs %s", got)
	}
}

func TestALoadNoticesANewProjectFileAndANewRegisteredTree(t *testing.T) {
	for _, added := range []string{"a/bttui.bts", "lib/deep/new.xml"} {
		files := treetest.Files("a/t.xml", tree("Main", "<A/>"), "bttui.bts", "trees lib", "lib/x.xml", "")
		loaded := project.Load(project.Config{FS: files, Path: "a/t.xml"})
		before := loaded.Files.Changed()
		files[added] = &fstest.MapFile{}
		if before || !loaded.Files.Changed() {
			t.Errorf("%s: changed before %v, and after %v", added, before, loaded.Files.Changed())
		}
	}
}

// countingFS counts the files and the folders that are opened.
type countingFS struct {
	fs.FS
	opened int
}

func (c *countingFS) Open(path string) (fs.File, error) {
	c.opened++
	return c.FS.Open(path)
}

func TestLoadsThatShareACacheReadARegisteredFolderOnce(t *testing.T) {
	const trees = 200
	files := treetest.Files("bttui.bts", "trees .", "part.xml", tree("Part", "<A/>"))
	for i := range trees {
		files[fmt.Sprint(i, ".xml")] = &fstest.MapFile{Data: []byte(tree(fmt.Sprint("T", i), `<SubTree ID="Part"/>`))}
	}
	disk := &countingFS{FS: files}
	config := project.Config{FS: disk, Folders: &project.FolderCache{}}
	for i := range trees {
		config.Path = fmt.Sprint(i, ".xml")
		if loaded := project.Load(config); loaded.Err != nil || loaded.Built.Len() != 2 {
			t.Fatal(loaded.Err)
		}
	}
	if disk.opened > 10*trees {
		t.Errorf("%d loads opened %d files", trees, disk.opened)
	}
}
