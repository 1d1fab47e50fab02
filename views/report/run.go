package report

import (
	"bufio"
	"fmt"
	"io"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/scenario"
	"bttui/engine/source"
	"bttui/views/text"
)

// Options say how a run is printed.
type Options struct {
	JSON  bool
	Quiet bool
}

// Verdict is how a run went, as the program's exit status.
type Verdict int

// The verdicts.
const (
	Done     Verdict = 0
	Unmet    Verdict = 1 // an expectation failed
	Unusable Verdict = 2 // an input could not be used
	Raised   Verdict = 3 // the tree raised an error
)

// printer is one format of a run's output.
type printer interface {
	command(line scenario.Line)
	entry(entry *debug.Entry)
	outcome()
}

// runner plays a scenario and keeps its verdict.
type runner struct {
	*debug.Session
	printer     printer
	quiet       bool
	diagnostics io.Writer
	verdict     Verdict
	problems    source.Problems
}

// Run plays the loaded scenario. If there is none, or it is all set-up, it then plays until the root
// finishes. Problems go to diagnostics. The error is one of writing.
func Run(out, diagnostics io.Writer, loaded *debug.Loaded, options Options) (Verdict, error) {
	w := bufio.NewWriterSize(out, 1<<16)
	r := &runner{Session: debug.NewSession(loaded), quiet: options.Quiet, diagnostics: diagnostics}
	defer r.Close()
	if err := r.CheckScenario(); err != nil {
		Fail(diagnostics, err)
		return Unusable, nil
	}
	if r.printer = (&textPrinter{w: w, session: r.Session, quiet: options.Quiet}); options.JSON {
		r.printer = &jsonPrinter{w: w, session: r.Session, quiet: options.Quiet}
	}
	if r.Listen(r.hear, engine.News); options.JSON && !options.Quiet {
		r.Listen(r.hear, engine.Everything)
	}

	moved := false
	for line, left := r.Upcoming(); left > 0 && r.verdict <= Unmet; line, left = r.Upcoming() {
		if !moved && scenario.Moves(line.Command) { // by now the set-up has settled what it can
			moved = true
			r.warn()
		}
		r.do(w, line, r.Follow)
	}
	if !moved && r.verdict <= Unmet {
		r.warn()
		play := scenario.Line{Command: scenario.Play{}}
		r.do(w, play, func() error { return r.Do(play) })
	}
	if asker := r.Question(); asker != 0 && r.verdict <= Unmet {
		r.fail(Unusable, source.Problemf(r.Tree().Spec(asker).Pos, "the scenario ends while %s is waiting for an answer", r.Tree().Spec(asker).Label()))
	}
	if r.verdict <= Unmet {
		r.printer.outcome()
	}
	err := w.Flush()
	if len(r.problems) > 0 {
		Fail(diagnostics, r.problems)
	}
	return r.verdict, err
}

func (r *runner) do(w *bufio.Writer, line scenario.Line, start func() error) {
	if !r.quiet {
		r.printer.command(line)
	}
	if err := start(); err != nil {
		r.fail(Unusable, source.ProblemsOf(err, line.Pos)...)
	}
	for r.Busy() {
		r.Pump(1 << 20)
		if _, err := w.Write(nil); err != nil { // nobody is reading any more
			r.Cancel()
			r.verdict = Unusable
		}
	}
}

func (r *runner) fail(verdict Verdict, problems ...source.Problem) {
	r.verdict, r.problems = max(r.verdict, verdict), append(r.problems, problems...)
}

func (r *runner) hear(entry debug.Entry) {
	switch entry.What {
	case debug.Unmet:
		r.fail(Unmet, source.Problemf(entry.Pos, "%s", entry.Text))
	case debug.Refused:
		r.fail(Raised, source.Problemf(entry.Pos, "%s", entry.Text))
	case debug.Raised:
		r.fail(Raised, source.Problemf(r.Tree().Spec(entry.Node).Pos, "%s", entry.Text))
	default:
	}
	if !r.quiet || entry.What == debug.Raised || entry.What == debug.Refused {
		r.printer.entry(&entry)
	}
}

// warn prints the warnings, and the keys that only C++ would set with the lines that supply them.
func (r *runner) warn() {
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
	Warn(r.diagnostics, warnings)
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
	if !p.headed && scenario.Moves(line.Command) {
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
	case entry.What == debug.Said:
		writeLine(p.w, entry.Text)
	case entry.News:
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
	writeLine(p.w, fmt.Sprintf("%s after %s, at %s", s.Result(), source.Count(int(s.Machine().Ticks()), "tick"), s.Machine().Now()))
}
