// Package suite plays scenarios from start to end with nobody at the keyboard: one for `bttui run`, or
// all those of some folders as tests.
package suite

import (
	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/scenario"
	"bttui/engine/source"
)

// Verdict is how a run went, as the program's exit status.
type Verdict int

// The verdicts.
const (
	Done     Verdict = 0
	Unmet    Verdict = 1 // an expectation failed, or a check or a search had bad news
	Unusable Verdict = 2 // an input could not be used
	Raised   Verdict = 3 // the tree raised an error
)

// Failure is one reason for a verdict other than Done.
type Failure struct {
	source.Problem
	// Number counts, from 1, the failures that happened at a moment of the run. It is 0 for any other.
	Number int
	At     debug.Moment
	Node   engine.NodeID // that it is about, or 0
	Why    []debug.Link
}

// Result is what came of a scenario.
type Result struct {
	Verdict  Verdict
	Failures []Failure
	Checks   int // expectations and invariants that held
}

// Audience follows a scenario as it plays. Any of its functions may be nil.
type Audience struct {
	Detail engine.Detail
	Entry  func(*debug.Entry)
	// Command hears of each line before it is done, and SetUp of the end of the set-up.
	Command func(scenario.Line)
	SetUp   func()
	// Gone is asked now and then, and ends the run by returning true.
	Gone func() bool
	// Explain asks for the Why of each failure.
	Explain bool
}

type player struct {
	*debug.Session
	Audience
	Result
	numbered int
}

// Play does the whole of a new session's scenario. If there is none, or it is all set-up, it then plays
// until the root finishes.
func Play(session *debug.Session, audience Audience) Result {
	p := &player{Session: session, Audience: audience}
	if err := p.CheckScenario(); err != nil {
		p.fail(Unusable, source.ProblemsOf(err, source.Pos{})...)
		return p.Result
	}
	p.Listen(p.hear, p.Detail)
	moved := false
	begin := func() {
		if moved = true; p.Audience.SetUp != nil {
			p.Audience.SetUp()
		}
	}
	for line, left := p.Upcoming(); left > 0 && p.Verdict <= Unmet; line, left = p.Upcoming() {
		if !moved && scenario.Moves(line.Command) {
			begin()
		}
		p.do(line, p.Follow)
	}
	if !moved && p.Verdict <= Unmet {
		begin()
		play := scenario.Line{Command: scenario.Play{}}
		p.do(play, func() error { return p.Do(play) })
	}
	if p.Verdict <= Unmet {
		p.checkEnd()
	}
	return p.Result
}

// checkEnd looks for what the scenario has left undone.
func (p *player) checkEnd() {
	if asker := p.Question(); asker != 0 {
		spec := p.Tree().Spec(asker)
		p.fail(Unusable, source.Problemf(spec.Pos, "the scenario ends while %s is waiting for an answer", spec.Label()))
	}
	held, untested := p.Invariants()
	p.Checks += held
	p.fail(Unmet, append(untested, p.UnmadeChecks()...)...)
}

func (p *player) do(line scenario.Line, start func() error) {
	if p.Command != nil {
		p.Command(line)
	}
	known := len(p.Failures)
	if err := start(); err != nil {
		p.fail(Unusable, source.ProblemsOf(err, line.Pos)...)
	}
	for p.Busy() {
		if p.Pump(1 << 20); p.Gone != nil && p.Gone() {
			p.Cancel()
			p.Verdict = Unusable
		}
	}
	for i := known; p.Explain && i < min(len(p.Failures), mostExplained); i++ {
		if failure := &p.Failures[i]; failure.Node != 0 {
			failure.Why = p.WhyAt(failure.Node, failure.At)
		}
	}
}

// mostExplained bounds the replays for a scenario that has gone wrong from some point on.
const mostExplained = 10

func (p *player) fail(verdict Verdict, problems ...source.Problem) {
	for _, problem := range problems {
		p.Verdict, p.Failures = max(p.Verdict, verdict), append(p.Failures, Failure{Problem: problem})
	}
}

func (p *player) hear(entry debug.Entry) {
	if entry.What == debug.Met {
		p.Checks++
	}
	if entry.IsFailure() {
		verdict, pos := Raised, entry.Pos
		if entry.What == debug.Unmet {
			verdict = Unmet
		} else if entry.What == debug.Raised {
			pos = p.Tree().Spec(entry.Node).Pos
		}
		p.numbered++
		p.Verdict = max(p.Verdict, verdict)
		p.Failures = append(p.Failures, Failure{Problem: source.Problem{Pos: pos, Message: entry.Text}, Number: p.numbered, At: p.Moment(), Node: entry.Node})
	}
	if p.Entry != nil {
		p.Entry(&entry)
	}
}

// Problems returns the failures without their particulars.
func (r *Result) Problems() source.Problems {
	problems := make(source.Problems, len(r.Failures))
	for i, failure := range r.Failures {
		problems[i] = failure.Problem
	}
	return problems
}
