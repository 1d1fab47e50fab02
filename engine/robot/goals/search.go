package goals

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/project"
	"bttui/engine/robot"
	"bttui/engine/source"
)

// searchOrder is the places where a tree is looked for.
var searchOrder = []robot.Place{robot.BesideTheLog, robot.InTheProject, robot.InstalledWithNav2}

// filesIn returns the tree files in a place, for the log at a path.
func filesIn(place robot.Place, log string, prefixes []string) (paths []string) {
	files := source.NewFiles(source.Disk)
	folders := foldersBeside(log)
	switch place {
	case robot.BesideTheLog:
		for _, folder := range folders {
			paths = append(paths, files.Trees(folder)...)
		}
	case robot.InTheProject:
		for _, top := range slices.Compact([]string{projectOf(folders[len(folders)-1]), projectOf(".")}) {
			paths = append(paths, treesBelow(top)...)
		}
	default:
		standard, _ := filepath.Glob("/opt/ros/*") // The pattern is well formed.
		for _, prefix := range slices.Concat(prefixes, standard) {
			paths = append(paths, files.Trees(filepath.Join(prefix, "share", "nav2_bt_navigator", "behavior_trees"))...)
		}
	}
	return paths
}

// foldersBeside returns the folder that holds a log and, if that is a bag's own, the one that holds the bag.
func foldersBeside(log string) []string {
	if info, err := os.Stat(log); err == nil && info.IsDir() {
		return []string{log, filepath.Join(log, "..")}
	}
	folder := filepath.Dir(log)
	_, err := os.Stat(filepath.Join(folder, "metadata.yaml"))
	isNamedAfterFolder := strings.HasPrefix(filepath.Base(log), filepath.Base(source.RealPath(folder)))
	if err == nil || isNamedAfterFolder {
		return []string{folder, filepath.Join(folder, "..")}
	}
	return []string{folder}
}

// projectOf returns the top of the project that a folder is in: where its project file is, or else the top of its git
// repository, or else the folder itself.
func projectOf(folder string) string {
	if file := project.Find(source.NewFiles(source.Disk), folder); file != "" {
		return filepath.Dir(file)
	}
	for top, resolved := folder, source.RealPath(folder); resolved != filepath.Dir(resolved); resolved = filepath.Dir(resolved) {
		if _, err := os.Stat(filepath.Join(resolved, ".git")); err == nil {
			return top
		}
		top = filepath.Join(top, "..")
	}
	return folder
}

// treesBelow returns the tree files in and below a folder, the nearest first. The folder may be a whole home, so it gives
// up after a while, and passes over what it cannot read.
func treesBelow(top string) (paths []string) {
	const mostEntries = 50_000
	folders := []string{top}
	for entriesSeen := 0; len(folders) > 0 && entriesSeen < mostEntries; folders = folders[1:] {
		entries, _ := os.ReadDir(folders[0])
		entriesSeen += len(entries)
		// Colcon marks so the folders that it makes, which have only copies.
		isOutput := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "COLCON_IGNORE" })
		for _, entry := range entries {
			path := filepath.Join(folders[0], entry.Name())
			switch {
			case isOutput || strings.HasPrefix(entry.Name(), "."):
			case entry.IsDir():
				folders = append(folders, path)
			case source.IsTreeFile(path):
				paths = append(paths, path)
			}
		}
	}
	return paths
}
