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

// outcomeWith runs a script on the keys a and b. It returns its value and what a then holds, with their types.
func outcomeWith(t *testing.T, text string, a, b value.Value) string {
	t.Helper()
	program, err := script.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	board := blackboard.New(blackboard.NewLayout(dialect.QuirkSet{}))
	slot := board.Resolve(blackboard.Key{Name: "a"}).Slot
	board.Store(slot, a)
	board.Store(board.Resolve(blackboard.Key{Name: "b"}).Slot, b)
	result, err := program.Bind(board, blackboard.Root).Run(board)
	held := board.Entry(slot).Value
	return fmt.Sprint(result, result.Type(), held, held.Type(), err != nil)
}

func TestShortcutsAgreeWithTheGeneralCode(t *testing.T) {
	values := []value.Value{
		{}, value.Real(0), value.Real(2.5), value.Real(-1), value.Real(math.NaN()), value.Text("x"), value.Text("2"),
		value.Integer(value.Bool, 1), value.Integer(value.Int, 2), value.Integer(value.Int, math.MaxInt32), value.Integer(value.Int64, 1<<60),
	}
	for op := range strings.FieldsSeq("+ - * / == != < > <= >= += -= *= /=") {
		for _, right := range []string{"b", "2", "0.5", "'x'", "'2'"} {
			quick := "a " + op + " " + right
			general := "a " + op + " (true ? " + right + " : 0)" // No shortcut takes a choice for an operand.
			for _, a := range values {
				for _, b := range values {
					if got, want := outcomeWith(t, quick, a, b), outcomeWith(t, general, a, b); got != want {
						t.Fatalf("%s with %s and %s: got %s, want %s", quick, a, b, got, want)
					}
				}
			}
		}
	}
}
