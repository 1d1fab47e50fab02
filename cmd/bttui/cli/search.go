package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"bttui/engine/explore"
	"bttui/views/report"
)

// searchFlags are the bounds that every command which searches takes.
type searchFlags struct {
	states, ticks, mebibytes int
	timeLimit                time.Duration
}

// mostMebibytes keeps --max-memory far from an overflow.
const mostMebibytes = 1 << 20

func (f *searchFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.states, "max-states", explore.DefaultStates, "give up after this many states")
	flags.IntVar(&f.ticks, "max-ticks", explore.DefaultTicks, "give up at a depth of this many ticks")
	flags.IntVar(&f.mebibytes, "max-memory", explore.DefaultBytes>>20, "give up when the states take this many `MiB`")
	flags.DurationVar(&f.timeLimit, "timeout", time.Minute, "give up after this long")
}

func (f *searchFlags) patience() (report.Patience, error) {
	if min(f.states, f.ticks, f.mebibytes) < 1 || f.mebibytes > mostMebibytes || f.timeLimit <= 0 {
		return report.Patience{}, errors.New("each bound must be above 0")
	}
	return report.Patience{Bounds: explore.Bounds{States: f.states, Ticks: f.ticks, Bytes: f.mebibytes << 20}, Time: f.timeLimit}, nil
}
