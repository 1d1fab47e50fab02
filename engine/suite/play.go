// Package suite plays scenarios from start to end with nobody at the keyboard: one for `bttui run`, or
// all those of some folders as tests.
package suite

import (
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/scenario"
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
	Breaches source.Problems // of the contract, by custom nodes
	Checks   int             // expectations and invariants that held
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
	checks   []scenario.Line     // that have been given
	made     map[source.Pos]bool // those of them that have come to an answer
}

// Play does the whole of a new session's scenario. If there is none, or it is all set-up, it then plays
// until the root finishes.
func Play(session *debug.Session, audience Audience) Result {
	p := &player{Session: session, Audience: audience, made: map[source.Pos]bool{}}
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
		if !moved && scenario.Has(line.Command, scenario.Moves) {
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
	standing := p.Invariants()
	for _, line := range p.checks {
		unchecked, stands := standing[line.Pos]
		switch _, later := line.Command.(scenario.At); {
		case stands && unchecked == "":
			p.Checks++
		case stands:
			p.fail(Unmet, source.Problemf(line.Pos, "%s: this was never checked: %s", line, unchecked))
		case p.made[line.Pos]:
		case later:
			p.fail(Unmet, source.Problemf(line.Pos, "%s: this was never checked: the run ended at %s", line, p.Machine().Now()))
		default:
			p.fail(Unmet, source.Problemf(line.Pos, "%s: this was dropped when the scenario went back to before it", line))
		}
	}
}

func (p *player) do(line scenario.Line, start func() error) {
	if p.Command != nil {
		p.Command(line)
	}
	if debug.IsCheck(line) {
		p.checks = append(p.checks, line)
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
	verdict, pos := Raised, entry.Pos
	switch entry.What {
	case debug.Met:
		p.Checks++
		p.made[pos] = true
	case debug.Unmet:
		verdict, p.made[pos] = Unmet, true
	case debug.Raised:
		pos = p.Tree().Spec(entry.Node).Pos
	case debug.Notice:
		if spec := p.Tree().Spec(max(entry.Node, engine.Root)); entry.Cause.Reason != 0 && spec.Kind.Origin == engine.Custom {
			if breach := source.Problemf(spec.Pos, "%s", entry.Text); len(p.Breaches) < mostExplained && !slices.Contains(p.Breaches, breach) {
				p.Breaches = append(p.Breaches, breach)
			}
		}
	default:
	}
	if entry.IsFailure() {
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
