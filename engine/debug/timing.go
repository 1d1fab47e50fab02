package debug

import (
	"cmp"
	"slices"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/explore/timing"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// TimingQuestion is a session's opening, set aside so that another goroutine can measure it. It never changes.
type TimingQuestion struct {
	limits Limits
	files  *project.Loaded
	built  *btxml.Built
	inputs []replay.Input
}

// TimingQuestion returns that of the present tree and mocks. It costs nothing that grows with the tree.
func (s *Session) TimingQuestion() TimingQuestion {
	inputs, _ := s.openingInputs()
	return TimingQuestion{limits: s.limits, files: s.Files(), built: s.Built(), inputs: inputs}
}

// IsLike reports whether two questions have the same answer.
func (q TimingQuestion) IsLike(other TimingQuestion) bool {
	return q.built == other.built && slices.EqualFunc(q.inputs, other.inputs, func(a, b replay.Input) bool {
		return a.Text == b.Text && (a.Text != "" || a.String() == b.String())
	})
}

func (q TimingQuestion) opening() *replay.Run {
	run := q.limits.newRun(q.files, q.built, slices.Clone(q.inputs))
	run.Play(task.Unlimited(), replay.To(replay.Never))
	return run
}

// Measure returns how long each node can take.
func (q TimingQuestion) Measure(meter *task.Meter) *timing.Times {
	opening := q.opening()
	defer opening.Close()
	return timing.Measure(meter, opening)
}

// WorstCase returns a run in which a node takes its longest.
func (q TimingQuestion) WorstCase(meter *task.Meter, node engine.NodeID) *timing.WorstCase {
	opening := q.opening()
	defer opening.Close()
	return timing.Measure(meter, opening).WorstCase(meter, opening, node)
}

func (s *Session) timing(meter *task.Meter, node engine.NodeID) Result {
	question := s.TimingQuestion()
	meter.Report(func() task.Progress { return task.Progress{Stage: task.Inspecting} })
	times, finished := task.Await(meter, func() *timing.Times { return question.Measure(task.Unlimited()) })
	if !finished {
		return Result{}
	}
	return s.reply(node, timing.Answer{Times: times, Node: node})
}

// playWorstCase replaces the run by the worst case of a node, or of the root if that is 0.
func (s *Session) playWorstCase(meter *task.Meter, node engine.NodeID, origin replay.Origin) (Result, error) {
	node = cmp.Or(node, engine.Root)
	question := s.TimingQuestion()
	meter.Report(func() task.Progress { return task.Progress{Stage: task.Inspecting} })
	worst, finished := task.Await(meter, func() *timing.WorstCase { return question.WorstCase(task.Unlimited(), node) })
	if !finished {
		return Result{}, nil
	}
	if worst.Lines == nil {
		return s.reply(node, worst), nil
	}
	result, err := s.followFromOpening(meter, worst.Lines, replay.FromWorstCase, origin)
	if err == nil && !meter.Cancelled() {
		result.Answer = s.reply(node, worst).Answer
	}
	return result, err
}
