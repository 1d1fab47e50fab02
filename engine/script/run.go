package script

import (
	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// UnsetError is a script reading a key that has no value.
type UnsetError struct{ Name string }

func (e *UnsetError) Error() string { return e.Name + " is not set" }

// Run evaluates each statement and returns the value of the last. After an error it writes nothing more.
func (b *Bound) Run(board *blackboard.Board) (value.Value, error) { return b.code(b, board) }

// Test runs the script as a condition.
func (b *Bound) Test(board *blackboard.Board) (bool, error) {
	result, err := b.Run(board)
	if err != nil {
		return false, err
	}
	return result.Bool()
}

// entry returns that of one of the program's Names.
func (b *Bound) entry(board *blackboard.Board, name int32) *blackboard.Entry {
	return board.Entry(b.Slots[name])
}
