package views

import (
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/lesson"
	"bttui/engine/debug/lesson/course"
	"bttui/engine/project"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/trees"
)

func lessonFiles(chosen course.Lesson) (xml, scenario string) {
	tree, _ := trees.FS.ReadFile(chosen.Path)
	beside, _ := trees.FS.ReadFile(project.ScenarioBeside(chosen.Path))
	return string(tree), string(beside)
}

func lessonScreen(t *testing.T, chosen course.Lesson) *screen {
	xml, scenario := lessonFiles(chosen)
	return newScreen(t, 80, 24, "t.xml", xml, "t.bts", scenario)
}

// prose returns the screen's words, without the frames and the line breaks between them.
func (s *screen) prose() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(s.text(), "│", " ")), " ")
}

// Even after a wrong guess, which takes the most room, a small terminal shows every word of every page.
func TestEveryLessonFitsASmallTerminal(t *testing.T) {
	wrong := engine.Did(engine.Skipped)
	for _, chosen := range trees.Lessons() {
		t.Run(chosen.Name, func(t *testing.T) {
			s := lessonScreen(t, chosen)
			// A second session turns the same pages, and says what is on them.
			xml, scenario := lessonFiles(chosen)
			twin := debugtest.Open(t, xml, "tree.bts", scenario)
			pages := lesson.New(twin.Session)
			for {
				page, _ := pages.Page()
				said := page.Narration
				if page.Feedback != nil {
					said = append(said, wording.Deed(page.Feedback.Did))
				}
				for _, words := range said {
					if !strings.Contains(s.prose(), words) {
						t.Errorf("page %d lacks %q:\n%s", page.Number, words, s.text())
					}
				}
				switch {
				case page.Last:
					return
				case page.Predict == 0:
					s.keys("enter")
				default:
					s.keys(keyToGuess(wrong)).shows("Not quite")
				}
				twin.Must(pages.Turn(task.Unlimited(), lesson.Guess(wrong)))
			}
		})
	}
}

func keyToGuess(outcome engine.Outcome) string {
	for binding := range keymap.Default().All() {
		if binding.Action == keymap.Guess && binding.Outcome == outcome {
			return binding.Keys[0]
		}
	}
	return ""
}

func TestALearnerCanStrayAndComeBack(t *testing.T) {
	s := lessonScreen(t, trees.Lessons()[2]).shows("Predict", "Move").keys("n").shows("Right. Move is not ticked").shows("2 of")
	s.keys("] t").shows("You are experimenting").shows("Move", "running").keys("enter").shows("tick 1", "0.000 s").shows("2 of")
	s.keys("enter r").shows("Right").keys("backspace").shows("3 of").keys("esc K j").shows("  j ")
}
