package simulation

import (
	"bttui/engine/debug"
	"bttui/engine/debug/lesson"
	syllabus "bttui/engine/debug/lesson/course"
	"bttui/engine/inspect"
	"bttui/engine/project"
	"bttui/engine/resume"
	"bttui/engine/source"
	"bttui/engine/task"
)

// Options say how a simulation opens.
type Options struct {
	Limits debug.Limits
	// Failure is the failure of the scenario at which to open, counted from 1. With 0, it opens after the set-up.
	Failure int
	// FollowAll opens at the end of the scenario.
	FollowAll bool
	// Second is the path of a tree to run side by side, or empty.
	Second string
	// ForSecond applies to that tree alone.
	ForSecond project.Override
	// IsEmbedded is set if the simulation is part of another subject, which must stay on the screen.
	IsEmbedded bool
	// Notice is the first message, if it is not empty.
	Notice string
	// Sitting is nil unless the tree is a lesson that was opened from a course.
	Sitting *syllabus.Sitting
}

// Prepared is a tree that has been loaded and set up.
type Prepared struct {
	// Err is why it could not be.
	Err error

	options Options
	session *debug.Session
	setUp   debug.Result
	missing []inspect.MissingKey
	// store is nil if there is nowhere to keep the session.
	store *resume.Store
	// second is the tree that runs side by side, or nil.
	second *Prepared
}

// Prepare does all of opening a tree that reads files or takes long. It may run on any goroutine.
func Prepare(config project.Config, options Options) *Prepared {
	if config.Scenario == "" {
		config.Scenario = project.ScenarioBeside(config.Path)
		config.OptionalScenario = true
		if options.Second != "" && !exists(config, config.Scenario) {
			config.Scenario = project.ScenarioBeside(options.Second)
		}
	}
	// The session has to notice a change in any file that it has read.
	config.Folders = nil
	p := prepareFiles(project.Load(config), options)
	if p.Err != nil {
		return p
	}
	second := options.Second
	if beside := project.SecondTreeOf(config.Path); second == "" && p.isLesson() && exists(config, beside) {
		second = beside
	}
	if second == "" {
		return p
	}
	secondConfig := config.With(options.ForSecond)
	secondConfig.Path = second
	p.second = prepareFiles(project.Load(secondConfig), options)
	if second == config.Path {
		// What is kept for resuming under this path is the first tree's.
		p.second.store = nil
	}
	if err := p.second.Err; err != nil {
		p.Discard()
		// The choice of a main tree, which the first file's error leads to, is not offered for this one.
		return &Prepared{Err: source.ProblemsOf(err, source.Pos{})}
	}
	return p
}

func exists(config project.Config, path string) bool {
	_, err := source.NewFiles(config.FS).Read(path)
	return !source.IsMissing(err)
}

func (p *Prepared) isLesson() bool { return lesson.New(p.session).Title() != "" }

func prepareFiles(files *project.Loaded, options Options) *Prepared {
	config := files.Config
	if files.Err != nil {
		return &Prepared{Err: files.Err}
	}
	p := &Prepared{options: options, session: debug.NewSession(files, options.Limits)}
	p.setUp, p.Err = p.session.SetUp(task.Unlimited())
	p.missing = inspect.MissingKeys(p.session.Run().Machine())
	if config.OnDisk() && options.Sitting == nil {
		// With no home folder, there is just nothing to resume.
		p.store, _ = resume.Open(config.Path, p.session.Built().ID, p.session.Built().File.TreeIDs())
	}
	return p
}

// Discard releases a tree that will not be shown.
func (p *Prepared) Discard() {
	if p.session != nil {
		p.session.Close()
	}
	if p.second != nil {
		p.second.Discard()
	}
}
