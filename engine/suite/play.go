// Package suite plays scenarios from start to end with nobody at the keyboard: one for `bttui run`, or all those of
// some folders as tests.
package suite

import (
	"slices"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/why"
	"bttui/engine/explore/verify"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/engine/wording"
)

// Verdict is how a run went, as the program's exit status.
type Verdict int

// The verdicts.
const (
	Done      Verdict = 0
	Unmet     Verdict = 1 // an expectation failed, or a check or a search had bad news
	Unusable  Verdict = 2 // an input could not be used
	Raised    Verdict = 3 // the tree raised an error
	Undecided Verdict = 4 // a search gave up
)

// Failure is one reason for a verdict other than Done.
type Failure struct {
	source.Problem
	// Number counts, from 1, the failures that happened at a moment of the run. It is 0 for any other.
	Number int
	At     replay.Moment
	// Node is the one that it is about, or 0.
	Node engine.NodeID
	// Why holds the sentences that explain what that node did.
	Why []string

	// isShortfall is set if the node did something too seldom, or never.
	isShortfall bool
}

// Result is what came of a scenario.
type Result struct {
	Verdict  Verdict
	Failures []Failure
	// Breaches are those of the contract, by custom nodes.
	Breaches source.Problems
	// Checks counts the expectations and the invariants that held.
	Checks int
}

// Problems returns the failures without their particulars.
func (r *Result) Problems() source.Problems {
	problems := make(source.Problems, len(r.Failures))
	for i, failure := range r.Failures {
		problems[i] = failure.Problem
	}
	return problems
}

// fail adds failures that happened at no moment of the run.
func (r *Result) fail(verdict Verdict, problems ...source.Problem) {
	for _, problem := range problems {
		r.Verdict = max(r.Verdict, verdict)
		r.Failures = append(r.Failures, Failure{Problem: problem})
	}
}

// canGoOn reports whether the rest of the scenario is still worth playing.
func (r *Result) canGoOn() bool { return r.Verdict <= Unmet }

// Observer follows a scenario as it plays. Any of its functions may be nil.
type Observer struct {
	// Detail and SkipsWrites are as in a replay.Listener.
	Detail      engine.Detail
	SkipsWrites bool
	Entry       func(*replay.LogEntry)
	// Command hears of each line before it is done, and SetUp of the end of the set-up.
	Command func(scenario.Line)
	SetUp   func()
	// Gone is asked now and then, and ends the run by returning true.
	Gone func() bool
	// Explain asks for the Why of each failure.
	Explain bool
}

// workBetweenLooks is how many visits of nodes pass before the observer is asked again whether it has gone.
const workBetweenLooks = 1 << 20

// mostExplained bounds the replays for a scenario that has gone wrong from some point on.
const mostExplained = 10

type player struct {
	session  *debug.Session
	observer Observer
	meter    *task.Meter
	result   Result
	// numbered counts the failures that have a Number.
	numbered int
	// checks are those that have been given, and answered holds the positions of those that have come to an answer.
	checks   []scenario.Line
	answered map[source.Pos]bool
	// verified holds the positions of the rules that a `verify` has answered for.
	verified map[source.Pos]bool
	// pausedOnPurpose is set if the last line that ran the tree was an `until`, as in a run that was saved at a question.
	pausedOnPurpose bool
}

// Play does the whole of a new session's scenario. If there is none, or it is all set-up, it then plays until the
// root finishes.
func Play(session *debug.Session, observer Observer) Result {
	p := &player{session: session, observer: observer, answered: map[source.Pos]bool{}, verified: map[source.Pos]bool{}}
	p.meter = task.Every(workBetweenLooks, func(task.Progress) bool { return !p.observerIsGone() })
	p.result.fail(Unusable, source.ProblemsOf(session.CheckScenario(), source.Pos{})...)
	session.Listen(replay.Listener{Hear: p.hear, Detail: observer.Detail, SkipsWrites: observer.SkipsWrites})

	lines := session.Files().Scenario
	setUp := len(session.Files().SetUp())
	p.followUpTo(setUp)
	if p.result.canGoOn() && observer.SetUp != nil {
		observer.SetUp()
	}
	p.followUpTo(len(lines))
	if p.result.canGoOn() && setUp == len(lines) {
		play := scenario.Line{Command: scenario.Play{}}
		p.do(play, func(meter *task.Meter) (debug.Result, error) { return session.Do(meter, play) })
	}
	if p.result.canGoOn() {
		p.checkEnd()
	}
	return p.result
}

func (p *player) observerIsGone() bool { return p.observer.Gone != nil && p.observer.Gone() }

// followUpTo does the scenario's lines until so many of them are done.
func (p *player) followUpTo(lines int) {
	for p.session.LinesDone() < lines && p.result.canGoOn() {
		line, _ := p.session.Upcoming()
		p.do(line, p.session.Follow)
	}
}

func (p *player) do(line scenario.Line, run func(*task.Meter) (debug.Result, error)) {
	if p.observer.Command != nil {
		p.observer.Command(line)
	}
	if line.Is(scenario.RunsTree) {
		_, p.pausedOnPurpose = line.Command.(scenario.Until)
	}
	// A rule of the project is about all its trees. It can fail a test, but no test has to exercise it or passes by it.
	if line.IsCheck() && !line.FromProject {
		p.checks = append(p.checks, line)
	}
	known := len(p.result.Failures)
	_, err := run(p.meter)
	p.result.fail(Unusable, source.ProblemsOf(err, line.Pos)...)
	if p.meter.Cancelled() || p.observerIsGone() {
		p.result.Verdict = Unusable
	}
	p.explainFrom(known)
}

