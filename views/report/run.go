package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/supply"
	"bttui/engine/inspect"
	"bttui/engine/project"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
	"bttui/engine/suite"
)

// Options say how a run is played and printed.
type Options struct {
	JSON   bool
	Quiet  bool
	Limits debug.Limits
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
	case options.Quiet:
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
	if result.Verdict <= suite.Unmet {
		p.outcome()
	}
	err := w.Flush()
	if len(result.Failures) > 0 {
		Fail(diagnostics, result.Problems())
	}
	return result.Verdict, err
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
	tree := session.Built().Tree
	warnings := slices.Concat(session.Warnings(), session.Built().Refusals())
	for _, question := range supply.Questions(tree, inspect.MissingKeys(session.Run().Machine())) {
		reader := tree.Spec(question.Readers[0])
		for _, advice := range adviceFor(&question, session.Finder()) {
			warnings = append(warnings, source.Problemf(reader.Pos, "%s reads %s, which %s", reader.Label(), question.Key.Name, advice))
		}
	}
	Warn(diagnostics, warnings)
}

// adviceFor says how to mend each SubTree tag that fails to pass a question's key on, and how to supply the rest.
func adviceFor(question *supply.Question, finder *selector.Finder) (advice []string) {
	tree := finder.Tree()
	var unset []inspect.MissingKey
	mended := map[source.Pos]bool{}
	for _, missing := range question.Keys {
		mend, possible := tree.Board.Layout().Scope(missing.Key.Scope).Remapping(missing.Key.Name)
		if missing.Unmapped == 0 || !possible {
			unset = append(unset, missing)
		} else if call := tree.Spec(missing.Unmapped).Pos; !mended[call] {
			mended[call] = true
			advice = append(advice, fmt.Sprintf("is not remapped; add %s to the SubTree at %s", mend, call))
		}
	}
	if len(unset) == 0 {
		return advice
	}
	rest := supply.Question{MissingKey: unset[0], Keys: unset}
	paths := rest.Paths(finder)
	line := fmt.Sprintf("nothing sets; supply it in the scenario: set %s %s", scenario.Quote(paths[0]), rest.Example)
	if len(paths) > 1 {
		line += fmt.Sprintf("   # and likewise in %s", prose.Count(len(paths)-1, "more call"))
	}
	return append(advice, line)
}
