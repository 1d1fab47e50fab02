package views

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"bttui/engine/debug/lesson/course"
	"bttui/engine/project"
	"bttui/engine/source"
)

const graspTree = `<root BTCPP_format="4"><BehaviorTree ID="T">
<Grasp/>
</BehaviorTree></root>`

const graspExercise = `lesson Give up
mock Grasp running
say It hangs.
tick
expect Grasp running
say See.
exercise Limit the grasp to 1 s.
goal A grasp that hangs is halted at 1 s
  play 2s
  expect order Grasp halted at 1s
goal A quick one succeeds
  mock Grasp success after 500ms
  play
  expect root success
hint Think of a decorator.
hint It is Timeout.
say Well done.
`

const koreanQuiz = `lesson 첫 수업
say 첫 문단입니다.
say
say 둘째 문단입니다.
question 잎은 몇 개입니까?
wrong 둘
because 다시 세어 보세요.
right 하나
because 잎은 Grasp뿐입니다.
say 끝입니다.
`

// classroom is a teacher's course on disk, and a learner's home.
type classroom struct {
	t            *testing.T
	folder, home string
}

func newClassroom(t *testing.T) classroom {
	c := classroom{t: t, folder: t.TempDir(), home: t.TempDir()}
	err := os.CopyFS(c.folder, fstest.MapFS{
		"bttui.bts":     {Data: []byte("phrase wrong 아닙니다.\nphrase answer 정답: {answer}\nphrase show-me 보여 주기\n")},
		"1-수업.xml":      {Data: []byte(graspTree)},
		"1-수업.bts":      {Data: []byte(koreanQuiz)},
		"2-give-up.xml": {Data: []byte(graspTree)},
		"2-give-up.bts": {Data: []byte(graspExercise)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// enter starts the program on the course's list.
func (c classroom) enter() *screen {
	c.t.Setenv("XDG_STATE_HOME", c.home)
	options := testOptions
	var err error
	if options.Course, err = course.Read(source.Disk, c.folder); err != nil {
		c.t.Fatal(err)
	}
	m, err := debuggerModel(project.Config{FS: source.Disk}, options)
	if err != nil {
		c.t.Fatal(err)
	}
	s := show(c.t, m, 160, 30)
	c.t.Setenv("XDG_STATE_HOME", c.home)
	return s
}

// learnersFile returns the path of the one file of a name in the learner's folder for the course.
func (c classroom) learnersFile(name string) string {
	paths, _ := filepath.Glob(filepath.Join(c.home, "bttui", "*", name))
	if len(paths) != 1 {
		c.t.Fatalf("the learner has %v for %s", paths, name)
	}
	return paths[0]
}

// save puts some XML in the place of the exercise's leaf.
func (c classroom) save(s *screen, xml string) *screen {
	if err := os.WriteFile(c.learnersFile("2-give-up.xml"), []byte(strings.Replace(graspTree, "<Grasp/>", xml, 1)), 0o644); err != nil {
		c.t.Fatal(err)
	}
	s.send(s.reload())
	return s
}

func TestATeachersCourseAsksInItsOwnLanguageAndIsRemembered(t *testing.T) {
	room := newClassroom(t)
	s := room.enter().shows("1", "첫 수업").lacks("✓").keys("enter")
	s.shows("1  둘").shows("2  하나").shows("1 … 2 answer", "enter 보여 주기")
	first := strings.Index(s.text(), "첫 문단입니다.")
	if between := s.text()[first:strings.Index(s.text(), "둘째 문단입니다.")]; strings.Count(between, "\n") != 2 {
		t.Errorf("between the paragraphs is %q", between)
	}
	s.keys("3").shows("1 of 2").keys("1").shows("아닙니다. 다시 세어 보세요. 정답: 하나")
	s.keys("backspace 2").shows("Right. 잎은 Grasp뿐입니다.")
	s.keys("backspace enter").shows("정답: 하나 잎은 Grasp뿐입니다.")
	s.keys("enter").shows("1 of 2 done").shows("✓", "첫 수업")
	room.enter().shows("✓", "첫 수업").shows("▌", "Give up")
}

func TestAnExerciseIsCheckedOnEachSave(t *testing.T) {
	room := newClassroom(t)
	s := room.enter().keys("j enter enter enter").shows("✗ A grasp that hangs").shows("✓ A quick one")
	s.keys("i").shows("1/2 Think of a decorator").keys("i").shows("2/2 It is Timeout")
	s.keys("enter").shows("You are experimenting").shows("2.000 s").shows("✗ A grasp that hangs")
	s.keys("r").shows("3 of 4").shows("✗ A grasp that hangs").keys("enter").shows("Limit the grasp")

	room.save(s, `<Timeout msec="100"><Grasp/></Timeout>`).shows("✗ A grasp that hangs").shows("✗ A quick one")
	room.save(s, `<Timeout msec="1000"><Grasp/></Timeout>`).shows("Solved!")
	room.save(s, `<Timeout msec="1000"><Grasp/>`).lacks("Solved!").lacks("✓ A quick").keys("enter").shows("has to load")
	room.save(s, `<AlwaysSuccess/>`).lacks("✓ A quick")
	room.enter().lacks("✓")

	room.save(s, `<Timeout msec="1000"><Grasp/></Timeout>`).keys("enter").shows("Well done.")
	room.enter().shows("✓", "Give up")
	if given, _ := os.ReadFile(filepath.Join(room.folder, "2-give-up.xml")); string(given) != graspTree {
		t.Errorf("the teacher's tree is now %s", given)
	}
}

func TestALearnersEditIsNeverLost(t *testing.T) {
	const edit = `<Timeout msec="77"><Grasp/></Timeout>`
	room := newClassroom(t)
	room.save(room.enter().keys("j enter"), edit)

	s := room.enter().keys("j enter").shows("3 of 4").shows("msec=77")
	s.keys("backspace").shows("before you edited it").keys("enter")
	s.keys("ctrl+o").lacks("msec=77").shows("Your edit is kept as")
	if kept, _ := os.ReadFile(room.learnersFile("earlier/2-give-up.1.xml")); !strings.Contains(string(kept), edit) {
		t.Errorf("what is kept is %q", kept)
	}
}

func TestALongPageIsReadInParts(t *testing.T) {
	var script strings.Builder
	script.WriteString("lesson Long\n")
	for _, letter := range "abcdefghijklmnopqrstuvwxyz" {
		script.WriteString("say Paragraph " + string(letter) + ".\n")
	}
	script.WriteString("page\nsay After.\n")
	for _, height := range []int{9, 16, 24, 40} {
		s := newScreen(t, 60, height, "t.xml", graspTree, "t.bts", script.String())
		read := s.text()
		for strings.Contains(s.text(), "shows the rest") {
			read += s.keys("enter").shows("1 of 2").text()
		}
		for _, letter := range "abcdefghijklmnopqrstuvwxyz" {
			if !strings.Contains(read, "Paragraph "+string(letter)+".") {
				t.Errorf("at the height %d, paragraph %c was never shown", height, letter)
			}
		}
		s.keys("backspace").shows("Paragraph a.")
	}
}
