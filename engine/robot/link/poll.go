package link

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The blackboards and the list of hooks are asked for in only one of so many polls.
const (
	boardsEvery = 5
	hooksEvery  = 20
)

// poll asks the robot what is new. round counts the earlier polls on this connection.
func (w *worker) poll(round int) (Update, error) {
	update := Update{State: Live}
	if round%boardsEvery == 0 && !w.options.NoBoards {
		if err := w.pollBoards(&update); err != nil {
			return update, err
		}
	}
	if err := w.recorder.poll(w.client, &update); err != nil {
		return update, err
	}
	if (round+1)%hooksEvery == 0 {
		return update, w.listHooks()
	}
	return update, nil
}

// pollBoards returns only an error of the connection. Any other goes into the update.
func (w *worker) pollBoards(update *Update) error {
	const unreadable = "its blackboards cannot be read: "
	names := w.tree.Logged.Boards
	bodies, err := w.client.ask(getBoards(strings.Join(names, ";")))
	if isRefusal(err) {
		update.Why = unreadable + err.Error()
		return nil
	}
	if err != nil {
		return err
	}
	entries, hasRoot, err := decodeBoards(bodies[0])
	if hasRoot && !slices.Contains(names, rootBoard) { // Only 4.10 and later add that board.
		w.recorder.safeWhileRecording = true
	}
	if err != nil {
		update.Why = unreadable + err.Error()
	} else {
		update.Boards = arrange(entries, names)
		update.HasBoards = true
	}
	return nil
}

// recorder collects the transitions that the robot keeps between two polls.
//
// Before 4.10, the robot can overrun its memory if a transition comes while it hands over the others, and
// nothing announces the version. So until a reply shows that it is safe, the robot's recording is stopped for
// the few microseconds of each hand-over.
type recorder struct {
	safeWhileRecording bool
	// base is when the robot's recording began, in its Unix microseconds. baseAt is that time on this machine.
	base   int64
	baseAt time.Time

	lastStatuses []byte
	lastWasEmpty bool // The last poll brought no transitions.
	// wasStopped is set if statuses changed with no transitions, so another client has stopped the recording.
	wasStopped bool
}

// setBase takes the robot's reply to startRecording.
func (r *recorder) setBase(reply []byte) error {
	base, err := strconv.ParseInt(string(reply), 10, 64)
	if err != nil {
		return errors.New("it gave no start time for its recording; versions before 4.5 cannot record")
	}
	r.base = base
	r.baseAt = time.Now()
	return nil
}

// poll fills in an update's statuses, records and times. It takes the statuses before the transitions, so that
// a status which the transitions do not explain shows that some were lost.
func (r *recorder) poll(c *client, update *Update) error {
	update.Base = r.base
	if r.safeWhileRecording && !r.wasStopped {
		bodies, err := c.ask(getStatuses, getTransitions)
		if err != nil {
			return err
		}
		update.Statuses = bodies[0]
		update.Records = bodies[1]
	} else {
		bodies, err := c.ask(getStatuses, stopRecording, getTransitions, startRecording)
		if err != nil {
			return err
		}
		update.Statuses = bodies[0]
		update.Records = bodies[2]
		if err := r.setBase(bodies[3]); err != nil {
			return err
		}
	}
	update.Now = r.base + time.Since(r.baseAt).Microseconds()

	// While the robot records, a change of status has its record in this hand-over or the one before.
	isEmpty := len(update.Records) == 0
	r.wasStopped = isEmpty && r.lastWasEmpty && !bytes.Equal(r.lastStatuses, update.Statuses)
	r.lastWasEmpty = isEmpty
	r.lastStatuses = update.Statuses
	return nil
}
