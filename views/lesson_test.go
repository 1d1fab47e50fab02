package views

import (
	"slices"
	"strconv"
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
	"bttui/views/ui"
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

// wrongAnswer returns one to a page's question, with its key. For a page that asks nothing, that key goes on.
func wrongAnswer(page lesson.Page) (answer lesson.Answer, key string) {
	switch {
	case page.Question != nil:
		wrong := slices.IndexFunc(page.Question.Choices, func(choice lesson.Choice) bool { return !choice.Right })
		return lesson.Pick(wrong), strconv.Itoa(wrong + 1)
	case page.Predict != 0:
		return lesson.Guess(engine.Skipped), keyToGuess(engine.Did(engine.Skipped))
	}
	return nil, "enter"
}

// wordsOf returns all that the author and the engine have to say on a page.
func wordsOf(page lesson.Page) []string {
	said := slices.Clone(page.Narration)
	if feedback := page.Feedback; feedback != nil && feedback.Because == "" {
		said = append(said, wording.Deed(feedback.Did))
	} else if feedback != nil {
		said = append(said, feedback.Because, feedback.Solution)
	}
	if page.Exercise != nil {
		for _, goal := range page.Exercise.Goals {
			said = append(said, goal.Text)
		}
	} else if page.Question != nil {
		said = append(said, page.Question.Text)
	}
	return said
}

// Even after a wrong answer, which takes the most room, a small terminal shows every word of every page.
func TestEveryLessonFitsASmallTerminal(t *testing.T) {
	for _, chosen := range trees.Lessons() {
		t.Run(chosen.Name, func(t *testing.T) {
			s := lessonScreen(t, chosen)
			// A second session turns the same pages, and says what is on them.
			xml, scenario := lessonFiles(chosen)
			twin := debugtest.Open(t, xml, "tree.bts", scenario)
			pages := lesson.New(twin.Session)
			for {
				page, _ := pages.Page()
				for _, words := range wordsOf(page) {
					if !strings.Contains(s.prose(), s.ctx.Narration(words)) {
						t.Errorf("page %d lacks %q:\n%s", page.Number, words, s.text())
					}
				}
				if page.Last || page.Exercise != nil {
					return
				}
				answer, key := wrongAnswer(page)
				s.keys(key)
				if answer != nil {
					s.shows("Not quite")
				}
				twin.Must(pages.Turn(task.Unlimited(), answer))
			}
		})
	}
}

func TestAWrongGuessIsExplainedOnlyOnce(t *testing.T) {
	xml, scenario := lessonFiles(trees.Lessons()[3])
	s := newScreen(t, 200, 40, "t.xml", xml, "t.bts", scenario).keys("r enter")
	for _, page := range []string{"4 of 6", "5 of 6"} {
		s.keys("s").shows(page).shows("Not quite")
		_, belowPanes, _ := strings.Cut(s.prose(), page)
		if strings.Count(belowPanes, "its 1 s ran out") != 1 {
			t.Errorf("page %s should give the reason once:\n%s", page, s.text())
		}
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

func TestALessonChoosesTheViewUntilTheLearnerDoes(t *testing.T) {
	s := lessonScreen(t, trees.Lessons()[0])
	for _, step := range []struct {
		keys string
		want ui.View
	}{
		{"", ui.Diagram},
		{"enter", ui.Outline},
		{"enter", ui.Diagram},
		{"y enter", ui.Outline},
		{"backspace backspace backspace", ui.Diagram},
	} {
		if s.keys(step.keys); s.ctx.View != step.want {
			t.Fatalf("after %q the screen is\n%s", step.keys, s.text())
		}
	}
}

func TestTheLessonOnNestingEndsWithBothResults(t *testing.T) {
	nesting, _ := trees.Course().Find("nesting")
	m, err := debuggerModel(project.Config{FS: trees.FS, Path: nesting.Path}, testOptions)
	if err != nil {
		t.Fatal(err)
	}
	s := show(t, m, 140, 40).keys("enter 1").shows("Right.").shows("first differ at 1.000 s")
	s.keys("2").shows("Right.").shows("TimeoutOutside", "FAILURE", "TimeoutInside", "SUCCESS")
}

func TestANarrowFooterHasEveryUsualGuess(t *testing.T) {
	lessonScreen(t, trees.Lessons()[2]).resized(60, 16).shows("s succeeds", "f fails", "r running", "h halted", "n not ticked")
}
