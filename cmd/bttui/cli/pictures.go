package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bttui/engine"
	"bttui/engine/atomicfile"
	"bttui/engine/debug"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/views/export"
)

// pictureFlags are those with which a command draws its run.
type pictureFlags struct {
	timeline, diagram string
	from, to, at      time.Duration
}

func (f *pictureFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.timeline, "timeline", "", "draw the run's timeline into this SVG `file`")
	flags.DurationVar(&f.from, "from", 0, "the `time` at which the timeline begins, such as 1.5s")
	flags.DurationVar(&f.to, "to", 0, "the `time` at which the timeline ends (default the run's end)")
	flags.StringVar(&f.diagram, "diagram", "", "draw the tree with its statuses into this SVG `file`")
	flags.DurationVar(&f.at, "at", 0, "the `time` that the diagram shows (default the run's end)")
}

func (f *pictureFlags) wanted() bool { return f.timeline != "" || f.diagram != "" }

// check refuses flags that do not go together, before any work is done.
func (f *pictureFlags) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch {
	case f.timeline == "" && (given("from") || given("to")):
		return errors.New("--from and --to need --timeline")
	case f.diagram == "" && given("at"):
		return errors.New("--at needs --diagram")
	case min(f.from, f.to, f.at) < 0:
		return errors.New("a time cannot be negative")
	case given("to") && f.to <= f.from:
		return errors.New("--to must be later than --from")
	case f.wanted() && f.timeline == f.diagram:
		return errors.New("--timeline and --diagram need a file each")
	}
	return errors.Join(checkPicturePath(f.timeline), checkPicturePath(f.diagram))
}

// checkPicturePath keeps a forgotten name from costing the user the file that comes next on the line.
func checkPicturePath(path string) error {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !strings.EqualFold(filepath.Ext(path), ".svg") {
		return fmt.Errorf("%s exists and is no .svg, so a picture will not replace it", path)
	}
	return nil
}

// draw writes the pictures that are wanted. goTo moves the run to the last moment at a time.
func (f *pictureFlags) draw(cmd *cobra.Command, run export.Source, goTo func(engine.Time) error) error {
	if f.timeline != "" {
		chart, err := run.Chart(export.Stretch{From: engine.Time(f.from), To: engine.Time(f.to)}, nil)
		if err != nil {
			return fmt.Errorf("--from: %w", err)
		}
		if err := atomicfile.Write(f.timeline, true, chart.WriteSVG); err != nil {
			return err
		}
	}
	if f.diagram == "" {
		return nil
	}
	if cmd.Flags().Changed("at") {
		if err := goTo(engine.Time(f.at)); err != nil {
			return fmt.Errorf("--at: %w", err)
		}
	}
	return atomicfile.Write(f.diagram, true, func(w io.Writer) error { return export.WriteDiagram(w, run.Figure(nil)) })
}

// drawSession is draw for a simulation.
func (f *pictureFlags) drawSession(cmd *cobra.Command, session *debug.Session) error {
	return f.draw(cmd, export.Simulated{Meter: task.Unlimited(), Session: session}, func(to engine.Time) error {
		_, err := session.Do(task.Unlimited(), scenario.Line{Command: scenario.Goto{Time: to, Timed: true}})
		return err
	})
}

// drawRecording is draw for what a robot did.
func (f *pictureFlags) drawRecording(cmd *cobra.Command, run export.Recorded) error {
	recording := run.At.Recording
	return f.draw(cmd, run, func(to engine.Time) error {
		if to > recording.End() {
			return fmt.Errorf("the run has only got to %s", recording.End())
		}
		run.At.SeekTime(to)
		return nil
	})
}
