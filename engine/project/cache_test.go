package project_test

import (
	"slices"
	"testing"

	"bttui/engine/project"
	"bttui/engine/treetest"
)

func TestACacheSparesALoadTheSiblingsThatItDoesNotNeed(t *testing.T) {
	disk := treetest.Files(
		"a.xml", treetest.Wrap(`<SubTree ID="Dock"/>`),
		"b.xml", treetest.Wrap(`<SubTree ID="Dock"/>`),
		"dock.xml", `<root BTCPP_format="4"><BehaviorTree ID="Dock"><Plug/></BehaviorTree></root>`,
		"below/dock.xml", `<root BTCPP_format="4"><BehaviorTree ID="Dock"><Other/></BehaviorTree></root>`,
	)
	for _, cache := range []*project.FolderCache{nil, {}} {
		loaded := project.Load(project.Config{FS: disk, Path: "a.xml", Folders: cache})
		if loaded.Err != nil || loaded.Built.Spec(2).Type != "Plug" {
			t.Fatalf("the subtree was not taken from the sibling: %v", loaded.Err)
		}
		if readAll := slices.Contains(loaded.Files.Paths(), "b.xml"); readAll != (cache == nil) {
			t.Errorf("with the cache %v, it read %v", cache, loaded.Files.Paths())
		}
	}
}
