package robot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"bttui/engine"
)

// MaxTransitions is how many a recording may hold.
const MaxTransitions = 200_000_000

// Recording is one run of one tree. It only grows.
//
// It belongs to one goroutine, which can give others a [Recording.Snapshot] to read.
type Recording struct {
	Tree  *Tree
	Start int64 // in Unix microseconds
	// Until is how long it is known to have gone on, if that is beyond its last transition.
	Until engine.Time
	// Gaps are in the order of the transitions that follow them.
	Gaps []Gap
	// Period is the time between ticks, or 0 unless the log shows which transitions belong to one tick.
	Period time.Duration
	// BeganEarlier is set if the log is known to begin in the middle of the run.
	BeganEarlier bool

	// records has the layout of the library's, but with a NodeID for the uid, the old status beside the new,
	// and a time that never goes back. So each can be read by itself, in either direction.
	records   []byte
	extras    []extra     // in order of index
	doubts    []doubt     // in order of index
	stalls    []int       // the transitions that are in one tick with the last, although they come after a pause
	stepsBack []stepBack  // in order of index
	latest    int64       // the greatest offset so far
	totals    []NodeState // by NodeID
	blocks    []block
	blockLen  int
}

// The last byte of a kept record has the reading, the old status and the new one, from the top down.
const (
	statusBits = 3
	statusMask = 1<<statusBits - 1
)

// doubt lists the other nodes that a transition may be about.
type doubt struct {
	index  int
	others []engine.NodeID
}

// extra is a text that goes with a transition.
type extra struct {
	index int
	text  string
}

// stepBack is the true time of a transition that the robot stamped earlier than one before it.
type stepBack struct {
	index  int
	offset int64
}

// block sums up blockLen transitions, so that seeking, finding and drawing can pass over them. Both slices are
// by NodeID.
type block struct {
	before   []NodeState
	outcomes []engine.Outcomes
}

// NewRecording returns one with no transitions, which starts at a time in Unix microseconds.
func NewRecording(tree *Tree, start int64) *Recording {
	// A block is long enough to take less room than its records do.
	const shortestBlock, recordsPerNode = 4096, 8
	return &Recording{
		Tree:     tree,
		Start:    start,
		totals:   make([]NodeState, tree.Len()+1),
		blockLen: max(shortestBlock, recordsPerNode*tree.Len()),
	}
}

// Placeholder returns an empty recording, to show until there is a real one.
func Placeholder() *Recording {
	const description = `<root><BehaviorTree ID="Robot"><Unknown name="no tree yet" _uid="1"/></BehaviorTree></root>`
	tree, _ := ParseTree(description) // The constant is well formed.
	return NewRecording(tree, 0)
}

func timeOf(offset int64) engine.Time { return engine.Time(offset) * engine.Time(time.Microsecond) }

// Len counts the transitions.
func (r *Recording) Len() int { return len(r.records) / RecordSize }

// At returns a transition.
func (r *Recording) At(index int) Transition {
	record := r.records[index*RecordSize:][:RecordSize]
	statuses := record[RecordSize-1]
	return Transition{
		Time:    timeOf(recordOffset(record)),
		Node:    engine.NodeID(RecordUID(record)),
		From:    engine.Status(statuses >> statusBits & statusMask),
		To:      engine.Status(statuses & statusMask),
		Reading: Reading(statuses >> (2 * statusBits)),
	}
}

// Stamp returns the time that the robot gave a transition, in Unix microseconds.
func (r *Recording) Stamp(index int) int64 {
	i, found := slices.BinarySearchFunc(r.stepsBack, index, func(s stepBack, index int) int { return s.index - index })
	if found {
		return r.Start + r.stepsBack[i].offset
	}
	return r.Start + time.Duration(r.At(index).Time).Microseconds()
}

// Extra returns the text that the robot's program or the link attached to a transition, if any.
func (r *Recording) Extra(index int) string {
	i, found := slices.BinarySearchFunc(r.extras, index, func(e extra, index int) int { return e.index - index })
	if !found {
		return ""
	}
	return r.extras[i].text
}

// Doubt returns the other nodes that a transition may just as well be about. Only a log without uids has any.
func (r *Recording) Doubt(index int) []engine.NodeID {
	i, found := slices.BinarySearchFunc(r.doubts, index, func(d doubt, index int) int { return d.index - index })
	if !found {
		return nil
	}
	return r.doubts[i].others
}

// Doubts counts the transitions that have a Doubt.
func (r *Recording) Doubts() int { return len(r.doubts) }

// End returns the time at which it ends.
func (r *Recording) End() engine.Time { return max(timeOf(r.latest), r.Until) }

// Totals returns what each node has done in all of it, by NodeID. The caller must not change it.
func (r *Recording) Totals() []NodeState { return r.totals }

// IndexAt counts the transitions up to and at a time.
func (r *Recording) IndexAt(at engine.Time) int {
	return sort.Search(r.Len(), func(i int) bool { return r.At(i).Time > at })
}

// Reserve makes room for so many more transitions.
func (r *Recording) Reserve(transitions int) {
	r.records = slices.Grow(r.records, transitions*RecordSize)
}

// Add appends a transition, at so many microseconds since the start. Its old status is the node's last.
func (r *Recording) Add(offset int64, uid uint16, to engine.Status) error {
	return r.addByUID(offset, uid, to, AsLogged)
}

