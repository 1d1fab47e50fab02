package explore

// worker plays trials on one model. It reads the search, and keeps to itself all that it finds until the round ends.
type worker struct {
	search  *Search
	model   Model
	debtor  Debtor // It is nil unless endless debts are sought.
	chooser Chooser
	// previous is the hash of the last state that the trial under way has been in.
	previous uint64

	// taken holds the search's trials that it has taken and not begun.
	taken []trial
	// trials are the one that it has begun last, and those that have come of that. It has played the first done of them.
	trials []trial
	done   int
	// work counts the states that it has hashed or loaded in this round.
	work int
	harvest
}

// harvest is what a worker has found in a round.
type harvest struct {
	states int
	// bytes estimates the memory of the stops, and stateBytes that of their states.
	bytes, stateBytes int
	stops             []*openStop
	links             []link
	found             Path
}

// openStop is a stop that has not been left yet, and so still needs its state.
type openStop struct {
	*stop
	state     State
	hash      uint64
	surprises int32
}

// run plays trials until it has done its share of a round. It plays those that it leaves before it begins another, since
// they start from the state that it has just loaded.
func (w *worker) run() {
	for w.work < w.search.share && w.found.last == nil {
		if w.done == len(w.trials) && !w.beginNext() {
			return
		}
		w.done++
		w.play(w.trials[w.done-1])
	}
}

// beginNext reports false if the search has no trial left.
func (w *worker) beginNext() bool {
	if len(w.taken) == 0 {
		w.taken = w.search.takeTrials()
	}
	if len(w.taken) == 0 {
		return false
	}
	w.trials = append(w.trials[:0], w.taken[0])
	w.done = 0
	w.taken = w.taken[1:]
	return true
}

func (w *worker) play(t trial) {
	w.model.Load(t.from.state)
	w.previous = t.from.hash
	c := &w.chooser
	c.trial = t
	c.expect(t.answers)
	outcome, worth := stepsWorth(w.model, c, w.search.cost())
	w.work += worth
	switch {
	case c.gaveUp || outcome == Ends:
	case outcome == Meets:
		w.found = c.Path()
	default:
		if hash, isNew := w.visit(true); isNew {
			state := w.model.Store(t.from.state)
			w.stops = append(w.stops, &openStop{stop: c.Path().last, state: state, hash: hash, surprises: t.surprises})
			w.bytes += stopBytes
			w.stateBytes += state.Bytes()
		}
	}
}

// resume is told that the trial has got back to the question at which it was left.
func (w *worker) resume() {
	w.previous = w.chooser.trial.place
	if w.debtor != nil {
		w.debtor.TakeDebt()
	}
}

// visit remembers the model's state, and reports whether it had not been seen.
func (w *worker) visit(endsStep bool) (hash uint64, isNew bool) {
	w.work++
	hash = w.model.Fingerprint()
	if w.search.options.LimitsSurprises {
		hash = Mix(hash, uint64(w.chooser.trial.surprises))
	}
	isNew = w.search.seen.add(hash)
	if isNew {
		w.states++
	}
	if w.debtor != nil {
		if debt := w.debtor.TakeDebt(); debt.Unbroken {
			w.links = append(w.links, link{from: w.previous, to: hash, waiting: debt.Waiting, way: w.chooser.Path(), endsStep: endsStep})
		}
	}
	w.previous = hash
	return hash, isNew
}

// branch leaves a trial for each option of a question but the first. It reports false if another trial has been at this
// choice before, or if the rest of this one has to wait for the next round.
func (w *worker) branch(options int) bool {
	c := &w.chooser
	limits := &w.search.options
	mayBranch := !limits.LimitsSurprises || int(c.trial.surprises) < limits.MostSurprises
	// With nothing to leave, a hash only serves to notice a step that goes round in circles.
	if !mayBranch && int(c.asked) < limits.Size {
		return true
	}
	next := c.trial
	// A trial is put off only once it has got somewhere, so that each round makes progress.
	if w.work > 2*w.search.share && w.previous != next.from.hash && w.previous != next.place {
		next.explored = c.asked
		next.place = w.previous
		w.trials = append(w.trials, next)
		return false
	}
	hash, isNew := w.visit(false)
	for option := 1; isNew && mayBranch && option < options; option++ {
		next.answers = &answer{earlier: c.trial.answers, question: c.asked, option: int32(option)}
		next.explored = c.asked + 1
		next.surprises = c.trial.surprises + 1
		next.place = hash
		w.trials = append(w.trials, next)
	}
	return isNew
}
