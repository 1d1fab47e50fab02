package views

import (
	"errors"
	"sync"

	tea "charm.land/bubbletea/v2"

	"bttui/views/ui"
)

// jobs runs the work that the parts of the screen want done outside the update loop.
type jobs struct {
	// generation counts the subjects that have left the screen. A job from an earlier one has nobody to go on with.
	generation int
	// awaited counts the jobs under way that the user is waiting for.
	awaited int

	// vital is the work that the program waits for before it exits.
	vital sync.WaitGroup
	mutex sync.Mutex
	// closingErr is what closing the earlier subjects came to. The mutex guards it.
	closingErr error

	// launch is nil except in tests, which choose for themselves when each job is done.
	launch func(kind ui.JobKind, run tea.Cmd) tea.Cmd
}

// jobDone is the message that a job has ended.
type jobDone struct {
	generation int
	kind       ui.JobKind
	next       ui.Continuation
}

func isAwaited(kind ui.JobKind) bool { return kind == ui.Loading || kind == ui.Writing }

func (j *jobs) start(job ui.Job) tea.Cmd {
	if isAwaited(job.Kind) {
		j.awaited++
	}
	run := job.Run
	if job.Kind == ui.Writing {
		// Bubble Tea may never start a command if the program is about to quit.
		result := make(chan ui.Continuation, 1)
		j.vital.Go(func() { result <- job.Run() })
		run = func() ui.Continuation { return <-result }
	}
	generation := j.generation
	cmd := func() tea.Msg { return jobDone{generation: generation, kind: job.Kind, next: run()} }
	if j.launch != nil {
		return j.launch(job.Kind, cmd)
	}
	return cmd
}

func (j *jobs) finish(done jobDone) ui.Reply {
	if isAwaited(done.kind) {
		j.awaited--
	}
	if done.generation != j.generation {
		return ui.Reply{}
	}
	return done.next()
}

// retire closes a subject that has left the screen, in the background, and drops what its jobs come to.
func (j *jobs) retire(subject ui.Subject) {
	j.generation++
	j.vital.Go(func() {
		err := subject.Close()
		j.mutex.Lock()
		defer j.mutex.Unlock()
		j.closingErr = errors.Join(j.closingErr, err)
	})
}

// wait returns when the vital work is done, with the errors of closing subjects.
func (j *jobs) wait() error {
	j.vital.Wait()
	return j.closingErr
}
