package debug

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// probe is a run that has left its journal, for a search to play with.
type probe struct {
	*Run
	agenda []*input
}

func (s *Session) newProbe() *probe {
	p := &probe{Run: newRun(newHistory(s.built, nil, s.maxTicks)), agenda: slices.Clone(s.agenda)}
	state := s.machine.Snapshot(&engine.State{})
	p.machine.Restore(&state)
	p.period, p.call, p.goal = s.period, s.call, &goal{limit: never}
	p.listen, p.detail = func(Entry) {}, engine.Everything // so that moving the clock leaves the search its events
	p.Reschedule(len(p.agenda))
	return p
}

func (p *probe) Scheduled() int       { return len(p.Run.agenda) }
func (p *probe) Reschedule(count int) { p.Run.agenda = p.agenda[len(p.agenda)-count:] }

func (p *probe) Advance(to engine.Time) (wakes bool, err error) {
	if p.moveClock(to); p.faulted {
		return false, p.raised
	}
	return p.machine.TakeWakeUp() && p.wakes(), nil
}

// Plan is the answer to a `reach`.
type Plan struct {
	explore.Result
	// Text says what was found, and Notes what that rests on.
	Text  string
	Notes []string
	// Lines get there from the moment of the search, and end in an expectation. They may be empty.
	Lines []scenario.Line
	from  Revision
	at    Moment
}

// Plan returns the answer to the last `reach`.
func (s *Session) Plan() *Plan { return s.plan }

// reach starts a search from the end of the tick under way, if there is one.
func (s *Session) reach(node engine.NodeID, command scenario.Reach) {
	if s.open != nil {
		s.forward()
		s.afterwards(func() {
			if s.open == nil {
				s.reach(node, command)
			}
		})
		return
	}
	wanted := explore.Goal{Node: node, Outcome: command.Outcome}
	if command.While != "" {
		wanted.While, _ = s.Find(scenario.Word{Text: command.While}) // the line has been resolved
	}
	p := s.newProbe()
	search := explore.New(p, wanted, s.loaded.config.Bounds)
	s.job = &job{run: p.Run, what: "Searching", unit: search.Step, unitCost: uint64(s.built.Len()),
		detail: func() string {
			return fmt.Sprintf("%s, to a depth of %s", prose.Count(search.States, "state"), prose.Count(search.Ticks, "tick"))
		},
		end: func(cancelled bool) {
			if cancelled {
				search.Cancel()
			}
			s.plan = s.planOf(wanted, search.Result)
			s.tell(Entry{What: Searched, Event: engine.Event{Node: node}, Text: s.plan.Text})
		},
	}
}

func (s *Session) planOf(wanted explore.Goal, result explore.Result) *Plan {
	plan := &Plan{Result: result, from: s.Revision(), at: s.Moment()}
	goal := s.label(wanted.Node) + " " + guessed[wanted.Outcome]
	if wanted.Outcome == engine.Unticked {
		goal = s.label(wanted.Node) + " is ticked"
	}
	if wanted.While != 0 {
		goal += " while " + s.label(wanted.While) + " runs"
	}
	states := prose.Count(result.States, "state")
	switch result.End {
	case explore.Found:
		plan.Text, plan.Lines = fmt.Sprintf("%s after %s.", goal, prose.Count(result.Ticks, "tick")), s.linesOf(wanted, result.Way)
		if slices.ContainsFunc(result.Moves, func(move explore.Move) bool { return move.Again && move.Ticks }) {
			plan.Notes = append(plan.Notes, "The root finishes on the way, so this takes a host that starts the tree again.")
		}
		plan.Notes = append(plan.Notes, s.guessNote()...)
	case explore.Exhausted:
		plan.Text, plan.Notes = fmt.Sprintf("unreachable: the search saw all %s, and found none in which %s.", states, goal), s.assumptions(result)
	default:
		bound := map[explore.End]string{
			explore.TooManyStates: "hit its bound on states", explore.TooManyTicks: "hit its bound on ticks",
			explore.TooMuchMemory: "hit its bound on memory", explore.Cancelled: "was stopped",
		}[result.End]
		plan.Text = fmt.Sprintf("undecided: the search %s after %s. If ever %s, it takes more than %s.", bound, states, goal, prose.Count(result.Ticks, "tick"))
	}
	if result.End != explore.Found && result.Overlaps {
		plan.Notes = slices.Insert(plan.Notes, 0, "The two do overlap for a moment inside a tick: one starts before the other is halted or returns.")
	}
	return plan
}

