// Package trees holds the examples, the lessons and the definitions that they include, so that the
// installed binary can open them anywhere.
package trees

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"bttui/engine/spelling"
)

// FS has each example's and each lesson's XML beside its scenario.
//
//go:embed *.xml *.bts lessons nodes
var FS embed.FS

// Examples returns the paths of the examples.
func Examples() []string {
	paths, _ := fs.Glob(FS, "*.xml") // The pattern is well formed.
	return paths
}

// Lesson is one of the built-in lessons. Its file is NUMBER-NAME.xml.
type Lesson struct{ Number, Name, Title, Path string }

// Lessons returns them in order.
func Lessons() []Lesson {
	var lessons []Lesson
	paths, _ := fs.Glob(FS, "lessons/*.xml") // The pattern is well formed.
	for _, file := range paths {
		stem := strings.TrimSuffix(file, ".xml")
		number, name, _ := strings.Cut(path.Base(stem), "-")
		scenario, _ := FS.ReadFile(stem + ".bts") // A test sees that each lesson has one.
		title, _, _ := strings.Cut(strings.TrimPrefix(string(scenario), "lesson "), "\n")
		lessons = append(lessons, Lesson{Number: number, Name: name, Title: title, Path: file})
	}
	return lessons
}

// FindLesson returns the lesson with a number or a name.
func FindLesson(wanted string) (Lesson, error) {
	var names []string
	for _, lesson := range Lessons() {
		isNumber := strings.TrimLeft(wanted, "0") == strings.TrimLeft(lesson.Number, "0")
		if isNumber || wanted == lesson.Name || wanted == lesson.Number+"-"+lesson.Name {
			return lesson, nil
		}
		names = append(names, lesson.Name)
	}
	return Lesson{}, fmt.Errorf("there is no lesson %q among 1 to %d%s", wanted, len(names), spelling.Suggest(wanted, slices.Values(names)))
}
