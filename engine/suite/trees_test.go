package suite_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bttui/engine/project"
	"bttui/engine/suite"
	"bttui/engine/treetest"
)

func treeCalled(id, body string) string {
	return fmt.Sprintf(`<root BTCPP_format="4"><BehaviorTree ID=%q>%s</BehaviorTree></root>`, id, body)
}

// mark plays one specification on all the trees of the folder "class".
func mark(t *testing.T, pathsAndTexts ...string) []*suite.Test {
	t.Helper()
	config := project.Config{FS: treetest.Files(append(pathsAndTexts, "spec.bts", "mock Dock failure\nplay\nexpect root success")...)}
	cases, err := suite.ForEachTree(config, "spec.bts", []string{"class"})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(suite.Run(config, cases))
}

func TestAnAnswerKeepsItsRowWhenAnotherBorrowsIt(t *testing.T) {
	tests := mark(t,
		"class/ann.xml", treeCalled("Answer", "<Dock/>"),
		"class/bob.xml", treeCalled("Answer", "<Dock/>"),
		"class/cy.xml", treeCalled("Main", `<SubTree ID="Answer"/>`),
		"class/di/main.xml", treeCalled("Main", `<SubTree ID="Answer"/>`),
		"class/di/part.xml", treeCalled("Answer", "<Dock/>"))
	var rows []string
	for _, test := range tests {
		rows = append(rows, test.Tree)
	}
	if got := strings.Join(rows, " "); got != "class/ann.xml class/bob.xml class/cy.xml class/di/main.xml" {
		t.Error(got)
	}
}

func TestARefusalIsTheFirstFailure(t *testing.T) {
	test := mark(t, "class/ann.xml", treeCalled("Main", `<Sequence ID="first"><Dock/></Sequence>`))[0]
	if len(test.Failures) != 2 || !strings.Contains(test.Failures[0].Message, "refuses an ID") {
		t.Error(test.Problems())
	}
}

func TestAProjectFileThatCameWithATreeIsPointedOut(t *testing.T) {
	tests := mark(t, "bttui.bts", "period 50ms",
		"class/ann/t.xml", treeCalled("Main", "<Dock/>"),
		"class/bob/t.xml", treeCalled("Main", "<Dock/>"),
		"class/bob/bttui.bts", "period 10ms")
	if len(tests[0].Warnings) != 0 || !strings.Contains(fmt.Sprint(tests[1].Warnings), "the set-up in class/bob/bttui.bts") {
		t.Error(tests[0].Warnings, tests[1].Warnings)
	}
}
