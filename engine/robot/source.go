package robot

import (
	"time"

	"bttui/engine"
)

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

// TopicChooser is a Source whose log may hold the runs of several robots, each on a topic.
type TopicChooser interface {
	// ChooseTopic makes the next Refresh list the runs on one of the Topics, with none of them chosen.
	ChooseTopic(name string) error
}

// Contents is what a log holds.
type Contents struct {
	// Runs are in the order of their numbers. It is nil if the format holds only one run, so that there is nothing to choose.
	// A source never changes a list that it has returned.
	Runs []RunSummary
	// Recording is the only run or the chosen one, or else nil. It is the same pointer for as long as the run
	// only grows. The source goes on adding to it, so other goroutines must be given a snapshot.
	Recording *Recording
	// CutBytes counts the bytes at the log's end that are no whole transition.
	CutBytes int64
	// Warnings are sentences about the whole log, such as where it is damaged.
	Warnings []string
	// Topics are those of a bag that have runs. Topic is the chosen one, or empty while there is a choice to make.
	Topics []string
	Topic  string
	// Misfit says how the trees that the user has named fail to fit a run, or is nil. Such a run has no tree.
	Misfit error
	// IsStream is set for a pipe, and HasEnded once that has been closed.
	IsStream, HasEnded bool
}

// RunSummary describes one of the runs in a log, so that a user can choose among them.
type RunSummary struct {
	Number      int
	Date        string // as the robot wrote it
	Tree        string // the ID of the main tree
	Transitions int
	Duration    time.Duration
	// Goal is nil unless the run is a goal of Nav2's.
	Goal *Goal
}

// Goal is how a goal of Nav2's went.
type Goal struct {
	Start int64 // in Unix microseconds
	// Result is the root's. It is Halted for a goal that was cancelled, and RUNNING for one with no recorded end.
	Result engine.Outcome
	// BeganEarlier is set if the log begins in the middle of it.
	BeganEarlier bool
	// Recoveries are in the order of their first use.
	Recoveries []Recovery
	Gaps       int
	Origin     TreeOrigin
}

// CountRecoveries counts the runs of all its recoveries.
func (g *Goal) CountRecoveries() (count int) {
	for _, recovery := range g.Recoveries {
		count += recovery.Times
	}
	return count
}
