package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"bttui/engine/project"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/engine/robot/fork"
	"bttui/engine/robot/logfile"
	"bttui/engine/source"
	"bttui/views"
)

// logCommand holds the flags of bttui log.
type logCommand struct {
	tree       *treeFlags
	screen     screenFlags
	pictures   pictureFlags
	format     format
	runNumber  int
	topic      string
	nodes      []string
	list       bool
	follow     bool
	forkFolder string
	xml        []string
}

func newLog(tree *treeFlags) *cobra.Command {
	c := &logCommand{tree: tree}
	cmd := &cobra.Command{
		Use:   "log PATH",
		Short: "Open a robot's log or a bag, or fork it into the simulator",
		Long: "Opens a bag of Nav2's /behavior_tree_log (its folder or one of its files), the text of `ros2 topic echo` (- is standard input), " +
			"or a .btlog, .db3, .btdb or .fbl file. It follows one that grows, and never locks or writes it.",
		Example: "  bttui log last-night --list\n  bttui log last-night --run 212 --fork incident\n" +
			"  ros2 topic echo --full-length /behavior_tree_log | bttui log -\n" +
			"  bttui log run.db3 --run 2 --format jsonl\n  bttui log run.btlog --fork incident --xml trees/mission.xml",
		Args: oneFile,
		RunE: c.run,
	}
	c.screen.register(cmd)
	c.pictures.register(cmd)
	flags := cmd.Flags()
	c.format.register(cmd, "print it, and open no screen", "text", "jsonl", "summary")
	flags.IntVar(&c.runNumber, "run", 0, "the `number` of one of a database's runs, or of a bag's goals")
	flags.BoolVar(&c.list, "list", false, "print a line for each run")
	flags.StringVar(&c.topic, "topic", "", "the `name` or the namespace of the topic, if a bag has several robots")
	flags.StringArrayVar(&c.nodes, "node", nil, "show only this `node` and those below it; may be repeated")
	flags.BoolVarP(&c.follow, "follow", "f", false, "with --format, go on printing as the file grows")
	flags.StringVar(&c.forkFolder, "fork", "", "write a tree and a scenario that replay it into this `folder`")
	flags.StringArrayVar(&c.xml, "xml", nil, "your tree `file`: that of a bag, which may need several, or one to fork another log on")
	cmd.MarkFlagsMutuallyExclusive("list", "fork", "follow")
	cmd.MarkFlagsMutuallyExclusive("timeline", "follow")
	cmd.MarkFlagsMutuallyExclusive("diagram", "follow")
	return cmd
}

func (c *logCommand) run(cmd *cobra.Command, args []string) error {
	config, configErr := c.tree.config(nil)
	options, optionsErr := c.screen.options(cmd)
	if err := errors.Join(configErr, optionsErr, c.pictures.check(cmd)); err != nil {
		return err
	}
	progress := newProgressLine(cmd.ErrOrStderr())
	log, err := logfile.Options{Trees: c.xml, Config: config, Topic: c.topic, Nodes: c.nodes, Progress: progress.show}.Open(args[0])
	progress.end()
	if err != nil {
		return err
	}
	if len(c.xml) > 0 {
		config.Path = c.xml[0]
	}
	onScreen := c.forkFolder == "" && c.format.name == "" && !c.list && !c.pictures.wanted() && views.HasTerminal()
	if err := c.choose(cmd, log, onScreen); err != nil {
		return err
	}
	if onScreen {
		return views.RunLog(log, config, options)
	}
	printer := &logPrinter{logCommand: c, log: log, out: cmd.OutOrStdout(), remarks: cmd.ErrOrStderr(), remarked: map[string]bool{}}
	printer.remarkOnLog()
	switch {
	case c.forkFolder != "":
		err = c.fork(cmd, log, config)
	case c.format.name != "" || c.list || !c.pictures.wanted():
		err = printer.print()
	}
	if err != nil || !c.pictures.wanted() {
		return err
	}
	return printer.draw(cmd)
}

// choose reads the run that the user has asked for, and checks that there is nothing else for them to settle first.
func (c *logCommand) choose(cmd *cobra.Command, log *logfile.Log, onScreen bool) error {
	hasNumber := cmd.Flags().Changed("run")
	needsAll := c.list || c.forkFolder != "" || c.format.name == "summary" || c.pictures.wanted() || hasNumber
	for needsAll && log.IsStream && !log.HasEnded && (!hasNumber || len(log.Runs) <= c.runNumber) {
		time.Sleep(logfile.FollowEvery)
		if _, err := log.Apply(log.Read()); err != nil {
			return err
		}
	}
	if log.Topic == "" && len(log.Topics) > 1 && (hasNumber || !onScreen) {
		return fmt.Errorf("choose a topic of %s with --topic; it has %s", log.Path, prose.List(log.Topics, 20))
	}
	if hasNumber || len(log.Runs) == 1 && log.Recording == nil {
		number := c.runNumber
		if !hasNumber {
			number = log.Runs[0].Number
		}
		if _, err := log.Apply(log.ReadRun(number)); err != nil {
			return err
		}
	}
	// The user can still look at the goals that their tree does fit.
	fits := func(run robot.RunSummary) bool { return run.Goal != nil && run.Goal.Origin.Place != robot.Nowhere }
	if log.Misfit == nil || fits(log.Run()) || onScreen && !hasNumber && slices.ContainsFunc(log.Runs, fits) {
		return nil
	}
	return misfitError(log)
}

func misfitError(log *logfile.Log) error {
	return fmt.Errorf("%w. If the robot has several trees, give --xml for each", log.Misfit)
}

func (c *logCommand) fork(cmd *cobra.Command, log *logfile.Log, config project.Config) error {
	if log.Recording == nil {
		return fmt.Errorf("choose a run of %s with --run; it has %s", log.Path, logfile.ListRuns(log.Runs))
	}
	from, to := fork.Span(log.Recording, 0, true)
	made, err := fork.Make(log.Recording, from, to, config, log.Title(), c.forkFolder)
	if err != nil {
		return err
	}
	stem, err := made.Write(c.forkFolder, log.Name())
	if err != nil {
		return err
	}
	open := []string{operand(stem + ".xml")}
	if made.XML == "" {
		open = []string{operand(made.Config.Path), "--scenario", stem + ".bts"}
	}
	flags := *c.tree
	flags.tree = made.Config.Tree
	for _, line := range append(made.Report, "Open it with: "+flags.commandLine(cmd, open...)) {
		cmd.Println(source.Printable(line))
	}
	return nil
}
