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

// attachCommand holds the flags of bttui attach.
type attachCommand struct {
	tree     *treeFlags
	screen   screenFlags
	format   format
	control  bool
	noBoards bool
	xml      string
}

func newAttach(tree *treeFlags) *cobra.Command {
	c := &attachCommand{tree: tree}
	cmd := &cobra.Command{
		Use:   "attach HOST[:PORT]",
		Short: "Watch a running robot",
		Long: "Connects to a robot's Groot2Publisher, on port 1667 unless another is given, and keeps trying if it is not there.\n" +
			"It only observes, unless --control is given.",
		Example: "  bttui attach robot.local\n  bttui attach localhost:1667 --format jsonl",
		RunE:    c.run,
	}
	c.screen.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&c.control, "control", false, "allow breakpoints that pause the robot, and forced results")
	flags.BoolVar(&c.noBoards, "no-blackboard", false, "do not ask for the blackboards")
	c.format.register(cmd, "print the transitions, and open no screen", "text", "jsonl")
	flags.StringVar(&c.xml, "xml", "", "your own tree `file`, to stand in for the robot's in a fork")
	return cmd
}

func (c *attachCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("attach takes one address; usage: %s", cmd.UseLine())
	}
	where, addressErr := link.ParseAddress(args[0])
	config, configErr := c.tree.config(nil)
	options, optionsErr := c.screen.options(cmd)
	if err := errors.Join(addressErr, configErr, optionsErr); err != nil {
		return err
	}
	where.Control = c.control
	where.NoBoards = c.noBoards
	config.Path = c.xml
	switch {
	case c.format.name == "" && views.HasTerminal():
		return views.RunLink(where, config, options)
	case c.control:
		return errors.New("--control needs the screen")
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	l := link.Attach(where)
	err := printLink(interrupted, l, report.NewTransitions(cmd.OutOrStdout(), c.format.name == "jsonl"))
	return errors.Join(err, l.Close())
}

// printLink goes on until the context ends, or nobody reads what it prints.
func printLink(ctx context.Context, l *link.Link, printer *report.Transitions) error {
	var watch link.Watch
	printedState := ""
	for {
		select {
		case update := <-l.Updates:
			watch.Take(update)
		case <-ctx.Done():
			return nil
		}
		if state := wording.LinkState(&watch); state != printedState {
			printer.Notice("link", state)
			printedState = state
		}
		err := printer.Flush()
		if err == nil && watch.Current() != nil {
			err = printer.Print(report.Excerpt{Recording: watch.Current().Recording})
		}
		if err != nil {
			return err
		}
	}
}
