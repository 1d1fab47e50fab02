package proof

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/monitor"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/value"
)

// Rule is something that should hold in every run: an invariant, a promise or, if it is neither, that a node raises no
// error. It never changes.
type Rule struct {
	Invariant *monitor.Invariant
	Promise   *monitor.Promise
	Suspect   engine.NodeID
	// EvenIfCutShort counts a breach of the invariant in a tick that never ends, or that ends in an error.
	EvenIfCutShort bool
}

// RuleOf finds the nodes of an `always`, a `never`, an `eventually` or a `whenever`.
func RuleOf(run *replay.Run, in *replay.Input) Rule {
	finder := run.History().Finder()
	if command, isInvariant := in.Command.(scenario.Invariant); isInvariant {
		invariant := monitor.InvariantOf(finder, command, in.NodeIn(run.Tree()))
		return Rule{Invariant: &invariant}
	}
	return Rule{Promise: monitor.PromiseOf(finder, in.Line)}
}

// Nodes returns those that the rule is about.
func (r Rule) Nodes() []engine.NodeID {
	switch {
	case r.Promise != nil:
		return r.Promise.Nodes()
	case r.Invariant != nil:
		return slices.DeleteFunc([]engine.NodeID{r.Invariant.Node, r.Invariant.During}, func(id engine.NodeID) bool { return id == 0 })
	}
	return []engine.NodeID{r.Suspect}
}

// in returns the rule with the uids that its nodes have in an excerpt.
func (r Rule) in(excerpt *engine.Excerpt) Rule {
	patternIn := func(pattern monitor.Pattern) monitor.Pattern {
		moved := monitor.Pattern{Event: pattern.Event}
		for _, id := range pattern.Nodes {
			moved.Nodes = append(moved.Nodes, excerpt.UID(id))
		}
		return moved
	}
	r.Suspect = excerpt.UID(r.Suspect)
	if r.Invariant != nil {
		r.Invariant = new(*r.Invariant)
		r.Invariant.Node = excerpt.UID(r.Invariant.Node)
		r.Invariant.During = excerpt.UID(r.Invariant.During)
	}
	if r.Promise != nil {
		r.Promise = new(*r.Promise)
		r.Promise.Response = patternIn(r.Promise.Response)
		if trigger := r.Promise.Trigger; trigger != nil {
			r.Promise.Trigger = new(patternIn(*trigger))
		}
	}
	return r
}

// Keys returns those that the rule reads.
func (r Rule) Keys() (keys []blackboard.Key) {
	if r.Invariant != nil && r.Invariant.Condition != nil {
		for _, name := range r.Invariant.Condition.Names {
			keys = append(keys, blackboard.Key{Name: name.Text})
		}
	}
	return keys
}

// Texts returns those that the rule compares its keys with.
func (r Rule) Texts() []value.Value {
	if r.Invariant == nil || r.Invariant.Condition == nil {
		return nil
	}
	return world.QuotedIn(r.Invariant.Condition)
}

// Judge follows one rule on one player. It judges as a run's own checks do, at the same moments.
type Judge struct {
	Rule
	Player *world.Player
	Memory
	// WasTested is set once the rule has been put to the test.
	WasTested bool
	// Overhear, if set, is told of each event that the judge hears.
	Overhear func(*engine.Event)

	inTick bool
	// seen is what the invariant's node has done in this tick, and timerHalted is set if a timer has just halted any.
	seen        engine.Outcomes
	timerHalted bool
	// returned is the root's outcome while the world makes its last choices of a tick. No state shows it.
	returned engine.Outcome
	// wasPaid is set if nothing has been owed at some moment since TakeUnbroken was last called.
	wasPaid bool
}

// Memory is what a judge carries from one step to the next.
type Memory struct {
	Owed  bool
	Since engine.Time
}

// NewJudge returns one with a new player of a world, which must watch the rule's nodes and read its keys.
func NewJudge(rule Rule, w *world.World) *Judge {
	j := &Judge{Rule: rule}
	j.Player = w.NewPlayer(j.hear)
	if rule.Promise != nil {
		j.remember(rule.Promise.Begin(monitor.Place{Time: j.Player.Machine().Now()}))
	}
	return j
}

// State is that of a judge and its player.
type State struct {
	world.State
	memory Memory
}

// Store is as for an explore.Model.
func (j *Judge) Store(earlier explore.State) explore.State {
	state := &State{memory: j.Memory}
	if before, known := earlier.(*State); known {
		j.Player.Store(&state.State, &before.State)
	} else {
		j.Player.Store(&state.State, nil)
	}
	return state
}

