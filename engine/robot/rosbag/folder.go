package rosbag

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"bttui/engine/pattern"
	"bttui/engine/prose"
	"bttui/engine/source"
)

// MetadataName is that of the file in which the recorder describes a bag as it closes it.
const MetadataName = "metadata.yaml"

// listing is the files of a bag, in order.
type listing struct {
	paths []string
	// distribution is the ROS release by the metadata, or empty.
	distribution string
	warnings     []string
}

// metadata is the little that is used of a bag's description.
type metadata struct {
	Files        []string `yaml:"relative_file_paths"`
	Distribution string   `yaml:"ros_distro"`
}

// storageName matches the name of a bag's file. Its groups are the bag's name and the file's number.
var storageName = pattern.Lazy(`^([^.].*?)(?:_(\d+))?\.(?:db3|mcap)(?:\.zstd)?$`)

// list takes the path of a folder, of its metadata or of one of its files.
func list(path string) (listing, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return listing{}, err
	case info.IsDir():
		return listFolder(path)
	case filepath.Base(path) == MetadataName:
		return listFolder(filepath.Dir(path))
	}
	found := listing{paths: []string{path}}
	if described, err := readMetadata(filepath.Dir(path)); err == nil && slices.Contains(described.Files, filepath.Base(path)) {
		found.distribution = described.Distribution
		if len(described.Files) > 1 {
			found.warnings = []string{fmt.Sprintf("This is one of the %d files of a bag. Open its folder to see them all.", len(described.Files))}
		}
	}
	return found, nil
}

func listFolder(folder string) (listing, error) {
	names, err := storageIn(folder)
	if err != nil {
		return listing{}, err
	}
	var found listing
	described, err := readMetadata(folder)
	switch {
	case source.IsMissing(err):
		found.warnings = []string{"The bag has no " + MetadataName + ": the recorder was cut off, or is still running."}
	case err != nil:
		found.warnings = []string{"The bag's " + MetadataName + " is damaged, so its files are read without it."}
	}
	found.distribution = described.Distribution
	// A file is listed by the name that it had before or after it was compressed.
	plain := func(name string) string { return strings.TrimSuffix(name, ".zstd") }
	places := map[string]int{}
	for i, name := range described.Files {
		places[plain(name)] = i - len(described.Files)
	}
	slices.SortStableFunc(names, func(a, b string) int { return places[plain(a)] - places[plain(b)] })
	for _, name := range names {
		delete(places, plain(name))
	}
	absent := slices.Sorted(maps.Keys(places))
	if len(absent) > 0 {
		found.warnings = append(found.warnings, "The bag lacks "+prose.List(absent, 3)+", which its "+MetadataName+" lists.")
	}
	for _, name := range names {
		found.paths = append(found.paths, filepath.Join(folder, name))
	}
	return found, nil
}

// storageIn returns the names of the bag's files in a folder, by their numbers.
func storageIn(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var bags []string
	for _, entry := range entries {
		name := entry.Name()
		info, err := os.Stat(filepath.Join(folder, name))
		switch {
		case err != nil:
		case info.IsDir():
			if _, err := os.Stat(filepath.Join(folder, name, MetadataName)); err == nil {
				bags = append(bags, name)
			}
		// Playing a compressed bag leaves the expanded files beside it, and those come first.
		case info.Mode().IsRegular() && storageName().MatchString(name) && !slices.Contains(names, strings.TrimSuffix(name, ".zstd")):
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int {
		first, second := storageName().FindStringSubmatch(a), storageName().FindStringSubmatch(b)
		return cmp.Or(cmp.Compare(first[1], second[1]), len(first[2])-len(second[2]), cmp.Compare(first[2], second[2]))
	})
	switch {
	case len(names) > 0:
		return names, nil
	case len(bags) > 0:
		return nil, errors.New("it is a folder of bags; name one of them: " + prose.List(bags, 10))
	}
	return nil, errors.New("it is a folder, and has none of the .mcap or .db3 files of a bag")
}

func readMetadata(folder string) (metadata, error) {
	file, err := source.NewFiles(source.Disk).Read(filepath.Join(folder, MetadataName))
	if err != nil {
		return metadata{}, err
	}
	var document struct {
		Bag metadata `yaml:"rosbag2_bagfile_information"`
	}
	if err := yaml.Unmarshal([]byte(file.Text), &document); err != nil {
		return metadata{}, err
	}
	if len(document.Bag.Files) == 0 {
		return metadata{}, errors.New("it lists no files")
	}
	for i, path := range document.Bag.Files { // Before Galactic, they begin with the folder.
		document.Bag.Files[i] = filepath.Base(path)
	}
	return document.Bag, nil
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
