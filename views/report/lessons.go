package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"bttui/engine/debug/lesson/course"
	"bttui/engine/debug/lesson/exercise"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/suite"
	"bttui/engine/wording"
	"bttui/views/text"
)

// Lessons lists a course, and marks the lessons that are done.
func Lessons(out io.Writer, lessons *course.Course) error {
	const leastNameCells = 16
	numberCells, nameCells := 0, leastNameCells
	for _, lesson := range lessons.Lessons {
		numberCells = max(numberCells, len(lesson.Number))
		nameCells = max(nameCells, text.Width(lesson.Name))
	}
	w := bufio.NewWriter(out)
	done := lessons.Done()
	for i, lesson := range lessons.Lessons {
		padding := strings.Repeat(" ", nameCells-text.Width(lesson.Name))
		line := fmt.Sprintf("%*s  %s%s %s", numberCells, lesson.Number, lesson.Name, padding, lesson.Title)
		if done[i] {
			line += "  ✓ done"
		}
		writeLine(w, line)
	}
	return w.Flush()
}

// Goals judges a lesson's tree by the goals of all its exercises, and prints what came of each.
func Goals(out io.Writer, files *project.Loaded) (suite.Verdict, error) {
	w := bufio.NewWriter(out)
	goals := scenario.CommandsIn[scenario.Goal](files.Scenario)
	verdict := suite.Done
	held := 0
	for _, goal := range goals {
		mark := exercise.Judge(files, goal, nil)
		switch mark.Verdict {
		case exercise.Holds:
			held++
			writeLine(w, "✓ "+mark.Goal.Text)
			continue
		case exercise.Undecided:
			verdict = cmp.Or(verdict, suite.Undecided)
			writeLine(w, "? "+mark.Goal.Text)
		default:
			verdict = suite.Unmet
			writeLine(w, "✗ "+mark.Goal.Text)
		}
		writeLine(w, "    "+wording.Sentence(mark.Failure.Message))
	}
	writeLine(w, fmt.Sprintf("Goals that hold: %d of %d.", held, len(goals)))
	return verdict, w.Flush()
}
