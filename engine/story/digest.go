package story

import (
	"cmp"
	"slices"
	"time"

	"bttui/engine"
)

// Line is some stints of one node that ended alike. One with a Count of 0 stands for a stretch that is left out.
type Line struct {
	First, Last Stint
	Count       int
	// Busy is how long they lasted together.
	Busy time.Duration
}

func lineOf(stint Stint) Line {
	if stint.Node == 0 {
		return Line{}
	}
	return Line{First: stint, Last: stint, Count: 1, Busy: stint.To.Sub(stint.From)}
}

// add joins a later line that ended alike. One for a stretch that is left out is alike only to another such.
func (l *Line) add(later Line) {
	l.Last = later.Last
	l.Count += later.Count
	l.Busy += later.Busy
}

// addStint is add for one stint, which it copies only once.
func (l *Line) addStint(later *Stint) {
	l.Last = *later
	l.Count++
	l.Busy += later.To.Sub(later.From)
}

// Passage is one line, or several that came round more than once in the same order. Each then holds all its rounds.
type Passage struct {
	Lines  []Line
	Rounds int
}

// Digest gathers the stints of a run. Its memory is bounded however long that is.
type Digest struct {
	isAction func(engine.NodeID) bool
	// totals has a line for each outcome of each node, by uid. It is nil for an outcome that the node has not had.
	totals [][engine.Halted + 1]*Line
	// actions are the stints that may be listed one by one. One with no Node stands for those that were dropped.
	actions []Stint
}

const (
	// ceaseless is how often an action can end alike before it is taken to go on all the time.
	ceaseless = 1000
	// frequent is how often it must succeed to be taken so if the page is full.
	frequent   = 10
	mostStints = 40_000
	// longestRound is the most lines that are looked for again.
	longestRound = 12
)

// NewDigest returns an empty one. It totals every node, and lists the actions.
func NewDigest(tree *engine.Tree, isAction func(engine.NodeID) bool) *Digest {
	return &Digest{isAction: isAction, totals: make([][engine.Halted + 1]*Line, tree.Len()+1)}
}

// Add takes the stints in the order of their ends.
func (d *Digest) Add(stint Stint) {
	total := d.totals[stint.Node][stint.Outcome]
	if total == nil {
		total = &Line{First: stint}
		d.totals[stint.Node][stint.Outcome] = total
	}
	total.addStint(&stint)
	if total.Count > ceaseless || !d.isAction(stint.Node) {
		return
	}
	if len(d.actions) == mostStints {
		const kept = mostStints / 4
		d.actions = slices.Replace(d.actions, kept, mostStints-kept, Stint{Order: d.actions[kept].Order})
	}
	d.actions = append(d.actions, stint)
}

// Total returns all the stints in which a node had an outcome.
func (d *Digest) Total(node engine.NodeID, outcome engine.Outcome) Line {
	if total := d.totals[node][outcome]; total != nil {
		return *total
	}
	return Line{}
}

// Page returns what the actions did, in the order of their starts and in at most so many passages. While they are more
// than half of that, it takes the most frequent success out as routine, such as a planner's. As a last resort it leaves
// out the middle.
func (d *Digest) Page(most int) (passages []Passage, routine []Line) {
	const mostTakenOut = 12
	stints := slices.Clone(d.actions)
	sortByStart(stints)
	candidates := d.routineCandidates()
	taken := 0
	for taken < len(candidates) && candidates[taken].Count > ceaseless {
		taken++
	}
	limit := min(taken+mostTakenOut, len(candidates))
	var lines []Line
	for ; ; taken++ {
		lines = appendWithout(lines[:0], stints, candidates[:taken])
		if taken == limit || joinsInto(lines, most/2) {
			break
		}
	}
	passages = join(lines)
	if len(passages) > most {
		// The end of a run says most about it.
		atStart := most / 3
		atEnd := most - atStart - 1
		passages = slices.Replace(passages, atStart, len(passages)-atEnd, Passage{Lines: []Line{{}}, Rounds: 1})
	}
	routine = candidates[:taken]
	slices.SortFunc(routine, func(a, b Line) int { return cmp.Compare(a.First.Order, b.First.Order) })
	return passages, routine
}

// routineCandidates returns the totals that could be told apart from the rest, the most frequent first.
func (d *Digest) routineCandidates() (lines []Line) {
	for node, totals := range d.totals {
		for _, total := range totals {
			if total == nil {
				continue
			}
			isFrequentSuccess := total.Count >= frequent && total.First.Outcome == engine.Did(engine.Success)
			if (isFrequentSuccess || total.Count > ceaseless) && d.isAction(engine.NodeID(node)) {
				lines = append(lines, *total)
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Count, a.Count) })
	return lines
}

// deed is what repeats of a stint have in common.
type deed struct {
	node    engine.NodeID
	outcome engine.Outcome
}

func (s Stint) deed() deed { return deed{node: s.Node, outcome: s.Outcome} }

// appendWithout adds the lines of some stints that are not routine. Neighbours that are alike share one.
func appendWithout(lines []Line, stints []Stint, routine []Line) []Line {
	isRoutine := map[deed]bool{}
	for _, line := range routine {
		isRoutine[line.First.deed()] = true
	}
	for _, stint := range stints {
		switch last := len(lines) - 1; {
		case isRoutine[stint.deed()]:
		case last >= 0 && endedAlike(lines[last].First, stint):
			lines[last].add(lineOf(stint))
		default:
			lines = append(lines, lineOf(stint))
		}
	}
	return lines
}

func endedAlike(a, b Stint) bool {
	return a.deed() == b.deed() && a.Code == b.Code && a.Halt.By == b.Halt.By
}

// join makes one passage of each group of lines that comes round often enough to be worth it.
func join(lines []Line) (passages []Passage) {
	for len(lines) > 0 {
		length, rounds := bestRound(lines)
		passage := Passage{Lines: slices.Clone(lines[:length]), Rounds: rounds}
		for i := length; i < length*rounds; i++ {
			passage.Lines[i%length].add(lines[i])
		}
		passages = append(passages, passage)
		lines = lines[length*rounds:]
	}
	return passages
}

// joinsInto reports whether join would make at most so many passages.
func joinsInto(lines []Line, most int) bool {
	for ; len(lines) > 0 && most > 0; most-- {
		length, rounds := bestRound(lines)
		lines = lines[length*rounds:]
	}
	return len(lines) == 0
}

// bestRound finds the group at the start of some lines whose repeats take the most of them away.
func bestRound(lines []Line) (length, rounds int) {
	const leastSaved = 4
	length, rounds = 1, 1
	saved := leastSaved - 1
	for n := 2; n <= longestRound; n++ {
		end := n
		for end < len(lines) && endedAlike(lines[end].First, lines[end-n].First) && lines[end].Count == lines[end-n].Count {
			end++
		}
		if repeated := (end/n - 1) * n; repeated > saved {
			saved = repeated
			length = n
			rounds = end / n
		}
	}
	return length, rounds
}
