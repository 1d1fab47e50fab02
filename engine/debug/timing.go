package debug

import (
	"cmp"
	"slices"

	"bttui/engine"
	"bttui/engine/explore/timing"
	"bttui/engine/replay"
	"bttui/engine/task"
)

// TimingQuestion is a session's opening, set aside so that another goroutine can measure it. It never changes.
type TimingQuestion struct{ opening opening }

// TimingQuestion returns that of the present tree and mocks. It costs nothing that grows with the tree.
func (s *Session) TimingQuestion() TimingQuestion { return TimingQuestion{opening: s.opening()} }

// IsLike reports whether two questions have the same answer.
func (q TimingQuestion) IsLike(other TimingQuestion) bool {
	return q.opening.built == other.opening.built && slices.EqualFunc(q.opening.inputs, other.opening.inputs, isSameInput)
}

// isSameInput goes by the text that was typed or read. An input from a key has none.
func isSameInput(a, b replay.Input) bool {
	return a.Text == b.Text && (a.Text != "" || a.String() == b.String())
}

// Measure returns how long each node can take.
func (q TimingQuestion) Measure(meter *task.Meter) *timing.Times {
	run := q.opening.play()
	defer run.Close()
	return timing.Measure(meter, run)
}

// WorstCase returns a run in which a node takes its longest.
func (q TimingQuestion) WorstCase(meter *task.Meter, node engine.NodeID) *timing.WorstCase {
	run := q.opening.play()
	defer run.Close()
	return timing.Measure(meter, run).WorstCase(meter, run, node)
}

func (s *Session) timing(meter *task.Meter, node engine.NodeID) Result {
	question := s.TimingQuestion()
	meter.Report(inspecting)
	times, finished := task.AwaitMetered(meter, question.Measure)
	if !finished || meter.Cancelled() {
		return Result{}
	}
	return s.reply(node, timing.Answer{Times: times, Node: node})
}

// playWorstCase replaces the run by the worst case of a node, or of the root if that is 0.
func (s *Session) playWorstCase(meter *task.Meter, node engine.NodeID, origin replay.Origin) (Result, error) {
	node = cmp.Or(node, engine.Root)
	question := s.TimingQuestion()
	meter.Report(inspecting)
	worst, finished := task.AwaitMetered(meter, func(own *task.Meter) *timing.WorstCase { return question.WorstCase(own, node) })
	if !finished || meter.Cancelled() {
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