// explainFrom explains the failures from an index on, if that is wanted.
func (p *player) explainFrom(first int) {
	for i := first; p.observer.Explain && i < min(len(p.result.Failures), mostExplained); i++ {
		p.explain(&p.result.Failures[i])
	}
}

func (p *player) explain(failure *Failure) {
	if failure.Node == 0 {
		return
	}
	history := p.session.Run().History()
	explain := why.At
	if failure.isShortfall {
		explain = why.Shortfall
	}
	for _, link := range explain(history, failure.At, failure.Node).Links {
		failure.Why = append(failure.Why, wording.Link(history.Tree(), link))
	}
}

// checkEnd looks for what the scenario has left undone.
func (p *player) checkEnd() {
	run := p.session.Run()
	if asker := run.Question(); asker != 0 && !p.pausedOnPurpose {
		spec := run.Tree().Spec(asker)
		p.result.fail(Unusable, source.Problemf(spec.Pos, "the scenario ends while %s is waiting for an answer", spec.Label()))
	}
	invariants := run.Invariants()
	p.checkObligations()
	for _, line := range p.checks {
		standing, stands := invariants[line.Pos]
		_, scheduled := line.Command.(scenario.At)
		switch {
		case p.verified[line.Pos]:
		case stands && standing.Checked:
			p.result.Checks++
		case stands:
			p.result.fail(Unmet, source.Problemf(line.Pos, "%s: this was never checked: %s", line, wording.Unchecked(run.Tree(), standing)))
		case p.answered[line.Pos]:
		case scheduled:
			p.result.fail(Unmet, source.Problemf(line.Pos, "%s: this was never checked: the run ended at %s", line, run.Machine().Now()))
		default:
			p.result.fail(Unmet, source.Problemf(line.Pos, "%s: this was dropped when the scenario went back to before it", line))
		}
	}
}

// checkObligations judges each `eventually` and `whenever` that is still open.
func (p *player) checkObligations() {
	run := p.session.Run()
	known := len(p.result.Failures)
	for _, unkept := range run.Unkept() {
		// A scenario that only verifies has no run of its own in which the event could have come.
		if !p.verified[unkept.Pos] || run.Machine().Ticks() > 0 {
			p.hear(&unkept)
		}
	}
	p.explainFrom(known)
	for _, o := range run.Obligations() {
		switch {
		case p.answered[o.Line.Pos] || p.verified[o.Line.Pos] || o.Line.FromProject:
		case o.Kept:
			p.result.Checks++
		case o.Trigger != nil:
			p.result.fail(Unmet, source.Problemf(o.Line.Pos, "%s: this was never checked: %s", o.Line, wording.Untriggered(o)))
		}
		p.answered[o.Line.Pos] = true
	}
}

func (p *player) hear(entry *replay.LogEntry) {
	if entry.Message != nil {
		p.judge(entry)
	}
	if p.observer.Entry != nil {
		p.observer.Entry(entry)
	}
}

func (p *player) judge(entry *replay.LogEntry) {
	tree := p.session.Built().Tree
	switch entry.Class() {
	case replay.ClassMet:
		p.answered[entry.Pos] = true
		if line := entry.Message.(replay.Met).Line; !line.FromProject && !p.holdsOfAnyTree(line) {
			p.result.Checks++
		}
	case replay.ClassUnmet:
		p.answered[entry.Pos] = true
		p.failNow(Unmet, entry.Pos, entry)
	case replay.ClassProof:
		p.judgeProof(entry.Pos, entry.Message.(*verify.Report))
	case replay.ClassError:
		if !p.session.ExpectsError() {
			p.failNow(Raised, tree.Spec(entry.Node).Pos, entry)
		}
	case replay.ClassRefusal:
		p.failNow(Raised, entry.Pos, entry)
	default:
		if _, remarks := entry.Message.(replay.Remark); remarks && tree.Spec(entry.Node).Kind.Origin == engine.Custom {
			p.noteBreach(source.Problem{Pos: tree.Spec(entry.Node).Pos, Message: wording.Entry(tree, entry)})
		}
	}
}

// holdsOfAnyTree reports whether a check that has just held is about the nodes of a run that has had no tick yet.
func (p *player) holdsOfAnyTree(check scenario.Line) bool {
	switch check.Action().(type) {
	case scenario.Expect, scenario.ExpectCounts:
		return p.session.Run().Machine().Ticks() == 0
	}
	return false
}

// failNow adds a failure that the run has just reported.
func (p *player) failNow(verdict Verdict, pos source.Pos, entry *replay.LogEntry) {
	run := p.session.Run()
	p.numbered++
	p.result.Verdict = max(p.result.Verdict, verdict)
	p.result.Failures = append(p.result.Failures, Failure{
		Problem: source.Problem{Pos: pos, Message: wording.Entry(run.Tree(), entry)},
		Number:  p.numbered,
		At:      entry.ShowsAt(run.Moment()),
		Node:    entry.Node,

		isShortfall: entry.IsShortfall(),
	})
}

func (p *player) noteBreach(breach source.Problem) {
	if len(p.result.Breaches) < mostExplained && !slices.Contains(p.result.Breaches, breach) {
		p.result.Breaches = append(p.result.Breaches, breach)
	}
}
