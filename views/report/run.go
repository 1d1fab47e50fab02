package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/suite"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/views/export"
)

// Options say how a run is played and printed.
type Options struct {
	JSON  bool
	Quiet bool
	// Summary prints a page of Markdown once the run is over, in place of its events.
	Summary bool
	Limits  debug.Limits
	// Afterwards may be nil. It is given the session at the end of any scenario that could be played.
	Afterwards func(*debug.Session) error
}

// printer is one format of a run's output.
type printer interface {
	command(line scenario.Line)
	entry(entry *replay.LogEntry)
	outcome()
}

// flushEvery is how long a run may keep what it has printed so far to itself.
const flushEvery = 100 * time.Millisecond

// Run plays the loaded scenario; see suite.Play. Problems go to diagnostics. The error is one of writing.
func Run(out, diagnostics io.Writer, files *project.Loaded, options Options) (suite.Verdict, error) {
	w := bufio.NewWriterSize(out, 1<<16)
	// The warnings need the refusals, and another core can find those in the meantime.
	go func() { _ = files.Built.Refusals() }()
	session := debug.NewSession(files, options.Limits)
	defer session.Close()
	var p printer = &textPrinter{w: w, session: session, quiet: options.Quiet}
	if options.JSON {
		p = &jsonPrinter{w: w, session: session, quiet: options.Quiet}
	}
	observer := suite.Observer{
		// By the end of the set-up, it has settled what it can.
		SetUp: func() { warnOf(diagnostics, session) },
		Gone:  readerIsGone(w),
		Entry: p.entry,
	}
	switch {
	case options.Summary:
		observer.Entry = nil
	case options.Quiet:
		observer.SkipsWrites = true
		observer.Entry = func(entry *replay.LogEntry) {
			if class := entry.Class(); class == replay.ClassError || class == replay.ClassRefusal {
				p.entry(entry)
			}
		}
	case options.JSON:
		observer.Command = p.command
		observer.Detail = engine.Everything
	default:
		observer.Command = p.command
	}
	result := suite.Play(session, observer)
	wasPlayed := result.Verdict != suite.Unusable
	// A bare SUCCESS ahead of a failed check would read as the verdict.
	hasBareResult := options.Quiet && !options.JSON && result.Verdict == suite.Unmet
	if hasBareResult {
		Fail(diagnostics, result.Problems())
	}
	var err error
	switch {
	case options.Summary && wasPlayed:
		err = summarise(w, session, result)
	case result.Verdict <= suite.Unmet:
		p.outcome()
	}
	err = cmp.Or(err, w.Flush())
	switch {
	case hasBareResult:
		Fail(diagnostics, fmt.Errorf("%s failed; %s is only the tree's result", prose.Count(len(result.Failures), "check"), session.Run().Host().Result))
	case len(result.Failures) > 0:
		Fail(diagnostics, result.Problems())
	}
	if err == nil && wasPlayed && options.Afterwards != nil {
		err = options.Afterwards(session)
	}
	return result.Verdict, err
}

func summarise(out io.Writer, session *debug.Session, result suite.Result) error {
	summary := export.Simulated{Meter: task.Unlimited(), Session: session}.Summary()
	for _, failure := range result.Failures {
		summary.Failures = append(summary.Failures, wording.Problem(failure.Problem))
	}
	return summary.WriteMarkdown(out)
}

// readerIsGone returns a function that reports whether writing has failed, and flushes now and then.
func readerIsGone(w *bufio.Writer) func() bool {
	flushed := time.Now()
	return func() bool {
		if time.Since(flushed) > flushEvery {
			flushed = time.Now()
			return w.Flush() != nil
		}
		_, err := w.Write(nil)
		return err != nil
	}
}

// warnOf prints the warnings, and the keys that only C++ would set with the lines that supply them.
func warnOf(diagnostics io.Writer, session *debug.Session) {
	Warn(diagnostics, slices.Concat(session.Warnings(), session.Built().Refusals(), suite.UnsetKeys(session)))
}
