package debug

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// Session is one debugging run over time. Do starts a command; Pump does it, a little at a time, so
// that a screen stays alive and can Cancel it. A Session is not safe for concurrent use.
type Session struct {
	*Run
	loaded     *Loaded
	finder     *finder
	job        *job
	spare      *Run // see scout
	effect     *Effect
	links      []Link
	plan       *Plan
	painter    *Run   // replays for the timeline
	spareFacts []fact // the last explanation's array, which is slow to make for a large tree
	numbered   int    // breakpoints so far
	forked     bool   // the last command started a new future

	lessonState
	setUpDone    bool    // false only while SetUp is under way
	upcoming     int     // the scenario's next line
	interrupted  []input // what a question cut short
	undos, redos []branch
	answer       *Entry // of the last command, if that only looked
	logged       int    // the log's total when the last command began
}

// job is a command under way.
type job struct {
	run      *Run          // the one that it plays, which need not be the session's
	what     string        // for the progress line
	target   uint32        // the tick that it will reach, or 0 if that is not known
	adds     bool          // it is playing an input that it has appended
	unitCost uint64        // what a unit costs besides the nodes that it ticks
	detail   func() string // says how far it has got; may be nil
	unit     func() (more bool)
	end      func(cancelled bool)
}

// NewSession starts at the beginning of a loaded tree, with nothing of its scenario done.
func NewSession(loaded *Loaded) *Session {
	h := newHistory(loaded.built, nil, cmp.Or(loaded.config.MaxTicks, DefaultMaxTicks))
	return &Session{Run: newRun(h), loaded: loaded, finder: newFinder(loaded.built.Tree), setUpDone: true}
}

// Close releases a paused tick.
func (s *Session) Close() {
	s.Cancel()
	s.abandonTick()
	s.dropScout()
}

// Listen sets the function that hears of each entry as the run goes forward. Entries that the log
// leaves out have News unset.
func (s *Session) Listen(listener func(Entry), detail engine.Detail) {
	s.listen, s.detail = listener, detail
}

// Built returns the tree that is running, with what its loading found.
func (s *Session) Built() *btxml.Built { return s.built }

// Loaded returns the files that are running.
func (s *Session) Loaded() *Loaded { return s.loaded }

// Selector returns the most readable way to name a node in a command.
func (s *Session) Selector(id engine.NodeID) string { return s.finder.selector(id) }

// MockSelector is Selector for a mock, which can use a name that a leaf shares with a node above it.
func (s *Session) MockSelector(id engine.NodeID) string {
	line := scenario.Line{Command: scenario.Mock{}, Node: scenario.Word{Text: s.built.Spec(id).Label()}}
	if len(s.finder.named(line.Node.Text)) > fewTwins {
		return s.Selector(id)
	}
	if in, err := s.finder.resolve(line); err == nil && len(in.nodes) == 1 && in.nodes[0].ID == id {
		return line.Node.Text
	}
	return s.Selector(id)
}

// Find returns the one node that a selector matches.
func (s *Session) Find(selector scenario.Word) (engine.NodeID, error) {
	in, err := s.finder.resolve(scenario.Line{Command: scenario.Halt{}, Node: selector})
	return in.node(s.built.Tree), err
}

// CheckScenario reports every line of the scenario that names no suitable node.
func (s *Session) CheckScenario() error {
	var problems source.Problems
	for _, line := range s.loaded.lines {
		if _, err := s.finder.resolve(line); err != nil {
			problems = append(problems, source.ProblemsOf(err, line.Pos)...)
		}
	}
	return problems.Err()
}

// Upcoming returns the scenario's next line, and how many are left with it.
func (s *Session) Upcoming() (scenario.Line, int) {
	if s.upcoming >= len(s.loaded.lines) {
		return scenario.Line{}, 0
	}
	return s.loaded.lines[s.upcoming], len(s.loaded.lines) - s.upcoming
}

