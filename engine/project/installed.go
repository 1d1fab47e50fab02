package project

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/beevik/etree"

	"bttui/engine/dialect"
)

// InstalledLibrary returns the version of the first BehaviorTree.CPP 4 below some prefixes of a ROS installation, or the
// zero Version if there is none.
func InstalledLibrary(files fs.FS, prefixes []string) dialect.Version {
	for _, prefix := range prefixes {
		data, err := fs.ReadFile(files, filepath.Join(prefix, "share", "behaviortree_cpp", "package.xml"))
		manifest := etree.NewDocument()
		if err != nil || manifest.ReadFromBytes(data) != nil {
			continue
		}
		if element := manifest.FindElement("package/version"); element != nil {
			version, _ := dialect.ParseVersion(strings.TrimSpace(element.Text()))
			return version
		}
	}
	return dialect.Version{}
}
