package debug

import (
	"errors"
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
	type answer struct {
		comparison *diff.Comparison
		err        error
	}
	present, finder := s.opening(), s.Finder()
	meter.Report(func() task.Progress { return task.Progress{Stage: task.Inspecting} })
	found, finished := task.AwaitMetered(meter, func(meter *task.Meter) answer {
		var other opening
		var err error
		if path == "" {
			other, err = present.movedTo(earlier, slices.Clone(present.inputs))
		} else {
			other, err = present.movedToFile(path, finder)
		}
		if err != nil {
			return answer{err: err}
		}
		return answer{comparison: compare(meter, other, present)}
	})
	if !finished || found.err != nil {
		return Result{}, found.err
	}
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

// movedToFile goes by the names of the inputs' nodes, since the other file need not be a version of this one.
func (o opening) movedToFile(path string, finder *selector.Finder) (opening, error) {
	config := o.files.Config
	config.Path = path
	files := project.Load(config)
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
