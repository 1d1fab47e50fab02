package report

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"bttui/engine/debug"
	"bttui/engine/explore"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/engine/wording"
)

// This file has what the commands that search share.

// Patience is where a search on the command line gives up.
type Patience struct {
	Bounds explore.Bounds
	Time   time.Duration
}

// searchWatch reports a search's progress at lengthening intervals. It cancels the search when its time is up, or at
// Ctrl+C, so that what has been ruled out can still be printed.
type searchWatch struct {
	meter    *task.Meter
	patience Patience
	began    time.Time
	// stop gives Ctrl+C back its usual meaning.
	stop func()
}

func (p Patience) begin(diagnostics io.Writer) *searchWatch {
	const workBetweenLooks = 1 << 16
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	// A second Ctrl+C ends the program at once.
	context.AfterFunc(interrupted, stop)
	w := &searchWatch{patience: p, began: time.Now(), stop: stop}
	var reported time.Duration
	w.meter = task.Every(workBetweenLooks, func(progress task.Progress) bool {
		spent := time.Since(w.began)
		if spent > reported+min(time.Second+reported/2, 10*time.Second) {
			// There is nowhere to report an error.
			_, _ = fmt.Fprintln(diagnostics, wording.Progress(progress))
			reported = spent
		}
		return spent <= p.Time && interrupted.Err() == nil
	})
	return w
}

// timeLimitHit returns the search's bound on time if that has passed, and otherwise 0.
func (w *searchWatch) timeLimitHit() time.Duration {
	if time.Since(w.began) > w.patience.Time {
		return w.patience.Time
	}
	return 0
}

// setUpForSearch checks a new session's scenario, and does its set-up.
func setUpForSearch(session *debug.Session) error {
	if err := session.CheckScenario(); err != nil {
		return err
	}
	return setUp(session)
}

// setUp does a session's set-up. It is an error if any line of that is refused.
func setUp(session *debug.Session) error {
	result, err := session.SetUp(task.Unlimited())
	for _, entry := range result.Entries {
		if err == nil && entry.Class() == replay.ClassRefusal {
			err = source.Problem{Pos: entry.Pos, Message: wording.Entry(session.Built().Tree, entry)}
		}
	}
	return err
}

func writeSentences(out io.Writer, sentences []string) error {
	w := bufio.NewWriter(out)
	for _, sentence := range sentences {
		writeLine(w, sentence)
	}
	return w.Flush()
}

// writeAnswer indents the details, and sets the premises apart.
func writeAnswer(out io.Writer, answer wording.SearchAnswer) error {
	lines := []string{answer.Headline}
	for _, detail := range answer.Details {
		lines = append(lines, "  "+detail)
	}
	if len(answer.Premises) > 0 {
		lines = append(lines, "This rests on:")
	}
	for _, premise := range answer.Premises {
		lines = append(lines, "  "+premise)
	}
	return writeSentences(out, lines)
}

// writeScenario writes some comments, the text of a set-up, and the lines that follow that.
func writeScenario(out io.Writer, comments []string, opening string, lines []scenario.Line) error {
	w := bufio.NewWriter(out)
	for _, comment := range comments {
		writeLine(w, "# "+comment)
	}
	// Flush reports any error.
	_, _ = w.WriteString(opening)
	for _, line := range lines {
		if !line.FromProject {
			_, _ = fmt.Fprintln(w, line)
		}
	}
	return w.Flush()
}
