package debug

import (
	"slices"

	"bttui/engine/btxml"
	"bttui/engine/lint"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
)

// A question about every run starts from the session's opening: what a restart would keep, before any tick.

// opening is what a question about every run is put to. It shares with the session only what never changes, so another
// goroutine may use it.
type opening struct {
	limits Limits
	files  *project.Loaded
	built  *btxml.Built
	inputs []replay.Input
}

func (s *Session) opening() opening {
	inputs, _ := s.Run().History().Opening(0)
	return opening{limits: s.limits, files: s.Files(), built: s.Built(), inputs: inputs}
}

// inspecting is the progress of a question about every run, until a search reports its own.
func inspecting() task.Progress { return task.Progress{Stage: task.Inspecting} }

// Opening returns a new run that has played the opening, and nothing more. The caller closes it.
func (s *Session) Opening() *replay.Run { return s.opening().play() }

func (o opening) play() *replay.Run {
	run, _ := o.playWithFlaws()
	return run
}

// playWithFlaws returns a new run that has played the opening, and nothing more. The caller closes it. The flaws are the reasons for
// which that is not the tree that a robot would run, or not the world that the user has asked for.
func (o opening) playWithFlaws() (run *replay.Run, flaws source.Problems) {
	run = o.limits.newRun(o.files, o.built, slices.Clone(o.inputs))
	run.Listen(replay.Listener{Hear: func(entry *replay.LogEntry) {
		if refused, isRefused := entry.Message.(replay.Refused); isRefused {
			flaws = append(flaws, source.Problemf(entry.Pos, "this line of the set-up could not be done: %s", refused.Err))
		}
	}})
	run.Play(task.Unlimited(), replay.To(replay.Never))
	run.Listen(replay.Listener{})
	return run, slices.Concat(flaws, lint.Refusals(o.built), lint.MissingTrees(o.built, run.Machine()))
}

// FollowFromOpening replaces the run by the opening and some lines after it, such as a counterexample. Undo takes that back.
func (s *Session) FollowFromOpening(meter *task.Meter, lines []scenario.Line) (Result, error) {
	return s.followFromOpening(meter, lines, replay.FromUser, replay.FromUser)
}

// followFromOpening gives the lines an origin. If the scenario has asked for them, it keeps its place.
func (s *Session) followFromOpening(meter *task.Meter, lines []scenario.Line, origin, askedBy replay.Origin) (Result, error) {
	inputs, _ := s.Run().History().Opening(0)
	for _, line := range lines {
		in, err := replay.Resolve(s.Finder(), line, origin)
		if err != nil {
			return Result{}, err
		}
		if in.Is(scenario.Journalled) {
			inputs = append(inputs, in)
		}
	}
	branch := Branch{SetUp: s.Files().SetUp(), Past: inputs}
	if askedBy == replay.FromUser {
		s.noteUserChange()
	} else {
		branch.Followed = s.nextLine - len(branch.SetUp)
	}
	return s.Switch(meter, branch, true)
}
