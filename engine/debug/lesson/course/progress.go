package course

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"bttui/engine/atomicfile"
	"bttui/engine/resume"
	"bttui/engine/source"
)

// The learner's folder for a course holds their copies of its files, and these folders.
const (
	// doneFolder has an empty file for each lesson that is done, so that two sittings at once lose nothing to each other.
	doneFolder = ".done"
	// givenFolder has each copy as it was made, which tells the learner's edits from the author's.
	givenFolder = ".given"
	// earlierFolder has the edits that the learner has set aside.
	earlierFolder = "earlier"
)

// learnersFolder need not exist yet.
func (c *Course) learnersFolder() (string, error) {
	home, err := resume.StateHome()
	if err != nil {
		return "", err
	}
	if c.IsBuiltIn() {
		return filepath.Join(home, "bttui", "lessons"), nil
	}
	folder, err := filepath.Abs(c.Folder)
	folder = source.RealPath(folder)
	return filepath.Join(home, "bttui", fmt.Sprintf("%s-%.3x", filepath.Base(folder), sha256.Sum256([]byte(folder)))), err
}

// Done reports for each lesson whether the learner has finished it.
func (c *Course) Done() []bool {
	done := make([]bool, len(c.Lessons))
	folder, err := c.learnersFolder()
	if err != nil {
		// With no home, nothing has been remembered.
		return done
	}
	for i, each := range c.Lessons {
		_, err := os.Stat(filepath.Join(folder, doneFolder, each.stem()))
		done[i] = err == nil
	}
	return done
}

// MarkDone remembers that the learner has finished a lesson.
func (c *Course) MarkDone(finished Lesson) error {
	folder, err := c.learnersFolder()
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(folder, doneFolder, finished.stem()), "")
}

// writeFile makes any folders that a path needs, and replaces what is there in one step.
func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.WriteText(path, text, true)
}