// Follow starts the scenario's next line.
func (s *Session) Follow() error {
	line, left := s.Upcoming()
	if left == 0 {
		return errors.New("the scenario has no more lines")
	}
	if s.job != nil {
		return ErrBusy
	}
	s.upcoming++
	err := s.start(line, fromScenario)
	if err != nil && s.Question() != 0 { // it can be done once the question is answered
		s.upcoming--
	}
	return err
}

// ErrBusy is a command given while another is under way.
var ErrBusy = errors.New("still working; Esc cancels")

// Do starts a command from the user. If it fails, nothing has changed.
func (s *Session) Do(line scenario.Line) error {
	if s.job != nil {
		return ErrBusy
	}
	return s.start(line, fromUser)
}

func (s *Session) start(line scenario.Line, from origin) error {
	in, err := s.finder.resolve(line)
	if err != nil {
		return err
	}
	in.origin = from
	if err := s.vet(&in); err != nil {
		return source.ProblemsOf(err, line.Pos)[0]
	}
	s.logged, s.answer, s.forked = s.log.total, nil, false
	switch line.Command.(type) {
	case scenario.Print, scenario.Say, scenario.Expect, scenario.ExpectThat, scenario.Why, scenario.Reach, scenario.Break, scenario.Watch, scenario.Delete:
	default:
		if from == fromUser {
			s.stray()
		}
	}
	switch command := line.Command.(type) {
	case scenario.Print, scenario.Say, scenario.Expect, scenario.ExpectThat:
		s.tell(s.look(&in))
	case scenario.Move:
		err = s.move(command)
	case scenario.Continue:
		err = s.move(scenario.Move{Stride: toBreakpoint})
	case scenario.MoveBack:
		err = s.reverse(command.Stride)
	case scenario.ContinueBack:
		err = s.reverse(toBreakpoint)
	case scenario.Forward:
		s.forward()
	case scenario.Back:
		if command.Key != "" {
			err = s.backToWrite(s.keyOf(in.node(s.built.Tree), command.Key))
		} else {
			err = s.back(command.Ticks)
		}
	case scenario.Goto:
		err = s.goTo(command)
	case scenario.Break, scenario.Watch:
		err = s.setBreakpoint(in)
	case scenario.Delete:
		err = s.deleteBreakpoint(command.Number)
	case scenario.Why:
		s.why(in.node(s.built.Tree))
	case scenario.Reach:
		s.reach(in.node(s.built.Tree), command)
	case scenario.Like, scenario.Ros:
		b := s.here()
		b.past = append(b.past, in)
		err = s.replay(s.loaded, b, nil)
	case scenario.Restart:
		err = s.restart(from)
	case scenario.Undo:
		err = s.undo(command.Redo)
	case scenario.Define, scenario.Lesson, scenario.Predict, scenario.Show:
		if from == fromUser {
			err = errors.New("this command works only in a scenario file")
		}
	case scenario.Include, scenario.Save, scenario.Resume, scenario.Help, scenario.Quit:
		err = errors.New("this command cannot be used here")
	default:
		s.enter(in)
	}
	if err != nil {
		return source.ProblemsOf(err, line.Pos)[0]
	}
	return nil
}

// vet refuses an input that cannot be done now.
func (s *Session) vet(in *input) error {
	now := s.machine.Now()
	switch command := in.Command.(type) {
	case scenario.Set:
		if in.origin == fromUser {
			return s.vetSet(command, in.node(s.built.Tree))
		}
	case scenario.Advance:
		if now.Add(command.By) > engine.MaxTime {
			return errors.New("that is past the clock's limit of 100 years")
		}
	}
	switch in.Command.(type) {
	case scenario.Tick, scenario.Forward, scenario.Play, scenario.Until, scenario.Move, scenario.Continue, scenario.Advance, scenario.AdvanceNext, scenario.Halt, scenario.Reach:
		if asker := s.Question(); asker != 0 {
			return fmt.Errorf("%s is waiting for an answer: force %s success, failure or running", s.label(asker), s.Selector(asker))
		}
	}
	return nil
}

