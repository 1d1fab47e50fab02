package debug

import (
	"errors"
	"path/filepath"
	"slices"

	"bttui/engine/explore/diff"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/selector"
	"bttui/engine/task"
)

// Diff compares every run of the session's tree with those of another file's or, if the path is empty, with those of the
// tree before the last reload. That other tree is the old one, and both get the session's opening.
func (s *Session) Diff(meter *task.Meter, path string) (Result, error) {
	earlier := s.beforeReload
	if path == "" && earlier == nil {
		return Result{}, errors.New("nothing has been reloaded yet; save an edit first, or name another file, as in: diff old.xml")
	}
	present, finder := s.opening(), s.Finder()
	if path == "" {
		return s.diffOf(meter, [2]string{}, func() ([2]opening, error) {
			other, err := present.movedTo(earlier, slices.Clone(present.inputs))
			return [2]opening{other, present}, err
		})
	}
	config := present.files.Config
	names := NamesOfFiles(path, config.Path)
	config.Path = path
	return s.diffOf(meter, names, func() ([2]opening, error) {
		other, err := present.movedByName(project.Load(config), finder)
		return [2]opening{other, present}, err
	})
}

// DiffPair is Diff for two sessions that run side by side, of which this is one. The first is the old one.
func (s *Session) DiffPair(meter *task.Meter, pair [2]*Session, names [2]string) (Result, error) {
	own := slices.Index(pair[:], s)
	present, finder, otherFiles := s.opening(), s.Finder(), pair[1-own].Files()
	return s.diffOf(meter, names, func() (openings [2]opening, err error) {
		openings[own] = present
		openings[1-own], err = present.movedByName(otherFiles, finder)
		return openings, err
	})
}

// NamesOfFiles returns the shortest names that tell two files apart.
func NamesOfFiles(oldPath, newPath string) [2]string {
	oldName, newName := filepath.Base(oldPath), filepath.Base(newPath)
	switch {
	case oldPath == newPath:
		return [2]string{"the old " + oldName, "the new " + newName}
	case oldName == newName:
		return [2]string{oldPath, newPath}
	}
	return [2]string{oldName, newName}
}

// diffOf has another goroutine make the old and the new opening, and compare them.
func (s *Session) diffOf(meter *task.Meter, names [2]string, open func() ([2]opening, error)) (Result, error) {
	type answer struct {
		comparison *diff.Comparison
		err        error
	}
	meter.Report(inspecting)
	found, finished := task.AwaitMetered(meter, func(meter *task.Meter) answer {
		openings, err := open()
		if err != nil {
			return answer{err: err}
		}
		return answer{comparison: compare(meter, openings[0], openings[1])}
	})
	if !finished || found.err != nil {
		return Result{}, found.err
	}
	found.comparison.Old.Name = names[0]
	found.comparison.New.Name = names[1]
	return s.reply(0, found.comparison), nil
}

// Compare compares every run from one session's opening with those from another's.
func Compare(meter *task.Meter, before, after *Session) *diff.Comparison {
	return compare(meter, before.opening(), after.opening())
}

func compare(meter *task.Meter, before, after opening) *diff.Comparison {
	oldRun, oldFlaws := before.playWithFlaws()
	newRun, newFlaws := after.playWithFlaws()
	defer oldRun.Close()
	defer newRun.Close()
	comparison := diff.Compare(meter, oldRun, newRun, after.limits.Search)
	comparison.Withhold(oldFlaws, newFlaws)
	return comparison
}

// movedTo returns the opening that some inputs make on other files. It changes the inputs.
func (o opening) movedTo(files *project.Loaded, inputs []replay.Input) (opening, error) {
	finder := selector.NewFinder(files.Built.Tree)
	for i := range inputs {
		carryOver(&inputs[i], files.Matcher, finder)
	}
	built, err := buildFor(files, inputs)
	return opening{limits: o.limits, files: files, built: built, inputs: inputs}, err
}

// movedByName goes by the names of the inputs' nodes, since the other files need not be a version of these.
func (o opening) movedByName(files *project.Loaded, finder *selector.Finder) (opening, error) {
	if files.Err != nil {
		return opening{}, files.Err
	}
	var inputs []replay.Input
	for _, in := range o.inputs {
		if !in.IsCheck() {
			inputs = append(inputs, portable(in, finder))
		}
	}
	return o.movedTo(files, inputs)
}

// portable returns an input that names its nodes by what they are, so that another tree can look for its own.
func portable(in replay.Input, finder *selector.Finder) replay.Input {
	// Those that came from a file name their nodes as they are written there.
	needsName := in.Node.Text == "" || in.Origin == replay.FromUser && !finder.IsStable(in.Node.Text)
	if needsName && len(in.Nodes) == 1 && !in.IsOrphanIn(finder.Tree()) {
		in.Node.Text = finder.Name(in.NodeIn(finder.Tree()))
	}
	return replay.Input{Line: in.Line, Origin: in.Origin, Resumes: in.Resumes}
}

// BeforeReload returns the files that ran before the last reload, or nil.
func (s *Session) BeforeReload() *project.Loaded { return s.beforeReload }

// FirstDifference returns the work of finding where the recorded runs of two sessions first differ, as `diff` sees it.
// That may be done on any goroutine, and gives nil if they do not.
func FirstDifference(before, after *Session) func() *diff.Difference {
	first, second := before.recorded(), after.recorded()
	return func() *diff.Difference {
		runs := [2]diff.Recorded{first(), second()}
		for _, run := range runs {
			defer run.Opening.Close()
			defer run.Whole.Close()
		}
		return diff.FirstOfRuns(runs)
	}
}

// recorded returns what makes a copy of the session's run, on any goroutine.
func (s *Session) recorded() func() diff.Recorded {
	o, journal := s.opening(), slices.Clone(s.Run().History().Journal())
	return func() diff.Recorded {
		return diff.Recorded{Opening: o.play(), Whole: o.limits.newRun(o.files, o.built, journal)}
	}
}
