package explore

// link is a stretch of a run between two states, all through which something was owed.
type link struct {
	from, to uint64
	waiting  uint64 // See Debt.
	// way leads through the stretch.
	way Path
	// endsStep is set if the stretch ends between two steps, so that following the way goes no further.
	endsStep bool
}

// debtGraph is the links that a search has seen, among states that it numbers from 0.
type debtGraph struct {
	links []link
	// from and to hold the numbers of each link's states.
	from, to []int32
	numbers  map[uint64]int32
	// searchedAt is how many links there were when a loop was last looked for.
	searchedAt int
}

const linkBytes = 100

func (g *debtGraph) add(links []link) {
	if g.numbers == nil {
		g.numbers = map[uint64]int32{}
	}
	for _, added := range links {
		g.links = append(g.links, added)
		g.from = append(g.from, g.number(added.from))
		g.to = append(g.to, g.number(added.to))
	}
}

func (g *debtGraph) number(hash uint64) int32 {
	number, known := g.numbers[hash]
	if !known {
		number = int32(len(g.numbers))
		g.numbers[hash] = number
	}
	return number
}

// hasDoubled reports whether looking for a loop again is cheap against the work of the search so far.
func (g *debtGraph) hasDoubled() bool { return len(g.links) > 2*g.searchedAt }

// findLoop returns a way into a loop that a real run could go round for ever. It reports false if there is none.
//
// It drops each state from which no such loop can be reached, until there is none left to drop. A state stays only if it
// leads on to another that stays and, for each wait, to a link in which that wait is not under way.
func (g *debtGraph) findLoop() (Path, bool) {
	g.searchedAt = len(g.links)
	into := make([][]int32, len(g.numbers))
	var waits uint64
	for i, to := range g.to {
		into[to] = append(into[to], int32(i))
		waits |= g.links[i].waiting
	}
	dropped := make([]bool, len(g.numbers))
	for changed := true; changed; {
		changed = false
		g.dropDeadEnds(into, dropped)
		for rest := waits; rest != 0; rest &= rest - 1 {
			changed = g.dropStuckWaiting(into, dropped, rest&-rest) || changed
		}
	}
	return g.enterLoop(dropped)
}

func (g *debtGraph) stays(link int, dropped []bool) bool {
	return !dropped[g.from[link]] && !dropped[g.to[link]]
}

func (g *debtGraph) dropDeadEnds(into [][]int32, dropped []bool) {
	exits := make([]int32, len(dropped))
	for link := range g.links {
		if g.stays(link, dropped) {
			exits[g.from[link]]++
		}
	}
	var queue []int32
	for state := range dropped {
		if !dropped[state] && exits[state] == 0 {
			queue = append(queue, int32(state))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		dropped[queue[0]] = true
		for _, link := range into[queue[0]] {
			from := g.from[link]
			exits[from]--
			if exits[from] == 0 && !dropped[from] {
				queue = append(queue, from)
			}
		}
	}
}

// dropStuckWaiting drops the states from which a wait is under way for ever, and reports whether there were any.
func (g *debtGraph) dropStuckWaiting(into [][]int32, dropped []bool, wait uint64) (changed bool) {
	escapes := make([]bool, len(dropped))
	var queue []int32
	mark := func(state int32) {
		if !escapes[state] && !dropped[state] {
			escapes[state] = true
			queue = append(queue, state)
		}
	}
	for link := range g.links {
		if g.stays(link, dropped) && g.links[link].waiting&wait == 0 {
			mark(g.from[link])
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, link := range into[queue[0]] {
			mark(g.from[link])
		}
	}
	for state := range dropped {
		changed = changed || !dropped[state] && !escapes[state]
		dropped[state] = !escapes[state]
	}
	return changed
}

// enterLoop follows the earliest links that stay until it comes to a state for the second time, and on to the end of a step.
func (g *debtGraph) enterLoop(dropped []bool) (Path, bool) {
	exits := map[int32]int{}
	first := -1
	for link := len(g.links) - 1; link >= 0; link-- {
		if g.stays(link, dropped) {
			exits[g.from[link]] = link
			first = link
		}
	}
	if first < 0 {
		return Path{}, false
	}
	taken := map[int]bool{}
	link := first
	for ; !taken[link]; link = exits[g.to[link]] {
		taken[link] = true
	}
	// A loop that lies inside one step has no place to stop.
	for range taken {
		if g.links[link].endsStep {
			break
		}
		link = exits[g.to[link]]
	}
	return g.links[link].way, true
}
