package course_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bttui/engine/debug/lesson/course"
	"bttui/engine/project"
	"bttui/engine/source"
)

const (
	tree     = `<root BTCPP_format="4"><BehaviorTree ID="T"><Go/></BehaviorTree></root>`
	exercise = "lesson Task\ninclude parts/mocks.bts\nexercise Do it.\ngoal It works\n  play\n  expect root success\n"
)

// write makes files, given their paths below a folder and their texts.
func write(t *testing.T, folder string, pathsAndTexts ...string) {
	t.Helper()
	for i := 0; i < len(pathsAndTexts); i += 2 {
		path := filepath.Join(folder, pathsAndTexts[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pathsAndTexts[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t *testing.T, folder string) *course.Course {
	t.Helper()
	c, err := course.Read(source.Disk, folder)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func open(t *testing.T, folder string) *course.Sitting {
	t.Helper()
	c := read(t, folder)
	sitting, err := c.Open(c.Lessons[0], project.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return sitting
}

func TestLessonsComeInTheOrderOfTheirNames(t *testing.T) {
	for stems, want := range map[string]string{
		"10-last 2_first 03":      "2 first; 03 03; 10 last; ",
		"week10 week2 intro":      "1 intro; 2 week2; 3 week10; ",
		"1-b 01-a \u1100\u1161-x": "1 a; 2 b; 3 가-x; ",
	} {
		folder := t.TempDir()
		write(t, folder, "plain.xml", tree, "plain.bts", "tick", "alone.xml", tree)
		for stem := range strings.FieldsSeq(stems) {
			write(t, folder, stem+".xml", tree, stem+".bts", "\ufeff# From Notepad\r\nlesson The title\r\n")
		}
		c := read(t, folder)
		var got string
		for _, lesson := range c.Lessons {
			got += lesson.Number + " " + lesson.Name + "; "
			if found, _ := c.Find(lesson.Name); found != lesson || lesson.Title != "The title" {
				t.Errorf("%+v finds %+v", lesson, found)
			}
		}
		if got != want {
			t.Errorf("%s gives %s", stems, got)
		}
	}
}

func TestAFolderWithoutALessonIsRefused(t *testing.T) {
	if _, err := course.Read(source.Disk, t.TempDir()); !strings.Contains(fmt.Sprint(err), "has no lesson") {
		t.Error(err)
	}
}

func TestACopyFollowsTheAuthorExceptWhereTheLearnerHasEditedIt(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	above := t.TempDir()
	folder := filepath.Join(above, "course")
	write(t, above, "bttui.bts", "set shared 1\n")
	write(t, folder, "a.xml", tree, "a.bts", exercise, "parts/mocks.bts", "mock Go failure\n")
	first := open(t, folder)
	if first.IsEdited(project.Load(first.Config)) {
		t.Error("a new copy counts as edited")
	}

	edit := strings.Replace(tree, "<Go/>", "<Inverter><Go/></Inverter>", 1)
	write(t, "", first.Config.Path, edit)
	write(t, folder, "a.xml", tree+"\n", "parts/mocks.bts", "mock Go running\n")
	second := open(t, folder)
	loaded := project.Load(second.Config)
	if loaded.Err != nil {
		t.Fatal(loaded.Err)
	}
	if got := fmt.Sprint(loaded.SetUp()); got != "[set shared 1 lesson Task mock Go running]" || loaded.Built.Len() != 2 || !second.IsEdited(loaded) {
		t.Errorf("the copy has %d nodes, and the set-up %s", loaded.Built.Len(), got)
	}

	for round := 1; round <= 2; round++ {
		write(t, "", first.Config.Path, edit)
		setAside, err := second.StartAfresh()
		if err != nil || len(setAside) != 1 || filepath.Base(setAside[0]) != fmt.Sprintf("a.%d.xml", round) {
			t.Fatal(setAside, err)
		}
		if kept, _ := os.ReadFile(setAside[0]); string(kept) != edit || second.IsEdited(project.Load(second.Config)) {
			t.Errorf("what is kept is %s", kept)
		}
	}
}

func TestCoursesOfOneNameAreRememberedApart(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	mine, theirs := filepath.Join(t.TempDir(), "week"), filepath.Join(t.TempDir(), "week")
	for _, folder := range []string{mine, theirs} {
		write(t, folder, "a.xml", tree, "a.bts", "lesson A", "b.xml", tree, "b.bts", "lesson B")
	}
	if c := read(t, mine); c.MarkDone(c.Lessons[1]) != nil {
		t.Fatal("it was not marked")
	}
	t.Chdir(mine)
	if got := fmt.Sprint(read(t, ".").Done(), read(t, theirs).Done()); got != "[false true] [false false]" {
		t.Error(got)
	}
}
