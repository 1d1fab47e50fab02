package course

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/atomicfile"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// Sitting is a lesson that a learner has opened. It never changes.
type Sitting struct {
	Course *Course
	Lesson Lesson
	// Config loads the lesson: from the learner's copy if it has an exercise, and otherwise from the course.
	Config project.Config

	// folder holds the copy, and given has the bytes of the author's files by their paths below it. Both are empty if
	// there is no copy.
	folder string
	given  map[string]string
}

// Open makes the learner's copy of a lesson with an exercise. If they have one, it brings those of its files up to date
// that they have not edited.
func (c *Course) Open(chosen Lesson, base project.Config) (*Sitting, error) {
	s := &Sitting{Course: c, Lesson: chosen, Config: c.Given(chosen, base)}
	if !chosen.HasExercise {
		return s, nil
	}
	var err error
	if s.given, err = c.Files(chosen, base); err != nil {
		return nil, err
	}
	if s.folder, err = c.learnersFolder(); err == nil {
		err = s.refreshCopy()
	}
	if err != nil {
		return nil, fmt.Errorf("your copy of the exercise cannot be kept (%w); make one elsewhere with: bttui learn --copy", err)
	}
	s.Config.FS = source.Disk
	s.Config.Path = filepath.Join(s.folder, filepath.Base(chosen.Path))
	s.Config.Scenario = project.ScenarioBeside(s.Config.Path)
	return s, nil
}

// Files returns the bytes of each file that a copy of a lesson needs, by its path below the copy's folder. Files that lie
// outside the course, such as those of a ROS package, are not copied.
func (c *Course) Files(chosen Lesson, base project.Config) (map[string]string, error) {
	loaded := project.Load(c.Given(chosen, base))
	if loaded.Err != nil {
		return nil, loaded.Err
	}
	paths := slices.Collect(maps.Keys(loaded.Files.Texts()))
	config := loaded.Config
	config.Path = project.SecondTreeOf(chosen.Path)
	if loaded.Files.Has(config.Path) {
		paths = slices.AppendSeq(paths, maps.Keys(project.Load(config).Files.Texts()))
	}
	files := map[string]string{}
	for _, path := range paths {
		below, err := filepath.Rel(c.Folder, path)
		if err != nil || !filepath.IsLocal(below) {
			continue
		}
		data, err := fs.ReadFile(c.FS, path)
		if err != nil {
			return nil, err
		}
		files[below] = string(data)
	}
	if _, copied := files[project.FileName]; loaded.Project != "" && !copied {
		files[project.FileName] = scenario.Line{Command: scenario.Include{Path: source.RealPath(loaded.Project)}}.String() + "\n"
	}
	return files, nil
}

func (s *Sitting) refreshCopy() error {
	for below, text := range s.given {
		copied, copyErr := os.ReadFile(filepath.Join(s.folder, below))
		original, _ := os.ReadFile(filepath.Join(s.folder, givenFolder, below)) // Without it, the copy counts as edited.
		isOutOfDate := copyErr == nil && string(copied) == string(original) && string(copied) != text
		if !isOutOfDate && !source.IsMissing(copyErr) {
			continue
		}
		if err := s.give(below); err != nil {
			return err
		}
	}
	return nil
}

// give makes the copy of a file the same as the author's.
func (s *Sitting) give(below string) error {
	text := s.given[below]
	return errors.Join(writeFile(filepath.Join(s.folder, below), text), writeFile(filepath.Join(s.folder, givenFolder, below), text))
}

// IsEdited reports whether a load of the learner's copy differs from what the author wrote.
func (s *Sitting) IsEdited(loaded *project.Loaded) bool {
	texts := loaded.Files.Texts()
	for below, given := range s.given {
		if text, wasRead := texts[filepath.Join(s.folder, below)]; wasRead && text != source.Decode(below, []byte(given)).Text {
			return true
		}
	}
	return false
}

// StartAfresh makes the learner's copy the same as the author's. It sets each edited file aside first, and returns
// where those are now.
func (s *Sitting) StartAfresh() (setAside []string, err error) {
	for _, below := range slices.Sorted(maps.Keys(s.given)) {
		edited, err := os.ReadFile(filepath.Join(s.folder, below))
		if err != nil && !source.IsMissing(err) {
			return setAside, err
		}
		if err == nil && string(edited) != s.given[below] {
			path, err := s.setAside(below, string(edited))
			if err != nil {
				return setAside, err
			}
			setAside = append(setAside, path)
		}
		if err := s.give(below); err != nil {
			return setAside, err
		}
	}
	return setAside, nil
}

// setAside writes an edited file under the first number that is free.
func (s *Sitting) setAside(below, text string) (string, error) {
	folder := filepath.Join(s.folder, earlierFolder)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	extension := filepath.Ext(below)
	stem := strings.TrimSuffix(filepath.Base(below), extension)
	for number := 1; ; number++ {
		path := filepath.Join(folder, fmt.Sprintf("%s.%d%s", stem, number, extension))
		if err := atomicfile.WriteText(path, text, false); !errors.Is(err, atomicfile.ErrExists) {
			return path, err
		}
	}
}
