package reach

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
)

// model is a tree whose user ticks it and moves the clock. Its first step is a wait, and each later one a tick and a wait,
// so that a timer which meets the goal is found together with the ticks before it.
type model struct {
	*world.Player
	settings
	chooser *explore.Chooser
	carried
	// lateness is how long after the first moment of the wait under way the clock stands.
	lateness time.Duration
	hit      hit

	spans    spans
	overlaps bool
	// way is set only while one that has been found is played again.
	way *Way
}

// settings are what the models of one search have in common.
type settings struct {
	goal Goal
	// grid, if not 0, is the spacing of the further times at which a tick may fall.
	grid time.Duration
	// hasUnmarkedTimes is set if some node looks at the clock and does not say when that matters.
	hasUnmarkedTimes bool
	// survey is set if the search is that of a Survey.
	survey *Survey
}

// carried is the model's own part of a state.
type carried struct {
	hasWaited bool
	// last is the latest outcome of the goal's node in the coming tick, or in the wait before it.
	last engine.Outcome
}

// hit is the first time in a tick or a wait that the goal's node does what is sought.
type hit struct {
	happened       bool
	outcome        engine.Outcome
	visit          uint32
	questionsSince int
}

type state struct {
	world.State
	carried
}

func newModel(w *world.World, settings settings) *model {
	m := &model{settings: settings, spans: spans{}}
	m.Player = w.NewPlayer(m.hear)
	m.Decider = m
	for timer := range m.Machine().Timers() {
		m.spans.add(timer.Due.Sub(m.Machine().Now()))
	}
	return m
}

func (m *model) Store(earlier explore.State) explore.State {
	stored := &state{carried: m.carried}
	if before, known := earlier.(*state); known {
		m.Player.Store(&stored.State, &before.State)
	} else {
		m.Player.Store(&stored.State, nil)
	}
	return stored
}

func (m *model) Load(stored explore.State) {
	m.Player.Load(&stored.(*state).State)
	m.carried = stored.(*state).carried
	m.lateness = 0
}

func (m *model) Fingerprint() uint64 {
	sum := explore.Mix(m.TimeToInputs(), uint64(m.lateness))
	if m.goal.While != 0 && m.goal.outcomes().Has(m.last) {
		sum++
	}
	return m.Player.Fingerprint(sum)
}

func (m *model) Step(chooser *explore.Chooser) explore.Outcome {
	m.BeginStep(chooser)
	m.chooser = chooser
	if m.hasWaited {
		if outcome := m.tick(); outcome != explore.GoesOn {
			return outcome
		}
	}
	m.hasWaited = true
	m.last = engine.Unticked
	m.hit = hit{}
	began := m.Machine().Now()
	outcome := m.wait()
	if m.way != nil {
		m.way.Moves = append(m.way.Moves, Move{After: m.Machine().Ticks(), Wait: m.Machine().Now().Sub(began)})
	}
	return outcome
}

func (m *model) tick() explore.Outcome {
	machine := m.Machine()
	m.hit = hit{}
	m.MarkTick(true)
	result, err := machine.Tick()
	m.MarkTick(false)
	met := m.hit.happened
	if m.goal.While != 0 {
		met = err == nil && m.goal.outcomes().Has(m.last) && machine.Status(m.goal.While) == engine.Running
	}
	if m.way != nil {
		m.noteTick(result, met)
	}
	switch {
	case met:
		return explore.Meets
	case err != nil:
		m.NoteError(err)
		return explore.Ends
	}
	return explore.GoesOn
}

// noteTick writes down a tick of the way. Its result is Idle if it did not end.
func (m *model) noteTick(result engine.Status, met bool) {
	move := &m.way.Moves[len(m.way.Moves)-1]
	move.Ticks = true
	move.Again = len(m.way.Moves) > 1 && m.Host().Result != engine.Running
	m.Host().Result = result
	if met && (result == engine.Idle || !m.goal.outcomes().Has(m.last)) {
		m.last = m.hit.outcome
		m.way.Visit = max(m.hit.visit, 1)
	}
}

// The topics of the model's own questions.
const (
	waitsOnePeriod = iota + 1
	waitsForMoment
)

