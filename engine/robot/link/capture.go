package link

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
)

// Capture is a recording of a live robot, with the blackboards that were seen during it.
type Capture struct {
	Recording *robot.Recording

	boards     []Boards // oldest first
	boardBytes int      // roughly the memory that they take
}

// Boards is the robot's blackboards, with the first and the last time at which they were seen so.
type Boards struct {
	From, Until engine.Time
	Entries     []Entry
}

// mostBoardBytes bounds the blackboards that a capture keeps. The oldest are dropped.
const mostBoardBytes = 16 << 20

// robotBuffer is how many transitions the robot keeps between two polls.
const robotBuffer = 1_000

// takePoll adds what a poll brought. The first of a connection also tells how the nodes stood before it.
func (c *Capture) takePoll(u Update, isFirst bool) {
	r := c.Recording
	gapsBefore := len(r.Gaps)
	if len(u.Records) >= robotBuffer*robot.RecordSize {
		r.AddGap(robot.BufferOverflowed, nil)
	}
	if isFirst {
		c.addUnrecorded(u, u.Base)
	}
	if err := r.AddRecords(u.Records, u.Base-r.Start); err != nil {
		r.AddGap(robot.FaultyRecord, err)
	}
	added := c.addUnrecorded(u, u.Now)
	if added > 0 && len(r.Gaps) == gapsBefore {
		r.Gaps = append(r.Gaps, robot.Gap{Before: r.Len() - added, Time: r.End(), Cause: robot.TransitionsMissed})
	}
	elapsed := time.Duration(min(u.Now-r.Start, robot.MaxOffset)) * time.Microsecond
	r.Until = max(r.Until, engine.Time(elapsed))
	if u.HasBoards {
		c.keepBoards(u.Boards)
	}
}

// addUnrecorded makes a transition for each of an update's statuses that none of its records explains, and
// counts them. stamp is their time, in the robot's Unix microseconds.
func (c *Capture) addUnrecorded(u Update, stamp int64) int {
	r := c.Recording
	recorded := map[engine.NodeID]bool{}
	for rest := u.Records; len(rest) >= robot.RecordSize; rest = rest[robot.RecordSize:] {
		recorded[r.Tree.Node(robot.RecordUID(rest))] = true
	}
	changes := slices.DeleteFunc(decodeStatuses(u.Statuses, r.Tree), func(s nodeStatus) bool {
		return recorded[s.node] || r.Totals()[s.node].Status == s.status
	})
	slices.SortFunc(changes, func(a, b nodeStatus) int { return cmp.Compare(a.node, b.node) })
	added := 0
	for _, change := range changes {
		if err := r.Add(stamp-r.Start, r.Tree.UID(change.node), change.status); err == nil {
			r.AddExtra("seen in the robot's statuses; the time is a guess")
			added++
		}
	}
	return added
}

type nodeStatus struct {
	node   engine.NodeID
	status engine.Status
}

// decodeStatuses reads the reply to getStatuses, which has two bytes of uid and one of status for each node. It
// leaves out a uid that the tree does not have.
func decodeStatuses(reply []byte, tree *robot.Tree) []nodeStatus {
	const size = 3
	const wasReset = 10 // For a node that has gone back to IDLE, the robot adds this to the status that it had.
	statuses := make([]nodeStatus, 0, len(reply)/size)
	for ; len(reply) >= size; reply = reply[size:] {
		node := tree.Node(binary.LittleEndian.Uint16(reply))
		status := engine.Status(reply[2])
		if status >= wasReset {
			status = engine.Idle
		}
		if node != 0 {
			statuses = append(statuses, nodeStatus{node: node, status: status})
		}
	}
	return statuses
}

func (c *Capture) keepBoards(entries []Entry) {
	now := c.Recording.End()
	if last := len(c.boards) - 1; last >= 0 && slices.Equal(c.boards[last].Entries, entries) {
		c.boards[last].Until = now
		return
	}
	c.boards = append(c.boards, Boards{From: now, Until: now, Entries: entries})
	c.boardBytes += sizeOf(entries)
	for c.boardBytes > mostBoardBytes && len(c.boards) > 1 {
		c.boardBytes -= sizeOf(c.boards[0].Entries)
		c.boards[0] = Boards{} // This lets go of its entries.
		c.boards = c.boards[1:]
	}
}

// sizeOf estimates the memory that a Boards with these entries takes.
func sizeOf(entries []Entry) int {
	const boardsSize, entrySize = 64, 48
	size := boardsSize
	for _, entry := range entries {
		size += entrySize + len(entry.Key) + len(entry.Value)
	}
	return size
}

// BoardsAt returns the blackboards as they were last seen before a time. It reports false if none are kept.
func (c *Capture) BoardsAt(at engine.Time) (Boards, bool) {
	after := sort.Search(len(c.boards), func(i int) bool { return c.boards[i].From > at })
	if after == 0 {
		return Boards{}, false
	}
	return c.boards[after-1], true
}
