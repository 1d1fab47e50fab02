package link

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/robot"
)

// Watch gathers a link's updates. The zero Watch has heard nothing.
type Watch struct {
	State State
	Why   string // the link is down, or something is amiss although it is live
	Hooks Hooks
	Heard time.Time // the robot last answered
	// Runs has a recording for each tree that the robot has had, oldest first.
	Runs []*Run

	joined bool // no statuses have come on this connection yet
}

// Run is a recording with the blackboards that were seen during it.
type Run struct {
	*robot.Recording
	boards []Boards
	bytes  int
}

// Boards is the robot's blackboards, from when they were first seen so until when they last were.
type Boards struct {
	From, Until engine.Time
	Entries     []Entry
}

// Bounds on what a watch keeps. A run that is full is followed by a new one, and the oldest are dropped.
const (
	runTransitions = 10_000_000
	mostRuns       = 4
	boardBytes     = 16 << 20
)

// robotBuffer is how many transitions the robot keeps between two polls.
const robotBuffer = 1_000

// Current returns the run that is growing, or nil.
func (w *Watch) Current() *Run {
	if len(w.Runs) == 0 {
		return nil
	}
	return w.Runs[len(w.Runs)-1]
}

// Describe says how the link stands.
func (w *Watch) Describe() string {
	switch w.State {
	case Connecting:
		return "Connecting."
	case Down:
		return "The link is down: " + w.Why + ". Trying again."
	case HeldOff:
		return "Holding off: a client that has gone left " + prose.Count(len(w.Hooks.Foreign), "hook") + " on the robot. Any request wakes them, and they can pause it; " +
			"with no more requests they lapse in 5 s."
	}
	text := "Connected."
	if len(w.Hooks.Foreign) > 0 {
		text = "Another client has " + prose.Count(len(w.Hooks.Foreign), "hook") + " on the robot. If it has gone, watching keeps them awake."
	}
	if w.Why != "" {
		text += " But " + w.Why + "."
	}
	return text
}

// Take adds an update.
func (w *Watch) Take(u Update) {
	if u.State != Live || u.Why != "" || u.HasBoards || u.Tree != nil {
		w.Why = u.Why
	}
	if w.State, w.Hooks = u.State, u.Hooks; u.State != Live {
		return
	}
	w.Heard = time.Now()
	run := w.Current()
	switch {
	case u.Tree != nil && run != nil && run.Tree == u.Tree && u.Restarted:
		run.AddGap("The robot restarted")
	case u.Tree != nil && run != nil && run.Tree == u.Tree:
		run.AddGap("The link was down")
	case u.Tree != nil || run.Len() >= runTransitions:
		run = &Run{Recording: robot.NewRecording(cmp.Or(u.Tree, w.tree()), u.Base)}
		w.Runs, w.joined = append(slices.Clone(w.Runs[max(0, len(w.Runs)-mostRuns+1):]), run), true
	}
	if u.Tree != nil {
		w.joined = true
		return
	}
	gaps := len(run.Gaps)
	if len(u.Records) >= robotBuffer*robot.RecordSize {
		run.AddGap("The robot's buffer of 1,000 transitions overflowed, and it dropped the older ones")
	}
	if w.joined {
		run.catchUp(u, u.Base)
	}
	if err := run.AddRecords(u.Records, u.Base-run.Start); err != nil {
		run.AddGap("The robot sent a faulty record: " + err.Error())
	}
	if corrected := run.catchUp(u, u.Now); corrected > 0 && len(run.Gaps) == gaps {
		run.Gaps = append(run.Gaps, robot.Gap{Before: run.Len() - corrected, Time: run.End(), Why: "Transitions were missed; the next ones are put in from the robot's statuses"})
	}
	w.joined, run.Until = false, max(run.Until, engine.Time(min(u.Now-run.Start, 1<<47))*engine.Time(time.Microsecond))
	if u.HasBoards {
		run.keep(u.Boards)
	}
}

func (w *Watch) tree() *robot.Tree {
	if run := w.Current(); run != nil {
		return run.Tree
	}
	return nil
}

// catchUp makes a transition for each status that no record explains, and counts them.
func (r *Run) catchUp(u Update, at int64) (made int) {
	const statusSize, wasReset = 3, 10
	recorded := map[uint16]bool{}
	for record := range slices.Chunk(u.Records[:len(u.Records)/robot.RecordSize*robot.RecordSize], robot.RecordSize) {
		recorded[binary.LittleEndian.Uint16(record[6:])] = true
	}
	type change struct {
		node   engine.NodeID
		status engine.Status
	}
	var changes []change
	for rest := u.Statuses; len(rest) >= statusSize; rest = rest[statusSize:] {
		uid, status := binary.LittleEndian.Uint16(rest), engine.Status(rest[2])
		if status >= wasReset {
			status = engine.Idle
		}
		if node := r.Node(uid); node != 0 && !recorded[uid] && r.Totals()[node].Status != status {
			changes = append(changes, change{node, status})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return int(a.node - b.node) })
	for _, c := range changes {
		if r.Add(at-r.Start, r.UID(c.node), c.status) == nil {
			r.Extras[r.Len()-1] = "seen in the robot's statuses; the time is a guess"
			made++
		}
	}
	return made
}

func sizeOf(entries []Entry) (bytes int) {
	for _, entry := range entries {
		bytes += 48 + len(entry.Key) + len(entry.Value)
	}
	return bytes + 64
}

func (r *Run) keep(entries []Entry) {
	if last := len(r.boards) - 1; last >= 0 && slices.Equal(r.boards[last].Entries, entries) {
		r.boards[last].Until = r.End()
		return
	}
	r.boards, r.bytes = append(r.boards, Boards{r.End(), r.End(), entries}), r.bytes+sizeOf(entries)
	for r.bytes > boardBytes && len(r.boards) > 1 {
		r.bytes -= sizeOf(r.boards[0].Entries)
		r.boards[0], r.boards = Boards{}, r.boards[1:]
	}
}

// BoardsAt returns the blackboards as they were last seen before a time. It reports false if none are kept.
func (r *Run) BoardsAt(at engine.Time) (Boards, bool) {
	after := sort.Search(len(r.boards), func(i int) bool { return r.boards[i].From > at })
	if after == 0 {
		return Boards{}, false
	}
	return r.boards[after-1], true
}
