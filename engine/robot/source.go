package robot

import "time"

// Source reads one log in one format. The robot may still be writing the log, so a source never locks or
// changes it. Its methods may block, and are called by one goroutine at a time.
//
// Its errors are messages that do not name the log, such as "it is corrupt at byte 12".
type Source interface {
	// Refresh takes in what has been written since the last call, and says what the log now holds. After an
	// error, what was read before it stays good and is still described.
	Refresh() (Contents, error)
	// Choose reads one of the runs of the last Refresh into a new recording, which later calls of Refresh add
	// to. After an error, the earlier choice stands.
	Choose(number int) (*Recording, error)
}

// Contents is what a log holds.
type Contents struct {
	// Runs is nil if the format holds only one run, so that there is nothing to choose. A source never changes
	// a list that it has returned.
	Runs []RunSummary
	// Recording is the only run or the chosen one, or else nil. It is the same pointer for as long as the run
	// only grows. The source goes on adding to it, so other goroutines must be given a snapshot.
	Recording *Recording
	// CutBytes counts the bytes at the log's end that are no whole transition.
	CutBytes int64
}

// RunSummary describes one of the runs in a log, so that a user can choose among them.
type RunSummary struct {
	Number      int
	Date        string // as the robot wrote it
	Tree        string // the ID of the main tree
	Transitions int
	Duration    time.Duration
}
