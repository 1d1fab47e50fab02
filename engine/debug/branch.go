package debug

import (
	"slices"

	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Branch is a run that can be played again on any version of the files: a journal, cut where the user stood.
type Branch struct {
	Past, Future []replay.Input
	// SetUp is the scenario's set-up as it was then. Only the Text of its lines matters, and FromProject.
	SetUp []scenario.Line
	// Typed holds the `models` and `trees` lines from the prompt. Playing the branch adds them to the session's.
	Typed []scenario.Line
	// Followed counts the lines after the set-up that had been done.
	Followed int
	// Breakpoints are added to the session's when the branch is played.
	Breakpoints []replay.Input
	// LastTick is the tick that playing it is expected to reach. It is 0 if that is where the session's run ends.
	LastTick uint32
}

// Branch returns the run as it stands, even in the middle of a command.
func (s *Session) Branch() Branch {
	branch := s.branchWithoutJournal()
	branch.Past, branch.Future = s.Run().Split()
	return branch
}

func (s *Session) branchWithoutJournal() Branch {
	setUp := s.Files().SetUp()
	return Branch{SetUp: setUp, Typed: s.Files().Config.Typed, Followed: s.nextLine - len(setUp)}
}

// SetUp does the scenario's lines before the first that moves the run. One that names no node is kept, in case the
// node appears.
func (s *Session) SetUp(meter *task.Meter) (Result, error) {
	result, err := s.replay(meter, s.Files(), Branch{Breakpoints: setUpInputs(s.Files(), scenario.Breakpoint)})
	result.Entries = s.Run().Log().Since(0)
	return result, err
}

// Reload plays the journal on files that have been loaded again. If it fails, the session goes on with the old ones.
func (s *Session) Reload(meter *task.Meter, files *project.Loaded) (Result, error) {
	// The user may have typed a line while the files were being loaded.
	files, finished := withTyped(meter, files, s.Files().Config.Typed)
	if !finished {
		return Result{}, nil
	}
	if files.Err != nil {
		return Result{}, files.Err
	}
	if damaged := files.Built.File.Damaged; len(damaged) > len(s.Built().File.Damaged) {
		return Result{}, damaged
	}
	before := s.Files()
	result, err := s.replay(meter, files, s.Branch())
	if s.Files() != before {
		s.beforeReload = before
	}
	return result, err
}

// Switch replaces the run by a branch. With undoable, undo brings back the run that it replaces.
func (s *Session) Switch(meter *task.Meter, branch Branch, undoable bool) (Result, error) {
	replaced, idle := s.keepBranch(), s.idleVersion()
	files, finished := withTyped(meter, s.Files(), branch.Typed)
	if !finished {
		return Result{}, nil
	}
	if files.Err != nil {
		return Result{}, files.Err
	}
	result, err := s.replay(meter, files, branch)
	if undoable && err == nil && !meter.Cancelled() {
		s.undos.push(replaced)
		s.undos.idle = idle
	}
	return result, err
}

// withTyped returns some files, loaded again if they lack some of the `models` and `trees` lines that the user
// has typed. It reports false if it was cancelled.
func withTyped(meter *task.Meter, files *project.Loaded, typed []scenario.Line) (*project.Loaded, bool) {
	config := files.Config
	known := len(config.Typed)
	for _, line := range typed {
		if !slices.ContainsFunc(config.Typed, func(other scenario.Line) bool { return other.Command == line.Command }) {
			config.Typed = append(slices.Clip(config.Typed), line)
		}
	}
	if len(config.Typed) == known {
		return files, true
	}
	return task.Await(meter, func() *project.Loaded { return project.Load(config) })
}

// Resume replaces the run by a branch of an earlier session. It adds only the breakpoints that this one lacks.
func (s *Session) Resume(meter *task.Meter, branch Branch) (Result, error) {
	present := map[string]bool{}
	for _, b := range s.Breakpoints().All() {
		present[b.Input.String()] = true
	}
	branch.Breakpoints = slices.DeleteFunc(slices.Clone(branch.Breakpoints), func(in replay.Input) bool { return present[in.String()] })
	s.noteUserChange()
	return s.Switch(meter, branch, s.HasUsersWork())
}

// HasUsersWork reports whether anything has been done beyond the scenario's set-up.
func (s *Session) HasUsersWork() bool {
	if len(s.Files().Config.Typed) > 0 {
		return true
	}
	for _, b := range s.Breakpoints().All() {
		if b.Input.Origin != replay.FromSetUp {
			return true
		}
	}
	return slices.ContainsFunc(s.Run().History().Journal(), func(in replay.Input) bool { return in.Origin != replay.FromSetUp })
}
