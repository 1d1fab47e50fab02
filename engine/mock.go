package engine

import (
	"slices"
	"time"

	"bttui/engine/script"
)

// Mock is the behaviour that the user gave a leaf, or a whole branch, in place of its own. It never changes.
type Mock struct {
	// Plays are taken one for each run of the node; the last repeats. A mock with none asks.
	Plays []Play
	Rank  Rank
	// Opaque makes it stand for the whole node, with its script attributes and the work of its Client, so that the node reads
	// and writes nothing. It is for a search, which never takes it off again.
	Opaque bool
}

// Rank orders mocks by how deliberately they were given.
type Rank uint8

// The ranks.
const (
	Usual       Rank = iota // It is bttui's default for a leaf that it has heard of.
	ProjectWide             // It comes from the project file.
	Wildcard                // It was given to every leaf with no other mock.
	Specific
)

// Play is how one run of a mocked node goes.
//
// In Factor, When and With, a name is one of the node's ports if that has a value, and otherwise a key.
type Play struct {
	Status Status
	After  time.Duration   // The node returns RUNNING for this long first.
	Ticks  int             // Or it returns RUNNING for this many ticks.
	Factor *script.Program // If it is set, After or Ticks is only the unit, and this says how many of those.
	When   *script.Program // If it is set, the result is FAILURE unless this is true.
	Code   string          // This is the name or number of the error code to fail with.
	With   []PortValue
	Do     *script.Program
	Again  int     // This many further runs go the same way.
	Choice *Choice // This is what else could happen, or nil. Only a search tries that.
}

// Wait is for how long a play returns RUNNING. Its fields are as After, Ticks and Factor are in a Play.
type Wait struct {
	Time   time.Duration
	Ticks  int
	Factor *script.Program
}

// Choice is what a play leaves open.
type Choice struct {
	// Others are the results that it may have in place of its Status.
	Others []Status
	// Longest is the end of the range that begins with the play's own wait. It is zero if there is no range.
	Longest Wait
	// Any stands for any result at any time, or none.
	Any bool
}

// PortValue is a value for a port.
type PortValue struct {
	Port  string
	Value *script.Program
}

// Asks reports whether the mock stops and asks the user.
func (m *Mock) Asks() bool { return len(m.Plays) == 0 }

// IsOpen reports whether the mock leaves anything for a search to choose.
func (m *Mock) IsOpen() bool {
	return slices.ContainsFunc(m.Plays, func(play Play) bool { return play.Choice != nil })
}

// IsAny reports whether the mock says no more than that anything can happen.
func (m *Mock) IsAny() bool {
	return len(m.Plays) == 1 && m.Plays[0].Choice != nil && m.Plays[0].Choice.Any
}

// Expressions yields those of the mock's scripts in which a name may be a port. They assign to nothing.
func (m *Mock) Expressions(yield func(*script.Program) bool) {
	for i := range m.Plays {
		play := &m.Plays[i]
		programs := []*script.Program{play.Factor, play.Longest().Factor, play.When}
		for _, output := range play.With {
			programs = append(programs, output.Value)
		}
		for _, program := range programs {
			if program != nil && !yield(program) {
				return
			}
		}
	}
}

// Shortest returns the play's own wait, which is the one that a plain run takes.
func (p *Play) Shortest() Wait { return Wait{Time: p.After, Ticks: p.Ticks, Factor: p.Factor} }

// Longest returns the end of the play's range of waits, or else its only wait.
func (p *Play) Longest() Wait {
	if p.Choice == nil || p.Choice.Longest == (Wait{}) {
		return p.Shortest()
	}
	return p.Choice.Longest
}

// Results returns all that the play can end in. RUNNING is among them if it may never end.
func (p *Play) Results() Outcomes {
	results := OutcomesOf(p.Status)
	switch {
	case p.When != nil:
		return Finishes
	case p.Choice == nil:
		return results
	case p.Choice.Any:
		return Finishes | Runs
	}
	return results | OutcomesOf(p.Choice.Others...)
}

// Condensed returns plays that do the same in fewer words: equal neighbours are joined, the last repeats anyway, and
// `running` has no end.
func Condensed(plays []Play) (joined []Play) {
	for _, play := range plays {
		if play.Status == Running {
			play.Ticks = 0
		}
		if last := len(joined) - 1; last >= 0 && joined[last].goesLike(play) {
			joined[last].Again += play.Again + 1
		} else {
			joined = append(joined, play)
		}
	}
	if len(joined) > 0 {
		joined[len(joined)-1].Again = 0
	}
	return joined
}

// goesLike reports whether two plays differ at most in how often they repeat.
func (p Play) goesLike(other Play) bool {
	sameResult := p.Status == other.Status && p.When == other.When && p.Code == other.Code && p.Choice == other.Choice
	return sameResult && p.Shortest() == other.Shortest() && p.Do == other.Do && slices.Equal(p.With, other.With)
}

// EndingIn returns a play with no wait and no choice that does what this one does in a tick in which it returns a status.
func (p *Play) EndingIn(status Status) Play {
	settled := Play{Status: status}
	if status.Done() {
		settled.With = p.With
		settled.Do = p.Do
	}
	if status == Failure {
		settled.Code = p.Code
	}
	return settled
}

// HasScripts reports whether any of its plays has a script or an expression.
func (m *Mock) HasScripts() bool {
	for range m.Expressions {
		return true
	}
	return slices.ContainsFunc(m.Plays, func(play Play) bool { return play.Do != nil })
}
