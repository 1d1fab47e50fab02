package survey

import (
	"path/filepath"

	"bttui/engine/dialect"
	"bttui/engine/pattern"
	"bttui/engine/project"
	"bttui/engine/source"
)

// Version is what could be found out about a project's library and its release of ROS.
type Version struct {
	Library dialect.Library
	// LibraryFrom is NotFound if Library is zero, and ReleaseFrom if Release is.
	LibraryFrom Evidence
	// Manifest is the package.xml that names the library, for FromManifest.
	Manifest    string
	Release     dialect.Release
	ReleaseFrom Evidence
}

// Evidence is where a version was found.
type Evidence uint8

// The sorts of evidence.
const (
	NotFound Evidence = iota
	FromFlag
	// FromEnvironment is $ROS_DISTRO, or the library below $AMENT_PREFIX_PATH.
	FromEnvironment
	FromManifest
	// FromTrees is the format that the files of trees name.
	FromTrees
)

// findVersion is given the project's XML files, and how many of its trees are in each format. It names no library if
// those differ, since the line would hold for all of them.
func findVersion(config project.Config, files *source.Files, paths []string, formats map[dialect.Format]int) Version {
	found := Version{Release: config.Release}
	switch {
	case config.PinRelease:
		found.ReleaseFrom = FromFlag
	case config.Release != 0:
		found.ReleaseFrom = FromEnvironment
	}
	if config.Library.Format != 0 {
		found.Library = config.Library
		found.LibraryFrom = FromFlag
		return found
	}
	format, manifest := dependedOn(files, paths)
	switch {
	case len(formats) > 1:
		return found
	case format != 0 && formats[format.Other()] == 0:
		found.LibraryFrom = FromManifest
		found.Manifest = manifest
	case len(formats) == 1:
		format = dialect.Format3
		if formats[dialect.Format4] > 0 {
			format = dialect.Format4
		}
		found.LibraryFrom = FromTrees
	default:
		return found
	}
	found.Library.Format = format
	// With no flag, a version that is no guess can only be the installed one.
	if resolved, guessed, err := config.Resolve(format); err == nil && format == dialect.Format4 && !guessed.Version {
		found.Library.Version = resolved.Library
		found.LibraryFrom = FromEnvironment
	}
	return found
}

var dependency = pattern.Lazy(`(?m)^\s*<(?:build_|exec_)?depend\b[^>]*>\s*behaviortree_cpp(_v3)?\s*<`)

// dependedOn returns the format of the library that the ROS manifests among some files depend on, and the first of
// those manifests. The format is 0 if they name none, or both.
func dependedOn(files *source.Files, paths []string) (format dialect.Format, manifest string) {
	for _, path := range paths {
		file, err := files.Read(path)
		if err != nil || filepath.Base(path) != "package.xml" {
			continue
		}
		for _, match := range dependency().FindAllStringSubmatch(file.Text, -1) {
			named := dialect.Format4
			if match[1] != "" {
				named = dialect.Format3
			}
			switch format {
			case 0:
				format = named
				manifest = path
			case named.Other():
				return 0, ""
			}
		}
	}
	return format, manifest
}
