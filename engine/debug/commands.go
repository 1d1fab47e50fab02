package debug

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/debug/breakpoint"
	"bttui/engine/debug/motion"
	"bttui/engine/explore/reach"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
)

// Do does a command from the user. Its error is a source.Problem, and means that nothing has changed.
func (s *Session) Do(meter *task.Meter, line scenario.Line) (Result, error) {
	return s.do(meter, line, replay.FromUser)
}

// Follow does the scenario's next line.
func (s *Session) Follow(meter *task.Meter) (Result, error) {
	line, found := s.Upcoming()
	if !found {
		return Result{}, errors.New("the scenario has no more lines")
	}
	s.nextLine++
	result, err := s.do(meter, line, replay.FromScenario)
	if err != nil && s.Run().Question() != 0 {
		// It can be done once the question is answered.
		s.nextLine--
	}
	return result, err
}

// Pace plays for a slice of real-time play. It follows the journal if the run is in the past.
func (s *Session) Pace(meter *task.Meter, slice time.Duration) (Result, error) {
	if err := s.checkNoQuestion(); err != nil {
		return Result{}, err
	}
	s.noteUserChange()
	return s.arrive(s.mover(meter).Pace(slice)), nil
}

// Seek goes to a moment of the recorded run, in either direction.
func (s *Session) Seek(meter *task.Meter, target replay.Moment) Result {
	s.noteUserChange()
	return s.arrive(s.mover(meter).Seek(target))
}

func (s *Session) do(meter *task.Meter, line scenario.Line, origin replay.Origin) (Result, error) {
	in, err := replay.Resolve(s.Finder(), line, origin)
	if err == nil {
		err = s.check(&in)
	}
	var result Result
	if err == nil {
		if origin == replay.FromUser && !line.Is(scenario.ReadOnly) {
			s.noteUserChange()
		}
		result, err = s.dispatch(meter, in)
	}
	if err != nil {
		return Result{}, source.ProblemsOf(err, line.Pos)[0]
	}
	return result, nil
}

// check refuses an input that cannot be done now.
func (s *Session) check(in *replay.Input) error {
	machine := s.Run().Machine()
	byUser := in.Origin == replay.FromUser
	set, sets := in.Command.(scenario.Set)
	vary, varies := in.Command.(scenario.Vary)
	advance, _ := in.Command.(scenario.Advance)
	switch {
	case in.Is(scenario.PromptOnly):
		return errors.New("this command cannot be used here")
	case in.Is(scenario.FileOnly) && byUser:
		return errors.New("this command works only in a scenario file")
	case sets && byUser:
		return inspect.CheckSet(machine, set, in.NodeIn(machine.Tree()))
	case varies && byUser:
		_, err := inspect.EvaluateVary(machine, machine.Board(), vary, in.NodeIn(machine.Tree()))
		return err
	case machine.Now().Add(advance.By) > engine.MaxTime:
		return errors.New("that is past the clock's limit of 100 years")
	case in.Is(scenario.RunsTree):
		return s.checkNoQuestion()
	}
	return nil
}

func (s *Session) checkNoQuestion() error {
	asker := s.Run().Question()
	if asker == 0 {
		return nil
	}
	return fmt.Errorf("%s is waiting for an answer: force %s success, failure or running", s.Built().Called(asker), s.Finder().Name(asker))
}

// dispatch is where each command is given to the code that does it. Most are told apart by their traits.
func (s *Session) dispatch(meter *task.Meter, in replay.Input) (Result, error) {
	switch {
	case in.Is(scenario.Loads) && in.Origin == replay.FromUser:
		branch := s.Branch()
		branch.Typed = append(slices.Clip(branch.Typed), in.Line)
		return s.Switch(meter, branch, false)
	case in.Is(scenario.FileOnly | scenario.Loads):
		return Result{}, nil
	case in.Is(scenario.Inspects):
		return s.inspect(meter, in)
	case in.Is(scenario.Breakpoint):
		return s.addBreakpoint(meter, in)
	case s.needsRebuild(&in) || !s.Run().History().CanAnswer(in.Action()):
		branch := s.Branch()
		branch.Past = append(branch.Past, in)
		return s.replay(meter, s.Files(), branch)
	case in.Is(scenario.Journalled):
		return s.enter(meter, in), nil
	}
	node := in.NodeIn(s.Built().Tree)
	switch command := in.Command.(type) {
	case scenario.Delete:
		return s.deleteBreakpoint(command.Number)
	case scenario.Why:
		return s.explain(meter, node), nil
	case scenario.Reach:
		return s.reach(meter, node, command), nil
	case scenario.Verify:
		return s.verify(meter, in)
	case scenario.Timing:
		return s.timing(meter, node), nil
	case scenario.WorstCase:
		return s.playWorstCase(meter, node, in.Origin)
	case scenario.Restart:
		return s.restart(meter, in.Origin)
	case scenario.Undo:
		return s.undo(meter, command.Redo, in.Origin)
	}
	return s.move(meter, node, in.Command)
}

