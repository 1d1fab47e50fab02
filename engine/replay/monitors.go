package replay

import (
	"cmp"
	"iter"
	"slices"

	"bttui/engine"
	"bttui/engine/monitor"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// monitors is the state of a run's checks over the whole of it.
type monitors struct {
	record      monitor.Record
	obligations monitor.Obligations
}

func (m *monitors) clone() monitors {
	return monitors{record: m.record.Clone(), obligations: m.obligations.Clone()}
}

func (m *monitors) bytes() int { return m.record.Bytes() + m.obligations.Bytes() }

// questionsOf returns the counts and the orders of a journal, and of some lines that may follow it.
func questionsOf(finder *selector.Finder, journal []Input, lines []scenario.Line) *monitor.Questions {
	questions := monitor.NewQuestions(finder)
	for i := range journal {
		questions.Add(journal[i].Action())
	}
	for _, command := range lookingBackAmong(finder, lines) {
		questions.Add(command)
	}
	return questions
}

func lookingBackAmong(finder *selector.Finder, lines []scenario.Line) (commands []scenario.Command) {
	for _, line := range lines {
		if scenario.Has(line.Action(), scenario.LooksBack) {
			in, _ := Resolve(finder, line, FromScenario) // A line that names no node is refused when its turn comes.
			commands = append(commands, in.Action())
		}
	}
	return commands
}

// CanAnswerAll is CanAnswer for some lines of a scenario.
func (h *History) CanAnswerAll(lines []scenario.Line) bool {
	return !slices.ContainsFunc(lookingBackAmong(h.finder, lines), func(command scenario.Command) bool { return !h.CanAnswer(command) })
}

// CanAnswer reports whether the run has heard all that a command needs. See Run.Answer.
func (h *History) CanAnswer(command scenario.Command) bool {
	return !scenario.Has(command, scenario.LooksBack) || h.questions.Has(command)
}

// monitorNodes makes the run hear each start and return of some nodes from now on.
func monitorNodes(r *Run, ids iter.Seq[engine.NodeID]) {
	for id := range ids {
		if r.monitored == nil {
			r.monitored = make([]bool, r.Tree().Len()+1)
		}
		r.monitored[id] = true
		r.machine.Watch(id, true)
	}
}

func monitorObligations(r *Run) {
	for _, obligation := range r.Obligations() {
		monitorNodes(r, slices.Values(obligation.Nodes()))
	}
}

func (r *Run) isMonitored(id engine.NodeID) bool { return r.monitored != nil && r.monitored[id] }

// tellMonitors is given each event of a monitored node.
func tellMonitors(r *Run, event *engine.Event) {
	heard := monitor.Occurrence{Node: event.Node, Did: monitor.HappeningsOf(event), Place: monitor.Place(r.Moment())}
	if heard.Did == 0 {
		return
	}
	if r.unit.inTick {
		heard.Point = event.Point
	}
	r.state.monitors.record.Hear(&heard)
	r.state.monitors.obligations.Hear(&heard, func(fulfilled *monitor.Obligation) {
		r.report(entryAt(fulfilled.Line.Pos, event.Node, Met{Line: fulfilled.Line}))
	})
}

func addObligation(r *Run, in *Input) {
	promise := monitor.PromiseOf(r.history.finder, in.Line)
	r.state.monitors.obligations.Add(promise.Begin(monitor.Place(r.Moment())))
	monitorNodes(r, slices.Values(promise.Nodes()))
}

// Obligations returns how each `eventually` and `whenever` stands. The caller must not change them.
func (r *Run) Obligations() []monitor.Obligation { return r.state.monitors.obligations.All() }

// expireObligations is told that the clock is about to move to a time. It returns the failures that come of that.
func expireObligations(r *Run, to engine.Time) (failures []LogEntry) {
	for _, broken := range r.state.monitors.obligations.Expire(to) {
		due := r.Moment()
		due.Time = broken.Since.Time.Add(broken.Deadline.Within)
		failures = append(failures, entryAt(broken.Line.Pos, broken.Response.Nodes[0], Overdue{Obligation: broken, Due: due}))
	}
	return failures
}

// noticeDebts says, when the root has finished, what the checks are still waiting for.
func noticeDebts(r *Run) {
	for _, o := range r.Obligations() {
		if o.Owed && !r.state.host.Loops {
			r.record(o.Response.Nodes[0], StillOwed{Obligation: o})
			return
		}
	}
}

// Unkept returns a failure for each response that is still owed, for a scenario that ends here.
func (r *Run) Unkept() (failures []LogEntry) {
	for _, o := range r.Obligations() {
		if o.Owed {
			entry := entryAt(o.Line.Pos, o.Response.Nodes[0], NeverCame{Obligation: o})
			entry.Time = r.machine.Now()
			entry.Tick = r.machine.Ticks()
			failures = append(failures, entry)
		}
	}
	return failures
}

func judgeCounts(r *Run, in *Input, counts scenario.ExpectCounts) LogEntry {
	wrong := r.state.monitors.record.JudgeCounts(counts)
	if wrong == nil {
		return entryFor(in, 0, Met{Line: in.ForPeople()})
	}
	return entryFor(in, cmp.Or(wrong.Excess.Node, wrong.Nodes[0]), WrongCount{WrongCount: *wrong})
}

func judgeOrder(r *Run, in *Input, order scenario.ExpectOrder) LogEntry {
	wrong := r.state.monitors.record.JudgeOrder(order)
	if wrong == nil {
		return entryFor(in, 0, Met{Line: in.ForPeople()})
	}
	message := WrongOrder{WrongOrder: *wrong}
	return entryFor(in, cmp.Or(message.witness().Node, wrong.Nodes[0]), message)
}

// The messages of checks over a whole run.
type (
	// WrongCount is a count that did not hold.
	WrongCount struct{ monitor.WrongCount }
	// WrongOrder is an order that did not hold.
	WrongOrder struct{ monitor.WrongOrder }
	// Overdue is a response that had not come by the last moment for it.
	Overdue struct {
		Obligation monitor.Obligation
		Due        Moment
	}
	// NeverCame is a response that was still owed when the scenario ended.
	NeverCame struct{ Obligation monitor.Obligation }
	// StillOwed is a response that had not come when the root finished.
	StillOwed struct{ Obligation monitor.Obligation }
)

// Class implements Message.
func (WrongCount) Class() Class { return ClassUnmet }

// Class implements Message.
func (WrongOrder) Class() Class { return ClassUnmet }

// Class implements Message.
func (Overdue) Class() Class { return ClassUnmet }

// Class implements Message.
func (NeverCame) Class() Class { return ClassUnmet }

// Class implements Message.
func (StillOwed) Class() Class { return ClassNotice }

// witness returns the occurrence that best shows what happened in place of the stage that was not met, if any does.
func (m WrongOrder) witness() monitor.Occurrence { return cmp.Or(m.Mistimed, m.Tally.Last) }

// IsShortfall reports whether a failure is of events that never came, so that no moment of the run shows it.
func (e *LogEntry) IsShortfall() bool {
	switch message := e.Message.(type) {
	case NeverCame:
		return true
	case WrongCount:
		return message.Excess.Node == 0
	case WrongOrder:
		return message.witness().Node == 0
	}
	return false
}

// ShowsAt returns the moment at which a failure can best be seen, given that at which it was reported.
func (e *LogEntry) ShowsAt(reported Moment) Moment {
	var witness monitor.Occurrence
	switch message := e.Message.(type) {
	case Overdue:
		return message.Due
	case WrongCount:
		witness = message.Excess
	case WrongOrder:
		witness = message.witness()
	}
	if witness.Node == 0 {
		return reported
	}
	return Moment(witness.Place)
}