func (s *Session) linesOf(wanted explore.Goal, way explore.Way) (lines []scenario.Line) {
	add := func(id engine.NodeID, command scenario.Command) {
		line := scenario.Line{Command: command}
		if _, mocks := command.(scenario.Mock); mocks {
			line.Node.Text = s.MockSelector(id)
		} else if id != 0 {
			line.Node.Text = s.Selector(id)
		}
		lines = append(lines, line)
	}
	mocks := map[int][]explore.LeafMock{}
	for _, leaf := range way.Mocks {
		mocks[leaf.Tick] = append(mocks[leaf.Tick], leaf)
	}
	mock := func(before int) {
		for _, leaf := range mocks[before] {
			add(leaf.Leaf, scenario.Mock{Mock: &engine.Mock{Plays: engine.Shortest(leaf.Plays), Rank: engine.Specific}})
		}
	}
	mock(-1)
	for i, move := range way.Moves {
		if move.Wait > 0 {
			add(0, scenario.Advance{By: move.Wait})
			mock(i)
		}
		switch last := len(lines) - 1; {
		case !move.Ticks:
		case i == len(way.Moves)-1 && way.Visit != 0 && way.Outcome == engine.Halted:
			add(wanted.Node, scenario.Until{Point: engine.WasHalted, Visit: way.Visit})
		case i == len(way.Moves)-1 && way.Visit != 0:
			add(wanted.Node, scenario.Until{Point: engine.Returned, Visit: way.Visit})
		case last >= 0 && is[scenario.Tick](lines[last]):
			lines[last].Command = scenario.Tick{Count: lines[last].Command.(scenario.Tick).Count + 1}
		default:
			add(0, scenario.Tick{Count: 1})
		}
	}
	if wanted.While != 0 {
		add(wanted.While, scenario.Expect{Outcome: way.WhileOutcome})
	}
	add(wanted.Node, scenario.Expect{Outcome: way.Outcome})
	return lines
}

func (s *Session) guessNote() []string {
	var guesses []string
	for _, id := range s.uncertain {
		if spec := s.built.Spec(id); spec.Kind.Origin == engine.Guess && len(guesses) < 100 && !slices.Contains(guesses, spec.Type) {
			guesses = append(guesses, spec.Type)
		}
	}
	if guesses == nil {
		return nil
	}
	return []string{"It rests on guesses about " + prose.List(guesses, 3) + "."}
}

// assumptions are those under which a goal is unreachable.
func (s *Session) assumptions(result explore.Result) (notes []string) {
	if raised, ok := errors.AsType[*engine.Error](result.Error); ok {
		notes = append(notes, fmt.Sprintf("Some runs end in an error, and were followed no further: %s: %s.", raised.Node.Pos, raised))
	}
	leaves := fmt.Sprintf("It assumes that unmocked leaves (%d) can return anything, except RUNNING from one that is known to finish at once, such as a condition", result.FreeLeaves)
	if result.MockedLeaves > 0 {
		leaves += fmt.Sprintf(", and that mocked ones (%d) do as they are mocked", result.MockedLeaves)
	}
	ticks := "A deadline that wakes the tree is followed by a tick at once, and any other within a period. Other ticks come with the clock standing still"
	switch {
	case result.Grid != 0:
		ticks += ", or at multiples of " + engine.Span(result.Grid)
	case result.GridUnfinished:
		ticks += "; a second search, in which a leaf can also take any time in between, found nothing before it hit its bound"
	}
	notes = append(notes, leaves+".", s.outputsNote(), ticks+".")
	return append(notes, s.guessNote()...)
}

func (s *Session) outputsNote() string {
	read := map[blackboard.Slot]bool{}
	for spec := range s.built.All() {
		for code := range spec.AllScripts {
			for _, slot := range code.Slots {
				read[slot] = true
			}
		}
		for _, binding := range spec.Ports {
			if binding.Key != "" && spec.Kind.Origin < engine.StandIn && spec.Kind.Category != engine.SubTree {
				read[binding.Ref.Slot] = true
			}
		}
	}
	note := "Unmocked leaves write nothing to the blackboard, nor does the robot's program, and nothing halts the tree from outside."
	for _, id := range s.uncertain {
		spec := s.built.Spec(id)
		for _, binding := range spec.Ports {
			if binding.Key != "" && binding.Port.Direction != engine.In && read[binding.Ref.Slot] && s.IsStandIn(id) && spec.Kind.Finish == nil {
				return fmt.Sprintf("%s But %s may write %s, which the tree reads; try: mock %s success with %s=VALUE", note, s.label(id), binding.Key, scenario.Quote(s.MockSelector(id)), binding.Port.Name)
			}
		}
	}
	return note
}

// FollowPlan starts to do the lines of the last plan. Undo takes them back.
func (s *Session) FollowPlan() error {
	switch {
	case s.job != nil:
		return ErrBusy
	case s.plan == nil || s.plan.from != s.Revision() || s.plan.at != s.Moment():
		return errors.New("the run has changed since that search")
	}
	if !s.InPast() { // in the past, the first line does this
		s.keepForUndo(s.here())
	}
	var next func(lines []scenario.Line)
	next = func(lines []scenario.Line) {
		if len(lines) > 0 && s.Do(lines[0]) == nil {
			s.afterwards(func() { next(lines[1:]) })
		}
	}
	next(s.plan.Lines)
	return nil
}

// PlanScenario returns the last plan as a scenario that starts from the beginning.
func (s *Session) PlanScenario() string {
	var out strings.Builder
	for _, comment := range append([]string{s.plan.Text}, s.plan.Notes...) {
		fmt.Fprintln(&out, "#", source.Printable(comment))
	}
	for row := range strings.Lines(s.Scenario(false)) { // what would stop the way, or fail on it, stays out
		line, _ := scenario.Parse(row) // the inside of a definition does not parse, and stays in
		if !IsCheck(line) && !is[scenario.Break](line) && !is[scenario.Watch](line) {
			out.WriteString(row)
		}
	}
	for _, line := range s.plan.Lines {
		fmt.Fprintln(&out, line)
	}
	return out.String()
}