// wait leads up to the next tick: at once, on the grid, or at the next moment that matters. A host that nothing wakes may
// be up to a period late, and so miss that moment for a later one.
func (m *model) wait() explore.Outcome {
	machine := m.Machine()
	machine.TakeWakeUp()
	began, period := machine.Now(), m.Host().Period
	first, _ := m.NextMoment()
	if m.hasUnmarkedTimes && (first == began || first > began.Add(period)) {
		if waits, _ := m.Ask(waitsOnePeriod, 2); waits == 1 {
			_, outcome := m.advance(began.Add(period))
			return outcome
		}
	}
	defer func() { m.lateness = 0 }()
	for moment, pending := first, first > began; pending && moment < first.Add(period); moment, pending = m.NextMoment() {
		m.lateness = machine.Now().Sub(first)
		if waits, _ := m.Ask(waitsForMoment, 2); waits == 0 {
			break
		}
		if m.grid != 0 && machine.Now() < first {
			moment = min(moment, machine.Now().Add(m.grid))
		}
		if wakes, outcome := m.advance(moment); wakes || outcome != explore.GoesOn {
			return outcome
		}
	}
	return explore.GoesOn
}

func (m *model) advance(to engine.Time) (wakes bool, outcome explore.Outcome) {
	scheduled := m.Scheduled()
	wakes, err := m.Advance(to)
	if m.Scheduled() != scheduled {
		m.AfterInputs()
	}
	switch {
	case err != nil:
		m.NoteError(err)
		return false, explore.Ends
	case m.goal.While == 0 && m.goal.outcomes().Has(m.last):
		return false, explore.Meets
	}
	return wakes, explore.GoesOn
}

// PickResult ends a tick that has met the goal as soon as it can, which RUNNING does.
func (m *model) PickResult(node engine.NodeID, options []engine.Play) *engine.Play {
	const mostQuestionsAfterHit = 1_000
	if !m.isPastGoal() {
		return m.Player.PickResult(node, options)
	}
	if steered := m.survey.steer(node, options); steered != nil {
		return steered
	}
	m.hit.questionsSince++
	if m.way == nil || m.hit.questionsSince > mostQuestionsAfterHit {
		engine.Abandon()
	}
	return &options[max(slices.IndexFunc(options, func(option engine.Play) bool { return option.Status == engine.Running }), 0)]
}

// PickValue changes nothing once the goal has been met.
func (m *model) PickValue(key *world.Key) {
	if !m.isPastGoal() {
		m.Player.PickValue(key)
	}
}

func (m *model) isPastGoal() bool {
	return m.hit.happened && m.goal.While == 0 && m.IsInTick() && (m.way == nil || m.chooser.IsPastPath())
}

func (m *model) hear(event *engine.Event) {
	switch event.Kind {
	case engine.Returned:
		m.noteOutcome(event, engine.Did(event.Status))
		if m.survey != nil && m.way == nil {
			m.survey.noteReturn(event, m.chooser)
		}
	case engine.WasHalted:
		m.noteOutcome(event, engine.Halted)
	case engine.TimerSet:
		m.spans.add(event.Due.Sub(event.Time))
	default:
	}
}

func (m *model) noteOutcome(event *engine.Event, outcome engine.Outcome) {
	goal, machine := m.goal, m.Machine()
	if event.Node == goal.Node {
		m.last = outcome
		if goal.outcomes().Has(outcome) && !m.hit.happened {
			m.hit = hit{happened: true, outcome: outcome, visit: event.Visit}
		}
	}
	oneOfTwoReturned := goal.While != 0 && event.Kind == engine.Returned && (event.Node == goal.Node || event.Node == goal.While)
	if oneOfTwoReturned && machine.Status(goal.While) == engine.Running && machine.Status(goal.Node) == engine.Running {
		m.overlaps = true
	}
}

// wayOf plays a path again on a new model, to write it down.
func wayOf(w *world.World, settings settings, path explore.Path) Way {
	m := newModel(w, settings)
	m.Record()
	w.Release(m.Player)
	m.way = &Way{Recorder: m.Recorder}
	path.Follow(m)
	m.way.Outcome = m.last
	if settings.goal.While != 0 {
		m.way.WhileOutcome = m.Machine().Outcome(settings.goal.While)
	}
	return *m.way
}

// CountTicks counts those of the way.
func (w *Way) CountTicks() (ticks int) {
	for _, move := range w.Moves {
		if move.Ticks {
			ticks++
		}
	}
	return ticks
}
