package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"bttui/engine/robot"
	"bttui/engine/robot/logfile"
	"bttui/engine/source"
	"bttui/engine/wording"
	"bttui/views/export"
	"bttui/views/report"
)

// logPrinter prints a log with no screen.
type logPrinter struct {
	*logCommand
	log          *logfile.Log
	out, remarks io.Writer
	// remarked has what has been said, which is not said again.
	remarked map[string]bool
}

func (p *logPrinter) remark(level, sentence string) {
	if sentence != "" && !p.remarked[sentence] {
		p.remarked[sentence] = true
		_, _ = fmt.Fprintln(p.remarks, source.Printable(level+": "+sentence)) // There is nowhere left to report this.
	}
}

// remarkOnLog says what had to be guessed, and what is wrong with the log.
func (p *logPrinter) remarkOnLog() {
	log := p.log
	var last *robot.Goal
	for _, run := range log.Runs {
		isPrinted := run.Goal != nil && (p.runNumber == 0 || run.Number == p.runNumber)
		if isPrinted && (last == nil || last.Origin != run.Goal.Origin) {
			p.remark("note", wording.TreeOrigin(run.Goal.Origin))
			last = run.Goal
		}
	}
	warnings := slices.Clone(log.Warnings)
	if !p.follow {
		warnings = append(warnings, wording.CutOffLog(log.CutBytes))
	}
	if log.Misfit != nil {
		warnings = append(warnings, log.Misfit.Error()+".")
	}
	for _, warning := range warnings {
		if warning != "" {
			p.remark("warning", log.Path+": "+warning)
		}
	}
}

// remarkOnRun is for one that has been printed.
func (p *logPrinter) remarkOnRun() {
	r := p.log.Recording
	if r.Doubts() > 0 {
		p.remark("warning", fmt.Sprintf("run %d: %s", p.log.RunNumber, wording.Doubts(r.Doubts())))
	}
	if at := slices.IndexFunc(r.Gaps, func(gap robot.Gap) bool { return gap.Cause == robot.DamagedLog }); at >= 0 {
		p.remark("warning", p.log.Path+": "+wording.Gap(r.Gaps[at]))
	}
}

func (p *logPrinter) print() error {
	if p.list {
		return p.printList()
	}
	if p.format.name == "summary" {
		return p.printSummaries()
	}
	printer := report.NewTransitions(p.out, p.format.name == "jsonl")
	if p.follow && !p.log.HasEnded || p.log.IsStream && !p.log.HasEnded && p.runNumber == 0 {
		return p.printAsItGrows(printer)
	}
	return p.eachRun(func(excerpt report.Excerpt) error { return errors.Join(printer.Print(excerpt), printer.Finish()) })
}

func (p *logPrinter) printSummaries() error {
	separator := ""
	return p.eachRun(func(excerpt report.Excerpt) error {
		_, err := io.WriteString(p.out, separator)
		separator = "\n"
		return errors.Join(err, p.exported(excerpt).Summary().WriteMarkdown(p.out))
	})
}

func (p *logPrinter) exported(excerpt report.Excerpt) export.Recorded {
	name := p.log.Title()
	if len(p.log.Runs) > 1 {
		name += fmt.Sprint(", run ", p.log.RunNumber)
	}
	run := export.RecordedToEnd(excerpt.Recording, name)
	run.Only = excerpt.Only
	run.Caveats = wording.LogCaveats(excerpt.Run, p.log.Warnings)
	return run
}

// draw writes the pictures of the chosen run, or else of the last.
func (p *logPrinter) draw(cmd *cobra.Command) error {
	if runs := p.log.Runs; len(runs) > 1 && p.runNumber == 0 {
		last := runs[len(runs)-1].Number
		if _, err := p.log.Apply(p.log.ReadRun(last)); err != nil {
			return err
		}
		p.remark("note", fmt.Sprintf("The picture is of run %d, the last. --run chooses another.", last))
	}
	return p.printChosen(func(excerpt report.Excerpt) error {
		return p.pictures.drawRecording(cmd, p.exported(excerpt))
	})
}

func (p *logPrinter) printList() error {
	runs := p.log.Runs
	switch {
	case len(runs) == 0:
		return fmt.Errorf("%s holds only one run, so there is no list", p.log.Path)
	case p.runNumber != 0:
		runs = []robot.RunSummary{p.log.Run()}
	}
	if p.format.name == "jsonl" {
		return report.RunsAsJSON(p.out, runs)
	}
	return report.Runs(p.out, runs)
}

// excerpt returns the chosen run. A node that its tree lacks is an error, unless another run has another tree.
func (p *logPrinter) excerpt() (report.Excerpt, error) {
	log := p.log
	excerpt := report.Excerpt{Recording: log.Recording, Run: log.Run()}
	excerpt.Run.Number = log.RunNumber
	if len(p.nodes) == 0 {
		return excerpt, nil
	}
	tops, err := log.Recording.Tree.Select(p.nodes)
	excerpt.Only = robot.SubtreesOf(log.Recording.Tree.Tree, tops...)
	hasOtherTree := func(run robot.RunSummary) bool {
		return run.Tree != excerpt.Run.Tree || run.Goal != nil && run.Goal.Origin != log.Recording.Tree.Origin
	}
	mayComeLater := log.IsStream && !log.HasEnded && log.Recording.Tree.Origin.Place == robot.Nowhere
	if err != nil && (mayComeLater || p.runNumber == 0 && slices.ContainsFunc(log.Runs, hasOtherTree)) {
		p.remark("warning", "in some runs, "+err.Error())
		err = nil
	}
	return excerpt, err
}

func (p *logPrinter) printChosen(printRun func(report.Excerpt) error) error {
	excerpt, err := p.excerpt()
	if err != nil {
		return err
	}
	return printRun(excerpt)
}

// eachRun prints the chosen run or, if the user has chosen none, each in turn.
func (p *logPrinter) eachRun(printRun func(report.Excerpt) error) error {
	for {
		if p.log.Recording != nil {
			if err := p.printChosen(printRun); err != nil {
				return err
			}
			p.remarkOnRun()
		}
		next, exists := p.log.NextRun()
		if !exists || p.runNumber != 0 {
			return nil
		}
		if _, err := p.log.Apply(p.log.ReadRun(next)); err != nil {
			return err
		}
	}
}

// printAsItGrows goes on from each run to the next, until a pipe is closed or nobody reads what it prints. After a run
// that the user chose, the next is the first that the robot begins from now on.
//
// An error in reading a file is only a warning, because the robot may be half way through a write.
func (p *logPrinter) printAsItGrows(printer *report.Transitions) error {
	log := p.log
	var passedOver []robot.RunSummary
	if p.runNumber != 0 {
		passedOver = log.Runs
	}
	for {
		if log.Recording != nil {
			if err := p.printChosen(printer.Print); err != nil {
				return err
			}
		}
		var err error
		hasReadMore := false
		next, hasNext := log.NextRun(passedOver...)
		switch {
		case hasNext:
			if _, err = log.Apply(log.ReadRun(next)); err == nil {
				err = printer.Finish()
				break
			}
			fallthrough
		case !log.HasEnded:
			time.Sleep(logfile.FollowEvery)
			_, readErr := log.Apply(log.Read())
			err = cmp.Or(err, readErr)
			hasReadMore = true
		case log.Misfit != nil:
			return misfitError(log)
		default:
			return printer.Finish()
		}
		if err != nil && log.HasEnded {
			return err
		}
		if err != nil {
			p.remark("warning", err.Error())
		}
		if hasReadMore {
			p.remarkOnLog()
		}
	}
}
