package lesson_test

import (
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/debug/lesson"
	"bttui/engine/task"
	"bttui/engine/wording"
)

const script = `lesson Deadlines
mock Grasp running
say Grasp never ends.
tick
say Now the clock moves on.
predict Grasp
advance 1s
say The timer did that.
`

func TestAWrongGuessIsExplainedAndAnExperimentUndone(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited, "tree.bts", script)
	pages := lesson.New(r.Session)
	wantPage := func(number int, narration string) lesson.Page {
		t.Helper()
		page, _ := pages.Page()
		if page.Number != number || page.Count != 3 || !slices.Equal(page.Narration, []string{narration}) {
			t.Fatalf("the page is %+v", page)
		}
		return page
	}
	wantPage(1, "Grasp never ends.")
	r.Must(pages.Turn(task.Unlimited(), nil)).At(1, "0.000 s").Do("tick 5")
	if !wantPage(2, "Now the clock moves on.").Experimenting {
		t.Error("the ticks were no experiment")
	}
	r.Must(pages.Turn(task.Unlimited(), nil)).At(1, "0.000 s")

	r.Must(pages.Turn(task.Unlimited(), lesson.Guess(engine.Success))).At(1, "1.000 s")
	last := wantPage(3, "The timer did that.")
	r.Has("the feedback", wording.Deed(last.Feedback.Did), "Timeout halted Grasp")
	if !last.Last || last.Feedback.Verdict != lesson.Wrong {
		t.Errorf("the page is %+v", last)
	}
	r.Must(pages.TurnBack(task.Unlimited())).At(1, "0.000 s")
	wantPage(2, "Now the clock moves on.")
}

func TestAScenarioWithoutATitleIsNoLesson(t *testing.T) {
	r := debugtest.Open(t, debugtest.Limited, "tree.bts", "say Hello.\ntick")
	if page, isLesson := lesson.New(r.Session).Page(); isLesson {
		t.Errorf("it has the page %+v", page)
	}
}

func TestWhereAPageBegins(t *testing.T) {
	const goal = "goal G\n  expect root success\n"
	for lines, want := range map[string]string{
		"say a\nsay b\ntick\nsay c":                                  "a b|c",
		"say a\npage\nsay b\npage\nsay c":                            "a|b|c",
		"say a\ntick\nsay b\nshow Grasp\npredict Grasp\ntick\nsay c": "a|b|c",
		"say a\nquestion q\nright r\nwrong w\nsay b":                 "a|b",
		"say a\ntick\nexercise b\nsay c\n" + goal + "say d":          "a|b c|d",
		"say a\nexercise b\n" + goal + "exercise c\n" + goal:         "a|b|c",
	} {
		r := debugtest.Open(t, debugtest.Limited, "tree.bts", "lesson T\n"+lines)
		pages := lesson.New(r.Session)
		var got []string
		for last := false; !last; {
			page, _ := pages.Page()
			got = append(got, strings.Join(page.Narration, " "))
			last = page.Last
			if !last {
				r.Must(pages.Turn(task.Unlimited(), nil))
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q has the pages %q", lines, got)
		}
	}
}
