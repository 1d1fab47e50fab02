package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/wording"
	"bttui/views/scene"
)

// Excerpt is what to print of a robot's run.
type Excerpt struct {
	*robot.Recording
	// Run is the zero value if the log holds only one.
	Run robot.RunSummary
	// Only is nil for all the nodes.
	Only robot.Subtrees
}

// Heading says in a line which run it is.
func (e Excerpt) Heading() string {
	heading := e.Tree.ID + " · " + time.UnixMicro(e.Start).Format("2006-01-02 15:04:05 MST")
	if e.Run.Number != 0 {
		heading += fmt.Sprint(" · run ", e.Run.Number)
	}
	return heading
}

// Transitions prints a recording as it grows.
type Transitions struct {
	w    *bufio.Writer
	json bool

	// The rest is about the excerpt that was printed last.
	Excerpt
	printed     int
	gapsPrinted int
	openings    [][]byte // how each node's lines of JSON begin, by NodeID; made when first needed
}

// NewTransitions returns a printer of text or of JSON Lines.
func NewTransitions(out io.Writer, json bool) *Transitions {
	return &Transitions{w: bufio.NewWriterSize(out, 1<<16), json: json}
}

// Print prints what it has not printed yet.
func (p *Transitions) Print(excerpt Excerpt) error {
	if p.Recording != excerpt.Recording {
		p.begin(excerpt)
	}
	p.Excerpt = excerpt
	for ; p.printed < p.Len(); p.printed++ {
		p.printGaps()
		t := p.At(p.printed)
		switch {
		case !p.Only.Has(t.Node):
		case !p.json:
			p.printText(p.printed)
		case t.IsLogged():
			if _, err := p.w.Write(p.appendJSON(p.w.AvailableBuffer(), p.printed)); err != nil {
				return err
			}
		}
	}
	p.printGaps()
	return p.w.Flush()
}

// begin goes on where it was if the recording is only a new reading of the same goal, as when more of its names are known.
func (p *Transitions) begin(next Excerpt) {
	isSameGoal := next.Run.Goal != nil && p.Recording != nil && p.Run.Number == next.Run.Number && p.Start == next.Start
	p.openings = make([][]byte, next.Tree.Len()+1)
	if isSameGoal {
		p.printed = indexAfterLogged(next.Recording, countLogged(p.Recording))
		p.gapsPrinted = min(p.gapsPrinted, len(next.Gaps))
		return
	}
	p.printed = 0
	p.gapsPrinted = 0
	if !p.json {
		writeLine(p.w, next.Heading())
	}
}

func countLogged(r *robot.Recording) (count int) {
	for i := range r.Len() {
		if r.At(i).IsLogged() {
			count++
		}
	}
	return count
}

func indexAfterLogged(r *robot.Recording, count int) (index int) {
	for ; count > 0 && index < r.Len(); index++ {
		if r.At(index).IsLogged() {
			count--
		}
	}
	return index
}

// Finish says, in text, how the run that was printed last has ended, if it is a goal.
func (p *Transitions) Finish() error {
	if p.Run.Goal != nil && !p.json {
		writeLine(p.w, wording.Goal(p.Run))
	}
	return p.w.Flush()
}

// printGaps prints those that come before the next transition.
func (p *Transitions) printGaps() {
	for _, gap := range p.Gaps[p.gapsPrinted:] {
		if gap.Before > p.printed {
			return
		}
		p.Notice("gap", wording.Gap(gap))
		p.gapsPrinted++
	}
}

// printText leaves out a reset, which says nothing to a reader. A goal's lines have the time of day too.
func (p *Transitions) printText(index int) {
	t := p.At(index)
	if t.Outcome() == engine.Unticked {
		return
	}
	line := fmt.Sprintf("%12.6f s  %s %s", time.Duration(t.Time).Seconds(), scene.Sign(t.Outcome()), wording.Transition(p.Recording, index))
	if p.Run.Goal != nil {
		line = time.UnixMicro(p.Stamp(index)).Format("15:04:05.000") + line
	}
	writeLine(p.w, line)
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

func (p *Transitions) appendJSON(out []byte, index int) []byte {
	r := p.Recording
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
	if p.Run.Number != 0 {
		out = append(out, `,"run":`...)
		out = strconv.AppendInt(out, int64(p.Run.Number), 10)
	}
	if others := r.Doubt(index); len(others) > 0 {
		separator := `,"ambiguous":[`
		for _, other := range others {
			out = strconv.AppendInt(append(out, separator...), int64(r.Tree.UID(other)), 10)
			separator = ","
		}
		out = append(out, ']')
	}
	if extra := r.Extra(index); extra != "" {
		out = append(out, `,"extra":`...)
		out = appendString(out, extra)
	}
	return append(out, "}\n"...)
}
