package recording

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"bttui/engine/atomicfile"
	"bttui/engine/project"
	"bttui/engine/robot"
	"bttui/engine/robot/btlog"
	"bttui/engine/robot/fork"
	"bttui/keymap"
	"bttui/views/simulation"
	"bttui/views/ui"
)

// forkFolder is where a fork from the screen goes.
const forkFolder = "forks"

// forker turns a run of the root into a simulation, in the background, and then opens that in place of the robot.
type forker struct {
	ctx  *ui.Context
	feed feed
	// config may name the user's own tree.
	config  project.Config
	forking bool
	// log is the viewer to come back to. It is nil for a link, which a fork ends.
	log *Viewer
}

func (f *forker) fork(at *robot.Cursor) ui.Reply {
	switch {
	case f.feed.holdsHooks():
		return ui.Fail(errors.New("a fork ends the link, which would release the robot; remove your hooks first"))
	case f.forking:
		return ui.Reply{}
	}
	job := forkJob{
		recording:  at.Recording.Snapshot(),
		transition: max(at.Index-1, 0),
		config:     f.config,
		name:       f.feed.name(),
		keepsLog:   f.feed.isLive(),
	}
	f.forking = true
	f.ctx.Inform("Forking…")
	return ui.Background(ui.Computing, job.run, f.open)
}

func (f *forker) open(result forkResult) ui.Reply {
	f.forking = false
	if result.err != nil {
		return ui.Fail(result.err)
	}
	if f.feed.holdsHooks() {
		result.prepared.Discard()
		return ui.Fail(fmt.Errorf("the fork is in %s; it was not opened, since you have hooks on the robot", result.scenario))
	}
	forked := simulation.New(f.ctx, result.prepared)
	if f.log == nil {
		return ui.Reply{Subject: forked}
	}
	return ui.Reply{Subject: forkOfLog{Simulation: forked, log: f.log}}
}

// forkOfLog is a simulation from which the key that quits goes back to the log.
type forkOfLog struct {
	*simulation.Simulation
	log *Viewer
}

func (f forkOfLog) Host() ui.Subject { return f.log }

func (f forkOfLog) Label(binding keymap.Binding) string {
	if binding.Action == keymap.Quit {
		return "to the log"
	}
	return f.Simulation.Label(binding)
}

// forkJob is all that forking needs, so that it shares nothing with the screen.
type forkJob struct {
	recording *robot.Recording
	// transition is one of the run to fork.
	transition int
	config     project.Config
	name       string
	// keepsLog also saves the recording, which would otherwise be lost with the link.
	keepsLog bool
}

type forkResult struct {
	scenario string
	prepared *simulation.Prepared
	err      error
}

func (j forkJob) run() forkResult {
	from, to := fork.Span(j.recording, j.transition, false)
	// The files may have changed since the program began.
	j.config.Folders = &project.FolderCache{}
	made, err := fork.Make(j.recording, from, to, j.config, j.name, forkFolder)
	if err != nil {
		return forkResult{err: err}
	}
	stem, err := made.Write(forkFolder, j.name)
	if err == nil && j.keepsLog {
		err = atomicfile.Write(stem+".btlog", true, func(out io.Writer) error { return btlog.Write(out, j.recording) })
	}
	if err != nil {
		return forkResult{err: err}
	}
	config := made.Config
	config.Scenario = stem + ".bts"
	if config.Path == "" {
		config.Path = stem + ".xml"
		config.Tree = ""
	}
	notice := "Forked to " + config.Scenario + ". " + strings.Join(made.Report, " ")
	prepared := simulation.Prepare(config, simulation.Options{FollowAll: true, Notice: notice, IsEmbedded: true})
	return forkResult{scenario: config.Scenario, prepared: prepared, err: prepared.Err}
}
