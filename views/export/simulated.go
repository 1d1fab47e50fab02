package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/debug/why"
	"bttui/engine/inspect"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/story"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/views/scene"
)

// Source is a run, standing at some moment.
type Source interface {
	// Figure is the tree at that moment.
	Figure(folded Folds) *Figure
	// Chart is a stretch of the whole run.
	Chart(stretch Stretch, folded Folds) (*Chart, error)
	// Summary is the run up to that moment.
	Summary() *Summary
}

// FigureOfFile is a tree before any run.
func FigureOfFile(built *btxml.Built) *Figure {
	f := FigureOf(built.Tree, nil, func(id engine.NodeID) scene.Node { return scene.OfFile(built.Tree, id) })
	f.Title = built.ID
	f.Captions = []string{filepath.Base(built.File.Path) + " · " + prose.Count(built.Len(), "node")}
	return f
}

// Simulated is the Source of a session. What it returns is of no use if the meter has been cancelled.
type Simulated struct {
	Meter   *task.Meter
	Session *debug.Session
}

// origin says what was run, and as what.
func (s Simulated) origin() string {
	built := s.Session.Built()
	parts := []string{"Simulation of " + filepath.Base(built.File.Path), built.Dialect.LibraryName()}
	if built.File.FormatGuessed {
		parts[1] += " (guessed)"
	}
	if built.Nav2 {
		parts = append(parts, "Nav2 "+built.Dialect.Release.String())
	}
	return strings.Join(parts, " · ")
}

// Figure implements Source.
func (s Simulated) Figure(folded Folds) *Figure {
	const workPerNode = 50
	run := s.Session.Run()
	f := FigureOf(run.Tree(), folded, func(id engine.NodeID) scene.Node {
		s.Meter.Spend(workPerNode)
		return scene.OfRun(run, id)
	})
	now := run.Moment()
	switch {
	case now.Tick == 0:
		f.Title = s.Session.Built().ID + ", before its first tick"
	case now.InTick():
		f.Title = fmt.Sprintf("%s at %s, in tick %d", s.Session.Built().ID, now.Time, now.Tick)
	default:
		f.Title = fmt.Sprintf("%s at %s, after tick %d", s.Session.Built().ID, now.Time, now.Tick)
	}
	f.Captions = append([]string{s.origin()}, s.guesses()...)
	return f
}

// Chart implements Source.
func (s Simulated) Chart(stretch Stretch, folded Folds) (*Chart, error) {
	history := s.Session.Run().History()
	stretch, err := stretch.within(history.End().Time)
	if err != nil {
		return nil, err
	}
	c := newChart(history.Tree(), stretch, folded)
	c.title = fmt.Sprintf("%s, from %s to %s", s.Session.Built().ID, stretch.From, stretch.To)
	c.captions = append([]string{s.origin()}, s.guesses()...)
	goal := replay.ToTime(stretch.To)
	goal.Limit = history.End()
	story.OfHistory(s.Meter, history, stretch.From, goal, story.Listener{Stint: c.add})
	return c, nil
}

// Summary implements Source.
func (s Simulated) Summary() *Summary {
	run := s.Session.Run()
	tree := run.Tree()
	summary := newSummary(tree, run.Machine().IsEndpoint)
	summary.name = s.Session.Built().ID
	summary.caption = s.origin() + " · " + prose.Count(int(run.Moment().Tick), "tick")
	summary.end = run.Machine().Now()
	summary.raised = run.Raised() != nil
	summary.haltReason = func(stint story.Stint) string { return haltReason(tree, stint.Halt) }
	summary.caveats = append(s.named("As mocked: %s.", isMocked), s.guesses()...)
	notice := func(entry *replay.LogEntry) {
		_, namesGuesses := entry.Message.(replay.RestsOn)
		if namesGuesses || len(summary.caveats) > mostListed {
			return
		}
		if words := wording.Sentence(wording.Entry(tree, entry)); !slices.Contains(summary.caveats, words) {
			summary.caveats = append(summary.caveats, words)
		}
	}
	story.OfHistory(s.Meter, run.History(), 0, replay.To(run.Moment()), story.Listener{Stint: summary.digest.Add, Notice: notice})

	var side replay.SideRun
	defer side.Close()
	explanation, _ := new(why.Explainer).Explain(s.Meter, run, &side, engine.Root)
	for _, link := range explanation.Links {
		summary.why = append(summary.why, wording.Link(tree, link))
	}
	return summary
}

func haltReason(tree *engine.Tree, cause engine.Cause) string {
	if cause.By == 0 {
		return " from outside the tree"
	}
	if reason := tree.Explain(cause); reason != "" {
		return " by " + tree.Called(cause.By) + ": " + reason
	}
	return " by " + tree.Called(cause.By)
}

// guesses names the nodes that have run on bttui's assumptions.
func (s Simulated) guesses() []string {
	isGuess := func(m *engine.Machine, id engine.NodeID) bool {
		return m.Tree().Spec(id).Kind.Origin == engine.Guess && m.Mock(id) == nil
	}
	return append(
		s.named("Not mocked, so their results are assumed: %s.", inspect.IsStandIn),
		s.named("Unknown, and so only guessed at: %s.", isGuess)...,
	)
}

func isMocked(m *engine.Machine, id engine.NodeID) bool {
	mock := m.Mock(id)
	return mock != nil && mock.Rank != engine.Usual
}

// named puts the names of some of the nodes that have run into a sentence. There is none if there are no such nodes.
func (s Simulated) named(sentence string, wanted func(*engine.Machine, engine.NodeID) bool) []string {
	const mostNamed = 8
	machine := s.Session.Run().Machine()
	var names []string
	isNamed := map[string]bool{}
	for spec := range machine.Live() {
		if machine.LastActive(spec.ID) > 0 && !isNamed[spec.Label()] && wanted(machine, spec.ID) {
			isNamed[spec.Label()] = true
			names = append(names, spec.Label())
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []string{fmt.Sprintf(sentence, prose.List(names, mostNamed))}
}