func (r *Recording) addByUID(offset int64, uid uint16, to engine.Status, reading Reading) error {
	node := r.Tree.Node(uid)
	if node == 0 {
		return fmt.Errorf("transition %d is about uid %d, which the tree does not have", r.Len()+1, uid)
	}
	return r.Append(offset, Transition{Node: node, From: r.totals[node].Status, To: to, Reading: reading})
}

// Append is Add for a log that gives the old status too. The offset takes the place of the transition's Time.
func (r *Recording) Append(offset int64, t Transition) error {
	index := r.Len()
	switch {
	case max(t.From, t.To) > engine.Skipped:
		return fmt.Errorf("transition %d has the status %d, which is none of 0 to 4", index+1, max(t.From, t.To))
	case offset >= MaxOffset || offset < -MaxOffset:
		return fmt.Errorf("transition %d is years away from the start", index+1)
	case index == MaxTransitions:
		return errors.New("there are more transitions than the limit of 200,000,000")
	}
	if index == len(r.blocks)*r.blockLen {
		r.blocks = append(r.blocks, block{before: slices.Clone(r.totals), outcomes: make([]engine.Outcomes, len(r.totals))})
	}
	if offset < r.latest {
		r.stepsBack = append(r.stepsBack, stepBack{index: index, offset: offset})
	}
	r.latest = max(r.latest, offset)
	statuses := byte(t.Reading)<<(2*statusBits) | byte(t.From<<statusBits|t.To)
	r.records = appendRecord(r.records, r.latest, uint16(t.Node), statuses)
	t.Time = timeOf(r.latest)
	outcome := t.Outcome()
	r.totals[t.Node].apply(index, t, outcome)
	// This is engine.OutcomesOf without its loop, which would make reading a log a tenth slower.
	r.blocks[len(r.blocks)-1].outcomes[t.Node] |= 1 << outcome
	return nil
}

// JoinTick says that the last transition is in the same tick as the one before, however long the node took.
func (r *Recording) JoinTick() {
	if last := r.Len() - 1; last > 0 && !r.followsAtOnce(last) {
		r.stalls = append(r.stalls, last)
	}
}

// AddDoubt says that the last transition may be about some other nodes instead.
func (r *Recording) AddDoubt(others []engine.NodeID) {
	r.doubts = append(r.doubts, doubt{index: r.Len() - 1, others: others})
}

// AddExtra attaches a text to the last transition, which must have none yet.
func (r *Recording) AddExtra(text string) {
	r.extras = append(r.extras, extra{index: r.Len() - 1, text: text})
}

// AddGap says that transitions may be missing after the last one. Only a FaultyRecord and a DamagedLog have an error.
func (r *Recording) AddGap(cause GapCause, err error) {
	r.Gaps = append(r.Gaps, Gap{Before: r.Len(), Time: r.End(), Cause: cause, Err: err})
}

// mostDamage is how many damaged places a log may have. One with more is probably out of step, and then the records
// that pass for good are chance.
const mostDamage = 1000

// PassOver leaves a gap for a record of a log that cannot be used. Those in a row share one. It returns an error if the
// log is not worth reading on.
func (r *Recording) PassOver(fault error) error {
	if last := len(r.Gaps) - 1; last >= 0 && r.Gaps[last].Before == r.Len() {
		return nil
	}
	if len(r.Gaps) >= mostDamage {
		return fmt.Errorf("it is damaged in over 1,000 places, the first being %w", r.Gaps[0].Err)
	}
	r.AddGap(DamagedLog, fault)
	return nil
}

// Snapshot returns a copy of it as it is now, which another goroutine can read while this one grows. The
// transitions are shared and not copied, since they never change.
func (r *Recording) Snapshot() *Recording {
	snapshot := *r
	snapshot.Gaps = slices.Clip(r.Gaps)
	snapshot.records = slices.Clip(r.records)
	snapshot.extras = slices.Clip(r.extras)
	snapshot.doubts = slices.Clip(r.doubts)
	snapshot.stalls = slices.Clip(r.stalls)
	snapshot.stepsBack = slices.Clip(r.stepsBack)
	snapshot.totals = slices.Clone(r.totals)
	snapshot.blocks = slices.Clone(r.blocks)
	if len(snapshot.blocks) > 0 {
		unfinished := &snapshot.blocks[len(snapshot.blocks)-1]
		unfinished.outcomes = slices.Clone(unfinished.outcomes)
	}
	return &snapshot
}

// CatchUp makes a snapshot into a later one of the same recording, in constant time. Its cursors stay valid.
func (r *Recording) CatchUp(later *Recording) { *r = *later }

// IsContinuedBy reports whether another recording only adds to this one, so that this one could catch up with it.
func (r *Recording) IsContinuedBy(later *Recording) bool {
	sameGap := func(a, b Gap) bool { return a.Before == b.Before }
	keepsGaps := len(later.Gaps) >= len(r.Gaps) && slices.EqualFunc(r.Gaps, later.Gaps[:len(r.Gaps)], sameGap)
	return r.Tree == later.Tree && r.Start == later.Start && keepsGaps && bytes.HasPrefix(later.records, r.records)
}