// move does the commands that go through the run.
func (s *Session) move(meter *task.Meter, node engine.NodeID, command scenario.Command) (Result, error) {
	mover := s.mover(meter)
	var arrival motion.Arrival
	var err error
	switch command := command.(type) {
	case scenario.Forward:
		arrival = mover.Forward(oneTick)
	case scenario.Move:
		arrival, err = mover.Step(command.Stride)
	case scenario.MoveBack:
		arrival, err = mover.StepBack(command.Stride)
	case scenario.Continue:
		arrival = mover.Continue()
	case scenario.ContinueBack:
		arrival, err = mover.ContinueBack()
	case scenario.Goto:
		arrival, err = mover.GoTo(command)
	case scenario.Back:
		if command.Key == "" {
			arrival, err = mover.Back(command.Ticks)
			break
		}
		arrival, err = mover.BackToWrite(inspect.KeyIn(s.Built().Tree, node, command.Key))
		if arrival.NoEarlierWrite {
			return s.reply(0, NoEarlierWrite{Key: command.Key}), nil
		}
	default:
		panic(fmt.Sprintf("debug: nothing does the command %T", command))
	}
	if err != nil {
		return Result{}, err
	}
	return s.arrive(arrival), nil
}

var oneTick = replay.InputOf(scenario.Tick{Count: 1})

func (s *Session) mover(meter *task.Meter) motion.Mover {
	return motion.Mover{Meter: meter, Run: s.Run(), Breakpoints: s.Breakpoints(), Side: &s.side}
}

// arrive takes in the end of a motion.
func (s *Session) arrive(arrival motion.Arrival) Result {
	s.interrupted = arrival.Interrupted
	var result Result
	if stoppedBy := s.Breakpoints().Numbered(arrival.Trap); stoppedBy != nil {
		result = s.reply(stoppedBy.Input.NodeIn(s.Built().Tree), breakpoint.Stopped{Breakpoint: stoppedBy})
	}
	result.Entries = s.Run().Log().Since(arrival.Logged)
	result.Ending = arrival.Ending
	return result
}

// enter makes an input at the run's moment. In the past that starts a new future, unless the input is what the
// journal does next anyway.
func (s *Session) enter(meter *task.Meter, in replay.Input) Result {
	run := s.Run()
	mover := s.mover(meter)
	newFuture := run.InPast()
	if newFuture {
		if tick, _ := in.Command.(scenario.Tick); tick.Count == 1 && run.TicksNext() {
			return s.arrive(mover.Forward(in))
		}
		s.beginNewFuture(meter)
	}
	wasAsking := run.Question() != 0
	arrival := mover.Enter(in)
	inTickThatAsked := wasAsking && run.Moment().InTick()
	switch {
	case inTickThatAsked && run.Question() != 0:
		arrival.Interrupted = s.interrupted
	case inTickThatAsked && len(s.interrupted) > 0 && !meter.Cancelled():
		// The input has answered the question, so the command that was cut short goes on.
		logged := arrival.Logged
		arrival = mover.Enter(s.interrupted[0])
		arrival.Logged = logged
	}
	result := s.arrive(arrival)
	result.NewFuture = newFuture
	return result
}

func (s *Session) explain(meter *task.Meter, node engine.NodeID) Result {
	explanation, finished := s.explainer.Explain(meter, s.Run(), &s.side, node)
	if !finished {
		return Result{}
	}
	return s.reply(node, explanation)
}

// reach searches from the end of the tick under way, if there is one.
func (s *Session) reach(meter *task.Meter, node engine.NodeID, command scenario.Reach) Result {
	var result Result
	if s.Run().Moment().InTick() {
		result = s.arrive(s.mover(meter).Forward(oneTick))
		if s.Run().Moment().InTick() || meter.Cancelled() {
			return result
		}
	}
	plan := reach.Search(meter, s.Run(), s.Finder(), node, command, s.limits.Search)
	result.Answer = s.reply(node, plan).Answer
	return result
}

// The session's own notices.
type (
	// NoEarlierWrite answers a `back to` that has nowhere to go.
	NoEarlierWrite struct{ Key string }
	// NoSuchFailure says that a scenario has fewer failures than were asked for.
	NoSuchFailure struct{}
)

// Class implements replay.Message.
func (NoEarlierWrite) Class() replay.Class { return replay.ClassNotice }

// Class implements replay.Message.
func (NoSuchFailure) Class() replay.Class { return replay.ClassNotice }
