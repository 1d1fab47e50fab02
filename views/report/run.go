package report

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/prose"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/views/text"
)

// Options say how a run is printed.
type Options struct {
	JSON  bool
	Quiet bool
}

// printer is one format of a run's output.
type printer interface {
	command(line scenario.Line)
	entry(entry *debug.Entry)
	outcome()
}

// Run plays the loaded scenario; see suite.Play. Problems go to diagnostics. The error is one of writing.
func Run(out, diagnostics io.Writer, loaded *debug.Loaded, options Options) (suite.Verdict, error) {
	w, session := bufio.NewWriterSize(out, 1<<16), debug.NewSession(loaded)
	defer session.Close()
	var p printer = &textPrinter{w: w, session: session, quiet: options.Quiet}
	if options.JSON {
		p = &jsonPrinter{w: w, session: session, quiet: options.Quiet}
	}
	flushed := time.Now()
	audience := suite.Audience{
		Entry: func(entry *debug.Entry) {
			if !options.Quiet || entry.What == debug.Raised || entry.What == debug.Refused {
				p.entry(entry)
			}
		},
		SetUp: func() { warnOf(diagnostics, session) }, // by now the set-up has settled what it can
		Gone: func() bool {
			if time.Since(flushed) > 100*time.Millisecond { // a long run shows what it has so far
				flushed = time.Now()
				return w.Flush() != nil
			}
			_, err := w.Write(nil)
			return err != nil
		},
	}
	if !options.Quiet {
		if audience.Command = p.command; options.JSON {
			audience.Detail = engine.Everything
		}
	}
	result := suite.Play(session, audience)
	if result.Verdict <= suite.Unmet {
		p.outcome()
	}
	err := w.Flush()
	if len(result.Failures) > 0 {
		Fail(diagnostics, result.Problems())
	}
	return result.Verdict, err
}

// warnOf prints the warnings, and the keys that only C++ would set with the lines that supply them.
func warnOf(diagnostics io.Writer, r *debug.Session) {
	warnings := r.Warnings()
	for _, wanted := range r.Wanted() {
		reader, name := r.Tree().Spec(wanted.Readers[0]), wanted.Key.Name
		problem := source.Problemf(reader.Pos, "%s reads %s, which nothing sets; supply it in the scenario: set %s %s",
			reader.Label(), name, scenario.Quote(wanted.Path), wanted.Example)
		if wanted.Unmapped != 0 {
			problem.Message = fmt.Sprintf(`%s reads %s, which is not remapped; add %[2]s="{%[2]s}" to the SubTree at %s`, reader.Label(), name, r.Tree().Spec(wanted.Unmapped).Pos)
		}
		warnings = append(warnings, problem)
	}
	Warn(diagnostics, warnings)
}

type textPrinter struct {
	w       *bufio.Writer
	session *debug.Session
	quiet   bool
	headed  bool
	ticking bool // the command is `tick`, whose result is wanted even if it is no news
	pending *debug.Entry
	time    engine.Time
	tick    uint32
	stamped bool
}

func (p *textPrinter) command(line scenario.Line) {
	p.flush()
	if !p.headed && scenario.Has(line.Command, scenario.Moves) {
		p.headed = true
		writeLine(p.w, fmt.Sprintf("%s · period %s", heading(p.session.Built()), engine.Span(p.session.Period())))
	}
	if _, narrates := line.Command.(scenario.Say); p.headed && !narrates {
		writeLine(p.w, "> "+line.String())
	}
	_, p.ticking = line.Command.(scenario.Tick)
	p.stamped = false
}

func (p *textPrinter) flush() {
	if last := p.pending; last != nil {
		p.write(last)
	}
}

func (p *textPrinter) entry(entry *debug.Entry) {
	switch {
	case p.quiet || entry.What == debug.Input:
	case !p.headed: // the set-up, whose narration greets a user of the screen
	case entry.What == debug.Explained:
		for _, link := range p.session.Links() {
			writeLine(p.w, "  "+link.Text)
		}
	case entry.What == debug.Searched:
		for _, line := range append([]string{entry.Text}, p.session.Plan().Notes...) {
			writeLine(p.w, "  "+line)
		}
		for _, line := range p.session.Plan().Lines {
			writeLine(p.w, "    "+line.String())
		}
	case entry.What == debug.Said:
		writeLine(p.w, entry.Text)
	case entry.Notable:
		p.write(entry)
	case entry.What == debug.Result && p.ticking:
		result := *entry
		p.pending = &result
	}
}

func (p *textPrinter) write(entry *debug.Entry) {
	stamp := ""
	if !p.stamped || entry.Time != p.time || entry.Tick != p.tick {
		stamp = fmt.Sprintf("%10s  tick %d", entry.Time, entry.Tick)
	}
	p.time, p.tick, p.stamped, p.pending = entry.Time, entry.Tick, true, nil
	writeLine(p.w, fmt.Sprintf("%-21s %s %s", stamp, text.EntrySign(entry), debug.Tell(p.session.Tree(), entry)))
}

func (p *textPrinter) outcome() {
	p.flush()
	s := p.session
	if p.quiet {
		writeLine(p.w, s.Result().String())
		return
	}
	if at, paused := s.Paused(); paused {
		writeLine(p.w, fmt.Sprintf("Paused in tick %d: %s", at.Tick, s.Headline(false)))
		return
	}
	writeLine(p.w, fmt.Sprintf("%s after %s, at %s", s.Result(), prose.Count(int(s.Machine().Ticks()), "tick"), s.Machine().Now()))
}
