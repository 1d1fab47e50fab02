package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/views/text"
)

// Transitions prints a recording as it grows.
type Transitions struct {
	w    *bufio.Writer
	json bool
	// Of the recording that was printed last.
	of            *robot.Recording
	printed, gaps int
	heads         [][]byte // of each node's JSON, by uid
}

// NewTransitions returns a printer of text or of JSON Lines.
func NewTransitions(out io.Writer, json bool) *Transitions {
	return &Transitions{w: bufio.NewWriterSize(out, 1<<16), json: json}
}

// Print prints what it has not printed yet. run is a database's number for the recording, or 0.
func (p *Transitions) Print(r *robot.Recording, run int) error {
	if p.of != r {
		p.of, p.printed, p.gaps, p.heads = r, 0, 0, make([][]byte, r.Tree.Len()+1)
		if !p.json {
			writeLine(p.w, recordingHeading(r, run))
		}
	}
	for ; ; p.printed++ {
		for ; p.gaps < len(r.Gaps) && r.Gaps[p.gaps].Before <= p.printed; p.gaps++ {
			p.Notice("gap", r.Gaps[p.gaps].Why+".")
		}
		if p.printed == r.Len() {
			return p.w.Flush()
		}
		if p.json {
			if _, err := p.w.Write(p.appendJSON(p.w.AvailableBuffer(), p.printed, run)); err != nil {
				return err
			}
		} else if t := r.At(p.printed); t.Outcome() != engine.Unticked {
			writeLine(p.w, fmt.Sprintf("%12.6f s  %s %s", time.Duration(t.Time).Seconds(), text.Sign(t.Outcome()), r.Tell(p.printed)))
		}
	}
}

// Notice prints something that is no transition.
func (p *Transitions) Notice(event, words string) {
	if p.json {
		_, _ = fmt.Fprintf(p.w, `{"event":%q,"text":%s}`+"\n", event, appendString(nil, words)) // Flush reports it
	} else {
		writeLine(p.w, strings.Repeat(" ", 16)+"! "+words)
	}
}

// Flush writes out the notices.
func (p *Transitions) Flush() error { return p.w.Flush() }

func (p *Transitions) appendJSON(out []byte, index, run int) []byte {
	r, t := p.of, p.of.At(index)
	if p.heads[t.Node] == nil {
		p.heads[t.Node] = fmt.Appendf(nil, `{"event":"status","uid":%d,"path":%s,"from":"`, r.UID(t.Node), appendString(nil, r.Path(t.Node)))
	}
	out = append(append(append(append(out, p.heads[t.Node]...), t.From.String()...), `","to":"`...), t.To.String()...)
	if out = strconv.AppendInt(append(out, `","us":`...), r.Stamp(index), 10); run != 0 {
		out = strconv.AppendInt(append(out, `,"run":`...), int64(run), 10)
	}
	if extra := r.Extras[index]; extra != "" {
		out = appendString(append(out, `,"extra":`...), extra)
	}
	return append(out, "}\n"...)
}

func recordingHeading(r *robot.Recording, run int) string {
	heading := r.ID + " · " + time.UnixMicro(r.Start).Format("2006-01-02 15:04:05 MST")
	if run != 0 {
		heading += fmt.Sprint(" · run ", run)
	}
	return heading
}

// Summary prints a recording's tree, with how often each node did what and how long it was RUNNING.
func Summary(out io.Writer, r *robot.Recording, run int) error {
	w := bufio.NewWriter(out)
	writeLine(w, fmt.Sprintf("%s · %s in %s", recordingHeading(r, run), prose.Count(r.Len(), "transition"), engine.Span(time.Duration(r.End()))))
	const row = "%5v %8v %8v %8v %12s  %s"
	writeLine(w, fmt.Sprintf(row, "uid", "success", "failure", "halted", "running", "node"))
	for spec := range r.All() {
		total := &r.Totals()[spec.ID]
		writeLine(w, fmt.Sprintf(row, r.UID(spec.ID), total.Counts[engine.Success], total.Counts[engine.Failure], total.Counts[engine.Halted],
			engine.Time(total.Running(r.End())), text.Guides(r.Tree.Tree, spec, int(spec.Depth))+spec.Label()))
	}
	return w.Flush()
}
