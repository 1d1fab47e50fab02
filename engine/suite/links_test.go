package suite_test

import (
	"os"
	"testing"

	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/treetest"
)

func TestAnIncludeLeavesALinkedFolderByItsRealParent(t *testing.T) {
	t.Chdir(t.TempDir())
	err := os.CopyFS(".", treetest.Files(
		"robot/tests/t.xml", `<root BTCPP_format="4" main_tree_to_execute="M"><include path="../dock.xml"/>`+
			`<BehaviorTree ID="M"><SubTree ID="Dock"/></BehaviorTree></root>`,
		"robot/tests/t.bts", "include ../rules/shared.bts\ninclude ../only-here.bts\nplay",
		"robot/dock.xml", `<root BTCPP_format="4"><BehaviorTree ID="Dock"><Plug/></BehaviorTree></root>`,
		"robot/rules/shared.bts", "eventually Plug failure",
		"ws/rules/shared.bts", "",
		"ws/only-here.bts", "mock Plug failure",
	))
	if err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"ws/linked": "../robot/tests", "ws/checks": "../robot/rules"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	cases, err := suite.Find(source.Disk, []string{"ws"})
	if err != nil {
		t.Fatal(err)
	}
	checks := 0
	for test := range suite.Run(project.Config{FS: source.Disk}, cases) {
		checks += test.Checks
		if test.Failed() {
			t.Errorf("%s: %v", test.Scenario, test.Problems())
		}
	}
	if checks != 1 {
		t.Errorf("%d checks held", checks)
	}
}
