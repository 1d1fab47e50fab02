// Package explore is the search that every question about all runs shares. It knows nothing of trees: a Model takes
// steps, and asks a Chooser wherever a step could go several ways.
//
// The search goes breadth first, so what it finds has the fewest steps. A step cannot be copied half way, so each
// alternative plays it again from its start. Both the states between steps and those at each choice inside one are
// remembered by their hashes, and neither is explored twice. A large search uses several cores, each with its own model.
package explore

import (
	"math/bits"
	"slices"
)

// Model is something whose runs can be searched. A search uses it from one goroutine at a time.
type Model interface {
	// Step takes one step from the present state. It must depend on nothing but that state and the answers.
	Step(*Chooser) Outcome
	// Fingerprint hashes all that the model's future depends on. While a step waits for an answer, that includes
	// where in the step it is.
	Fingerprint() uint64
	// Store copies the state between two steps, and may share memory with an earlier one, or be given nil.
	Store(earlier State) State
	// Load goes to a state that any model of the same search has stored. Doing so twice in a row should be quick.
	Load(State)
}

// State is what a model has stored. It never changes.
type State interface {
	// Bytes estimates the memory that it adds to the earlier one.
	Bytes() int
}

// Outcome is how a step ended.
type Outcome uint8

// The outcomes.
const (
	GoesOn Outcome = iota // There can be another step.
	Ends                  // There is nothing more to find this way. That is also the outcome if the Chooser says to give up.
	Meets                 // It has come to what is sought.
)

// LongStepper is a Model of which one step can have any number of ticks, so that counting steps would not bound the work.
type LongStepper interface {
	Model
	// Visits counts the nodes that it has ever ticked.
	Visits() uint64
}

// stepsWorth takes a step, and also returns how many ordinary steps of some cost that was worth. It is at least 1.
func stepsWorth(model Model, chooser *Chooser, cost int) (Outcome, int) {
	long, canBeLong := model.(LongStepper)
	if !canBeLong {
		return model.Step(chooser), 1
	}
	before := long.Visits()
	outcome := model.Step(chooser)
	return outcome, max(1, int(long.Visits()-before)/cost)
}

// Debtor is a Model in which something may be owed, so that a run which goes on owing it for ever is sought too.
type Debtor interface {
	Model
	// TakeDebt describes the stretch of the run since it was last called, or since the state was loaded.
	TakeDebt() Debt
}

// Debt describes a stretch of a run.
type Debt struct {
	// Unbroken is set if the same thing was owed all through it.
	Unbroken bool
	// Waiting has a bit for each wait that was under way all through it. Waits end, so no real run goes round a loop in
	// which one is always under way.
	Waiting uint64
}

// Mix adds a number to a hash.
func Mix(hash, number uint64) uint64 {
	const a, b = 0x9e3779b97f4a7c15, 0xd1b54a32d192ed03
	high, low := bits.Mul64(hash^a, b)
	high, low = bits.Mul64(high^low^number, a)
	return high ^ low
}

// Path is the choices of a run from the start of a search.
type Path struct {
	last *stop
	// seed is that of a Wanderer's run, or 0.
	seed uint64
}

// stop is a state between two steps, with the way to it.
type stop struct {
	from    *stop
	answers *answer
}

// answer is a list of choices inside one step, last first. Each that it leaves out was the first option.
type answer struct {
	earlier          *answer
	question, option int32
}

// Steps counts the steps of the path.
func (p Path) Steps() (steps int) {
	for at := p.last; at != nil; at = at.from {
		steps++
	}
	return steps
}

// Follow takes the path's steps on a model that is in the state in which the search began.
func (p Path) Follow(model Model) (last Outcome) {
	var stops []*stop
	for at := p.last; at != nil; at = at.from {
		stops = append(stops, at)
	}
	if p.seed != 0 {
		model.(Wanderer).ChooseAtRandom(p.seed)
	}
	var chooser Chooser
	for _, at := range slices.Backward(stops) {
		chooser.expect(at.answers)
		last = model.Step(&chooser)
	}
	return last
}
