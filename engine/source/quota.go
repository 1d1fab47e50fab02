package source

// Quota decides which problems of one tree are listed. A subtree is there once for each call, but its problems are listed
// once. A generated tree may repeat one fault without end, so each rule has a limit. The zero Quota is ready.
type Quota struct {
	listed map[Problem]bool
	counts map[Rule]int
}

// MostOfRule is how many problems of one rule are listed.
const MostOfRule = 1_000

// IsFull reports whether no more problems of a rule will be listed, so that there is no need to look for any.
func (q *Quota) IsFull(rule Rule) bool { return q.counts[rule] >= MostOfRule }

// Append adds a problem to a list, unless it has been listed or its rule is full. The last one of a rule says that it is.
func (q *Quota) Append(list Problems, problem Problem) Problems {
	if q.listed[problem] || q.IsFull(problem.Rule) {
		return list
	}
	if q.listed == nil {
		q.listed = map[Problem]bool{}
		q.counts = map[Rule]int{}
	}
	q.listed[problem] = true
	q.counts[problem.Rule]++
	if q.IsFull(problem.Rule) {
		problem.Message += "; no more than 1,000 of these are listed"
	}
	return append(list, problem)
}
