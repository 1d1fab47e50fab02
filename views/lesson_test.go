package views

import (
	"strings"
	"testing"

	"bttui/engine"
	"bttui/keymap"
	"bttui/trees"
)

func lessonScreen(t *testing.T, lesson trees.Lesson) *screen {
	xml, _ := trees.FS.ReadFile(lesson.Path)
	scenario, _ := trees.FS.ReadFile(strings.Replace(lesson.Path, ".xml", ".bts", 1))
	return newScreen(t, 80, 24, "t.xml", string(xml), "t.bts", string(scenario))
}

// prose returns the screen's words, without the frames and the line breaks between them.
func (s *screen) prose() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(s.text(), "│", " ")), " ")
}

// Even after a wrong guess, which takes the most room, a small terminal shows every word of every page.
func TestEveryLessonFitsASmallTerminal(t *testing.T) {
	for _, lesson := range trees.Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			s, wrong := lessonScreen(t, lesson), ""
			for binding := range keymap.Default().All() {
				if binding.Action == keymap.Guess && binding.Outcome == engine.Did(engine.Skipped) {
					wrong = binding.Keys[0]
				}
			}
			for page, _ := s.lessonPage(); ; page, _ = s.lessonPage() {
				for _, said := range append(page.Narration, page.Verdict.Text) {
					if !strings.Contains(s.prose(), said) {
						t.Errorf("page %d lacks %q:\n%s", page.Number, said, s.text())
					}
				}
				switch {
				case page.Last:
					return
				case page.Predict == 0:
					s.keys("enter")
				default:
					s.keys(wrong).shows("Not quite")
				}
			}
		})
	}
}

func TestALearnerCanStrayAndComeBack(t *testing.T) {
	s := lessonScreen(t, trees.Lessons()[2]).shows("Predict", "Move").keys("n").shows("Right: Move is not ticked").shows("2 of")
	s.keys("] t").shows("You are experimenting").shows("Move", "running").keys("enter").shows("tick 1", "0.000 s").shows("2 of")
	s.keys("enter r").shows("Right").keys("backspace").shows("3 of").keys("esc K j").shows("  j ")
}