// Load is as for an explore.Model.
func (j *Judge) Load(stored explore.State) {
	state := stored.(*State)
	j.Player.Load(&state.State)
	j.Memory = state.memory
	j.inTick, j.timerHalted, j.seen = false, false, 0
	j.wasPaid = !j.Owed
}

func (j *Judge) obligation() monitor.Obligation {
	return monitor.Obligation{Promise: j.Promise, Owed: j.Owed, Since: monitor.Occurrence{Place: monitor.Place{Time: j.Since}}}
}

func (j *Judge) remember(o monitor.Obligation) { j.Memory = Memory{Owed: o.Owed, Since: o.Since.Time} }

func (j *Judge) hear(event *engine.Event) {
	if j.Overhear != nil {
		j.Overhear(event)
	}
	switch {
	case j.Promise != nil:
		heard := monitor.Occurrence{Node: event.Node, Did: monitor.HappeningsOf(event), Place: monitor.Place{Time: event.Time}}
		if heard.Did != 0 {
			obligation := j.obligation()
			obligation.Hear(&heard)
			j.remember(obligation)
			j.wasPaid = j.wasPaid || obligation.Responses.Times > 0
			j.WasTested = j.WasTested || obligation.Kept
		}
	case j.Invariant == nil:
	case event.Kind == engine.WasHalted:
		j.timerHalted = j.timerHalted || !j.inTick
		j.noteOutcome(event.Node, engine.Halted)
	case event.Kind == engine.Returned:
		j.noteOutcome(event.Node, engine.Did(event.Status))
	}
}

func (j *Judge) noteOutcome(node engine.NodeID, outcome engine.Outcome) {
	if node == j.Invariant.Node && j.Invariant.During == 0 && j.Invariant.Forbids(outcome) {
		j.seen |= engine.OutcomesOf(outcome)
		if j.EvenIfCutShort {
			engine.Abandon()
		}
	}
}

// BeginTick is called just before a tick.
func (j *Judge) BeginTick() {
	j.Player.MarkTick(true)
	j.inTick = true
	j.seen = 0
}

// EndTick is called after a tick that raised no error. It reports whether that has broken an invariant. Its error is
// engine.ErrAbandoned.
func (j *Judge) EndTick() (broken bool, err error) {
	if j.Invariant != nil {
		j.returned = j.Player.Machine().Outcome(engine.Root)
		err = j.Player.SettleJudgedKeys()
		j.returned = engine.Unticked
		broken = err == nil && j.judge()
	}
	j.Player.MarkTick(false)
	j.inTick = false
	return broken, err
}

// AfterWait is called after timers or scheduled inputs. It reports whether a halt of theirs has broken an invariant.
func (j *Judge) AfterWait() bool {
	halted := j.timerHalted
	j.timerHalted = false
	return halted && j.Invariant.CanBreakEarly(false) && j.judge()
}

func (j *Judge) judge() bool {
	breach, standing := j.Invariant.Judge(j.Player.Machine(), j.seen)
	j.seen = 0
	j.WasTested = j.WasTested || standing.Checked
	return breach != nil
}

// IsOverdue reports whether moving the clock to a time would break a promise.
func (j *Judge) IsOverdue(to engine.Time) bool {
	if j.Promise == nil {
		return false
	}
	obligation := j.obligation()
	return obligation.Expire(to)
}

// IsSettled reports whether nothing that comes later can break the rule.
func (j *Judge) IsSettled() bool { return j.Promise != nil && j.Promise.Trigger == nil && !j.Owed }

// TakeUnbroken reports whether one response has been owed ever since it was last called.
func (j *Judge) TakeUnbroken() bool {
	unbroken := j.Owed && !j.wasPaid
	j.wasPaid = !j.Owed
	return unbroken
}

// Sum sums up what the judge's next verdicts depend on besides the machine's state, leaving time out.
func (j *Judge) Sum() (sum uint64) {
	flags := [5]bool{j.Owed, j.seen != 0, j.timerHalted}
	if i := j.Invariant; i != nil && i.Node != 0 {
		m := j.Player.Machine()
		flags[3] = i.Forbids(m.Outcome(i.Node))
		flags[4] = i.Forbids(m.OutcomeIn(i.Node, m.Ticks()+1)) // A timer's halt is filed under the next tick.
	}
	for i, flag := range flags {
		if flag {
			sum |= 1 << i
		}
	}
	return sum | uint64(j.returned)<<len(flags)
}

// TimeLeft returns how long a response that is owed may still take, or 0 if it has no deadline.
func (j *Judge) TimeLeft() uint64 {
	if !j.Owed || !j.Promise.Deadline.Set {
		return 0
	}
	return uint64(j.Since.Add(j.Promise.Deadline.Within) - j.Player.Machine().Now())
}
