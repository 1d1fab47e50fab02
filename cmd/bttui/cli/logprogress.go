package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/term"
)

// progressLine shows on a terminal how far the first reading of a log has got, if that takes a while.
type progressLine struct {
	out io.Writer
	// due is when it is next drawn, and width is that of what was drawn last.
	due   time.Time
	width int
	isOff bool
}

const progressEvery = 100 * time.Millisecond

func newProgressLine(out io.Writer) *progressLine {
	return &progressLine{out: out, due: time.Now().Add(progressEvery), isOff: !term.IsTerminal(os.Stderr.Fd())}
}

func (p *progressLine) show(done, total int64) {
	if p.isOff || time.Now().Before(p.due) {
		return
	}
	p.due = time.Now().Add(progressEvery)
	line := fmt.Sprintf("Reading the bag: %d%% of %d MB", 100*min(done, total)/max(total, 1), total/1e6)
	p.width = max(p.width, len(line))
	_, _ = fmt.Fprintf(p.out, "\r%-*s", p.width, line) // It is only a courtesy.
}

// end rubs it out for good.
func (p *progressLine) end() {
	if p.width > 0 {
		_, _ = fmt.Fprint(p.out, "\r", strings.Repeat(" ", p.width), "\r")
	}
	p.isOff = true
}
