package scenario_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bttui/engine/scenario"
)

func TestOnlyTheFormsThatFitAreOffered(t *testing.T) {
	// The numbers are those of the forms, in the order of the manual.
	for typed, want := range map[string]string{
		"mock":                          "[0 1 2 3 4]",
		"mock Grasp ":                   "[0 1 2 3 4]",
		"mock Grasp a":                  "[2 3]",
		"mock Grasp S":                  "[0]",
		"mock Grasp success|f":          "[0]",
		"mock Grasp failure after 1s, ": "[0]",
		`mock "Is low" when level < `:   "[1]",
		"mock Grasp like ":              "[4]",
		"mock Grasp nonsense ":          "[0 1 2 3 4]",
		"expect Gr":                     "[0 2 4]",
		"expect th":                     "[0 1 2 4]",
		"expect that ":                  "[1]",
		"expect order Grasp success":    "[3]",
		"expect Grasp success":          "[0 2]",
		"expect Grasp success at ":      "[2]",
		"expect Grasp running":          "[0]",
		"play 1s":                       "[1]",
	} {
		verb := scenario.Lookup(scenario.Split(typed)[0])
		var numbers []int
		for _, form := range verb.FormsFitting(typed) {
			numbers = append(numbers, slices.Index(verb.Forms, form))
		}
		if got := fmt.Sprint(numbers); got != want {
			t.Errorf("%q fits %s, not %s", typed, got, want)
		}
	}
}

func TestAWordOfPlainEnglishGetsItsKeyword(t *testing.T) {
	for line, want := range map[string]string{
		"expect Grasp succeeded 2 times":                 `did you mean "success"?`,
		"whenever Grasp fails then Drop started":         `did you mean "failure"?`,
		"whenever Grasp failure then Drop started in 2s": `did you mean "within"?`,
	} {
		if _, err := scenario.Parse(line); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}
