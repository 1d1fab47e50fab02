package explore

// Chooser answers the questions of one step: as its trial says, and beyond that with the first option, leaving a trial
// for each other one.
type Chooser struct {
	// worker is nil while a path is followed.
	worker *worker
	trial  trial
	// expected holds the answers that are still to be given, with the next one last.
	expected []*answer
	asked    int32
	gaveUp   bool
}

// trial is one step to play.
type trial struct {
	from    *openStop
	answers *answer
	// explored is how many of its first questions have their trials already, and place is the hash at the last of those.
	explored int32
	// surprises counts the answers since the start of the search that were not the first option.
	surprises int32
	place     uint64
}

// mostUnscripted bounds the questions of a followed step after its last answer, since that step may never end.
const mostUnscripted = 200_000

func (c *Chooser) expect(answers *answer) {
	c.expected = c.expected[:0]
	for next := answers; next != nil; next = next.earlier {
		c.expected = append(c.expected, next)
	}
	c.asked = 0
	c.gaveUp = false
}

// Ask returns one of so many options, counted from 0. The most ordinary should come first. If it reports false, the step
// is not worth playing on, and should end as soon as it can.
func (c *Chooser) Ask(options int) (option int, goOn bool) {
	switch last := len(c.expected) - 1; {
	case c.gaveUp:
		return 0, false
	case options < 2:
		return 0, true
	case last >= 0 && c.expected[last].question == c.asked:
		option = int(c.expected[last].option)
		c.expected = c.expected[:last]
	case last >= 0:
	case c.worker == nil:
		c.gaveUp = c.asked > mostUnscripted
	case c.asked >= c.trial.explored:
		c.gaveUp = !c.worker.branch(options)
	}
	c.asked++
	if c.asked == c.trial.explored && c.worker != nil {
		c.worker.resume()
	}
	return option, !c.gaveUp
}

// GaveUp reports whether Ask has said that the step is not worth playing on.
func (c *Chooser) GaveUp() bool { return c.gaveUp }

// IsPastPath reports whether a path is being followed, and the step has had the last of its answers that are not first options.
func (c *Chooser) IsPastPath() bool { return c.worker == nil && len(c.expected) == 0 }

// Path returns the way to this point of the step. Following it goes on to the step's end with first options.
func (c *Chooser) Path() Path {
	return Path{last: &stop{from: c.trial.from.stop, answers: c.trial.answers}}
}
