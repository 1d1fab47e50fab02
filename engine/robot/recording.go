package robot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"bttui/engine"
)

// RecordSize is the size of a transition in a .btlog and on the wire: six bytes of microseconds since the
// start, two of uid and one of the new status.
const RecordSize = 9

// MaxTransitions is how many a recording may hold.
const MaxTransitions = 200_000_000

// Recording is one run of one tree. It only grows.
//
// It keeps each record in nine bytes still, but with bttui's uid, the old status beside the new, and a time
// that never goes back. So any one can be read by itself, in either direction.
type Recording struct {
	*Tree
	Start int64 // Unix microseconds
	// Until is how long it is known to have gone on, if that is beyond its last transition.
	Until engine.Time
	Gaps  []Gap
	// Extras is a text that the program or the link attached to some transitions, by index.
	Extras map[int]string

	records  []byte
	stepped  []stepBack
	latest   int64
	end      []NodeState
	blocks   []block
	blockLen int
}

// Gap is a place at which transitions are, or may be, missing.
type Gap struct {
	Before int // the index of the next transition
	Time   engine.Time
	Why    string
}

// stepBack is the true time of a transition that the robot stamped earlier than one before it.
type stepBack struct {
	index  int
	offset int64
}

// block is how things stood before each blockLen transitions, and what each node did in them.
type block struct {
	nodes []NodeState
	did   []engine.Outcomes
}

// Transition is one change of status.
type Transition struct {
	Time     engine.Time
	Node     engine.NodeID
	From, To engine.Status
}

// Outcome returns what the transition shows its node to have done. A reset after a result is Unticked.
func (t Transition) Outcome() engine.Outcome {
	switch {
	case t.From == t.To:
		return engine.Unticked
	case t.From == engine.Running && t.To == engine.Idle:
		return engine.Halted
	}
	return engine.Did(t.To)
}

// NodeState is what a node has done up to some transition.
type NodeState struct {
	Since  engine.Time   // its last outcome
	Spent  time.Duration // RUNNING, in the runs that have ended
	Counts [engine.Halted + 1]uint32
	Index  int32 // of the transition of its last outcome
	Status engine.Status
	Last   engine.Outcome
}

func (n *NodeState) apply(index int, t Transition) engine.Outcome {
	outcome := t.Outcome()
	if n.Status = t.To; outcome != engine.Unticked {
		if t.From == engine.Running {
			n.Spent += t.Time.Sub(n.Since)
		}
		n.Counts[outcome]++
		n.Since, n.Index, n.Last = t.Time, int32(index), outcome
	}
	return outcome
}

// Running returns the time that the node has spent RUNNING up to a moment.
func (n *NodeState) Running(now engine.Time) time.Duration {
	if n.Status == engine.Running {
		return n.Spent + now.Sub(n.Since)
	}
	return n.Spent
}

// NewRecording returns one with no transitions.
func NewRecording(tree *Tree, start int64) *Recording {
	const fewest, perNode = 4096, 8 // so that the blocks take less room than the records
	return &Recording{Tree: tree, Start: start, Extras: map[int]string{}, end: make([]NodeState, tree.Len()+1), blockLen: max(fewest, perNode*tree.Len())}
}

// Len counts the transitions.
func (r *Recording) Len() int { return len(r.records) / RecordSize }

func offsetIn(record []byte) int64 { return int64(binary.LittleEndian.Uint64(record)<<16) >> 16 } // a clock set back wraps

// At returns a transition.
func (r *Recording) At(index int) Transition {
	record := r.records[index*RecordSize:][:RecordSize]
	return Transition{
		engine.Time(offsetIn(record)) * engine.Time(time.Microsecond), engine.NodeID(binary.LittleEndian.Uint16(record[6:])),
		engine.Status(record[8] >> 4), engine.Status(record[8] & 15),
	}
}

// Stamp returns the time that the robot gave a transition, in Unix microseconds.
func (r *Recording) Stamp(index int) int64 {
	if i, found := slices.BinarySearchFunc(r.stepped, index, func(s stepBack, index int) int { return s.index - index }); found {
		return r.Start + r.stepped[i].offset
	}
	return r.Start + time.Duration(r.At(index).Time).Microseconds()
}

// End returns the time at which it ends.
func (r *Recording) End() engine.Time {
	return max(engine.Time(r.latest)*engine.Time(time.Microsecond), r.Until)
}

// Totals returns what each node has done in all of it, by bttui's uid. The caller must not change it.
func (r *Recording) Totals() []NodeState { return r.end }

// IndexAt counts the transitions up to and at a time.
func (r *Recording) IndexAt(at engine.Time) int {
	return sort.Search(r.Len(), func(i int) bool { return r.At(i).Time > at })
}

// Add appends a transition, at so many microseconds since the start.
func (r *Recording) Add(offset int64, uid uint16, to engine.Status) error {
	const longest = 1 << 47
	index, node := r.Len(), r.Node(uid)
	switch {
	case node == 0:
		return fmt.Errorf("transition %d is about uid %d, which the tree does not have", index+1, uid)
	case to > engine.Skipped:
		return fmt.Errorf("transition %d has the status %d, which is none of 0 to 4", index+1, to)
	case offset >= longest || offset < -longest:
		return fmt.Errorf("transition %d is years away from the start", index+1)
	case index == MaxTransitions:
		return errors.New("there are more transitions than the limit of 200,000,000")
	}
	if index == len(r.blocks)*r.blockLen {
		r.blocks = append(r.blocks, block{slices.Clone(r.end), make([]engine.Outcomes, len(r.end))})
	}
	if offset < r.latest {
		r.stepped = append(r.stepped, stepBack{index, offset})
	}
	r.latest = max(r.latest, offset)
	state := &r.end[node]
	r.records = append(binary.LittleEndian.AppendUint64(r.records, uint64(r.latest)|uint64(node)<<48), byte(state.Status<<4|to))
	outcome := state.apply(index, Transition{engine.Time(r.latest) * engine.Time(time.Microsecond), node, state.Status, to})
	r.blocks[len(r.blocks)-1].did[node] |= engine.OutcomesOf(outcome)
	return nil
}

// AddRecords appends whole records whose times count from base microseconds after the start.
func (r *Recording) AddRecords(records []byte, base int64) error {
	for ; len(records) >= RecordSize; records = records[RecordSize:] {
		if err := r.Add(base+offsetIn(records), binary.LittleEndian.Uint16(records[6:]), engine.Status(records[8])); err != nil {
			return err
		}
	}
	return nil
}

// AddGap says that transitions may be missing here.
func (r *Recording) AddGap(why string) { r.Gaps = append(r.Gaps, Gap{r.Len(), r.End(), why}) }

// Nothing returns an empty recording, to show until there is a real one.
func Nothing() *Recording {
	tree, _ := ParseTree(`<root><BehaviorTree ID="Robot"><Unknown name="no tree yet" _uid="1"/></BehaviorTree></root>`) // it is well formed
	return NewRecording(tree, 0)
}

// Frozen returns a copy of it as it is now, which another goroutine can read while this one grows.
func (r *Recording) Frozen() *Recording {
	frozen := *r
	frozen.end, frozen.blocks, frozen.Extras = slices.Clone(r.end), slices.Clone(r.blocks), nil
	if last := len(frozen.blocks) - 1; last >= 0 {
		frozen.blocks[last].did = slices.Clone(frozen.blocks[last].did)
	}
	return &frozen
}
