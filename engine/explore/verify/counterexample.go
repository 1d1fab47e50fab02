package verify

import (
	"reflect"
	"time"

	"bttui/engine/explore"
	"bttui/engine/explore/proof"
	"bttui/engine/explore/world"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Counterexample is a run that breaks a rule, or that ends in an error.
type Counterexample struct {
	// Lines follow the set-up. They hold the rule, and end where it is broken.
	Lines []scenario.Line
	// Failure is what an ordinary run of them reports.
	Failure replay.LogEntry
	// Raises is set if that is an error of the tree.
	Raises bool
	// Loops is set if the run could go on for ever without the event that the rule awaits.
	Loops bool
}

// lingering is how long a counterexample goes on with a loop, to show that nothing more comes.
const lingering = time.Minute

// counterexampleOf writes down what a search has found. It returns nil if an ordinary run does not fail on that.
func counterexampleOf(run *replay.Run, f *Finding, w *world.World, found explore.Progress) *Counterexample {
	model := hosted{proof.NewJudge(f.rule, w)}
	player := model.Player
	player.Record()
	found.Path.Follow(model)
	scriptOf := func(recorded *world.Recorder) *world.Script {
		script := world.NewScript(run, recorded)
		if f.Line.Command != nil && player.Error == nil {
			script.Add(lineFor(run, f))
		}
		return script
	}
	script := scriptOf(player.Recorder)
	var endings [][]scenario.Line
	if found.Loops {
		endings = append(endings, script.PlayUntil(player.Machine().Now().Add(lingering), scenario.AllTicks))
	} else {
		endings = append(endings, scriptOf(player.Recorder.WithoutCutOffRepeats(run.Machine())).PlayTo(player))
	}
	endings = append(endings, script.PlayTo(player))
	for _, lines := range endings {
		failure, fails := firstFailure(run, lines)
		if !fails {
			continue
		}
		// A loop is not shrunk, since an ordinary run cannot show that it still is one.
		if !found.Loops {
			lines = world.Shrink([]*replay.Run{run}, lines, func(fewer []scenario.Line) bool {
				other, fails := firstFailure(run, fewer)
				return fails && isLike(&other, &failure)
			})
			failure, _ = firstFailure(run, lines)
		}
		return &Counterexample{Lines: lines, Failure: failure, Raises: failure.Class() == replay.ClassError, Loops: found.Loops}
	}
	return nil
}

// isLike reports whether a failure is of the same sort as another, and comes no later.
func isLike(failure, other *replay.LogEntry) bool {
	sameSort := reflect.TypeOf(failure.Message) == reflect.TypeOf(other.Message) && failure.Node == other.Node
	return sameSort && failure.Tick <= other.Tick && failure.Time <= other.Time
}

// lineFor returns a rule's line with a name for its node that does not go by the uid.
func lineFor(run *replay.Run, f *Finding) scenario.Line {
	line := scenario.Line{Command: f.Line.Command, FromProject: f.Line.FromProject}
	if invariant := f.rule.Invariant; invariant != nil && invariant.Node != 0 {
		line.Node.Text = run.History().Finder().Name(invariant.Node)
	}
	return line
}

// firstFailure plays some lines after a run's set-up.
func firstFailure(setUp *replay.Run, lines []scenario.Line) (failure replay.LogEntry, fails bool) {
	run, err := setUp.WithLines(lines)
	if err != nil {
		return failure, false
	}
	defer run.Close()
	run.Listen(replay.Listener{Hear: func(entry *replay.LogEntry) {
		if class := entry.Class(); !fails && (class == replay.ClassUnmet || class == replay.ClassError) {
			failure, fails = *entry, true
		}
	}})
	run.Play(task.Unlimited(), replay.To(replay.Never))
	if unkept := run.Unkept(); !fails && len(unkept) > 0 && run.Question() == 0 {
		return unkept[0], true
	}
	return failure, fails
}
