package trees_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bttui/trees"
)

func TestEachExampleHasAScenario(t *testing.T) {
	if !slices.Contains(trees.Examples(), "pick.xml") {
		t.Errorf("the examples are %v", trees.Examples())
	}
	for _, path := range trees.Examples() {
		if _, err := trees.FS.ReadFile(strings.TrimSuffix(path, ".xml") + ".bts"); err != nil {
			t.Error(err)
		}
	}
}

func TestEachLessonIsFoundByItsNumberOrItsName(t *testing.T) {
	for i, lesson := range trees.Lessons() {
		if lesson.Title == "" || strings.HasPrefix(lesson.Title, "#") {
			t.Errorf("%s has the title %q", lesson.Path, lesson.Title)
		}
		for _, typed := range []string{strconv.Itoa(i + 1), lesson.Number, lesson.Name, lesson.Number + "-" + lesson.Name} {
			if found, err := trees.Course().Find(typed); err != nil || found != lesson {
				t.Errorf("%s finds %s; %v", typed, found.Path, err)
			}
		}
	}
}

func TestAMisspeltLessonGetsASuggestion(t *testing.T) {
	if _, err := trees.Course().Find("dealy"); !strings.HasSuffix(fmt.Sprint(err), `did you mean "delay"?`) {
		t.Error(err)
	}
}
