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
	"bttui/engine/wording"
	"bttui/views/scene"
)

// Transitions prints a recording as it grows.
type Transitions struct {
	w    *bufio.Writer
	json bool

	// The rest is about the recording that was printed last.
	recording   *robot.Recording
	printed     int
	gapsPrinted int
	openings    [][]byte // how each node's lines of JSON begin, by NodeID; made when first needed
}

// NewTransitions returns a printer of text or of JSON Lines.
func NewTransitions(out io.Writer, json bool) *Transitions {
	return &Transitions{w: bufio.NewWriterSize(out, 1<<16), json: json}
}

// Print prints what it has not printed yet. run is the log's number for the recording, or 0.
func (p *Transitions) Print(r *robot.Recording, run int) error {
	if p.recording != r {
		p.begin(r, run)
	}
	for ; p.printed < r.Len(); p.printed++ {
		p.printGaps()
		if !p.json {
			p.printText(p.printed)
		} else if _, err := p.w.Write(p.appendJSON(p.w.AvailableBuffer(), p.printed, run)); err != nil {
			return err
		}
	}
	p.printGaps()
	return p.w.Flush()
}

func (p *Transitions) begin(r *robot.Recording, run int) {
	*p = Transitions{w: p.w, json: p.json, recording: r, openings: make([][]byte, r.Tree.Len()+1)}
	if !p.json {
		writeLine(p.w, recordingHeading(r, run))
	}
}

// printGaps prints those that come before the next transition.
func (p *Transitions) printGaps() {
	for _, gap := range p.recording.Gaps[p.gapsPrinted:] {
		if gap.Before > p.printed {
			return
		}
		p.Notice("gap", wording.Gap(gap))
		p.gapsPrinted++
	}
}

// printText leaves out a reset, which says nothing to a reader.
func (p *Transitions) printText(index int) {
	t := p.recording.At(index)
	if t.Outcome() == engine.Unticked {
		return
	}
	seconds := time.Duration(t.Time).Seconds()
	writeLine(p.w, fmt.Sprintf("%12.6f s  %s %s", seconds, scene.Sign(t.Outcome()), wording.Transition(p.recording, index)))
}

// Notice prints something that is no transition. The next Print or Flush reports an error in writing it.
func (p *Transitions) Notice(event, words string) {
	if p.json {
		_, _ = fmt.Fprintf(p.w, `{"event":%q,"text":%s}`+"\n", event, appendString(nil, words))
	} else {
		writeLine(p.w, strings.Repeat(" ", 16)+"! "+words)
	}
}

// Flush writes out the notices.
func (p *Transitions) Flush() error { return p.w.Flush() }

func (p *Transitions) appendJSON(out []byte, index, run int) []byte {
	r := p.recording
	t := r.At(index)
	if p.openings[t.Node] == nil {
		path := appendString(nil, r.Tree.Path(t.Node))
		p.openings[t.Node] = fmt.Appendf(nil, `{"event":"status","uid":%d,"path":%s,"from":"`, r.Tree.UID(t.Node), path)
	}
	out = append(out, p.openings[t.Node]...)
	out = append(out, t.From.String()...)
	out = append(out, `","to":"`...)
	out = append(out, t.To.String()...)
	out = append(out, `","us":`...)
	out = strconv.AppendInt(out, r.Stamp(index), 10)
	if run != 0 {
		out = append(out, `,"run":`...)
		out = strconv.AppendInt(out, int64(run), 10)
	}
	if extra := r.Extra(index); extra != "" {
		out = append(out, `,"extra":`...)
		out = appendString(out, extra)
	}
	return append(out, "}\n"...)
}

func recordingHeading(r *robot.Recording, run int) string {
	heading := r.Tree.ID + " · " + time.UnixMicro(r.Start).Format("2006-01-02 15:04:05 MST")
	if run != 0 {
		heading += fmt.Sprint(" · run ", run)
	}
	return heading
}

// Summary prints a recording's tree, with how often each node did what and how long it was RUNNING.
func Summary(out io.Writer, r *robot.Recording, run int) error {
	const row = "%5v %8v %8v %8v %12s  %s"
	w := bufio.NewWriter(out)
	transitions := prose.Count(r.Len(), "transition")
	writeLine(w, fmt.Sprintf("%s · %s in %s", recordingHeading(r, run), transitions, engine.Span(time.Duration(r.End()))))
	writeLine(w, fmt.Sprintf(row, "uid", "success", "failure", "halted", "running", "node"))
	for spec := range r.Tree.All() {
		total := &r.Totals()[spec.ID]
		counts := total.Counts
		running := engine.Time(total.Running(r.End()))
		label := scene.Guides(r.Tree.Tree, spec, int(spec.Depth)) + spec.Label()
		writeLine(w, fmt.Sprintf(row, r.Tree.UID(spec.ID), counts[engine.Success], counts[engine.Failure], counts[engine.Halted], running, label))
	}
	return w.Flush()
}
