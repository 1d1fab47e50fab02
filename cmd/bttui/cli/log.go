package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"bttui/engine/project"
	"bttui/engine/robot"
	"bttui/engine/robot/fork"
	"bttui/engine/robot/logfile"
	"bttui/engine/source"
	"bttui/engine/wording"
	"bttui/views"
	"bttui/views/report"
)

// logCommand holds the flags of bttui log.
type logCommand struct {
	tree       *treeFlags
	screen     screenFlags
	format     format
	runNumber  int
	follow     bool
	forkFolder string
	xml        string
}

func newLog(tree *treeFlags) *cobra.Command {
	c := &logCommand{tree: tree}
	cmd := &cobra.Command{
		Use:   "log FILE",
		Short: "Open a robot's log, or fork it into the simulator",
		Long:  "Opens a .btlog, .db3 or .btdb file, and follows it if it grows. It never locks or writes the file.",
		Example: "  bttui log run.btlog\n  bttui log run.db3 --run 2 --format jsonl\n" +
			"  bttui log run.btlog --fork incident --xml trees/mission.xml",
		Args: oneFile,
		RunE: c.run,
	}
	c.screen.register(cmd)
	flags := cmd.Flags()
	c.format.register(cmd, "print it, and open no screen", "text", "jsonl", "summary")
	flags.IntVar(&c.runNumber, "run", 0, "the `number` of one of a database's runs")
	flags.BoolVarP(&c.follow, "follow", "f", false, "with --format, go on printing as the file grows")
	flags.StringVar(&c.forkFolder, "fork", "", "write a tree and a scenario that replay it into this `folder`")
	flags.StringVar(&c.xml, "xml", "", "your own tree `file`, to stand in for the logged one in a fork")
	return cmd
}

func (c *logCommand) run(cmd *cobra.Command, args []string) error {
	config, configErr := c.tree.config(nil)
	options, optionsErr := c.screen.options(cmd)
	if err := errors.Join(configErr, optionsErr); err != nil {
		return err
	}
	config.Path = c.xml
	log, err := logfile.Open(args[0])
	if err == nil && cmd.Flags().Changed("run") {
		_, err = log.Apply(log.ReadRun(c.runNumber))
	}
	if err != nil {
		return err
	}
	if c.forkFolder == "" && c.format.name == "" && views.HasTerminal() {
		return views.RunLog(log, config, options)
	}
	if log.CutBytes > 0 && !c.follow {
		report.Warn(cmd.ErrOrStderr(), source.Problems{{Message: log.Path + ": " + wording.CutOffLog(log.CutBytes)}})
	}
	if c.forkFolder != "" {
		return c.fork(cmd, log, config)
	}
	return c.print(cmd, log)
}

func (c *logCommand) print(cmd *cobra.Command, log *logfile.Log) error {
	if c.format.name == "summary" {
		return printRuns(log, func(r *robot.Recording, run int) error { return report.Summary(cmd.OutOrStdout(), r, run) })
	}
	printer := report.NewTransitions(cmd.OutOrStdout(), c.format.name == "jsonl")
	if err := printRuns(log, printer.Print); err != nil || !c.follow {
		return err
	}
	return followLog(log, printer, cmd.ErrOrStderr())
}

// printRuns prints the chosen run or, if there is none, chooses and prints each in turn.
func printRuns(log *logfile.Log, printRun func(r *robot.Recording, run int) error) error {
	if log.Recording != nil {
		return printRun(log.Recording, log.RunNumber)
	}
	for _, run := range log.Runs {
		if _, err := log.Apply(log.ReadRun(run.Number)); err != nil {
			return err
		}
		if err := printRun(log.Recording, log.RunNumber); err != nil {
			return err
		}
	}
	return nil
}

// followLog prints what is added to a log, until nobody reads that. An error in reading is only a warning,
// because the robot may be half way through a write.
func followLog(log *logfile.Log, printer *report.Transitions, warnings io.Writer) error {
	lastWarning := ""
	for {
		time.Sleep(logfile.FollowEvery)
		_, err := log.Apply(log.Read())
		if err != nil && err.Error() != lastWarning {
			lastWarning = err.Error()
			report.Warn(warnings, source.ProblemsOf(err, source.Pos{}))
		}
		if err := printer.Print(log.Recording, log.RunNumber); err != nil {
			return err
		}
	}
}

func (c *logCommand) fork(cmd *cobra.Command, log *logfile.Log, config project.Config) error {
	if log.Recording == nil {
		return fmt.Errorf("choose a run of %s with --run; it has %s", log.Path, logfile.ListRuns(log.Runs))
	}
	from, to := fork.Span(log.Recording, 0, true)
	made, err := fork.Make(log.Recording, from, to, config, filepath.Base(log.Path), c.forkFolder)
	if err != nil {
		return err
	}
	stem, err := made.Write(c.forkFolder, log.Name())
	if err != nil {
		return err
	}
	open := []string{operand(stem + ".xml")}
	if config.Path != "" {
		open = []string{operand(config.Path), "--scenario", stem + ".bts"}
	}
	for _, line := range append(made.Report, "Open it with: "+c.tree.commandLine(cmd, open...)) {
		cmd.Println(source.Printable(line))
	}
	return nil
}
