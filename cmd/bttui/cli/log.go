package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"bttui/engine/debug"
	"bttui/engine/robot/fork"
	"bttui/engine/robot/logfile"
	"bttui/engine/source"
	"bttui/engine/wording"
	"bttui/views"
	"bttui/views/report"
)

type logFlags struct {
	screenFlags
	format      format
	folder, xml string
	run         int
	follow      bool
}

func newLog(tree *treeFlags) *cobra.Command {
	var f logFlags
	cmd := &cobra.Command{
		Use:   "log FILE",
		Short: "Open a robot's log, or fork it into the simulator",
		Long:  "Opens a .btlog, .db3 or .btdb file, and follows it if it grows. It never locks or writes the file.",
		Example: "  bttui log run.btlog\n  bttui log run.db3 --run 2 --format jsonl\n" +
			"  bttui log run.btlog --fork incident --xml trees/mission.xml",
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := tree.config(nil)
			options, optionsErr := f.options(cmd)
			if err = errors.Join(err, optionsErr); err != nil {
				return err
			}
			log, err := logfile.Open(args[0])
			if err == nil && cmd.Flags().Changed("run") {
				_, err = log.Apply(log.ReadRun(f.run))
			}
			switch config.Path = f.xml; {
			case err != nil:
				return err
			case f.folder == "" && f.format.name == "" && views.HasTerminal():
				return views.RunLog(log, config, options)
			case log.CutBytes > 0 && !f.follow:
				report.Warn(cmd.ErrOrStderr(), source.Problems{{Message: log.Path + ": " + wording.CutOffLog(log.CutBytes)}})
			}
			if f.folder != "" {
				return forkLog(cmd, tree, log, config, f.folder)
			}
			return f.print(cmd, log)
		},
	}
	f.register(cmd)
	flags := cmd.Flags()
	f.format.register(cmd, "print it, and open no screen", "text", "jsonl", "summary")
	flags.IntVar(&f.run, "run", 0, "the `number` of one of a database's runs")
	flags.BoolVarP(&f.follow, "follow", "f", false, "with --format, go on printing as the file grows")
	flags.StringVar(&f.folder, "fork", "", "write a tree and a scenario that replay it into this `folder`")
	flags.StringVar(&f.xml, "xml", "", "your own tree `file`, to stand in for the logged one in a fork")
	return cmd
}

// print prints each run of a database if none has been chosen, and follows the last.
func (f *logFlags) print(cmd *cobra.Command, log *logfile.Log) (err error) {
	printer := report.NewTransitions(cmd.OutOrStdout(), f.format.name == "jsonl")
	show := func() error {
		if f.format.name == "summary" {
			return report.Summary(cmd.OutOrStdout(), log.Recording, log.RunNumber)
		}
		return printer.Print(log.Recording, log.RunNumber)
	}
	if log.Recording != nil {
		err = show()
	} else {
		for i := 0; i < len(log.Runs) && err == nil; i++ {
			if _, err = log.Apply(log.ReadRun(log.Runs[i].Number)); err == nil {
				err = show()
			}
		}
	}
	for complaint := ""; f.follow && f.format.name != "summary" && err == nil; err = show() {
		time.Sleep(logfile.FollowEvery)
		if _, failure := log.Apply(log.Read()); failure != nil && failure.Error() != complaint { // the robot may be half way through a write
			complaint = failure.Error()
			report.Warn(cmd.ErrOrStderr(), source.ProblemsOf(failure, source.Pos{}))
		}
	}
	return err
}

func forkLog(cmd *cobra.Command, tree *treeFlags, log *logfile.Log, config debug.Config, folder string) error {
	if log.Recording == nil {
		return fmt.Errorf("choose a run of %s with --run; it has %s", log.Path, logfile.ListRuns(log.Runs))
	}
	from, to := fork.Span(log.Recording, 0, true)
	made, err := fork.Make(log.Recording, from, to, config, filepath.Base(log.Path))
	if err != nil {
		return err
	}
	stem, err := made.Write(folder, log.Name())
	if err != nil {
		return err
	}
	open := []string{operand(stem + ".xml")}
	if config.Path != "" {
		open = []string{operand(config.Path), "--scenario", stem + ".bts"}
	}
	for _, line := range append(made.Report, "Open it with: "+tree.commandLine(cmd, open...)) {
		cmd.Println(source.Printable(line))
	}
	return nil
}