// tell gives an answer that is no part of the run, and so stays out of its log.
func (s *Session) tell(answer Entry) {
	answer = s.stamped(answer)
	answer.Notable = true
	s.answer = &answer
	if s.listen != nil {
		s.listen(answer)
	}
}

// Busy reports whether a command is under way.
func (s *Session) Busy() bool { return s.job != nil }

// Progress describes the command under way. share is how much of it is done, or -1 if that is not known.
func (s *Session) Progress() (what string, share float64) {
	j := s.job
	switch tick := j.run.machine.Ticks(); {
	case j.detail != nil:
		return j.what + ": " + j.detail(), -1
	case j.target == 0:
		return fmt.Sprintf("%s: tick %d", j.what, tick), -1
	default:
		return fmt.Sprintf("%s: tick %d of %d", j.what, tick, j.target), min(1, float64(tick)/float64(j.target))
	}
}

// Pump works on the command under way for about as long as visiting that many nodes takes.
func (s *Session) Pump(nodes uint64) {
	for spent := uint64(0); s.job != nil && spent < nodes; {
		j := s.job
		before := j.run.machine.Steps()
		more := j.unit()
		spent += j.run.machine.Steps() - before + unitCost + j.unitCost
		if !more {
			s.job = nil
			j.end(false) // it may start another
		}
	}
}

// Finish does all that is left of the command under way.
func (s *Session) Finish() {
	for s.job != nil {
		s.Pump(1 << 30)
	}
}

// Cancel stops the command under way. What it has played stays; a replay is dropped.
func (s *Session) Cancel() {
	if j := s.job; j != nil {
		s.job = nil
		j.end(true)
	}
}

// Stopped returns why the last command ended before its natural end, if it did.
func (s *Session) Stopped() Stop { return s.stop }

// TimerHalted reports whether the last command ended on a timer's halting a node.
func (s *Session) TimerHalted() bool { return s.timerHalts }

// Recent returns what the last command had to tell.
func (s *Session) Recent() []*Entry {
	entries := slices.Collect(s.log.between(s.logged, s.log.total))
	if s.answer != nil {
		return append(entries, s.answer)
	}
	return entries
}

// Answer returns the entry with which the last command replied, if it is no part of the run, or nil.
func (s *Session) Answer() *Entry { return s.answer }

// Links returns the explanation that the last `why` gave.
func (s *Session) Links() []Link { return s.links }

// Forked reports whether the last command started a new future.
func (s *Session) Forked() bool { return s.forked }

// Pace plays for a slice of real-time play. It follows the journal if the run is in the past, and
// stops early when a timer halts a node, so that the screen can show that moment.
func (s *Session) Pace(slice time.Duration) error {
	in := inputOf(scenario.PlayFor(slice))
	if s.job != nil {
		return ErrBusy
	}
	if err := s.vet(&in); err != nil {
		return err
	}
	s.logged, s.answer = s.log.total, nil
	s.stray()
	end := s.machine.Now().Add(slice)
	g := &goal{limit: never, live: true, stopNow: func(r *Run) bool { return r.timerHalts }}
	if s.InPast() {
		g.latest, g.frozen = end, true
		s.drive(g, nil, nil)
		return nil
	}
	s.drive(g, &in, func() {
		// The user meant "until it finishes", so that is what a reload should play.
		last := len(s.journal) - 1
		if s.host == fresh && s.raised == nil && s.result != engine.Running && s.previous.index == last && s.completed()-s.previous.ticks < s.maxTicks {
			if _, plays := s.journal[last].Command.(scenario.Play); plays && s.tickedAt == s.machine.Now() {
				s.journal[last].Line = scenario.Line{Command: scenario.Play{}}
			}
		}
	})
	return nil
}
