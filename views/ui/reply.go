package ui

import (
	"cmp"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Reply is what a part of the screen asks of the root. The zero Reply asks for nothing.
type Reply struct {
	// Err is shown as a complaint.
	Err error
	// Open is an overlay to show. It waits its turn if another is open.
	Open Overlay
	// Show is one of the pages that the root makes.
	Show RootPage
	// Subject takes the place of the present one, which is closed.
	Subject Subject
	// HandOver takes the place of the present subject, which lives on beside it.
	HandOver Subject
	Jobs     []Job
	// Command is for Bubble Tea itself, such as quitting or running an editor.
	Command tea.Cmd
}

// RootPage is a page that belongs to no subject.
type RootPage uint8

// The pages.
const (
	NoPage RootPage = iota
	HelpPage
	LessonsPage
)

// Fail returns the reply that complains of an error, which may be nil.
func Fail(err error) Reply { return Reply{Err: err} }

// Open returns the reply that shows an overlay.
func Open(overlay Overlay) Reply { return Reply{Open: overlay} }

// And joins two replies. Where both ask for one thing, the first counts.
func (r Reply) And(other Reply) Reply {
	return Reply{
		Err:      cmp.Or(r.Err, other.Err),
		Open:     cmp.Or(r.Open, other.Open),
		Show:     cmp.Or(r.Show, other.Show),
		Subject:  cmp.Or(r.Subject, other.Subject),
		HandOver: cmp.Or(r.HandOver, other.HandOver),
		Jobs:     slices.Concat(r.Jobs, other.Jobs),
		Command:  tea.Batch(r.Command, other.Command),
	}
}

// Job is work for another goroutine. Whatever can block or take long is a job, so that the screen never waits.
type Job struct {
	Kind JobKind
	// Run must touch nothing that the screen may change.
	Run func() Continuation
}

// Continuation runs in the update loop once its job is done. It is dropped if the subject has changed by then.
type Continuation func() Reply

// JobKind is what a job does, which decides how the root treats it.
type JobKind uint8

// The kinds of job.
const (
	// Computing ends as soon as it can, and nobody waits for it.
	Computing JobKind = iota
	// Loading opens something that the user has chosen. What they type in the meantime is held back for it.
	Loading
	// Writing is Loading that the program also waits for before it exits.
	Writing
	// Timer waits for a short time to pass.
	Timer
	// Watching waits for something outside, perhaps for ever.
	Watching
)

// Background returns the reply that does some work as a job, and then goes on with its result.
func Background[T any](kind JobKind, work func() T, then func(T) Reply) Reply {
	run := func() Continuation {
		result := work()
		return func() Reply { return then(result) }
	}
	return Reply{Jobs: []Job{{Kind: kind, Run: run}}}
}

// After returns the reply that goes on after a delay, with the time then.
func After(delay time.Duration, then func(time.Time) Reply) Reply {
	due := time.Now().Add(delay)
	return Background(Timer, func() time.Time { return <-time.After(time.Until(due)) }, then)
}

// OnError gives a handler the reply's error or, later, that of any job which follows from it. Timers and watches are
// left out, since they belong to no one request.
func (r Reply) OnError(handle func(error) Reply) Reply {
	if err := r.Err; err != nil {
		r.Err = nil
		return handle(err).And(r)
	}
	r.Jobs = slices.Clone(r.Jobs)
	for i, job := range r.Jobs {
		if job.Kind == Timer || job.Kind == Watching {
			continue
		}
		r.Jobs[i].Run = func() Continuation {
			next := job.Run()
			return func() Reply { return next().OnError(handle) }
		}
	}
	return r
}
