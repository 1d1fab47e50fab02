package report

import (
	"bufio"
	"fmt"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/why"
	"bttui/engine/explore/reach"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/verify"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/wording"
	"bttui/views/scene"
)

// textPrinter writes a run for people.
type textPrinter struct {
	w       *bufio.Writer
	session *debug.Session
	quiet   bool
	// headed is set once the heading has been written, which is at the end of the set-up.
	headed bool
	// ticking is set during a `tick`, whose result is wanted even if it is not notable. lastResult holds it back until
	// the command has ended.
	ticking    bool
	lastResult *replay.LogEntry
	// stamp is the time and the tick of the last line of this command, or nil.
	stamp *stamp
}

type stamp struct {
	time engine.Time
	tick uint32
}

func (p *textPrinter) command(line scenario.Line) {
	p.flush()
	if !p.headed && line.Is(scenario.Moves) {
		p.headed = true
		writeLine(p.w, fmt.Sprintf("%s · period %s", heading(p.session.Built()), engine.Span(p.session.Run().Host().Period)))
	}
	if _, narrates := line.Command.(scenario.Say); p.headed && !narrates {
		writeLine(p.w, "> "+line.String())
	}
	_, p.ticking = line.Command.(scenario.Tick)
	p.stamp = nil
}

func (p *textPrinter) flush() {
	if p.lastResult != nil {
		p.write(p.lastResult)
	}
}

func (p *textPrinter) entry(entry *replay.LogEntry) {
	// The narration of the set-up greets a user of the screen.
	if p.quiet || !p.headed || entry.Class() == replay.ClassInput {
		return
	}
	tree := p.session.Built().Tree
	switch message := entry.Message.(type) {
	case why.Explanation:
		for _, link := range message.Links {
			writeLine(p.w, "  "+wording.Link(tree, link))
		}
	case *reach.Plan:
		for _, sentence := range planSentences(tree, message, 0) {
			writeLine(p.w, "  "+sentence)
		}
		for _, line := range message.Lines {
			writeLine(p.w, "    "+line.String())
		}
	case *verify.Report:
		for _, sentence := range wording.Verified(tree, message, 0).Sentences() {
			writeLine(p.w, "  "+sentence)
		}
		if message.Counterexample != nil {
			for _, line := range message.Counterexample.Lines {
				writeLine(p.w, "    "+line.String())
			}
		}
	case timing.Answer:
		if message.Node == 0 {
			writeTimingSummary(p.w, message.Times, "  ")
		} else {
			writeLine(p.w, "  "+wording.Entry(tree, entry))
		}
	case replay.Said:
		writeLine(p.w, wording.Narration(message.Text, nil))
	default:
		if entry.Notable {
			p.write(entry)
		} else if p.ticking && entry.Class() == replay.ClassResult {
			p.lastResult = new(*entry)
		}
	}
}

func (p *textPrinter) write(entry *replay.LogEntry) {
	var when string
	if now := (stamp{time: entry.Time, tick: entry.Tick}); p.stamp == nil || *p.stamp != now {
		when = fmt.Sprintf("%10s  tick %d", entry.Time, entry.Tick)
		p.stamp = new(now)
	}
	p.lastResult = nil
	writeLine(p.w, fmt.Sprintf("%-21s %s %s", when, scene.EntrySign(entry), wording.Entry(p.session.Built().Tree, entry)))
}

func (p *textPrinter) outcome() {
	p.flush()
	run := p.session.Run()
	now := run.Moment()
	switch {
	case p.quiet:
		writeLine(p.w, run.Host().Result.String())
	case now.InTick():
		writeLine(p.w, fmt.Sprintf("Paused in tick %d: %s", now.Tick, wording.Headline(run, false)))
	default:
		writeLine(p.w, fmt.Sprintf("%s after %s, at %s", run.Host().Result, prose.Count(int(now.Tick), "tick"), now.Time))
	}
}
