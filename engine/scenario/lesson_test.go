package scenario

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/source"
)

func TestAMisplacedPartOfALessonIsRefusedWithItsPlace(t *testing.T) {
	const goal = "goal G\n  expect root success\n"
	for text, want := range map[string]string{
		"question Q\nright A\nbecause R\nwrong B\npredict X\nbecause R\nexercise E\nsay S\nhint H\n" + goal + goal: "<nil>",

		"question Q\nright A":                              "1:1: a question needs from 2 to 9 answers",
		"question Q\n" + strings.Repeat("right A\n", 10):   "1:1: a question needs from 2 to 9 answers",
		"question Q\nwrong A\nwrong B":                     "1:1: none of this question's answers is right",
		"question Q\nbecause R\nright A\nwrong B":          "1:1: a because belongs below one of",
		"question Q\nright A\nwrong B\ntick\nwrong C":      "5:1: an answer belongs right below a question",
		"tick\nbecause R":                                  "2:1: because belongs right below an answer",
		"question":                                         "1:9: the question is missing",
		"exercise E\nhint H":                               "1:1: an exercise needs at least one goal",
		goal:                                               "1:1: this belongs below an exercise",
		"exercise E\ngoal G\nexpect root success":          "2:1: this goal checks nothing",
		"exercise E\n" + goal + "  hint H":                 "4:3: this command cannot be part of a goal",
		"exercise E\ngoal G\n  play\n  expct root success": `4:3: there is no command "expct"`,
		"phrase rihgt Yes.":                                `1:8: there is no phrase "rihgt"; did you mean "right"?`,
		"phrase predict Was {nod}?":                        "1:20: this phrase has no {nod}",
	} {
		_, err := Load(source.FilesOf(map[string]string{"t.bts": text}), "t.bts")
		if got := fmt.Sprint(err); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, not %s", text, got, want)
		}
	}
}
