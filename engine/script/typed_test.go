package script_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/script"
	"bttui/engine/value"
)

// boundWith binds a script to a blackboard with the keys a and b. The function that it returns tells what a holds, with its type.
func boundWith(t *testing.T, text string, a, b value.Value) (*script.Bound, *blackboard.Board, func() string) {
	t.Helper()
	program, err := script.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
	slot := board.Resolve(blackboard.Key{Name: "a"}).Slot
	board.Store(slot, a)
	board.Store(board.Resolve(blackboard.Key{Name: "b"}).Slot, b)
	describeA := func() string {
		held := board.Entry(slot).Value
		return fmt.Sprint(held, held.Type())
	}
	return program.Bind(board, blackboard.Root), board, describeA
}

// outcomeWith runs a script on the keys a and b. It returns its value and what a then holds, with their types.
func outcomeWith(t *testing.T, text string, a, b value.Value) string {
	t.Helper()
	bound, board, describeA := boundWith(t, text, a, b)
	result, err := bound.Run(board)
	return fmt.Sprint(result, result.Type(), describeA(), err != nil)
}

// typedScripts lists scripts of each typed form. Each has one operand in braces.
func typedScripts() []string {
	var scripts []string
	for _, operand := range []string{"{b}", "{2}", "{0.5}", "{'x'}", "{'2'}"} {
		for op := range strings.FieldsSeq("+ - * / == != < > <= >= = := += -= *= /=") {
			scripts = append(scripts, "a "+op+" "+operand)
		}
		for _, form := range []string{"3 - a / %s", "1 - %s - a", "a = a * 0.5 + %s", "a := b - %s", "a -= b * %s",
			"a >= 0 && b == %s", "a != %s || b < 1", "a < 0 || b > 0 && a == %s"} {
			scripts = append(scripts, fmt.Sprintf(form, operand))
		}
	}
	return scripts
}

// forEachTypedCase gives a typed script, the same script in a form that only the general code runs, and values for its keys.
func forEachTypedCase(check func(typed, general string, a, b value.Value)) {
	values := []value.Value{
		{}, value.Real(0), value.Real(2.5), value.Real(-1), value.Real(math.NaN()), value.Text("x"), value.Text("2"),
		value.Integer(value.Bool, 1), value.Integer(value.Int, 2), value.Integer(value.Int, math.MaxInt32), value.Integer(value.Int64, 1<<60),
	}
	asItIs := strings.NewReplacer("{", "", "}", "")
	asAChoice := strings.NewReplacer("{", "(true ? ", "}", " : 0)") // No typed form takes a choice for an operand.
	for _, text := range typedScripts() {
		typed, general := asItIs.Replace(text), asAChoice.Replace(text)
		for _, a := range values {
			for _, b := range values {
				check(typed, general, a, b)
			}
		}
	}
}

func TestTypedFormsAgreeWithTheGeneralCode(t *testing.T) {
	forEachTypedCase(func(typed, general string, a, b value.Value) {
		if got, want := outcomeWith(t, typed, a, b), outcomeWith(t, general, a, b); got != want {
			t.Fatalf("%s with %s and %s: got %s, want %s", typed, a, b, got, want)
		}
	})
}

func TestAWholeTypedScriptAgreesOrDoesNothing(t *testing.T) {
	var tested, assigned int
	forEachTypedCase(func(typed, general string, a, b value.Value) {
		bound, board, describeA := boundWith(t, typed, a, b)
		wantA := describeA()
		slow, slowBoard, describeSlowA := boundWith(t, general, a, b)
		result, err := slow.Run(slowBoard)
		if isTrue, isTyped := bound.TestTyped(board); isTyped {
			tested++
			if err != nil || value.Truth(isTrue).Float() != result.Float() {
				t.Fatalf("%s with %s and %s: got %v, want %v, %v", typed, a, b, isTrue, result, err)
			}
		}
		if bound.RunTyped(board) {
			assigned++
			wantA = describeSlowA()
			if err != nil {
				t.Fatalf("%s with %s and %s ran, in place of: %v", typed, a, b, err)
			}
		}
		if got := describeA(); got != wantA {
			t.Fatalf("%s with %s and %s: a is %s, want %s", typed, a, b, got, wantA)
		}
	})
	if tested == 0 || assigned == 0 {
		t.Errorf("%d conditions and %d assignments were typed", tested, assigned)
	}
}
