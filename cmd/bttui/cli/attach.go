package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"bttui/engine/robot/link"
	"bttui/engine/wording"
	"bttui/views"
	"bttui/views/report"
)

func newAttach(tree *treeFlags) *cobra.Command {
	var screen screenFlags
	var control, noBoards bool
	var xml string
	var format format
	cmd := &cobra.Command{
		Use:   "attach HOST[:PORT]",
		Short: "Watch a running robot",
		Long: "Connects to a robot's Groot2Publisher, on port 1667 unless another is given, and keeps trying if it is not there.\n" +
			"It only observes, unless --control is given.",
		Example: "  bttui attach robot.local\n  bttui attach localhost:1667 --format jsonl",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("attach takes one address; usage: %s", cmd.UseLine())
			}
			where, err := link.ParseAddress(args[0])
			config, configErr := tree.config(nil)
			options, optionsErr := screen.options(cmd)
			where.Control, where.NoBoards, config.Path = control, noBoards, xml
			switch err = errors.Join(err, configErr, optionsErr); {
			case err != nil:
				return err
			case format.name == "" && views.HasTerminal():
				return views.RunLink(where, config, options)
			case control:
				return errors.New("--control needs the screen")
			}
			return printLink(where, report.NewTransitions(cmd.OutOrStdout(), format.name == "jsonl"))
		},
	}
	screen.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&control, "control", false, "allow breakpoints that pause the robot, and forced results")
	flags.BoolVar(&noBoards, "no-blackboard", false, "do not ask for the blackboards")
	format.register(cmd, "print the transitions, and open no screen", "text", "jsonl")
	flags.StringVar(&xml, "xml", "", "your own tree `file`, to stand in for the robot's in a fork")
	return cmd
}

// printLink goes on until it is interrupted, or nobody reads what it prints.
func printLink(where link.Options, printer *report.Transitions) (err error) {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	l := link.Attach(where)
	var watch link.Watch
	for told := ""; err == nil && interrupted.Err() == nil; {
		select {
		case update := <-l.Updates:
			if watch.Take(update); wording.LinkState(&watch) != told {
				told = wording.LinkState(&watch)
				printer.Notice("link", told)
			}
			if err = printer.Flush(); err == nil && watch.Current() != nil {
				err = printer.Print(watch.Current().Recording, 0)
			}
		case <-interrupted.Done():
		}
	}
	return errors.Join(err, l.Close())
}
