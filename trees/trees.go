// Package trees holds the examples, the lessons, the definitions that they include and a robot's bag, so that the
// installed binary can open them or write them out anywhere.
package trees

import (
	"embed"
	"io/fs"
	"sync"

	"bttui/engine/debug/lesson/course"
)

// FS has each example's and each lesson's XML beside its scenario.
//
//go:embed *.xml *.bts lessons nodes robot
var FS embed.FS

// Examples returns the paths of the examples.
func Examples() []string {
	paths, _ := fs.Glob(FS, "*.xml") // The pattern is well formed.
	return paths
}

// Course returns the built-in lessons.
var Course = sync.OnceValue(func() *course.Course {
	builtIn, _ := course.Read(FS, "lessons") // A test sees that the folder has them.
	return builtIn
})

// Lessons returns those of the built-in course.
func Lessons() []course.Lesson { return Course().Lessons }
